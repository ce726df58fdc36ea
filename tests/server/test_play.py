"""Moves, undo, revisions and resuming."""

import pytest
from sqlalchemy import event

from lucie.keeping import views
from lucie.keeping.uses import acting
from lucie.rules import GAMES
from tests.server.games import LOSS, WIN, again, shaped, step, tally
from tests.serving import ok, refusal
from tests.support import reference_records


def by_hand(player, game):
    ok(player.send("PATCH", "/settings", json={"games": {game: {"auto_home": False}}}))


@pytest.mark.parametrize("game", dict.fromkeys(row["game"] for row in reference_records()))
def test_reference_games_end_where_they_should(local, game):
    by_hand(local, game)
    record = next(record for record in reference_records() if record["game"] == game)
    local.open("chosen", game=game, number=record["deal"])
    table = shaped(views.TableView, local.play(record["moves"]))
    assert (table.status, table.score) == (record["status"], record["score"])
    assert " / ".join(" ".join(pile) for pile in table.position.piles if pile) == record["piles"]


def test_a_first_visit_deals_la_belle_lucie_and_a_second_resumes_it(player):
    first = player.open("resume")
    assert (first["game"], first["list"], first["number"]) == ("lucie", "ranked", None)
    assert first["best"] is None
    assert step(player) == player.open("resume")


def test_another_worker_resumes_the_game_with_its_undo_history(host, database_url):
    one, other = host(database_url)(), host(database_url)()
    start = one.open("chosen", game="lucie", number="2")
    second = one.play("9H-TH 8C-9C")
    undone = one.act("undo")
    assert other.open("resume") == undone
    assert other.act("redo")["position"] == second["position"]
    one.table = other.act("rewind", cursor=0)
    assert one.table["position"] == start["position"]
    assert one.act("redo")["position"] == undone["position"]
    assert not one.play("QH-KH")["can_redo"]


def test_a_worker_s_memory_never_hides_what_another_has_changed(host, database_url):
    one, other = host(database_url)(), host(database_url)()
    running = one.open("chosen", game="lucie", number="2")
    one.play("9H-TH")
    other.table = one.table
    other.act("time", elapsed_ms=700)
    assert one.act("undo", elapsed_ms=50)["elapsed_ms"] == 750
    aside = other.open("chosen", game="lucie", number="1")
    step(other)
    assert one.act("redo")["kept"] == aside["id"]
    other.act("finish")
    score = other.act("save", name="Ann")["score"]
    assert (one.act("undo")["best"], one.table["id"]) == (score, running["id"])

    one.open("typed", game="trefoil", board="QS KS / JS TS / 9H TH JH / QH / KH")
    one.play("TS-home")
    ok(other.send("PATCH", "/settings", json={"games": {"trefoil": {"auto_home": True}}}))
    assert one.play("QH-KH")["step"]["home"] == ["JS"]


def test_a_move_reads_nothing_and_answers_as_a_read_would(host, database_url):
    visitor = host(database_url, public=True)
    player, statements = visitor(), []
    player.open("chosen", game="freecell", number="1")
    engine = visitor.app.state.services.database._engine
    event.listen(
        engine, "before_cursor_execute", lambda *call: statements.append(call[2].split()[0])
    )
    moved = player.act("move", move="TC-cell", elapsed_ms=40)
    assert statements == ["BEGIN", "UPDATE", "UPDATE", "COMMIT"]
    elsewhere = host(database_url, public=True)()
    elsewhere.client.cookies.update(player.client.cookies)
    assert moved == again(elsewhere, moved)


def test_a_worker_lets_go_of_replaced_games(host, sqlite_url):
    visitor = host(sqlite_url)
    player, memory = visitor(), visitor.app.state.services.cache
    old, new = player.open("fresh"), player.open("fresh")
    assert (memory.get(0, old["id"]), memory.get(0, new["id"]).attempt.id) == (None, new["id"])


def test_undo_never_crosses_a_shuffle(local):
    local.open("chosen", game="lucie", number="2")
    assert not local.play("9H-TH redeal")["can_undo"]
    assert refusal(local.attempt("undo")) == (422, "illegal.no-undo")
    assert refusal(local.attempt("rewind", cursor=1)) == (422, "table.out-of-reach")


def test_an_illegal_move_is_refused_in_words_and_changes_nothing(local):
    before = local.open("typed", game="lucie", board="JS QS / QH KH / KS")
    error = local.attempt("move", move="QS-KH").json()["error"]
    assert error["message"] == "The Q♠ goes only on the K♠."
    assert before["stuck"]["KH"]["code"] == "stuck.king"
    assert again(local) == before


def test_a_resent_move_changes_nothing_and_brings_the_page_up_to_date(player):
    start = player.open("chosen", game="lucie", number="2")
    moved = player.act("move", move="9H-TH", elapsed_ms=1200)
    for move in ("9H-TH", "8C-9C"):
        response = player.attempt("move", start, move=move, elapsed_ms=1200)
        assert refusal(response) == (409, "table.stale")
        assert response.json()["table"] == moved == again(player)


