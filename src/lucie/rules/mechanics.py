"""The mechanics of a game by name, so that a short cut can say for which ones it is proved.

A game with no mechanic builds down in suit, never refills a pile, and has no rescue. A field of
`Game` or a value that the tables below have not met counts as a mechanic that nobody can name, so
such a game gets no short cut.
"""

from collections.abc import Mapping
from dataclasses import fields
from enum import Enum
from functools import cache
from typing import Any, Literal

from lucie.rules.cards import DECK


class Suits(Enum):
    """Which suits a card may be built on."""

    SAME = "same"
    ANY = "any"
    OTHER_COLOUR = "other-colour"


class Spaces(Enum):
    """What an empty pile takes."""

    NONE = "none"
    KINGS = "kings"
    ANY = "any"


PlayMechanic = Literal[
    "any-suit", "other-colour", "either-way", "pile-limit", "king-spaces", "open-spaces", "cells",
    "forced-home", "shuffles", "merci", "ordered-redeal", "top-first",
]  # fmt: skip
DealMechanic = Literal["aces-home", "dealt-cells", "lone-last", "kings-sink"]

_COUNTS = range(1, len(DECK) + 1)

# For each field, the mechanic that each of its values brings, if any.
_PLAY: dict[str, Mapping[Any, PlayMechanic | None]] = {
    "piles": dict.fromkeys(_COUNTS),
    "builds_on": {Suits.SAME: None, Suits.ANY: "any-suit", Suits.OTHER_COLOUR: "other-colour"},
    "either_way": {False: None, True: "either-way"},
    "pile_limit": {None: None, **dict.fromkeys(_COUNTS, "pile-limit")},
    "spaces": {Spaces.NONE: None, Spaces.KINGS: "king-spaces", Spaces.ANY: "open-spaces"},
    "cells": {0: None, **dict.fromkeys(_COUNTS, "cells")},
    "forced_home": {False: None, True: "forced-home"},
    "shuffles": {0: None, **dict.fromkeys(_COUNTS, "shuffles")},
    "merci": {False: None, True: "merci"},
    "ordered_redeal": {0: None, **dict.fromkeys(_COUNTS, "ordered-redeal")},
    "gathers_from_top": {False: None, True: "top-first"},
}
# These change only the first layout, so they do not bear on what can be won from a position.
_DEAL: dict[str, Mapping[Any, DealMechanic | None]] = {
    "aces_home": {0: None, **dict.fromkeys(_COUNTS, "aces-home")},
    "cells_dealt": {0: None, **dict.fromkeys(_COUNTS, "dealt-cells")},
    "lone_last": {False: None, True: "lone-last"},
    "kings_sink": {False: None, True: "kings-sink"},
}
_NO_RULE = {"id", "shape", "family", "changed_from"}


@cache
def mechanics_of(game: Any) -> tuple[frozenset[str], frozenset[str]] | None:
    """Those of a `Game`'s play, and those of its deal. None if anything in it is unmet."""
    if any(field.name not in {*_PLAY, *_DEAL, *_NO_RULE} for field in fields(game)):
        return None
    try:
        play, deal = (
            frozenset(filter(None, (table[name][getattr(game, name)] for name in table)))
            for table in (_PLAY, _DEAL)
        )
    except KeyError:
        return None
    return play, deal
