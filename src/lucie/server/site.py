"""What one worker shares between its requests. No game lives here: they are in the database."""

import threading

from lucie.server.batching import Batches
from lucie.server.coach_desk import Desk
from lucie.server.limits import Rate
from lucie.server.options import Options
from lucie.store.database import Database
from lucie.store.recent import Recent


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
        self.batches = Batches(database)

    def close(self) -> None:
        self.coach.close()
        self.batches.close()
        self.database.close()
