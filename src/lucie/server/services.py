"""What one worker shares between its requests. No game lives here: they are in the database."""

import threading
from random import SystemRandom

from lucie.keeping.ports.cache import AttemptCache
from lucie.keeping.ports.player import Chance, Cost, Devices, Meter, Player
from lucie.server.access.limits import Rate
from lucie.server.access.pacing import Traffic
from lucie.server.batches import Batches
from lucie.server.coach.client import CoachClient
from lucie.server.options import Options
from lucie.store.database import Database, now
from lucie.store.sql_store import SqlStore
from lucie.surveys import win_rates


class Services:
    def __init__(self, options: Options, database: Database) -> None:
        self.options, self.database = options, database
        limits = options.limits
        self.new_players = Rate("limit.players", limits.new_players)
        self.transfers = Rate("limit.transfers", limits.transfers)
        self.rates: dict[Cost, Rate] = {
            "games": Rate("limit.games", limits.new_games),
            "moves": Rate("limit.work", limits.replayed_moves),
            "searches": Rate("limit.searches", limits.searches),
        }
        self.traffic = Traffic()
        self.importing = threading.Lock()
        self.cache = AttemptCache(lock=threading.Lock())
        self.chance = Chance(SystemRandom())
        self.players_by_key: dict[str, int] = {}
        self.coach = CoachClient()
        self.batches = Batches(database)

    def player(self, id: int, meter: Meter | None = None, devices: Devices | None = None) -> Player:
        return Player(
            SqlStore(self.database, id),
            now,
            self.chance,
            self.cache,
            meter or Meter(),
            devices or Devices(),
            public=self.options.public,
            storage_limit=self.options.limits.storage,
            import_limit=self.options.limits.import_body,
            win_rates=win_rates(),
        )

    def close(self) -> None:
        self.coach.close()
        self.batches.close()
        self.database.close()
