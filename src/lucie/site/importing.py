"""An import in slices, between which the keeper answers moves. The coach replays a share of it."""

import json
import time
from contextlib import suppress
from typing import Any

from lucie.keeping.ports.player import Player
from lucie.keeping.transfer.importing import Import, arrival_of
from lucie.keeping.transfer.planning import Arrival
from lucie.rules import Refused
from lucie.site.store import stored_in, text_of

_SLICE_SECONDS = 0.05
_GAMES_A_LOAN = 40


def work_on(work: Import, replayed: list[str]) -> None:
    """For one slice. `replayed` has the coach's answers since the last."""
    for answer in replayed:
        for place, text, counts_as in json.loads(answer):
            work.take_back(place, Arrival(None, stored_in(text), tuple(counts_as)))
    deadline = time.monotonic() + _SLICE_SECONDS
    while work.prepared < 1 and time.monotonic() < deadline:
        work.prepare()


def loans(work: Import, count: int) -> list[str]:
    """At most so many, each for `replay`."""
    return [json.dumps(games) for _ in range(count) if (games := work.lend(_GAMES_A_LOAN))]


def replay(player: Player, loan: str) -> str:
    """In the coach's worker. A game with a fault is left to the keeper, which will name it."""
    found: list[Any] = []
    for place, raw in json.loads(loan):
        with suppress(Refused):
            arrival = arrival_of(player, raw)
            found.append((place, text_of(arrival.new), arrival.counts_as))
    return json.dumps(found)
