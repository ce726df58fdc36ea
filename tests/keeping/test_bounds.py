"""Settings from two devices, and the bounds on one player's work, texts and storage."""

import json
import subprocess
import sys
import unicodedata
from dataclasses import replace

import pytest

from lucie.keeping import requests
from lucie.keeping.ports.cache import AttemptCache
from lucie.keeping.ports.player import Meter
from lucie.keeping.uses import acting, records, reviewing, settings
from lucie.rules import Record
from tests.keeping.sitting import WIN, Sitting, long_record, refusal

ACCENTS = "a" + "\u0301\u0323" * 15_000  # in the order that takes longest to sort


def test_two_devices_that_send_only_what_changed_undo_nothing_of_each_other_s(ann):
    ann.choose(page={"theme": "dark", "seen": {"lucie": True}, "hand": "left"})
    ann.choose(games={"cruel": {"auto_home": False}})
    ann.choose(page={"seen": {"cruel": True}, "hand": None})
    now = ann.choose(games={"cruel": {"one_tap": False}})
    assert now["page"] == {"theme": "dark", "seen": {"lucie": True, "cruel": True}}
    assert now["games"]["cruel"] == {"one_tap": False, "auto_home": False}


def test_small_changes_cannot_add_up_to_large_settings(ann):
    before = ann.choose(page={"a": "x" * 3000})
    assert refusal(ann.choose, page={"b": "x" * 3000}) == "limit.settings"
    assert settings.read(ann.player) == before


def test_no_long_text_is_normalised_at_once(ann, monkeypatch):
    ann.open("typed", game="lucie", board="JS QS KS")
    typed = ann.table
    ann.ranked(WIN)
    file, lengths, normalize = json.loads(ann.export()), [0], unicodedata.normalize

    def measured(form, text):
        lengths.append(len(text))
        return normalize(form, text)

    def with_accents(part, key):
        edited = json.loads(json.dumps(file))
        (edited["games"][0] if part == "games" else edited[part])[key] = ACCENTS
        return refusal(ann.take, json.dumps(edited).encode())

    monkeypatch.setattr(unicodedata, "normalize", measured)
    assert refusal(ann.choose, name=ACCENTS) == "limit.name"
    assert refusal(ann.choose, page={ACCENTS: 1}) == "limit.settings"
    assert refusal(ann.act, "save", name=ACCENTS) == "limit.name"
    assert refusal(ann.act, "move", typed, move="redeal", layout=f"KS {ACCENTS}")
    assert refusal(ann.open, "typed", game="lucie", board=f"KS {ACCENTS}")
    assert refusal(ann.open, "imported", record=f"game: lucie deal: 1 {ACCENTS}")
    assert with_accents("settings", "name") == "import.part"
    assert {with_accents("games", key) for key in file["games"][0]} == {"import.field"}
    assert max(lengths) < 1000


def test_a_name_of_forty_letters_is_taken_however_its_accents_are_written(ann):
    name = "\u1f82" * 40
    written_apart = f"{' ' * 500}{unicodedata.normalize('NFD', name)}\n"
    assert ann.choose(name=written_apart)["name"] == name
    assert refusal(ann.choose, name="a " * 21) == "limit.name"


def test_a_record_that_is_too_long_is_refused_before_any_move_is_played(ann, monkeypatch):
    monkeypatch.setattr(records, "MOVE_LIMIT", 50)
    numbered = " ".join(f"{n}. {move}" for n, move in enumerate(long_record(50).split()[4:]))
    assert ann.open("imported", record=f"game: freecell deal: 1\n{numbered}")["cursor"] == 50
    assert refusal(ann.open, "imported", record=long_record(9) + " ?" * 99) == "unreadable.move"
    monkeypatch.delattr(Record, "extend")
    assert refusal(ann.open, "imported", record=long_record(51)) == "limit.moves"


class Watching(Meter):
    def __init__(self):
        self.moves = self.pauses = 0

    def charge(self, cost, count=1):
        self.moves += count if cost == "moves" else 0

    def pause(self):
        self.pauses += 1


def test_replays_and_copies_are_charged_by_their_moves_and_remembered_ones_are_not(ann):
    table = ann.open("imported", record=long_record(600) + " # finished early")
    elsewhere = Sitting(ann.store, meter=(meter := Watching()))
    for charged in (600, 600):
        elsewhere.open("resume", source=table["id"])
        assert (meter.moves, meter.pauses >= 600) == (charged, True)
    elsewhere.open("retry", source=table["id"], cursor=500)
    elsewhere.step()
    assert meter.moves == 1100
    reviewing.review(elsewhere.player, table["id"], requests.ReviewQuestion())
    assert meter.moves == 1701


def test_long_games_do_not_push_the_usual_ones_out_of_memory():
    ann = Sitting(cache=(cache := AttemptCache(positions=1500)))
    usual = ann.open("fresh", game="lucie")
    long = [ann.open("imported", record=long_record(600 + more)) for more in range(3)]
    remembered = [bool(cache.get(0, table["id"])) for table in (usual, *long)]
    assert remembered == [True, False, False, True]


def test_a_full_store_refuses_new_games_but_lets_play_end_and_loses_nothing(ann, away):
    pasted = ann.open("imported", record=long_record(900))
    ann.ranked(WIN, 1)
    ann.player = replace(ann.player, storage_limit=ann.store.profile().size + 10)
    away.ranked(WIN)
    before = ann.games()
    assert refusal(ann.open, "fresh") == refusal(ann.take, away) == "limit.storage"
    assert (ann.games(), ann.open("resume")["ended"]) == (before, False)
    ann.play(WIN["moves"].split()[1:])
    assert ann.act("save", name="Ann")["place"] == 1
    records.remove(ann.player, pasted["id"])
    ann.open("fresh")
    assert ann.store.profile().size == sum(each.size for each in ann.store.held.values())


def test_moves_alone_cannot_grow_without_end(ann):
    ann.ranked(WIN, 1)
    ann.player = replace(ann.player, storage_limit=ann.store.profile().size - 2**20)
    assert refusal(ann.play, "8C-9C") == "limit.storage"
    assert ann.act("undo")["cursor"] == 0


@pytest.mark.parametrize("action", ["move", "undo", "rewind", "continue"])
def test_a_prepared_move_makes_the_same_change_as_act_does(ann, action):
    ann.player = replace(ann.player, now=lambda: 10**15)
    table = ann.ranked(WIN, 1)
    act = requests.Act(table["revision"], action, "8C-9C", cursor=0, elapsed_ms=5)
    prepared = acting.prepare(ann.player, table["id"], act)
    view = acting.act(ann.player, table["id"], act)
    assert [new for _, new in prepared.change.updated] == ann.store.load([table["id"]])
    assert prepared.committed(ann.player) == view == Sitting(ann.store).again(table)


def test_keeping_and_the_coach_load_no_library_but_the_one_that_deals():
    script = """
import importlib, pkgutil, sys
before = set(sys.modules)
import lucie.coach.dispatch, lucie.keeping
for module in pkgutil.walk_packages(lucie.keeping.__path__, "lucie.keeping."):
    importlib.import_module(module.name)
print(*{name.partition(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)
"""
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert set(loaded) - {"six", "random2"} == {"lucie", "pysol_cards"}
