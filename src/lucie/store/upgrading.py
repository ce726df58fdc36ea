"""Opening a database: it is created, brought up to date, or refused and left untouched."""

import logging
import sqlite3
from contextlib import suppress
from itertools import count
from pathlib import Path

from sqlalchemy import inspect, text

from lucie.keeping.ports.store import Unavailable
from lucie.messages import say
from lucie.rules import because
from lucie.store import files
from lucie.store.database import Database, Transaction
from lucie.store.errors import Unusable
from lucie.store.schema import REVISIONS, metadata

MIGRATIONS = Path(__file__).parent / "migrations"

_MIGRATING = 0x4C75636965  # PostgreSQL's advisory lock: "Lucie"
_log = logging.getLogger("lucie")


def open_database(url: str | None = None, *, create: bool = True) -> Database:
    database = Database(url)
    try:
        _prepare(database, create)
    except Unavailable as failure:
        database.close()
        cause = str(failure.__cause__ or say(failure.reason)).partition("\n")[0]
        raise Unusable(because("database.closed", name=database.name, cause=cause)) from None
    except BaseException:
        database.close()
        raise
    return database


def back_up(url: str | None, target: Path) -> None:
    """Copy a SQLite database as it is, also while it is being served."""
    database = Database(url)
    if not database.file:
        raise Unusable(because("database.use-pg-dump"))
    if files.revision_of(database.file) is None:
        raise Unusable(because("database.missing", name=database.name))
    if target.exists():
        raise Unusable(because("database.exists", name=str(target)))
    if not target.parent.is_dir():
        raise Unusable(because("database.no-folder", name=str(target.parent)))
    files.copy(database.file, target)


def _prepare(database: Database, create: bool) -> None:
    if database.file:
        revision = files.revision_of(database.file)
    else:
        with database.transaction() as transaction:
            revision = _revision(transaction)
    if revision is None and not create:
        raise Unusable(because("database.missing", name=database.name))
    if revision not in (None, *REVISIONS):
        raise Unusable(because("database.newer", name=database.name))
    if revision != REVISIONS[-1]:
        _migrate(database)
        database.close()  # the next connection has its usual settings again
    if database.file:
        # A file that is locked or read-only today still shows its games.
        with suppress(sqlite3.OperationalError):
            files.use_write_ahead_log(database.file)


def _migrate(database: Database) -> None:
    if database.file:
        database.file.parent.mkdir(parents=True, exist_ok=True)
        # SQLite alters a table by copying and dropping it, which must not delete what refers to it.
        database.change(text("PRAGMA foreign_keys = OFF"))
    with database.transaction() as transaction:
        if not database.file:
            transaction.change(text("SET LOCAL lock_timeout = 0"))
            transaction.rows(text(f"SELECT pg_advisory_xact_lock({_MIGRATING})"))
        # Read again: another server may have started at the same moment.
        revision = _revision(transaction)
        if database.file and revision is None:
            _create(transaction)
        elif revision != REVISIONS[-1]:
            if database.file:
                _keep_copy(database.file, str(revision))
            run_migrations(transaction)


def run_migrations(transaction: Transaction) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": transaction.connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")


def _create(transaction: Transaction) -> None:
    """What the migrations would make, as a test checks. Loading Alembic slows a first start."""
    metadata.create_all(transaction.connection)
    transaction.change(text("CREATE TABLE alembic_version (version_num VARCHAR(32) PRIMARY KEY)"))
    transaction.change(text("INSERT INTO alembic_version VALUES (:last)"), {"last": REVISIONS[-1]})


def _revision(transaction: Transaction) -> str | None:
    if not inspect(transaction.connection).has_table("alembic_version"):
        return None
    stamps = transaction.rows(text("SELECT version_num FROM alembic_version"))
    return str(stamps[0][0]) if stamps else None


def _keep_copy(file: Path, revision: str) -> None:
    names = (f"{file.name}.{revision}{f'-{n}' if n > 1 else ''}.bak" for n in count(1))
    target = next(path for path in map(file.with_name, names) if not path.exists())
    files.copy(file, target)
    _log.warning("Upgrading the database. A copy of it as it was is at %s", target)
