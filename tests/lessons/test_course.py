"""All that the lessons say is true, wherever the player's moves may lead."""

import json
import re
from typing import NamedTuple

import pytest

from lucie import solver
from lucie.coach.aids.knots import cards_on, held_among, knots, ways_of
from lucie.coach.mistakes.judging import Judge
from lucie.messages import catalog
from lucie.rules import (
    DECK,
    FAN_SIZE,
    KING,
    REDEAL_BONUS,
    Card,
    Position,
    legal_moves,
    move_named,
    play,
)
from lucie.web import FOLDER
from tests.solver.fans.brute_force import every_position
from tests.support import board, piles

LESSONS = json.loads((FOLDER / "learn/lessons/lessons.json").read_text("utf-8"))
TASKS = {
    f"{lesson}.{number}": task
    for lesson, tasks in LESSONS.items()
    for number, task in enumerate(tasks, 1)
}
WORDS = catalog()

every_task = pytest.mark.parametrize("name", TASKS)


class Try(NamedTuple):
    before: Position
    played: frozenset[str]
    move: str
    trap: dict | None
    after: Position


def start_of(name):
    task = TASKS[name]
    rescues = {"redeals": task.get("redeals", 0), "merci": task.get("merci", False)}
    return board(task.get("game", "lucie"), task["board"], **rescues)


def out(position):
    return sorted(card for fan in position.piles for card in fan)


def after(name, position, move):
    if move != "redeal":
        return play(position, move_named(move))
    layouts = (tuple(piles(text)) for text in TASKS[name]["shuffles"])
    (layout,) = (each for each in layouts if sorted(sum(each, ())) == out(position))
    return play(position, move_named(move), layout)


def tries(name):
    """Each legal move of each position that the player can reach without falling into a trap."""
    task, reached = TASKS[name], [(start_of(name), frozenset())]
    for before, played in reached:
        for move in map(str, legal_moves(before)):
            traps = (it for it in task.get("traps", []) if move in it["moves"].split())
            trap = next((it for it in traps if it.get("until") not in played), None)
            made = Try(before, played, move, trap, after(name, before, move))
            yield made
            state = made.after, played | {move}
            if not (trap or is_solved(name, made) or state in reached):
                reached.append(state)


def is_solved(name, made):
    return not made.trap and (made.after.won or made.move == TASKS[name].get("goal"))


def end_of(name):
    position = start_of(name)
    for move in TASKS[name]["line"].split():
        position = after(name, position, move)
    return position


def fan_of(position, card):
    return position.piles[position.pile_of(Card(card))]


def is_free(position, move):
    host = move_named(move).onto
    return host.rank == KING or fan_of(position, host)[-2:-1] in ((), (host.next_up,))


def is_over_lower(position, move):
    card, host = move_named(move).card, move_named(move).onto
    return any(it.suit == card.suit and it.rank < card.rank for it in fan_of(position, host))


def builds(position):
    return [str(move) for move in legal_moves(position) if move.onto]


def assert_is_knot(position, links):
    cards = {Card(card) for card, _, _ in links}
    assert held_among(cards, ways_of(position)) == cards
    for card, needs, blocker in (map(Card, link) for link in links):
        assert (needs.suit, needs.rank < card.rank) == (card.suit, True)
        assert blocker in cards & cards_on(position, needs)


@every_task
def test_the_traps_are_exactly_the_moves_that_the_solver_calls_mistakes(name):
    for made in tries(name):
        outcome = Judge(made.before).of(move_named(made.move)).outcome
        assert outcome == ("loses" if made.trap else "keeps"), (made.played, made.move)


@every_task
def test_the_line_always_has_a_move_to_show_and_comes_to_the_goal(name):
    line, all_tries = TASKS[name]["line"].split(), list(tries(name))
    helped = {(it.before, it.played) for it in all_tries if it.move in line and not it.trap}
    assert helped == {(it.before, it.played) for it in all_tries}
    assert end_of(name).won or line[-1] == TASKS[name]["goal"]


