"""Carrying out an action on a table, and committing it."""

from contextlib import suppress

from lucie.rules import Refused
from lucie.server import life, seating
from lucie.server.schemas import Act
from lucie.server.visit import Visit, persistently
from lucie.store import tables
from lucie.store.errors import Overtaken
from lucie.store.table import Found, Table


def carry_out(visit: Visit, id: str, act: Act) -> Found:
    if act.action == "time":
        tables.add_time(visit.database, visit.player, id, life.thinking_time(act))
        return visit.find(id)
    remembered = visit.site.recent.get(visit.player, id)
    if remembered and (found := _from_memory(visit, remembered, act)):
        return found
    return persistently(lambda: _on(visit, visit.find_at(id, act.revision), act))


def _from_memory(visit: Visit, found: Found, act: Act) -> Found | None:
    """The usual move, in one statement. Only what the database holds may refuse one."""
    before = found.table
    if before.revision == act.revision and not before.closed and act.action in life.PLAY:
        try:
            after = _acted(visit, found, act)
        except Refused:
            return None
        if not after.closed:
            with suppress(Overtaken):
                return _advance(visit, found, after)
    return None


def _on(visit: Visit, found: Found, act: Act) -> Found:
    before = found.table
    if before.closed and act.action in life.PLAY:
        return seating.play_on_copy(visit, found, act)
    after = _acted(visit, found, act)
    if after is before:
        return found
    if not after.closed and after.list == before.list:
        return _advance(visit, found, after)
    with visit.database.transaction() as transaction:
        tables.save(transaction, before, after)
        return visit.find(before.id, transaction)  # with its new Best


def _acted(visit: Visit, found: Found, act: Act) -> Table:
    auto_home = found.settings.auto_home(found.table.record.game)
    return life.acted(found.table, act, auto_home=auto_home, public=visit.public)


def _advance(visit: Visit, found: Found, after: Table) -> Found:
    found = tables.advance(visit.database, found, after)
    visit.site.recent.keep(found)
    return found
