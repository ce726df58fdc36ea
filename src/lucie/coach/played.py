"""A game as the coach is shown it: with no deal number. Importing this loads no solver."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from lucie.rules import Move, Position, Record


class Played(NamedTuple):
    positions: Sequence[Position]  # before each move, then after the last
    moves: Sequence[Move]  # without the cards that were sent home after each
    auto_home: bool

    @classmethod
    def of(cls, record: Record) -> Self:
        """It begins after any cards that were sent home with the deal."""
        actions = record.actions[: record.cursor]
        moves = [action.move for action in actions if action.move]
        # The record does not hold the setting, but shows it. A last run home happens either way.
        auto_home = any(action.home for action in actions[: len(actions) - record.position.won])
        return cls(record.positions[len(actions) - len(moves) : len(actions) + 1], moves, auto_home)
