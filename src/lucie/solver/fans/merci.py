"""The Merci, exactly: each way of using it is a *plan*, which turns it into a plain deal.

The pull can always be put off until the pulled card is used, and it has three uses:

LEAVE   it goes home, or onto its host, from under a card that was dealt on it;
HOST    its guest is built on it, which freezes the rest of its fan until it goes home;
LIFT    it is built although its guest has been built on it, and the guest follows.

A plan takes the card out of its fan beforehand, and sets gates that hold other cards back for as
long as the real table would. Gates only ever open, so building early still does no harm.
"""

from lucie.solver.fans.one_deal import best_end, propagate, upper_bound
from lucie.solver.fans.workspace import (
    ALL,
    NONE,
    Workspace,
    clear_limits,
    index_covers,
    wanted_after,
)
from lucie.solver.jit import count_bits, inner, lowest_bit
from lucie.solver.shuffling import CARDS

LEAVE, HOST, LIFT = range(3)
# The columns of a plan. With HOST, the fan's top is then `run` cards built on the card `top`.
USE, CARD, TOP, RUN, BOUND = range(5)


@inner
def best_with_merci(table: Workspace, floor: int) -> int:
    """As `best_end`, over the lines that use the Merci."""
    best = NONE
    for plan in range(list_plans(table, floor)):
        if table.plans[plan, BOUND] > floor:
            apply_plan(table, plan)
            home = best_end(table, floor, CARDS)
            undo_plan(table, plan)
            if home != NONE:
                best, floor = home, count_bits(home)
    return best


@inner
def list_plans(table: Workspace, floor: int) -> int:
    """List the plans that might bring more than `floor` cards home; gives their number."""
    index_covers(table)
    clear_limits(table)
    # Whatever precedes the pull must lie within these sets.
    exposed, gone, home = upper_bound(table)
    out = ALL & ~table.home
    buried, built = out & ~table.exposed, out & gone & table.buildable & exposed >> 1
    leaving = buried & (wanted_after(home) | home | exposed >> 1)
    hosting = buried & (exposed & table.buildable) << 1
    lifting = built & built << 1 & out << 2
    count = 0
    cards = leaving | hosting | lifting
    while cards:
        card = lowest_bit(cards)
        bit = 1 << card
        cards ^= bit
        bound = count_bits(home if bit & exposed else _upper_bound_with(table, card, exposed, gone))
        if bound <= floor:
            continue
        if bit & leaving:
            count = _list(table, count, LEAVE, card, 0, 0, bound)
        if bit & lifting:
            count = _list(table, count, LIFT, card, 0, 0, bound)
        if bit & hosting:
            count = _list_hosting(table, count, card, exposed, built, bound)
    return count


@inner
def _upper_bound_with(table: Workspace, card: int, exposed: int, gone: int) -> int:
    """The cards that could go home if `upper_bound` went on with this card out of its fan."""
    pull(table, card)
    table.liftable = ALL
    home = propagate(table, exposed | 1 << card, gone, table.buildable | 1 << card, ALL)[2]
    put_back(table, card)
    return home


@inner
def _list_hosting(
    table: Workspace, count: int, card: int, exposed: int, built: int, bound: int
) -> int:
    """One plan for each top that the card's fan can have when it is pulled."""
    top = card
    while not table.exposed >> top & 1:
        top = lowest_bit(table.over[top])
        if exposed >> top & 1:
            count = _list(table, count, HOST, card, top, 0, bound)
            run = 1
            while (1 << top) >> run & built:
                count = _list(table, count, HOST, card, top, run, bound)
                run += 1
    return count


@inner
def _list(table: Workspace, count: int, use: int, card: int, top: int, run: int, bound: int) -> int:
    plan = table.plans[count]
    plan[USE], plan[CARD], plan[TOP], plan[RUN], plan[BOUND] = use, card, top, run, bound
    return count + 1


@inner
def apply_plan(table: Workspace, plan: int) -> None:
    """Set the table to the plan, until `undo_plan`."""
    use, card = table.plans[plan, USE], int(table.plans[plan, CARD])
    bit, guest = 1 << card, 1 << card >> 1
    clear_limits(table)
    if use == LIFT:
        table.liftable = bit
        _add_gate(table, bit | guest, guest >> 1, guest >> 1)
        return
    cover = table.over[card]
    if use == LEAVE:
        table.may_build |= bit
        _add_gate(table, bit, cover, cover | guest)
    else:
        top = 1 << int(table.plans[plan, TOP])
        last = top >> int(table.plans[plan, RUN])
        run = top - last
        cleared = 0 if top & table.exposed else table.over[lowest_bit(top)]
        table.may_build &= ~bit
        # No pull until the fan has that top, and then no change to it until the card is home.
        _add_gate(table, cleared | run, bit, guest)
        _add_gate(table, bit, top | run, top | last >> 1)
    pull(table, card)


@inner
def pull(table: Workspace, card: int) -> None:
    """Take a buried card out of its fan, which closes up."""
    table.under[lowest_bit(table.over[card])] = table.under[card]
    table.under[card] = 0
    table.exposed |= 1 << card


@inner
def put_back(table: Workspace, card: int) -> None:
    cover = lowest_bit(table.over[card])
    table.under[card], table.under[cover] = table.under[cover], 1 << card
    table.exposed ^= 1 << card


@inner
def undo_plan(table: Workspace, plan: int) -> None:
    if table.plans[plan, USE] != LIFT:
        put_back(table, int(table.plans[plan, CARD]))


@inner
def _add_gate(table: Workspace, keys: int, from_home: int, from_building: int) -> None:
    gate = table.gates
    table.keys[gate] = keys
    table.held_from_home[gate], table.held_from_building[gate] = from_home, from_building
    table.gates += 1
