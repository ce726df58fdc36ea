"""A proof of loss for games that build in any suit: the foundations get no further.

A card's suit matters only for going home. Take in each suit a *goal*: the first card that no search
has yet brought home. Until a goal goes home, the cards above the goals differ only in rank, so
boards that swap two of them are as good as equal. The relaxed game ignores those suits, which
leaves far fewer boards, and is won as soon as a goal goes home. A real win would bring one home.
"""

from lucie.rules import Game, Suits
from lucie.solver.buffers import INT64, UINT8, Struct, record
from lucie.solver.jit import inner, lowest_bit
from lucie.solver.search.core.bitboard import ACES, CARDS, SUIT_SIZE, wanted_cards

SUITLESS = record(
    ("stuck", INT64),  # the goals, and the cards above them
    ("codes", INT64, CARDS),  # of each pile, above its number
    ("names", UINT8, 64),  # of each card and place
    ("under", UINT8, CARDS),
)


def applies_to(game: Game) -> bool:
    # With an ordered redeal or cells, the piles' order and the cells would need renaming too.
    return game.builds_on is Suits.ANY and game.plays_with_only(
        "any-suit", "either-way", "pile-limit", "king-spaces", "open-spaces", "forced-home",
        "shuffles", "merci",
    )  # fmt: skip


@inner
def canonicalize(rules: Struct, suitless: Struct, board: Struct) -> None:
    """Deal the suits above the goals out afresh, in an order that ignores them.

    Only the board's key is right after this. Piles with equal codes may come in either order, which
    can leave two names for one board, but never one name for two.
    """
    unnamed = suitless.stuck & ~wanted_cards(suitless.stuck)
    for pile in range(rules.piles):
        card, code = board.top[pile] + 0, 0
        for _ in range(board.size[pile]):
            code = code * 131 + (CARDS + 1 + card % SUIT_SIZE if unnamed >> card & 1 else card + 1)
            card = board.under[card] + 0
        at, code = pile, code << 6 | pile
        while at and suitless.codes[at - 1] > code:
            suitless.codes[at], at = suitless.codes[at - 1], at - 1
        suitless.codes[at] = code
    for card in range(len(suitless.names)):
        suitless.names[card] = card
    left = unnamed
    for code in suitless.codes[: rules.piles]:
        card = board.top[code & 63] + 0
        for _ in range(board.size[code & 63]):
            if unnamed >> card & 1:
                suitless.names[card] = lowest_bit(left & ACES << card % SUIT_SIZE)
                left ^= 1 << suitless.names[card]
            card = board.under[card] + 0
    for card in range(CARDS):
        suitless.under[suitless.names[card]] = suitless.names[board.under[card]]
    for card in range(CARDS):
        board.under[card] = suitless.under[card]