@every_task
def test_nothing_in_the_data_is_idle(name):
    task, all_tries = TASKS[name], list(tries(name))
    sprung = {(it.move, it.trap["kind"]) for it in all_tries if it.trap}
    traps = task.get("traps", [])
    assert sprung == {(move, it["kind"]) for it in traps for move in it["moves"].split()}
    shuffled = {len(out(it.before)) for it in all_tries if it.move == "redeal"}
    assert len(shuffled) == len(task.get("shuffles", []))
    # The page lays a shuffle out as it is written, so no card of it may go home by itself.
    assert all(it.after.home == it.before.home for it in all_tries if it.move == "redeal")


@every_task
def test_a_table_is_small_and_holds_the_cards_that_are_named(name):
    start = start_of(name)
    assert out(start) == sorted(TASKS[name]["board"].replace("/", " ").split())
    assert 6 <= len(out(start)) <= 20
    said = WORDS[f"lesson.{name}.ask"], WORDS[f"lesson.{name}.done"]
    assert set(re.findall(r"\[(\w\w)\]", " ".join(said))) <= set(out(start))
    assert all(len(re.findall(r"[.?](?: |$)", each)) <= 2 for each in said)


@every_task
def test_a_trap_does_what_its_answer_says(name):
    for made in (each for each in tries(name) if each.trap):
        trap, move, left = made.trap, move_named(made.move), len(out(made.after))
        if "buried" in trap:
            assert trap["buried"] in fan_of(made.after, move.onto)
            for later, _ in every_position(made.after):
                assert move.onto in cards_on(later, Card(trap["buried"]))
        if "onto" in trap:
            assert trap["onto"] == move.onto.next_up
        if "knot" in trap:
            assert_is_knot(made.after, trap["knot"])
        match trap["kind"]:
            case "covers" | "pin" | "not-free":
                assert not is_free(made.before, made.move)
            case "lone":
                assert fan_of(made.before, move.card) == (move.card,)
            case "lower" | "knot":
                assert trap["knot"][0][0] == move.card
            case "too-soon":
                assert solver.most_home(made.before) > made.before.home == made.after.home
            case "needless":
                assert solver.most_home(made.before) == len(DECK)
                assert knots(made.after)
            case "odd-card":
                assert (left % FAN_SIZE, len(out(made.before))) == (0, left + 1)
            case "wasted":
                assert_is_knot(made.before, trap["knot"])
            case kind:
                assert kind == "too-late"
                assert solver.most_home(made.after) < len(DECK)
                assert f"{move.onto}-{trap['onto']}" in builds(
                    after(name, made.before, trap["until"])
                )


def first_traps(name):
    return [it.move for it in tries(name) if it.trap and not it.played]


@pytest.mark.parametrize("lesson", LESSONS)
def test_each_lesson_has_a_wrong_move_at_hand(lesson):
    assert len(LESSONS[lesson]) in (2, 3)
    assert any(first_traps(name) for name in TASKS if name.startswith(f"{lesson}."))


@pytest.mark.parametrize(
    "name", [name for name in TASKS if re.match("pins|free|lower|knots", name)]
)
def test_no_other_lessons_idea_gives_the_answer(name):
    start, first = start_of(name), TASKS[name]["line"].split()[0]
    for move in first_traps(name):
        assert is_over_lower(start, move) == name.startswith("lower-card")
        assert (len(fan_of(start, move[:2])) == 1) == (name == "free-builds.3")
    if name.startswith(("lower-card", "knots")):
        assert not any(is_free(start, move) for move in builds(start))
        # Nor does taking the highest card, or waiting for a host that could move at once.
        assert all(Card(move[:2]).rank > Card(first[:2]).rank for move in first_traps(name))
        assert not {move[3:] for move in builds(start)} & {move[:2] for move in builds(start)}


def moved_in_every_win(name):
    return set.intersection(*({*it.played, it.move} for it in tries(name) if is_solved(name, it)))


