"""A careful player for the games with no shuffle: good habits, no look-ahead and no undo.

The search's playouts grade deals, and are no model of care: they give up piles for nothing.
"""

from collections.abc import Hashable, Iterator, Sequence
from enum import IntEnum, auto
from random import Random

from lucie.rules import (
    DECK,
    Card,
    Kind,
    Move,
    Pile,
    Position,
    Spaces,
    legal_moves,
    play,
)
from lucie.rules.auto_home import safe_sweep
from lucie.surveys.dealing import start_of
from lucie.surveys.plan import Plan
from lucie.surveys.results import Chunk, Tally, count_played

MOST_CHOICES = 200  # then the player gives up; safe moves home are not counted


class Habit(IntEnum):
    """The kinds of move, from the most liked to the least."""

    HOME = auto()
    BUILD = auto()  # out of a cell, or off a card that it is not built on
    SPACE = auto()
    CELL = auto()
    REDEAL = auto()
    SHIFT = auto()  # from one host to another, unless the first is wanted at home
    BREAK = auto()  # likewise, from its host to a cell or a space
    LAST_HOME = auto()  # the last card of a pile, which is then gone for good
    LAST_BUILD = auto()


class Gain(IntEnum):
    """What a move frees, from the best to the least."""

    MUCH = auto()  # a wanted card, a cell or a space
    A_BUILD = auto()
    NOTHING = auto()


def play_chunk(plan: Plan, numbers: Sequence[int]) -> Chunk:
    chunk = Chunk(Tally(), [], [], [])
    for number in numbers:
        start = end = start_of(plan, number)
        for _, after in play_out(start, Random(f"{plan.seed} {number}")):
            end = after
        count_played(plan, chunk, number, start, end)
    return chunk


def play_out(position: Position, chance: Random) -> Iterator[tuple[Move, Position]]:
    """Each move of one game, with the position after it."""
    seen = {_likeness(position)}
    for _ in range(MOST_CHOICES):
        for card in safe_sweep(position):
            move = Move(Kind.HOME, card)
            position = play(position, move)
            seen.add(_likeness(position))
            yield move, position
        moves = legal_moves(position)
        chance.shuffle(moves)
        for move in sorted(moves, key=lambda move: _dislike(position, move)):
            after = play(position, move)
            if _likeness(after) not in seen:
                break
        else:
            return
        position = after
        seen.add(_likeness(position))
        yield move, position


def _likeness(position: Position) -> Hashable:
    """The same for tables that differ only in which cell or pile holds what."""
    return position.piles if position.game.ordered_redeal else frozenset(position.piles)


def _dislike(position: Position, move: Move) -> tuple[int, ...]:
    """By habit, then by what it frees. Else dig near a wanted card, and build far from one."""
    if move.card is None:
        return (Habit.REDEAL,)
    source = _pile_with(position, move.card)
    below = source[: source.index(move.card)] if source else ()
    target = _pile_with(position, move.onto) if move.onto else ()
    game = position.game
    if source and not below and game.spaces is Spaces.NONE and not game.ordered_redeal:
        habit = Habit.LAST_HOME if move.kind is Kind.HOME else Habit.LAST_BUILD
    elif move.kind is Kind.HOME:
        habit = Habit.HOME
    elif below and game.fits(move.card, below[-1]) and not position.is_wanted(below[-1]):
        habit = Habit.SHIFT if move.kind is Kind.BUILD else Habit.BREAK
    else:
        habit = {Kind.BUILD: Habit.BUILD, Kind.SPACE: Habit.SPACE, Kind.CELL: Habit.CELL}[move.kind]
    gain = _gain(position, source, below, target)
    return habit, gain, _depth_of_wanted(position, below), -_depth_of_wanted(position, target)


def _gain(position: Position, source: Pile, below: Pile, target: Pile) -> Gain:
    """What is plain to see in the place that a move leaves."""
    game = position.game
    if not below:
        return Gain.MUCH if game.spaces is not Spaces.NONE or not source else Gain.NOTHING
    card = below[-1]
    if position.is_wanted(card):
        return Gain.MUCH
    limit = game.pile_limit or len(DECK)
    others = (pile for pile in position.piles if pile not in (source, target))
    has_host = any(0 < len(pile) < limit and game.fits(card, pile[-1]) for pile in others)
    is_built = len(below) > 1 and game.fits(card, below[-2])
    has_guest = any(parked and game.fits(parked, card) for parked in position.cells)
    return Gain.A_BUILD if (has_host and not is_built) or has_guest else Gain.NOTHING


def _pile_with(position: Position, card: Card) -> Pile:
    index = position.pile_of(card)
    return () if index is None else position.piles[index]


def _depth_of_wanted(position: Position, pile: Pile) -> int:
    """How many cards cover the highest-lying one that a foundation waits for."""
    depths = (depth for depth, card in enumerate(reversed(pile)) if position.is_wanted(card))
    return next(depths, len(DECK))
