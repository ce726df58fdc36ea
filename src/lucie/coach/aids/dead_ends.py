"""Can any further card go home? Small bounded walks on `rules` alone, so they need no solver."""

from collections.abc import Callable, Hashable
from graphlib import CycleError, TopologicalSorter
from heapq import heappop, heappush
from typing import NamedTuple

from lucie.coach.aids.knots import tied_up, wanted
from lucie.rules import Game, Kind, Move, Position, Reason, because, legal_moves, move_alone

MOST_POSITIONS = 4000

_Line = tuple[Move, ...]
_Successors = dict[Hashable, list[Hashable]]  # of each position


class _Walk(NamedTuple):
    line: _Line  # ends with a card going home; empty if none was found
    everything: _Successors | None  # if all positions were seen


def applies_to(game: Game) -> bool:
    """Whether a walk can make every move, and `_key` tells apart all positions that differ."""
    return not game.is_played_in_deals and game.plays_with_only(
        "any-suit", "other-colour", "either-way", "pile-limit", "king-spaces", "open-spaces",
        "cells", "ordered-redeal", "top-first",
    )  # fmt: skip


def _keeps_knots(game: Game) -> bool:
    """Whether no rescue unties them."""
    return game.plays_with_only(
        "any-suit", "other-colour", "either-way", "pile-limit", "king-spaces"
    )


def dead_end(position: Position) -> Reason | None:
    """The notice that moves are left but no card can go home again; only ever with proof."""
    if not (applies_to(position.game) and legal_moves(position)):
        return None
    walk = _walk(position, lambda reached, _: _digging(reached), MOST_POSITIONS)
    if walk.everything is not None:
        return because("coach.circles" if _has_cycle(walk.everything) else "coach.dead-end")
    if not walk.line and _keeps_knots(position.game) and tied_up(position):
        return because("coach.dead-end")
    return None


def way_home(position: Position) -> _Line:
    """A shortest line that brings one more card home, if one is near.

    Each of its moves shortens the next such line, so following them cannot loop.
    """
    return _walk(position, lambda _, depth: depth, MOST_POSITIONS // 4).line


def _walk(start: Position, priority: Callable[[Position, int], int], most: int) -> _Walk:
    successors: _Successors = {_key(start): []}
    waiting: list[tuple[int, int, Position, _Line]] = [(0, 0, start, ())]
    while waiting:
        _, _, position, line = heappop(waiting)
        moves = legal_moves(position)
        if home := next((move for move in moves if move.kind is Kind.HOME), None):
            return _Walk((*line, home), None)
        if len(successors) > most:
            return _Walk((), None)
        following = successors[_key(position)]
        for move in moves:
            reached = move_alone(position, move)
            following.append(key := _key(reached))
            if key not in successors:
                successors[key] = []
                rank = priority(reached, len(line) + 1)
                heappush(waiting, (rank, len(successors), reached, (*line, move)))
    return _Walk((), successors)


def _key(position: Position) -> Hashable:
    """No card goes home within a walk, so the piles also say what is in the cells."""
    piles = filter(None, position.piles)
    return tuple(piles) if position.game.ordered_redeal else frozenset(piles)


def _digging(position: Position) -> int:
    """How few cards lie on a wanted one."""
    cards = wanted(position)
    depths = (pile[::-1].index(card) for pile in position.piles for card in cards if card in pile)
    return min(depths, default=0)


def _has_cycle(successors: _Successors) -> bool:
    try:
        TopologicalSorter(successors).prepare()
    except CycleError:
        return True
    return False
