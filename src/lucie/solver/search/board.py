"""The rules again, in the form that compiled code plays fast. Tests hold the two together.

A card is its `Card.id`, a set of cards is the bits of one integer, and a board says what lies
under each card. That description does not change when piles or cells swap places, so boards
that differ only in that way are equal.
"""

from functools import cache

from lucie.rules import ACE, DECK, REDEAL, Game, Kind, Move, Position, Spaces, hosts
from lucie.solver.buffers import (
    BOOL,
    INT8,
    INT64,
    UINT8,
    Buffer,
    Struct,
    holding,
    over,
    record,
    zeros,
)
from lucie.solver.jit import count_bits, inlined, inner, lowest_bit

CARDS, SUIT_SIZE = 52, 13
ACES = sum(1 << card.id for card in DECK if card.rank == ACE)  # shifted by n: rank n + 1
KINGS = ACES << SUIT_SIZE - 1
# For each card, the cards that go home before it.
EARLIER = holding(INT64, ((1 << card.id) - (1 << card.suit * SUIT_SIZE) for card in DECK))

# What a card may lie on, besides another card. Where the order of the piles matters, the
# bottom card of pile n lies on TABLE + n.
HOME, CELL, TABLE = 52, 53, 54

MERCI = CARDS  # in `under`, after the cards: 1 while the Merci may be played

# A move is card * PLACES + place; the place is a card, HOME, CELL, TABLE or PULL, the Merci.
PLACES, PULL = 64, 55
GATHER = CARDS * PLACES  # the ordered redeal
MOST_MOVES = CARDS * 12 + 1  # each card onto eight hosts, home, a cell, a space and the top

KEY_WORDS = 7

# How a search stands: it has found a win, proved that there is none, or run out of work or room.
WON, EXHAUSTED, PAUSED, FULL = 1, 0, -1, -2

RULES = record(
    ("hosts", INT64, CARDS),
    ("guests", INT64, CARDS),
    ("piles", INT64),
    ("pile_limit", INT64),
    ("cells", INT64),
    ("space_fillers", INT64),  # the cards that may go to an empty pile
    ("free_spaces", BOOL),  # they are all the cards
    ("either_way", BOOL),
    ("forced_home", BOOL),
    ("gathers_from_top", BOOL),
    ("ordered_redeal", INT64),
)

# `key` is `under` and three zeros, read as words: it names the position exactly.
BOARD = record(
    ("key", INT64, KEY_WORDS),
    ("out", INT64),  # the cards not at home
    ("parked", INT64),  # the cards in cells
    ("tops", INT64),  # the top cards of the piles
    ("full", INT64),  # those of the piles that take no more
    ("top", UINT8, CARDS),  # of each pile
    ("size", INT8, CARDS),  # of each pile
    ("pile", UINT8, CARDS),  # of each card on the table
    alias=("under", UINT8, CARDS + 1),
)


@cache
def rules_of(game: Game) -> Buffer:
    """The game's declaration, as a buffer of one record."""
    buffer = zeros(RULES, 1)
    rules = buffer[0]
    for card, places in hosts(game).items():
        for host in places:
            rules["hosts"][card.id] |= 1 << host.id
            rules["guests"][host.id] |= 1 << card.id
    for name in ("cells", "either_way", "forced_home", "gathers_from_top", "ordered_redeal"):
        rules[name] = getattr(game, name)
    rules["piles"] = game.piles
    rules["space_fillers"] = sum(1 << card.id for card in DECK if game.fills_space(card))
    rules["free_spaces"] = game.spaces is Spaces.ANY
    rules["pile_limit"] = game.pile_limit or CARDS
    return buffer


def key_of(position: Position) -> Buffer:
    under = bytearray([HOME] * CARDS + [position.merci_ready, 0, 0, 0])
    for index, pile in enumerate(position.piles):
        below = TABLE + index if position.game.ordered_redeal else TABLE
        for card in pile:
            under[card.id], below = below, card.id
    for parked in filter(None, position.cells):
        under[parked.id] = CELL
    return over(under, INT64, KEY_WORDS)


