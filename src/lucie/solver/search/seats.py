"""Real wins from pins.py's game: each newly pinned card takes a *seat*, one particular buried card.

Cards that are not pinned can be arranged on their hosts in any way, as each of their ranks has a
host to spare. So a line in which pinned cards keep their seats can always be played, as
shuttling.py does. Only one seating is tried, own suit first, so finding no line proves nothing.
"""

from lucie.rules import Game, Suits
from lucie.solver.buffers import Buffer
from lucie.solver.jit import inner, lowest_bit
from lucie.solver.search.board import ACES, SUIT_SIZE
from lucie.solver.search.states import BURIED, HIGH_SEATS, LOW_SEATS, PINNED


def applies_to(game: Game) -> bool:
    """Beside pins.py's precondition: whether every move of that game is a real one."""
    return game.builds_on is Suits.ANY and not (game.pile_limit or game.forced_home)


@inner
def hosts_of(state: Buffer, pinned: int) -> int:
    """The seats of these pinned cards."""
    hosts = 0
    while pinned:
        card = lowest_bit(pinned)
        pinned &= pinned - 1
        suit = (state[LOW_SEATS] >> card & 1) + 2 * (state[HIGH_SEATS] >> card & 1)
        hosts |= 1 << suit * SUIT_SIZE + card % SUIT_SIZE + 1
    return hosts


@inner
def take_seats(before: Buffer, state: Buffer) -> None:
    """Seat the newly pinned cards on the newly buried ones. The others stay."""
    pinned = state[PINNED]
    state[LOW_SEATS], state[HIGH_SEATS] = before[LOW_SEATS] & pinned, before[HIGH_SEATS] & pinned
    guests, hosts = pinned & ~before[PINNED], state[BURIED] & ~before[BURIED]
    own = guests & hosts >> 1
    hosts ^= own << 1
    while guests:
        card = lowest_bit(guests)
        guests &= guests - 1
        host = card + 1 if own >> card & 1 else lowest_bit(hosts & ACES << card % SUIT_SIZE + 1)
        hosts &= ~(1 << host)
        state[LOW_SEATS] |= (host // SUIT_SIZE & 1) << card
        state[HIGH_SEATS] |= (host // SUIT_SIZE >> 1) << card
