"""The process in which a server's coach thinks.

Compiling and explaining hold Python's interpreter lock, so in a thread of the server they would
delay moves. Jobs and answers are pickles on this process's own standard input and output. It ends
when its input does, so it never outlives a server, even a killed one.
"""

import os
import pickle
import signal
import sys
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from enum import Enum
from threading import Event, Lock
from typing import IO, Any, NamedTuple

Job = Callable[..., Any]  # called with `stop`, which turns true once nobody waits for the answer

_NICENESS = 5
_SWITCH_SECONDS = 0.001


class Room(NamedTuple):
    name: str
    threads: int
    places: int  # jobs running or waiting; one more is turned away


class Lane(Enum):
    """Jobs wait only behind their like, so a long search never holds up a quick answer."""

    WARMING = Room("warming", threads=2, places=64)
    PLAIN = Room("plain", threads=2, places=16)  # needs no solver
    QUICK = Room("quick", threads=2, places=64)
    LONG = Room("long", threads=2, places=6)


class Order(NamedTuple):
    number: int
    lane: Lane
    job: Job | None  # None drops the earlier order of this number


class Answer(NamedTuple):
    number: int
    value: Any
    fault: str | None = None  # a traceback


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then ends us
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    sys.setswitchinterval(_SWITCH_SECONDS)
    # Nothing that a library prints may land among the answers.
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    try:
        _serve(sys.stdin.buffer, answers)
    except (EOFError, pickle.UnpicklingError):
        os._exit(0)  # without waiting for a compile


def _serve(orders: IO[bytes], answers: IO[bytes]) -> None:
    pools = {lane: ThreadPoolExecutor(lane.value.threads, lane.name) for lane in Lane}
    dropped: dict[int, Event] = {}
    writing = Lock()

    def run(number: int, job: Job) -> None:
        stop = dropped[number].is_set
        try:
            answer = pickle.dumps(Answer(number, None if stop() else job(stop=stop)))
        except Exception:
            answer = pickle.dumps(Answer(number, None, traceback.format_exc()))
        del dropped[number]
        with writing:
            answers.write(answer)
            answers.flush()

    while True:
        number, lane, job = pickle.load(orders)
        if job:
            dropped[number] = Event()
            pools[lane].submit(run, number, job)
        elif event := dropped.get(number):
            event.set()
