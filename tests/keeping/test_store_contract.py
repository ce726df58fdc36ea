"""What every store must do. A new kind of store is one more name in `stores`."""

import json
import random
from contextlib import closing
from dataclasses import replace

import pytest

from lucie.keeping import requests
from lucie.keeping.model.attempts import Attempt
from lucie.keeping.ports.store import Change, Overtaken, Profile, Stored, hall_order
from lucie.keeping.uses import days, figures
from lucie.rules import Record, Refused, game_named
from lucie.store import players
from lucie.store.sql_store import SqlStore
from lucie.store.upgrading import open_database
from tests.keeping.memory_store import Shelf
from tests.keeping.sitting import DAY, WIN, Sitting
from tests.support import board, played

RUNNING, WON = played("lucie", 2, "9H-TH"), played("lucie", 2, WIN["moves"])


@pytest.fixture(params=["memory", "sqlite", "postgres"])
def stores(request):
    """Two empty ones that share their Halls of Fame: the owner's, and a guest's."""
    if request.param == "memory":
        shelf = Shelf()
        yield shelf.new_store(), shelf.new_store()
        return
    with closing(open_database(request.getfixturevalue(f"{request.param}_url"))) as database:
        yield SqlStore(database, players.OWNER), SqlStore(database, players.add(database)[0])


@pytest.fixture
def store(stores):
    return stores[0]


def attempt(id, record=RUNNING, **facts):
    usual = {"how": "fresh", "started_at": 1, "touched_at": 1, "moved": True}
    facts = usual | facts
    ended_at = facts.get("closed_at") or facts["touched_at"]
    return Stored.of(Attempt(id=id, record=record, ended_at=ended_at, **facts))


def commit(store, *added, **parts):
    before = store.profile()
    store.commit(Change(before, before._replace(version=before.version + 1), added, **parts))


def ids(summaries):
    return [summary.id for summary in summaries]


def without_serial(stored):
    return stored._replace(summary=replace(stored.summary, serial=0))


def test_erasing_leaves_nothing(store):
    commit(store, attempt("a"), attempt("b", WON, closed_at=2, name="Ann", listed=True))
    commit(store, documents={"settings": "{}"})
    store.erase()
    assert store.document("settings") is None
    assert (list(store.ids()), store.count(), store.profile().size) == ([], 0, 0)
    assert list(store.hall("lucie", "ranked", 9, imported=True)) == []


def test_each_document_is_its_player_s_own_and_stays_until_it_is_replaced(stores):
    own, other = stores
    commit(own, documents={"settings": '{"é": 1}', "lessons": "{}"})
    commit(other, documents={"settings": "[]"})
    commit(own, attempt("a"), documents={"lessons": '{"a": 1}'})
    commit(own, attempt("b"))
    texts = [each.document(name) for each in stores for name in ("settings", "lessons")]
    assert texts == ['{"é": 1}', '{"a": 1}', "[]", None]


def test_a_new_player_has_nothing(store):
    assert (store.profile(), list(store.ids()), store.count()) == (Profile(), [], 0)
    assert (store.best("lucie", "ranked"), store.opened_by("x")) == (None, None)
    assert [*store.load(["x"]), *store.load([]), *store.resumable(None)] == []


def test_every_field_comes_back_whether_added_or_updated(store):
    flags = ("practice", "assisted", "unearned", "imported", "finished_early", "listed")
    full = attempt(
        "a",
        Record.of_board(board("trefoil", "JS QS KS / KH")),
        **dict.fromkeys(flags, True),
        **{"how": "daily", "day": DAY, "grade": "hard", "name": "李 '%s", "token": "t"},
        **{"started_at": 2**52, "touched_at": 2**52 + 1, "closed_at": 2**52 + 2},
        **{"elapsed_ms": 2**47, "revision": 9, "file_mark": 2**32 - 1, "source_scores": "1 2"},
        **{"coach_line": "KH-home", "resumable": False, "moved": False},
    )
    commit(store, full)
    assert list(map(without_serial, store.load(["a"]))) == [full]
    for next_state in (attempt("a"), full):
        [old] = store.load(["a"])
        commit(store, updated=[(old, next_state)])
        [new] = store.load(["a"])
        assert (without_serial(new), new.summary.serial) == (next_state, old.summary.serial)


def test_a_change_on_an_old_version_writes_nothing(store):
    first, later = store.profile(), Profile(1, 2**40)
    store.commit(Change(first, later, [attempt("a")]))
    with pytest.raises(Overtaken):
        store.commit(
            Change(first, Profile(1), [attempt("b")], removed=["a"], documents={"late": "{}"})
        )
    assert store.document("late") is None
    assert (store.profile(), list(store.ids())) == (later, ["a"])


def test_many_attempts_load_in_order(store):
    names = [f"{letter}{number}" for number in range(400) for letter in "a_B"]
    one = attempt("x", WON, closed_at=5)
    commit(store, *(one._replace(summary=replace(one.summary, id=name)) for name in names))
    assert list(store.ids()) == sorted(names)
    assert [each.summary.id for each in store.load([*names, "none"])] == sorted(names)
    assert ids(store.history(None, None, 2000)) == names[::-1]


