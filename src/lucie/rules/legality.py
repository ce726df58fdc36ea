"""Which moves are legal, and why the others are not."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import Literal

from lucie.rules.cards import DECK, Card, Pile, card_of
from lucie.rules.deals import ordered_layout
from lucie.rules.game import Game
from lucie.rules.mechanics import Spaces, Suits
from lucie.rules.moves import REDEAL, Kind, Move
from lucie.rules.position import Position
from lucie.rules.reasons import Reason, because

Status = Literal["playing", "won", "lost"]

_ALONE = (Kind.HOME, Kind.CELL)  # where no run can go


@cache
def hosts(game: Game) -> dict[Card, tuple[Card, ...]]:
    """For each card, the cards that it may be built on."""
    return {card: tuple(onto for onto in DECK if game.fits(card, onto)) for card in DECK}


def legal_moves(position: Position) -> list[Move]:
    return list(_legal_moves(position))


def status(position: Position) -> Status:
    if position.won:
        return "won"
    return "playing" if any(_legal_moves(position)) else "lost"


def _legal_moves(position: Position) -> Iterator[Move]:
    if position.won:
        return
    game, piles = position.game, position.piles
    limit = game.pile_limit or len(DECK)
    open_tops = {pile[-1] for pile in piles if 0 < len(pile) < limit}
    places = hosts(game)
    longest = _longest_run(position, to_space=False)
    longest_to_space = _longest_run(position, to_space=True)
    in_cells = [(card,) for card in position.cells if card]
    for index, pile in enumerate((*piles, *in_cells)):
        in_pile = index < len(piles)
        for length in range(1, min(len(pile), longest) + 1):
            card = pile[-length]
            if length > 1 and not game.fits(pile[1 - length], card):
                break
            if length == 1 and position.is_wanted(card):
                yield Move(Kind.HOME, card)
            for onto in places[card]:
                if onto in open_tops and onto != pile[-1]:
                    yield Move(Kind.BUILD, card, onto)
            is_whole_pile = in_pile and length == len(pile)
            if length <= longest_to_space and not is_whole_pile and game.fills_space(card):
                yield Move(Kind.SPACE, card)
            if length == 1 and in_pile and None in position.cells:
                yield Move(Kind.CELL, card)
    if not _against_redeal(position):
        yield REDEAL
    if position.merci_ready:
        yield from (Move(Kind.MERCI, card) for pile in piles for card in pile[:-1])


def _longest_run(position: Position, *, to_space: bool) -> int:
    spaces = position.piles.count(())
    if to_space and not spaces:
        return 0
    spare = spaces - to_space if position.game.spaces is Spaces.ANY else 0
    return (1 + position.cells.count(None)) << spare


def objection(position: Position, move: Move) -> Reason | None:
    """Why the move is illegal; None if it is legal."""
    return objection_at(position, move, *piles_of(position, move))


def piles_of(position: Position, move: Move) -> tuple[int | None, int | None]:
    """Those that hold its card and its host. Finding them is much of a replay's work."""
    _, card, onto, _ = move
    return position.pile_of(card) if card else None, position.pile_of(onto) if onto else None


def objection_at(
    position: Position, move: Move, source: int | None, target: int | None
) -> Reason | None:
    """`objection`, for a caller that has the move's `piles_of`."""
    kind, card, onto, _ = move
    if source is None:
        if position.won:
            return because("illegal.won")
        if card and position.is_home(card):
            return because("illegal.is-home", card=card)
    if card is None:
        return _against_redeal(position)
    run = _run_from(position, card, source)
    if kind is Kind.MERCI:
        return _against_merci(position, run)
    if len(run) > 1 and (covered := _against_lifting(position, run, alone=kind in _ALONE)):
        return covered
    if onto:
        return _against_build(position, run, onto, target)
    if kind is Kind.HOME:
        wanted = card_of(card.suit, position.foundations[card.suit] + 1)
        return None if card == wanted else because("illegal.not-next", card=card, wanted=wanted)
    if kind is Kind.CELL:
        return _against_cell(position, card) or _against_place(position, move)
    return _against_space(position, run) or _against_place(position, move)


def why_stuck(position: Position, card: Card) -> Reason:
    """Why a card that has no legal move has none."""
    if position.is_home(card):
        return because("illegal.is-home", card=card)
    run = _run_from(position, card, position.pile_of(card))
    if covered := _against_lifting(position, run, alone=False):
        return covered
    game, places = position.game, hosts(position.game)[card]
    nowhere = because("stuck.none", card=card)
    if len(run) > 1:
        for onto in places:
            if any(pile[-1:] == (onto,) for pile in position.piles):
                return _against_build(position, run, onto, position.pile_of(onto)) or nowhere
    if game.has_room:
        needs_space = not places and game.spaces is Spaces.KINGS
        return (needs_space and _against_space(position, run)) or nowhere
    if not places:
        return because("stuck.king", card=card)
    if len(places) > 1:
        return nowhere
    return _against_build(position, run, places[0], position.pile_of(places[0])) or nowhere


