from contextlib import ExitStack

import pytest
from fastapi.testclient import TestClient

from lucie.keeping.ports.player import Chance
from lucie.server.app import create_app
from lucie.server.options import Options
from tests.databases import *  # noqa: F403
from tests.serving import Player


@pytest.fixture
def host():
    """Starts a worker in this process, and gives a function that makes a visitor to it."""
    with ExitStack() as stack:

        def start(url, **options):
            app = create_app(Options(url, **options))
            first = stack.enter_context(TestClient(app))

            def visitor(base_url="http://127.0.0.1", **client):
                client = TestClient(app, base_url, **client)
                client.portal = first.portal  # one event loop, as in a real worker
                return Player(client)

            visitor.app = app
            return visitor

        yield start


@pytest.fixture
def player(host, database_url):
    """The one player on one's own computer, on each kind of database."""
    return host(database_url)()


@pytest.fixture
def local(host, sqlite_url):
    """The same, for tests that the database has no part in."""
    return host(sqlite_url)()


@pytest.fixture
def deal(monkeypatch):
    """Fixes the secret number that new games draw."""
    return lambda number: monkeypatch.setattr(Chance, "deal_number", lambda _: int(number))
