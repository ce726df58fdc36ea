"""Records in their stored form, and the guards on writing a table."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from sqlalchemy import update

from lucie.rules import GAMES, REDEAL, Action, Card, Record, Refused, move_named
from lucie.store import players, records, results, schema, tables
from lucie.store.errors import Overtaken
from lucie.store.recent import Recent
from lucie.store.settings import Settings
from lucie.store.table import Found, Table
from tests.support import board, piles, played, random_record


@pytest.fixture
def table(database):
    with database.transaction() as transaction:
        players.hold(transaction, players.OWNER)
        return tables.add(transaction, Table(0, played("lucie", 2, "9H-TH"), "fresh", played=True))


@pytest.mark.parametrize("game", GAMES)
def test_a_stored_record_reads_back_whatever_was_remembered(game):
    for seed in range(4):
        record = random_record(game, seed, 40)
        undone = record.at(record.undo_floor)
        from_board = Record.of_board(record.positions[len(record.actions) // 2])
        relatives = (record, undone, random_record(game, seed, 9), from_board, played(game, 1, ""))
        for wanted in relatives:
            for like in (None, *relatives):
                assert records.read(records.write(wanted), like) == wanted


def test_the_stored_form_is_fixed():
    typed = Record.of_board(board("trefoil", "JS QS KS / KH", redeals=1))
    typed = typed.extend([Action(None, (Card("KH"),))])
    typed = typed.play(REDEAL, piles("KS QS JS"), auto_home=True)
    start, actions = "JS,QS,KS/KH" + "/" * 14 + "||1|0", "+KH redeal=KS,QS,JS+JS,QS,KS"
    assert records.write(typed) == ("trefoil", None, start, actions, 2)
    assert records.read(records.Written("trefoil", None, start, actions, 2)) == typed


@pytest.mark.parametrize(
    "written",
    [
        ("lucie", None, None, "", 0),
        ("lucie", "2", "KS||2|1", "", 0),
        ("lucie", None, "KS||x|1", "", 0),
        ("lucie", "2", None, "+", 0),
        ("lucie", "2", None, "+KS", 0),
        ("lucie", "2", None, "9H-TH=KS", 0),
        ("lucie", "2", None, "9H-TH", -1),
    ],
)
def test_nonsense_is_refused(written):
    with pytest.raises(Refused):
        records.read(records.Written(*written))


def test_of_racing_closes_one_wins_and_the_result_counts_once(database, table):
    def close(moment):
        try:
            with database.transaction() as transaction:
                tables.save(transaction, table, replace(table, revision=1, closed_at=moment))
        except Overtaken:
            return None
        return moment

    with ThreadPoolExecutor(4) as pool:
        [winner] = filter(None, pool.map(close, range(1, 9)))
    assert [row.closed_at for row in results.history(database, 0, None, None, 9)] == [winner]


def test_help_and_a_change_cannot_slip_past_each_other(database, table):
    moved = replace(table, revision=1, record=table.record.play(move_named("8C-9C")))
    helped = tables.mark_assisted(database, table, "8C-9C")
    with pytest.raises(Overtaken):
        tables.save(database, table, moved)
    tables.save(database, helped, replace(moved, assisted=True))
    with pytest.raises(Overtaken):
        tables.mark_assisted(database, helped, None)
    assert tables.find(database, 0, table.id).table == replace(
        moved, assisted=True, coach_line="8C-9C"
    )


def test_a_transaction_that_fails_leaves_nothing(database, table):
    with pytest.raises(ZeroDivisionError), database.transaction() as transaction:
        tables.save(transaction, table, replace(table, revision=1, closed_at=1))
        raise ZeroDivisionError
    assert (tables.find(database, 0, table.id).table, results.count(database, 0)) == (table, 0)


def test_damaged_settings_give_the_defaults(database, table):
    database.change(update(schema.players), {"settings": '{"games": 3'})
    assert tables.find(database, 0, table.id).settings == Settings()


def test_a_worker_remembers_only_so_much():
    recent = Recent(positions=50)
    found = [
        Found(Table(0, played("lucie", 2, "9H-TH"), "fresh"), None, None, None) for _ in range(9)
    ]
    for each in (*found, *found):
        recent.keep(each)
    assert [recent.get(0, each.table.id) for each in found] == [None] * 5 + found[5:]


@pytest.mark.parametrize("stale", [False, True])
def test_moves_committed_together_each_have_their_own_outcome(database, table, stale):
    with database.transaction() as transaction:
        other = tables.add(transaction, Table(0, played("cruel", 2, ""), "fresh"))
    found = [tables.find(database, 0, each.id) for each in (other, table)]
    changes = [(each, replace(each.table, revision=1)) for each in found]
    if stale:
        changes.append((found[0], replace(other, revision=1, finished=True)))
    assert tables.advance(database, changes) == [True, True, False][: len(changes)]
    stored = [tables.find(database, 0, each.id).table for each in (other, table)]
    assert stored == [after for _, after in changes[:2]]
