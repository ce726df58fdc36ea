"""What one worker shares between its requests. No game lives here: they are in the database."""

import asyncio
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from typing import NoReturn, TypeVar

from lucie.rules import Game, because
from lucie.server.failures import Denied
from lucie.server.limits import Rate
from lucie.server.options import Options
from lucie.store.database import Database
from lucie.store.table import Grade

_T = TypeVar("_T")


def _no_deals(*_: object) -> NoReturn:
    raise Denied(503, because("request.failed"))


class Site:
    def __init__(self, options: Options, database: Database) -> None:
        self.options, self.database = options, database
        limits = options.limits
        self.new_players = Rate("limit.players", limits.new_players)
        self.new_games = Rate("limit.games", limits.new_games)
        self.searches = Rate("limit.searches", limits.searches)
        self.transfers = Rate("limit.transfers", limits.transfers)
        self.importing = threading.Lock()
        self.players_by_key: dict[str, int] = {}

        # The coach's hooks.
        self.daily_number: Callable[[Game, date], int] = _no_deals
        self.winnable_number: Callable[[Game, Grade], Awaitable[int]] = _no_deals
        self.on_change: list[Callable[[str], None]] = []  # given a table's id, on the event loop

        # Moves have threads of their own, so that they never queue behind slower work.
        self._movers = ThreadPoolExecutor(4, "move")

    async def promptly(self, work: Callable[[], _T]) -> _T:
        return await asyncio.get_running_loop().run_in_executor(self._movers, work)

    def close(self) -> None:
        self._movers.shutdown()
        self.database.close()
