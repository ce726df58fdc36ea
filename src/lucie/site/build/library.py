"""Pyodide's library, without what it imports at each start for features that Lucie does not use.

Its event loop and its package installer would bring a half of the download and of the start's work.
"""

import zipfile
from pathlib import Path

# Each has the names that Pyodide reads as it starts, and imports from JavaScript what the real one
# does, since a snapshot expects just those objects.
STAND_INS = {
    "asyncio/__init__.py": "get_event_loop = None\nclass InvalidStateError(Exception): pass",
    "pyodide/webloop.py": (
        "from pyodide_js._api import scheduleCallback\ndef _initialize_event_loop(): pass"
    ),
    "pyodide/_package_loader.py": (
        "import pathlib, site\n"
        "from pyodide_js import loadedPackages\n"
        "SITE_PACKAGES = DSO_DIR = pathlib.PurePath(site.getsitepackages()[0])\n"
        "def init_loaded_packages(): pass"
    ),
    "_pyodide/docstring.py": "def get_cmeth_docstring(function): return ''",
    "ipaddress.py": "pass",  # `urllib.parse` imports it, but unquoting does not use it
    # The browser's console is the only log.
    "logging/__init__.py": (
        "class getLogger:\n"
        "    def __init__(self, name): pass\n"
        "    def __getattr__(self, level): return lambda text, *values: print(text % values)"
    ),
    # Of tracebacks, which go to the browser's console.
    "_colorize.py": (
        "class Plain:\n"
        "    def __getattr__(self, name): return self if name == 'traceback' else ''\n"
        "def get_theme(**options): return Plain()\n"
        "def can_colorize(**options): return False"
    ),
}


def write_lean(pyodide: Path, target: Path) -> None:
    with (
        zipfile.ZipFile(pyodide / "python_stdlib.zip") as whole,
        zipfile.ZipFile(target, "w") as lean,
    ):
        for name in whole.namelist():
            lean.writestr(name, STAND_INS.get(name) or whole.read(name))
