"""Playing one chunk of a survey. A game's result does not depend on which chunk holds it."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import islice, repeat

import numpy as np
from numpy.typing import NDArray

from lucie import solver
from lucie.notation import write_board
from lucie.rules import Game, settle
from lucie.solver.fans import odds, whole_games
from lucie.solver.fans.players.taught import EVERY_HABIT
from lucie.solver.fans.stopping import StopValues
from lucie.solver.fans.workspace import new_workspace
from lucie.solver.jit import is_cached
from lucie.solver.shuffling import CARDS, Cards, stream_of
from lucie.surveys import layouts
from lucie.surveys.plan import PLAYERS, Plan
from lucie.surveys.results import NAMED, TENTHS, Chunk, Row, Tally

_SEEDED = np.empty((0, 0, 0), np.uint8)  # in place of orders: the kernel shuffles


def is_compiled(game: Game) -> bool:
    return is_cached(whole_games.play_games) if solver.has_odds(game) else solver.is_compiled(game)


def warm_up(plan: Plan) -> None:
    """Compile or load all that the plan needs."""
    if solver.has_odds(plan.game):
        play_chunk(plan, plan.numbers[:1])
    else:
        solver.warm_up(plan.game)
        layouts.first_orders(plan, plan.numbers[:1])


def play_chunk(plan: Plan, numbers: Sequence[int], stop: Callable[[], bool] | None = None) -> Chunk:
    if solver.has_odds(plan.game):
        return _fans(plan, numbers)
    if plan.game.is_played_in_deals:
        from lucie.surveys import deal_by_deal

        return deal_by_deal.play_chunk(plan, numbers, stop)
    return _searched(plan, numbers, stop)


def _named(plan: Plan, numbers: Sequence[int], chosen: NDArray[np.bool_]) -> list[int]:
    places = np.flatnonzero(chosen)[:NAMED].tolist() if plan.numbered else []
    return [numbers[place] for place in places]


def _deals(plan: Plan, numbers: Sequence[int]) -> Iterable[int | None]:
    return numbers if plan.numbered else repeat(None)


def _searched(plan: Plan, numbers: Sequence[int], stop: Callable[[], bool] | None) -> Chunk:
    from lucie.solver.search.bulk import BLOCKED, UNKNOWN, WINNABLE, decide_deals

    game, orders = plan.game, layouts.first_orders(plan, numbers)
    nodes: list[int] = []
    verdicts = decide_deals(game, orders, seconds=plan.seconds, stop=stop, nodes=nodes)
    won, lost, unknown = (verdicts == verdict for verdict in (WINNABLE, BLOCKED, UNKNOWN))
    tally = Tally({"games": len(verdicts), "won": int(won.sum()), "unknown": int(unknown.sum())})
    chunk = Chunk(tally, _named(plan, numbers, lost), _named(plan, numbers, unknown), [])
    if not plan.rows:
        return chunk
    # A chunk that was stopped has fewer verdicts than deals.
    for place, deal in enumerate(islice(_deals(plan, numbers), len(verdicts))):
        start = layouts.dealt(game, orders[place])
        result = "won" if won[place] else "lost" if lost[place] else "unknown"
        # Only a win has a line, so any other deal ends where it began, as in `solve`.
        home = CARDS if won[place] else settle(start).home
        score = game.top_score if won[place] else home
        chunk.rows.append(Row(deal, write_board(start), result, home, score, nodes[place]))
    return chunk


def _fans(plan: Plan, numbers: Sequence[int]) -> Chunk:
    orders = layouts.fan_orders(plan, numbers) if plan.numbered else _SEEDED
    results = play_fans(plan, numbers, orders)
    lost = _named(plan, numbers, results[:, whole_games.HOME] < CARDS)
    rows = _fan_rows(plan, numbers, orders, results) if plan.rows else []
    return Chunk(_tally_fans(plan, results), lost, [], rows)


def play_fans(
    plan: Plan, numbers: Sequence[int], orders: Cards = _SEEDED, habits: int = EVERY_HABIT
) -> whole_games.Results:
    game = plan.game
    stage = odds.Stage.of(plan.redeals, game.merci and not plan.first_deal, not game.forced_home)
    results = np.zeros((len(numbers), whole_games.STATED + plan.redeals), np.int32)
    workspaces, stream, place = new_workspace(), stream_of(plan.seed), 0
    for run in layouts.runs_of(numbers):
        part = slice(place, place := place + len(run))
        whole_games.play_games(
            workspaces,
            _stop_values(stage),
            PLAYERS.index(plan.player),
            habits,
            layouts.first_home(game),
            stage.merci,
            stage.may_hold,
            stream,
            layouts.wrapped(run.start),
            orders[part],
            results[part],
        )
    return results


@cache
def _stop_values(stage: odds.Stage) -> StopValues:
    """One entry for each redeal that is left, the last first."""
    stages = [stage._replace(redeals=redeals) for redeals in range(stage.redeals + 1)]
    return np.stack([odds.stop_values_at(each) for each in stages])[1:]


def _fan_rows(
    plan: Plan, numbers: Sequence[int], orders: Cards, results: whole_games.Results
) -> list[Row]:
    start = layouts.first_home(plan.game)
    if plan.numbered:
        decks = orders[:, 0, : CARDS - start.bit_count()]
    else:
        decks = layouts.seeded_decks(plan, numbers, 0, start)
    columns = [whole_games.HOME, whole_games.SCORE, whole_games.NODES]
    homes, scores, nodes = results[:, columns].T.tolist()
    outcomes = ["won" if home == CARDS else "lost" for home in homes]
    searched = nodes if plan.player == "best" else repeat(None)
    boards = layouts.fan_boards(decks)
    return list(map(Row, _deals(plan, numbers), boards, outcomes, homes, scores, searched))


def _tally_fans(plan: Plan, results: whole_games.Results) -> Tally:
    home, last_deal = results[:, whole_games.HOME], results[:, whole_games.DEAL]
    won = home == CARDS
    score = int(results[:, whole_games.SCORE].sum())
    tally = Tally({"games": len(results), "won": int(won.sum()), "score": score})
    _count(tally, "home", home)
    _count(tally, "won", last_deal[won])
    for deal in range(plan.redeals if plan.player == "best" else 0):
        redealt = last_deal > deal
        stated = results[redealt, whole_games.STATED + deal]
        tenth = np.minimum(stated * TENTHS // whole_games.MILLION, TENTHS - 1)
        _count(tally, "stated", tenth)
        _count(tally, "millionths", tenth, stated)
        _count(tally, "came true", tenth[won[redealt]])
    return tally


def _count(
    tally: Tally, name: str, values: NDArray[np.int32], weights: NDArray[np.int32] | None = None
) -> None:
    for value, count in enumerate(np.bincount(values, weights).tolist()):
        tally[name, value] += int(count)
