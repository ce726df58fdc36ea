"""Real wins from pins.py's game: each newly pinned card is assigned one buried card to lie on.

Cards that are not pinned can be arranged on their hosts in any way, as each of their ranks has a
host to spare. So a line in which pinned cards keep their hosts can always be played, as
shuttling.py does. Only one assignment is tried, own suit first, so it may miss a win.
"""

from lucie.rules import Game, Suits
from lucie.solver.buffers import Buffer, Struct
from lucie.solver.jit import inner, lowest_bit
from lucie.solver.search.core.bitboard import ACES, SUIT_SIZE
from lucie.solver.search.core.states import BURIED, HOST_SUIT_HIGH, HOST_SUIT_LOW, PINNED
from lucie.solver.search.proofs.pins import list_later


def applies_to(game: Game) -> bool:
    """Whether every move of pins.py's game is a real one."""
    return game.builds_on is Suits.ANY and game.plays_with_only("any-suit", "shuffles")


@inner
def list_assigned(model: Struct, pins: Struct, state: Buffer, states: Buffer) -> int:
    """Write the states one move after this one, and count them."""
    count = list_later(model, pins, state, states, True)
    for index in range(count):
        _assign_hosts(state, states[index].key)
    return count


@inner
def _assign_hosts(before: Buffer, state: Buffer) -> None:
    """Put the newly pinned cards on the newly buried ones. The others stay."""
    pinned = state[PINNED]
    state[HOST_SUIT_LOW] = before[HOST_SUIT_LOW] & pinned
    state[HOST_SUIT_HIGH] = before[HOST_SUIT_HIGH] & pinned
    guests, hosts = pinned & ~before[PINNED], state[BURIED] & ~before[BURIED]
    own = guests & hosts >> 1
    hosts ^= own << 1
    while guests:
        card = lowest_bit(guests)
        guests &= guests - 1
        host = card + 1 if own >> card & 1 else lowest_bit(hosts & ACES << card % SUIT_SIZE + 1)
        hosts &= ~(1 << host)
        state[HOST_SUIT_LOW] |= (host // SUIT_SIZE & 1) << card
        state[HOST_SUIT_HIGH] |= (host // SUIT_SIZE >> 1) << card
