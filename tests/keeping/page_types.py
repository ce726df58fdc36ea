"""Writes the shapes and the routes into `web/types.js`: `python -m tests.keeping.page_types`."""

import json
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, get_args, get_origin

from lucie.keeping.model.shapes import fields_of, has_fields, optional_in
from lucie.keeping.refusals import Failure
from lucie.keeping.routes import ROUTES, File
from lucie.web import FOLDER

FILE = FOLDER / "types.js"
MARK = "// All that follows is written by `python -m tests.keeping.page_types`, from `keeping`.\n"

SHORT = {"TableView": "View", "GameView": "Game", "PositionView": "Position", "StepView": "Step"}
PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", Any: "any", File: "Blob"}
PLAIN |= {type(None): "null", None: "undefined"}


def current_text():
    shapes = {}
    routes = [
        f' *   "{route.method} {route.path}": '
        f"{{body: {jsdoc(None if route.method == 'GET' else route.request, shapes)}, "
        f"view: {jsdoc(route.view, shapes)}}},\n"
        for route in ROUTES
    ]
    jsdoc(Failure, shapes)
    typedefs = "".join(f"{shapes[name]} *\n" for name in sorted(shapes))
    own = FILE.read_text(encoding="utf-8").partition(MARK)[0]
    return f"{own}{MARK}\n/**\n{typedefs} * @typedef {{{{\n{''.join(routes)} * }}}} Routes\n */\n"


def jsdoc(hint, shapes):
    """The type's text. The typedefs that it needs are added to `shapes`."""
    origin, parts = get_origin(hint), get_args(hint)
    if has_fields(hint):
        name = SHORT.get(hint.__name__, hint.__name__)
        lines = (line(hint, key, part, shapes) for key, part in fields_of(hint).items())
        shapes[name] = f" * @typedef {{object}} {name}\n{''.join(lines)}"
        return name
    if origin is Annotated:
        return jsdoc(parts[0], shapes)
    if origin is Literal:
        return " | ".join(map(json.dumps, parts))
    inner = [jsdoc(part, shapes) for part in parts]
    if origin is Sequence:
        return f"({inner[0]})[]" if "|" in inner[0] else f"{inner[0]}[]"
    if origin in (Mapping, dict):
        record = f"Record<{inner[0]}, {inner[1]}>"
        return record if inner[0] == "string" else f"Partial<{record}>"
    return " | ".join(inner) if parts else PLAIN[hint]


def line(shape, key, hint, shapes):
    name = f"[{key}]" if key in optional_in(shape) else key
    notes = [note for note in getattr(hint, "__metadata__", ()) if isinstance(note, str)]
    return " ".join([f" * @property {{{jsdoc(hint, shapes)}}}", name, *notes]) + "\n"


if __name__ == "__main__":
    FILE.write_text(current_text(), encoding="utf-8", newline="\n")
