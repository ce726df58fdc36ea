"""A game and a position, in the form that compiled code reads fast.

A card is its `Card.id`, a set of cards is the bits of one integer, and a board says what lies
under each card. That description does not change when piles or cells swap places, so boards
that differ only in that way are equal. A card's *hosts* are the cards that it may be built on,
and its *guests* are those that may be built on it. Its *twins* have its rank, hosts and guests.
"""

from functools import cache

from lucie.rules import ACE, DECK, Game, Position, Spaces, hosts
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

KEY_WORDS = 7

RULES = record(
    ("hosts", INT64, CARDS),
    ("guests", INT64, CARDS),
    ("twins", INT64, CARDS),  # with the card itself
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
    kinds = [(card.rank, rules["hosts"][card.id], rules["guests"][card.id]) for card in DECK]
    for index, kind in enumerate(kinds):
        rules["twins"][index] = sum(1 << twin for twin in range(CARDS) if kinds[twin] == kind)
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


@inner
def mix_bits(bits: int) -> int:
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
        set_top(rules, board, pile, top, size)
        pile += 1


@inlined
def set_top(rules: Struct, board: Struct, pile: int, top: int, size: int) -> None:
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
