"""One visit is enough, and a new release never spoils the last."""

import pytest
from playwright.sync_api import expect

from lucie.site import build
from tests.file_host import own_files
from tests.site.device import kept_offline

CACHES = "caches.keys().then((names) => names.map((name) => name.split(' ')[1]).sort())"
UPDATE = """async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing ?? registration.waiting ?? registration.active;
    while (!['activated', 'redundant'].includes(worker.state)) {
        await new Promise((resolve) => { worker.onstatechange = resolve; });
    }
    return worker.state;
}"""


def test_after_one_visit_a_game_is_won_by_hints_and_kept_with_no_host(device, site):
    kept_offline(device.visit())
    site.stop()
    device.close()

    tab = device.visit("/play/lucie/18")
    while not tab.view["ended"]:
        tab.play([tab.press("Hint").figure("hint").get_attribute("data-move")])
    tab.dialog.get_by_role("textbox").fill("Ada")
    expect(tab.press("Save").dialog).to_contain_text("Saved as Ada: place 1")
    device.close()

    tab = device.visit()
    expect(tab.figure("score")).to_have_text("77")
    expect(tab.menu("Hall of Fame").dialog).to_contain_text("Ada")
    expect(tab.press("Close").menu("Statistics").figure("stats-played")).to_have_text("1")
    expect(tab.press("Close").menu("History").dialog).to_contain_text("Won with 77")
    expect(tab.press("Close").menu("Your data").dialog).to_contain_text(
        "works here with no network"
    )
    expect(tab.button("Make a code")).to_have_count(0)
    with tab.page.context.expect_page() as opened:
        tab.dialog.get_by_role("link", name="Licences").click()
    expect(opened.value.locator("body")).to_contain_text("Mozilla Public License")
    opened.value.close()
    tab.press("Close").choose(language="fr").open("winnable", game="freecell", grade="easy")
    expect(tab.page.get_by_role("button", name="Conseil")).to_be_visible()
    assert tab.view["how"] == "winnable"


def test_after_one_visit_a_lesson_is_taken_with_no_host(device, site):
    kept_offline(device.visit())
    site.stop()
    device.close()
    tab = device.visit("/#learn/home/3")
    expect(tab.figure("stage")).to_have_attribute("data-phase", "find")
    expect(tab.settle().tap("JH").figure("stage-heading")).to_have_text("Lesson done!")
    tab.press("All lessons")
    expect(tab.button("Bring the cards home")).to_contain_text("done")


def test_a_new_release_is_taken_whole_at_the_next_start(device, site):
    def history_of(tab):
        """A screen that is loaded on demand, and the words that the page began with."""
        text = tab.menu("History").dialog.inner_text(), tab.page.evaluate("window.later")
        tab.press("Close")
        return "Later" in text[0], bool(text[1])

    old, first = site.release, kept_offline(device.visit("/play/lucie/18")).play(["6C-7C"])
    own = dict(own_files())
    own["static/screens/results/history.js"] += b"window.later = true;"
    own["messages/en-table.json"] = own["messages/en-table.json"].replace(
        b'"History"', b'"History Later"'
    )
    site.files = build.site_files(own)
    new = site.release

    site.cut_short = {f"{new}/python.bin"}
    assert first.page.evaluate(UPDATE) == "redundant"
    site.stop()
    second = device.visit()
    assert (history_of(second), second.view["cursor"]) == ((False, False), 1)
    second.page.close()

    site.cut_short, site.asked = set(), []
    site.start()
    assert first.page.evaluate(UPDATE) == "activated"
    assert not [path for path in site.asked if "pyodide" in path]
    site.stop()
    second = kept_offline(device.visit())
    assert (history_of(second), second.view["cursor"]) == ((True, True), 1)
    assert second.page.evaluate(CACHES) == sorted([old, new])
    assert history_of(first.play(["QC-KC"])) == (False, False)

    first.page.close()
    assert kept_offline(second.visit()).page.evaluate(CACHES) == [new]
    assert second.view["cursor"] == 2


@pytest.mark.parametrize(
    ("lack", "locale", "sentence"),
    [
        ("WebAssembly", "fr-FR", "Ce navigateur ne peut pas"),
        ("a new enough WebAssembly", "de-DE", "This browser cannot run Lucie"),
        ("new enough JavaScript", "en-GB", "This browser cannot run Lucie"),
        ("JavaScript", "en-GB", "Lucie needs JavaScript"),
    ],
)
def test_a_browser_that_cannot_run_it_gets_a_sentence(browser, site, lack, locale, sentence):
    if lack == "a new enough WebAssembly":
        refuse = b"WebAssembly.compileStreaming = () => WebAssembly.compile(new Uint8Array(8));"
        site.change("static/site/python/interpreter.js", lambda text: text + refuse)
    if lack == "new enough JavaScript":
        site.files[f"{site.release}/static/joined/page.js"] += b"syntax of the future"
    with browser.new_page(locale=locale, java_script_enabled=lack != "JavaScript") as page:
        if lack == "WebAssembly":
            page.add_init_script("delete window.WebAssembly")
        page.goto(site.url)
        expect(page.locator("p", has_text=sentence)).to_be_visible()
        expect(page.locator("progress")).to_be_hidden()
