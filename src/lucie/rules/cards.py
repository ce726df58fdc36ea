"""The 52 cards."""

from typing import Self, cast

from lucie.rules.reasons import Unreadable, because

RANKS = "A23456789TJQK"
SUITS = "CDHS"
ACE, KING = 1, 13


class Card(str):
    """A card is its name, rank then suit: `Card("TH") == "TH"`."""

    __slots__ = ("id", "rank", "red", "suit")

    rank: int  # 1 to 13
    suit: int  # its place in SUITS
    red: bool
    id: int  # its place in DECK, so the next card in suit is id + 1

    def __new__(cls, name: str) -> Self:
        if name not in _BY_NAME:
            raise Unreadable(because("unreadable.card", text=name))
        return cast(Self, _BY_NAME[name])

    def __reduce__(self) -> tuple[type["Card"], tuple[str]]:
        return Card, (str(self),)

    @property
    def next_up(self) -> "Card | None":
        """The next card in suit; a King has none."""
        return None if self.rank == KING else DECK[self.id + 1]

    @property
    def next_down(self) -> "Card | None":
        """The card before this one in suit; an Ace has none."""
        return None if self.rank == ACE else DECK[self.id - 1]


def _make(suit: int, rank: int) -> Card:
    card = str.__new__(Card, RANKS[rank - 1] + SUITS[suit])
    card.rank, card.suit, card.red = rank, suit, SUITS[suit] in "DH"
    card.id = suit * KING + rank - 1
    return card


DECK = tuple(_make(suit, rank) for suit in range(4) for rank in range(ACE, KING + 1))
_BY_NAME: dict[str, Card] = {card: card for card in DECK}

Pile = tuple[Card, ...]  # bottom card first
Layout = tuple[Pile, ...]


def card_of(suit: int, rank: int) -> Card:
    return DECK[suit * KING + rank - 1]
