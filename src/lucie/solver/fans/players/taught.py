"""The player who has learnt the lessons. docs/studying/survey.md says what each habit adds.

It looks one build ahead, and no further except to think the Merci through.
"""

from lucie.rules import FAN_SIZE
from lucie.solver.fans.workspace import ALL, KINGS, LANE, Workspace, home_among, wanted_after
from lucie.solver.jit import count_bits, inner, lowest_bit

# The habits, in the order of learning. A player is given the last one that it has learnt.
HIGH_FIRST, NOT_OVER_LOWER, FEWEST_KNOTTED, MERCI_ANY_CARD, MERCI_EARLY, STOP_SHORT = range(6)
EVERY_HABIT = STOP_SHORT

# Three sets: the top cards, the cards that have been built on their hosts, and those at home.
# Any other card lies where the table's `under` says.
View = tuple[int, int, int]
TOPS, BUILT, HOME = range(3)


@inner
def play_taught(
    table: Workspace, habits: int, redeal: bool, merci: bool, may_hold: bool
) -> tuple[int, bool]:
    """One deal; gives the cards at home and whether it took the Merci."""
    view = table.exposed & ~table.home, 0, table.home
    if merci and habits >= MERCI_EARLY:
        view = _make_free_builds(table, view)
        knotted = _unknotted(table, view) != ALL
        if knotted and _think_merci_through(table, habits, view, ALL, True) == ALL:
            return ALL, True
    view = _play_on(table, habits, view, redeal and habits >= STOP_SHORT, may_hold)
    if not merci or view[HOME] == ALL:
        return view[HOME], False
    cards = ALL if habits >= MERCI_ANY_CARD else wanted_after(view[HOME])
    return _think_merci_through(table, habits, view, cards, False), True


@inner
def _play_on(table: Workspace, habits: int, view: View, may_stop: bool, may_hold: bool) -> View:
    while True:
        going = view[TOPS] & wanted_after(view[HOME])
        if may_stop and (may_hold or not going) and _is_time_to_redeal(table, view):
            return view
        if going:
            view = _send_home(table, view, going & -going)
            continue
        card = _free_build(table, view) or _best_build(table, habits, view)
        if not card:
            return view
        view = _build(table, view, card)


@inner
def _make_free_builds(table: Workspace, view: View) -> View:
    while True:
        going = view[TOPS] & wanted_after(view[HOME])
        card = going & -going or _free_build(table, view)
        if not card:
            return view
        view = _send_home(table, view, card) if going else _build(table, view, card)


@inner
def _is_time_to_redeal(table: Workspace, view: View) -> bool:
    """Whether the one card that can still go home is worth more as a fan of its own."""
    out = ALL & ~view[HOME]
    if count_bits(out) == 1 or count_bits(out) % FAN_SIZE != 1:
        return False
    return count_bits(out & _unknotted(table, view)) <= 1


@inner
def _free_build(table: Workspace, view: View) -> int:
    """A card whose host loses nothing by being pinned, or 0."""
    cards = _builds(table, view)
    while cards:
        card = cards & -cards
        cards ^= card
        host = card << 1
        if host & KINGS or not _under(table, view, host) & ~(host << 1):
            return card
    return 0


@inner
def _best_build(table: Workspace, habits: int, view: View) -> int:
    """The card that the habits prefer to build, or 0. Knots count most, and rank least."""
    best, best_merit = 0, (-1, 0, 0)
    cards = _builds(table, view)
    while cards:
        card = cards & -cards
        cards ^= card
        rank, reach, spares_suit = lowest_bit(card) % LANE, 0, 0
        if habits >= FEWEST_KNOTTED:
            reach = count_bits(_unknotted(table, _build(table, view, card)))
        if habits >= NOT_OVER_LOWER:
            lower = card - (card >> rank)
            spares_suit = 0 if lower & _all_under(table, view, card << 1) else 1
        if (reach, spares_suit, rank) > best_merit:
            best, best_merit = card, (reach, spares_suit, rank)
    return best


@inner
def _think_merci_through(
    table: Workspace, habits: int, view: View, cards: int, must_untie: bool
) -> int:
    """The most that the habits bring home after pulling one of these cards."""
    best, tops = view[HOME], view[TOPS]
    while tops and best != ALL:
        top = cover = tops & -tops
        tops ^= top
        while _under(table, view, cover):
            card = _under(table, view, cover)
            if card & cards:
                upper, lower = lowest_bit(cover), lowest_bit(card)
                before = table.under[upper], table.under[lower]
                table.under[upper], table.under[lower] = _under(table, view, card), top
                pulled = view[TOPS] ^ top | card, view[BUILT] & ~(card | cover), view[HOME]
                if not must_untie or _unknotted(table, pulled) == ALL:
                    home = _play_on(table, habits, pulled, False, False)[HOME]
                    if count_bits(home) > count_bits(best):
                        best = home
                table.under[upper], table.under[lower] = before
            cover = card
    return best


@inner
def _unknotted(table: Workspace, view: View) -> int:
    """The cards that no knot keeps from home: they would go if no later build pinned its host."""
    exposed, gone = view[TOPS] | view[HOME], view[HOME]
    while True:
        going = (home_among(exposed) | exposed & exposed >> 1) & ~gone
        if not going:
            return home_among(exposed)
        gone |= going & -going
        exposed |= _under(table, view, going & -going)


@inner
def _builds(table: Workspace, view: View) -> int:
    """The cards that can be built, but for lone cards, whose building frees nothing."""
    cards = left = view[TOPS] & view[TOPS] >> 1
    while left:
        if not _under(table, view, left & -left):
            cards ^= left & -left
        left &= left - 1
    return cards


@inner
def _build(table: Workspace, view: View, card: int) -> View:
    tops = view[TOPS] ^ card << 1 | _under(table, view, card)
    return tops, view[BUILT] | card, view[HOME]


@inner
def _send_home(table: Workspace, view: View, card: int) -> View:
    return view[TOPS] ^ card | _under(table, view, card), view[BUILT], view[HOME] | card


@inner
def _under(table: Workspace, view: View, card: int) -> int:
    return card << 1 if card & view[BUILT] else table.under[lowest_bit(card)]


@inner
def _all_under(table: Workspace, view: View, card: int) -> int:
    cards = 0
    while card:
        card = _under(table, view, card)
        cards |= card
    return cards
