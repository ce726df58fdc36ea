"""The search of one deal: each card is built now, or waits until its host has been built."""

from lucie.solver.fans.workspace import ALL, NONE, Workspace, home_among
from lucie.solver.jit import count_bits, highest_bit, inlined, inner, lowest_bit

EVERY_END = -2  # as a floor: list the best ends of all lines, whatever their count
# The columns of a branch that is still to be tried.
EXPOSED, GONE, MAY_BUILD, WAITING, BOUND = range(5)


@inlined
def propagate(
    table: Workspace, exposed: int, gone: int, may_build: int, open_hosts: int
) -> tuple[int, int, int, int]:
    """Play all that needs no choice: cards home, and builds on hosts that are open or gone.

    Gives the sets exposed, gone and home, and the cards that could be built on other hosts.
    """
    # Only the builds made so far pin their hosts. So with every host open this is a bound.
    pins = gone & ~(table.liftable >> 1)
    may_home, unheld = _unheld(table, gone)
    while True:
        home = home_among(exposed & may_home)
        movable = exposed & may_build & unheld & ~((pins & ~home) << 1)
        going = (home | movable & (exposed & open_hosts | gone) >> 1) & ~gone
        if not going:
            if table.gates and (may_home, unheld) != _unheld(table, gone):
                may_home, unheld = _unheld(table, gone)
                continue
            return exposed, gone, home, movable & exposed >> 1 & ~gone
        # Always three cards a round, even if fewer go: a loop of varying length is mispredicted.
        second = going & going - 1
        third = second & second - 1
        exposed |= table.under[lowest_bit(going)]
        exposed |= table.under[lowest_bit(second)] | table.under[lowest_bit(third)]
        going ^= third & third - 1
        table.move_order[count_bits(gone)] = going
        gone |= going


@inner
def _unheld(table: Workspace, gone: int) -> tuple[int, int]:
    """The cards that no closed gate keeps from going home, and from being built."""
    may_home, may_build = table.may_home, ALL
    for gate in range(table.gates):
        if table.keys[gate] & ~gone:
            may_home &= ~table.held_from_home[gate]
            may_build &= ~table.held_from_building[gate]
    return may_home, may_build


@inner
def upper_bound(table: Workspace) -> tuple[int, int, int]:
    """The sets exposed, gone and home if a build did not pin its host: no line does better."""
    return propagate(table, table.exposed, table.home, table.may_build, ALL)[:3]


@inner
def reaches(table: Workspace, count: int) -> bool:
    """Whether a line brings this many cards home. If so, it is the table's `move_order`."""
    return best_end(table, count - 1, count) != NONE


@inner
def best_end(table: Workspace, floor: int, enough: int) -> int:
    """The largest set that a line brings home, or NONE if none has more than `floor` cards.

    The search ends at the first line that brings `enough`.
    """
    listing = floor == EVERY_END
    table.end_count = 0
    best = NONE
    exposed, gone, may_build, waiting, depth = table.exposed, table.home, table.may_build, 0, 0
    while True:
        table.nodes += 1
        open_hosts = ~(waiting << 1)
        may_expose, may_go, bound, _ = propagate(table, exposed, gone, may_build, open_hosts)
        may_build &= may_go & may_expose >> 1
        # Waiting for a host that is never built is no better than building at once.
        if not (waiting << 1 & ~may_build) and _improves(table, bound, floor):
            # Covering a card that will never be built costs nothing.
            open_hosts &= ~may_build | table.liftable
            base = depth
            while True:
                exposed, gone, home, choices = propagate(
                    table, exposed, gone, may_build, open_hosts
                )
                choices &= ~waiting
                if not choices or home == bound:
                    break
                card = highest_bit(choices)
                later = table.branches[depth]
                later[EXPOSED], later[GONE], later[MAY_BUILD] = exposed, gone, may_build
                later[WAITING], later[BOUND] = waiting | 1 << card, bound
                depth += 1
                table.move_order[count_bits(gone)] = 1 << card
                gone |= 1 << card
                exposed |= table.under[card]
            if _improves(table, home, floor):
                if best == NONE or count_bits(home) > count_bits(best):
                    best, table.gone = home, gone
                if count_bits(home) >= enough:
                    return best
                if listing:
                    _list_end(table, home)
                else:
                    floor = count_bits(home)
            # A better line must build one of the hosts that only a pin keeps in place.
            pinned = may_build & exposed & (exposed >> 1 & ~waiting | gone >> 1) & ~gone
            pinned_hosts = pinned >> 1 & ~waiting
            while depth > base and not table.branches[depth - 1, WAITING] & pinned_hosts:
                depth -= 1
        while depth and not _improves(table, table.branches[depth - 1, BOUND], floor):
            depth -= 1
        if not depth:
            return best
        depth -= 1
        later = table.branches[depth]
        exposed, gone = later[EXPOSED], later[GONE]
        may_build, waiting = later[MAY_BUILD], later[WAITING]


@inner
def _improves(table: Workspace, home: int, floor: int) -> bool:
    """Whether the set is above the floor, and within no end that is listed."""
    for index in range(table.end_count):
        if not home & ~table.ends[index]:
            return False
    return count_bits(home) > floor


@inner
def _list_end(table: Workspace, home: int) -> None:
    kept = 0
    for index in range(table.end_count):
        if table.ends[index] & ~home:
            table.ends[kept] = table.ends[index]
            kept += 1
    table.ends[kept] = home
    table.end_count = kept + 1
