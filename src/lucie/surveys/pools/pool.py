"""A pool of workers, and those pools that need no other process."""

import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event
from typing import NamedTuple

from lucie.surveys import careful, strategies
from lucie.surveys.plan import Plan
from lucie.surveys.results import Chunk

Played = tuple[Chunk, float]  # and the seconds that it took


class Pool(NamedTuple):
    """Whatever plays the chunks: this computer's cores, or a cluster."""

    start: Callable[[Sequence[int]], Future[Played]]
    size: Callable[[], int]  # how many it can play at once, which may change on a cluster
    chunk_seconds: float = 0.2  # long beside the cost of handing one out, short for a person


def get_ready(plan: Plan) -> None:
    """Compile or load all that the plan needs."""
    if plan.plays_in_python and plan.numbered:
        return
    from lucie.surveys import chunks, layouts

    if plan.plays_in_python:
        layouts.seeded_start(plan, 0)
    else:
        chunks.warm_up(plan)


def play_timed(
    plan: Plan, numbers: Sequence[int], stop: Callable[[], bool] | None = None
) -> Played:
    began = time.perf_counter()
    if callable(plan.player):
        chunk = strategies.play_chunk(plan, plan.player, numbers)
    elif plan.plays_in_python:
        chunk = careful.play_chunk(plan, numbers)
    else:
        from lucie.surveys.chunks import play_chunk

        chunk = play_chunk(plan, numbers, stop)
    return chunk, time.perf_counter() - began


@contextmanager
def threads(plan: Plan, jobs: int) -> Iterator[Pool]:
    """Threads are enough for the players in kernels, which release the GIL."""
    get_ready(plan)
    stopping, executor = Event(), ThreadPoolExecutor(jobs)
    try:
        yield Pool(
            lambda chunk: executor.submit(play_timed, plan, chunk, stopping.is_set), lambda: jobs
        )
    finally:
        stopping.set()
        executor.shutdown(cancel_futures=True)


def alone(plan: Plan) -> Pool:
    """The caller's own thread, where Ctrl-C and a debugger reach the player."""

    def play(chunk: Sequence[int]) -> Future[Played]:
        played: Future[Played] = Future()
        played.set_result(play_timed(plan, chunk))
        return played

    return Pool(play, lambda: 1)
