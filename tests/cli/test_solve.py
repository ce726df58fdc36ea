from itertools import groupby

import pytest

import lucie as api
from lucie.rules import GAMES
from tests.cli.running import lucie
from tests.support import DATA, rows


def test_a_deal_by_number_or_from_any_printed_form(tmp_path):
    answer = lucie("solve", "lucie", "--deal", 1, "--json").json
    assert answer.keys() == {"verdict", "lost", "line", "home", "most_home", "odds"}
    assert api.play(api.deal("lucie", 1), *answer["line"]).home == answer["home"]
    drawn = lucie("solve", "lucie", "--deal", 1).out.split("\n\n")[0]
    for text in (lucie("deal", "lucie", 1).out, lucie("deal", "lucie", 1, "--json").out, drawn):
        (tmp_path / "my board.txt").write_text(text, encoding="utf-16")
        assert lucie("solve", "lucie", tmp_path / "my board.txt", "--json").json == answer


@pytest.mark.parametrize(
    ("options", "verdict", "line", "odds"),
    [
        ("--redeals 0", "winnable", ["merci:QS"], 1),
        ("--redeals 0 --no-merci", "blocked", [], 0),
        ("--redeals 1 --no-merci", "blocked", [], 0.5),
        ("--no-merci", "blocked", [], 0.75),
    ],
)
def test_the_rescues_left(options, verdict, line, odds):
    answer = lucie("solve", "lucie", "-", "--json", *options.split(), stdin="QS KS").json
    assert (answer["verdict"], answer["line"], answer["odds"]) == (verdict, line, odds)


@pytest.mark.parametrize(
    ("game", "board", "redeals", "verdict", "lost"),
    [
        ("lucie-classic", "QS KS", 1, "blocked", False),
        ("lucie-classic", "QS KS", 0, "blocked", True),
        ("lucie", "QS KS", 0, "winnable", False),
        ("lucie-classic+build=any", "QS KS", 1, "blocked", False),
        ("lucie-classic+build=any", "QS KS", 0, "blocked", True),
        ("good-measure", "QS KS", 0, "blocked", True),
    ],
)
def test_a_game_is_lost_only_when_no_shuffle_can_save_it(game, board, redeals, verdict, lost):
    printed = lucie("solve", game, "-", "--json", "--redeals", redeals, stdin=board).json
    answer = api.solve(api.board(game, board, redeals=redeals))
    assert (printed["verdict"], printed["lost"]) == (answer.verdict, answer.lost) == (verdict, lost)


def test_a_search_that_gives_up_has_not_lost():
    answer = api.solve(api.deal("freecell", 11982), seconds=1e-9)
    assert (answer.verdict, answer.lost) == ("unknown", False)


def test_the_rescues_apply_to_a_numbered_deal():
    options = ("--deal", 1, "--redeals", 0, "--no-merci", "--json")
    assert lucie("solve", "lucie", *options).json["odds"] == 0


def test_a_batch_answers_in_order():
    for game, known in groupby(sorted(rows("endgames.tsv")), key=lambda row: row[0]):
        _, boards, verdicts = zip(*known, strict=True)
        result = lucie("solve", game, "--batch", "-", "--json", stdin="\n".join(boards))
        assert result.status == 0
        assert tuple(answer["verdict"] for answer in result.json_lines) == verdicts
        assert all(("odds" in answer) == bool(GAMES[game].shuffles) for answer in result.json_lines)


def test_a_bad_line_of_a_batch_keeps_its_place():
    batch = "KS QS\nKS KS\nQS KS\n"
    result = lucie("solve", "lucie-classic", "--batch", "-", "--json", stdin=batch)
    assert result.status == 2
    assert [answer.get("verdict") for answer in result.json_lines] == ["winnable", None, "blocked"]
    assert result.json_lines[1]["error"] == "Line 2: The K♠ is there twice."
    assert lucie("solve", "lucie-classic", "--batch", "-", stdin=batch).out.splitlines() == [
        "winnable: every card goes home by itself",
        "error: Line 2: The K♠ is there twice.",
        "needs a redeal: 75% to win; 50 home now, and no more can go home in this deal; redeal now",
    ]


