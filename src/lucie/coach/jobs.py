"""Work for the coach's process that has no `stop` of its own, in the form of a job."""

from collections.abc import Iterator
from secrets import randbelow

from lucie import solver
from lucie.coach import grades, knots
from lucie.coach.advice import Stop, advise
from lucie.coach.circles import dead_end
from lucie.rules import LAST_DEAL, Game, Position, Reason, first_layout, settle


def warm_up(game: Game, stop: Stop = None) -> None:
    solver.warm_up(game)
    advise(settle(first_layout(game, 1)), seconds=0.01, stop=stop)


def aids(position: Position, stop: Stop = None) -> tuple[knots.Aids, Reason | None]:
    return knots.aids(position), dead_end(position)


def winnable(game: Game, grade: grades.Grade, stop: Stop = None) -> int | None:
    """An unguessable deal of this grade; None only if stopped."""

    def numbers() -> Iterator[int]:
        while not (stop and stop()):
            yield randbelow(LAST_DEAL) + 1

    return grades.find(game, grade, numbers())
