"""Nothing is lost, and the page says what has happened."""

import pytest
from playwright.sync_api import expect

from tests.browser.tab import IPHONE, reference_moves
from tests.serving import eventually
from tests.site.device import kept_offline, worker_of
from tests.site.keeping import STORAGE

MOVES = reference_moves("lucie", 18)
ENDLESS = b"""python.pyodide.runPython(`
from lucie.coach.hints import advice
def search(position, seconds, stop, real=advice.search):
    while stop and not stop():
        pass
    return real(position, 0, stop)
advice.search = search
`);"""
REFUSE = b"indexedDB.open = () => { throw new DOMException('', 'SecurityError'); };"


def devtools(tab, command, **parameters):
    session = tab.page.context.new_cdp_session(tab.page)
    session.send(f"Storage.{command}", {"origin": tab.server.origin, **parameters})
    return session


def test_a_killed_browser_loses_no_move_and_two_tabs_none_of_each_others(device):
    first = device.visit("/play/lucie/18").play(MOVES[:1])
    second = device.visit().open("chosen", game="cruel", number="1")
    second.reach(second.view["moves"][0])
    first.reach(" ".join(MOVES[1:9]))
    device.kill()

    tab = device.visit()
    eventually(lambda: tab.view["cursor"] == 9)
    assert tab.play(MOVES[9:10]).open("resume", game="cruel").view["cursor"] == 1


def test_the_last_position_takes_taps_before_the_keeper_runs(device):
    device.options["service_workers"] = "block"
    tab, held = device.visit("/play/lucie/18").play(MOVES[:1]), []

    def hold_the_worker(route):
        route.continue_() if route.request.resource_type == "fetch" else held.append(route)

    tab.page.context.route("**/keeper-worker.js", hold_the_worker)
    tab.page.reload()
    expect(tab.place("pile-2").locator('[data-card="QC"]')).to_be_attached()
    tab.tap_at(*tab.point("QC"))
    expect(tab.place("pile-2").locator('[data-card="QC"]')).to_have_count(0)
    held[0].continue_()
    assert (tab.view["last_move"], tab.view["cursor"]) == ("QC-KC", 2)


def test_a_last_position_that_is_out_of_date_is_put_right(device):
    tab = device.visit("/play/lucie/18")
    notes = tab.page.evaluate("({ ...localStorage })")
    tab.play(MOVES[:2]).page.goto(f"{tab.server.origin}/blank.html")
    tab.page.evaluate("(notes) => Object.assign(localStorage, notes) && 0", notes)
    tab.visit()
    eventually(lambda: tab.view["cursor"] == 2)


def test_full_storage_is_told_and_the_move_is_made_once_there_is_room(device):
    tab = kept_offline(device.visit("/play/lucie/18"))
    tab.page.goto(f"{tab.server.origin}/blank.html")
    device.close()  # since the browser remembers for a while that there was room
    tab = device.tab()
    quota = devtools(tab, "overrideQuotaForOrigin", quotaSize=1)
    tab.visit().tap_at(*tab.point("6C"))
    expect(tab.notice).to_contain_text("no room left")
    quota.send("Storage.overrideQuotaForOrigin", {"origin": tab.server.origin})
    expect(tab.notice).to_be_hidden()
    assert tab.view["last_move"] == "6C-7C"


def test_cleared_storage_is_told_and_the_game_and_the_site_are_kept_again(device, site):
    tab = kept_offline(device.visit("/play/lucie/18")).play(["6C-7C"])
    devtools(tab, "clearDataForOrigin", storageTypes="all")
    expect(tab.play(["QC-KC"]).page.get_by_role("alert")).to_contain_text("on the table is kept")
    kept_offline(tab)
    site.stop()
    device.close()
    tab = device.visit().play(["JS-QS"])
    assert tab.view["cursor"] == 3

    tab.page.goto("about:blank")
    devtools(tab, "clearDataForOrigin", storageTypes="indexeddb")
    expect(tab.visit().page.get_by_role("alert")).to_contain_text("has cleared your stored games")
    assert tab.view["number"] is None


def test_where_storage_is_refused_one_can_play_and_is_told_what_that_costs(device, site):
    device.options["service_workers"] = "block"
    site.change("static/site/python/database.js", lambda text: text + REFUSE)
    tab = device.visit("/play/lucie/18").play(MOVES[:2]).press("Undo")
    expect(tab.page.get_by_role("alert")).to_contain_text("stores nothing for this site")
    with tab.menu("Your data").page.expect_download() as download:
        tab.dialog.get_by_role("link", name="Export").click()
    assert " ".join(MOVES[:2]) in download.value.path().read_text()


def test_storage_of_a_later_format_is_left_alone(device):
    tab = device.visit("/play/lucie/18")
    upgrade = (
        "(name) => new Promise((done) => { indexedDB.open(name, 2).onsuccess = () => done() })"
    )
    tab.page.evaluate(upgrade, STORAGE)
    tab.tap_at(*tab.point("6C"))
    expect(tab.notice).to_contain_text("a newer release")


def test_a_worker_that_dies_is_told_of_and_replaced(device):
    tab = device.visit("/play/lucie/18").play(MOVES[:1])
    for name in ("keeper", "coach"):
        tab.notice.evaluate("(notice) => notice.click()")
        worker = worker_of(tab, name)
        expect(tab.press("Hint").figure("hint")).to_be_visible()
        worker.evaluate("setTimeout(close) && 0")
        expect(tab.notice).to_contain_text("stopped")
        tab.play([tab.figure("hint").get_attribute("data-move")])
    expect(tab.press("Hint").figure("hint")).to_be_visible()
    assert tab.view["cursor"] == 3


def test_a_search_delays_no_move_and_ends_when_nobody_waits(device, site):
    """Its search never ends by itself."""
    device.options["service_workers"] = "block"
    end = b"  return python;"
    site.change("static/site/python/kernels.js", lambda text: text.replace(end, ENDLESS + end))
    tab = device.visit("/play/freecell/1")
    expect(tab.press("Hint").figure("waiting")).to_be_visible()
    tab.reach(tab.view["moves"][0]).open("chosen", game="lucie", number="18")
    expect(tab.press("Hint").figure("hint")).to_be_visible()


def test_persistence_is_asked_for_once_there_is_something_to_keep(device):
    tab = device.tab()
    tab.page.add_init_script("navigator.storage.persist = async () => (window.asked = true)")
    assert not tab.visit("/play/lucie/18").page.evaluate("window.asked")
    assert tab.play(MOVES[:1]).page.evaluate("window.asked")
    expect(tab.menu("Your data").dialog).to_contain_text("has agreed not to delete them")
    expect(tab.press("Close").finish().figure("result")).to_be_visible()
    expect(tab.figure("warning")).to_have_count(0)


@pytest.mark.parametrize("when", ["result", "return", "home screen"])
def test_safaris_players_are_told_once_and_offered_their_data(device, when):
    device.options["user_agent"] = IPHONE
    tab = device.tab()
    if when == "home screen":
        tab.page.add_init_script("navigator.standalone = true")
    tab.visit("/play/lucie/18")
    if when != "home screen":
        expect(tab.play(MOVES[:1]).figure("warning")).to_have_count(0)
        tab.finish() if when == "result" else tab.visit()
    sentence = "games of its own" if when == "home screen" else "seven days"
    expect(tab.figure("warning")).to_contain_text(sentence)
    assert tab.violations() == []
    tab.figure("warning").get_by_role("button").click()
    expect(tab.dialog.get_by_role("link", name="Export")).to_be_visible()
    expect(tab.visit().figure("warning")).to_have_count(0)
