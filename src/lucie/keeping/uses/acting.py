"""What a player does at an attempt: moves, Undo, finishing, saving a name."""

from dataclasses import replace
from typing import Any, NamedTuple

from lucie.keeping.model.attempts import MOVE_LIMIT, Attempt
from lucie.keeping.model.documents import SETTINGS
from lucie.keeping.model.values import checked_name
from lucie.keeping.ports.cache import Loaded
from lucie.keeping.ports.player import Player
from lucie.keeping.ports.store import Change
from lucie.keeping.requests import Act, needed
from lucie.keeping.uses import committing, loading
from lucie.keeping.uses.opener import Opener, practice_copy, swept
from lucie.keeping.views import TableView
from lucie.notation import read_layout
from lucie.rules import (
    REDEAL,
    Action,
    IllegalMove,
    Kind,
    Layout,
    Move,
    Pile,
    Record,
    Refused,
    because,
    move_named,
    objection,
    safe_sweep,
    shuffled_layout,
    status,
    straight_run,
)

# The acts that are play, and so go to a practice copy once the result is closed.
_PLAY = ("move", "undo", "redo", "rewind", "run-home", "send-home", "correct-redeal", "continue")
_LONGEST_THOUGHT_MS = 3600_000
_LONGEST_PREPARED = 2000  # actions; writing more takes milliseconds


def act(player: Player, id: str, act: Act) -> TableView:
    """Play, undo, finish or save. The change is committed before it is answered."""
    return loading.view(player, committing.retrying(lambda: _carried_out(player, id, act)))


class Prepared(NamedTuple):
    """Play that is decided, and waits for its `change` to be committed."""

    loaded: Loaded
    after: Attempt
    change: Change

    def committed(self, player: Player) -> TableView:
        return loading.view(player, committing.committed(player, *self))


def prepare(player: Player, id: str, act: Act) -> Prepared | None:
    """The first half of `act` for the usual move, from the cache: it neither reads nor waits.

    For anything else it gives None, so only what the store holds ever refuses a move.
    """
    loaded = loading.cached(player, id)
    if not loaded or loaded.attempt.closed or loaded.attempt.revision != act.revision:
        return None
    is_long = len(loaded.attempt.record.actions) > _LONGEST_PREPARED
    if act.action not in _PLAY or act.layout or is_long or loaded.attempt.replaced:
        return None
    try:
        after = _acted(player, loaded, loaded.attempt, act)
        change = committing.change_to(player, loaded, after)
    except Refused:
        return None
    return Prepared(loaded, after, change) if committing.leaves_the_rest(change) else None


def close_ended(player: Player, id: str) -> Loaded:
    """Make a result final."""

    def close() -> Loaded:
        loaded = loading.load(player, id)
        if not loaded.attempt.ended:
            raise Refused(because("table.running"))
        if loaded.attempt.closed:
            return loaded
        return committing.update(player, loaded, loaded.attempt.closing(player.now()))

    return committing.retrying(close)


def _carried_out(player: Player, id: str, act: Act) -> Loaded:
    if act.action == "time":
        return _timed(player, loading.load(player, id), _thinking_ms(act))
    loaded = loading.load_at(player, id, act.revision)
    if loaded.attempt.closed and act.action in _PLAY:
        return _played_on_copy(player, loaded, act)
    after = _acted(player, loaded, loaded.attempt, act)
    if after is loaded.attempt:
        return loaded
    documents = {}
    if after.name and act.action == "save":
        named = loading.document(player, SETTINGS) | {"name": after.name}
        documents[SETTINGS.name] = SETTINGS.text(named)
    elif after.replaced and (after.begun or act.action == "reveal"):
        opener = Opener(player, loaded.profile)
        opener.named(id)
        return opener.commit(opener.settled(after))
    return committing.update(player, loaded, after, documents)


def _thinking_ms(act: Act) -> int:
    return round(min(act.elapsed_ms, _LONGEST_THOUGHT_MS))


def _timed(player: Player, loaded: Loaded, more_ms: int) -> Loaded:
    attempt = loaded.attempt
    if attempt.closed or not more_ms:
        return loaded
    return committing.update(
        player, loaded, replace(attempt, elapsed_ms=attempt.elapsed_ms + more_ms)
    )


