"""Sharing a survey out in chunks, a few at a time, so that memory stays constant."""

import os
import time
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from threading import Event
from typing import NamedTuple

from lucie.rules import Refused, because
from lucie.surveys.plan import Plan
from lucie.surveys.results import Survey, Tally, survey_of

LARGEST_CHUNK = 50_000

Played = tuple[Tally, float]  # a chunk's counts, and the seconds that it took


class Crew(NamedTuple):
    """Whatever plays the chunks: this computer's cores, or a cluster."""

    start: Callable[[range], Future[Played]]
    size: Callable[[], int]  # how many it can play at once, which may change on a cluster
    chunk_seconds: float = 0.2  # long beside the cost of handing one out, short for a person


def run(
    plan: Plan, jobs: int | None = None, scheduler: str | None = None
) -> Generator[Survey, None, None]:
    """The survey so far, again and again until it is whole. Closing this ends the play."""
    if jobs is not None and jobs < 1:
        raise Refused(because("survey.jobs", text=str(jobs)))
    if scheduler is None:
        hired = _threads(plan, min(jobs or cores(), cores()))
    else:
        from lucie.surveys.cluster import cluster

        hired = cluster(plan, scheduler)
    with hired as crew:
        yield from _share_out(plan, crew)


def cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def play_timed(plan: Plan, numbers: range, stop: Callable[[], bool] | None = None) -> Played:
    from lucie.surveys.chunks import play_chunk

    began = time.perf_counter()
    return play_chunk(plan, numbers, stop), time.perf_counter() - began


@contextmanager
def _threads(plan: Plan, jobs: int) -> Iterator[Crew]:
    """Threads are enough, since the kernels release the GIL."""
    from lucie.surveys.chunks import warm_up

    warm_up(plan)
    stopping, pool = Event(), ThreadPoolExecutor(jobs)
    try:
        yield Crew(
            lambda chunk: pool.submit(play_timed, plan, chunk, stopping.is_set), lambda: jobs
        )
    finally:
        stopping.set()
        pool.shutdown(cancel_futures=True)


def _share_out(plan: Plan, crew: Crew) -> Iterator[Survey]:
    began, busy, tally = time.perf_counter(), 0.0, Tally()
    rest = plan.numbers
    playing: set[Future[Played]] = set()
    while rest or playing:
        at_once = 2 * crew.size()
        while rest and len(playing) < at_once:
            # A game takes from a microsecond to seconds, so size chunks by the pace so far.
            # They grow only with what is known, and shrink at the end so that all finish together.
            in_time = int(crew.chunk_seconds * tally["games"] / busy) if busy else 1
            fair_share = max((rest.stop - rest.start) // at_once, in_time // 50)
            size = max(1, min(in_time, 4 * tally["games"], LARGEST_CHUNK, fair_share))
            playing.add(crew.start(rest[:size]))
            rest = rest[size:]
        # An endless wait cannot be interrupted on Windows.
        done, playing = wait(playing, timeout=0.5, return_when=FIRST_COMPLETED)
        for chunk in done:
            counts, seconds = chunk.result()
            tally.update(counts)
            busy += seconds
        yield survey_of(plan, tally, time.perf_counter() - began)
