"""A proof of loss for games in which cards have twins: the foundations get no further.

Twins differ only in going home. Take in each suit a *goal*: the first card that no search has yet
brought home. Until a goal goes home, boards that swap two twins above the goals are as good as
equal. The relaxed game ignores that difference, which leaves far fewer boards, and is won if a goal
goes home. A real win would bring one home. A search that has passed a goal proves nothing, but it
plays on with higher goals, to find those for the next search.

It can run together with host_count.py, which sees only the cards that are out and those that are
fixed. No swap changes either, if the fixed ones are `unmoved_cards`. So a board that stands for one
on a winning line is never dropped, even with a goal home. If a card above a goal follows it home by
itself, that may be the wrong twin; so this counts as passing a goal, whatever host_count.py says.
"""

from lucie.rules import Game, Suits
from lucie.solver.buffers import INT64, UINT8, Struct, record
from lucie.solver.jit import inner, lowest_bit
from lucie.solver.search.core.bitboard import CARDS, wanted_cards

SUITLESS = record(
    ("codes", INT64, CARDS),  # of each pile, above its number
    ("names", UINT8, 64),  # of each card and place
    ("under", UINT8, CARDS),
)


def applies_to(game: Game) -> bool:
    # With an ordered redeal, the piles' order would need renaming too.
    return game.builds_on is not Suits.SAME and game.plays_with_only(
        "any-suit", "other-colour", "either-way", "pile-limit", "king-spaces", "open-spaces",
        "cells", "forced-home", "shuffles", "merci",
    )  # fmt: skip


@inner
def above_goals(stuck: int) -> int:
    """`stuck` is the goals, and the cards above them."""
    return stuck & ~wanted_cards(stuck)


@inner
def unmoved_cards(rules: Struct, board: Struct) -> tuple[int, int]:
    """Those that lie where no build could have put them, or under such a card; and their tops."""
    unmoved, tops = 0, 0
    for pile in range(rules.piles):
        card, top = board.top[pile] + 0, 0
        for _ in range(board.size[pile]):
            below = board.under[card] + 0
            fits = rules.hosts[card] >> below if below < CARDS else rules.space_fillers >> card
            top = top or (~fits & 1) << card
            unmoved, card = unmoved | (top != 0) << card, below
        tops |= top
    return unmoved, tops


@inner
def canonicalize(rules: Struct, suitless: Struct, stuck: int, board: Struct) -> None:
    """Deal the moved twins above the goals out afresh, in an order that ignores their suits.

    Only the board's key is right after this. Piles with equal codes may come in either order, which
    can leave two names for one board, but never one name for two.
    """
    unnamed = above_goals(stuck) & ~unmoved_cards(rules, board)[0]
    for pile in range(rules.piles):
        card, code = board.top[pile] + 0, 0
        for _ in range(board.size[pile]):
            kind = CARDS + lowest_bit(rules.twins[card]) if unnamed >> card & 1 else card
            code = code * 131 + kind + 1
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
                suitless.names[card] = lowest_bit(left & rules.twins[card])
                left ^= 1 << suitless.names[card]
            card = board.under[card] + 0
    parked = unnamed & board.parked
    while parked:
        card = lowest_bit(parked)
        suitless.names[card] = lowest_bit(left & rules.twins[card])
        parked, left = parked ^ 1 << card, left ^ 1 << suitless.names[card]
    for card in range(CARDS):
        suitless.under[suitless.names[card]] = suitless.names[board.under[card]]
    for card in range(CARDS):
        board.under[card] = suitless.under[card]
