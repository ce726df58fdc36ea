"""The games, as data. Nothing outside this file asks which game it is."""

from dataclasses import dataclass, replace
from enum import Enum

from lucie.rules.cards import DECK, Card
from lucie.rules.reasons import Unreadable, because

REDEAL_BONUS = 10
MERCI_BONUS = 5
FAN_SIZE = 3


class Suits(Enum):
    """Which suits a card may be built on."""

    SAME = "same"
    ANY = "any"
    OTHER_COLOUR = "other-colour"


@dataclass(frozen=True, slots=True)
class Game:
    id: str
    piles: int
    builds_on: Suits = Suits.SAME
    either_way: bool = False  # build on one lower as well as on one higher
    pile_limit: int | None = None
    refills: bool = False  # an empty pile takes any card
    cells: int = 0
    aces_home: int = 0  # how many Aces are taken out before the deal
    lone_last: bool = False  # the last pile is dealt the last card alone
    kings_sink: bool = False
    forced_home: bool = False  # going home is a rule, not a move
    shuffles: int = 0  # shuffled redeals
    merci: bool = False
    ordered_redeal: int = 0  # unlimited redeals that keep the order, cut into piles of this size

    @property
    def top_score(self) -> int:
        return len(DECK) + REDEAL_BONUS * self.shuffles + MERCI_BONUS * self.merci

    def fits(self, card: Card, onto: Card) -> bool:
        """Whether rank and suit let `card` be built on `onto`."""
        step = onto.rank - card.rank
        if step != 1 and not (self.either_way and step == -1):
            return False
        if self.builds_on is Suits.SAME:
            return card.suit == onto.suit
        return self.builds_on is Suits.ANY or card.red != onto.red


_LUCIE = Game("lucie", piles=18, lone_last=True, forced_home=True, shuffles=2, merci=True)

GAMES = {
    game.id: game
    for game in (
        _LUCIE,
        replace(_LUCIE, id="lucie-classic", merci=False),
        Game("trefoil", piles=16, aces_home=4, shuffles=2),
        Game("cruel", piles=12, aces_home=4, ordered_redeal=4),
        Game(
            "shamrocks",
            piles=18,
            lone_last=True,
            builds_on=Suits.ANY,
            either_way=True,
            pile_limit=3,
        ),
        Game("good-measure", piles=10, builds_on=Suits.ANY, aces_home=2, kings_sink=True),
        Game("freecell", piles=8, builds_on=Suits.OTHER_COLOUR, refills=True, cells=4),
    )
}


def game_named(name: str) -> Game:
    if name not in GAMES:
        raise Unreadable(because("unreadable.game", text=name, games=", ".join(GAMES)))
    return GAMES[name]
