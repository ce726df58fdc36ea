"""What the commands say while the solver is compiled."""

from collections.abc import Iterator
from contextlib import contextmanager

from lucie import solver
from lucie.cli.console import note

_FAULTS: dict[solver.CacheFault, str] = {
    "folder": (
        "No cache folder can be written to, so the solver is compiled at every run."
        " Set NUMBA_CACHE_DIR to a writable folder with free space."
    ),
    "numba": (
        "Lucie cannot use the cache of this release of Numba,"
        " so the solver is compiled at every run."
    ),
}


@contextmanager
def announced(is_compiled: bool) -> Iterator[None]:
    """Around a warm-up: tell of a wait before it, and of a cache that fails as soon as it does."""
    told = None
    if not is_compiled:
        told = solver.cache_fault()
        ending = f". {_FAULTS[told]}" if told else ", the first time only."
        note(f"Compiling the solver. This can take a minute{ending}")
    yield
    # A full disk shows only when the code is written.
    if (fault := solver.cache_fault()) and fault != told:
        note(_FAULTS[fault])
