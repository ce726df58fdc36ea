"""The text that carries a puzzle, for ever: see docs/formats.md. Importing this loads no solver.

It holds no goal, so it cannot state a false one: whoever opens it asks the solver.
"""

import re
from hashlib import sha256
from typing import NamedTuple, Self, cast
from urllib.parse import unquote

from lucie.coach.questions import THEMES, TOP_LEVEL, Theme
from lucie.rules import (
    Card,
    Move,
    Position,
    Refused,
    Unreadable,
    because,
    game_named,
    lay_out,
    move_named,
    objection,
    settle,
)
from lucie.solver import fans

LONGEST_LINK = 400
_CHECK_DIGITS = 6
_FORM = re.compile(
    r"(?P<game>[^/]+)/(?P<piles>[-\w]*)(?:~(?P<cells>\w+))?"
    r"/(?P<redeals>[0-9])(?P<merci>m?)(?P<auto_home>h?)"
    rf"/(?:(?P<level>[1-{TOP_LEVEL}])\.(?P<theme>{'|'.join(THEMES)})|(?P<mistake>[^/]+))"
)


class Link(NamedTuple):
    """It has either a level and a theme, or a mistake."""

    position: Position
    auto_home: bool = True
    level: int | None = None
    theme: Theme | None = None
    mistake: Move | None = None  # that was made here, and is to be bettered

    @classmethod
    def read(cls, text: str) -> Self:
        # A program may have escaped its signs, and a sentence have lent it its last mark.
        body, _, check = unquote(text[: 3 * LONGEST_LINK]).rstrip(" ./,;:!?)").rpartition("/")
        try:
            if check == _check(body) and (found := _FORM.fullmatch(body)):
                link = cls._of(found)
                if link._is_playable():
                    return link
        except Refused:
            pass
        raise Unreadable(because("puzzle.damaged-link"))

    def __str__(self) -> str:
        position = self.position
        piles = "-".join(map("".join, position.piles)).rstrip("-")
        cells = "".join(filter(None, position.cells))
        state = f"{position.redeals}{'m' * position.merci}{'h' * self.auto_home}"
        # The cells close ranks, so the move must not name one.
        task = self.mistake._replace(place=None) if self.mistake else f"{self.level}.{self.theme}"
        body = f"{position.game.id}/{piles}{cells and '~'}{cells}/{state}/{task}"
        return f"{body}/{_check(body)}"

    @classmethod
    def _of(cls, found: re.Match[str]) -> Self:
        position = lay_out(
            game_named(found["game"]),
            map(_cards, found["piles"].split("-")),
            _cards(found["cells"] or ""),
            redeals=int(found["redeals"]),
            merci=bool(found["merci"]),
        )
        link = cls(settle(position), bool(found["auto_home"]))
        if found["mistake"]:
            return link._replace(mistake=move_named(found["mistake"]))
        return link._replace(level=int(found["level"]), theme=cast(Theme, found["theme"]))

    def _is_playable(self) -> bool:
        if self.mistake:
            return not objection(self.position, self.mistake)
        return fans.applies_to(self.position.game) and not self.position.redeals


def check_of(link: str) -> str:
    """A link's last part, which is enough to know it again among one player's."""
    return link[-_CHECK_DIGITS:]


def _check(body: str) -> str:
    """Without it, a link that lost its lowest cards would be another good table."""
    return sha256(body.encode(errors="replace")).hexdigest()[:_CHECK_DIGITS]


def _cards(text: str) -> list[Card]:
    return [Card(text[at : at + 2]) for at in range(0, len(text), 2)]
