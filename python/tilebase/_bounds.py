"""What is proven of a board under a limit."""

import math
import operator
from dataclasses import dataclass
from itertools import groupby

_MOST_EFFORT = 9


@dataclass(frozen=True)
class Bounds:
    """A short path, and how short any can be. An unsolvable board has the distance -1, and None for the rest."""

    path: str | None
    """The blank's moves to the goal, such as "dr"."""
    lower: int | None
    """No path is shorter than this."""
    metric: str = "stm"
    """That of all the lengths."""

    @property
    def length(self) -> int | None:
        """The number of moves in the path."""
        if self.path is None:
            return None
        return len(self.path) if self.metric == "stm" else sum(1 for _ in groupby(self.path))

    @property
    def upper(self) -> int | None:
        """The same, by the name that `TooFarError` has for it."""
        return self.length

    @property
    def distance(self) -> int | None:
        """The least number of moves if the bounds meet, or -1 if the board is unsolvable, and else None."""
        return -1 if self.lower is None else self.lower if self.lower == self.length else None

    def __repr__(self) -> str:
        return f"Bounds(path={self.path!r}, length={self.length}, lower={self.lower}, distance={self.distance})"


def checked_limits(effort: int | None, time_limit: float | None) -> tuple[int | None, float | None]:
    if effort is not None and not 0 <= operator.index(effort) <= _MOST_EFFORT:
        raise ValueError(f"effort is 0 to {_MOST_EFFORT}, not {effort}")
    if time_limit is not None and not 0 < time_limit < math.inf:
        raise ValueError(f"time_limit is a positive number of seconds, not {time_limit}")
    return effort, time_limit
