"""Writing all of a player's games to one file."""

import json
from collections.abc import Iterator
from dataclasses import asdict, replace
from hashlib import sha256
from typing import Any

from sqlalchemy import Row, select

from lucie.rules import Record, shuffled_layout
from lucie.store import players, records
from lucie.store.archive import (
    FORMAT,
    MOMENT_FIELDS,
    PLAIN_FIELDS,
    VERSION,
    ArchivedGame,
    as_time,
    canonical,
)
from lucie.store.database import Database, Rows, now
from lucie.store.schema import results, tables

_BATCH = 500


def export(database: Database, player: int) -> Iterator[str]:
    """The file's text, in parts. If the database fails midway, no import accepts the rest."""
    settings = asdict(players.settings_of(database, player))
    head = {"format": FORMAT, "version": VERSION, "exported_at": as_time(now())}
    yield f'{json.dumps(head | {"settings": settings})[:-1]},\n"games": ['
    checksum = sha256(canonical(settings))
    unreadable, separator = [], "\n"
    for rows in _batches(database, player):
        lines = []
        for row in rows:
            try:
                game = _exported(row)
                checked = ArchivedGame.model_validate(game)
            except (ValueError, TypeError, AttributeError, OverflowError):
                # Kept for mending by hand, but a secret number stays secret.
                hidden = () if row.closed_at or row.known else ("number",)
                parts = ("id", *records.Written._fields)
                unreadable.append({k: str(getattr(row, k)) for k in parts if k not in hidden})
                continue
            checksum.update(canonical(checked.model_dump()))
            lines.append(separator + json.dumps(game))
            separator = ",\n"
        yield "".join(lines)
    tail = {"unreadable": unreadable, "checksum": checksum.hexdigest()}
    yield f"\n],\n{json.dumps(tail)[1:]}\n"


def _batches(database: Database, player: int) -> Iterator[Rows]:
    games = (
        select(tables, results.c.score, results.c.name, results.c.listed)
        .select_from(tables.outerjoin(results))
        .where(tables.c.player == player)
        .where(
            results.c.serial.is_not(None)
            | (tables.c.closed_at.is_(None) & (tables.c.played | tables.c.borrowed))
        )
        .order_by(tables.c.id)
        .limit(_BATCH)
    )
    last = ""
    while rows := database.rows(games.where(tables.c.id > last)):
        yield rows
        last = rows[-1].id


def _exported(row: Row[Any]) -> dict[str, Any]:
    stored = row._asdict()
    written = records.Written(*(stored[name] for name in records.Written._fields))
    if written.checksum != row.checksum:
        record = records.read(written)
        if row.score not in (None, record.position.score):
            raise ValueError("The record no longer gives its result")
    game = {name: stored[name] for name in PLAIN_FIELDS}
    if row.closed_at is None and not row.known:
        written = records.write(_without_number(records.read(written)))
    game |= written._asdict()
    game |= {name: stored[name] and as_time(stored[name]) for name in MOMENT_FIELDS}
    game |= {"score": row.score, "listed": bool(row.listed)}
    return game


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
