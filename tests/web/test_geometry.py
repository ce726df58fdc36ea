"""Runs `geometry.test.js` under Node's own test runner, on positions that the rules make."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import playwright

from lucie.rules import GAMES, allowed_rules, game_named
from tests.support import random_record

# Playwright brings a Node with it, so these tests need none to be installed.
NODE = shutil.which("node") or shutil.which("node", path=Path(playwright.__path__[0], "driver"))


def table(game):
    """A game as far as its layout depends on it, and one line of play in its first deal."""
    positions = random_record(game.id, seed=1, length=30).positions
    return {
        "game": {name: getattr(game, name) for name in ("id", "piles", "cells", "aces_home")}
        | {"shape": game.shape.value, "spaces": game.spaces.value},
        "positions": [
            {"piles": each.piles, "cells": each.cells, "foundations": each.foundations}
            for each in positions
            if each.redeals == positions[0].redeals
        ],
    }


def test_the_geometry_of_every_game_with_any_number_of_cells(tmp_path):
    games = set(GAMES.values())
    for game in GAMES.values():
        rules = allowed_rules(game)
        if "spaces" in rules:
            cells = [f"+cells={count}" for count in rules.get("cells", [])] or [""]
            games |= {game_named(f"{game.id}{each}+spaces=kings") for each in cells}
    (tables := tmp_path / "tables.json").write_text(json.dumps([table(game) for game in games]))
    run = subprocess.run(
        [NODE, "--test", "--test-reporter=tap", Path(__file__).with_name("geometry.test.js")],
        env=os.environ | {"LUCIE_TEST_TABLES": str(tables)},
        capture_output=True,
        encoding="utf-8",
    )
    assert run.returncode == 0, run.stdout + run.stderr