@cache
def move_of(code: int) -> Move:
    if code == GATHER:
        return REDEAL
    card, place = divmod(code, PLACES)
    if place < CARDS:
        return Move(Kind.BUILD, DECK[card], DECK[place])
    kinds = {HOME: Kind.HOME, CELL: Kind.CELL, TABLE: Kind.SPACE, PULL: Kind.MERCI}
    return Move(kinds[place], DECK[card])


@inner
def scramble(bits: int) -> int:
    """Thirty-two bits that each depend on all of these."""
    bits = (bits ^ bits >> 32) * 0x2545F4914F6CDD1D
    return (bits ^ bits >> 29) * 0x369DEA0F31A53F85 >> 32 & 0xFFFFFFFF


@inner
def set_up(rules: Struct, board: Struct, key: Buffer) -> None:
    """Lay out the board that a key names."""
    for word in range(KEY_WORDS):
        board.key[word] = key[word]
    out, parked, covered = 0, 0, 0
    for card in range(CARDS):
        below = board.under[card]
        out |= (below != HOME) << card
        parked |= (below == CELL) << card
        covered |= 1 << min(below, CARDS)
    tops = out & ~parked & ~covered
    board.out, board.parked, board.tops, board.full = out, parked, 0, 0
    for pile in range(rules.piles):
        board.size[pile] = 0
    pile = 0
    while tops:
        top = lowest_bit(tops)
        tops &= tops - 1
        if rules.ordered_redeal:
            pile = top
            while pile < CARDS:
                pile = board.under[pile]
            pile -= TABLE
        card, size = top, 0
        while card < CARDS:
            board.pile[card] = pile
            card, size = board.under[card], size + 1
        _crown(rules, board, pile, top, size)
        pile += 1


@inlined
def _crown(rules: Struct, board: Struct, pile: int, top: int, size: int) -> None:
    """Give a pile its new top card and size."""
    board.top[pile], board.size[pile] = top, size
    board.tops |= (size > 0) << min(top, CARDS)
    board.full |= (size >= rules.pile_limit) << min(top, CARDS)


@inner
def wanted_cards(out: int) -> int:
    """The cards that the foundations wait for."""
    return out & (ACES | ~(out << 1))


@inner
def count_spaces(rules: Struct, board: Struct) -> int:
    """The empty piles that would take any card."""
    return int(rules.piles - count_bits(board.tops)) if rules.free_spaces else 0


@inner
def list_moves(rules: Struct, board: Struct, moves: Buffer) -> int:
    """Write every legal move into `moves`, and count them."""
    open_tops, spaces = board.tops & ~board.full, count_spaces(rules, board)
    free_cells = rules.cells - count_bits(board.parked)
    longest = (1 + free_cells) << spaces
    longest_to_space = longest >> 1 if spaces else longest
    fillers = rules.space_fillers if count_bits(board.tops) < rules.piles else 0
    wanted, count = wanted_cards(board.out), 0
    free = board.tops | board.parked
    while free:
        top = lowest_bit(free)
        free &= free - 1
        if wanted >> top & 1:
            count = note(moves, count, top, HOME)
        if free_cells and board.under[top] != CELL:
            count = note(moves, count, top, CELL)
        card = top
        for length in range(1, longest + 1):
            below = board.under[card]
            places = rules.hosts[card] & open_tops & ~(1 << top)
            while places:
                count = note(moves, count, card, lowest_bit(places))
                places &= places - 1
            if fillers >> card & 1 and length <= longest_to_space and below < TABLE:
                count = note(moves, count, card, TABLE)
            if below >= CARDS or not rules.hosts[card] >> below & 1:
                break
            card = below
    if rules.ordered_redeal and not is_cut_evenly(rules, board):
        moves[count] = GATHER
        count += 1
    buried = board.out & ~board.tops & ~board.parked if board.under[MERCI] else 0
    while buried:
        count = note(moves, count, lowest_bit(buried), PULL)
        buried &= buried - 1
    return count


