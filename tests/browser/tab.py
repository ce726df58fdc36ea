"""A player at the page: real clicks, touches and keys, and what can be seen afterwards."""

import os
import re
import time

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.support import reference_records

PATIENCE_MS = (
    int(os.environ.get("LUCIE_TEST_PATIENCE", 90)) * 1000
)  # a busy machine is not a failure
COMPILING_MS = 240_000  # the first question may have to wait for the solver
PHONE, SIDEWAYS, TABLET = (360, 640), (640, 360), (820, 1180)
DESKTOP, HUGE = (1440, 900), (2560, 1440)
FINGER = {"size": PHONE, "has_touch": True}
IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 18_5 like Mac OS X) AppleWebKit/605.1.15"
    " (KHTML, like Gecko) Version/18.5 Mobile/15E148 Safari/604.1"
)
IPAD = (  # as a Mac has it too
    "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15"
    " (KHTML, like Gecko) Version/18.5 Safari/605.1.15"
)

_WITHIN = {
    **dict.fromkeys(("Statistics", "History", "Hall of Fame"), "Your progress"),
    **dict.fromkeys(("Statistiques", "Historique", "Palmarès"), "Vos progrès"),
    "Your data": "Settings",
    "Vos données": "Réglages",
}

ALWAYS_ANIMATED = bool(os.environ.get("LUCIE_TEST_ANIMATED"))
_DOUBLE_CLICK_MS, _DOUBLE_CLICK_PX = 470, {False: 9, True: 31}  # by whether it is a finger
# The page is asked, so that a press counts however a test has made it.
_NOTE_PRESSES = """window.pressed = {};
    for (const kind of ['pointerdown', 'pointerup'])
        addEventListener(kind, ({ x, y }) => (pressed[kind] = [x, y, performance.now()]), true);"""
_SINCE_A_PRESS_NEAR = """([[x, y], reach]) => Object.values(pressed).some(
    ([left, top]) => Math.hypot(x - left, y - top) < reach
) ? performance.now() - (pressed.pointerup?.[2] ?? 0) : Infinity"""

# Gives a test one of the page's own modules, wherever the host keeps them.
_LOAD = """window.load = (name) =>
    import(new URL(name, document.querySelector('script[src$="static/main.js"]').src));"""
# Painting in software is a third of a test's work, and only axe looks at the colours. What is
# transparent is still laid out, animated and hit by presses.
_UNPAINTED = """const sheet = new CSSStyleSheet();
    sheet.replaceSync(`body, dialog, ::backdrop { opacity: 0 !important }
        html, body { background: none !important }`);
    document.adoptedStyleSheets = [sheet];"""
_WEIGHT = """() => ['encodedBodySize', 'decodedBodySize'].map((size) =>
    Math.ceil(performance.getEntries().reduce((sum, file) => sum + (file[size] ?? 0), 0) / 1000))"""
EXTRAS = re.compile(r"/(extras\.js|\w+-screens\.json|forms\.css|coach\.css)$")
_SESSION = "(await load('session.js'))"
_IDLE = f"""async () => {{
    const session = {_SESSION};
    const {{ table }} = await load('game/driver.js');
    const endless = (each) => each.id === 'wheel' || each.animationName === 'working';
    const flying = () => !document.getAnimations().every(endless);
    const trailing = () =>
        `${{table.board.position.foundations}}` !== `${{table.position.foundations}}`;
    const deadline = performance.now() + {PATIENCE_MS};
    do {{
        await new Promise(requestAnimationFrame);
        if (performance.now() > deadline) throw new Error('The page does not come to rest');
    }} while (session.isBusy() || flying() || trailing());
}}"""


def reference_moves(game, deal):
    (row,) = (row for row in reference_records() if (row["game"], row["deal"]) == (game, str(deal)))
    return row["moves"].split()


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def context_options(**options):
    motion = "no-preference" if ALWAYS_ANIMATED else "reduce"
    return {"locale": "en-GB", "reduced_motion": motion} | options


def new_context(browser, **options):
    return browser.new_context(**context_options(**options))


