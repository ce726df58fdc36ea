"""What the commands say while the solver is compiled."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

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
        note(f"Compiling the solver. This takes some seconds{ending}")
    with nullcontext() if is_compiled else _running_clock():
        yield
    # A full disk shows only when the code is written.
    if (fault := solver.cache_fault()) and fault != told:
        note(_FAULTS[fault])


def _running_clock() -> AbstractContextManager[object]:
    """Drawn only on a terminal. It is imported here, since most runs compile nothing."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TimeElapsedColumn

    console = Console(stderr=True)
    columns = BarColumn(), TimeElapsedColumn()
    bar = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    bar.add_task("", total=None)
    return bar
