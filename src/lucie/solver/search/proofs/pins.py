"""A proof of loss for games with no room: as host_count.py, but it knows what is buried.

A rank is *tight* when its moved cards fill all the hosts in view. A moved card is *pinned* if its
rank is tight or a pinned card lies on it, and the card under a pinned one is *buried*: nothing can
uncover it. Shuttling cards between hosts changes none of this, so a state need only say which cards
are fixed, out and buried.

After any other move the cards that stay pinned still lie on buried cards, and the newly pinned ones
lie on others. Which ones is not known, so every choice is tried: the real one is among them, and a
real win is a win here too.
"""

from lucie.rules import Game
from lucie.solver.buffers import INT64, Buffer, Struct, record
from lucie.solver.jit import count_bits, inner, lowest_bit
from lucie.solver.search.core.bitboard import ACES, KEY_WORDS, KINGS, SUIT_SIZE, wanted_cards
from lucie.solver.search.core.evaluation import ranks_of
from lucie.solver.search.core.states import (
    BURIED,
    FIXED,
    MOST_STATES,
    OUT,
    PINNED,
    TOPS,
    add_state,
    assigned_host,
)

PINS = record(
    ("after", INT64, KEY_WORDS),  # the state after the move in hand, with nothing buried yet
    ("choices", INT64, SUIT_SIZE),  # the buried cards of each rank, while they are chosen
)
_UNTRIED = -1


def applies_to(game: Game) -> bool:
    """Whether a card leaves its place only from the top, for home or a card one rank higher."""
    return game.plays_with_only("any-suit", "other-colour", "pile-limit", "forced-home", "shuffles")


@inner
def list_later(model: Struct, pins: Struct, state: Buffer, states: Buffer, assigned: bool) -> int:
    """Write the states one move after this one, and count them. MOST_STATES means too many.

    `assigned` says that the state tells which card each pinned one lies on. In a proof it does not.
    """
    fixed, out, tops, buried = state[FIXED], state[OUT], state[TOPS], state[BURIED]
    after, count = pins.after, 0
    homes = wanted_cards(out) & (tops | ~fixed) & ~buried
    # A bottom card uncovers nothing, and is as good a host where it is.
    lifts = tops & ~buried & ~_tight_ranks(state) & ~model.bottoms
    safe = homes & ~(ranks_of(out & ~KINGS) * ACES << 1)
    if safe:  # with no guest left it is on top and will not be missed, so no other move is tried
        homes, lifts = safe & -safe, 0
    while homes or lifts:
        if homes:
            card = homes & -homes
            homes, after[OUT] = homes ^ card, out ^ card
        else:
            card = lifts & -lifts
            lifts, after[OUT] = lifts ^ card, out
        uncovered = model.beneath[lowest_bit(card)] if card & fixed else 0
        after[FIXED], after[TOPS] = fixed & ~card, tops & ~card | uncovered
        count = _bury(pins, state, (out & ~fixed | tops) & ~card, states, count, assigned)
    return count


@inner
def _bury(
    pins: Struct, state: Buffer, hosts: int, states: Buffer, count: int, assigned: bool
) -> int:
    """List the state after the move with each choice of buried cards here, made from the 2s up."""
    after, choices = pins.after, pins.choices
    moved, tight = after[OUT] & ~after[FIXED], _tight_ranks(after)
    rank, choices[0], choices[1] = 1, 0, _UNTRIED
    while rank and count < MOST_STATES:
        if not choices[rank]:  # the empty set is tried last
            rank -= 1
            continue
        pinned = moved & ACES << rank - 1 & (tight | choices[rank - 1])
        among = hosts & ACES << rank if pinned else 0
        choice = choices[rank] = among if choices[rank] == _UNTRIED else choices[rank] - 1 & among
        staying, kept = pinned & state[PINNED], choice & state[BURIED]
        if count_bits(choice) != count_bits(pinned) or count_bits(kept) != count_bits(staying):
            continue
        if assigned and kept != _hosts_of(state, staying):
            continue
        if rank + 1 < SUIT_SIZE:
            rank += 1
            choices[rank] = _UNTRIED
            continue
        key = states[count].key
        count = add_state(states, count, after[FIXED], after[OUT], after[TOPS])
        for each in choices:
            key[BURIED] |= each
        key[PINNED] = moved & (tight | key[BURIED])
    return count


@inner
def _hosts_of(state: Buffer, pinned: int) -> int:
    hosts = 0
    while pinned:
        hosts |= 1 << assigned_host(state, lowest_bit(pinned))
        pinned &= pinned - 1
    return hosts


@inner
def _tight_ranks(state: Buffer) -> int:
    """All the cards of those ranks."""
    moved, tight = state[OUT] & ~state[FIXED], KINGS
    for rank in range(SUIT_SIZE - 1):
        hosts = (moved | state[TOPS]) & ACES << rank + 1
        if count_bits(moved & ACES << rank) >= count_bits(hosts):
            tight |= ACES << rank
    return tight
