"""Which searches to try in turn. The weights were fitted by CMA-ES on other deals than 1 to 300."""

from functools import cache
from itertools import count

from lucie.rules import ACE, KING, Game
from lucie.solver.search import front, homing, loose
from lucie.solver.search.best_first import Attempt
from lucie.solver.search.estimate import Weights

_ROOMY = Weights(
    out=27,
    over_lower=12,
    high_over=10,
    unbuilt=69,
    unbuilt_over=15,
    cover=23,
    cover2=3,
    low_bottom=24,
    parked=22,
    parked_high=30,
    piles=5,
    cramped=50,
    depth=43,
    same_home=9,
)
_EITHER = Weights(
    out=43,
    over_lower=110,
    over_own=61,
    high_over=8,
    king_over=-118,
    unbuilt=-8,
    unbuilt_over=-44,
    cover=25,
    cover2=65,
    sunk=88,
    low_bottom=51,
    piles=50,
    spread=15,
    crowding=-113,
    depth=8,
    same_home=35,
    same_loose=88,
    same_count=8,
)
_ONE = Weights(
    out=89,
    over_lower=79,
    over_own=96,
    king_over=52,
    unbuilt=63,
    unbuilt_over=-196,
    cover=44,
    cover2=27,
    sunk=23,
    low_bottom=-73,
    piles=-27,
    spread=43,
    depth=10,
    same_loose=100,
    same_count=57,
)
_REDEAL = Weights(
    out=24, over_lower=24, over_own=16, unbuilt_over=12, cover=4, same_home=30, same_count=100
)


@cache
def attempts(game: Game, room: int) -> tuple[Attempt, ...]:
    base = (
        _ROOMY
        if game.cells or game.refills
        else _REDEAL
        if game.ordered_redeal
        else _EITHER
        if game.either_way
        else _ONE
    )
    plan = []
    for turn in count():
        capacity = min(3000 << turn, room)
        weights = base._replace(
            same_count=base.same_count + 60 * (turn % 2), same_home=base.same_home + 20 * (turn % 3)
        )
        lowest = (
            (KING - 1 if game.either_way else ACE)
            if loose.applies_to(game) and turn % 3 == 2
            else 0
        )
        plan.append(Attempt(weights, capacity, homing.applies_to(game), lowest))
        if front.applies_to(game) and turn > 0:
            plan.append(Attempt(Weights(out=4, parked=-4), capacity, front=(turn + 1) // 2))
        if capacity == room:
            break
    return tuple(plan)
