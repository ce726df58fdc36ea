import ast
import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from itertools import count
from pathlib import Path

import pytest

import lucie
from lucie import solver
from lucie.rules import GAMES, first_layout
from lucie.site.build import compiling, tools
from lucie.solver.caching import SOURCE_FOLDERS

PACKAGE = Path(lucie.__file__).parent
KERNEL = """
import sys
exec(sys.argv[1])

from helper import step
from lucie.solver.jit import cache_fault, is_cached, njit

@njit
def kernel(number):
    return step(number)

print(is_cached(kernel), kernel(1), cache_fault())
"""
HELPER = """
from lucie.solver.jit import inner

step = inner(lambda number: number + {})
"""
# Room for a small file, such as an index, and none for machine code.
FULL_DISK = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000))"
# Numba needs this name itself, so it is gone only while the helper is declared.
WITHOUT_LIBRARY = (
    "m = core.codegen; c = vars(m).pop('JITCodeLibrary'); import helper; m.JITCodeLibrary = c"
)


def output_of(*arguments, **environment):
    command = [sys.executable, "-B", *map(str, arguments)]
    done = subprocess.run(
        command, env=os.environ | environment, capture_output=True, text=True, timeout=300
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


class Program:
    """A kernel that adds something to 1, run in a new process each time."""

    def __init__(self, folder):
        self.folder, self.cache = folder, folder / "cache"
        (folder / "kernel.py").write_text(KERNEL)
        self.add(1)

    def add(self, expression, first=""):
        (self.folder / "helper.py").write_text(first + HELPER.format(expression))

    def run(self, first="", **environment):
        """Whether it was cached, its result, and the cache's fault."""
        environment = {"NUMBA_CACHE_DIR": str(self.cache)} | environment
        return output_of(self.folder / "kernel.py", first, **environment)

    def files(self):
        return {path for path in self.cache.rglob("*") if path.is_file()}


@pytest.fixture
def program(tmp_path):
    return Program(tmp_path)


def test_the_cache_is_used_until_a_neighbour_changes_or_it_is_damaged(program):
    assert program.run() == "False 2 None"
    cannot_compile = "import numba.core.compiler as c; c.compile_extra = None"
    assert program.run(cannot_compile) == "True 2 None"
    program.add(5)
    assert program.run() == "False 6 None"
    (file,) = program.files()
    # Zeros amid the machine code, as after a power cut, would still unpickle.
    content = file.read_bytes()
    file.write_bytes(content[:400] + bytes(400) + content[800:])
    assert [program.run(), program.run()] == ["False 6 None", "True 6 None"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
@pytest.mark.long
def test_a_failed_write_after_an_upgrade_leaves_no_old_code_running(program):
    assert program.run() == "False 2 None"
    program.add(100)
    assert program.run(FULL_DISK) == "False 101 folder"
    assert not program.files()
    assert [program.run(), program.run()] == ["False 101 None", "True 101 None"]


@pytest.mark.long
def test_old_code_that_cannot_be_removed_is_not_run(program):
    program.run()
    (old,) = program.files()
    content = old.read_bytes()
    program.add(100)
    program.run()
    (new,) = program.files()
    new.unlink()
    old.write_bytes(content)
    assert program.run() == "False 101 None"


@pytest.mark.parametrize(
    "module", ["lucie.rules.added", "lucie.solver.search.added.deep", "beside.deep"]
)
@pytest.mark.long
def test_a_change_in_a_subfolder_or_a_sibling_package_is_compiled_in(program, module):
    ignored = shutil.ignore_patterns("web", "__pycache__")
    installed = program.folder.with_name(f"{program.folder.name}-installed")
    shutil.copytree(PACKAGE, installed / "lucie", ignore=ignored)
    root = installed if module.startswith("lucie") else program.folder
    source = root / f"{module.replace('.', '/')}.py"
    source.parent.mkdir(exist_ok=True)
    program.add("STEP", first=f"from {module} import STEP")
    for step in (5, 7):
        source.write_text(f"STEP = {step}")
        assert program.run(PYTHONPATH=str(installed)) == f"False {1 + step} None"


def test_the_sites_kernels_are_compiled_again_after_an_edit_or_a_move_in_a_subfolder(
    tmp_path, monkeypatch
):
    copy, compiles = tmp_path / "lucie", count(1)
    shutil.copytree(PACKAGE, copy, ignore=shutil.ignore_patterns("web", "__pycache__"))
    monkeypatch.setattr(compiling, "_LUCIE", copy)
    monkeypatch.setattr(compiling, "_HERE", copy / "site" / "build")
    monkeypatch.setattr(tools, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr(
        tools, "run", lambda command, *_, **__: Path(command[-1]).write_text(str(next(compiles)))
    )
    source = copy / "solver" / "search" / "proofs" / "pins.py"
    assert [compiling.kernels(print), compiling.kernels(print)] == [b"1", b"1"]
    source.write_text("EDITED = True")
    assert compiling.kernels(print) == b"2"
    source.rename(source.with_name("pins_renamed.py"))
    assert compiling.kernels(print) == b"3"


def test_the_digest_covers_all_of_lucie_that_a_solver_imports():
    covered = [path for folder in SOURCE_FOLDERS for path in folder.rglob("*.py")]
    nodes = [node for path in covered for node in ast.walk(ast.parse(path.read_bytes()))]
    names = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    imported = {Path(find_spec(name).origin) for name in names if name.startswith("lucie")}
    assert PACKAGE / "rules" / "catalog.py" in imported
    assert imported <= set(covered)


def test_a_kernel_whose_sources_cannot_be_seen_is_not_cached(program):
    hidden = "import pathlib; pathlib.Path.rglob = lambda *_: []"
    assert program.run(f"import numba; {hidden}") == "False 2 folder"
    assert not program.files()


@pytest.mark.long
def test_another_numba_or_processor_compiles_afresh(program):
    program.run()
    assert program.run(NUMBA_CPU_NAME="generic") == "False 2 None"
    assert len(program.files()) == 2  # machines may share a folder
    assert program.run("import numba; numba.__version__ += '.1'") == "False 2 None"
    assert len(program.files()) == 1


@pytest.mark.long
def test_stale_files_are_removed_and_no_others(program):
    program.run()
    (old,) = program.files()
    renamed, half_written = f"gone{old.name}", f"{old.name}.0123abcd"
    other_python = old.name.replace(sys.implementation.cache_tag, "cpython-399")
    others = {old.with_name(name) for name in (other_python, "kernel.cpython-311.pyc")}
    stale = [renamed, half_written]
    for path in (*others, *map(old.with_name, stale)):
        path.touch()
    program.add(5)
    program.run()
    assert others < program.files()
    assert len(program.files() - others) == 1


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ("del core.caching.CompileResultCacheImpl", "numba"),
        ("del core.caching.CacheImpl.locator", "numba"),
        ("del core.compiler.CompileResult._reduce", "numba"),
        ("core.caching.NullCache = type('Other', (), {})", "numba"),
        (WITHOUT_LIBRARY, None),
        ("del core.cpu._options_mixin.no_cpython_wrapper", None),
        ("del core.cpu._options_mixin._nrt, core.cpu._options_mixin.no_cfunc_wrapper", None),
    ],
)
@pytest.mark.long
def test_kernels_run_when_a_private_name_of_numba_is_gone(program, change, fault):
    assert program.run(f"from numba import core; {change}") == f"False 2 {fault}"
    assert bool(program.files()) == (fault is None)


@pytest.mark.long
def test_code_that_numba_can_no_longer_load_is_compiled_again(program):
    program.run()
    change = "from numba import core; del core.compiler.CompileResult._rebuild"
    assert program.run(change) == "True 2 numba"


def test_kernels_run_with_nowhere_to_cache(program):
    nowhere = {
        "NUMBA_CACHE_LOCATOR_CLASSES": "UserProvidedCacheLocator",
        "NUMBA_CACHE_DIR": str(program.folder / "kernel.py" / "cache"),
    }
    assert program.run(**nowhere) == "False 2 folder"


def test_a_second_process_loads_the_fan_solver_and_agrees():
    solution = solver.solve(first_layout(GAMES["lucie"], 9)._replace(redeals=0))
    script = (
        "import sys; from lucie import solver; from lucie.rules import *;"
        "game = GAMES['lucie']; print('numba' in sys.modules, solver.is_compiled(game));"
        "print(solver.solve(first_layout(game, 9)._replace(redeals=0)))"
    )
    assert output_of("-c", script) == f"False True\n{solution}"
