"""A played game: its start, the player's actions, and a cursor for undo."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import accumulate, islice
from math import ceil
from typing import NamedTuple, Self

from lucie.rules.auto_home import safe_sweep
from lucie.rules.cards import DECK, Layout, Pile
from lucie.rules.deals import first_layout, shuffled_layout
from lucie.rules.game import FAN_SIZE, Game
from lucie.rules.moves import Kind, Move
from lucie.rules.playing import move_alone, play, settle, sweep
from lucie.rules.position import Position
from lucie.rules.reasons import IllegalMove, because


class Action(NamedTuple):
    """What one Undo takes back."""

    move: Move | None  # None: cards sent home for the player straight after the deal
    home: Pile = ()  # sent home after the move; cards that go by rule are not listed
    layout: Layout | None = None  # of a shuffled redeal in a game with no deal number

    @property
    def moves(self) -> list[Move]:
        following = [Move(Kind.HOME, card) for card in self.home]
        return [self.move, *following] if self.move else following


@dataclass(frozen=True, slots=True)
class Record:
    number: int | None  # None for a game that began from a board
    start: Position  # before any card went home by itself
    actions: tuple[Action, ...]  # undone ones too, until a new move replaces them
    positions: tuple[Position, ...]  # before each action, then after the last
    cursor: int  # how many of the actions stand

    @classmethod
    def of_deal(cls, game: Game, number: int) -> Self:
        start = first_layout(game, number)
        return cls(number, start, (), (settle(start),), 0)

    @classmethod
    def of_board(cls, start: Position) -> Self:
        return cls(None, start, (), (settle(start),), 0)

    @property
    def game(self) -> Game:
        return self.start.game

    @property
    def position(self) -> Position:
        return self.positions[self.cursor]

    @property
    def moves(self) -> list[Move]:
        """The moves that stand, as a written record lists them."""
        return [move for action in self.actions[: self.cursor] for move in action.moves]

    @property
    def move_numbers(self) -> list[int]:
        """Of each action that stands, its number among `moves`, from 1."""
        numbers = accumulate((len(action.moves) for action in self.actions), initial=1)
        return list(islice(numbers, self.cursor))

    @property
    def piles_dealt(self) -> int:
        """How many piles the last shuffle laid out, or else the start."""
        for cursor in range(self.cursor if self.game.shuffles else 0, 0, -1):
            if self.is_shuffle(self.actions[cursor - 1].move):
                return ceil((len(DECK) - self.positions[cursor - 1].home) / FAN_SIZE)
        return max((index for index, pile in enumerate(self.start.piles, 1) if pile), default=0)

    def play(self, move: Move, layout: Layout | None = None, *, auto_home: bool = False) -> Self:
        """Make a move, followed with `auto_home` by the cards that can safely go home."""
        played = self.extend([Action(move, (), layout)])
        if auto_home and (home := safe_sweep(played.position)):
            return self.extend([Action(move, home, layout)])
        return played

    def extend(self, actions: Iterable[Action]) -> Self:
        """Apply actions at the cursor, checking each; whatever was undone is dropped."""
        standing = list(self.actions[: self.cursor])
        positions = list(self.positions[: self.cursor + 1])
        for action in actions:
            position = positions[-1]
            if action.layout is not None and not self._needs_layout(action):
                raise IllegalMove(because("layout.unwanted"))
            move, home, _ = action
            if move:
                layout = None if move.card else self._layout(position, move, action)
                position = play(position, move, layout)
            for card in home:
                position = play(position, Move(Kind.HOME, card))
            standing.append(action)
            positions.append(position)
        return replace(
            self, actions=tuple(standing), positions=tuple(positions), cursor=len(standing)
        )

    def is_shuffle(self, move: Move | None) -> bool:
        return move is not None and move.kind is Kind.REDEAL and not self.game.ordered_redeal

    @property
    def undo_floor(self) -> int:
        """The lowest cursor that Undo may reach: it never crosses a shuffle or the Merci."""
        for cursor in range(self.cursor, 0, -1):
            move = self.actions[cursor - 1].move
            if move is None or move.kind is Kind.MERCI or self.is_shuffle(move):
                return cursor
        return 0

    @property
    def can_undo(self) -> bool:
        return self.cursor > self.undo_floor

    @property
    def can_redo(self) -> bool:
        return self.cursor < len(self.actions)

    def undo(self) -> Self:
        if not self.can_undo:
            raise IllegalMove(because("illegal.no-undo"))
        return self.at(self.cursor - 1)

    def redo(self) -> Self:
        if not self.can_redo:
            raise IllegalMove(because("illegal.no-redo"))
        return self.at(self.cursor + 1)

    def at(self, cursor: int) -> Self:
        """The record with its cursor anywhere, for review; it is not bound by Undo's limits."""
        if not 0 <= cursor <= len(self.actions):
            raise IllegalMove(because("illegal.no-such-move", count=cursor))
        return self if cursor == self.cursor else replace(self, cursor=cursor)

    def last_step(self) -> tuple[Position, Pile]:
        """The table just after the last move (or the deal), and the cards that then went home."""
        moved = self.start
        chosen: Pile = ()
        if self.cursor:
            action, moved = self.actions[self.cursor - 1], self.positions[self.cursor - 1]
            chosen = action.home
            if action.move:
                moved = move_alone(moved, action.move, self._layout(moved, action.move, action))
        return moved, sweep(moved)[1] if self.game.forced_home else chosen

    def _needs_layout(self, action: Action) -> bool:
        return self.number is None and self.is_shuffle(action.move)

    def _layout(self, position: Position, move: Move, action: Action) -> Layout | None:
        if self.number is not None and self.is_shuffle(move):
            return shuffled_layout(position, self.number)
        return action.layout
