"""Sets Lucie up in .venv, and runs it. Needs nothing but Python 3.11 or later.

python run.py               play
python run.py ARGUMENTS     any `lucie` command, such as: solve lucie --deal 617
python run.py site FOLDER   write the site that needs no server; this needs Node.js
python run.py test          run the short tests
python run.py test --all    run the long ones too, which needs Node.js; other arguments go to pytest
python run.py setup         only install, with the tools for development
"""

from __future__ import annotations

import hashlib
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "lucie-installed.txt"
OLDEST_PYTHON = (3, 11)
# The headless shell has no windows to draw, and runs the tests in about half the time.
BROWSERS = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
)


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Lucie needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    install(dev=arguments[:1] in (["test"], ["setup"]))
    if arguments[:1] == ["setup"]:
        return 0
    if arguments[:1] == ["test"]:
        return test(arguments[1:])
    # -P: a folder called lucie where the user stands must not be taken for the package.
    command = [str(PYTHON), "-P", "-m", "lucie", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows has no true exec. Ctrl-C reaches Lucie too, which then stops in its own time.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


def install(*, dev: bool) -> None:
    """Bring .venv up to date, unless it was made here, by this Python, from the same pins."""
    sources = [(ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")]
    digest = hashlib.sha256(
        b"".join([os.fsencode(ROOT), sys.version.encode(), *sources])
    ).hexdigest()
    wanted = f"{digest} dev" if dev else digest
    if PYTHON.exists() and STAMP.exists() and STAMP.read_text().startswith(wanted):
        return
    note(f"Installing into {VENV}. This takes a minute or two, once.")
    if not PYTHON.exists() or not succeeds(PYTHON, "-c", "", quiet=True):
        succeeds(sys.executable, "-m", "venv", "--clear", "--without-pip", VENV)
    if not PYTHON.exists() or not succeeds(PYTHON, "-m", "ensurepip", quiet=True):
        sys.exit("Python could not make .venv. On Debian or Ubuntu, install python3-venv.")
    pip = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    if not succeeds(*pip, "-c", "constraints.txt", "-e", ".[dev]" if dev else "."):
        sys.exit("The installation failed, as pip says above. Running this again will retry it.")
    mend_path_files()
    # pip does this for every package but an editable one.
    succeeds(PYTHON, "-m", "compileall", "-q", "src", quiet=True)
    STAMP.write_text(wanted)


def mend_path_files() -> None:
    """Python 3.11 reads these in Windows' code page, and would lose a folder such as C:\\Émile."""
    for pattern in ("Lib/site-packages/*lucie*.pth", "lib/*/site-packages/*lucie*.pth"):
        for file in VENV.glob(pattern):
            if not file.read_bytes().isascii():
                file.write_text(os.path.relpath(ROOT / "src", file.parent), encoding="ascii")


def test(arguments: list[str]) -> int:
    find_browser()
    compile_solvers(for_the_site=bool(arguments))
    chosen = [each for each in arguments if each != "--all"] if arguments else ["-m", "not long"]
    # One more than the cores, since the browser tests spend much of their time waiting.
    workers = ("-n", str(min((os.cpu_count() or 1) + 1, 6)), "--dist", "worksteal")
    # The tests' own files are UTF-8, whatever Windows' code page is.
    environment = os.environ | {"PYTHONUTF8": "1"} if os.name == "nt" else None
    command = [str(PYTHON), "-m", "pytest", *workers, "-rfEs", *chosen]
    status = subprocess.call(command, cwd=ROOT, env=environment)
    if not arguments:
        note(
            "Those are the long tests: the site's, the browser's but for the main game, and the"
            " slowest of the rest. To run them, add --all."
        )
    if not os.environ.get("LUCIE_TEST_POSTGRES"):
        note("Skipped: the tests against PostgreSQL. To run them, set LUCIE_TEST_POSTGRES.")
    return status


def find_browser() -> None:
    named = os.environ.get("LUCIE_CHROMIUM")
    found = next(filter(None, map(shutil.which, [named] if named else BROWSERS)), None)
    if found:
        os.environ["LUCIE_CHROMIUM"] = str(Path(found).absolute())
    elif named:
        sys.exit(f"LUCIE_CHROMIUM is {named}, which is not a program.")
    elif not succeeds(PYTHON, "-m", "playwright", "install", "chromium"):
        sys.exit(
            "The browser tests need Chromium: none is on PATH, and Playwright could not fetch one."
            "\nInstall Chromium or Chrome, or set LUCIE_CHROMIUM to its path."
        )


def compile_solvers(*, for_the_site: bool) -> None:
    """Once, natively and for the site; otherwise each of pytest's workers would."""
    commands = ("solve lucie --deal 1", "solve freecell --deal 1", "survey lucie --games 1")
    lucie = [str(PYTHON), "-m", "lucie"]
    running = [
        subprocess.Popen([*lucie, *command.split()], cwd=ROOT, stdout=subprocess.DEVNULL)
        for command in commands
    ]
    with tempfile.TemporaryDirectory() as folder:
        is_built = not for_the_site or succeeds(*lucie, "site", folder)
    for process in running:
        process.wait()
    if not is_built:
        sys.exit("The tests need the site, which could not be built.")


def succeeds(*command: str | Path, quiet: bool = False) -> bool:
    # Standard input and output belong to the command that the user asked for.
    output = subprocess.DEVNULL if quiet else sys.stderr
    ended = subprocess.run(command, cwd=ROOT, input=b"", stdout=output, stderr=output)
    return ended.returncode == 0


def note(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
