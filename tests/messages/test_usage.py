"""The source asks only for messages that exist, and each message is asked for."""

import ast
import re
from pathlib import Path

import lucie
from lucie.messages import catalog

SOURCE = Path(lucie.__file__).parent
ENGLISH = catalog("en")
AREAS = {key.split(".")[0] for key in ENGLISH}
KEY = r"[a-z][a-z-]*(?:\.[\w-]+)+"
FILE_NAME = re.compile(r".*\.(bin|css|db|html|js|json|npz|png|py|svg)")

PYTHON = [path.read_text(encoding="utf-8") for path in SOURCE.rglob("*.py")]
SCRIPTS = [path.read_text(encoding="utf-8") for path in (SOURCE / "web").rglob("*.js")]
CODE = "\n".join(PYTHON + SCRIPTS)
QUOTED = set(re.findall(rf"""["']({KEY})["']""", CODE))


def families():
    """Keys built from a prefix, such as `list.${list}`, as patterns that capture each gap."""
    templates = re.findall(r"`([a-z-]+\.[\w.-]*\$\{[^`]*)`", CODE)
    templates += re.findall(r"""f["']([a-z-]+\.[\w.-]*\{[^"']*)["']""", CODE)
    for template in set(templates):
        fixed = re.split(r"(?:\$?\{[^}]*\})+", template)
        if fixed[0].split(".")[0] in AREAS:
            yield re.compile(r"([\w-]+)".join(map(re.escape, fixed)))


def reasons():
    """Each `because("code", ...)` that spells out its code and its details."""
    for node in (node for text in PYTHON for node in ast.walk(ast.parse(text))):
        match node:
            case ast.Call(ast.Name("because"), [ast.Constant(code)], keywords):
                if None not in (details := {keyword.arg for keyword in keywords}):
                    yield code, details


def test_every_key_in_the_source_has_a_message():
    asked = set(re.findall(rf'(?:\bbecause\(|\bt\(|\bcode: )\s*"({KEY})"', CODE))
    # Codes also pass through variables and tables, where only their look gives them away.
    asked |= {key for key in QUOTED if key.split(".")[0] in AREAS and not FILE_NAME.fullmatch(key)}
    assert {"illegal.covered", "menu.title"} <= asked
    assert sorted(asked - ENGLISH.keys()) == []


def test_every_reason_brings_what_its_message_needs():
    found = list(reasons())
    assert len(found) > 100
    for code, details in found:
        message = ENGLISH.get(code, "")
        needed = set(re.findall(r"\{(\w+)[:}]", str(message)))
        needed -= {"do"}  # a hint's move, which whoever shows the hint puts into words
        assert needed | ({"count"} if isinstance(message, dict) else set()) <= details, code


def test_every_message_is_used():
    patterns, words = list(families()), set(re.findall(r"[^\W_]+", CODE))

    def is_built(key):
        matches = filter(None, (pattern.fullmatch(key) for pattern in patterns))
        return any(set("-".join(match.groups()).split("-")) <= words for match in matches)

    # The page shows all of a game's help, whatever its keys, and the lessons' test knows theirs.
    keys = [key for key in ENGLISH if not key.startswith(("help.", "lesson."))]
    assert [key for key in keys if key not in QUOTED and not is_built(key)] == []
    assert not is_built("menu.xylophone")
