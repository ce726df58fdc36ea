"""The searches to try one after another, in tables that grow from one step to the next.

A search that starts badly rarely recovers, so several short ones with different weights beat one
long one. Each short cut is switched on only where it says that it `applies_to` the game.
"""

import math
from collections.abc import Iterator
from functools import cache
from itertools import count

from lucie.rules import ACE, Game
from lucie.solver.search.core.evaluation import Weights
from lucie.solver.search.engine.config import SearchConfig
from lucie.solver.search.engine.home_moves import HOME_ALL, HOME_NONE, lossless_auto_home
from lucie.solver.search.portfolio.schedules import FREECELL_BEAM, Cycle, Schedule, schedule_for
from lucie.solver.search.proofs import backward, deadlock, first_piles, host_count, pins, suitless
from lucie.solver.search.pruning import free_builds
from lucie.solver.search.win_finders import assigned_hosts, guided, obvious_moves

_FIRST_CAPACITY, _GROWTH = 3000, 1.4
_FEW_MEMOS = 1_000_000
_BEAM_WIDTH, _BEAM_CAPACITY = 300, 250_000
# A proof that runs out of room is all lost, so it comes seldom and in a large table.
_SUITLESS_STEPS, _SUITLESS_ROOM = range(7, 100, 4), 20
_LAST_EVEN_STEP = 8  # after it assigned_hosts.py, which wins more hard deals, gets most of the time
_FEWER_LEFT = Weights(out=128, parked=-64)
_EMPTY_THE_PILES = Weights(out=16, parked=-16)


def most_memos(game: Game) -> float:
    """The states that host_count.py may remember. With cells or open spaces it meets few."""
    if not (host_count.applies_to(game) and any(rank for _, rank in schedule_for(game).cycle)):
        return 0
    return _FEW_MEMOS if game.has_runs else math.inf


@cache
def configs_for(game: Game, room: int) -> tuple[SearchConfig, ...]:
    """The searches to try, up to a round of them in the largest table: `room` positions."""
    schedule, configs = schedule_for(game), list[SearchConfig]()
    for weights, size in schedule.obvious_moves if obvious_moves.applies_to(game) else ():
        configs.append(SearchConfig(weights, min(size, room), HOME_ALL, obvious_moves=True))
    assigns = schedule.assigned_hosts and pins.applies_to(game) and assigned_hosts.applies_to(game)
    capacity, last_round = min(_FIRST_CAPACITY, room), 0
    for step in count():
        if not assigns or step <= _LAST_EVEN_STEP or step % 3 == 0:
            configs += _searches_of(game, schedule, step, capacity, room)
        if assigns:
            configs += _searches_with_pins(schedule.assigned_hosts, step, capacity, room)
        last_round += capacity == room
        if last_round == len(schedule.cycle):
            break
        capacity = min(int(capacity * _GROWTH), room)
    # A second suitless search in the largest table could only fill it again.
    return tuple(
        each for at, each in enumerate(configs) if not (each.suitless and each in configs[:at])
    )


def _searches_of(
    game: Game, schedule: Schedule, step: int, capacity: int, room: int
) -> Iterator[SearchConfig]:
    """One step's search of the game, and those of the relaxed games that go with it."""
    weights, lowest = schedule.cycle[step % len(schedule.cycle)]
    auto_home = lossless_auto_home(game)
    yield SearchConfig(
        weights,
        capacity,
        auto_home,
        host_count_from=lowest if host_count.applies_to(game) else 0,
        free_builds=free_builds.applies_to(game),
        deadlock=deadlock.applies_to(game) and schedule.deadlock,
    )
    if schedule.suitless and suitless.applies_to(game) and step in _SUITLESS_STEPS:
        size, lowest = min(_SUITLESS_ROOM * capacity, room), ACE if most_memos(game) else 0
        yield SearchConfig(Weights(), size, auto_home, host_count_from=lowest, suitless=True)
    if first_piles.applies_to(game):
        # Most losses show in a pile or two; more are tried as the tables grow.
        for piles in range(1, 3 + step // 2):
            yield SearchConfig(_EMPTY_THE_PILES, capacity, first_piles=piles)
    if schedule.backward and backward.applies_to(game) and step % 2 == 0:
        weights = schedule.backward[step // 2 % len(schedule.backward)]
        yield SearchConfig(weights, capacity, backward=True)
        if guided.applies_to(game):
            yield SearchConfig(Weights(), capacity // 3, guided=True)


def _searches_with_pins(
    cycle: Cycle, step: int, capacity: int, room: int
) -> Iterator[SearchConfig]:
    weights, lowest = cycle[step % len(cycle)]
    yield SearchConfig(weights, capacity, host_count_from=lowest, assigned_hosts=True)
    if step % 3 == 2 and step > 2:
        # A proof that runs out of room is all lost, so it comes seldom and in a large table.
        yield SearchConfig(_FEWER_LEFT, min(4 * capacity, room), host_count_from=ACE, pins=True)


@cache
def beam_for(game: Game, room: int) -> SearchConfig:
    """The search for a shorter win. Cards go home unasked, so it chooses only other moves."""
    schedule = schedule_for(game)
    return SearchConfig(
        FREECELL_BEAM if game.has_runs else schedule.cycle[0][0]._replace(depth=0),
        min(_BEAM_CAPACITY, room),
        HOME_NONE if game.forced_home else HOME_ALL,
        host_count_from=ACE if schedule.assigned_hosts and host_count.applies_to(game) else 0,
        deadlock=deadlock.applies_to(game) and schedule.deadlock,
        beam_width=_BEAM_WIDTH,
    )
