"""Reasons travel as a code with its cards and counts, and become sentences at the edge."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

Detail = str | int | float | Sequence[str]


@dataclass(frozen=True, slots=True)
class Reason:
    """A key of the message catalog, and the values that its sentence names."""

    code: str
    details: Mapping[str, Detail] = field(default_factory=dict)


def because(code: str, /, **details: Detail) -> Reason:
    return Reason(code, details)


class Refused(ValueError):
    """Input that cannot be accepted."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason


class Unreadable(Refused):
    """Text or cards that make no game, deal, board or move."""


class IllegalMove(Refused):
    """A move that the rules do not allow in this position."""
