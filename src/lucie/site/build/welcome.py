"""The first lesson's first tasks with every answer, for a visitor whose Python has not arrived."""

import json
from itertools import takewhile
from typing import Any

from lucie.keeping.model.shapes import checked
from lucie.keeping.requests import Trial
from lucie.keeping.uses import results, trials
from lucie.site.keeper import Keeper
from lucie.web import FOLDER

_GAME = "lucie"


def stored_tasks() -> bytes:
    """As `web/site/welcome.js` reads them. In these tasks every legal move is a good one."""
    player = Keeper().player

    def scene(position: Any, move: str | None = None) -> dict[str, Any]:
        trial = checked(Trial, {"game": _GAME, "position": position, "move": move})
        found = json.loads(json.dumps(trials.play(player, trial)))
        return dict(found, after={move: scene(found["position"], move) for move in found["moves"]})

    def start(board: str) -> dict[str, Any]:
        piles = [fan.split() for fan in board.split("/")]
        return scene({"piles": piles, "cells": [], "foundations": [], "redeals": 0, "merci": False})

    lesson, *_ = json.loads((FOLDER / "learn/lessons/lessons.json").read_bytes()).values()
    tasks = takewhile(lambda task: "traps" not in task, lesson)
    stored = {
        "game": results.described(player, _GAME),
        "tasks": [start(it["board"]) for it in tasks],
    }
    return json.dumps(stored, separators=(",", ":")).encode()
