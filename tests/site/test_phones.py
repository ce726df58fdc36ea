"""What iPhones and iPads need, in a Chromium that calls itself one."""

import pytest
from playwright.sync_api import expect

from tests.browser.tab import IPAD, IPHONE
from tests.site.device import worker_of

ANDROID = "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Chrome/140.0.0.0 Mobile"
# Counts the calls through the JavaScript trampoline, and the modules beside Python's and ours.
WATCH = b"""
globalThis.seen = { calls: 0, modules: [], fromSnapshot: true };
const { Instance, instantiate } = WebAssembly;
const note = (instance) => seen.modules.push(...Object.keys(instance.exports ?? {}).slice(0, 3));
WebAssembly.Instance = new Proxy(Instance, {
  construct(_, given) { const made = new Instance(...given); note(made); return made; },
});
WebAssembly.instantiate = async (module, imports) => {
  const real = imports?.env?._PyEM_TrampolineCall_JS;
  if (real) imports.env._PyEM_TrampolineCall_JS = (...given) => (seen.calls++, real(...given));
  const made = await instantiate(module, imports);
  note(made);
  return made;
};
const match = Cache.prototype.match;
Cache.prototype.match = async function (address) {
  const found = await match.call(this, address);
  if (address.includes("snapshot")) seen.fromSnapshot = Boolean(found);
  return found;
};
"""
SNAPSHOTS = """async () => {
    const { release } = await load('site/loading/release.js');
    const kept = await (await caches.open(release.cache)).keys();
    return kept.filter(({ url }) => url.includes('snapshot')).length;
}"""


@pytest.mark.parametrize(
    "visits",
    [
        [(IPHONE, True, True, False), (IPHONE, True, True, True)],
        # With no touch screen it is a Mac, whose snapshot would not suit an iPad.
        [(IPAD, False, False, False), (IPAD, True, True, False), (IPAD, True, True, True)],
        [(ANDROID, True, False, False)],
    ],
    ids=["iPhone", "Mac and iPad", "Android"],
)
def test_on_ios_both_workers_take_the_javascript_trampoline(device, site, visits):
    site.change("static/site/python/serving.js", lambda text: text + WATCH)
    snapshots = 0
    for agent, has_touch, is_ios, from_snapshot in visits:
        device.options |= {"user_agent": agent, "has_touch": has_touch}
        tab = device.visit("/play/lucie/18")
        snapshots += not from_snapshot
        tab.until(f"await ({SNAPSHOTS})() === {snapshots}")
        expect(tab.press("Hint").figure("hint")).to_be_visible()
        for name, is_from_snapshot in (("keeper", from_snapshot), ("coach", True)):
            seen = worker_of(tab, name).evaluate("seen")
            with_gc = {"trampoline_call", "JsvError_Check"} & set(seen["modules"])
            assert (seen["calls"] > 0, len(with_gc)) == ((True, 0) if is_ios else (False, 2))
            assert seen["fromSnapshot"] == is_from_snapshot
        device.close()


@pytest.mark.parametrize("is_persistent", [False, True])
def test_the_export_is_offered_again_as_results_pile_up(device, is_persistent):
    def finish():
        """Whether its result card has the reminder."""
        tab.open("fresh", game="lucie").reach("redeal")
        return bool(tab.finish().figure("warning").count())

    tab = device.tab()
    answer = f"async () => {int(is_persistent)} > 0"
    tab.page.add_init_script(f"navigator.storage.persist = navigator.storage.persisted = {answer}")
    tab.visit()
    reminded = [game for game in range(1, 21) if finish()]
    assert reminded == ([] if is_persistent else [10, 20])
    if is_persistent:
        return
    expect(tab.figure("warning")).to_contain_text("finished 20 games that are in no export")
    expect(tab.figure("warning")).to_contain_text("home screen")
    assert tab.violations() == []
    with tab.press("Export my games").page.expect_download():
        tab.dialog.get_by_role("link", name="Export").click()
    expect(tab.press("Close").figure("result")).to_be_visible()
    expect(tab.figure("warning")).to_have_count(0)
    assert [game for game in range(1, 11) if finish()] == [10]
