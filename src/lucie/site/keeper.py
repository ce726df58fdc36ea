"""The keeper: `keeping` in a worker of its own, which answers the page as a server would.

Its work is a generator that yields what it needs of IndexedDB, and is sent the answers.
"""

import gc
import json
import time
from collections.abc import Callable, Generator
from pathlib import Path
from random import SystemRandom
from typing import Any, NamedTuple, TypeVar

from lucie.keeping.model import documents
from lucie.keeping.ports.cache import Loaded
from lucie.keeping.ports.coach import Consultation
from lucie.keeping.ports.player import Chance, Player
from lucie.keeping.ports.store import Unavailable
from lucie.keeping.refusals import failure_view, status_of
from lucie.keeping.routes import File, route_for
from lucie.keeping.transfer.importing import Import
from lucie.keeping.uses import committing, loading
from lucie.rules import Refused, because
from lucie.site import importing
from lucie.site.mirror import Mirror, Unread
from lucie.site.store import BrowserStore

_T = TypeVar("_T")
Work = Generator[dict[str, Any], dict[str, Any], _T]

_TRIES = 20  # each that fails has let another tab write
_MOST_RUNS = 2000
_ANY_ACT = {"action": "undo", "revision": 0}
_WIN_RATES = Path(__file__).parent.parent / "surveys" / "win_rates.json"


class _Progress(NamedTuple):
    work: Import
    loans: list[str]


