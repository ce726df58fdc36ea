"""Connections and transactions, and the database's failures in a player's words."""

import logging
import os
import shutil
import sqlite3
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Protocol

from platformdirs import user_data_path
from sqlalchemy import (
    URL,
    Connection,
    CursorResult,
    Engine,
    Executable,
    create_engine,
    event,
    exc,
    make_url,
    text,
)

from lucie.keeping.ports.store import Unavailable
from lucie.rules import because
from lucie.store import checkpoints
from lucie.store.errors import Unusable

PATIENCE = 3  # seconds to wait for a lock or a connection

Values = Mapping[str, Any]
Rows = Sequence[Any]  # named tuples

_BEGIN, _BEGIN_WRITING = text("BEGIN"), text("BEGIN IMMEDIATE")
_FAILURES = (exc.DBAPIError, exc.TimeoutError, sqlite3.Error)
_CAUSES = {
    "SQLITE_BUSY": "store.locked",
    "SQLITE_LOCKED": "store.locked",
    "SQLITE_FULL": "store.full",
    "SQLITE_IOERR": "store.disk",
    "SQLITE_READONLY": "store.read-only",
    "SQLITE_CORRUPT": "store.damaged",
    "SQLITE_NOTADB": "store.damaged",
    # PostgreSQL's error codes
    "25006": "store.read-only",
    "40P01": "store.locked",
    "53100": "store.full",
    "55P03": "store.locked",
    "XX001": "store.damaged",
}

_log = logging.getLogger("lucie")


def now() -> int:
    """This moment, as the database writes moments."""
    return time.time_ns() // 1000


class Session(Protocol):
    """The database itself, where each statement commits, or a transaction in it."""

    def rows(self, statement: Executable, values: Values | None = None) -> Rows: ...

    def change(self, statement: Executable, values: Values | None = None) -> int:
        """Run the statement, and say how many rows it changed."""


class Transaction:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection

    def rows(self, statement: Executable, values: Values | None = None) -> Rows:
        return self.connection.execute(statement, values).all()

    def change(self, statement: Executable, values: Values | None = None) -> int:
        return self.connection.execute(statement, values).rowcount

    def change_each(self, statement: Executable, rows: Sequence[Values]) -> int:
        return self.connection.execute(statement, rows).rowcount if rows else 0

    def add(self, insert: Executable, values: Values) -> int:
        """Insert a row, and give its new key."""
        key = self.connection.execute(insert, values).inserted_primary_key
        assert key is not None
        return int(key[0])


class Database:
    def __init__(self, url: str | None = None) -> None:
        """The database at a SQLAlchemy URL, or the user's own. Nothing is opened yet."""
        self.url = _checked_url(url)
        self.file = _file_of(self.url)
        self.name = str(self.file or self.url.set(query={}))  # a URL prints with no password
        self._engine = _sqlite(self.url, self.file) if self.file else _postgresql(self.url)
        # SQLite has one writer, and its own wait for a turn sleeps far longer than a write takes.
        self._turn = threading.Lock() if self.file else None
        # Beside the file itself, not beside a link to it.
        self._log = Path(f"{os.path.realpath(self.file)}-wal") if self.file else None

    def rows(self, statement: Executable, values: Values | None = None) -> Rows:
        with self._explained(), self._engine.connect() as connection:
            return _first(connection, statement, values).all()

    def change(self, statement: Executable, values: Values | None = None) -> int:
        with self._writing(), self._engine.connect() as connection:
            return _first(connection, statement, values).rowcount

    @contextmanager
    def transaction(self) -> Iterator[Transaction]:
        """Changes that are committed together on leaving, or not at all."""
        with self._writing(), self._begun(_BEGIN_WRITING if self.file else _BEGIN) as begun:
            yield begun

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def _begun(self, begin: Executable) -> Iterator[Transaction]:
        with self._engine.connect() as connection:
            _first(connection, begin, None)
            try:
                yield Transaction(connection)
                connection.exec_driver_sql("COMMIT")
            except BaseException:
                # The driver's own rollback, which minds no transaction that has already ended.
                if not connection.invalidated:
                    connection.connection.rollback()
                raise

    @contextmanager
    def _writing(self) -> Iterator[None]:
        if self._turn and not self._turn.acquire(timeout=PATIENCE):
            raise Unavailable(because("store.locked"))
        try:
            with self._explained():
                yield
            if self._log:
                checkpoints.fold_log_if_long(self._engine, self._log)
        finally:
            if self._turn:
                self._turn.release()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except _FAILURES as error:
            cause = getattr(error, "orig", error)
            code = failure_code(cause)
            # Only the first line: PostgreSQL's further ones may quote a row.
            _log.error("The database failed: %s", str(cause).partition("\n")[0])
            if self.file and code != "store.locked":
                # A file opened while it was read-only stays so until it is opened again.
                self._engine.dispose()
            raise Unavailable(because(code)) from cause


