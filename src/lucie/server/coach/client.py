"""Putting a question to the coach's process and waiting, off the request loop, for the answer."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from time import monotonic
from typing import Any

from lucie.coach.questions import Question
from lucie.keeping.ports.store import Unavailable
from lucie.rules import because, game_named
from lucie.server.coach.pool import CoachPool
from lucie.server.coach.process import Lane
from lucie.solver import has_odds

_WARMING_SECONDS = 2.0  # enough to load a compiled solver, so that only a compile is announced
_LONGEST_SECONDS = 25.0  # the page gives up after 30
_CHECK_SECONDS = 0.1


class CoachClient:
    def __init__(self) -> None:
        self.pool = CoachPool()

    async def ask(self, question: Question, check: Callable[[], Awaitable[None]]) -> Any:
        """The answer. The question is dropped if `check` raises meanwhile."""
        lane = _lane_of(question)
        warming = self.pool.warm_up(question["game"])
        if lane is not Lane.PLAIN:
            if not warming.done():
                await asyncio.wait([_awaitable(warming)], timeout=_WARMING_SECONDS)
            if not warming.done():
                raise Unavailable(because("coach.getting-ready"))
            warming.result()
        ticket, deadline = self.pool.submit(lane, question), monotonic() + _LONGEST_SECONDS
        try:
            answered = _awaitable(ticket.answer)
            while not (await asyncio.wait([answered], timeout=_CHECK_SECONDS))[0]:
                if monotonic() > deadline:
                    raise Unavailable(because("coach.busy"))
                await check()
        finally:
            self.pool.drop(ticket)
        return ticket.answer.result()

    def close(self) -> None:
        self.pool.close()


def _lane_of(question: Question) -> Lane:
    if question["name"] == "aids":
        return Lane.PLAIN
    is_hint = question["name"] in ("advice", "way-back", "judgement", "best-line", "puzzle", "goal")
    return Lane.QUICK if is_hint and has_odds(game_named(question["game"])) else Lane.LONG


def _awaitable(future: Future[Any]) -> asyncio.Future[Any]:
    wrapped = asyncio.wrap_future(future)
    # A failure is read from the original, if anybody still waits for it.
    wrapped.add_done_callback(lambda done: done.cancelled() or done.exception())
    return wrapped
