"""Fixtures that give a test an empty database, once in SQLite and once in PostgreSQL."""

import os
import shutil
from contextlib import closing

import pytest

from lucie.store.upgrading import open_database
from tests.serving import postgres_connection, scratch_postgres


@pytest.fixture(scope="session")
def postgres_server():
    url = os.environ.get("LUCIE_TEST_POSTGRES")
    return url or pytest.skip("LUCIE_TEST_POSTGRES names no PostgreSQL server; .ci/run starts one")


@pytest.fixture(scope="session")
def migrated_postgres(postgres_server):
    with scratch_postgres(postgres_server) as url:
        open_database(url).close()
        yield url


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    file = tmp_path_factory.mktemp("empty") / "games.db"
    open_database(f"sqlite:///{file}").close()
    return file


@pytest.fixture
def postgres_url(migrated_postgres):
    with postgres_connection(migrated_postgres) as connection:
        connection.execute("DELETE FROM players")
    return migrated_postgres


@pytest.fixture
def sqlite_file(migrated_file, tmp_path):
    return shutil.copy(migrated_file, tmp_path / "games.db")


@pytest.fixture
def sqlite_url(sqlite_file):
    return f"sqlite:///{sqlite_file}"


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request):
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
def database(database_url):
    with closing(open_database(database_url)) as opened:
        yield opened
