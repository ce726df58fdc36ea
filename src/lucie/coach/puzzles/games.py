"""Which games have puzzles. Importing this loads no solver."""

from lucie.coach.questions import Theme
from lucie.rules import GAMES, Game, Refused, because
from lucie.solver import fans


def refuse_if_none(game: Game, theme: Theme | None) -> None:
    if not fans.applies_to(game):
        games = ", ".join(each.id for each in GAMES.values() if fans.applies_to(each))
        raise Refused(because("puzzle.none-in-game", game=game.id, games=games))
    if theme == "merci" and not game.merci:
        raise Refused(because("puzzle.no-merci", game=game.id))
