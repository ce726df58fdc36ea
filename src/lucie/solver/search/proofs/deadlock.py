"""A proof of loss for games with little room: some cards could never be uncovered.

In this relaxed game a card that has once been uncovered stays free for good, as a host too, and a
card leaves its place as soon as it has any host, or a space in view, or its turn to go home. A real
line uncovers no card that this game does not. The Merci makes one more card free.
"""

from lucie.rules import Game
from lucie.solver.buffers import Struct
from lucie.solver.jit import inner, lowest_bit
from lucie.solver.search.core.bitboard import CARDS, EARLIER, MERCI


def applies_to(game: Game) -> bool:
    # Cells would let every card leave, and an ordered redeal uncovers cards by itself.
    return game.plays_with_only(
        "any-suit", "other-colour", "either-way", "pile-limit", "king-spaces", "forced-home",
        "shuffles", "merci",
    )  # fmt: skip


@inner
def is_deadlocked(rules: Struct, board: Struct) -> bool:
    buried = _never_uncovered(rules, board, 0)
    pulls = buried if board.under[MERCI] else 0
    while pulls:
        if not _never_uncovered(rules, board, pulls & -pulls):
            return False
        pulls &= pulls - 1
    return buried != 0


@inner
def _never_uncovered(rules: Struct, board: Struct, pulled: int) -> int:
    waiting, free = board.tops, board.tops | pulled
    uncovered, before = board.tops, 0
    while uncovered != before:
        before, cards = uncovered, waiting
        while cards:
            card = lowest_bit(cards)
            cards &= cards - 1
            has_place = rules.hosts[card] & free or rules.space_fillers >> card & 1
            if has_place or not EARLIER[card] & board.out & ~free:
                below = 1 << board.under[card] if board.under[card] < CARDS else 0
                waiting ^= 1 << card | below
                free, uncovered, cards = free | below, uncovered | below, cards | below
    return int(board.out & ~uncovered)
