"""Pyodide's interpreter and its scripts, without the names that only compiled packages would use.

It exports nine thousand, and sets each of them up at every start. Lucie loads no such package.
"""

import json
import re
from functools import cache
from pathlib import Path

from lucie.site.build import webassembly

# By their use. Not `.mjs`, which some hosts do not serve as a script.
NAMES = {
    "interpreter": "pyodide.asm.wasm",
    "loader": "pyodide.js",
    "glue": "pyodide.asm.js",
    "packages": "pyodide-lock.json",
}
_OUR_WORKERS_CALL = {"free", "malloc", "malloc_set_footprint_limit", "sbrk"}
_ASSIGNING = re.compile(r"(.*)var ([\w$,]+);function assignWasmExports\(\w+\)\{([^}]*)\}(.*)", re.S)
_WHOLE = re.compile(r"async function (\w+)(\(.*\})export default \1;\s*", re.S)
_WORD = re.compile(r"[\w$]+")


@cache
def files(pyodide: Path) -> dict[str, bytes]:
    """By name."""
    module = (pyodide / "pyodide.asm.wasm").read_bytes()
    loader = (pyodide / "pyodide.mjs").read_text("utf-8")
    wanted = {*_OUR_WORKERS_CALL, *webassembly.imported_names(module), *_WORD.findall(loader)}
    glue, exports = _lean((pyodide / "pyodide.asm.mjs").read_text("utf-8"), wanted)
    # Pyodide wants its list of packages, of which we use none.
    listed = json.loads((pyodide / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    return {
        NAMES["interpreter"]: webassembly.exporting_only(exports, module),
        NAMES["loader"]: loader.encode(),
        NAMES["glue"]: _parsed_once(glue).encode(),
        NAMES["packages"]: json.dumps(listed).encode(),
    }


def _lean(glue: str, wanted: set[str]) -> tuple[str, set[str]]:
    """The glue with only the exports that it, or another, has a word for; and all those words."""
    found = _ASSIGNING.fullmatch(glue)
    assert found
    before, variables, assignments, after = found.groups()
    words = (wanted | set(_WORD.findall(before + after))) - {"Module", "wasmExports"}
    kept = ";".join(each for each in assignments.split(";") if words & set(_WORD.findall(each)))
    words |= set(_WORD.findall(kept))
    declared = ",".join(name for name in variables.split(",") if name in words)
    return f"{before}var {declared};function assignWasmExports(wasmExports){{{kept}}}{after}", words


def _parsed_once(glue: str) -> str:
    """A browser parses a function a second time when it is called, unless it is in brackets."""
    found = _WHOLE.fullmatch(glue)
    assert found
    return f"export default (async function {found[1]}{found[2]});\n"
