"""The site's keeper, run natively: on a dictionary, or on a browser's real IndexedDB."""

import json
from itertools import count

import httpx2

from lucie.coach import dispatch
from lucie.site import coach
from lucie.site.keeper import Keeper
from tests.file_host import FOLDER
from tests.serving import Player

STORAGE = f"lucie {FOLDER}"

_tickets = count()


class PlainDatabase:
    """What `web/site/python/database.js` does."""

    def __init__(self, entries=()):
        self.entries, self.needs = dict(entries), []

    def __call__(self, need):
        self.needs.append(need)
        entries, stamp = self.entries, self.entries.get("stamp")
        if reading := need.get("read"):
            if "keys" in reading:
                return {"stamp": stamp, "found": list(map(entries.get, reading["keys"]))}
            keys = sorted(key for key in entries if reading["low"] < key < reading["high"])
            return {"stamp": stamp, "found": keys[: reading["most"]]}
        writing = need["write"]
        if stamp == writing["stamp"] and (writing["erase"] or writing["entries"]):
            changed = ({} if writing["erase"] else entries) | dict(writing["entries"])
            self.entries = {key: text for key, text in changed.items() if text is not None}
            self.entries["stamp"] = f"written {next(_tickets)}"
        return {"stamp": stamp, "next": self.entries.get("stamp")}


def indexed_db(page, name=STORAGE):
    """The same, by `database.js` itself, in a page of the site's origin."""
    script = """async ([name, need]) => {
        window.meet ??= {};
        meet[name] ??= (await import('/static/site/python/database.js')).database(name);
        return JSON.stringify(await meet[name](JSON.parse(need)));
    }"""
    return lambda need: json.loads(page.evaluate(script, [name, json.dumps(need)]))


def write_all(database, entries):
    stamp = database({"read": {"keys": []}})["stamp"]
    answer = database({"write": {"stamp": stamp, "erase": True, "entries": list(entries.items())}})
    assert "fault" not in answer


def finish(work, database):
    """Meet each of a keeper's needs, and give what it ends with."""
    answer = None
    try:
        while True:
            answer = database(work.send(answer))
    except StopIteration as end:
        return end.value


def player_on(database, keeper=None):
    """A tab's keeper, spoken to as a server is."""
    keeper = keeper or Keeper()

    def answer(request):
        path = request.url.path.removeprefix("/api/v1")
        file = request.content if path == "/import" else None
        fields = dict(request.url.params) | json.loads((not file and request.content) or "{}")
        message = {"ticket": next(_tickets), "method": request.method, "path": path}
        reply = finish(keeper.respond(message | {"fields": fields}, file), database)
        while "progress" in reply:
            go_on = {"replayed": list(map(coach.replay, reply["loans"])), "room": 1}
            reply = finish(keeper.respond({"ticket": message["ticket"], "go_on": go_on}), database)
        if "question" in reply:
            answered = {"ticket": message["ticket"], "answer": dispatch.answer(reply["question"])}
            reply = finish(keeper.respond(answered), database)
        return httpx2.Response(
            reply["status"], text=reply["body"], headers={"News": reply["news"] or ""}
        )

    return Player(httpx2.Client(base_url="http://keeper", transport=httpx2.MockTransport(answer)))
