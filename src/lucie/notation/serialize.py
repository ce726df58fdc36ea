"""Positions and reasons as plain data, which JSON carries to the page and to the coach."""

from collections.abc import Mapping, Sequence
from typing import Any, TypedDict

from lucie.rules import Card, Game, Position, Reason


class PositionView(TypedDict):
    piles: Sequence[Sequence[str]]
    cells: Sequence[str | None]
    foundations: Sequence[int]
    redeals: int
    merci: bool


class ReasonView(TypedDict):
    code: str
    details: Mapping[str, Any]


def position_view(position: Position) -> PositionView:
    return {
        "piles": position.piles,
        "cells": position.cells,
        "foundations": position.foundations,
        "redeals": position.redeals,
        "merci": position.merci,
    }


def position_from(game: Game, view: PositionView) -> Position:
    """The reverse of `position_view`. It checks nothing, so it is not for what people send."""
    return Position(
        game,
        tuple(tuple(map(Card, pile)) for pile in view["piles"]),
        tuple(Card(card) if card else None for card in view["cells"]),
        tuple(view["foundations"]),
        view["redeals"],
        view["merci"],
    )


def reason_view(reason: Reason) -> ReasonView:
    return {"code": reason.code, "details": reason.details}
