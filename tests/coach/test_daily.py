from datetime import date
from hashlib import sha256

import pytest

from lucie.coach.winnable.daily import daily_number, daily_numbers, list_path, read_list
from lucie.coach.winnable.self_play import coach_wins
from lucie.rules import GAMES, Refused
from tests.cli.running import lucie

# Released days may never change. After lengthening the lists, add a row; edit none.
RELEASED = [
    (
        "lucie lucie-classic trefoil cruel shamrocks good-measure freecell",
        date(2030, 12, 31),
        "9a8712a5b42cb60a864f7880f88a1e8e2b27c47581bfdbb6187702ccc01c05ea",
    ),
    (
        "fan bakers-dozen bakers-game eight-off seahaven beleaguered-castle streets-and-alleys",
        date(2030, 12, 31),
        "35de4e8f0cc0c59e2061754a7f798a24d6ea665492e309f03e673ce7decd2ff1",
    ),
]


@pytest.mark.parametrize(("games", "last", "digest"), RELEASED)
def test_released_days_are_unchanged(games, last, digest):
    listed = [
        f"{game} {day} {number}"
        for game in games.split()
        for day, number in daily_numbers(GAMES[game]).items()
        if day <= last
    ]
    assert sha256("\n".join(listed).encode()).hexdigest() == digest


@pytest.mark.parametrize("game", GAMES)
def test_every_day_has_its_own_deal(game):
    numbers = daily_numbers(GAMES[game])
    lines = list_path(GAMES[game]).read_text().splitlines()
    assert lines == [f"{day} {number}" for day, number in numbers.items()]
    assert max(numbers) >= max(last for _, last, _ in RELEASED)
    assert len(set(numbers.values())) == len(numbers)


@pytest.mark.parametrize("game", GAMES)
def test_the_coach_still_wins_a_sample_of_the_list(game):
    for number in list(daily_numbers(GAMES[game]).values())[::100]:
        assert coach_wins(GAMES[game], number), number


@pytest.mark.parametrize(
    ("day", "code"),
    [(date(2026, 11, 30), "daily.too-early"), (date(2999, 1, 1), "daily.not-listed")],
)
def test_a_day_outside_the_list_is_refused(day, code):
    with pytest.raises(Refused) as refusal:
        daily_number(GAMES["lucie"], day)
    assert refusal.value.reason.code == code


def test_the_command_prints_a_days_number():
    number = daily_number(GAMES["cruel"], date(2027, 1, 1))
    assert lucie("daily", "cruel", "--date", "2027-01-01").out == f"{number}\n"
    refused = lucie("daily", "cruel", "--date", "2020-01-01")
    assert (refused.status, refused.err) == (2, "The daily deals begin on 2026-12-01.\n")


def test_the_command_reads_a_games_name_as_the_others_do():
    found = lucie("daily", "Good Measure", "--date", "2027-01-01", "--json").json
    assert found["game"] == "good-measure"


def test_the_command_only_appends(tmp_path):
    path = list_path(GAMES["lucie"], tmp_path)
    path.write_text("2026-12-01 617\n")
    for last in ("2026-12-03", "2026-12-02"):
        assert lucie("daily", "lucie", "--extend-to", last, "--folder", str(tmp_path)).status == 0
    kept, *added = read_list(path).values()
    assert (kept, len(added)) == (617, 2)
    assert all(coach_wins(GAMES["lucie"], number) for number in added)


def extended(folder, content):
    path = list_path(GAMES["lucie"], folder)
    path.write_bytes(content)
    return path, lucie("daily", "lucie", "--extend-to", "2026-12-02", "--folder", str(folder))


@pytest.mark.parametrize(
    "content",
    [b"\xef\xbb\xbf2026-12-01 617\r\n", b"2026-12-01 617", b"2026-12-01\t617 \n\n"],
)
def test_a_list_is_lengthened_as_an_editor_saved_it(tmp_path, content):
    path, ran = extended(tmp_path, content)
    assert ran.status == 0
    assert path.read_bytes().startswith(content)
    second = date(2026, 12, 2)
    assert read_list(path) == {date(2026, 12, 1): 617, second: daily_number(GAMES["lucie"], second)}


@pytest.mark.parametrize(
    "content",
    [
        "Mes donnes préférées".encode("cp1252"),
        b"try deal 617\n",
        b"2026-12-05 617\n",
        "2026-12-01 617\n".encode("utf-16"),
    ],
)
def test_any_other_file_is_refused_and_left_alone(tmp_path, content):
    path, ran = extended(tmp_path, content)
    assert ran.status == 2
    assert "line 1 should hold 2026-12-01" in ran.err
    assert path.read_bytes() == content
