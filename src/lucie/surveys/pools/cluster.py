"""Playing a survey's chunks on a Dask cluster, which plays a lost worker's chunks again."""

import asyncio
from collections.abc import Iterator, Sequence
from concurrent import futures
from contextlib import contextmanager, nullcontext
from threading import Lock
from typing import Any

from lucie.rules import Refused, because
from lucie.surveys.plan import Plan
from lucie.surveys.pools.pool import Played, Pool, get_ready, play_timed
from lucie.version import VERSION

CHUNK_SECONDS = 2  # a scheduler hands out only so many tasks a second
SCHEDULER_PATIENCE = 10  # seconds
WORKER_PATIENCE = 30  # for the first; later, a cluster may be without workers for any time

# A worker's threads share `random`, which is seeded for each game of a player in Python.
_ONE_PLAYER = Lock()


@contextmanager
def cluster(plan: Plan, address: str) -> Iterator[Pool]:
    plan, release = plan.for_workers(), VERSION
    with _connect(address) as client:
        try:
            _await_workers(client, address)
            workers = client.nthreads()
            warming = [
                client.submit(
                    _warm_up, plan, release, workers=worker, allow_other_workers=True, pure=False
                )
                for worker in workers
            ]
            client.gather(warming)
            executor = client.get_executor(pure=False, retries=1)
            yield Pool(
                lambda chunk: executor.submit(_play, plan, release, chunk),
                lambda: max(1, sum(client.nthreads().values())),
                CHUNK_SECONDS,
            )
        except Refused:
            raise
        except (Exception, asyncio.CancelledError) as error:
            reason = because("survey.cluster-failed", address=address, cause=_cause(error))
            raise Refused(reason) from error


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise Refused(because("survey.extra", package="Dask", extra="cluster")) from None
    try:
        # Given no address, Dask would start a cluster of its own.
        if not address.strip():
            raise ValueError("the address is empty")
        return Client(address, timeout=SCHEDULER_PATIENCE, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        reason = because("survey.no-scheduler", address=address, cause=_cause(error))
        raise Refused(reason) from error


def _await_workers(client: Any, address: str) -> None:
    try:
        client.wait_for_workers(1, timeout=WORKER_PATIENCE)
    except TimeoutError:
        raise Refused(because("survey.no-workers", address=address)) from None


def _cause(error: BaseException) -> str:
    if isinstance(error, asyncio.CancelledError | futures.CancelledError):
        return "the scheduler was lost, or cancelled the work."
    return str(error) or type(error).__name__


def _warm_up(plan: Plan, release: str) -> None:
    _check_release(release)
    get_ready(plan)


def _play(plan: Plan, release: str, numbers: Sequence[int]) -> Played:
    _check_release(release)
    with _ONE_PLAYER if callable(plan.player) else nullcontext():
        return play_timed(plan, numbers)


def _check_release(release: str) -> None:
    """Another release may play otherwise, and the sum would be no one's result."""
    if release != VERSION:
        raise Refused(because("survey.other-release", theirs=VERSION, ours=release))