def test_players_are_apart(stores):
    ann, bob = stores
    pasted = attempt("a", WON, how="imported", token="t", day=DAY, closed_at=5)
    commit(ann, pasted)
    assert (ann.opened_by("t"), len(ann.pasted(pasted.checksum))) == ("a", 1)
    assert (bob.opened_by("t"), bob.count(), bob.best("lucie", "ranked")) == (None, 0, None)
    seen = [*bob.ids(), *bob.load(["a"]), *bob.pasted(pasted.checksum), *bob.resumable(None)]
    assert [*seen, *bob.dated("lucie"), *bob.counted("lucie"), *bob.history(None, None, 9)] == []
    commit(bob, attempt("a", token="t"))
    commit(bob, shelved=["a"])
    commit(bob, removed=["a"])
    assert list(map(without_serial, ann.load(["a"]))) == [pasted]


def test_the_games_that_have_results(stores):
    ann, bob = stores
    games = ["lucie", "lucie+redeals=3", "lucie-classic", "trefoil"]
    ended = [Record.of_deal(game_named(game), 1) for game in games * 2]
    commit(ann, *(attempt(f"a{n}", record, finished_early=True) for n, record in enumerate(ended)))
    commit(ann, attempt("running", Record.of_deal(game_named("cruel"), 1)))
    assert (sorted(ann.games()), list(bob.games())) == (games, [])


def test_a_result_comes_and_goes_with_its_attempt(store):
    commit(store, attempt("a"), attempt("b", WON, closed_at=1, unearned=True))
    commit(store, updated=[(store.load(["a"])[0], attempt("a", finished_early=True, elapsed_ms=7))])
    score = RUNNING.position.score
    assert list(store.counted("lucie")) == [("ranked", False, score, 7)]
    assert (store.best("lucie", "ranked"), store.best("lucie", "daily")) == (score, None)
    commit(store, updated=[(store.load(["a"])[0], attempt("a"))])
    assert (store.best("lucie", "ranked"), store.count()) == (None, 1)
    commit(store, removed=["b"])
    assert (store.count(), list(store.ids())) == (0, ["a"])


def test_lists_have_their_order(store):
    cruel = played("cruel", 1, "")
    commit(
        store,
        attempt("a", touched_at=3, day="2027-01-02", finished_early=True),
        attempt("b", touched_at=3, day="2027-01-01", started_at=2, finished_early=True),
        attempt("c", touched_at=2, day="2027-01-01", closed_at=9),
        attempt("d", cruel, touched_at=4, closed_at=1),
    )
    commit(store, shelved=["c"])
    assert (ids(store.resumable(None)), ids(store.resumable("lucie", 1))) == (list("dba"), ["b"])
    assert ids(store.dated("lucie")) == list("cba")
    assert ids(store.dated("lucie", "2027-01-02")) == ["a"]
    assert ids(store.history(None, None, 9)) == list("cbad")
    [second] = store.history("lucie", None, 2)[1:]
    assert ids(store.history("lucie", (3, second.serial), 9)) == ["a"]


def test_the_hall_and_its_places_agree_at_any_depth(stores):
    rng, (owner, guest) = random.Random(1), stores
    for store in stores:
        entries = [
            attempt(
                f"{number}",
                WON.at(rng.choice([1, 2, 3, 10, 22])),
                closed_at=rng.randint(1, 3),
                name="Ann",
                listed=rng.random() < 0.9,
                practice=rng.random() < 0.1,
                imported=store is owner and rng.random() < 0.3,
            )
            for number in range(30)
        ]
        commit(store, *entries)
    for imported in (False, True):
        expected = [
            (store.player, each)
            for store in stores
            for each in store.history(None, None, 99)
            if each.listed and not each.practice and (imported or not each.imported)
        ]
        expected.sort(key=lambda entry: hall_order(entry[1]))
        assert list(guest.hall("lucie", "ranked", 20, imported=imported)) == expected[:20]
        places = [guest.place(each, imported=imported) for _, each in expected]
        assert places == list(range(1, len(expected) + 1))


@pytest.mark.parametrize("seed", range(2))
def test_random_play_looks_the_same_as_on_the_plainest_store(store, seed):
    def session(store):
        rng, player, seen = random.Random(seed), Sitting(store), []
        player.player.chance._random.seed(seed)
        tables = [player.open("resume")]
        for _ in range(80):
            table = player.again(rng.choice(tables[-3:]))
            try:
                if rng.random() < 0.3:
                    how = rng.choice(["fresh", "restart", "retry", "resume", "chosen", "daily"])
                    player.open(how, source=table["id"], number="7", date=DAY)
                else:
                    action = rng.choice(["move", "move", "undo", "finish", "reveal", "save"])
                    player.act(action, table, move=(table["moves"] or ["redeal"])[0], name="Ann")
            except Refused as refusal:
                seen.append(refusal.reason.code)
            tables.append(player.table)
            seen.append([player.table, figures.statistics(player.player, "lucie")])
        seen += [[game["id"] for game in player.history(part)] for part in ("games", "running")]
        return json.dumps([seen, days.calendar(player.player, "lucie", requests.DailyQuery(DAY))])

    assert session(store) == session(Shelf().new_store())
