"""Opening puzzles, and keeping how they went. Their moves are played as trials."""

from collections.abc import Sequence
from contextlib import suppress

from lucie.coach import questions
from lucie.coach.hints.steps import follow
from lucie.coach.played import Played
from lucie.coach.puzzles.games import refuse_if_none
from lucie.coach.puzzles.links import Link
from lucie.keeping import views
from lucie.keeping.model import puzzles
from lucie.keeping.model.attempts import Attempt
from lucie.keeping.model.documents import PUZZLES
from lucie.keeping.model.puzzles import Go, Puzzles
from lucie.keeping.ports.coach import Consultation
from lucie.keeping.ports.player import Player
from lucie.keeping.requests import PuzzleNews, PuzzleOpening, Trial, needed
from lucie.keeping.uses import committing, loading, trials
from lucie.notation.serialize import position_from, position_view, reason_view
from lucie.rules import REDEAL, Refused, because, game_named, move_named

_MISTAKES_A_GAME = 3


def read(player: Player) -> views.PuzzlesView:
    return _view(loading.document(player, PUZZLES))


def open_puzzle(
    player: Player, asked: PuzzleOpening
) -> views.PuzzleView | Consultation[views.PuzzleView]:
    if asked.how == "next":
        return _next(player, asked)
    if asked.how == "mistake":
        return _next_mistake(player)
    link = Link.read(needed(asked.link, "link"))
    if not link.mistake:
        return _with_goal(player, link)
    if str(link) in loading.document(player, PUZZLES)["mistakes"]:
        return _take_up(player, link)
    return _with_mistake_confirmed(player, link)


def note(player: Player, news: PuzzleNews) -> views.PuzzlesView:
    link = Link.read(news.link)
    moves, text = _legal_part(link, news.moves), str(link)

    def changed(old: Puzzles) -> Puzzles:
        # One that has dropped out of the recent ones may have been missed meanwhile.
        go = puzzles.go_at(old, text) or {**puzzles.new_go(text), "mark": "nudged"}
        return puzzles.played_on(old, go, moves, news.mark, news.solved)

    return _view(committing.update_document(player, PUZZLES, changed))


def keep_mistakes(player: Player, attempt: Attempt, found: Sequence[questions.Lapse]) -> None:
    """The costliest of a closed game come back as puzzles, if the player made them."""
    if not attempt.closed or (attempt.unearned and attempt.how != "typed"):
        return
    positions, moves, auto_home = Played.of(attempt.record)
    worst = sorted(found, key=lambda each: (-each["cost"], -(each["cards"] or 0), each["at"]))
    links = [
        str(Link(positions[each["at"]], auto_home, mistake=moves[each["at"]]))
        for each in worst[:_MISTAKES_A_GAME]
    ]
    old = loading.document(player, PUZZLES)
    # A review must still open when there is no room.
    with suppress(Refused):
        if puzzles.with_mistakes(old, links) != old:
            committing.update_document(player, PUZZLES, lambda it: puzzles.with_mistakes(it, links))


def _next(player: Player, asked: PuzzleOpening) -> Consultation[views.PuzzleView]:
    game = game_named(needed(asked.game, "game"))
    refuse_if_none(game, asked.theme)
    level = asked.level or loading.document(player, PUZZLES)["level"]
    player.meter.charge("searches")
    question: questions.AskPuzzle = {
        "name": "puzzle",
        "game": game.id,
        "level": level,
        "theme": asked.theme,
        "seed": player.chance.id(),
    }

    def conclude(answer: questions.PuzzleAnswer) -> views.PuzzleView:
        link = Link(position_from(game, answer["position"]), level=level, theme=answer["theme"])
        go = puzzles.new_go(str(link), dealt=True)

        def changed(old: Puzzles) -> Puzzles:
            return puzzles.in_hand(puzzles.at_level(old, asked.level or old["level"]), go)

        return _puzzle_view(committing.update_document(player, PUZZLES, changed), answer)

    return Consultation(question, conclude)


