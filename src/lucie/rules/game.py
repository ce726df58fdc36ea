"""What a game declares. Each mechanic has a field of its own, and a name in mechanics.py."""

from dataclasses import dataclass
from enum import Enum

from lucie.rules.cards import DECK, KING, SUITS, Card
from lucie.rules.mechanics import DealMechanic, PlayMechanic, Spaces, Suits, mechanics_of

REDEAL_BONUS = 10
MERCI_BONUS = 5
FAN_SIZE = 3


class Shape(Enum):
    """How the piles are drawn. No rule depends on it."""

    FANS = "fans"
    COLUMNS = "columns"
    WINGS = "wings"  # rows, on either side of the foundations


@dataclass(frozen=True, slots=True)
class Game:
    id: str
    piles: int
    # The deal.
    aces_home: int = 0  # how many Aces are taken out before it
    cells_dealt: int = 0  # how many of its last cards go to cells
    lone_last: bool = False  # the last pile is dealt the last card alone
    kings_sink: bool = False
    # The moves.
    builds_on: Suits = Suits.SAME
    either_way: bool = False  # build on one lower as well as on one higher
    pile_limit: int | None = None
    spaces: Spaces = Spaces.NONE
    cells: int = 0
    forced_home: bool = False  # going home is a rule, not a move
    # The rescues.
    shuffles: int = 0  # shuffled redeals
    merci: bool = False
    ordered_redeal: int = 0  # unlimited redeals that keep the order, cut into piles of this size
    gathers_from_top: bool = False  # such a redeal takes each pile, and lays each, top card first
    # The page.
    shape: Shape = Shape.FANS
    family: str = "fans"  # its group in the picker
    # With house rules: the game that they change.
    changed_from: "Game | None" = None

    def __post_init__(self) -> None:
        if fault := _fault_in(self):
            raise ValueError(f"{self.id} makes no sense: {fault}")

    def __hash__(self) -> int:
        return hash(self.id)  # games key caches that every move reads

    @property
    def named(self) -> "Game":
        """The game of the catalog, without any house rules."""
        return self.changed_from or self

    @property
    def top_score(self) -> int:
        return len(DECK) + REDEAL_BONUS * self.shuffles + MERCI_BONUS * self.merci

    @property
    def is_played_in_deals(self) -> bool:
        """Whether it is of the kind with shuffles, even where a house rule leaves it none."""
        return bool(self.shuffles or self.named.shuffles)

    @property
    def has_runs(self) -> bool:
        """Whether there can be room to move several cards as one."""
        return bool(self.cells) or self.spaces is Spaces.ANY

    @property
    def has_room(self) -> bool:
        """Whether a card can go anywhere but home or onto a host."""
        return bool(self.cells) or self.spaces is not Spaces.NONE

    @property
    def has_one_host(self) -> bool:
        """Whether a card may be built only on the next of its own suit."""
        return self.builds_on is Suits.SAME and not self.either_way

    @property
    def pins_hosts(self) -> bool:
        """Whether a card that is built stays where it is, on its host, until it goes home."""
        return self.plays_with_only("king-spaces", "forced-home", "shuffles", "merci")

    def plays_with_only(self, *mechanics: PlayMechanic) -> bool:
        """Whether every mechanic of its play is among these. Each short cut asks this."""
        found = mechanics_of(self)
        return found is not None and found[0].issubset(mechanics)

    def deals_with_only(self, *mechanics: DealMechanic) -> bool:
        """The same of its first layout, for a short cut that lays the cards out itself."""
        found = mechanics_of(self)
        return found is not None and found[1].issubset(mechanics)

    def fits(self, card: Card, onto: Card) -> bool:
        """Whether rank and suit let `card` be built on `onto`."""
        step = onto.rank - card.rank
        if step != 1 and not (self.either_way and step == -1):
            return False
        if self.builds_on is Suits.SAME:
            return card.suit == onto.suit
        return self.builds_on is Suits.ANY or card.red != onto.red

    def fills_space(self, card: Card) -> bool:
        return self.spaces is Spaces.ANY or (self.spaces is Spaces.KINGS and card.rank == KING)


def _fault_in(game: Game) -> str | None:
    counts = (game.aces_home, game.cells_dealt, game.cells, game.shuffles, game.ordered_redeal)
    out = len(DECK) - game.aces_home
    redealt = FAN_SIZE if game.shuffles else game.ordered_redeal
    limit = len(DECK) if game.pile_limit is None else game.pile_limit
    room = (game.piles - game.lone_last) * limit + game.lone_last + game.cells_dealt
    faults = {
        "a count is below zero": min(counts) < 0,
        "the number of piles is impossible": not game.lone_last < game.piles <= len(DECK),
        "there are only four Aces": game.aces_home > len(SUITS),
        "more cells are dealt than there are": game.cells_dealt > game.cells,
        "the deal does not fit within the limit of a pile": room < out,
        "a redeal cannot both shuffle and keep the order": game.shuffles and game.ordered_redeal,
        "a redeal would need more piles than there are": 0 < redealt * game.piles < out,
        "a redeal would break the limit of a pile": redealt > limit,
        "a redeal does not gather the cells": redealt and game.cells,
        "only an ordered redeal gathers from the top": game.gathers_from_top > game.ordered_redeal,
        "the order of a redeal would depend on which space is filled": (
            game.ordered_redeal and game.spaces is not Spaces.NONE
        ),
        "the Merci waits for the last redeal, and there is no last": (
            game.merci and game.ordered_redeal
        ),
        # A run only stands for single moves, and these would not be such.
        "a run could break the limit of a pile": game.has_runs and game.pile_limit,
        "a run could carry a card that must go home": game.has_runs and game.forced_home,
    }
    return next((fault for fault, holds in faults.items() if holds), None)
