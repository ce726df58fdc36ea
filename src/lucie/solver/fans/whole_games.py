"""Whole games in compiled code. A player is shown one deal at a time, and never the next."""

import numpy as np
from numpy.typing import NDArray

from lucie.rules import MERCI_BONUS, REDEAL_BONUS
from lucie.solver.fans.best_play import LINE_NODES, last_deal, nearest_stop
from lucie.solver.fans.players.simple import play_simply
from lucie.solver.fans.players.taught import play_taught
from lucie.solver.fans.stopping import StopValues, best_stop, odds_of
from lucie.solver.fans.workspace import ALL, NONE, Workspace, Workspaces, deal, lay_fans
from lucie.solver.jit import count_bits, inner, njit
from lucie.solver.shuffling import CARDS, Cards, branch

BEST, TAUGHT, CAREFUL, RANDOM = range(4)

# A game's row of results: the cards at home, the deal it ended in (from 0), its score, the
# nodes searched, and then the odds that the best player stated before each redeal, in millionths.
HOME, DEAL, SCORE, NODES, STATED = range(5)
MILLION = 1_000_000
Results = NDArray[np.int32]


@inner
def _deal_in_order(table: Workspace, home: int, order: Cards) -> None:
    count = 0
    for card in order:
        table.deck[count] = card
        count += not home >> card & 1
    lay_fans(table, table.deck, home)


@njit
def play_games(
    workspaces: Workspaces,
    stop_values: StopValues,
    player: int,
    habits: int,
    start: int,
    merci: bool,
    may_hold: bool,
    stream: int,
    first: int,
    orders: Cards,
    results: Results,
) -> None:
    """Play a game for each row of results, from the cards `start` at home.

    `stop_values` has an entry for each redeal, the last first. Each shuffle is the stream's, unless
    `orders` gives the whole deck for each game and deal. Only the taught player has `habits`.
    """
    table, shuffles = workspaces[0], len(stop_values)
    for game in range(len(results)):
        home, result, own = start, results[game], branch(stream, first + game)
        table.nodes = 0
        for turn in range(shuffles + 1):
            redeals, pulled = shuffles - turn, False
            if len(orders):
                _deal_in_order(table, home, orders[game, turn])
            else:
                deal(table, home, branch(own, turn))
            may_pull = merci and not redeals
            if player == TAUGHT:
                home, pulled = play_taught(table, habits, redeals > 0, may_pull, may_hold)
            elif player != BEST:
                choices = branch(own, -1 - turn)
                home, pulled = play_simply(table, player == CAREFUL, may_pull, choices)
            elif redeals:
                values = stop_values[redeals - 1]
                home = best_stop(table, values, may_hold)[0]
                if len(orders) and home != ALL:
                    # Equal stops meet different fixed shuffles, so stop just where `solve` does.
                    home = nearest_stop(table, values, may_hold, home, table.nodes + LINE_NODES)
                result[STATED + turn] = odds_of(values, home) * MILLION + 0.5
            else:
                home, pulled = last_deal(table, merci, -1)
            bonus = REDEAL_BONUS * redeals + MERCI_BONUS * (merci and not pulled)
            result[HOME], result[DEAL] = count_bits(home), turn
            result[SCORE] = count_bits(home) + bonus * (home == ALL)
            if home == ALL:
                break
        result[NODES] = table.nodes


@njit
def deal_games(
    workspaces: Workspaces, home: int, stream: int, first: int, turn: int, decks: Cards
) -> None:
    """For each row of `decks`, the cards as `play_games` lays them in this deal of its game."""
    table = workspaces[0]
    for game in range(len(decks)):
        deal(table, home, branch(branch(stream, first + game), turn))
        for index in range(CARDS - count_bits(home)):
            decks[game, index] = table.deck[index]


@njit
def value_deals(
    workspaces: Workspaces,
    stop_values: StopValues,
    redeals: int,
    merci: bool,
    may_hold: bool,
    home: int,
    stream: int,
    orders: Cards,
    values: NDArray[np.float64],
) -> None:
    """The odds under best play of each deal of the cards that are not at home."""
    table = workspaces[0]
    for index in range(len(values)):
        if len(orders):
            lay_fans(table, orders[index], home)
        else:
            deal(table, home, branch(stream, index))
        if redeals:
            values[index] = odds_of(stop_values, best_stop(table, stop_values, may_hold)[0])
        else:
            values[index] = last_deal(table, merci, CARDS - 1)[0] != NONE
