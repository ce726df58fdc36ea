"""House rules: how a game may be changed, and the id that says so, as in `lucie+redeals=3`."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from lucie.rules.game import Game
from lucie.rules.mechanics import Spaces, Suits
from lucie.rules.reasons import Unreadable, because

MOST_CELLS, MOST_SHUFFLES = 8, 3

# In an address's query, a plus arrives as a space.
_BEFORE_A_RULE = re.compile(r"\+| (?=[^\s+=]+=)")
_SPELLINGS = {"color": "colour"}


class _Rule(NamedTuple):
    field: str  # of `Game`
    values: Mapping[str, object]  # as they are written, and what the field then holds
    allows: Callable[[Game, Any], bool]  # whether the named game may take such a value


def _has_room_to_add(game: Game) -> bool:
    return not (game.shuffles or game.ordered_redeal or game.pile_limit or game.forced_home)


def _numbers(most: int) -> dict[str, int]:
    return {str(number): number for number in range(most + 1)}


# In the order in which an id lists them.
_RULES = {
    "build": _Rule(
        "builds_on",
        {"suit": Suits.SAME, "colour": Suits.OTHER_COLOUR, "any": Suits.ANY},
        lambda game, _: True,
    ),
    "cells": _Rule(
        "cells",
        _numbers(MOST_CELLS),
        lambda game, cells: _has_room_to_add(game) and cells >= game.cells_dealt,
    ),
    "gather": _Rule(
        "gathers_from_top",
        {"bottom": False, "top": True},
        lambda game, _: bool(game.ordered_redeal),
    ),
    "merci": _Rule("merci", {"yes": True, "no": False}, lambda game, _: bool(game.shuffles)),
    "redeals": _Rule("shuffles", _numbers(MOST_SHUFFLES), lambda game, _: bool(game.shuffles)),
    "spaces": _Rule(
        "spaces",
        {spaces.value: spaces for spaces in Spaces},
        lambda game, spaces: spaces is not Spaces.ANY if game.shuffles else _has_room_to_add(game),
    ),
}


def allowed_rules(game: Game) -> dict[str, list[str]]:
    """Each house rule that the named game takes, with its values."""
    allowed = {
        name: [text for text, value in rule.values.items() if rule.allows(game.named, value)]
        for name, rule in _RULES.items()
    }
    return {name: values for name, values in allowed.items() if values}


def rules_in_force(game: Game) -> dict[str, str]:
    """The value that each of those rules has in this game, changed or not."""
    return {
        name: text
        for name in allowed_rules(game)
        for text, value in _RULES[name].values.items()
        if getattr(game, _RULES[name].field) == value
    }


def split_id(text: str) -> tuple[str, list[str]]:
    """A game's name, and its house rules as they were written."""
    name, *rules = _BEFORE_A_RULE.split("=".join(part.strip() for part in text.split("=")))
    return name.strip(), [rule.strip() for rule in rules if rule.strip()]


def with_house_rules(game: Game, written: Iterable[str]) -> Game:
    """A named game with rules such as `redeals=3`, in any order and letter case."""
    allowed, chosen = allowed_rules(game), dict[str, str]()
    for text in written:
        name, _, value = text.lower().partition("=")
        value = _SPELLINGS.get(value, value)
        if name not in allowed:
            rules = "; ".join(f"{rule}={'|'.join(values)}" for rule, values in allowed.items())
            raise Unreadable(because("house.rule", game=game.id, text=text, rules=rules))
        if value not in allowed[name]:
            values = ", ".join(allowed[name])
            raise Unreadable(
                because("house.value", game=game.id, text=text, rule=name, values=values)
            )
        if chosen.setdefault(name, value) != value:
            raise Unreadable(because("house.twice", rule=name))
    changes = tuple(sorted(chosen.items() - rules_in_force(game).items()))
    return _changed(game, changes) if changes else game


@cache
def _changed(game: Game, changes: tuple[tuple[str, str], ...]) -> Game:
    id = game.id + "".join(f"+{name}={value}" for name, value in changes)
    fields: dict[str, Any] = {
        _RULES[name].field: _RULES[name].values[value] for name, value in changes
    }
    return replace(game, id=id, changed_from=game, **fields)