class Keeper:
    def __init__(self, expects_games: bool = False) -> None:
        """With `expects_games`, finding nothing stored is news."""
        self.mirror = Mirror()
        self._began = 0  # the clock stands still during a use, so that each run reads the same keys
        self._store = BrowserStore(self.mirror)
        self.player = Player(
            self._store,
            lambda: self._began,
            Chance(SystemRandom()),
            win_rates=json.loads(_WIN_RATES.read_bytes()),
        )
        # Each write leaves a new stamp, and storage that has none has never been written to.
        self._stamp: str | None = "unread" if expects_games else None
        self._on_table = ""  # an attempt's id
        self._last_stored: Loaded | None = None  # that attempt
        self._documents: dict[str, str] = {}  # as last stored
        self._rescued: Loaded | None = None
        self._news: str | None = None
        self._waiting: dict[float, Consultation[Any] | Import] = {}  # by ticket
        self._work: Work[dict[str, Any]] | None = None

    def begin(self, message: str, file: Any = None) -> str:
        """For the worker: the first need of `respond`, or `done`. Both ways it is JSON."""
        self._work = self.respond(json.loads(message), None if file is None else file.to_bytes())
        return self.go_on("null")

    def go_on(self, answer: str) -> str:
        assert self._work
        try:
            return json.dumps(self._work.send(json.loads(answer)))
        except StopIteration as end:
            return json.dumps({"done": end.value})

    def respond(self, message: dict[str, Any], file: bytes | None = None) -> Work[dict[str, Any]]:
        """Gives a `status` and a `body`, a `question` for the coach, or an import's `progress`.

        The message is a request, or else has the `ticket` of one that waits: with the coach's
        `answer`, with `go_on`, or with neither to give it up.
        """
        ticket, waiting = message["ticket"], self._waiting.pop(message["ticket"], None)

        def use() -> object:
            if "path" in message:
                sent = message["fields"] if file is None else file
                return self._answer(message["method"], message["path"], sent)
            if not waiting:  # it was put to a keeper that has stopped since
                raise Unavailable(because("site.stopped" if "go_on" in message else "coach.busy"))
            if isinstance(waiting, Import):
                return self._go_on_with(waiting, **message["go_on"]) if "go_on" in message else None
            return waiting.conclude(message["answer"]) if "answer" in message else None

        try:
            status, body = 200, (yield from self.carry_out(use))
        except Refused as refusal:
            status, body = status_of(refusal), failure_view(refusal)
        news, self._news = self._news, None
        if isinstance(body, Consultation):
            self._waiting[ticket] = body
            return {"question": body.question, "news": news}
        if isinstance(body, _Progress):
            self._waiting[ticket] = body.work
            return {"progress": body.work.prepared, "loans": body.loans, "news": news}
        if isinstance(body, dict) and body.keys() >= {"id", "position"}:
            self._on_table = body["id"]
        if status != 503:
            self._last_stored = loading.cached(self.player, self._on_table)
        text = body if isinstance(body, str) else json.dumps(body)
        return {"status": status, "body": text, "news": news}

    def carry_out(self, use: Callable[[], _T]) -> Work[_T]:
        """Run it until it has all that it needs, and what it changes is written."""
        mirror, overtaken, self._began = self.mirror, 0, time.time_ns() // 1000
        for _ in range(_MOST_RUNS):
            if overtaken == _TRIES:
                raise Unavailable(because("site.busy"))
            mirror.roll_back()
            try:
                self._put_back_rescued()
                outcome, texts = _outcome_of(use), self._document_texts()
            except Unread as unread:
                answer = yield {"read": unread.reading}
                overtaken += not self._is_current(answer)
                mirror.take(unread.reading, answer["found"])
                continue
            except Exception:
                self._forget()
                raise
            # Even with nothing to write: only this shows that no other tab has written.
            entries = list(mirror.unwritten.items())
            answer = yield {
                "write": {"stamp": self._stamp, "erase": mirror.erasing, "entries": entries}
            }
            if not self._is_current(answer):
                overtaken += 1
                continue
            if mirror.erasing:
                self.player.cache.forget()
            self._stamp, self._rescued = answer["next"], None
            self._documents = {} if mirror.erasing else texts
            mirror.written()
            if isinstance(outcome, Refused):
                raise outcome
            return outcome
        self._forget()
        raise RuntimeError("A use reads something new at each run")

    def _answer(self, method: str, path: str, sent: object) -> object:
        """A view, the export's text, a `Consultation` or `_Progress`."""
        route, names = route_for(method, path)
        arguments = route.arguments(names, sent)
        if route.request is File:
            return _Progress(Import(self.player, *arguments), [])
        if route.view is File:
            self._store.read_all()
            return "".join(route.use(self.player, *arguments))
        return route.use(self.player, *arguments)

    def _go_on_with(self, work: Import, replayed: list[str], room: int) -> object:
        if work.prepared == 1:
            self._store.read_all()
            return work.finish()
        if not replayed and (loans := importing.loans(work, room)):
            return _Progress(work, loans)  # at once, since the coach has nothing to do
        importing.work_on(work, replayed)
        return _Progress(work, importing.loans(work, room))

    def _is_current(self, answer: dict[str, Any]) -> bool:
        """Whether IndexedDB was as the mirror has it. If not, the mirror starts afresh."""
        if "fault" in answer:
            self._forget()
            raise Unavailable(because(answer["fault"]))
        if answer["stamp"] == self._stamp:
            return True
        if answer["stamp"] is None:
            self._rescued = self._last_stored
            self._news = "site.cleared-but-one" if self._rescued else "site.cleared"
        self._stamp = answer["stamp"]
        self._forget()
        return False

    def _forget(self) -> None:
        self.mirror.forget()
        self.player.cache.forget()

    def _put_back_rescued(self) -> None:
        """Storage was cleared under a running page: its game and its documents are still here."""
        player, rescued = self.player, self._rescued
        if rescued and not player.store.load([rescued.attempt.id]):
            profile, added = committing.profile_of(player), [rescued.stored]
            change = committing.change_of(player, profile, added=added, documents=self._documents)
            player.store.commit(change)

    def _document_texts(self) -> dict[str, str]:
        texts = {each.name: self.player.store.document(each.name) for each in documents.DOCUMENTS}
        return {name: text for name, text in texts.items() if text}


def warm_up() -> None:
    """Before the snapshot is taken, so that no later start has to do this."""
    for path, fields in (("/tables", {"how": "resume"}), ("/tables/a/actions", _ANY_ACT)):
        route, names = route_for("POST", path)
        route.arguments(names, fields)
    documents.SETTINGS.parse("{}")
    gc.freeze()  # the modules stay for good, so no collection need look at them
    gc.set_threshold(50_000)  # a replay makes thousands of tuples, and no cycle


def _outcome_of(use: Callable[[], _T]) -> _T | Refused:
    """A refusal too holds only if it rests on what is stored now."""
    try:
        return use()
    except Refused as refusal:
        return refusal
