"""A request for a table: one to resume, a new deal, a typed board or a pasted record."""

from contextlib import suppress
from typing import cast

from lucie.coach.questions import AskWinnable
from lucie.keeping.model.attempts import Attempt
from lucie.keeping.ports.cache import Loaded
from lucie.keeping.ports.coach import Consultation
from lucie.keeping.ports.player import Player
from lucie.keeping.requests import Opening, needed
from lucie.keeping.uses import committing, loading, records
from lucie.keeping.uses.opener import Opener
from lucie.keeping.views import OpenedView, TableView
from lucie.notation import Reading, read_board
from lucie.rules import (
    Record,
    Refused,
    because,
    game_named,
)


def open_table(player: Player, opening: Opening) -> OpenedView | Consultation[OpenedView]:
    """Resume a game, or begin one."""
    return _winnable(player, opening) if opening.how == "winnable" else _open(player, opening)


def _winnable(player: Player, opening: Opening) -> Consultation[OpenedView]:
    """Have the coach find a deal, and open it."""
    game = game_named(needed(opening.game, "game"))
    # The grades were measured for each game as it is, so they say nothing of house rules.
    grade = None if game.changed_from else needed(opening.grade, "grade")
    player.meter.charge("searches")

    def conclude(number: str | None) -> OpenedView:
        if number is None:
            raise Refused(because("deals.none-found"))
        return _open(player, opening._replace(grade=grade), int(number))

    return Consultation(AskWinnable(name="winnable", game=game.id, grade=grade), conclude)


def _open(player: Player, opening: Opening, winnable: int | None = None) -> OpenedView:
    if opening.how != "resume":
        player.meter.charge("games")
    elif found := _already_there(player, opening):
        return _opened(loading.view(player, found), None)
    brought, reading = _brought(player, opening)

    def open_once() -> Loaded:
        opener = Opener(player, committing.profile_of(player), opening.token)
        if opening.token and (resent := player.store.opened_by(opening.token)):
            return loading.load(player, resent)
        return opener.commit(opener.open(opening, brought, winnable))

    return _opened(loading.view(player, committing.retrying(open_once)), reading)


def _opened(view: TableView, reading: Reading | None) -> OpenedView:
    return cast(OpenedView, {**view, "reading": reading} if reading else view)


def _already_there(player: Player, opening: Opening) -> Loaded | None:
    """Most page loads need no write, so they work while the store cannot be written."""
    for latest in player.store.resumable(None, 1):
        if opening.game in (None, latest.game) and opening.source in (None, latest.id):
            with suppress(loading.Damaged):
                return loading.load(player, latest.id)
    return None


def _brought(player: Player, opening: Opening) -> tuple[Attempt | None, Reading | None]:
    """A pasted record or a typed board, and how the board was read."""
    if opening.how == "typed":
        game, text = game_named(needed(opening.game, "game")), needed(opening.board, "board")
        player.meter.charge_text(text)
        board = read_board(
            game, text, redeals=opening.redeals, merci=opening.merci, reading=opening.reading
        )
        record = Record.of_board(board.position)
        return player.new_attempt(record, "typed", practice=True, unearned=True), board.reading
    if opening.how == "imported":
        return records.pasted_attempt(player, needed(opening.record, "record"), opening.reading)
    return None, None
