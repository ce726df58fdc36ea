"""Reading a table for a player who is still entering it. Nothing is stored."""

from lucie.keeping.ports.player import Player
from lucie.keeping.views import BoardView
from lucie.notation import Reading, read_partial_board
from lucie.rules import game_named


def read(player: Player, game: str, board: str, reading: Reading | None = None) -> BoardView:
    player.meter.charge_text(board)
    found = read_partial_board(game_named(game), board, reading=reading)
    return {
        "piles": found.piles,
        "cells": found.cells,
        "redeals": found.redeals,
        "merci": found.merci,
        "reading": found.reading,
    }
