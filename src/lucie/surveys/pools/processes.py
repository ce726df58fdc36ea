"""A process on each core for a player written in Python, whom threads would not speed up."""

import multiprocessing
import os
import pickle
import signal
import sys
import warnings
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing.connection import Connection, wait
from threading import Lock, Thread

from lucie.messages import say
from lucie.rules import Refused, because
from lucie.surveys.plan import Plan
from lucie.surveys.pools.pool import Played, Pool, alone, get_ready, play_timed

_MOST_ON_WINDOWS = 61  # a larger `ProcessPoolExecutor` is refused there


@contextmanager
def processes(plan: Plan, jobs: int) -> Iterator[Pool]:
    """Where the player cannot be sent to another process, it plays in this one."""
    get_ready(plan)
    # A daemon, such as a worker of the user's own pool, may have no children.
    if jobs == 1 or multiprocessing.current_process().daemon or not (packed := _packed(plan)):
        yield alone(plan)
        return
    if sys.platform == "win32":
        jobs = min(jobs, _MOST_ON_WINDOWS)
    dismissed, dismiss = multiprocessing.Pipe(duplex=False)
    executor = ProcessPoolExecutor(jobs, initializer=_begin, initargs=(packed, dismissed))
    with dismissed, dismiss, executor:
        try:
            # A notebook's function is pickled by a name that a fresh process does not know.
            if error := executor.submit(_unpack).exception():
                warnings.warn(say(because("survey.one-core", cause=str(error))), stacklevel=1)
                yield alone(plan)
            else:
                yield Pool(lambda chunk: executor.submit(_play, chunk), lambda: jobs)
        except BrokenExecutor as broken:
            raise Refused(because("survey.process-lost")) from broken
        finally:
            dismiss.send(None)


def _packed(plan: Plan) -> bytes | None:
    try:
        return pickle.dumps(plan.for_workers())
    except Exception:  # each kind of object has its own way of refusing
        return None


class _Worker:
    """What one of the processes keeps between chunks."""

    def __init__(self, packed: bytes) -> None:
        self.packed = packed
        self.plan: Plan | None = None
        # Held except in play: a process that ended in the middle of an answer would hang the pool.
        self.talking = Lock()
        self.talking.acquire()

    def end_when_unwanted(self, dismissed: Connection) -> None:
        """Even if the player never returns, or the survey's own process was killed."""
        parent = multiprocessing.parent_process()
        assert parent
        wait([dismissed, parent.sentinel])
        while parent.is_alive() and not self.talking.acquire(timeout=0.1):
            pass
        os._exit(1)


_worker: _Worker


def _begin(packed: bytes, dismissed: Connection) -> None:
    global _worker
    # Ctrl-C reaches every process of a terminal, and one traceback is enough.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _worker = _Worker(packed)
    Thread(target=_worker.end_when_unwanted, args=(dismissed,), daemon=True).start()


def _unpack() -> None:
    if not _worker.plan:
        _worker.plan = pickle.loads(_worker.packed)
        get_ready(_worker.plan)


def _play(numbers: Sequence[int]) -> Played:
    _unpack()
    assert _worker.plan
    _worker.talking.release()
    try:
        return play_timed(_worker.plan, numbers)
    finally:
        _worker.talking.acquire()