def _next_mistake(player: Player) -> views.PuzzleView:
    """It goes to the back of the queue. A go that is unfinished goes on, with its mark."""

    def changed(old: Puzzles) -> Puzzles:
        if not old["mistakes"]:
            raise Refused(because("puzzle.no-mistakes"))
        link, *others = old["mistakes"]
        go = puzzles.go_at(old, link)
        go = go if go and not go["solved"] else puzzles.new_go(link)
        return puzzles.in_hand({**old, "mistakes": [*others, link]}, go)

    return _puzzle_view(committing.update_document(player, PUZZLES, changed))


def _with_goal(player: Player, link: Link) -> Consultation[views.PuzzleView]:
    def conclude(answer: questions.GoalAnswer) -> views.PuzzleView:
        if answer["goal"] == link.position.home:
            raise Refused(because("puzzle.no-goal"))
        return _take_up(player, link, answer)

    player.meter.charge("searches")
    game, position = link.position.game.id, position_view(link.position)
    return Consultation(questions.AskGoal(name="goal", game=game, position=position), conclude)


def _with_mistake_confirmed(player: Player, link: Link) -> Consultation[views.PuzzleView]:
    trial = Trial(
        link.position.game.id, {**position_view(link.position)}, str(link.mistake), link.auto_home
    )
    judging = trials.judgement(player, trial)

    def conclude(answer: object) -> views.PuzzleView:
        if judging.conclude(answer)["outcome"] != "loses":
            raise Refused(because("puzzle.no-mistake"))
        return _take_up(player, link)

    return Consultation(judging.question, conclude)


def _take_up(
    player: Player, link: Link, goal: questions.GoalAnswer | None = None
) -> views.PuzzleView:
    def changed(old: Puzzles) -> Puzzles:
        return puzzles.in_hand(old, puzzles.go_at(old, str(link)) or puzzles.new_go(str(link)))

    return _puzzle_view(committing.update_document(player, PUZZLES, changed), goal)


def _legal_part(link: Link, moves: Sequence[str]) -> list[str]:
    """A shuffle has no layout here, so the moves end before one."""
    line = list(map(move_named, moves))
    if link.position.redeals and REDEAL in line:
        del line[line.index(REDEAL) :]
    return [str(each.move) for each in follow(link.position, line, auto_home=link.auto_home)]


def _puzzle_view(kept: Puzzles, goal: questions.GoalAnswer | None = None) -> views.PuzzleView:
    """Of the one in hand."""
    go: Go = kept["recent"][0]
    link = Link.read(go["link"])
    is_own = go["link"] in kept["mistakes"]
    # The page puts the move into words.
    code = "puzzle.task.own-mistake" if is_own else "puzzle.task.mistake"
    better = because(code, move=str(link.mistake))
    return {
        "link": go["link"],
        "game": link.position.game.id,
        "position": position_view(link.position),
        "auto_home": link.auto_home,
        "task": goal["task"] if goal else reason_view(better),
        "goal": goal["goal"] if goal else None,
        "level": link.level,
        "theme": link.theme,
        "mistake": str(link.mistake) if link.mistake else None,
        "own": is_own or go["dealt"],
        "moves": [] if go["solved"] else _legal_part(link, go["moves"]),
        "mark": go["mark"],
        "solved": go["solved"],
        "standing": _view(kept),
    }


def _view(kept: Puzzles) -> views.PuzzlesView:
    latest = kept["recent"][0] if kept["recent"] else None
    is_begun = latest and not latest["solved"] and (latest["moves"] or latest["mark"] != "clean")
    is_at_top = kept["level"] == questions.TOP_LEVEL
    return {
        "level": kept["level"],
        "top_level": questions.TOP_LEVEL,
        "to_next_level": None if is_at_top else puzzles.RUN_UP - max(kept["run"], 0),
        "solved": kept["solved"],
        "first_tries": kept["first_tries"],
        "mistakes": len(kept["mistakes"]),
        "unfinished": latest["link"] if latest and is_begun else None,
    }
