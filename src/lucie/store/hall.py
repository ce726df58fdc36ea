"""The Halls of Fame, which all players share."""

from typing import Any

from sqlalchemy import ColumnElement, func, select, true, tuple_, update

from lucie.keeping.model.attempts import List, Summary
from lucie.store import rows
from lucie.store.database import Database
from lucie.store.players import OWNER, next_version
from lucie.store.schema import attempts, results

_ENTRIES = rows.WITH_RESULTS.add_columns(results.c.player)
_AFTER_SCORE = results.c.moves, results.c.ended_at, results.c.serial


def entries(
    database: Database, game: str, list: List, most: int, *, imported: bool
) -> list[tuple[int, Summary]]:
    found = _ENTRIES.where(*_in_hall(game, list))
    if not imported:
        found = found.where(~attempts.c.imported)
    first = found.order_by(results.c.score.desc(), *_AFTER_SCORE).limit(most)
    return [(row[-1], rows.summary_of(row)) for row in database.rows(first)]


def place(database: Database, entry: Summary, *, imported: bool) -> int:
    result = entry.result
    assert result
    in_hall = _in_hall(entry.game, entry.list)
    higher = results.c.score > result.score
    earlier = tuple_(*_AFTER_SCORE) < (result.moves, result.ended_at, entry.serial)
    level = (results.c.score == result.score) & earlier
    # Two ranges of one index, so that no row is read however many are ahead.
    first, second = (
        select(func.count()).select_from(results).where(*in_hall, ahead).scalar_subquery()
        for ahead in (higher, level)
    )
    place: int = 1 + database.rows(select(first + second))[0][0]
    if not imported:
        # Only the owner has imported entries, from before the site was opened to others.
        own = select(results.c.serial).where(
            results.c.player == OWNER, *in_hall[1:], higher | level
        )
        left_out = own.join(attempts).where(attempts.c.imported, results.c.name.is_not(None))
        place -= sum(row.listed for row in database.rows(left_out.add_columns(results.c.listed)))
    return place


def strike(database: Database, entry: int) -> Summary | None:
    """Take an entry out of its Hall of Fame for good. Its player keeps the game."""
    is_it = results.c.serial == entry, results.c.listed
    for row in database.rows(_ENTRIES.where(*is_it)):
        with database.transaction() as transaction:
            next_version(transaction, row[-1])
            transaction.change(update(results).where(*is_it), {"listed": False})
        return rows.summary_of(row)
    return None


def _in_hall(game: str, list: List) -> tuple[ColumnElement[Any], ...]:
    return results.c.listed == true(), results.c.game == game, results.c.list == list
