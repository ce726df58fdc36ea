"""Whole games in compiled code. A player is shown one deal at a time, and never the next."""

import numpy as np
from numpy.typing import NDArray

from lucie.rules import MERCI_BONUS, REDEAL_BONUS
from lucie.solver.fans.best_play import LINE_NODES, last_deal, nearest_stop
from lucie.solver.fans.merci import pull, put_back
from lucie.solver.fans.one_deal import propagate
from lucie.solver.fans.stopping import StopValues, best_stop, odds_of
from lucie.solver.fans.workspace import (
    ALL,
    KINGS,
    NONE,
    Workspace,
    Workspaces,
    clear_limits,
    index_covers,
    lay_fans,
    wanted_after,
)
from lucie.solver.jit import count_bits, inner, lowest_bit, njit
from lucie.solver.shuffling import CARDS, Cards, branch, draw, shuffle

BEST, CAREFUL, RANDOM = range(3)

# A game's row of results: the cards at home, the deal it ended in (from 0), its score, the
# nodes searched, and then the odds that the best player stated before each redeal, in millionths.
HOME, DEAL, SCORE, NODES, STATED = range(5)
MILLION = 1_000_000
Results = NDArray[np.int32]


@inner
def deal(table: Workspace, home: int, stream: int) -> None:
    out, count = ALL & ~home, 0
    while out:
        table.deck[count] = lowest_bit(out)
        out &= out - 1
        count += 1
    shuffle(table.deck, count, stream)
    lay_fans(table, table.deck, home)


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
    `orders` gives the whole deck for each game and deal.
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
            if player != BEST:
                choices = branch(own, -1 - turn)
                home, pulled = _play_simply(table, player, merci and not redeals, choices)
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


@inner
def _play_simply(table: Workspace, player: int, merci: bool, stream: int) -> tuple[int, bool]:
    """A deal without look-ahead; gives the cards at home and whether it took the Merci.

    When stuck, the player pulls the wanted card after which its way of playing brings most home.
    """
    clear_limits(table)
    exposed, gone, home = _build_until_stuck(table, player, table.exposed, table.home, stream)
    wanted = wanted_after(home) if merci else 0
    if not wanted:
        return home, False
    index_covers(table)
    while wanted:
        card = lowest_bit(wanted)
        wanted &= wanted - 1
        pull(table, card)
        end = _build_until_stuck(table, player, exposed | 1 << card, gone, stream)[2]
        put_back(table, card)
        if count_bits(end) > count_bits(home):
            home = end
    return home, True


@inner
def _build_until_stuck(
    table: Workspace, player: int, exposed: int, gone: int, stream: int
) -> tuple[int, int, int]:
    may_build = table.buildable if player == CAREFUL else ALL
    while True:
        exposed, gone, home, _ = propagate(table, exposed, gone, 0, 0)
        builds = may_build & exposed & exposed >> 1 & ~gone & ~((gone & ~home) << 1)
        if not builds:
            return exposed, gone, home
        if player == CAREFUL:
            builds = _free_among(table, builds, gone) or builds
        for _ in range(draw(stream, count_bits(gone), count_bits(builds))):
            builds &= builds - 1
        gone |= builds & -builds
        exposed |= table.under[lowest_bit(builds)]


@inner
def _free_among(table: Workspace, builds: int, gone: int) -> int:
    """The builds whose host is a King, is at the bottom of its fan, or lies on its own host."""
    free = builds & (gone | KINGS) >> 1
    while builds:
        host = lowest_bit(builds) + 1
        if table.under[host] == 0 or table.under[host] == 2 << host:
            free |= builds & -builds
        builds &= builds - 1
    return free
