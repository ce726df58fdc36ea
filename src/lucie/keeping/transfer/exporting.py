"""Writing all of a player's games to one file."""

import json
from collections.abc import Iterator
from dataclasses import replace
from hashlib import sha256
from typing import Any

from lucie.keeping.model import documents, packed_records
from lucie.keeping.model.shapes import checked
from lucie.keeping.model.values import as_time
from lucie.keeping.ports.player import Player
from lucie.keeping.ports.store import Stored
from lucie.keeping.transfer import file_format
from lucie.keeping.uses import loading
from lucie.rules import Record, shuffled_layout

_BATCH = 200


def export(player: Player) -> Iterator[str]:
    """Everything of the player's, as one file. If the store fails midway, no import accepts it."""
    kept = {each.name: loading.document(player, each) for each in documents.DOCUMENTS}
    ids = player.store.ids()
    head = {"format": file_format.FORMAT, "version": file_format.VERSION}
    head |= {"exported_at": as_time(player.now()), **kept}
    yield f'{json.dumps(head)[:-1]},\n"games": ['
    checksum = sha256(b"".join(file_format.canonical(kept[name]) for name in sorted(kept)))
    unreadable, separator = [], "\n"
    for first in range(0, len(ids), _BATCH):
        lines = []
        for stored in player.meter.paced(player.store.load(ids[first : first + _BATCH])):
            if not (stored.summary.result or stored.summary.in_progress):
                continue
            try:
                game = _exported(player, stored)
                checksum.update(file_format.canonical(checked(file_format.FileGame, game)))
            except (ValueError, TypeError, AttributeError, OverflowError):
                unreadable.append(_remains(stored))
                continue
            lines.append(separator + json.dumps(game))
            separator = ",\n"
        yield "".join(lines)
    tail = {"unreadable": unreadable, "checksum": checksum.hexdigest()}
    yield f"\n],\n{json.dumps(tail)[1:]}\n"


def _exported(player: Player, stored: Stored) -> dict[str, Any]:
    summary, text = stored.summary, stored.packed
    score = summary.result.score if summary.result else None
    if summary.secret or text.checksum != stored.checksum:
        record = packed_records.unpack(text, paced=player.meter.paced)
        if score not in (None, record.position.score):
            raise ValueError("The record no longer gives its result")
        if summary.secret:
            text = packed_records.pack(_without_number(record))
    game = {key: getattr(summary, fact) for key, fact in file_format.FACT_KEYS.items()}
    game |= text._asdict()
    game |= {key: (at := getattr(summary, key)) and as_time(at) for key in file_format.MOMENT_KEYS}
    if not summary.closed:
        game["touched_at"] = as_time(summary.latest_at)
    return game | {"score": score if summary.closed else None}


def _remains(stored: Stored) -> dict[str, str]:
    """A damaged attempt, for mending by hand. A secret number stays secret."""
    parts = {"id": stored.summary.id, **stored.packed._asdict()}
    if stored.summary.secret:
        del parts["number"]
    return {key: str(value) for key, value in parts.items()}


def _without_number(record: Record) -> Record:
    """The same game from its board, holding only the shuffles that the player has seen."""
    number = record.number
    if number is None:
        return record
    actions = [
        action._replace(layout=shuffled_layout(position, number))
        if record.is_shuffle(action.move)
        else action
        for action, position in zip(record.actions, record.positions, strict=False)
    ]
    return replace(record, number=None, actions=tuple(actions))
