import os
import subprocess
import sys

from lucie import solver
from lucie.rules import GAMES, first_layout

KERNEL = """
from helper import step
from lucie.solver.jit import is_cached, njit

@njit
def kernel(number):
    return step(number)

print(is_cached(kernel), kernel(1))
"""
HELPER = "from lucie.solver.jit import inner\nstep = inner(lambda number: number + {})"


def output_of(*arguments, **environment):
    command = [sys.executable, "-B", *map(str, arguments)]
    done = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def script_in(folder):
    (folder / "helper.py").write_text(HELPER.format(1))
    (folder / "kernel.py").write_text(KERNEL)
    return folder / "kernel.py"


def test_the_cache_is_kept_until_a_neighbour_changes_or_it_is_damaged(tmp_path):
    script, kept = script_in(tmp_path), tmp_path / "cache"

    def run():
        return output_of(script, NUMBA_CACHE_DIR=str(kept))

    assert [run(), run()] == ["False 2", "True 2"]
    (tmp_path / "helper.py").write_text(HELPER.format(5))
    assert run() == "False 6"
    for file in kept.rglob("*.nb?"):
        file.write_bytes(file.read_bytes()[:40])
    assert [run(), run()] == ["False 6", "True 6"]


def test_kernels_run_with_nowhere_to_cache(tmp_path):
    (tmp_path / "file").touch()
    nowhere = {
        "NUMBA_CACHE_LOCATOR_CLASSES": "UserProvidedCacheLocator",
        "NUMBA_CACHE_DIR": str(tmp_path / "file" / "cache"),
    }
    assert output_of(script_in(tmp_path), **nowhere) == "False 2"


def test_a_second_process_loads_the_fan_solver_and_agrees():
    solution = solver.solve(first_layout(GAMES["lucie"], 9)._replace(redeals=0))
    script = (
        "import sys; from lucie import solver; from lucie.rules import *;"
        "game = GAMES['lucie']; print('numba' in sys.modules, solver.is_compiled(game));"
        "print(solver.solve(first_layout(game, 9)._replace(redeals=0)))"
    )
    assert output_of("-c", script) == f"False True\n{solution}"