def test_a_tab_on_a_replaced_game_is_given_the_new_one(player):
    player.open("fresh")
    old = step(player)
    new = player.open("fresh", source=old["id"])
    assert player.attempt("undo", old).json()["table"] == new


def test_a_resent_new_game_deals_once(player):
    first = player.open("fresh", token="once")
    moved = step(player)
    assert player.open("fresh", token="once") == moved
    assert first["id"] == moved["id"]
    assert tally(player)["played"] == 0


def test_new_game_from_a_stale_tab_does_not_end_the_game_in_the_other(player):
    old = player.open("fresh")
    player.open("fresh", source=old["id"])
    running = step(player)
    assert player.open("fresh", source=old["id"])["kept"] == running["id"]


def test_each_game_keeps_its_own_game_in_progress(player):
    tables = {}
    for game in GAMES:
        player.open("chosen", game=game, number="2")
        tables[game] = step(player)
    player.open("fresh", game="lucie", source=tables.pop("lucie")["id"])
    player.open("fresh", game="lucie", source=tables["cruel"]["id"])
    for game, table in tables.items():
        assert player.open("resume", game=game) == table == player.open("resume")


def test_a_link_keeps_the_running_game_and_resumes_on_a_reload(player):
    player.open("fresh")
    running = step(player)
    assert player.open("chosen", game="lucie", number="ms2")["kept"] == running["id"]
    linked = player.play("9H-TH")
    player.open("chosen", game="lucie", number="1")
    assert player.table["kept"] == running["id"]
    assert player.open("chosen", game="lucie", number="2") == linked
    assert player.open("resume", source=running["id"])["position"] == running["position"]
    assert (player.open("resume")["id"], player.table["list"]) == (running["id"], "ranked")
    assert [game["id"] for game in player.get("/history")["running"]] == [
        running["id"],
        linked["id"],
    ]
    assert tally(player)["played"] == 0


def test_cards_go_home_unasked_only_where_the_settings_say(local):
    board = "QS KS / JS TS / KH QH"
    assert local.open("typed", game="trefoil", board="KS QS / KH QH")["score"] == 48
    assert local.table["straight_run"]
    assert local.act("run-home")["status"] == "won"
    start = local.open("typed", game="good-measure", board="TS KS / JS QS / KH")
    assert refusal(local.attempt("run-home")) == (422, "table.no-straight-run")
    assert not start["straight_run"]
    start = local.open("typed", game="freecell", board="QS KS")
    won = local.play("KS-cell")
    assert (won["status"], won["step"]["home"], won["move_count"]) == ("won", ["QS", "KS"], 3)
    assert local.act("undo")["position"] == start["position"]
    assert local.open("typed", game="cruel", board=board)["score"] == 46


def test_a_buried_card_of_a_game_with_runs_says_why_it_cannot_move(local):
    table = local.open("chosen", game="freecell", number="1")
    assert table["stuck"]["JD"]["code"] == "illegal.no-run"


def test_a_typed_table_takes_its_redeals_from_the_player(player):
    assert player.open("typed", game="lucie-classic", board="JS QS KS", redeals=1)["needs_layout"]
    assert refusal(player.attempt("move", move="redeal")) == (422, "layout.needed")
    response = player.attempt("move", move="redeal", layout="KS QS")
    assert refusal(response) == (422, "layout.missing")
    assert player.act("move", move="redeal", layout="KS QS JS")["status"] == "won"
    assert "KS QS JS" in player.get(f"/tables/{player.table['id']}/record")["text"]


def test_a_mistyped_table_is_refused_at_its_place(local):
    body = {"how": "typed", "game": "lucie", "board": "KS QS\nJS 1X"}
    details = local.send("POST", "/tables", json=body).json()["error"]["details"]
    assert (details["line"], details["column"]) == (2, 4)


@pytest.mark.parametrize("record", [WIN, LOSS])
def test_a_copied_record_can_be_pasted(local, record):
    local.open("chosen", game="lucie", number=record["deal"])
    end = local.play(record["moves"])
    text = local.get(f"/tables/{end['id']}/record")["text"]
    assert local.open("imported", record=text)["position"] == end["position"]


def test_time_adds_up_without_a_new_revision_and_stops_at_the_close(player):
    start = player.open("chosen", game="lucie", number="2")
    player.act("move", move="9H-TH", elapsed_ms=1000.4)
    timed = ok(player.attempt("time", start, elapsed_ms=500))
    assert (timed["elapsed_ms"], timed["revision"]) == (1500, 1)
    player.act("finish", elapsed_ms=250)
    player.act("save", name="Ann")
    assert player.act("time", elapsed_ms=9000)["elapsed_ms"] == 1750
    assert tally(player, "practice")["elapsed_ms"] == 1750


def test_a_game_at_its_move_limit_can_still_be_undone_and_finished(local, monkeypatch):
    monkeypatch.setattr(acting, "MOVE_LIMIT", 2)
    local.open("chosen", game="lucie", number="2")
    local.play("9H-TH 8C-9C")
    assert refusal(local.attempt("move", move="QH-KH")) == (422, "limit.moves")
    local.act("undo")
    assert local.act("finish")["ended"]


