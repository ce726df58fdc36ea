"""Reading a table for a player who is still entering it."""

from lucie.keeping.ports.player import Player
from lucie.keeping.requests import BoardText
from lucie.keeping.views import BoardView
from lucie.notation import read_partial_board
from lucie.rules import game_named


def read(player: Player, sent: BoardText) -> BoardView:
    """What a text says of a table, which may be half entered. Nothing is stored."""
    player.meter.charge_text(sent.board)
    found = read_partial_board(game_named(sent.game), sent.board, reading=sent.reading)
    return {
        "piles": found.piles,
        "cells": found.cells,
        "redeals": found.redeals,
        "merci": found.merci,
        "reading": found.reading,
    }
