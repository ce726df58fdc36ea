"""The coach, in a worker of its own."""

import json
from collections.abc import Callable
from functools import cache

from lucie import solver
from lucie.coach import dispatch
from lucie.rules import game_named
from lucie.site import importing
from lucie.site.keeper import Keeper
from lucie.solver.fans import odds


def answer(question: str, stop: Callable[[], bool]) -> str:
    """Both are JSON."""
    asked = json.loads(question)
    _warm_up(asked["game"])
    return json.dumps(dispatch.answer(asked, stop))


def replay(loan: str) -> str:
    """A share of an import. This keeper's player stores nothing."""
    return importing.replay(Keeper().player, loan)


@cache
def _warm_up(game: str) -> None:
    """Now, so that no later hint waits for the odds of a stage that it is the first to reach."""
    rules = game_named(game)
    for stage in odds.stages_of(rules) if solver.has_odds(rules) else ():
        odds.stop_values_at(stage)
    dispatch.answer({"name": "warm-up", "game": game})
