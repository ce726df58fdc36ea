"""The page's modules and folders lie in layers, and the table knows nothing that drives it."""

import json
import re
from graphlib import TopologicalSorter
from posixpath import dirname, join, normpath

from lucie.messages import files_for_page
from lucie.web import FOLDER

# At once or on demand; not the `@import` of a type, which loads nothing.
IMPORT = re.compile(r'^(?:import|export)\b[^;]*?"(\.[^"]+)";|\bimport\("(\.[^"]+)"\)[^.]', re.M)
SOURCES = {
    path.relative_to(FOLDER).as_posix(): path.read_text("utf-8") for path in FOLDER.rglob("*.js")
}
IMPORTS = {
    name: {normpath(join(dirname(name), "".join(found))) for found in IMPORT.findall(text)}
    for name, text in SOURCES.items()
}
FOR_THE_TABLE = ("table/", "art/", "browser/", "widgets/", "cards.js", "messages.js")


def test_every_import_is_seen_and_leads_to_a_file():
    assert {"shell/toolbar.js", "session.js"} <= IMPORTS["main.js"]
    assert "screens/results/card.js" in IMPORTS["screens/index.js"]
    assert set().union(*IMPORTS.values()) <= SOURCES.keys()


def test_the_table_loads_no_session_no_api_no_settings_and_no_screen():
    loaded = [name for name in IMPORTS if name.startswith("table/")]
    for name in loaded:
        loaded += sorted(IMPORTS[name].difference(loaded))
    assert "table/table.js" in loaded
    assert [name for name in loaded if not name.startswith(FOR_THE_TABLE)] == []


def test_what_loads_before_the_extras_names_none_of_their_words():
    at_once = re.compile(r'^import\b[^;]*?"(\.[^"]+)";', re.M)
    loaded = ["main.js"]
    for name in loaded:
        paths = {normpath(join(dirname(name), it)) for it in at_once.findall(SOURCES[name])}
        loaded += sorted(paths.difference(loaded))
    source = "".join(SOURCES[name] for name in loaded)
    whole = set(re.findall(r'"([\w-]+\.[\w.-]+)"', source))
    begun = tuple(re.findall(r"`([\w-]+\.[\w.-]*)\$", source))
    assert "menu.title" in whole and "tool." in begun
    later = json.loads(files_for_page(table_first=True)["en-screens"])
    # Of a game's help the table shows only the introduction. One word tells that the rest are here.
    named = (key for key in later if key in whole or key.startswith(begun))
    assert [key for key in named if not key.endswith(".tagline")] == ["menu.help"]


def test_the_tables_modules_keep_no_variable_that_two_tables_would_share():
    shared = re.compile(r"^(?:export )?(?:let|var) \w+", re.M)
    table = [text for name, text in SOURCES.items() if name.startswith("table/")]
    assert shared.findall("\n".join(table)) == []


def test_no_modules_and_no_folders_import_each_other():
    """An import counts between the two entries of the deepest folder that holds both its ends."""
    order = TopologicalSorter()
    for name, imported in IMPORTS.items():
        for other in imported:
            ends = name.split("/"), other.split("/")
            depth = next(at for at, part in enumerate(ends[0]) if part != ends[1][at])
            order.add(*("/".join(parts[: depth + 1]) for parts in ends))
    layers = list(order.static_order())  # or a CycleError, which names the circle
    assert layers.index("coach") < layers.index("real-cards") < layers.index("main.js")
