"""The export, where a download would save nothing."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.tab import IPAD, IPHONE

# A share sheet that ends in each of these ways in turn.
SHEET = """(ends) => {
    window.shared = [];
    navigator.canShare = ({ files }) => files.length === 1;
    navigator.share = async ({ files: [file], ...more }) => {
        const end = navigator.userActivation.isActive ? ends.shift() : 'NotAllowedError';
        if (end) throw new DOMException('', end);
        shared.push({ name: file.name, text: await file.text(), more });
    };
}"""


def exporting(open_tab, agent, ends=(), *, on_home_screen=True):
    tab = open_tab("/play/lucie/18", user_agent=agent, has_touch=True)
    if on_home_screen:
        tab.page.add_init_script("navigator.standalone = true")
    tab.reach("6C-7C").visit().page.evaluate(SHEET, list(ends))
    tab.downloads = []
    tab.page.on("download", lambda download: tab.downloads.append(download))
    tab.menu("Your data").dialog.get_by_role("link", name="Export").click()
    return tab


@pytest.mark.parametrize(
    ("agent", "ends", "sentences"),
    [
        (IPHONE, [], []),
        (IPAD, ["NotAllowedError"], ["Your file is ready"]),
        (IPHONE, ["AbortError", "DataError"], ["was not saved", "was not saved"]),
    ],
    ids=["at once", "after the press has lapsed", "cancelled"],
)
def test_from_an_ios_home_screen_the_export_is_shared(open_tab, agent, ends, sentences):
    tab = exporting(open_tab, agent, ends)
    for sentence in sentences:
        expect(tab.dialog).to_contain_text(sentence)
        tab.press("Save the file")
    [file] = tab.until("shared.length").page.evaluate("shared")
    assert (file["name"].endswith(".json"), file["more"], tab.downloads) == (True, {}, [])
    assert "6C-7C" in json.dumps(json.loads(file["text"])["games"])
    expect(tab.button("Save the file")).to_have_count(0)


def test_in_safari_itself_it_is_a_download(open_tab):
    tab = exporting(open_tab, IPHONE, on_home_screen=False)
    download = tab.downloads[0] if tab.downloads else tab.page.wait_for_event("download")
    assert "6C-7C" in download.path().read_text()
    assert tab.page.evaluate("shared") == []