@inlined
def note(moves: Buffer, count: int, card: int, place: int) -> int:
    """Add a move to a list of `count`, and give the new count."""
    moves[count] = card * PLACES + place
    return count + 1


@inner
def is_cut_evenly(rules: Struct, board: Struct) -> bool:
    previous = rules.ordered_redeal
    for pile in range(rules.piles):
        if board.size[pile]:
            if previous != rules.ordered_redeal or board.size[pile] > rules.ordered_redeal:
                return False
            previous = board.size[pile]
    return True


@inlined
def make_move(rules: Struct, board: Struct, move: int) -> None:
    """Apply a legal move, and nothing after it."""
    if move == GATHER:
        _gather(rules, board)
        return
    card, place = move // PLACES, move % PLACES
    if place == PULL:
        _pull(rules, board, card)
        return
    top, length = card, 1
    if board.under[card] == CELL:
        board.parked ^= 1 << card
        source = -1
    else:
        source = board.pile[card]
        top = above = board.top[source]
        while above != card:
            above, length = board.under[above], length + 1
    below, board.under[card] = board.under[card], place
    board.tops &= ~(1 << top | 1 << place)
    board.full &= board.tops
    if place == HOME:
        board.out ^= 1 << card
    elif place == CELL:
        board.parked |= 1 << card
    else:
        target = 0
        if place == TABLE:
            while board.size[target]:
                target += 1
        else:
            target = board.pile[place]
        _crown(rules, board, target, top, board.size[target] + length)
        for _ in range(length):
            board.pile[top] = target
            top = board.under[top]
    if source >= 0:
        _crown(rules, board, source, below + 0, board.size[source] - length)


@inner
def _pull(rules: Struct, board: Struct, card: int) -> None:
    pile = board.pile[card]
    top = above = board.top[pile]
    while board.under[above] != card:
        above = board.under[above]
    board.under[above], board.under[card], board.under[MERCI] = board.under[card], top, 0
    board.tops &= ~(1 << top)
    board.full &= board.tops
    _crown(rules, board, pile, card, board.size[pile] + 0)


@inner
def _gather(rules: Struct, board: Struct) -> None:
    if rules.gathers_from_top:
        _turn_over(rules, board)
    _recut(rules, board)
    if rules.gathers_from_top:
        _turn_over(rules, board)


@inner
def _turn_over(rules: Struct, board: Struct) -> None:
    """Reverse each pile."""
    board.tops = board.full = 0
    for pile in range(rules.piles):
        card, below = board.top[pile] + 0, TABLE + pile
        for _ in range(board.size[pile]):
            following = board.under[card] + 0
            board.under[card] = below
            card, below = following, card
        _crown(rules, board, pile, below, board.size[pile] + 0)


@inner
def _recut(rules: Struct, board: Struct) -> None:
    # Join the piles into one chain, then cut it from its top down.
    card, left = CARDS, 0
    for pile in range(rules.piles):
        if board.size[pile]:
            bottom = board.top[pile]
            for _ in range(board.size[pile] - 1):
                bottom = board.under[bottom]
            board.under[bottom], card = card, board.top[pile]
            left += board.size[pile]
            board.size[pile] = 0
    board.tops = board.full = 0
    pile = (left - 1) // rules.ordered_redeal
    while left:
        size = left - pile * rules.ordered_redeal
        _crown(rules, board, pile, card, size)
        bottom = card
        for _ in range(size):
            board.pile[card] = pile
            bottom, card = card, board.under[card]
        board.under[bottom] = TABLE + pile
        left, pile = left - size, pile - 1
