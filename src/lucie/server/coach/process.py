"""The process in which a server's coach thinks.

Compiling and explaining hold Python's interpreter lock, so in a thread of the server they would
delay moves. Questions and answers are lines of JSON on this process's standard input and output. It
ends when its input does, so it never outlives a server, even a killed one.
"""

import json
import os
import signal
import sys
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from enum import Enum
from threading import Event, Lock
from typing import IO, Any, NamedTuple

# Takes a question, and `stop`, which turns true once nobody waits for the answer.
Answerer = Callable[[Any, Callable[[], bool]], object]

_NICENESS = 5
_SWITCH_SECONDS = 0.001


class Room(NamedTuple):
    name: str
    threads: int
    places: int  # questions running or waiting; one more is turned away


class Lane(Enum):
    """Questions wait only behind their like, so a long search never holds up a quick answer."""

    WARMING = Room("warming", threads=2, places=64)
    PLAIN = Room("plain", threads=2, places=16)  # needs no solver
    QUICK = Room("quick", threads=2, places=64)
    LONG = Room("long", threads=2, places=6)


def main(answer: Answerer) -> None:
    """Read `number`, `lane` and `question`, and write `number` with `answer` or a `fault`.

    A `number` alone drops the question that had it.
    """
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then ends us
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    sys.setswitchinterval(_SWITCH_SECONDS)
    # Nothing that a library prints may land among the answers.
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    # On Windows, NumPy's DLL inspects standard input as it loads, and waits for any read of it.
    orders = os.fdopen(os.dup(sys.stdin.fileno()), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())
    _serve(answer, orders, answers)
    os._exit(0)  # without waiting for a compile


def _serve(answer: Answerer, orders: IO[bytes], answers: IO[bytes]) -> None:
    pools = {lane.name: ThreadPoolExecutor(lane.value.threads, lane.name) for lane in Lane}
    dropped: dict[int, Event] = {}
    writing = Lock()

    def run(number: int, question: object) -> None:
        stop = dropped[number].is_set
        try:
            line = json.dumps(
                {"number": number, "answer": None if stop() else answer(question, stop)}
            )
        except Exception:
            line = json.dumps({"number": number, "fault": traceback.format_exc()})
        del dropped[number]
        with writing:
            answers.write(f"{line}\n".encode())
            answers.flush()

    for line in orders:
        if not line.endswith(b"\n"):  # the server was killed in mid-sentence
            return
        order = json.loads(line)
        number = order["number"]
        if "question" in order:
            dropped[number] = Event()
            pools[order["lane"]].submit(run, number, order["question"])
        elif event := dropped.get(number):
            event.set()
