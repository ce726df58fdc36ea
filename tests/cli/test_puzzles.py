"""`lucie puzzles`."""

import pytest

from lucie.coach.puzzles.links import Link
from lucie.notation import write_board
from tests.cli.running import lucie


@pytest.mark.parametrize("game", ["lucie", "lucie-classic", "trefoil+merci=yes"])
def test_each_goal_is_what_solve_proves(game):
    found = lucie("puzzles", game, "--count", 15, "--seed", 1, "--json").json_lines
    assert [each["level"] for each in found] == [1, 2, 3, 4, 5] * 3
    for each in found:
        rescues = ["--redeals", each["redeals"], *["--no-merci"] * (not each["merci"])]
        solved = lucie("solve", game, "-", *rescues, "--json", stdin=each["board"]).json
        assert solved["most_home"] == each["goal"]
        link = Link.read(each["link"].removeprefix("#puzzle/"))
        assert (write_board(link.position), link.theme) == (each["board"], each["theme"])


def test_they_differ_and_a_seed_repeats_them():
    def boards(*seed):
        asked = ["--count", 40, "--level", 1, "--theme", "pins", "--json", *seed]
        found = lucie("puzzles", "trefoil", *asked).json_lines
        assert {(each["level"], each["theme"]) for each in found} == {(1, "pins")}
        return [each["board"] for each in found]

    assert len(set(first := boards("--seed", 7))) == 40
    assert boards("--seed", -7) != first == boards("--seed", 7)
    assert boards() != boards()
    assert lucie("puzzles", "lucie", "--theme", "merci").out.startswith("1. Level 1, merci. Find")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("freecell", "no puzzles for FreeCell"),
        ("lucie+build=any", "exact solver"),
        ("trefoil --theme merci", "no Merci"),
        ("lucie --theme luck", "--theme must be one of pins"),
        ("lucie --level 0", "from 1 to 5"),
        ("lucie --level 6", "from 1 to 5"),
        ("lucie --count 0", "--count must be"),
    ],
)
def test_a_refusal_names_its_cause(arguments, cause):
    status, out, err = lucie("puzzles", *arguments.split())
    assert (status, out) == (2, "") and cause in err
