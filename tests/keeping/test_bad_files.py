"""Whatever is imported is taken or refused in words, at no more cost than a real export."""

import json

import pytest

from lucie.rules import Refused
from tests.keeping.sitting import LOSS, WIN, Sitting, refusal

JUNK = {
    "objects": "[" + "{}," * 100_000 + "{}]",
    "spaced objects": "[" + ("{}," + " " * 24) * 50_000 + "{}]",
    "lists": "[" + "[]," * 100_000 + "[]]",
    "numbers": "[" + "1.5," * 100_000 + "1]",
    "texts": "[" + r'"\\","\"",' * 100_000 + '""]',
    "keys": json.dumps(dict.fromkeys(range(100_000), 0)),
    # Parsing these overflows a browser's stack, which ends its Python.
    "deep lists": "[" * 20_000 + "]" * 20_000,
    "deep objects": '{"a long key, to be sparse":' * 20_000 + "0" + "}" * 20_000,
}
ODD = [None, True, -1, 1e999, 10**30, "", "\0", "\ud800", "9999-12-31T23:59:59-23:59", [], {"": {}}]


@pytest.fixture
def file(ann):
    ann.ranked(LOSS)
    ann.choose(games={"cruel": {"one_tap": False}})
    file = json.loads(ann.export())
    del file["checksum"]
    return file


@pytest.mark.parametrize(("key", "encoding"), [("games", "utf-8"), ("unreadable", "utf-16")])
@pytest.mark.parametrize("junk", JUNK)
def test_junk_is_refused_before_it_is_parsed(away, file, monkeypatch, junk, key, encoding):
    text = json.dumps(file | {key: "JUNK"}).replace('"JUNK"', JUNK[junk])
    monkeypatch.delattr(json, "loads")
    assert refusal(away.take, text.encode(encoding)) == "import.checksum"


def test_the_densest_real_export_is_no_junk(ann, away):
    ann.ranked(WIN, 0)
    ann.act("finish")
    ann.act("save", name='\\"[{,' * 8)
    ann.choose(page={"deep": json.loads("[" * 98 + "]" * 98), "long": [0] * 1200})
    file = json.loads(ann.export())
    del file["checksum"]
    file["games"] *= 3000
    remains = {"id": "a" * 24, "game": "", "board": "", "actions": "", "cursor": "0"}
    file["unreadable"] = [remains] * 50_000
    taken = away.take(json.dumps(file, separators=(",", ":")).encode())
    assert taken == {"added": 1, "present": 2999, "unreadable": 50_000}


def test_settings_for_thousands_of_games_are_refused(away, file):
    file["settings"]["games"] = {f"{' ' * (n // 40)}lucie{' ' * (n % 40)}": {} for n in range(2000)}
    assert refusal(away.take, json.dumps(file).encode()) == "import.part"


def test_an_odd_value_anywhere_is_refused_in_words_or_leaves_a_store_that_works(file):
    parts = file, file["settings"], file["settings"]["games"], file["games"][0]
    outcomes = set()
    for part, key in [(each, key) for each in parts for key in each]:
        sound = part[key]
        for part[key] in ODD:
            player = Sitting()
            try:
                player.take(json.dumps(file).encode())
            except Refused as refused:
                outcomes.add(refused.reason.code.partition(".")[0])
            else:
                outcomes.add("taken")
                assert Sitting().take(player) == ({"added": 1} if file["games"] else {})
        part[key] = sound
    assert outcomes == {"import", "taken"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_blank_file_is_called_empty_and_a_long_one_with_a_lost_quote_damaged(
    away, file, encoding
):
    assert refusal(away.take, "\r\n".encode(encoding)) == "import.empty"
    file["games"] = [file["games"][0] | {"actions": "+AS,2S,3S " * 100}] * 200
    damaged = json.dumps(file).replace('"how"', 'how"', 1)
    assert refusal(away.take, damaged.encode(encoding)) == "import.checksum"
