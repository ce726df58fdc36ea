"""A player who calls `keeping` directly, with a clock that ticks and deals that can be fixed."""

import json
from itertools import count
from random import Random

import pytest

from lucie.coach.dispatch import answer
from lucie.keeping import requests
from lucie.keeping.ports.player import Chance, Player
from lucie.keeping.transfer import exporting, importing
from lucie.keeping.uses import acting, figures, loading, opening, results, settings
from lucie.rules import Refused
from tests.keeping.memory_store import Shelf
from tests.support import reference_records

LOSS, WIN = reference_records()[:2]  # La Belle Lucie: deal 1 lost on 42, deal 2 won with 67
DAY = "2026-12-01"

_ticks = count(1_800_000_000 * 10**6, 1000)  # in January 2027; shared, as real computers share time


class FixedDeals(Chance):
    def __init__(self):
        super().__init__(Random(next(_ticks)))
        self.coming = []

    def deal_number(self):
        return self.coming.pop() if self.coming else super().deal_number()


class Sitting:
    """`table` is the last view received."""

    def __init__(self, store=None, **terms):
        self.store, self.table = store or Shelf().new_store(), None
        self.player = Player(self.store, lambda: next(_ticks), FixedDeals(), **terms)

    def open(self, how, **fields):
        self.table = opening.open_table(self.player, requests.Opening(how, **fields))
        return self.table

    def act(self, action, table=None, **fields):
        table = table or self.table
        act = requests.Act(table["revision"], action, **fields)
        self.table = acting.act(self.player, table["id"], act)
        return self.table

    def play(self, moves):
        for move in moves.split() if isinstance(moves, str) else moves:
            self.act("move", move=move)
        return self.table

    def step(self):
        return self.play(self.table["moves"][:1])

    def ranked(self, record, moves=None):
        """Deal this reference game as a ranked one, and play all its moves or the first few."""
        self.player.chance.coming.append(int(record["deal"]))
        self.open("fresh", game=record["game"])
        return self.play(record["moves"].split()[:moves])

    def choose(self, **change):
        return settings.patch(self.player, change)

    def again(self, table=None):
        return loading.read_table(self.player, (table or self.table)["id"])

    def tally(self, list="ranked", game="lucie"):
        return figures.statistics(self.player, game)["lists"][list]

    def history(self, part="games"):
        return results.history(self.player, requests.HistoryQuery())[part]

    def names(self, list="ranked"):
        return [
            entry["name"]
            for entry in results.hall(self.player, "lucie", requests.HallQuery(list))["entries"]
        ]

    def export(self):
        return "".join(exporting.export(self.player)).encode()

    def games(self):
        return json.loads(self.export())["games"]

    def take(self, source):
        """Import a file, or another player's export. Gives the counts that are not nil."""
        file = source.export() if isinstance(source, Sitting) else source
        counts = importing.import_file(self.player, file)
        return {key: count for key, count in counts.items() if count}


def consulted(asked):
    """The coach's answer, with both it and the question sent as JSON."""
    answered = answer(json.loads(json.dumps(asked.question)))
    return asked.conclude(json.loads(json.dumps(answered)))


def refusal(use, *arguments, **options):
    with pytest.raises(Refused) as caught:
        use(*arguments, **options)
    return caught.value.reason.code


def long_record(moves):
    """A card goes to a cell and back."""
    there_and_back = ["7D-cell", "7D-8C"] * moves
    return f"game: freecell\ndeal: 1\nTC-cell {' '.join(there_and_back[: moves - 1])}"
