"""The server's end of the coach's process: bounded, started when first needed, and replaceable."""

import json
import logging
import os
import subprocess
import sys
from collections import Counter
from concurrent.futures import Future
from contextlib import suppress
from itertools import count
from queue import SimpleQueue
from threading import Lock, Thread
from typing import Any, NamedTuple

from lucie.coach.questions import Question
from lucie.keeping.ports.store import Unavailable
from lucie.rules import because
from lucie.server.coach.process import Lane
from lucie.server.wire.answers import encoded_in_pieces

_Outbox = SimpleQueue[dict[str, object] | None]
_log = logging.getLogger(__name__)


class Ticket(NamedTuple):
    number: int
    lane: Lane
    answer: Future[Any]


class CoachPool:
    """Safe to use from any thread; no method waits for the process."""

    def __init__(self, module: str = "lucie.coach.dispatch") -> None:
        """The process answers with that module's `answer`."""
        self._program = f"import {module} as coach, {Lane.__module__} as it; it.main(coach.answer)"
        self._lock = Lock()
        self._numbers = count()
        self._process: subprocess.Popen[bytes] | None = None
        self._outbox: _Outbox = SimpleQueue()
        self._open: dict[int, Ticket] = {}
        self._warming: dict[str, Ticket] = {}

    def submit(self, lane: Lane, question: Question) -> Ticket:
        with self._lock:
            return self._submit(lane, question)

    def warm_up(self, game: str) -> Future[Any]:
        """Warm a game's solver once in the life of a process, or again if it failed."""
        with self._lock:
            ticket = self._warming.get(game)
            if not ticket or (ticket.answer.done() and ticket.answer.exception()):
                ticket = self._submit(Lane.WARMING, {"name": "warm-up", "game": game})
                self._warming[game] = ticket
            return ticket.answer

    def drop(self, ticket: Ticket) -> None:
        """Stop the work on a question. Its place stays taken until it has really stopped."""
        if not ticket.answer.done():
            self._outbox.put({"number": ticket.number})

    def close(self) -> None:
        if process := self._process:
            process.kill()  # it holds nothing that could be lost
            process.wait()

    def _submit(self, lane: Lane, question: Question) -> Ticket:
        taken = Counter(ticket.lane for ticket in self._open.values())
        if taken[lane] >= lane.value.places:
            raise Unavailable(because("coach.busy"))
        if self._process is None:
            self._start()
        ticket = Ticket(next(self._numbers), lane, Future())
        ticket.answer.set_running_or_notify_cancel()  # so that only `drop` can end it
        self._open[ticket.number] = ticket
        self._outbox.put({"number": ticket.number, "lane": lane.name, "question": question})
        return ticket

    def _start(self) -> None:
        try:
            # Not `multiprocessing`: its children import the main program again, cannot be told
            # to drop a running search, and outlive a parent that is killed.
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", self._program],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
                process_group=0,  # spared the terminal's Ctrl-C even while it starts
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        except OSError as error:
            _log.error("The coach's process could not start: %s", error)
            raise Unavailable(because("coach.failed")) from error
        self._outbox = SimpleQueue()
        for work in (self._send, self._receive):
            Thread(target=work, args=(self._process, self._outbox), daemon=True).start()

    def _send(self, process: subprocess.Popen[bytes], outbox: _Outbox) -> None:
        assert process.stdin
        with suppress(OSError), process.stdin:
            while order := outbox.get():
                process.stdin.write(encoded_in_pieces(order) + b"\n")
                process.stdin.flush()

    def _receive(self, process: subprocess.Popen[bytes], outbox: _Outbox) -> None:
        assert process.stdout
        with suppress(ValueError), process.stdout:  # a line cut short by its death
            for line in process.stdout:
                said = json.loads(line)
                with self._lock:
                    answer = self._open.pop(said["number"]).answer
                if "fault" in said:
                    _log.error("The coach failed:\n%s", said["fault"])
                    answer.set_exception(Unavailable(because("coach.failed")))
                else:
                    answer.set_result(said["answer"])
        outbox.put(None)
        process.kill()
        process.wait()
        with self._lock:
            orphans = list(self._open.values())
            self._process, self._open, self._warming = None, {}, {}
        for ticket in orphans:
            ticket.answer.set_exception(Unavailable(because("coach.failed")))
