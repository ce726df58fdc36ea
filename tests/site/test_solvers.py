"""The site's solvers are the native ones."""

import pytest

from lucie.rules import GAMES
from tests.browser.hosts import Site
from tests.site.pythons import InBrowser, natively

HOUSE_GAMES = ["trefoil+merci=yes+redeals=3", "lucie+build=colour", "cruel+gather=top"]
SOLVING = """
from dataclasses import astuple
from lucie import solver
from lucie.coach.winnable.self_play import redealt
from lucie.rules import first_layout, game_named, play, settle

game, found = game_named(%r), []
for number in [*range(1, 7), 11982, 10**19]:
    position = settle(first_layout(game, number))
    while True:
        solution = solver.solve(position, seconds=None, nodes=100_000, auto_home=number % 2 == 0)
        found.append([solution.verdict, list(map(str, solution.line)), *astuple(solution)[2:]])
        for move in solution.line:
            position = play(position, move)
        if position.won or not position.redeals:
            break
        position = redealt(position, number)
    if not game.shuffles:
        found.append(solver.playouts(first_layout(game, number), 20, number))
"""

PUZZLES = """
import json
from lucie.coach.dispatch import answer

asked = {"name": "puzzle", "game": "lucie", "theme": None}
found = json.dumps([answer(asked | {"level": n % 5 + 1, "seed": str(n)}) for n in range(20)])
"""

SEARCHING = """
from lucie import solver
from lucie.rules import first_layout, game_named
from lucie.solver.search import solving
from lucie.solver.search.portfolio import restarts

restarts._FIRST_CAPACITY, solving.MOST_MEGABYTES = 10**9, %r
restarts.configs_for.cache_clear()
deal = first_layout(game_named("cruel"), 1)
found = solver.solve(deal, seconds=None, megabytes=2000).verdict
"""


@pytest.fixture(scope="module")
def in_browser(browser):
    with Site() as site, browser.new_page() as page:
        yield InBrowser(page, site)


@pytest.mark.parametrize("game", [*GAMES, *HOUSE_GAMES])
def test_verdicts_lines_and_node_counts_are_the_native_ones(in_browser, game):
    source = SOLVING.replace("%r", repr(game))
    expected = natively(source)
    assert any(row[1] for row in expected if isinstance(row, list))
    assert in_browser(source) == expected


def test_a_seed_gives_the_native_puzzles(in_browser):
    assert in_browser(PUZZLES) == natively(PUZZLES)


def test_what_is_cut_from_the_library_is_not_missed(in_browser):
    source = """
import logging
from urllib.parse import unquote
logging.getLogger("lucie").warning("A stored game cannot be read: %s", "an id")
found = unquote("lucie%2B%C3%A9")
"""
    assert in_browser(source) == "lucie+é"


def test_the_search_keeps_within_a_phones_memory(browser, site):
    with browser.new_page() as page:
        in_browser = InBrowser(page, site)
        granted = in_browser("from lucie.solver.buffers import MOST_MEGABYTES as found")
        assert in_browser(SEARCHING % granted) == "winnable"
        assert granted * 10**6 < in_browser.memory <= 256 * 10**6
        assert in_browser(SEARCHING % 400) == "unknown"
        assert in_browser.memory <= 256 * 10**6
