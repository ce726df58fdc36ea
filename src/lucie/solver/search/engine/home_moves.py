"""Cards that go home without a choice: by the game's rule, or because the search sends them."""

from lucie.rules import Game
from lucie.solver.buffers import Buffer, Struct
from lucie.solver.jit import inlined, lowest_bit
from lucie.solver.search.core.bitboard import HOME, wanted_cards
from lucie.solver.search.core.movegen import PLACES, make_move
from lucie.solver.search.pruning import safe_home
from lucie.solver.search.pruning.safe_home import safe_cards

# Which cards go home at once: none, those that cannot be missed, or all. The last may lose a win.
HOME_NONE, HOME_SAFE, HOME_ALL = range(3)


def lossless_auto_home(game: Game) -> int:
    """The most that may be sent home at once without losing a win."""
    return HOME_SAFE if safe_home.applies_to(game) else HOME_NONE


@inlined
def send_home(rules: Struct, board: Struct, auto_home: int, line: Buffer, length: int) -> int:
    """Play the moves home that `auto_home` asks for, or else any forced ones.

    The first kind are added to the line, whose new length is returned; forced ones are not moves.
    """
    while auto_home or rules.forced_home:
        ready = wanted_cards(board.out) & (board.tops | board.parked)
        if ready and auto_home == HOME_SAFE:
            ready &= safe_cards(rules, board.out)
        if not ready:
            break
        line[length] = lowest_bit(ready) * PLACES + HOME
        make_move(rules, board, line[length])
        length += auto_home != HOME_NONE
    return length
