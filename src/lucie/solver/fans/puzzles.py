"""Sifting random last deals for puzzles. docs/studying/puzzles.md gives the definitions."""

from lucie.solver.fans.merci import CARD, apply_plan, list_plans, pull, put_back, undo_plan
from lucie.solver.fans.one_deal import best_end, propagate, upper_bound
from lucie.solver.fans.players.obvious import (
    State,
    after_building,
    builds_in,
    obvious_build,
    play_obviously,
)
from lucie.solver.fans.players.simple import play_simply
from lucie.solver.fans.players.taught import play_taught
from lucie.solver.fans.workspace import (
    ALL,
    LANE,
    NONE,
    Workspace,
    Workspaces,
    clear_limits,
    deal,
    wanted_after,
)
from lucie.solver.jit import count_bits, inner, lowest_bit, njit
from lucie.solver.shuffling import CARDS, branch

PINS, LOWER_CARD, KNOTS, MERCI, NO_THEME = range(5)
PLAYS = 100  # of the careful player, on each candidate
NO_HABITS = -1
_LEAST_SHORTFALL = 3  # cards, of obvious play


@njit
def sift(
    workspaces: Workspaces,
    home: int,
    stream: int,
    deals: int,
    theme: int,
    least_goal: int,
    most_goal: int,
    least_misses: int,
    most_misses: int,
    failing_habits: int,
    solving_habits: int,
) -> int:
    """The goal of the first of these deals that is such a puzzle, or 0. It is left in the `deck`.

    The misses are the careful player's. With the habits, the taught player fails and succeeds.
    """
    table, merci = workspaces[0], theme == MERCI
    for index in range(deals):
        own = branch(stream, index)
        deal(table, home, own)
        if table.exposed & wanted_after(home):
            continue
        clear_limits(table)
        goal = _merci_goal(table) if merci else _plain_goal(table, least_goal)
        if (
            least_goal <= goal <= most_goal
            and (merci or _first_trap(table, goal) == theme)
            and (failing_habits == NO_HABITS or not _is_taught(table, failing_habits, merci, goal))
            and (solving_habits == NO_HABITS or _is_taught(table, solving_habits, merci, goal))
            and least_misses <= _misses(table, merci, goal, own) <= most_misses
        ):
            return goal
    return 0


@inner
def _start(table: Workspace) -> State:
    return table.exposed, table.home, table.home


@inner
def _plain_goal(table: Workspace, least: int) -> int:
    """The most cards at home, if obvious play falls well short of it; else 0."""
    if count_bits(upper_bound(table)[2]) < least:
        return 0
    obvious = count_bits(play_obviously(table, _start(table))[2])
    best = best_end(table, obvious + _LEAST_SHORTFALL - 1, CARDS)
    return 0 if best == NONE else count_bits(best)


@inner
def _merci_goal(table: Workspace) -> int:
    """All the cards, if only the Merci on one card clears the table, and not obviously; else 0."""
    if best_end(table, CARDS - 1, CARDS) != NONE:
        return 0
    key = NONE
    for plan in range(list_plans(table, CARDS - 1)):
        card = int(table.plans[plan, CARD])
        if card != key:
            apply_plan(table, plan)
            clears = best_end(table, CARDS - 1, CARDS) != NONE
            undo_plan(table, plan)
            if clears and key != NONE:
                return 0
            key = card if clears else key
    clear_limits(table)
    return 0 if key == NONE or _is_obvious_pull(table, key) else CARDS


@inner
def _is_obvious_pull(table: Workspace, card: int) -> bool:
    """Whether obvious play gets stuck with this card wanted, and then wins by pulling it."""
    exposed, gone, home = play_obviously(table, _start(table))
    if not wanted_after(home) >> card & 1:
        return False
    pull(table, card)
    end = play_obviously(table, after_building(table, (exposed | 1 << card, gone, home), 0))
    put_back(table, card)
    return end[2] == ALL


@inner
def _first_trap(table: Workspace, goal: int) -> int:
    """The theme of the build with which obvious play loses the goal."""
    state = _start(table)
    while True:
        card = obvious_build(table, state)
        after = after_building(table, state, card)
        if not _reaches(table, after, goal):
            break
        state = after
    host = card << 1
    if host & builds_in(table, state) and _reaches(table, after_building(table, state, host), goal):
        return PINS
    lower, under = card - (card >> lowest_bit(card) % LANE), host
    while under:
        under = table.under[lowest_bit(under)]
        if under & lower:
            return LOWER_CARD
    # The card is in a knot if it could not go home even though no later build pinned anything.
    untied = propagate(table, after[0], after[1], table.buildable, ALL)[2]
    return KNOTS if count_bits(untied) < goal and not untied & card else NO_THEME


@inner
def _reaches(table: Workspace, state: State, goal: int) -> bool:
    """The search starts from the table's own sets, and takes `home` for all that has gone."""
    start = table.exposed, table.home
    table.exposed, table.home = state[0], state[1]
    end = best_end(table, goal - 1, goal)
    table.exposed, table.home = start
    return end != NONE


@inner
def _is_taught(table: Workspace, habits: int, merci: bool, goal: int) -> bool:
    return count_bits(play_taught(table, habits, False, merci, False)[0]) == goal


@inner
def _misses(table: Workspace, merci: bool, goal: int, stream: int) -> int:
    misses = 0
    for play in range(PLAYS):
        misses += count_bits(play_simply(table, True, merci, branch(stream, -1 - play))[0]) < goal
    return misses
