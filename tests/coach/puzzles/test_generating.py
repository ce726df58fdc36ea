"""Goals, themes and verdicts, against a search of every line on `rules` alone."""

from functools import cache
from random import Random
from statistics import mean

import pytest

from lucie import solver
from lucie.coach.aids.knots import stuck_cards
from lucie.coach.mistakes.judging import Judge, best_line
from lucie.coach.puzzles.generating import generate
from lucie.coach.questions import THEMES
from lucie.rules import GAMES, KING, Kind, Move, legal_moves, play, sweep
from tests.support import rounds

KINDS = [
    (game, theme)
    for game in ("lucie", "lucie-classic", "trefoil")
    for theme in THEMES
    if theme != "merci" or GAMES[game].merci
]


def after(position, move):
    return sweep(play(position, move))[0]


@cache
def plain_most(position):
    reached, waiting = {position}, [position]
    while waiting and not waiting[-1].won:
        here = waiting.pop()
        new = {after(here, move) for move in legal_moves(here)} - reached
        reached |= new
        waiting += sorted(new, key=lambda each: (each.home, each.piles))
    return max(each.home for each in reached)


def under(position, card):
    fan = position.piles[position.pile_of(card)]
    return fan[: fan.index(card)]


def careful_choices(position):
    builds = [move for move in legal_moves(position) if move.onto and under(position, move.card)]
    free = [
        move
        for move in builds
        if move.onto.rank == KING or under(position, move.onto)[-1:] in ((), (move.onto.next_up,))
    ]
    return sorted(free or builds, key=lambda move: move.card.id), bool(free)


def obvious_steps(position):
    while (found := careful_choices(position))[0]:
        builds, are_free = found
        move = builds[0] if are_free else max(builds, key=lambda it: after(position, it).home)
        yield position, move
        position = after(position, move)
    yield position, None


def theme_of(position, goal, most):
    """By the build with which obvious play loses the goal."""
    before, trap = next(
        (here, move) for here, move in obvious_steps(position) if most(after(here, move)) < goal
    )
    card, host = trap.card, trap.onto
    host_first = Move(Kind.BUILD, host, host.next_up)
    if host_first in legal_moves(before) and most(after(before, host_first)) == goal:
        return "pins"
    if any(other.suit == card.suit and other.rank < card.rank for other in under(before, host)):
        return "lower-card"
    return "knots" if card in stuck_cards(after(before, trap)) else None


@pytest.mark.parametrize("level", [1, 2, 3, 4, 5])
@pytest.mark.parametrize(("game", "theme"), KINDS)
def test_the_goal_is_the_most_and_obvious_play_misses_it_as_the_theme_says(game, theme, level):
    # Larger tables are beyond the plain search. The solver has tests of its own.
    most = plain_most if level <= 2 else solver.most_home
    for seed in range(rounds(4)):
        position, goal, *labels = generate(GAMES[game], level, theme, Random(f"{game} {seed}"))
        assert labels == [level, theme]
        assert (sweep(position)[1], position.redeals, most(position)) == ((), 0, goal)
        *_, (stuck, _) = obvious_steps(position)
        assert stuck.home < goal
        if theme != "merci":
            assert (theme_of(position, goal, most), position.merci) == (theme, False)
            continue
        assert most(position._replace(merci=False)) < goal == 52
        pulls = [move for move in legal_moves(stuck) if stuck.is_wanted(move.card)]
        assert not any([*obvious_steps(after(stuck, pull))][-1][0].won for pull in pulls)


@pytest.mark.parametrize(("game", "theme"), KINDS)
def test_each_verdict_on_any_way_to_the_goal_is_that_of_the_plain_search(game, theme):
    chance, losses = Random(f"{game} {theme}"), 0
    for level in [1, 1, 2] * rounds(1):
        position, goal, *_ = generate(GAMES[game], level, theme, chance)
        assert best_line(position, auto_home=True)[1].steps[-1].after.home == goal
        while position.home < goal:
            judge, keeping = Judge(position, auto_home=True), []
            for move in legal_moves(position):
                judged, keeps = judge.of(move), plain_most(after(position, move)) == goal
                assert judged.outcome == ("keeps" if keeps else "loses"), (position, move)
                assert keeps or judged.mistake.why
                keeping += [move] * keeps
                losses += not keeps
            position = after(position, chance.choice(keeping))
    assert losses


def test_each_level_is_larger_and_defeats_a_careful_player_more_often():
    chance, game, sizes, misses = Random(1), GAMES["lucie-classic"], [], []

    def is_missed(position, goal):
        while builds := careful_choices(position)[0]:
            position = play(position, chance.choice(builds))
        return position.home < goal

    for level in range(1, 6):
        found = [generate(game, level, None, chance) for _ in range(20)]
        sizes.append(mean(52 - each.position.home for each in found))
        misses.append(mean(is_missed(*each[:2]) for each in found for _ in range(15)))
    assert sizes == sorted(sizes) and sizes[0] < 15 and sizes[-1] == 52
    assert misses == sorted(misses) and misses[0] > 0.45 and misses[-1] > 0.9
