"""The figures of a game with odds: each deal's count, the mistakes, and the traps on offer."""

from itertools import groupby

from lucie import solver
from lucie.coach.hints.steps import Step, step
from lucie.coach.mistakes.fans import kind_of
from lucie.coach.mistakes.worth import is_mistake, worth_left, worth_of
from lucie.coach.played import Played
from lucie.coach.questions import Assessment, DealCount, Lapse
from lucie.rules import REDEAL, Kind, legal_moves


def assess(played: Played) -> Assessment:
    steps = mistaken_steps(played).items()
    return {
        "deals": deal_counts(played),
        "traps": traps_in(played),
        "mistakes": [kind_of(played.positions[at], made, played.auto_home) for at, made in steps],
    }


def deal_counts(played: Played) -> list[DealCount]:
    counts: list[DealCount] = []
    for _, group in groupby(played.positions, key=lambda position: position.redeals):
        positions = list(group)
        best = solver.solve(positions[0], auto_home=played.auto_home)
        counts.append(
            {"home": positions[-1].home, "most_home": best.most_home, "best_home": best.home}
        )
    return counts


def mistaken_steps(played: Played) -> dict[int, Step | None]:
    """By the position in which each was made. None stands for a redeal."""
    positions, moves, auto_home = played
    return {
        at: None if move == REDEAL else step(positions[at], move, auto_home=auto_home)
        for at, move in enumerate(moves)
        if is_mistake(positions[at], positions[at + 1], auto_home)
    }


def lapses_in(played: Played) -> list[Lapse]:
    positions, _, auto_home = played
    lapses = []
    for at in mistaken_steps(played):
        had = worth_of(positions[at], auto_home)
        left = worth_left(positions[at], positions[at + 1], auto_home)
        lapses.append(Lapse(at=at, cost=had.odds - left.odds, cards=had.most - left.most))
    return lapses


def traps_in(played: Played) -> int:
    """How many different moves were mistakes at some turn of a deal.

    A redeal and the Merci are on offer at nearly every turn, so they count only if they were made.
    """
    positions, moves, auto_home = played
    traps = {(positions[at].redeals, moves[at]) for at in mistaken_steps(played)}
    for position, made in zip(positions, moves, strict=False):
        for move in legal_moves(position):
            trap = position.redeals, move
            if move.kind in (Kind.BUILD, Kind.HOME) and move != made and trap not in traps:
                after = step(position, move, auto_home=auto_home).after
                traps.update([trap] * is_mistake(position, after, auto_home))
    return len(traps)
