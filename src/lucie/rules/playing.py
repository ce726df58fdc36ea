"""The one function that applies a move, and the cards that go home after it."""

from collections.abc import Callable
from operator import attrgetter
from typing import TypeVar

from lucie.rules.cards import DECK, Card, Layout, Pile
from lucie.rules.deals import ordered_layout
from lucie.rules.game import FAN_SIZE
from lucie.rules.legality import objection_at, piles_of
from lucie.rules.moves import Kind, Move
from lucie.rules.position import Position, padded
from lucie.rules.reasons import IllegalMove, because

_T = TypeVar("_T")
_RANK = attrgetter("rank")
_HOME = [Move(Kind.HOME, card) for card in DECK]


def play(position: Position, move: Move, layout: Layout | None = None) -> Position:
    """The position after a move and what it sends home by rule.

    A shuffled redeal needs its `layout`, since a position cannot know it.
    """
    return settle(move_alone(position, move, layout))


def settle(position: Position) -> Position:
    """The position once the cards that go home by rule have gone."""
    return sweep(position)[0] if position.game.forced_home else position


def sweep(
    position: Position, allowed: Callable[[Position, Card], bool] | None = None
) -> tuple[Position, Pile]:
    """Send home every card that can go and is allowed to, lowest first; also lists them."""
    gone: list[Card] = []
    while ready := position.ready_cards:
        if allowed and not (ready := [card for card in ready if allowed(position, card)]):
            break
        gone.append(card := min(ready, key=_RANK) if len(ready) > 1 else ready[0])
        position = _carry(position, _HOME[card.id], position.pile_of(card), None)
    return position, tuple(gone)


def move_alone(position: Position, move: Move, layout: Layout | None = None) -> Position:
    """The position after a move, before any card goes home by itself."""
    source, target = piles_of(position, move)
    if reason := objection_at(position, move, source, target):
        raise IllegalMove(reason)
    if move.card:
        return _carry(position, move, source, target)
    if position.game.ordered_redeal:
        return position._replace(piles=padded(position.game, ordered_layout(position)))
    fans = padded(position.game, _checked_fans(position, layout))
    return position._replace(piles=fans, redeals=position.redeals - 1)


def _carry(position: Position, move: Move, source: int | None, target: int | None) -> Position:
    kind, card, _, place = move
    assert card
    game, before, cells, heights, redeals, merci = position
    piles = list(before)
    if target is None and kind is Kind.SPACE:  # before lifting, which may itself empty a column
        target = place - 1 if place else piles.index(())
    run: Pile = (card,)
    if source is None:
        cells = _with(cells, cells.index(card), None)
    else:
        depth = piles[source].index(card)
        piles[source], run = piles[source][:depth], piles[source][depth:]
    if target is not None:
        piles[target] += run
    elif kind is Kind.HOME:
        heights = _with(heights, card.suit, heights[card.suit] + 1)
    elif kind is Kind.CELL:
        cells = _with(cells, place - 1 if place else cells.index(None), card)
    else:
        assert kind is Kind.MERCI
        assert source is not None
        piles[source] += (*run[1:], card)
        merci = False
    return Position(game, tuple(piles), cells, heights, redeals, merci)


def _with(items: tuple[_T, ...], index: int, item: _T) -> tuple[_T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def _checked_fans(position: Position, layout: Layout | None) -> Layout:
    if layout is None:
        raise IllegalMove(because("layout.needed"))
    fans = tuple(map(tuple, filter(None, layout)))
    cards = [card for fan in fans for card in fan]
    out = {card for pile in position.piles for card in pile}
    if len(cards) != len(out) or out != set(cards):
        _refuse_cards(position, cards)
    # Any one fan may be the short one: people type a real table in any order.
    odd = sorted([fan for fan in fans if len(fan) != FAN_SIZE], key=len)
    if odd and (len(odd) > 1 or len(odd[0]) > FAN_SIZE):
        raise IllegalMove(because("layout.threes", card=odd[-1][0]))
    return fans


def _refuse_cards(position: Position, cards: list[Card]) -> None:
    """Name the first by which they differ from those on the table."""
    seen: set[Card] = set()
    for card in cards:
        if card in seen:
            raise IllegalMove(because("board.duplicate", card=card))
        if position.is_home(card):
            raise IllegalMove(because("illegal.is-home", card=card))
        seen.add(card)
    for card in (card for pile in position.piles for card in pile):
        if card not in seen:
            raise IllegalMove(because("layout.missing", card=card))
