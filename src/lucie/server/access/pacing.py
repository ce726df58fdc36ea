"""Sharing one worker fairly. Python runs one thread at a time, so long work must make room."""

import asyncio
import threading
import time
from collections.abc import Hashable, Mapping
from weakref import WeakValueDictionary

from lucie.keeping.ports.player import Cost, Meter
from lucie.server.access.limits import Rate

_FREE_SECONDS = 0.01  # of work, before a request is slowed
_SLICE_SECONDS = 0.0005
_REST = 2  # times as long as the work
_BUSY_REST = 60  # in its place, while the worker is busy
_BUSY = 0.5  # of the time
_SAMPLE_SECONDS = 0.1
_COMPANY_SECONDS = 0.1  # after another player's request has come in


class Traffic:
    """Who is using the worker just now."""

    def __init__(self) -> None:
        self._turns: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()
        self._last: tuple[Hashable, float] = None, float("-inf")
        self._other_at = float("-inf")  # of the last request by anybody but the last caller
        self._resting = threading.Lock()
        self._sampled, self._is_busy = (time.monotonic(), time.process_time()), False

    def note(self, who: Hashable) -> None:
        if who != self._last[0]:
            self._other_at = self._last[1]
        self._last = who, time.monotonic()

    def has_company(self, who: Hashable) -> bool:
        last, at = self._last
        return time.monotonic() - (self._other_at if last == who else at) < _COMPANY_SECONDS

    def rest(self) -> None:
        """After a slice of work. In turn, so that many long requests take little more than one."""
        with self._resting:
            (then, used_then), now, used = self._sampled, time.monotonic(), time.process_time()
            if now - then > _SAMPLE_SECONDS:
                self._sampled, self._is_busy = (now, used), used - used_then > _BUSY * (now - then)
            time.sleep(_SLICE_SECONDS * (_BUSY_REST if self._is_busy else _REST))

    def turn(self, who: Hashable) -> asyncio.Lock:
        """Held while working for a player, so that many connections get no more than one."""
        return self._turns.setdefault(who, asyncio.Lock())


class SharedMeter(Meter):
    """One request's: it charges the player's allowances, and rests while others are playing."""

    def __init__(self, traffic: Traffic, who: Hashable, rates: Mapping[Cost, Rate]) -> None:
        self._traffic, self._who, self._rates = traffic, who, rates
        self.payer: Hashable = who
        self._since, self._slice = 0.0, _FREE_SECONDS

    def charge(self, cost: Cost, count: int = 1) -> None:
        self._rates[cost].spend(self.payer, count)

    def begin(self) -> None:
        """Called in each thread that takes up the request."""
        self._since = time.thread_time()

    def pause(self) -> None:
        worked = time.thread_time() - self._since
        if worked < self._slice:
            return
        if self._traffic.has_company(self._who):
            self._traffic.rest()
            if worked > 2 * _SLICE_SECONDS:  # it could not pause sooner
                time.sleep(_REST * (worked - _SLICE_SECONDS))
        self._since, self._slice = time.thread_time(), _SLICE_SECONDS
