"""Games as they would be if a mechanic were declared, and no short cut had been told of it."""

from dataclasses import dataclass, fields, replace
from enum import Enum

from lucie.rules import Game


@dataclass(frozen=True, slots=True, eq=False)
class _Wrapping(Game):
    wraps: bool = True  # a King may be built on an Ace


class _NewSuits(Enum):
    SAME_COLOUR = "same-colour"


def with_a_new_field(game):
    return _Wrapping(**{field.name: getattr(game, field.name) for field in fields(game)})


def with_a_new_value(game):
    return replace(game, builds_on=_NewSuits.SAME_COLOUR)
