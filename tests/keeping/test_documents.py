"""A new stored thing is one declaration: here, the badges that a player has earned."""

import json
from collections.abc import Mapping
from typing import TypedDict

import pytest

from lucie.keeping.model import documents
from lucie.keeping.model.documents import DOCUMENTS, Document
from lucie.keeping.ports.store import Profile
from lucie.keeping.transfer.file_format import File
from lucie.keeping.uses import account, committing, loading
from tests.keeping.sitting import WIN, Sitting, refusal


class Badges(TypedDict):
    done: Mapping[str, bool]


BADGES = Document(
    "badges", Badges, {"done": {}}, lambda own, new: {"done": new["done"] | own["done"]}, 100
)


@pytest.fixture
def badges(monkeypatch):
    monkeypatch.setattr(documents, "DOCUMENTS", [*DOCUMENTS, BADGES])


def earn(player, badge):
    committing.update_document(player, BADGES, lambda old: {"done": old["done"] | {badge: True}})


def done(player):
    return sorted(loading.document(player, BADGES)["done"])


def test_no_name_is_taken():
    names = [each.name for each in DOCUMENTS]
    names += {*File.__annotations__, *Profile._fields}
    assert len(names) == len(set(names))


def test_it_travels_is_merged_and_is_erased(ann, away, badges):
    earn(ann.player, "knots")
    earn(away.player, "merci")
    ann.choose(name="Ann")
    away.take(ann)
    assert (done(ann.player), done(away.player)) == (["knots"], ["knots", "merci"])
    account.erase(away.player)
    assert done(away.player) == []


def test_a_file_from_before_it_was_declared_is_taken(ann, away, request):
    ann.ranked(WIN)
    file = ann.export()
    request.getfixturevalue("badges")
    earn(away.player, "merci")
    assert (away.take(file), done(away.player)) == ({"added": 1}, ["merci"])


def test_the_checksum_and_its_shape_cover_it(ann, away, badges):
    earn(ann.player, "knots")
    file = ann.export()
    assert refusal(away.take, file.replace(b"knots", b"knits")) == "import.checksum"
    assert refusal(away.take, file.replace(b"true}", b"[]}")) == "import.part"


def test_it_is_bounded_however_it_grows(ann, away, badges):
    earn(ann.player, "a" * 60)
    earn(away.player, "b" * 60)
    assert refusal(earn, ann.player, "b" * 60) == "limit.document"
    ann.take(away)
    file = json.loads(ann.export()) | {"badges": {"done": {"c" * 200: True}}, "checksum": None}
    assert refusal(ann.take, json.dumps(file).encode()) == "import.part"
    assert done(ann.player) == ["a" * 60]


def test_two_tabs_lose_nothing_of_each_other_s(ann):
    other = Sitting(ann.store)

    def interrupted(old):
        if not old["done"]:
            earn(other.player, "merci")
        return {"done": old["done"] | {"knots": True}}

    committing.update_document(ann.player, BADGES, interrupted)
    assert done(ann.player) == ["knots", "merci"]