@pytest.mark.parametrize(
    ("arguments", "board", "words"),
    [
        ("lucie --redeals 0", "QS KS", "1. merci:QS  Use the Merci: pull the Q♠ to the top"),
        ("lucie", "KS QS", "Before any move: Q♠ K♠ go home."),
        ("lucie-classic --redeals 1", "TS QS / JS KS", "33% to win"),
        ("lucie-classic --redeals 1", "TS QS / JS KS", "Best play sends none home"),
        ("lucie-classic --redeals 1", "TS QS / JS KS", "Redeal now."),
        ("cruel", "KS QH QS / JH KH", "1. redeal    Redeal."),
        ("shamrocks", "JS KS QS / QH KH", "blocked. The game cannot be won"),
        ("freecell", "QS KS", "K♠ home."),
    ],
)
def test_in_words(arguments, board, words):
    assert words in lucie("solve", *arguments.split(), "-", stdin=board).out


def test_a_spent_limit_is_unknown_and_no_failure():
    result = lucie("solve", "freecell", "--deal", 11982, "--seconds", 1e-9, "--json")
    assert result.status == 0
    assert result.json == {"verdict": "unknown", "lost": False, "line": [], "home": 0}


@pytest.mark.parametrize(
    ("arguments", "stdin", "cause"),
    [
        ("lucie", "", "exactly one of"),
        ("lucie - --deal 1", "KS", "exactly one of"),
        ("lucie -", "", "The board is empty"),
        ("lucie --batch -", "\n", "The board is empty"),
        ("lucie -", "KH\nQH, 10x", "Line 2: “10x” is not a card.\n  QH, 10x\n      ^^^"),
        ("lucie --deal 1 --redeals 3", "", "0 to 2 redeals left, not 3"),
        ("lucie --batch - --redeals -1", "KS", "0 to 2 redeals left, not -1"),
        ("cruel --deal 1 --redeals 1", "", "Cruel has no shuffled redeals"),
        ("cruel --deal 1 --seconds 0", "", "must be above 0"),
        ("cruel --deal 1 --seconds nan", "", "must be above 0"),
        pytest.param("lucie -", "KS" + " " * 70_000, "the limit is 64 kB", id="too large"),
    ],
)
def test_refusals(arguments, stdin, cause):
    status, out, err = lucie("solve", *arguments.split(), stdin=stdin)
    assert (status, out) == (2, "")
    assert cause in err


def test_a_picture_of_the_screen_is_solved_as_one_and_can_be_read_otherwise():
    picture = DATA / "typed" / "rows-1.txt"
    result = lucie("solve", "freecell", picture)
    assert " 1:  K♠  J♥  K♣\n" in result.out
    assert "Read as a picture of the screen." in result.err
    result = lucie("solve", "freecell", picture, "--reading", "across")
    assert " 1:  K♠  K♥  Q♦  Q♠  J♦\n" in result.out
    assert "Read as" not in result.err


def test_the_standard_notation_replays_to_a_win():
    answer = lucie("solve", "freecell", "--deal", "#617", "--standard", "--json").json
    assert len(answer["standard"]) < len(answer["line"])
    steps = lucie("solve", "freecell", "--deal", 617, "--standard").out.split("\n\n")[-1]
    assert steps.split() == answer["standard"]
    assert api.replay(f"game: freecell\ndeal: 617\n{steps}").status == "won"


def test_the_standard_notation_keeps_the_boards_own_cells():
    board = "QS KS | - - KH"
    result = lucie("solve", "freecell", "--batch", "-", "--standard", stdin=board)
    steps = result.out.removeprefix("winnable: play ")
    assert steps.startswith("ch ")
    assert api.replay(f"game: freecell\nboard: {board}\n{steps}").status == "won"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("lucie --deal 1 --standard", "cannot write the moves of La Belle Lucie"),
        ("freecell --deal 1 --reading down", "--reading is only for a board in FILE"),
        ("freecell - --reading up", "“up” is not a reading"),
    ],
)
def test_options_that_do_not_apply(arguments, cause):
    status, out, err = lucie("solve", *arguments.split(), stdin="KS")
    assert (status, out, cause in err) == (2, "", True)
