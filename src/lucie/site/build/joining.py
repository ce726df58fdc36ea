"""The page's modules and style sheets in a few files, since every request delays a start.

Nothing is minified, and each of the page's modules can still be imported from its own address.
"""

import json
import re
from functools import lru_cache
from pathlib import Path
from posixpath import dirname, join, normpath

from lucie.site.build import tools

START, PAGE, MAIN = "static/joined/start.js", "static/joined/page.js", "static/main.js"
SHEET = "static/styles/joined.css"  # beside the sheets that name a picture
GATE, LOADER = "static/site/loading/gate.js", "static/site/loading/loader.js"
SERVICE_WORKER = "static/site/service-worker.js"
WORKERS = {name: f"static/site/python/{name}-worker.js" for name in ("keeper", "coach")}

_SCRIPTS = ["static/site/start.js", "static/site/main.js", MAIN]  # in the order in which they run
# Each gets a copy of what it imports. A plain script is one block, so none of it runs if it is cut.
_ALONE = dict.fromkeys(WORKERS.values(), "es") | dict.fromkeys((LOADER, SERVICE_WORKER), "iife")
_IMPORT = re.compile(rb"""^(?:import|export)\b[^;]*?["'](\.[^"']+)["'];""", re.MULTILINE)


def joined(files: dict[str, bytes], sheets: list[str]) -> dict[str, bytes]:
    modules = {path: text for path, text in files.items() if path.endswith(".js") and path != GATE}
    kept = {path: files[path] for path in files if path not in modules and path not in sheets}
    sheet = b"\n".join(files[path] for path in sheets)
    return dict(sorted((kept | _joined_modules(tuple(modules.items())) | {SHEET: sheet}).items()))


def with_imports(scripts: list[str], files: dict[str, bytes]) -> list[str]:
    found = list(scripts)
    for path in found:
        paths = (normpath(join(dirname(path), to.decode())) for to in _IMPORT.findall(files[path]))
        found += [each for each in dict.fromkeys(paths) if each not in found]
    return found


@lru_cache(maxsize=2)
def _joined_modules(items: tuple[tuple[str, bytes], ...]) -> dict[str, bytes]:
    modules = dict(items)
    start, at_once = with_imports(_SCRIPTS[:1], modules), with_imports(_SCRIPTS, modules)
    others = set(with_imports(list(_ALONE), modules)) - set(at_once)
    # What the page loads on demand may share a module with the loader.
    of_page = [path for path in modules if path not in others]
    job = {
        "sources": {path: text.decode() for path, text in modules.items()},
        # Not `main.js`: it waits for a game, and so would all that imports its file.
        "groups": {START: start, PAGE: [it for it in at_once if it not in [*start, MAIN]]},
        "entries": list(dict.fromkeys([*_SCRIPTS, *with_imports(of_page, modules)])),
        "alone": _ALONE,
    }
    arguments = Path(__file__).with_name("join.mjs"), tools.fetched(tools.ROLLUP)
    made = tools.run([tools.node(), *arguments], "build.failed", "Rollup", given=json.dumps(job))
    return {path: text.encode() for path, text in json.loads(made).items()}
