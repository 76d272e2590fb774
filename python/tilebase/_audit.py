"""Holds a heuristic against the exact distances."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple, SupportsFloat

from tilebase import _native
from tilebase._boards import Board, written_goal


class Overestimate(NamedTuple):
    """A board whose estimate is above its distance."""

    board: list[int]
    estimate: float
    distance: int


class Inconsistency(NamedTuple):
    """A move from `board` to `neighbour` that lowers the estimate by more than 1."""

    board: list[int]
    estimate: float
    neighbour: list[int]
    neighbour_estimate: float


@dataclass(frozen=True, kw_only=True)
class Audit:
    """What `audit` found. `str` gives it in a few lines."""

    admissible: bool
    """Whether no estimate is above its board's distance."""
    consistent: bool
    """Whether no move lowers the estimate by more than 1."""
    boards: int
    """The number of boards that were tried."""
    overestimates: int
    """The number of boards whose estimate is above their distance."""
    inconsistencies: int
    """The number of pairs of neighbours whose estimates differ by more than 1."""
    overestimate: Overestimate | None
    """The counterexample to `admissible` that is nearest to the goal."""
    inconsistency: Inconsistency | None
    """The counterexample to `consistent` that is nearest to the goal."""
    mean_estimate: float
    mean_distance: float
    _summary: str = field(repr=False)

    def __str__(self) -> str:
        return self._summary


def audit(function: Callable[[list[int]], SupportsFloat], goal: Board | None = None, size: str | None = None) -> Audit:
    """Calls a heuristic on every solvable board, given as a flat list, for any goal of up to 10 cells.

    An excess of up to 0.00001 is taken for rounding. An estimate that is no finite number raises `ValueError`.
    """
    found = _native.Tables.audit(function, size, written_goal(goal))
    for name, kind in [("overestimate", Overestimate), ("inconsistency", Inconsistency)]:
        found[name] = found[name] and kind(*found[name])
    return Audit(**found)
