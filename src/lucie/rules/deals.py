"""From a deal number to its cards. These functions may never change their answers."""

import re
from collections.abc import Iterable, Sequence
from hashlib import sha256

from pysol_cards.random import MTRandom, shuffle
from pysol_cards.random_base import RandomBase

from lucie.rules.cards import ACE, KING, RANKS, Card, Layout
from lucie.rules.game import FAN_SIZE, Game
from lucie.rules.position import Position, lay_out
from lucie.rules.reasons import Unreadable, because

LAST_MICROSOFT_DEAL = 2**33 - 1
LAST_DEAL = 10**20 - 1

_PYSOL_DECK = tuple(Card(rank + suit) for suit in "CSHD" for rank in RANKS)
# Whole groups of three only, so that `1,2` or `6 17` is never taken for one number.
_IN_THOUSANDS = re.compile(r"(?:ms)?[1-9][0-9]{0,2}(?:(?:,[0-9]{3})+|(?:[^\S\r\n][0-9]{3})+)")


def deal_number(text: str | int) -> int:
    """A checked deal number, from `617`, `#617`, `11,982`, `11 982` or PySolFC's `ms617`."""
    bare = str(text).strip().lower().removeprefix("#").lstrip()
    if _IN_THOUSANDS.fullmatch(bare):
        bare = re.sub(r"[,\s]", "", bare)
    match = re.fullmatch(r"(ms)?0*([1-9][0-9]{0,19})", bare)
    if not match:
        raise Unreadable(because("unreadable.number", text=str(text)))
    if match[1] and int(match[2]) > LAST_MICROSOFT_DEAL:
        raise Unreadable(because("unreadable.ms-number", text=str(text)))
    return int(match[2])


def dealing_order(number: int) -> list[Card]:
    # pysol_cards does not check the range.
    number = deal_number(number)
    if number <= LAST_MICROSOFT_DEAL:
        return list(reversed(shuffle(list(_PYSOL_DECK), number, RandomBase.DEALS_MS)))
    return list(reversed(MTRandom(number).shuffle(list(_PYSOL_DECK))))  # `shuffle` seeds it twice


def deal_out(game: Game, order: Sequence[Card]) -> Position:
    """The first layout from a whole deck in dealing order, before any card goes home."""
    aces = [card for card in order if card.rank == ACE][: game.aces_home]
    cards = [card for card in order if card not in aces]
    parked = [cards.pop() for _ in range(game.cells_dealt)][::-1]
    lone = [[cards.pop()]] if game.lone_last else []
    round_size = game.piles - len(lone)
    piles = [cards[first::round_size] for first in range(round_size)] + lone
    if game.kings_sink:
        piles = [sorted(pile, key=lambda card: card.rank != KING) for pile in piles]
    return lay_out(game, piles, parked)


def first_layout(game: Game, number: int) -> Position:
    """The deal as it is laid out, before any card goes home by itself."""
    return deal_out(game, dealing_order(number))


def shuffled_layout(position: Position, number: int) -> Layout:
    """The fans that the next shuffled redeal gives in the game of this number."""
    shuffle_round = position.game.shuffles - position.redeals + 1
    seed = f"{number}:{shuffle_round}:"
    cards = sorted(
        [card for pile in position.piles for card in pile],
        key=lambda card: sha256((seed + card).encode()).digest(),
    )
    return cut(cards, FAN_SIZE)


def ordered_layout(position: Position) -> Layout:
    """The piles after a redeal that keeps the order."""
    game = position.game
    step = -1 if game.gathers_from_top else 1
    piles = cut((card for pile in position.piles for card in pile[::step]), game.ordered_redeal)
    return tuple(pile[::step] for pile in piles)


def cut(cards: Iterable[Card], size: int) -> Layout:
    stack = tuple(cards)
    return tuple([stack[first : first + size] for first in range(0, len(stack), size)])