def test_settings_have_defaults_and_keep_what_is_left_out(player):
    games = player.get("/settings")["games"]
    assert games.pop("trefoil") == {"one_tap": False, "auto_home": False}
    assert all(game == {"one_tap": True, "auto_home": True} for game in games.values())
    for part in (
        {"name": " Zoë  B "},
        {"page": {"theme": "dark"}},
        {"games": {"cruel": {"one_tap": False}}},
    ):
        ok(player.send("PATCH", "/settings", json=part))
    settings = player.get("/settings")
    assert (settings["name"], settings["page"]) == ("Zoë B", {"theme": "dark"})
    assert settings["games"]["cruel"] == {"one_tap": False, "auto_home": True}


def test_a_numbered_place_is_stored(host, database_url):
    one, other = host(database_url)(), host(database_url)()
    one.open("chosen", game="freecell", number="617")
    assert one.play("QH-cell4")["position"]["cells"] == [None, None, None, "QH"]
    assert other.open("resume") == one.table


def test_cards_that_are_ready_can_be_sent_home_as_the_setting_would(local):
    local.open("chosen", game="trefoil", number="1")
    dealt = local.act("send-home")
    assert (dealt["score"], dealt["last_move"], dealt["can_undo"]) == (6, None, False)
    assert local.act("send-home")["cursor"] == dealt["cursor"]
    local.open("typed", game="trefoil", board="JS KS QS / QH KH / JH")
    local.play("JH-home")
    assert local.act("send-home")["score"] == 47
    local.open("typed", game="trefoil", board="JS KS QS / KH QH / JH")
    local.play("JH-home")
    assert (local.act("send-home")["score"], local.act("undo")["score"]) == (49, 47)


def test_settings_can_be_changed_in_part(player):
    for part in ({"theme": "dark"}, {"seen": ["cruel"]}):
        settings = ok(player.send("PATCH", "/settings", json={"page": part}))
    assert settings["page"] == {"theme": "dark", "seen": ["cruel"]}
    assert player.get("/settings") == settings


def test_a_pasted_record_can_be_removed_and_an_own_game_cannot(player):
    own, pasted = player.open("fresh"), player.open("imported", record="game: cruel deal: 1")
    assert ok(player.send("DELETE", f"/tables/{pasted['id']}")) == {"removed": pasted["id"]}
    assert refusal(player.attempt("move", move=pasted["moves"][0])) == (404, "table.missing")
    assert refusal(player.send("DELETE", f"/tables/{own['id']}")) == (403, "table.own")


def test_a_typed_table_says_how_it_was_read(player):
    typed = {"game": "cruel", "board": "JS QS\nKS QH\nKH"}
    table = player.open("typed", **typed)
    assert (table["reading"], table["position"]["piles"][0]) == ("across", ["JS", "QS"])
    table = player.open("typed", **typed, reading="down")
    assert (table["reading"], table["position"]["piles"][0]) == ("down", ["JS", "KS", "KH"])
    assert "reading" not in player.open("typed", game="cruel", board="QS QH / KH KS")


def test_a_pasted_record_says_how_its_board_was_read(local):
    record = "game: cruel\nboard:\nJS QS\nKS QH\nKH"
    assert local.open("imported", record=record)["reading"] == "across"
    table = local.open("imported", record=record, reading="down")
    assert (table["reading"], table["position"]["piles"][0]) == ("down", ["JS", "KS", "KH"])


def test_a_half_entered_board_is_read_and_a_faulty_one_refused(local):
    def read(game, board):
        return local.send("POST", "/boards", json={"game": game, "board": board})

    assert ok(read("lucie+redeals=3", "1: 2H 9S\n2:\n3: 5♦\nRedeals: 3")) == {
        "piles": [["2H", "9S"], [], ["5D"]],
        "cells": [],
        "redeals": 3,
        "merci": None,
        "reading": None,
    }
    assert ok(read("seahaven", "2H | 5D"))["cells"] == ["5D"]
    assert ok(read("cruel", ""))["piles"] == []
    assert refusal(read("cruel", "2H / 2H")) == (422, "board.duplicate")


def test_only_an_entered_redeal_can_be_corrected(local):
    local.open("chosen", game="lucie", number="18")
    assert local.play("redeal")["last_layout"] is None
    assert refusal(local.attempt("correct-redeal", layout="KS")) == (422, "layout.none-entered")
    local.open("typed", game="lucie", board="9S TS JS QS KS")
    local.act("move", move="redeal", layout="9S TS QS / JS KS")
    assert local.play("QS-KS")["last_layout"] == [["9S", "TS", "QS"], ["JS", "KS"]]
    assert refusal(local.attempt("correct-redeal", layout="KS QS")) == (422, "layout.missing")
    table = local.act("correct-redeal", layout="TS 9S QS / JS KS")
    assert (table["cursor"], table["position"]["redeals"]) == (1, 1)
    assert table["position"]["piles"][0] == ["TS", "9S", "QS"]
