"""The cards of a survey's games: as the kernels take them, and as positions and boards."""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from lucie.notation import write_layout
from lucie.rules import ACE, DECK, FAN_SIZE, Game, Layout, Position, deal_out, lay_out
from lucie.rules.deals import cut
from lucie.solver import has_odds
from lucie.solver.decks import numbered_orders, seeded_orders
from lucie.solver.fans import whole_games
from lucie.solver.fans.redeal_orders import redeal_orders
from lucie.solver.fans.workspace import ACES, CARD_AT, PLACE_OF, home_set, new_workspace
from lucie.solver.shuffling import CARDS, Cards, stream_of
from lucie.surveys.plan import Plan

_ACE_IDS = [card.id for card in DECK if card.rank == ACE]
# The two letters of the card at each of the fan solver's places.
_NAMES = np.array([CARD_AT.get(place, "") for place in range(max(CARD_AT) + 1)], "S2")


def runs_of(numbers: Sequence[int]) -> Iterator[range]:
    """The same numbers in stretches that count up by one, which is how the kernels take them."""
    if isinstance(numbers, range) and numbers.step == 1:
        yield numbers
        return
    start = stop = numbers[0]
    for number in numbers:
        if number != stop:
            yield range(start, stop)
            start = number
        stop = number + 1
    yield range(start, stop)


def wrapped(number: int) -> int:
    """A game's number as a kernel's signed 64 bits."""
    return (number + 2**63) % 2**64 - 2**63


def first_orders(plan: Plan, numbers: Sequence[int]) -> Cards:
    """Each game's deck in dealing order. The fan solver shuffles its seeded games itself."""
    if plan.numbered:
        return np.concatenate([numbered_orders(run) for run in runs_of(numbers)])
    return np.concatenate([seeded_orders(stream_of(plan.seed), run) for run in runs_of(numbers)])


def dealt(game: Game, order: Cards) -> Position:
    return deal_out(game, [DECK[card] for card in order.tolist()])


def first_home(game: Game) -> int:
    """The fan solver's set of the cards that start at home."""
    return ACES if game.aces_home else 0


def fan_orders(plan: Plan, deals: Sequence[int]) -> Cards:
    """The deck of each deal of each game, in an order that is laid out three by three."""
    game = plan.game
    orders = np.empty((len(deals), plan.redeals + 1, CARDS), np.uint8)
    decks = first_orders(plan, deals)
    if game.aces_home:
        taken_out = np.isin(decks, _ACE_IDS)
        decks = np.take_along_axis(decks, np.argsort(taken_out, axis=1, kind="stable"), axis=1)
    orders[:, 0] = decks[:, _laying_order(game)]
    for turn in range(1, plan.redeals + 1):
        orders[:, turn] = np.concatenate([redeal_orders(run, turn) for run in runs_of(deals)])
    return PLACE_OF[orders]


@cache
def _laying_order(game: Game) -> list[int]:
    """Where in the dealing order each card of the first layout is, if Aces at home come last."""
    order = sorted(DECK, key=lambda card: card.rank == ACE)
    laid = [order.index(card) for fan in deal_out(game, order).piles for card in fan]
    return laid + list(range(len(laid), CARDS))


def seeded_decks(plan: Plan, numbers: Sequence[int], turn: int, home: int) -> Cards:
    """The cards out in this deal of each seeded game of the fans, as they are laid."""
    decks = np.empty((len(numbers), CARDS - home.bit_count()), np.uint8)
    whole_games.deal_games(new_workspace(), home, stream_of(plan.seed), numbers[0], turn, decks)
    return decks


def seeded_start(plan: Plan, number: int) -> Position:
    if has_odds(plan.game.named):
        return lay_out(plan.game, _seeded_fans(plan, number, 0, first_home(plan.game)))
    return dealt(plan.game, first_orders(plan, [number])[0])


def seeded_redeal(plan: Plan, number: int, position: Position) -> Layout:
    """The fans that the built-in players would get with the same cards at home."""
    turn = plan.game.shuffles - position.redeals + 1
    return _seeded_fans(plan, number, turn, home_set(position.foundations))


def _seeded_fans(plan: Plan, number: int, turn: int, home: int) -> Layout:
    places = seeded_decks(plan, [number], turn, home)[0].tolist()
    return cut((CARD_AT[place] for place in places), FAN_SIZE)


def fan_boards(decks: Cards) -> list[str]:
    """Each deck as a board. Writing them one by one would take far longer than playing them."""
    sample = DECK[: decks.shape[1]]
    pattern = write_layout(cut(sample, FAN_SIZE))
    letters = [pattern.index(card) + letter for card in sample for letter in range(2)]
    boards = np.tile(np.frombuffer(f"{pattern}\n".encode(), np.uint8), (len(decks), 1))
    boards[:, letters] = _NAMES[decks].view(np.uint8)
    return boards.tobytes().decode().splitlines()
