"""The views are the one source of their shapes: the page's types and real answers agree."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal, get_args, get_origin, get_type_hints, is_typeddict

import pytest

import lucie
from lucie.keeping import views
from lucie.keeping.uses import results

TYPES = (Path(lucie.__file__).parent / "web" / "types.js").read_text(encoding="utf-8")
PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", type(None): "null"}


def in_jsdoc(hint):
    origin, parts = get_origin(hint), get_args(hint)
    if is_typeddict(hint):
        return hint.__name__.removesuffix("View")
    if origin is Literal:
        return "string"
    if origin is Sequence:
        item = in_jsdoc(parts[0])
        return f"({item})[]" if "|" in item else f"{item}[]"
    if origin is Mapping:
        return f"Record<string, {in_jsdoc(parts[1])}>"
    return " | ".join(map(in_jsdoc, parts)) if parts else PLAIN[hint]


def typedef(name):
    block = re.search(rf"@typedef {{object}} {name}\b.*\n((?: \* @property .*\n)+)", TYPES)[1]
    found = {key: type for type, key in re.findall(r"@property {(.*)} (\w+)", block)}
    # The page may spell out the choices of a string.
    return {key: re.sub(r'"[\w-]+"( \| "[\w-]+")*', "string", type) for key, type in found.items()}


@pytest.mark.parametrize(
    ("name", "shape"),
    [
        ("View", views.TableView),
        ("Game", views.GameView),
        ("Position", views.PositionView),
        ("Step", views.StepView),
        ("Points", views.PointsView),
    ],
)
def test_the_page_s_types_are_the_views(name, shape):
    assert typedef(name) == {key: in_jsdoc(hint) for key, hint in get_type_hints(shape).items()}


def test_the_catalog_has_just_the_keys_of_its_view(ann):
    keys = {frozenset(game) for game in results.games(ann.player)}
    assert keys == {frozenset(get_type_hints(views.GameView))}