def test_what_the_lessons_on_building_say_of_their_tables():
    assert builds(start_of("home.1")) == ["6H-7H"]
    assert fan_of(start_of("home.1"), "AH")[-2:] == ("AH", "6H")
    assert {len(it.played) for it in tries("home.2") if it.after.won} == {1}
    assert start_of("home.3").is_wanted(Card("JS"))
    assert moved_in_every_win("pins.1") == {"JD-QD", "QD-KD"}
    assert moved_in_every_win("pins.2") == {"8S-9S", "9S-TS", "TS-JS"}
    assert first_traps("pins.3") == ["9D-TD"]
    assert moved_in_every_win("free-builds.1") == {"QD-KD", "TS-JS"}
    assert "9S-TS" not in {it.move for it in tries("free-builds.1") if not it.trap}
    assert all(is_free(it.before, it.move) != bool(it.trap) for it in tries("free-builds.2"))
    assert (fan_of(start_of("free-builds.2"), "TH"), start_of("free-builds.3").piles[0]) == (
        ("TH",),
        ("TC",),
    )
    assert fan_of(start_of("free-builds.2"), "TC")[-2:] == ("JC", "TC")
    assert (len(builds(start_of("lower-card.2"))), len(first_traps("lower-card.2"))) == (3, 2)
    assert fan_of(start_of("knots.1"), "KS")[-2:] == ("TH", "KS")
    assert "QH-KH" in moved_in_every_win("knots.1")
    assert (len(builds(start_of("knots.2"))), len(first_traps("knots.2"))) == (2, 1)


def test_what_the_lessons_on_rescues_say_of_their_tables():
    assert_is_knot(start_of("redeal.1"), [("KS", "JS", "KS")])
    assert end_of("redeal.1") == start_of("redeal.2")
    assert (len(out(end_of("redeal.1"))), knots(end_of("redeal.1"))) == (8, [])
    assert (start_of("redeal.1").redeals, start_of("redeal.2").redeals, REDEAL_BONUS) == (2, 1, 10)
    for name, cards, can_go, fans in [("redeal.3", 10, 1, 4), ("trefoil.2", 9, 3, 3)]:
        start = start_of(name)
        assert (len(out(start)), solver.most_home(start) - start.home) == (cards, can_go)
        assert sum(map(bool, end_of(name).piles)) == fans
    for name in ("merci.1", "merci.2", "merci.3"):
        assert len(knots(start_of(name))) == 1
        assert bool(builds(start_of(name))) == (name == "merci.3")
    assert all(start_of("merci.2").is_wanted(Card(card)) for card in ("8D", "8S"))


def test_the_lessons_have_their_words_and_no_others():
    kinds = {trap["kind"] for task in TASKS.values() for trap in task.get("traps", [])}
    assert {key for key in WORDS if key.startswith("lesson.")} == {
        *(f"lesson.{lesson}.title" for lesson in LESSONS),
        *(f"lesson.{name}.{part}" for name in TASKS for part in ("ask", "done")),
        *(f"lesson.trap.{kind}" for kind in kinds),
    }


@pytest.mark.parametrize(
    ("word", "explained"),
    [
        ("home", "home.1"),
        ("build", "home.2"),
        ("fan", "home.2"),
        ("pin", "pins.1"),
        ("free build", "free-builds.1"),
        ("lone", "free-builds.3"),
        ("knot", "knots.1"),
        ("redeal", "redeal.1"),
        ("merci", "merci.1"),
    ],
)
def test_no_word_is_used_before_it_is_explained(word, explained):
    def said(name):
        answers = (f"trap.{trap['kind']}" for trap in TASKS[name].get("traps", []))
        return [(name, key) for key in (f"{name}.ask", *answers, f"{name}.done")]

    keys = (each for name in TASKS for each in said(name))
    first = next(key for _, key in keys if re.search(rf"(?i)\b{word}", WORDS[f"lesson.{key}"]))
    assert first == f"{explained}.ask"
