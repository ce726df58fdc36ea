"""Carrying out an action on a table, and committing it."""

from lucie.server import life, seating
from lucie.server.schemas import Act
from lucie.server.visit import Visit, persistently
from lucie.store import tables
from lucie.store.table import Found, Table


def carry_out(visit: Visit, id: str, act: Act) -> Found:
    return persistently(lambda: _attempt(visit, id, act))


def _attempt(visit: Visit, id: str, act: Act) -> Found:
    if act.action == "time":
        tables.add_time(visit.database, visit.player, id, life.thinking_time(act))
        return visit.find(id)
    found = visit.find_at(id, act.revision)
    before = found.table
    if before.closed and act.action in life.PLAY:
        return seating.play_on_copy(visit, found, act)
    after = acted(visit, found, act)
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


def acted(visit: Visit, found: Found, act: Act) -> Table:
    auto_home = found.settings.auto_home(found.table.record.game)
    return life.acted(found.table, act, auto_home=auto_home, public=visit.public)
