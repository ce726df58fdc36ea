"""The licences of all that the site ships, as one text."""

import json
from importlib.metadata import distribution
from pathlib import Path

from lucie.site.build.tools import PYODIDE

# Pyodide's package has no notices of its own. These are the works compiled into it, with their
# holders and their licences' SPDX names.
_IN_PYODIDE = (
    ("Pyodide", "the Pyodide contributors and Mozilla", "MPL-2.0"),
    ("Python", "the Python Software Foundation", "Python-2.0.1"),
    ("Emscripten", "the Emscripten authors", "MIT"),
    ("musl", "Rich Felker and others", "MIT"),
    ("LLVM's runtime libraries", "the LLVM project", "Apache-2.0"),
    ("hiwire", "Hood Chatham", "MPL-2.0"),
    ("libffi", "Anthony Green, Red Hat and others", "MIT"),
    ("Expat", "Thai Open Source Software Center, Clark Cooper and the Expat maintainers", "MIT"),
    ("HACL*", "INRIA, CMU, Microsoft Corporation and the HACL* contributors", "MIT"),
    ("mpdecimal", "Stefan Krah", "BSD-2-Clause"),
    ("zlib", "Jean-loup Gailly and Mark Adler", "Zlib"),
    ("bzip2", "Julian Seward", "bzip2-1.0.6"),
    ("XZ Utils", "the XZ Utils authors", "0BSD"),
    ("Zstandard", "Meta Platforms and affiliates", "BSD-3-Clause"),
    ("SQLite", "no one: it is in the public domain", "blessing"),
)
_INSTALLED = {"belle-lucie": "Lucie", "pysol-cards": "pysol_cards", "numba": "Numba"}


def text(spdx: Path) -> str:
    """`spdx` is the folder of the package that holds the standard texts."""
    works = "\n".join(f"{work}: copyright {holder}. {name}" for work, holder, name in _IN_PYODIDE)
    source = f"https://github.com/pyodide/pyodide/tree/{PYODIDE.version}"
    parts = {title: _own_licence(name) for name, title in _INSTALLED.items()}
    parts[f"Pyodide {PYODIDE.version}"] = (
        "Its standard library is cut down and compiled, a few of its modules are stubs, and it\n"
        "exports fewer names. Lucie's source makes these changes, in site/build/.\n"
        f"Its source: {source}\nIt holds these works, whose licences follow.\n\n{works}"
    )
    for name in sorted({name for *_, name in _IN_PYODIDE}):
        parts[name] = json.loads((spdx / f"licenses/{name}.json").read_bytes())["licenseText"]
    return "\n\n\n".join(f"{title}\n{'=' * len(title)}\n\n{part}" for title, part in parts.items())


def _own_licence(name: str) -> str:
    files = distribution(name).files or []
    return next(path for path in files if path.name == "LICENSE").read_text("utf-8").strip()
