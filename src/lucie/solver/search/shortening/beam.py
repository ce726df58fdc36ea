"""Wins that a person would want to follow: a beam looks for a shorter one than that found."""

from collections.abc import Sequence
from functools import reduce

from lucie.rules import Position, play
from lucie.solver.search.core.bitboard import CARDS, HOME, key_of
from lucie.solver.search.core.movegen import PLACES, move_of
from lucie.solver.search.core.outcomes import PAUSED, WON
from lucie.solver.search.engine.best_first import BestFirst
from lucie.solver.search.engine.budget import SLICE, Budget
from lucie.solver.search.engine.config import SearchConfig
from lucie.solver.search.shortening.trimming import trimmed, written_out

_STARTS = 5  # points along the line from which a beam may set out
_MOST_NODES = 500_000  # for each beam, so that a hint stays quick
_CHILDREN = 16  # new positions to allow for, from each that a beam plays on


def shortened(
    position: Position, line: Sequence[int], search: BestFirst, beam: SearchConfig, budget: Budget
) -> list[int]:
    """A win with at most as many moves besides going home. It spends none of the budget's nodes.

    A beam can lose its way where the win is narrow, so each that fails sets out from further on.
    """
    line = trimmed(position, line, CARDS, budget)
    counted = [at for at, move in enumerate(line) if move % PLACES != HOME]
    for kept in sorted({len(counted) * start // _STARTS for start in range(_STARTS)}):
        if len(counted) - kept < 2 or budget.interrupted():
            break
        head = line[: counted[kept - 1] + 1 if kept else 0]
        here = reduce(play, map(move_of, head), position)
        tail = _shorter_win(here, len(counted) - kept - 1, search, beam, budget)
        if tail:
            return trimmed(position, head + tail, CARDS, budget)
    return line


def _shorter_win(
    position: Position, most: int, search: BestFirst, beam: SearchConfig, budget: Budget
) -> list[int]:
    """One with at most this many moves besides going home; nothing if the beam finds none."""
    beam = beam._replace(capacity=min(beam.capacity, beam.beam_width * _CHILDREN * most))
    try:
        search.start(key_of(position), beam, levels=most)
    except MemoryError:
        return []
    outcome = PAUSED
    while outcome == PAUSED and search.work < _MOST_NODES and not budget.interrupted():
        outcome = search.advance(SLICE)
    return written_out(position, search.choices(), beam.auto_home) if outcome == WON else []