def _played_on_copy(player: Player, loaded: Loaded, act: Act) -> Loaded:
    """A closed result is final, so play on it goes to a practice copy."""
    source = loaded.attempt
    copy = practice_copy(player, source, source.record)
    copy = replace(copy, finished_early=source.finished_early and act.action == "undo")
    copy = _acted(player, loaded, copy, act)
    player.meter.charge("games")
    opener = Opener(player, loaded.profile)
    # The next revision, so that the same request sent again makes no second copy.
    opener.write(opener.named(source.id).changed(player.now()))
    return opener.commit(opener.add(copy))


def _acted(player: Player, loaded: Loaded, attempt: Attempt, act: Act) -> Attempt:
    """The attempt after an act, at its next revision."""
    after = _changed_by(player, loaded, attempt, act)
    if after.moved and after.repeats_source and after.ended:
        return replace(after, moved=False)  # nothing new was played, so nothing is remembered
    return after


def _changed_by(player: Player, loaded: Loaded, attempt: Attempt, act: Act) -> Attempt:
    now = player.now()
    changes: dict[str, Any] = {}
    if not attempt.closed:
        changes = {"elapsed_ms": attempt.elapsed_ms + _thinking_ms(act), "resumable": True}
    if act.action in _PLAY:
        record = _played(player, attempt, act, loaded.auto_home)
        # Cards that go home with the deal are no move of the player's.
        moved = record.cursor > attempt.record.cursor and record.actions[record.cursor - 1].move
        changes |= {"record": record, "moved": attempt.moved or bool(moved), **attempt.played_on()}
        return (attempt.closing if record.position.won else attempt.changed)(now, **changes)
    if act.action == "save":
        name = checked_name(needed(act.name, "name"))
        if not attempt.can_save(public=player.public):
            raise Refused(because(_why_unsaved(attempt)))
        return attempt.closing(now, name=name, listed=True, **changes)
    if attempt.closed:
        return attempt
    if act.action == "finish":
        return attempt.changed(now, finished_early=True, **changes)
    if act.action == "close" and not attempt.ended:
        raise Refused(because("table.running"))
    # The number is shown: that closes a result, and makes a running game practice.
    if attempt.ended:
        return attempt.closing(now, **changes)
    return attempt.changed(now, practice=True, **changes)


def _why_unsaved(attempt: Attempt) -> str:
    if not attempt.ended:
        return "table.running"
    if attempt.name:
        return "table.saved"
    return "table.repeated" if attempt.repeats_source else "table.unranked"


def _played(player: Player, attempt: Attempt, act: Act, auto_home: bool) -> Record:
    record = attempt.record
    if act.action == "continue":
        if status(record.position) != "playing":
            raise Refused(because("table.over"))
        return record
    if act.action == "undo":
        return record if attempt.finished_early and not record.can_undo else record.undo()
    if act.action == "rewind":
        cursor = needed(act.cursor, "cursor")
        if not record.undo_floor <= cursor <= record.cursor:
            raise IllegalMove(because("table.out-of-reach"))
        return record.at(cursor)
    # Where going home is a rule, nothing is left to send.
    auto_home = auto_home and not record.game.forced_home
    if act.action == "correct-redeal":
        if (before := attempt.entered_redeal) is None:
            raise IllegalMove(because("layout.none-entered"))
        record = record.at(before)
        fans = _entered(player, record, needed(act.layout, "layout"))
        return record.play(REDEAL, fans, auto_home=auto_home)
    if attempt.finished_early:
        raise Refused(because("table.finished"))
    if act.action == "redo":
        return record.redo()
    if record.cursor >= MOVE_LIMIT:
        raise Refused(because("limit.moves", most=MOVE_LIMIT))
    if act.action == "run-home":
        if not (cards := straight_run(record.position)):
            raise IllegalMove(because("table.no-straight-run"))
        return _sent_home(record, cards)
    if act.action == "send-home":
        return _sent_home(record, safe_sweep(record.position)) if record.cursor else swept(record)
    move, layout = move_named(needed(act.move, "move")), None
    if act.layout is not None:
        if reason := objection(record.position, move):
            raise IllegalMove(reason)
        layout = _entered(player, record, act.layout)
    elif attempt.lost_its_number and record.is_shuffle(move):
        layout = shuffled_layout(record.position, player.chance.deal_number())
    return record.play(move, layout, auto_home=auto_home)


def _entered(player: Player, record: Record, text: str) -> Layout:
    player.meter.charge_text(text)
    return read_layout(text, record.position)


def _sent_home(record: Record, cards: Pile) -> Record:
    return record.extend([Action(Move(Kind.HOME, cards[0]), cards[1:])]) if cards else record