class Tab:
    def __init__(self, context, server, size=DESKTOP, animated=False, touch=False):
        context.set_default_timeout(PATIENCE_MS)
        self.page, self.server, self.faults, self.touch = context.new_page(), server, [], touch
        self.page.add_init_script(_LOAD + _NOTE_PRESSES)
        self.page.set_viewport_size({"width": size[0], "height": size[1]})
        self._devtools = None
        self.animated = animated
        self.moves = []  # that the page has sent, legal or not
        self.page.on("pageerror", lambda error: self.faults.append(error.stack))
        self.page.on("console", self._logged)
        self.page.on("request", self._asked)

    def unpainted(self):
        self.page.add_init_script(_UNPAINTED)
        return self

    def _logged(self, message):
        # The browser logs each refused request, and refusals are part of play.
        if message.type == "error" and "Failed to load resource" not in message.text:
            self.faults.append(message.text)

    def _asked(self, request):
        if request.url.endswith("/actions") and "move" in request.post_data_json:
            self.moves.append(request.post_data_json["move"])
        if not request.url.startswith((self.server.origin, "blob:", "data:")):
            self.faults.append(f"an outside request: {request.url}")

    def hold_answers(self, pattern):
        """Keep the next such request from the server; call what this gives to let it through."""
        held = []
        self.page.route(pattern, lambda route: held.append(route), times=1)

        def release():
            while not held:
                self.wait(0.02)
            held[0].continue_()
            return self.settle()

        return release

    def visit(self, path="/"):
        if self.page.url.startswith(self.server.url):
            self.until("!window.unanswered")
            self.page.goto("about:blank")  # or a change after "#" would load nothing
        self.page.goto(self.server.address(path))
        expect(self.page.locator("#table [data-card]")).to_have_count(52)
        self._with_extras()
        if self.animated:  # only now: the first deal's flight would cost each test seconds
            self.settle().page.emulate_media(reduced_motion="no-preference")
        return self.settle()

    def without_extras(self, path="/"):
        """Visit, and keep back what follows the table; call what this gives to let it through."""
        held = []
        self.page.route(EXTRAS, lambda route: held.append(route))
        self.page.goto(self.server.address(path), wait_until="commit")
        expect(self.page.locator("#table [data-card]")).to_have_count(52)
        self.settle()

        def release():
            for route in held:
                route.continue_()
            self.page.unroute(EXTRAS)
            return self._with_extras().settle()

        return release

    def _with_extras(self):
        return self.until("(await load('game/hooks.js')).hooks.menu.length")

    @property
    def weight(self):
        """What the page has fetched, in kB as sent and unpacked."""
        return self.page.evaluate(_WEIGHT)

    def until(self, condition):
        """Playwright's own way to wait for a script needs `eval`, which the page forbids."""
        self.page.evaluate(f"""async () => {{
            for (const deadline = performance.now() + {PATIENCE_MS}; !({condition}); ) {{
                if (performance.now() > deadline) throw new Error('It never came about');
                await new Promise((resolve) => setTimeout(resolve, 10));
            }}
        }}""")
        return self

    def settle(self):
        """Wait until every tap is answered and every card has landed."""
        self.page.evaluate(_IDLE)
        return self

    @property
    def view(self):
        return self.settle().page.evaluate(f"async () => {_SESSION}.view")

    def open(self, how, **fields):
        """A short cut past the dialogs, for tests that are about something else."""
        opening = {"how": how, **fields}
        self.page.evaluate(f"async (how) => {_SESSION}.open(how)", opening)
        return self.settle()

    def act(self, action, **fields):
        """The same short cut for an action."""
        sent = {"action": action, **fields}
        assert self.page.evaluate(f"async (sent) => {_SESSION}.act(sent)", sent)

    def reach(self, moves):
        """The same short cut for written moves."""
        for move in moves.split():
            self.act("move", move=move)
        self.settle().moves.clear()
        return self

    def keys(self, *names):
        for name in names:
            self.page.keyboard.press(name)
        return self.settle()

    def keys_at_once(self, *names):
        """Enter or Space, 0.1 s apart by the events' own times."""
        start = time.time()
        for turn, name in enumerate(names):
            key, text, code = ("Enter", "\r", 13) if name == "Enter" else (" ", " ", 32)
            event = {"key": key, "code": name, "text": text, "windowsVirtualKeyCode": code}
            for kind in ("keyDown", "keyUp"):
                self._send("Key", type=kind, timestamp=start + turn / 10, **event)
            self.wait(0.1)
        return self.settle()

    def strike(self, key, code, ctrl=False, shift=False):
        """A key of any keyboard: what it types, and its place by the name on an American one."""
        for kind in ("rawKeyDown", "keyUp"):
            self._send("Key", type=kind, key=key, code=code, modifiers=2 * ctrl + 8 * shift)
        return self.settle()

    def devtools(self, command, **parameters):
        """What Playwright has no call for."""
        self._devtools = self._devtools or self.page.context.new_cdp_session(self.page)
        self._devtools.send(command, parameters)

    def _send(self, kind, **event):
        self.devtools(f"Input.dispatch{kind}Event", **event)

    def choose(self, **page):
        """The same short cut for settings."""
        script = "async (page) => (await load('settings.js')).changeSettings({ page })"
        self.page.evaluate(script, page)
        return self.settle()

    def card(self, card):
        return self.page.locator(f'#table [data-card="{card}"]')

    def marked(self, mark):
        cards = self.page.locator(f".card.{mark}")
        expect(cards.first).to_be_visible()
        return sorted(card.get_attribute("data-card") for card in cards.all())

    def place(self, key):
        return self.page.locator(f'[data-place="{key}"]')

    def figure(self, name):
        return self.page.get_by_test_id(name)

    @property
    def notice(self):
        return self.page.locator("#notice")

    @property
    def dialog(self):
        return self.page.locator("dialog[open]").last

    def button(self, name):
        """The button whose name starts so: in the open dialog, if there is one."""
        within = self.dialog if self.dialog.count() else self.page
        return within.get_by_role("button", name=re.compile(f"^{re.escape(name)}"))

    def press(self, name):
        return self.press_on(self.button(name))

    def press_on(self, control):
        control.scroll_into_view_if_needed()
        self._afresh(middle(control))
        control.tap() if self.touch else control.click()
        return self.settle()

    def _afresh(self, point):
        """The point, once a press on it would be no double click."""
        since = self.page.evaluate(_SINCE_A_PRESS_NEAR, [point, _DOUBLE_CLICK_PX[self.touch]])
        self.wait(max(0, _DOUBLE_CLICK_MS - since) / 1000)
        return point

    def wait(self, seconds):
        if seconds:
            self.page.wait_for_timeout(seconds * 1000)
        return self

    def menu(self, name):
        """A screen by its name, wherever it lies."""
        if name in ("Other games", "House rules"):
            self.press_on(self.page.locator("#header h1 button"))
            expect(self.page.locator("dialog .games").first).to_be_visible()
            return self.press(name) if name == "House rules" else self.settle()
        if within := _WITHIN.get(name):
            self.press("Menu").press(within)
            expect(self.dialog.get_by_role("heading", level=2)).to_have_text(within)
            return self.press(name)
        return self.press("Menu").press(name)

    def finish(self):
        """End the game, unless it has ended, and open its final result."""
        if not self.view["ended"]:
            self.act("finish")
        expect(self.figure("ending").or_(self.figure("result"))).to_be_visible()
        if self.settle().figure("ending").count():
            self.press(self.dialog.locator(".primary").inner_text())
        expect(self.figure("result")).to_be_visible()
        return self.settle()

    def past_game(self, words, button):
        """Press a button in the row of History that has these words."""
        row = self.dialog.locator(".past li").filter(has_text=words).first
        if row.locator("details").get_attribute("open") is None:
            row.locator("summary").click()
        row.get_by_role("button", name=button).click()
        return self.settle()

    def coach(self, name):
        return self.press("Coach").press(name)

    def point(self, target):
        """The middle of a card's index, which always shows, or of a place."""
        index = self.card(target).locator(".index") if len(target) == 2 else self.place(target)
        x, y = middle(index)
        return x, y + 3  # the very middle of a place is a screen reader's press

    def tap_at(self, x, y):
        self.page.touchscreen.tap(x, y) if self.touch else self.page.mouse.click(x, y)

    def tap(self, target):
        self.tap_at(*self._afresh(self.point(target)))
        return self.settle()

    def stroke(self, *points, seconds=0, shift=False):
        """Press at the first point, wait, pass through the others and let go; by finger if any."""
        if self.touch:

            def finger(kind, *at):
                touches = [{"x": x, "y": y} for x, y in at]
                self._send("Touch", type=kind, touchPoints=touches, modifiers=8 * shift)

            finger("touchStart", points[0])
            self.wait(seconds)
            for point in points[1:]:
                finger("touchMove", point)
            finger("touchEnd")
            return self
        self.page.mouse.move(*points[0])
        if shift:
            self.page.keyboard.down("Shift")
        self.page.mouse.down()
        self.wait(seconds)
        for point in points[1:]:
            self.page.mouse.move(*point, steps=3)
        self.page.mouse.up()
        if shift:
            self.page.keyboard.up("Shift")
        return self

    def flick(self, *points):
        """A finger that lifts at speed, by the events' own times."""
        first, *others = [[{"x": x, "y": y}] for x, y in points]
        events = [("touchStart", first), *(("touchMove", at) for at in others), ("touchEnd", [])]
        start = time.time()
        for turn, (kind, at) in enumerate(events):
            self._send("Touch", type=kind, touchPoints=at, timestamp=start + turn / 100)
        return self

    def twice(self, point, gap=0.1):
        """A double click or tap. The events state their times, so no busy machine parts them."""
        x, y = point
        # A finger never lands twice on one spot.
        points = [(x + 4, y + 3), (x + 8, y + 6)] if self.touch else [point, point]
        return self.hastily(*([each] for each in points), gap=gap)

    def hastily(self, *taps, gap=0.1):
        """Taps in quick succession, each the points from where it lands to where it lifts."""
        self._afresh(taps[0][0])
        start = time.time()
        for turn, points in enumerate(taps):
            self._slide(points, start + gap * turn, turn + 1)
            self.wait(gap * (turn < len(taps) - 1))
        return self.settle()

    def _slide(self, points, timestamp, count):
        first, *others = [{"x": x, "y": y} for x, y in points]
        if self.touch:
            moves = [("touchMove", [at]) for at in others]
            for kind, at in [("touchStart", [first]), *moves, ("touchEnd", [])]:
                self._send("Touch", type=kind, touchPoints=at, timestamp=timestamp)
            return
        moves = [("mouseMoved", at) for at in others]
        for kind, at in [("mousePressed", first), *moves, ("mouseReleased", [first, *others][-1])]:
            click = {"button": "left", "clickCount": count, **at}
            self._send("Mouse", type=kind, timestamp=timestamp, **click)

    def drag(self, card, target):
        """To a card, a place or a point."""
        end = self.point(target) if isinstance(target, str) else target
        return self.stroke(self._afresh(self.point(card)), end).settle()

    def target_of(self, move):
        position = self.view["position"]
        match move[3:]:
            case "home":
                return f"home-{'CDHS'.index(move[1])}"
            case "cell":
                return f"cell-{position['cells'].index(None)}"
            case "space":
                return f"pile-{position['piles'].index([])}"
        return move[3:]

    def play(self, moves):
        """Make written moves by taps alone."""
        for move in moves:
            if move == "redeal":
                self.press("Redeal")
                if self.dialog.filter(has_text="Redeal now?").count():
                    self.press("Redeal")
            elif move.startswith("merci:"):
                self.press("Merci").tap(move[-2:])
                if self.page.locator(".spread").count():
                    self.page.keyboard.press("Enter")
            elif self.tap(move[:2]).page.locator(".card.selected").count():
                self.tap(self.target_of(move))
            assert self.view["last_move"] == move
        return self

    def violations(self):
        """What axe-core finds against WCAG 2.2 AA and its own best practices."""
        if self.settle().page.evaluate("!window.axe"):
            self.page.evaluate(AXE_SCRIPT)
        self.page.evaluate("document.adoptedStyleSheets = []")
        tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
        options = {"runOnly": tags, "resultTypes": ["violations"]}
        found = self.page.evaluate("async (it) => (await axe.run(it)).violations", options)
        return [(each["id"], node["html"]) for each in found for node in each["nodes"]]