def _run_from(position: Position, card: Card, source: int | None) -> Pile:
    """The card and all that lies on it."""
    if source is None:
        return (card,)
    pile = position.piles[source]
    return pile[pile.index(card) :]


def _against_lifting(position: Position, run: Pile, *, alone: bool) -> Reason | None:
    game = position.game
    if len(run) == 1:
        return None
    if alone or not game.has_runs:
        return because("illegal.covered", card=run[0], cover=run[1])
    if not all(game.fits(upper, lower) for lower, upper in pairwise(run)):
        return because("illegal.no-run", card=run[0])
    return None


def _against_length(position: Position, run: Pile, *, to_space: bool) -> Reason | None:
    most = _longest_run(position, to_space=to_space)
    if len(run) > most:
        return because("illegal.long-run", card=run[0], count=len(run), most=most)
    return None


def _against_build(position: Position, run: Pile, onto: Card, target: int | None) -> Reason | None:
    game, card = position.game, run[0]
    if not game.fits(card, onto):
        return _misfit(game, card, onto)
    if target is None:
        code = "illegal.host-home" if position.is_home(onto) else "illegal.host-in-cell"
        return because(code, card=card, onto=onto)
    pile = position.piles[target]
    if card in pile:
        if pile[-len(run) - 1 :] == (onto, *run):
            return because("illegal.already-on", card=card, onto=onto)
        if onto in run:
            return because("illegal.same-pile", card=card, onto=onto)
    if pile[-1] != onto:
        code = "illegal.only-host-covered" if _is_only_place(game) else "illegal.host-covered"
        return because(code, card=card, onto=onto)
    if game.pile_limit and len(pile) >= game.pile_limit:
        return because("illegal.full", card=card, onto=onto, most=game.pile_limit)
    return _against_length(position, run, to_space=False) if len(run) > 1 else None


def _is_only_place(game: Game) -> bool:
    """Whether a card below the King has one place to go besides home."""
    return game.has_one_host and not game.has_runs


def _misfit(game: Game, card: Card, onto: Card) -> Reason:
    places = hosts(game)[card]
    if not places:
        return because("illegal.king", card=card)
    if _is_only_place(game):
        return because("illegal.only-on", card=card, onto=places[0])
    if any(place.rank == onto.rank for place in places):
        code = "illegal.suit" if game.builds_on is Suits.SAME else "illegal.colour"
    else:
        code = "illegal.not-adjacent" if game.either_way else "illegal.not-higher"
    return because(code, card=card, onto=onto)


def _against_cell(position: Position, card: Card) -> Reason | None:
    if not position.cells:
        return because("illegal.no-cells")
    if card in position.cells:
        return because("illegal.in-cell", card=card)
    return None if None in position.cells else because("illegal.cells-full")


def _against_space(position: Position, run: Pile) -> Reason | None:
    if position.game.spaces is Spaces.NONE:
        return because("illegal.stays-empty")
    if not position.game.fills_space(run[0]):
        return because("illegal.kings-only", card=run[0])
    if run in position.piles:
        return because("illegal.whole-column", card=run[0])
    if () not in position.piles:
        return because("illegal.no-space")
    return _against_length(position, run, to_space=True)


def _against_place(position: Position, move: Move) -> Reason | None:
    """What is wrong with the cell or the space that a move names by number."""
    if move.place is None:
        return None
    is_cell = move.kind is Kind.CELL
    places = position.cells if is_cell else position.piles
    if not 1 <= move.place <= len(places):
        code = "illegal.no-such-cell" if is_cell else "illegal.no-such-column"
        return because(code, number=move.place, most=len(places))
    if places[move.place - 1]:
        code = "illegal.cell-taken" if is_cell else "illegal.column-taken"
        return because(code, number=move.place)
    return None


def _against_redeal(position: Position) -> Reason | None:
    if position.game.ordered_redeal:
        unchanged = ordered_layout(position) == tuple(filter(None, position.piles))
        return because("illegal.same-redeal") if unchanged else None
    if not position.game.shuffles:
        return because("illegal.no-redeals")
    return None if position.redeals else because("illegal.redeals-used")


def _against_merci(position: Position, run: Pile) -> Reason | None:
    if not position.game.merci:
        return because("illegal.no-merci")
    if not position.merci:
        return because("illegal.merci-used")
    if position.redeals:
        return because("illegal.merci-early")
    return because("illegal.merci-top", card=run[0]) if len(run) == 1 else None
