"""Lessons and puzzles: what is kept of them, and that they count nowhere else."""

import json

from lucie.coach.puzzles.links import Link
from lucie.keeping.model import puzzles as model
from lucie.keeping.model.documents import PUZZLES
from lucie.keeping.ports.coach import Consultation
from lucie.keeping.requests import LessonNews, PuzzleNews, PuzzleOpening, ReviewQuestion
from lucie.keeping.uses import lessons, loading, puzzles, reviewing
from lucie.rules import GAMES, LONGEST_ID, first_layout, move_named
from tests.keeping.sitting import LOSS, Sitting, consulted, refusal
from tests.support import board

KNOT = board("lucie", "JS KD QC / KC QD QS / KH QH JC / 9C KS TC", redeals=0, merci=False)
SHARED = str(Link(KNOT, level=1, theme="knots"))


def opened(player, how="next", **fields):
    asked = puzzles.open_puzzle(player.player, PuzzleOpening(how, "lucie", **fields))
    return consulted(asked) if isinstance(asked, Consultation) else asked


def tell(player, puzzle, **news):
    return puzzles.note(player.player, PuzzleNews(puzzle["link"], **news))


def standing(player):
    return puzzles.read(player.player)


def play_carelessly(player):
    player.player.chance.coming.append(8)
    player.open("fresh", game="lucie")
    while not player.table["ended"]:
        player.step()


def test_lessons_only_add_up(ann, away):
    assert lessons.read(ann.player) == {"done": []}
    for player, done in ((ann, "home"), (ann, "home"), (ann, "pins"), (away, "merci")):
        lessons.note(player.player, LessonNews(done))
    away.take(ann)
    assert lessons.read(away.player) == {"done": ["merci", "home", "pins"]}


def test_the_level_follows_the_results_and_nothing_else_does(ann):
    def level_after(marks):
        for mark in marks.split():
            puzzle = opened(ann)
            assert puzzle["level"] == standing(ann)["level"]
            for solved in (False, True, True):
                tell(ann, puzzle, mark=mark, solved=solved)
        return standing(ann)["level"]

    assert level_after("missed missed clean clean missed clean nudged clean") == 1
    assert (level_after("clean"), level_after("missed"), level_after("missed")) == (2, 2, 1)
    assert (opened(ann, level=5, theme="merci")["theme"], level_after("clean " * 4)) == ("merci", 5)
    assert (standing(ann)["solved"], standing(ann)["first_tries"]) == (15, 9)
    before = standing(ann)
    assert tell(ann, opened(ann, "link", link=SHARED), solved=True) == before
    assert (ann.games(), ann.history(), ann.tally()["played"]) == ([], [], 0)


def test_each_tab_keeps_its_puzzle_and_a_miss_is_not_forgotten(ann):
    other = Sitting(ann.store)
    first, second = opened(ann, "link", link=SHARED), opened(other)
    assert (first["goal"], first["task"]["code"]) == (52, "puzzle.task.clear")
    tell(other, second, mark="missed")
    assert tell(ann, first, moves=["TC-JC", "KH-home"])["unfinished"] == SHARED
    assert opened(other, "link", link=SHARED)["moves"] == ["TC-JC"]
    assert opened(ann, "link", link=second["link"]) | {"standing": 0} == second | {
        "mark": "missed",
        "standing": 0,
    }
    after = tell(ann, second, mark="clean", solved=True)
    assert (after["solved"], after["first_tries"], after["unfinished"]) == (1, 0, None)


def test_a_link_cannot_claim_what_is_not_so(ann):
    def link(position, **task):
        return {"link": str(Link(position, **task))}

    needless = opened(ann, "link", **link(KNOT._replace(merci=True), level=5, theme="merci"))
    assert needless["task"]["code"] == "puzzle.task.clear"
    stuck = link(board("trefoil", "QS KS", redeals=0), level=1, theme="pins")
    assert refusal(opened, ann, "link", **stuck) == "puzzle.no-goal"
    good, bad = (link(KNOT, mistake=move_named(move)) for move in ("TC-JC", "JC-QC"))
    assert refusal(opened, ann, "link", **good) == "puzzle.no-mistake"
    assert opened(ann, "link", **bad)["task"]["code"] == "puzzle.task.mistake"
    assert refusal(opened, ann, "link", link=SHARED[:-9]) == "puzzle.damaged-link"