def _first(
    connection: Connection, statement: Executable, values: Values | None
) -> CursorResult[Any]:
    """After PostgreSQL restarts, the pool's connections are dead but a new one works."""
    try:
        return connection.execute(statement, values)
    except exc.DBAPIError as error:
        if not error.connection_invalidated:
            raise
    connection.rollback()
    return connection.execute(statement, values)


def failure_code(error: BaseException) -> str:
    """The message for a driver's error."""
    sqlite_name = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
    return _CAUSES.get(sqlite_name or getattr(error, "sqlstate", ""), "store.unreachable")


def _checked_url(written: str | None) -> URL:
    if written is None:
        folder = user_data_path("lucie", appauthor=False)
        return URL.create("sqlite", database=str(folder / "lucie.db"))
    try:
        url = make_url(written)
    except (exc.ArgumentError, ValueError):
        raise Unusable(because("database.url")) from None
    if url.drivername in ("postgres", "postgresql", "postgresql+psycopg"):
        return url.set(drivername="postgresql+psycopg")
    if url.drivername not in ("sqlite", "sqlite+pysqlite"):
        raise Unusable(because("database.kind", kind=url.drivername))
    if url.host or url.username or url.port:
        raise Unusable(because("database.url"))
    if url.database in (None, "", ":memory:") or "uri" in url.query:
        raise Unusable(because("database.no-file"))
    return url.set(query={})  # the driver's options are ours to set


def _file_of(url: URL) -> Path | None:
    is_file = url.get_backend_name() == "sqlite"
    return Path(str(url.database)).expanduser().absolute() if is_file else None


def _engine(url: URL, **connect_args: Any) -> Engine:
    # With autocommit a read is one statement, with no BEGIN and COMMIT to send around it.
    return create_engine(
        url,
        connect_args=connect_args,
        isolation_level="AUTOCOMMIT",
        hide_parameters=True,
        pool_reset_on_return=None,
        pool_size=12,
        max_overflow=4,
        pool_timeout=PATIENCE,
        pool_use_lifo=True,
    )


def _sqlite(url: URL, file: Path) -> Engine:
    engine = _engine(url.set(database=str(file)), timeout=PATIENCE)

    @event.listens_for(engine, "do_connect")
    def mend_permissions(*_: object) -> None:
        # SQLite made this file as read-only as the database then was, and would leave it so.
        with suppress(OSError):
            shutil.copymode(file, f"{file}-shm")

    @event.listens_for(engine, "connect")
    def prepare(connection: sqlite3.Connection, _: object) -> None:
        # Bad bytes in one game must not fail a query for many.
        connection.text_factory = lambda data: data.decode(errors="replace")
        safety = ("foreign_keys = ON", "synchronous = FULL", "secure_delete = ON")
        for pragma in (*safety, *checkpoints.pragmas()):
            connection.execute(f"PRAGMA {pragma}")

    return engine


def _postgresql(url: URL) -> Engine:
    try:
        engine = _engine(
            url, client_encoding="utf8", connect_timeout=PATIENCE, tcp_user_timeout=PATIENCE * 3000
        )
    except ImportError:
        raise Unusable(because("database.no-driver")) from None

    @event.listens_for(engine, "connect")
    def prepare(connection: Any, _: object) -> None:
        connection.execute(f"SET lock_timeout = '{PATIENCE}s'")
        connection.commit()

    return engine
