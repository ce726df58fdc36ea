"""The server's end of the coach's process: bounded, started when first needed, and replaceable."""

import logging
import os
import pickle
import subprocess
import sys
from collections import Counter
from concurrent.futures import Future
from contextlib import suppress
from itertools import count
from queue import SimpleQueue
from threading import Lock, Thread
from typing import Any, NamedTuple

from lucie.coach.worker import Job, Lane, Order
from lucie.rules import Game, Refused, because

_log = logging.getLogger(__name__)


class CoachUnavailable(Refused):
    """The coach cannot answer just now; asking again soon may work."""


class Ticket(NamedTuple):
    order: Order
    answer: Future[Any]


class CoachPool:
    """Safe to use from any thread; no method waits for the process."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._numbers = count()
        self._process: subprocess.Popen[bytes] | None = None
        self._outbox: SimpleQueue[Order | None] = SimpleQueue()
        self._open: dict[int, Ticket] = {}
        self._warming: dict[Game, Ticket] = {}

    def submit(self, lane: Lane, job: Job) -> Ticket:
        with self._lock:
            return self._submit(lane, job)

    def warm_up(self, game: Game, job: Job) -> Future[Any]:
        """Run a game's warming job once in the life of a process, or again if it failed."""
        with self._lock:
            ticket = self._warming.get(game)
            if not ticket or (ticket.answer.done() and ticket.answer.exception()):
                ticket = self._warming[game] = self._submit(Lane.WARMING, job)
            return ticket.answer

    def drop(self, ticket: Ticket) -> None:
        """Stop a job. Its place stays taken until it has really stopped."""
        if not ticket.answer.done():
            self._outbox.put(ticket.order._replace(job=None))

    def close(self) -> None:
        if process := self._process:
            process.kill()  # it holds nothing that could be lost
            process.wait()

    def _submit(self, lane: Lane, job: Job) -> Ticket:
        taken = Counter(ticket.order.lane for ticket in self._open.values())
        if taken[lane] >= lane.value.places:
            raise CoachUnavailable(because("coach.busy"))
        if self._process is None:
            self._start()
        ticket = Ticket(Order(next(self._numbers), lane, job), Future())
        ticket.answer.set_running_or_notify_cancel()  # so that only `drop` can end it
        self._open[ticket.order.number] = ticket
        self._outbox.put(ticket.order)
        return ticket

    def _start(self) -> None:
        try:
            # Not `multiprocessing`: its children import the main program again, cannot be told
            # to drop a running job, and outlive a parent that is killed.
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", "from lucie.coach.worker import main; main()"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
                process_group=0,  # spared the terminal's Ctrl-C even while it starts
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        except OSError as error:
            _log.error("The coach's process could not start: %s", error)
            raise CoachUnavailable(because("coach.failed")) from error
        self._outbox = SimpleQueue()
        for work in (self._send, self._receive):
            Thread(target=work, args=(self._process, self._outbox), daemon=True).start()

    def _send(self, process: subprocess.Popen[bytes], outbox: SimpleQueue[Order | None]) -> None:
        assert process.stdin
        with suppress(OSError), process.stdin:
            while order := outbox.get():
                pickle.dump(order, process.stdin)
                process.stdin.flush()

    def _receive(self, process: subprocess.Popen[bytes], outbox: SimpleQueue[Order | None]) -> None:
        assert process.stdout
        with suppress(EOFError, pickle.UnpicklingError), process.stdout:
            while True:
                number, value, fault = pickle.load(process.stdout)
                with self._lock:
                    answer = self._open.pop(number).answer
                if fault:
                    _log.error("The coach failed:\n%s", fault)
                    answer.set_exception(CoachUnavailable(because("coach.failed")))
                else:
                    answer.set_result(value)
        outbox.put(None)
        process.kill()
        process.wait()
        with self._lock:
            orphans = list(self._open.values())
            self._process, self._open, self._warming = None, {}, {}
        for ticket in orphans:
            ticket.answer.set_exception(CoachUnavailable(because("coach.failed")))
