"""Moves that arrive while one is being committed are committed together.

A commit waits for the disk. One at a time, a slow disk would cap the moves a second; this way,
the busier the site, the less each move costs.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from lucie.keeping.ports.store import Change
from lucie.store import writing
from lucie.store.database import Database

_GATHERING_SECONDS = 0.006  # only on a busy site: a lone player never waits


class Batches:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: list[tuple[int, Change, asyncio.Future[bool]]] = []
        self._writing: asyncio.Task[None] | None = None
        # A thread of its own, so that moves never queue behind slower work.
        self._thread = ThreadPoolExecutor(1, "moves")

    async def commit(self, player: int, change: Change) -> bool:
        """Whether the change has been committed; if not, the player's version had moved on."""
        written: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting.append((player, change, written))
        self._writing = self._writing or asyncio.create_task(self._write())
        return await asyncio.shield(written)

    async def _write(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            batch, self._waiting = self._waiting, []
            changes = [(player, change) for player, change, _ in batch]
            try:
                outcomes = await loop.run_in_executor(
                    self._thread, writing.commit, self._database, changes
                )
            except Exception as error:
                for *_, written in batch:
                    written.set_exception(error)
            else:
                for (*_, written), outcome in zip(batch, outcomes, strict=True):
                    written.set_result(outcome)
            if self._waiting or len(batch) > 1:
                await asyncio.sleep(_GATHERING_SECONDS)
        self._writing = None

    def close(self) -> None:
        self._thread.shutdown()
