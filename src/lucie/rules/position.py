"""What lies on the table. A position does not know its deal number, so it hides no shuffle."""

from collections.abc import Iterable
from typing import NamedTuple

from lucie.rules.cards import ACE, DECK, KING, Card, Layout
from lucie.rules.game import MERCI_BONUS, REDEAL_BONUS, Game
from lucie.rules.reasons import Unreadable, because


class Points(NamedTuple):
    """How a score adds up."""

    cards: int
    redeals: int
    merci: int


class Position(NamedTuple):
    game: Game
    piles: Layout  # always game.piles of them, emptied ones too
    cells: tuple[Card | None, ...]
    foundations: tuple[int, ...]  # the height of each suit, in the order of SUITS
    redeals: int  # shuffled redeals left
    merci: bool  # still unused

    @property
    def home(self) -> int:
        return sum(self.foundations)

    @property
    def won(self) -> bool:
        return sum(self.foundations) == len(DECK)

    @property
    def merci_ready(self) -> bool:
        return self.merci and not self.redeals

    @property
    def points(self) -> Points:
        if not self.won:
            return Points(self.home, 0, 0)
        return Points(self.home, REDEAL_BONUS * self.redeals, MERCI_BONUS * self.merci)

    @property
    def score(self) -> int:
        return sum(self.points)

    @property
    def free_cards(self) -> list[Card]:
        """The top of each pile, then the cards in cells."""
        return [pile[-1] for pile in self.piles if pile] + [card for card in self.cells if card]

    @property
    def ready_cards(self) -> list[Card]:
        """The free cards that are wanted. A replay spends much of its time here."""
        heights, piles = self.foundations, self.piles
        if self.cells:
            piles += tuple((card,) for card in self.cells if card)
        return [top for pile in piles if pile and (top := pile[-1]).rank == heights[top.suit] + 1]

    def is_home(self, card: Card) -> bool:
        return card.rank <= self.foundations[card.suit]

    def is_wanted(self, card: Card) -> bool:
        """Whether its foundation waits for this card."""
        return card.rank == self.foundations[card.suit] + 1

    def pile_of(self, card: Card) -> int | None:
        """The index of the pile that holds the card; None if it is home or in a cell."""
        for index, pile in enumerate(self.piles):
            if card in pile:
                return index
        return None


def lay_out(
    game: Game,
    piles: Iterable[Iterable[Card]],
    cells: Iterable[Card] = (),
    *,
    redeals: int | None = None,
    merci: bool = True,
) -> Position:
    """The checked position with these cards out and all others home, before any goes home."""
    layout = tuple(map(tuple, piles))
    parked = tuple(cells)
    redeals = game.shuffles if redeals is None else redeals
    if len(layout) > game.piles:
        raise Unreadable(because("board.piles", game=game.id, count=len(layout), most=game.piles))
    if len(parked) > game.cells:
        code = "board.cells" if game.cells else "board.no-cells"
        raise Unreadable(because(code, game=game.id, card=parked[game.cells], most=game.cells))
    if not 0 <= redeals <= game.shuffles:
        code = "board.redeals" if game.shuffles else "board.no-redeals"
        raise Unreadable(because(code, game=game.id, count=redeals, most=game.shuffles))
    for pile in layout:
        if game.pile_limit and len(pile) > game.pile_limit:
            card = pile[game.pile_limit]
            raise Unreadable(because("board.full", game=game.id, card=card, most=game.pile_limit))
    return Position(
        game,
        padded(game, layout),
        parked + (None,) * (game.cells - len(parked)),
        _foundations(game, [card for pile in (*layout, parked) for card in pile]),
        redeals,
        merci and game.merci,
    )


def padded(game: Game, layout: Layout) -> Layout:
    return layout + ((),) * (game.piles - len(layout))


def _foundations(game: Game, out: list[Card]) -> tuple[int, ...]:
    seen: set[Card] = set()
    for card in out:
        if card in seen:
            raise Unreadable(because("board.duplicate", card=card))
        seen.add(card)
    heights = []
    for suit in (DECK[ace : ace + KING] for ace in range(0, len(DECK), KING)):
        is_out = [card in seen for card in suit]
        height = is_out.index(True) if any(is_out) else KING
        if not all(is_out[height:]):
            gap = is_out.index(False, height)
            raise Unreadable(because("board.gap", missing=suit[gap], card=suit[gap - 1]))
        heights.append(height)
    aces = [card for card in out if card.rank == ACE]
    if len(aces) > 4 - game.aces_home:
        raise Unreadable(because("board.aces", game=game.id, card=aces[-1], count=game.aces_home))
    return tuple(heights)
