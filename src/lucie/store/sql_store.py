"""One player's `Store`. Every query but the Hall of Fame's names the player."""

from collections.abc import Collection, Iterable, Sequence
from functools import cache
from typing import Any

from sqlalchemy import Executable, Select, bindparam, func, select, true, tuple_

from lucie.keeping.model.attempts import List, Summary
from lucie.keeping.ports.store import Change, Counted, Overtaken, Profile, Stored
from lucie.store import hall, rows, writing
from lucie.store.database import Database, Rows
from lucie.store.players import OWNER, erase
from lucie.store.schema import IS_PASTED, attempts, documents, players, results

_BATCH = 500
_OWN_ATTEMPT = attempts.c.player == bindparam("whose")
_OWN_RESULT = results.c.player == bindparam("whose")
_COUNTED = _OWN_RESULT, results.c.game == bindparam("in_game"), results.c.counted == true()

_PROFILE = select(*(players.c[name] for name in Profile._fields)).where(
    players.c.id == bindparam("whose")
)
_DOCUMENT = select(documents.c.text).where(
    documents.c.player == bindparam("whose"), documents.c.name == bindparam("which")
)
_LOAD_ONE = rows.WHOLE.where(_OWN_ATTEMPT, attempts.c.id == bindparam("which"))
_LOAD = rows.WHOLE.where(_OWN_ATTEMPT, attempts.c.id.in_(bindparam("ids", expanding=True)))
_IDS = select(attempts.c.id).where(_OWN_ATTEMPT)
_BY_TOKEN = _IDS.where(attempts.c.token == bindparam("sent"))
_GAMES = select(results.c.game).where(_OWN_RESULT).distinct()
_BEST = select(func.max(results.c.score)).where(*_COUNTED, results.c.list == bindparam("in_list"))


@cache  # building a statement takes longer than running it
def _resumable(of_one_game: bool, most: int | None) -> Select[Any]:
    found = rows.SUMMARIES.where(_OWN_ATTEMPT, attempts.c.resumable == true())
    if of_one_game:
        found = found.where(attempts.c.game == bindparam("in_game"))
    return found.order_by(attempts.c.touched_at.desc(), attempts.c.serial.desc()).limit(most)


class SqlStore:
    def __init__(self, database: Database, player: int) -> None:
        self._database, self.player = database, player

    def profile(self) -> Profile | None:
        if found := self._rows(_PROFILE):
            return Profile(*found[0])
        return Profile() if self.player == OWNER else None  # whose row comes with a first change

    def commit(self, change: Change) -> None:
        if writing.commit(self._database, [(self.player, change)]) != [True]:
            raise Overtaken

    def erase(self) -> None:
        erase(self._database, self.player)

    def document(self, name: str) -> str | None:
        return next((text for (text,) in self._rows(_DOCUMENT, which=name)), None)

    def load(self, ids: Collection[str]) -> Sequence[Stored]:
        wanted = sorted(ids)
        if len(wanted) == 1:
            return list(map(rows.stored_of, self._rows(_LOAD_ONE, which=wanted[0])))
        batches = (wanted[first : first + _BATCH] for first in range(0, len(wanted), _BATCH))
        found = (rows.stored_of(row) for batch in batches for row in self._rows(_LOAD, ids=batch))
        return sorted(found, key=lambda stored: stored.summary.id)

    def ids(self) -> Sequence[str]:
        # Sorted here, since each database has its own idea of the order of text.
        return sorted(id for (id,) in self._rows(_IDS))

    def opened_by(self, token: str) -> str | None:
        return next((id for (id,) in self._rows(_BY_TOKEN, sent=token)), None)

    def pasted(self, checksum: int) -> Sequence[Stored]:
        found = rows.WHOLE.where(_OWN_ATTEMPT, attempts.c.checksum == checksum, IS_PASTED)
        return list(map(rows.stored_of, self._rows(found.order_by(attempts.c.serial))))

    def resumable(self, game: str | None, most: int | None = None) -> Iterable[Summary]:
        return self._summaries(_resumable(game is not None, most), in_game=game)

    def dated(self, game: str, day: str | None = None) -> Iterable[Summary]:
        on_day = attempts.c.day.is_not(None) if day is None else attempts.c.day == day
        found = rows.SUMMARIES.where(_OWN_ATTEMPT, attempts.c.game == game, on_day)
        order = attempts.c.day, attempts.c.started_at, attempts.c.serial
        return self._summaries(found.order_by(*order))

    def best(self, game: str, list: List) -> int | None:
        best: int | None = self._rows(_BEST, in_game=game, in_list=list)[0][0]
        return best

    def counted(self, game: str) -> Iterable[Counted]:
        found = select(*(results.c[name] for name in Counted._fields)).where(*_COUNTED)
        in_order = found.order_by(results.c.ended_at, results.c.serial)
        return map(Counted._make, self._rows(in_order, in_game=game))

    def history(
        self, game: str | None, before: tuple[int, int] | None, most: int
    ) -> Sequence[Summary]:
        page = rows.WITH_RESULTS.where(_OWN_RESULT)
        if game:
            page = page.where(results.c.game == game)
        if before:
            page = page.where(tuple_(results.c.ended_at, results.c.serial) < before)
        latest = page.order_by(results.c.ended_at.desc(), results.c.serial.desc())
        return list(self._summaries(latest.limit(most)))

    def games(self) -> Collection[str]:
        return {game for (game,) in self._rows(_GAMES)}

    def count(self) -> int:
        return int(self._rows(select(func.count()).where(_OWN_RESULT))[0][0])

    def hall(
        self, game: str, list: List, most: int, *, imported: bool
    ) -> Sequence[tuple[int, Summary]]:
        return hall.entries(self._database, game, list, most, imported=imported)

    def place(self, entry: Summary, *, imported: bool) -> int:
        return hall.place(self._database, entry, imported=imported)

    def _summaries(self, statement: Select[Any], **values: object) -> Iterable[Summary]:
        return map(rows.summary_of, self._rows(statement, **values))

    def _rows(self, statement: Executable, **values: object) -> Rows:
        return self._database.rows(statement, {"whose": self.player, **values})
