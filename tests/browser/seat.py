"""A player at the page: real clicks, touches and keys, and what can be seen afterwards."""

import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support import reference_records

PATIENCE_MS = 90_000  # a busy machine is not a failure
PHONE, SIDEWAYS, TABLET = (360, 640), (640, 360), (820, 1180)
DESKTOP, HUGE = (1440, 900), (2560, 1440)

_SESSION = "(await import('/static/session.js'))"
_IDLE = f"""async () => {{
    const session = {_SESSION};
    const board = await import('/static/table/board.js');
    const stage = await import('/static/table/stage.js');
    const flying = () => document.getAnimations().some((flight) => flight.id !== 'wheel');
    const trailing = () => `${{board.position.foundations}}` !== `${{stage.position.foundations}}`;
    do await new Promise(requestAnimationFrame);
    while (session.isBusy() || flying() || trailing());
}}"""


def reference_moves(game, deal):
    (row,) = (row for row in reference_records() if (row["game"], row["deal"]) == (game, str(deal)))
    return row["moves"].split()


class Seat:
    def __init__(self, browser, server, *, size=DESKTOP, animated=False, **options):
        options.setdefault("locale", "en-GB")
        context = browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            reduced_motion="no-preference" if animated else "reduce",
            **options,
        )
        context.set_default_timeout(PATIENCE_MS)
        self.page, self.server, self.faults = context.new_page(), server, []
        self.touch = options.get("has_touch", False)
        self.page.on("pageerror", lambda error: self.faults.append(error.stack))
        self.page.on("console", self._logged)
        self.page.on("request", self._asked)

    def _logged(self, message):
        # The browser logs each refused request, and refusals are part of play.
        if message.type == "error" and "Failed to load resource" not in message.text:
            self.faults.append(message.text)

    def _asked(self, request):
        if not request.url.startswith((self.server.url, "blob:", "data:")):
            self.faults.append(f"an outside request: {request.url}")

    def visit(self, path="/"):
        self.page.goto(self.server.url + path)
        expect(self.page.locator("#table [data-card]")).to_have_count(52)
        return self.settle()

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

    def choose(self, **page):
        """The same short cut for settings."""
        script = """async (page) => {
            const module = await import('/static/settings.js');
            Object.assign(module.settings.page, page);
            await module.saveSettings();
        }"""
        self.page.evaluate(script, page)
        return self.settle()

    def card(self, card):
        return self.page.locator(f'#table [data-card="{card}"]')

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
        button = self.button(name)
        button.tap() if self.touch else button.click()
        return self.settle()

    def menu(self, name):
        return self.press("Menu").press(name)

    def point(self, target):
        """The middle of a card's index, which always shows, or of a place."""
        index = self.card(target).locator(".index") if len(target) == 2 else self.place(target)
        box = index.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def tap_at(self, x, y):
        self.page.touchscreen.tap(x, y) if self.touch else self.page.mouse.click(x, y)

    def tap(self, target):
        self.tap_at(*self.point(target))
        return self.settle()

    def drag(self, card, target):
        self.page.mouse.move(*self.point(card))
        self.page.mouse.down()
        self.page.mouse.move(*self.point(target), steps=3)
        self.page.mouse.up()
        return self.settle()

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
        self.settle()
        tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
        options = {"runOnly": tags, "resultTypes": ["violations"]}
        found = Axe().run(self.page, options=options).response["violations"]
        return [(each["id"], node["html"]) for each in found for node in each["nodes"]]
