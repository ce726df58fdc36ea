"""What one worker shares between its requests. No game lives here: they are in the database."""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from lucie.rules import because
from lucie.server.coach_desk import Desk
from lucie.server.limits import Rate
from lucie.server.options import Options
from lucie.store.database import PATIENCE, Database
from lucie.store.errors import Unavailable
from lucie.store.recent import Recent

_T = TypeVar("_T")


class Site:
    def __init__(self, options: Options, database: Database) -> None:
        self.options, self.database = options, database
        limits = options.limits
        self.new_players = Rate("limit.players", limits.new_players)
        self.new_games = Rate("limit.games", limits.new_games)
        self.searches = Rate("limit.searches", limits.searches)
        self.transfers = Rate("limit.transfers", limits.transfers)
        self.importing = threading.Lock()
        self.recent = Recent()
        self.players_by_key: dict[str, int] = {}
        self.coach = Desk()

        # Moves have threads of their own, so that they never queue behind slower work.
        self._movers = ThreadPoolExecutor(4, "move")

    async def promptly(self, work: Callable[[], _T]) -> _T:
        deadline = time.monotonic() + PATIENCE

        def unless_late() -> _T:
            # Behind a locked database the queue would grow for as long as the lock is held.
            if time.monotonic() > deadline:
                raise Unavailable(because("request.busy"))
            return work()

        return await asyncio.get_running_loop().run_in_executor(self._movers, unless_late)

    def close(self) -> None:
        self.coach.close()
        self._movers.shutdown()
        self.database.close()
