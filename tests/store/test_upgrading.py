"""Creating, migrating, refusing and copying a database."""

import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import text

from lucie.messages import say
from lucie.store import players, schema, upgrading
from lucie.store.database import Database
from lucie.store.errors import Unusable
from lucie.store.sql_store import SqlStore
from lucie.store.upgrading import back_up, open_database
from tests.keeping.sitting import Sitting
from tests.serving import scratch_postgres
from tests.support import DATA

LATER = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "9999", "{last}"

def upgrade():
    with op.batch_alter_table("players", recreate="always") as players:
        players.add_column(sa.Column("motto", sa.Text))
    {more}
"""


def sql(file, statement):
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def add_game(url):
    """Gives what the database then holds."""
    with closing(open_database(url)) as database:
        player = Sitting(SqlStore(database, 0))
        player.open("chosen", game="lucie", number="2")
        player.play("9H-TH")
        return games_in(database)


def games_in(database):
    store = SqlStore(database, 0)
    return store.load(store.ids())


def refused(url):
    with pytest.raises(Unusable) as caught:
        open_database(url)
    return caught.value.reason


def test_the_listed_revisions_are_the_migrations():
    scripts = ScriptDirectory(str(upgrading.MIGRATIONS)).walk_revisions()
    assert tuple(script.revision for script in scripts)[::-1] == schema.REVISIONS


def test_a_new_sqlite_file_is_what_the_migrations_would_make(tmp_path, sqlite_file):
    migrated = tmp_path / "migrated.db"
    database = Database(f"sqlite:///{migrated}")
    with closing(database), database.transaction() as transaction:
        upgrading.run_migrations(transaction)

    def shape(file):
        indexes = sql(file, "SELECT sql FROM sqlite_master WHERE type = 'index' AND sql NOT NULL")
        names = sql(
            file, "SELECT name, sql LIKE '%AUTOINCREMENT%' FROM sqlite_master WHERE type = 'table'"
        )
        parts = [
            (name, *row[1:])
            for name in schema.metadata.tables
            for pragma in ("table_info", "foreign_key_list")
            for row in sql(file, f"PRAGMA {pragma}({name})")
        ]
        return {*indexes, *names, *parts, *sql(file, "SELECT * FROM alembic_version")}

    assert shape(migrated) == shape(sqlite_file)


def test_the_migrations_make_the_schema_in_postgresql(postgres_url):
    with closing(open_database(postgres_url)) as database, database.transaction() as transaction:
        context = MigrationContext.configure(transaction.connection)
        assert compare_metadata(context, schema.metadata) == []


def test_the_first_run_makes_its_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(
        "lucie.store.database.user_data_path", lambda *_, **__: tmp_path / "Zoë ?#%"
    )
    games = add_game(None)
    with closing(open_database()) as database:
        assert games_in(database) == games
    assert [path.name for path in tmp_path.glob("*/*")] == ["lucie.db"]


@pytest.mark.parametrize("kind", ["sqlite", "postgres"])
def test_servers_may_start_together_on_a_new_database(kind, tmp_path, request):
    def start_together(url):
        with ThreadPoolExecutor(3) as pool:
            for database in list(pool.map(open_database, [url] * 3)):
                stamps = database.rows(text("SELECT * FROM alembic_version"))
                database.close()
                assert stamps == [schema.REVISIONS[-1:]]

    if kind == "sqlite":
        start_together(f"sqlite:///{tmp_path / 'new.db'}")
    else:
        with scratch_postgres(request.getfixturevalue("postgres_server")) as url:
            start_together(url)


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    def install(more=""):
        folder = shutil.copytree(upgrading.MIGRATIONS, tmp_path / "migrations")
        script = LATER.format(last=schema.REVISIONS[-1], more=more)
        (folder / "versions" / "9999_later.py").write_text(script)
        monkeypatch.setattr(upgrading, "MIGRATIONS", folder)
        monkeypatch.setattr(upgrading, "REVISIONS", (*schema.REVISIONS, "9999"))

    return install


def test_a_file_is_copied_before_it_is_migrated(sqlite_file, sqlite_url, next_release):
    games = add_game(sqlite_url)
    next_release()
    for _ in range(2):
        with closing(open_database(sqlite_url)) as database:
            assert games_in(database) == games
            assert database.rows(text("PRAGMA foreign_keys")) == [(1,)]
    assert sql(sqlite_file, "SELECT motto FROM players") == [(None,)]
    [copy] = sqlite_file.parent.glob("*.bak")
    assert sql(copy, "SELECT version_num, id FROM alembic_version, tables") == [
        (schema.REVISIONS[-1], games[0].summary.id)
    ]


def test_an_upgrade_gives_no_deleted_player_s_id_to_another(tmp_path):
    file = shutil.copyfile(DATA / "releases" / "1.0.0-second" / "games.db", tmp_path / "old.db")
    sql(file, "INSERT INTO players (id, created_at) VALUES (70, 0)")
    sql(file, "DELETE FROM players WHERE id = 70")
    with closing(open_database(f"sqlite:///{file}")) as database:
        assert players.add(database)[0] == 71
    assert sql(file, "PRAGMA foreign_key_check") == []


def test_a_migration_that_fails_changes_nothing(sqlite_file, sqlite_url, next_release):
    add_game(sqlite_url)
    before = sql(sqlite_file, "SELECT * FROM sqlite_master, alembic_version, players")
    next_release("op.execute('DROP TABLE nothing')")
    assert refused(sqlite_url).code == "database.closed"
    assert sql(sqlite_file, "SELECT * FROM sqlite_master, alembic_version, players") == before


def overwrite(file, start, data):
    with file.open("r+b") as opened:
        opened.seek(start)
        opened.write(data)


SPOILERS = {
    "text": (lambda file: file.write_text("Dear diary,\n" * 99), "database.corrupt"),
    "one byte": (lambda file: file.write_text("x"), "database.corrupt"),
    "cut short": (lambda file: file.write_bytes(file.read_bytes()[:9000]), "database.corrupt"),
    "a bad page": (lambda file: overwrite(file, 4096 * 7, b"\xff" * 4096), "database.corrupt"),
    "newer": (
        lambda file: sql(file, "UPDATE alembic_version SET version_num = 'z'"),
        "database.newer",
    ),
    "foreign": (lambda file: sql(file, "DROP TABLE alembic_version"), "database.foreign"),
}


@pytest.mark.parametrize("spoiler", SPOILERS)
def test_an_unusable_file_is_refused_by_name_and_left_untouched(sqlite_file, sqlite_url, spoiler):
    add_game(sqlite_url)
    spoil, code = SPOILERS[spoiler]
    spoil(sqlite_file)
    before = {path: path.read_bytes() for path in sqlite_file.parent.iterdir()}
    reason = refused(sqlite_url)
    assert (reason.code, str(sqlite_file) in say(reason)) == (code, True)
    assert {path: path.read_bytes() for path in sqlite_file.parent.iterdir()} == before


def test_a_newer_postgresql_database_is_refused(postgres_server):
    with scratch_postgres(postgres_server) as url:
        with closing(open_database(url)) as database:
            database.change(text("UPDATE alembic_version SET version_num = 'z'"))
        assert refused(url).code == "database.newer"


@pytest.mark.parametrize(
    ("url", "code"),
    [
        ("games.db", "database.url"),
        ("postgresql://ann:hunter2@localhost:port/x", "database.url"),
        ("mysql://ann:hunter2@localhost/x", "database.kind"),
        ("sqlite://", "database.no-file"),
        ("sqlite:///:memory:", "database.no-file"),
        ("sqlite:///{folder}", "database.closed"),
        ("sqlite://games.db", "database.url"),
        ("postgresql://ann:hunter2@/x?host={folder}&password=hunter2", "database.closed"),
    ],
)
def test_a_bad_url_is_refused_without_its_password(url, code, tmp_path, caplog):
    reason = refused(url.format(folder=tmp_path))
    assert (reason.code, "hunter2" in say(reason) + caplog.text) == (code, False)


def test_postgresql_without_its_extra_names_the_extra(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    assert "[postgres]" in say(refused(f"postgresql:///x?host={tmp_path}"))


def test_a_backup_holds_what_is_committed_and_nothing_else(sqlite_url, tmp_path):
    target = tmp_path / "copy.db"
    with closing(open_database(sqlite_url)) as database:
        games_in(database)  # an open connection keeps what follows in the write-ahead log
        games = add_game(sqlite_url)
        with database.transaction() as transaction:
            transaction.change(text("DELETE FROM tables"))
            back_up(sqlite_url, target)
    assert [path.name for path in tmp_path.glob("copy*")] == ["copy.db"]
    with closing(open_database(f"sqlite:///{target}")) as database:
        assert games_in(database) == games


STALLED_BACKUP = """
import sys
from lucie.cli import main
from lucie.store import files

def stall(*_):
    print(flush=True)
    sys.stdin.read()

files._CHECKED_AT_EVERY_START, files._check_pages = 0, stall
main(sys.argv[1:])
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize("ending", ["terminate", "kill"])
def test_no_part_outlives_the_next_backup_but_a_running_one_s(sqlite_url, tmp_path, ending):
    folder = tmp_path / "copies"
    folder.mkdir()
    film = folder / "a.k3_x9a1b.part"
    film.write_text("half")
    command = ["-c", STALLED_BACKUP, "backup", folder / "first.db", "--database", sqlite_url]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, *command], **pipes) as stalled:
        try:
            stalled.stdout.readline()
            back_up(sqlite_url, folder / "second.db")
            assert len(list(folder.glob("first*.part"))) == 1
        finally:
            getattr(stalled, ending)()
            stalled.wait()
    assert bool(list(folder.glob("first*"))) == (ending == "kill")
    back_up(sqlite_url, folder / "third.db")
    assert {path.name for path in folder.iterdir()} == {film.name, "second.db", "third.db"}
