"""Which searches to try in turn, in tables that grow from one turn to the next.

A search that starts badly rarely recovers, so several short ones with different tastes beat one
long one. Nothing here can make a verdict wrong: each short cut states its own precondition.
"""

from collections.abc import Iterator
from functools import cache
from itertools import count

from lucie.rules import ACE, Game
from lucie.solver.search import (
    backward,
    blind,
    free_builds,
    front,
    homing,
    knots,
    loose,
    pins,
    plain,
    route,
    seats,
)
from lucie.solver.search.attempt import Attempt
from lucie.solver.search.estimate import Weights
from lucie.solver.search.tastes import DIRECT
from lucie.solver.search.turns import (
    BACKWARD,
    EITHER_WAY,
    KINGS_SUNK,
    KNOTTED,
    PLAIN,
    SEATED,
    WITH_CELLS,
    WITH_SPACES_ALONE,
    Turns,
    turns_for,
)

_FIRST_CAPACITY, _GROWTH = 3000, 1.4
_BEAM_WIDTH, _BEAM_CAPACITY = 300, 250_000
_FIRST_BLIND_TURN = 5
_LAST_EVEN_TURN = 8  # after it seats.py, which wins more of the hard deals, gets most of the time
_FEWER_LEFT = Weights(out=128, parked=-64)
_EMPTY_THE_FRONT = Weights(out=16, parked=-16)


def needs_memo(game: Game) -> bool:
    return loose.applies_to(game) and any(lowest for _, lowest in turns_for(game))


@cache
def attempts(game: Game, room: int) -> tuple[Attempt, ...]:
    """The searches to try, up to a round of them in the largest table: `room` positions."""
    turns, plan = turns_for(game), list[Attempt]()
    if turns is WITH_CELLS and plain.applies_to(game):
        for weights, size in zip(PLAIN, (_FIRST_CAPACITY // 2, _FIRST_CAPACITY), strict=True):
            plan.append(Attempt(weights, min(size, room), homing.EAGERLY, plain=True))
    has_seats = turns is KINGS_SUNK and pins.applies_to(game) and seats.applies_to(game)
    capacity, last_round = min(_FIRST_CAPACITY, room), 0
    for turn in count():
        if not has_seats or turn <= _LAST_EVEN_TURN or turn % 3 == 0:
            plan += _searches_of(game, turns, turn, capacity)
        if has_seats:
            plan += _seated_searches(turn, capacity, room)
        last_round += capacity == room
        if last_round == len(turns):
            break
        capacity = min(int(capacity * _GROWTH), room)
    return tuple(plan)


def _searches_of(game: Game, turns: Turns, turn: int, capacity: int) -> Iterator[Attempt]:
    """One turn's search of the game, and those of the easier games that go with it."""
    weights, lowest = turns[turn % len(turns)]
    sound = homing.sound_homing(game)
    # In the other games, knots and blind searches find little that loose.py does not.
    yield Attempt(
        weights,
        capacity,
        sound,
        loose_from=lowest if loose.applies_to(game) else 0,
        free_builds=free_builds.applies_to(game),
        knots=knots.applies_to(game) and turns is KNOTTED,
    )
    has_blind = blind.applies_to(game) and turns in (KNOTTED, WITH_SPACES_ALONE)
    if has_blind and turn >= _FIRST_BLIND_TURN and turn % 2:
        yield Attempt(weights, capacity, sound, blind=True)
    if front.applies_to(game):
        # Short fronts hold most deadlocks; a longer one is tried as the tables grow.
        for piles in range(1, 3 + turn // 2):
            yield Attempt(_EMPTY_THE_FRONT, capacity, front=piles)
    if turns is EITHER_WAY and backward.applies_to(game) and turn % 2 == 0:
        yield Attempt(BACKWARD[turn // 2 % len(BACKWARD)], capacity, backward=True)
        if route.applies_to(game):
            yield Attempt(Weights(), capacity // 3, on_route=True)


def _seated_searches(turn: int, capacity: int, room: int) -> Iterator[Attempt]:
    weights, lowest = SEATED[turn % len(SEATED)]
    yield Attempt(weights, capacity, loose_from=lowest, seats=True)
    if turn % 3 == 2 and turn > 2:
        # A proof that runs out of room is all lost, so it comes seldom and in a large table.
        yield Attempt(_FEWER_LEFT, min(4 * capacity, room), loose_from=ACE, pins=True)


@cache
def beam(game: Game, room: int) -> Attempt:
    """The search for a shorter win. Cards go home unasked, so it chooses only other moves."""
    turns = turns_for(game)
    return Attempt(
        DIRECT if game.has_runs else turns[0][0]._replace(depth=0),
        min(_BEAM_CAPACITY, room),
        homing.BY_CHOICE if game.forced_home else homing.EAGERLY,
        loose_from=ACE if turns is KINGS_SUNK and loose.applies_to(game) else 0,
        knots=knots.applies_to(game) and turns is KNOTTED,
        width=_BEAM_WIDTH,
    )
