"""Carrying out an action on a table, and committing it."""

from typing import Any

from fastapi.concurrency import run_in_threadpool

from lucie.rules import Refused
from lucie.server import life, seating
from lucie.server.schemas import Act
from lucie.server.views import table_view
from lucie.server.visit import Visit, persistently
from lucie.store import tables
from lucie.store.table import Found, Table


async def carry_out(visit: Visit, id: str, act: Act) -> dict[str, Any]:
    """The table's view after the action."""
    if found := await _from_memory(visit, id, act):
        return table_view(found, None, public=visit.public)
    return await run_in_threadpool(
        lambda: visit.view(persistently(lambda: _from_database(visit, id, act)))
    )


async def _from_memory(visit: Visit, id: str, act: Act) -> Found | None:
    """The usual move, in one statement. Only what the database holds may refuse one."""
    found = visit.remembered(id)
    if not found or found.table.revision != act.revision or found.table.closed:
        return None
    if act.action not in life.PLAY or act.layout is not None:
        return None
    try:
        after = _acted(visit, found, act)
    except Refused:
        return None
    if after.closed or not await visit.site.batches.advance(found, after):
        return None
    found = found._replace(table=after)
    visit.site.recent.keep(found)
    return found


def _from_database(visit: Visit, id: str, act: Act) -> Found:
    if act.action == "time":
        tables.add_time(visit.database, visit.player, id, life.thinking_time(act))
        return visit.find(id)
    found = visit.find_at(id, act.revision)
    before = found.table
    if before.closed and act.action in life.PLAY:
        return seating.play_on_copy(visit, found, act)
    after = _acted(visit, found, act)
    if after is before:
        return found
    if not after.closed and after.list == before.list:
        tables.save(visit.database, before, after)
        found = found._replace(table=after)
        visit.site.recent.keep(found)
        return found
    with visit.database.transaction() as transaction:
        tables.save(transaction, before, after)
        return visit.find(id, transaction)  # with its new Best


def _acted(visit: Visit, found: Found, act: Act) -> Table:
    auto_home = found.settings.auto_home(found.table.record.game)
    return life.acted(found.table, act, auto_home=auto_home, public=visit.public)
