"""Best play in one deal: where it ends, and the shortest line there."""

from lucie.rules import KING
from lucie.solver.fans.fewest_builds import fewest_builds
from lucie.solver.fans.merci import LIFT, USE, apply_plan, best_with_merci, list_plans, undo_plan
from lucie.solver.fans.one_deal import best_end, reaches
from lucie.solver.fans.stopping import VALUE, StopValues, best_stop, set_target, value_of
from lucie.solver.fans.workspace import (
    ALL,
    NONE,
    Workspace,
    Workspaces,
    clear_limits,
    heights_of,
    home_at,
)
from lucie.solver.jit import count_bits, inner, njit
from lucie.solver.shuffling import CARDS

LINE_NODES = 100_000  # for proving a line the shortest; without that it has no needless move


@inner
def last_deal(table: Workspace, merci: bool, floor: int) -> tuple[int, bool]:
    """As `best_end` with no redeal left, and whether it takes the Merci."""
    clear_limits(table)
    home = best_end(table, floor, CARDS)
    if merci and home != ALL:
        better = best_with_merci(table, floor if home == NONE else count_bits(home))
        if better != NONE:
            return better, True
    return home, False


@njit
def play_best(
    workspaces: Workspaces,
    stop_values: StopValues,
    redeals: int,
    merci: bool,
    may_hold: bool,
    line_nodes: int,
) -> tuple[int, int]:
    """The set at home where best play ends, and the largest that any line reaches.

    If `line_nodes` are granted for shortening it, the line is left as the table's `move_order`.
    """
    table = workspaces[0]
    with_merci = False
    if redeals:
        home, most = best_stop(table, stop_values, may_hold)
    else:
        home, with_merci = last_deal(table, merci, -1)
        most = home
    if line_nodes:
        count, last_node = count_bits(home), table.nodes + line_nodes
        if with_merci:
            _trace_merci(table, count, last_node)
        elif redeals and home != ALL:
            home = nearest_stop(table, stop_values, may_hold, home, last_node)
        else:
            clear_limits(table)
            table.may_build = fewest_builds(table, count, CARDS, last_node)
            reaches(table, count)
    return home, most


@inner
def _trace_merci(table: Workspace, count: int, last_node: int) -> None:
    best_plan, best_builds, length = 0, 0, CARDS
    for plan in range(list_plans(table, count - 1)):
        rebuilds = int(table.plans[plan, USE] == LIFT)
        apply_plan(table, plan)
        builds = fewest_builds(table, count, length - rebuilds, last_node)
        undo_plan(table, plan)
        if builds != NONE:
            best_plan, best_builds, length = plan, builds, count_bits(builds) + rebuilds
    apply_plan(table, best_plan)
    table.may_build = best_builds
    reaches(table, count)


@inner
def nearest_stop(
    table: Workspace, stop_values: StopValues, may_hold: bool, home: int, last_node: int
) -> int:
    """Suits are interchangeable, so several sets may be as good; trace and give the nearest."""
    count, value, low = count_bits(home), value_of(stop_values, home), heights_of(table.home)
    best_builds, length = 0, CARDS
    for clubs in range(low[0], KING + 1):
        for diamonds in range(low[1], KING + 1):
            for hearts in range(low[2], KING + 1):
                spades = count - clubs - diamonds - hearts
                if (
                    low[3] <= spades <= KING
                    and stop_values[VALUE, clubs, diamonds, hearts, spades] == value
                ):
                    target = home_at(clubs, diamonds, hearts, spades)
                    if set_target(table, target, may_hold):
                        builds = fewest_builds(table, count, length, last_node)
                        if builds != NONE:
                            home, best_builds, length = target, builds, count_bits(builds)
    set_target(table, home, may_hold)
    table.may_build = best_builds
    reaches(table, count)
    return home
