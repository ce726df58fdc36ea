"""What a search may spend."""

import math
import time
from collections.abc import Callable

SLICE = 20_000  # nodes between looks at the clock: a few milliseconds


class Budget:
    """Limits of time and of nodes, where a node is one move tried. None is no limit."""

    def __init__(
        self, seconds: float | None, nodes: int | None, stop: Callable[[], bool] | None = None
    ) -> None:
        if seconds is not None and not seconds >= 0:
            raise ValueError(f"seconds must be zero or more, not {seconds}")
        self._deadline = math.inf if seconds is None else time.monotonic() + seconds
        self._nodes = nodes
        self._stop = stop
        self.spent = 0

    def next_slice(self) -> int:
        """How many nodes may be tried before asking again; 0 when the search must end."""
        if self.spent and self.interrupted():
            return 0
        return SLICE if self._nodes is None else max(0, min(SLICE, self._nodes - self.spent))

    def interrupted(self) -> bool:
        return time.monotonic() >= self._deadline or bool(self._stop and self._stop())
