"""Sharing a survey out in chunks, a few at a time, so that memory stays constant."""

import os
import time
from collections.abc import Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import AbstractContextManager
from typing import NamedTuple

from lucie.rules import Refused, because
from lucie.surveys.plan import Plan
from lucie.surveys.pools.pool import Played, Pool, threads
from lucie.surveys.results import Row, Survey, Totals

LARGEST_CHUNK = 50_000
LARGEST_WITH_ROWS = 2000  # a row takes about 400 bytes
CHUNKS_AHEAD = 10  # how far each job may get ahead of a slow game, in the largest chunks


class Update(NamedTuple):
    found: Survey  # so far
    rows: list[Row]  # of the games counted since the last update, if the plan asks for rows


def run(
    plan: Plan, jobs: int | None = None, scheduler: str | None = None
) -> Generator[Update, None, None]:
    """The survey so far, again and again until it is whole. Closing this ends the play."""
    if jobs is not None and jobs < 1:
        raise Refused(because("survey.jobs", text=str(jobs)))

    def updates() -> Generator[Update, None, None]:
        with _pool_for(plan, min(jobs or cores(), cores(), plan.size), scheduler) as pool:
            yield from _share_out(plan, pool)

    return updates()


def cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def _pool_for(plan: Plan, jobs: int, scheduler: str | None) -> AbstractContextManager[Pool]:
    if scheduler is not None:
        from lucie.surveys.pools.cluster import cluster

        return cluster(plan, scheduler)
    if plan.plays_in_python:
        from lucie.surveys.pools.processes import processes

        return processes(plan, jobs)
    return threads(plan, jobs)


class _Pace:
    """A game takes from a microsecond to seconds, so chunks are sized by the pace so far."""

    def __init__(self, chunk_seconds: float) -> None:
        self._chunk_seconds, self._games, self._busy = chunk_seconds, 0, 0.0

    def note(self, played: Played) -> None:
        chunk, seconds = played
        self._games += chunk.tally["games"]
        self._busy += seconds

    def next_size(self, fair_share: int) -> int:
        """Chunks grow only with what is known, and shrink at the end so all finish together."""
        in_time = int(self._chunk_seconds * self._games / self._busy) if self._busy else 1
        return max(1, min(in_time, 4 * self._games, max(fair_share, in_time // 50)))


def _share_out(plan: Plan, pool: Pool) -> Iterator[Update]:
    began, totals, pace = time.perf_counter(), Totals(plan), _Pace(pool.chunk_seconds)
    # In order, a faulty player is also stopped at the same deal in every run.
    in_order = plan.rows or callable(plan.player)
    largest = min(LARGEST_CHUNK, LARGEST_WITH_ROWS) if plan.rows else LARGEST_CHUNK
    # Each chunk goes by the place of its first game in the plan.
    playing: dict[Future[Played], int] = {}
    finished: dict[int, Future[Played]] = {}
    handed_out, total = 0, plan.size
    while totals.games < total:
        jobs = pool.size()
        limit = min(total, totals.games + jobs * CHUNKS_AHEAD * largest)
        while handed_out < limit and len(playing) < 2 * jobs:
            size = min(largest, pace.next_size((total - handed_out) // (2 * jobs)))
            playing[pool.start(plan.numbers[handed_out : handed_out + size])] = handed_out
            handed_out += size
        # An endless wait cannot be interrupted on Windows.
        for chunk in wait(playing, timeout=0.5, return_when=FIRST_COMPLETED).done:
            finished[playing.pop(chunk)] = chunk
            if not chunk.exception():
                pace.note(chunk.result())
        rows: list[Row] = []
        while finished and (place := totals.games if in_order else min(finished)) in finished:
            played, _ = finished.pop(place).result()
            totals.add(place, played)
            rows += played.rows
        yield Update(totals.survey(time.perf_counter() - began), rows)