def test_a_mistake_comes_back_until_it_is_solved_at_the_first_try(ann):
    play_carelessly(ann)
    assert reviewing.catch_up(ann.player, "lucie") == {"unassessed": 0}
    assert refusal(opened, ann, "mistake") == "puzzle.no-mistakes"  # Undo could still take it back
    consulted(reviewing.assess(ann.player, ann.table["id"]))
    count = standing(ann)["mistakes"]

    def reviewed():
        return consulted(reviewing.review(ann.player, ann.table["id"], ReviewQuestion()))

    review, first = reviewed(), opened(ann, "mistake")
    costliest = max(review["mistakes"], key=lambda each: (each["cost"], each["cards"]))
    assert standing(ann)["mistakes"] == count == 3 < len(review["mistakes"])
    assert first["position"] == review["played"]["positions"][costliest["at"]]
    assert first["mistake"] == costliest["move"]
    tell(ann, first, mark="nudged", solved=True)
    tell(ann, opened(ann, "link", link=first["link"]), solved=True)  # after a reload
    for _ in range(count - 1):
        tell(ann, opened(ann, "mistake"), solved=True)
    again = opened(ann, "mistake")
    assert (again["link"], again["mark"], standing(ann)["mistakes"]) == (first["link"], "clean", 1)
    tell(ann, again, solved=True)
    reviewed()
    assert (standing(ann)["mistakes"], standing(ann)["solved"]) == (0, 0)


def test_mistakes_come_from_any_game_but_not_from_a_pasted_one(ann):
    ann.open("imported", record=f"game: lucie\ndeal: {LOSS['deal']}\n{LOSS['moves']}")
    assert consulted(reviewing.assess(ann.player, ann.table["id"]))["mistakes"]
    assert standing(ann)["mistakes"] == 0
    ann.choose(games={"shamrocks": {"auto_home": False}})
    ann.open("typed", game="shamrocks", board="KS / QH KH / QS")
    ann.play("QS-home KS-home")
    asked = ReviewQuestion()
    while not (seen := consulted(reviewing.review(ann.player, ann.table["id"], asked)))[
        "conclusion"
    ]:
        asked = ReviewQuestion(seen["findings"])
    found = opened(ann, "mistake")
    assert (found["game"], found["mistake"], found["own"]) == ("shamrocks", "QS-home", True)


def test_an_import_merges_and_a_second_changes_nothing(ann, away):
    play_carelessly(ann)
    consulted(reviewing.assess(ann.player, ann.table["id"]))
    away.take(ann)
    tell(away, opened(away, "mistake"), solved=True)
    left = standing(away)["mistakes"]
    tell(ann, opened(ann, level=4), solved=True)
    for _ in range(2):
        away.take(ann)
        ann.take(away)
        for player in (ann, away):
            found = standing(player)
            assert (found["level"], found["solved"], found["mistakes"]) == (4, 1, left)
    file = json.loads(ann.export()) | {"checksum": None}
    file["puzzles"]["mistakes"] = [SHARED[1:]]
    assert refusal(away.take, json.dumps(file).encode()) == "import.part"


def test_it_fits_its_limit_at_its_fullest(ann):
    longest = str(Link(first_layout(GAMES["lucie"], 1), mistake=move_named("merci:KS")))
    longest += "x" * (LONGEST_ID - len("lucie"))
    go = model.new_go(longest) | {"moves": ["x" * 12] * model.MOST_MOVES}
    fullest = loading.document(ann.player, PUZZLES) | {
        "recent": [go] * model.MOST_RECENT,
        "mended": ["x" * 6] * model.MOST_MENDED,
    }
    fullest = model.with_mistakes(fullest, (f"{longest}{n}" for n in range(99)))
    assert len(fullest["mistakes"]) == model.MOST_MISTAKES
    text = PUZZLES.text(fullest)
    assert len(text) <= PUZZLES.limit and sum(map(text.count, ",[{")) <= PUZZLES.most_values
