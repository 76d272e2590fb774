"""The questions, which the built-in tables and a `Table` both answer."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tilebase._boards import Board, narrowed, written, written_goal
from tilebase._native import Tables


@dataclass(frozen=True)
class Grade:
    """What `check` makes of a solution. `str` gives it in one line."""

    verdict: str
    """One of optimal, suboptimal, illegal, unfinished and unsolvable."""
    length: int | None
    """The number of moves submitted, if the solution is moves."""
    distance: int
    """The least number of moves, or -1."""
    mistake: int | None
    """The illegal move or else the first that lost ground, counted from 1."""
    hint: str | None
    """Another value of `moves` with which the solution would reach the goal."""
    _summary: str = field(repr=False)

    def __str__(self) -> str:
        return self._summary


class Solver:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables

    def distance(self, board: Board, goal: Board | None = None) -> int:
        """The least number of moves, or -1 if the board is unsolvable."""
        return self._tables.distance(written(board), written_goal(goal))

    def solve(self, board: Board, goal: Board | None = None) -> str | None:
        """An optimal path as the blank's moves, such as "dr", or None if the board is unsolvable."""
        return self._tables.solve(written(board), written_goal(goal))

    def distances(self, array: ArrayLike, goal: Board | None = None) -> NDArray[np.int8]:
        """The distances of an integer array of shape (n, cells) or (n, rows, columns). It releases the GIL."""
        boards = np.asarray(array)
        if boards.dtype.kind not in "iu" or boards.ndim not in (2, 3):
            raise ValueError(f"expected a 2- or 3-dimensional array of integers, found {boards.dtype} {boards.shape}")
        size = f"{boards.shape[1]}x{boards.shape[2]}" if boards.ndim == 3 else None
        goal_cells, shape = self._tables.describe(size, written_goal(goal))
        if boards.ndim == 2 and boards.shape[1] != len(goal_cells):
            raise ValueError(f"expected the shape (n, {len(goal_cells)}), found {boards.shape}")
        cells, error = narrowed(boards)
        # An earlier row may have a fault of another kind.
        distances = self._tables.distances(cells, (goal_cells, shape))
        if error:
            raise ValueError(error)
        return distances

    def check(
        self,
        board: Board,
        solution: str | Iterable[str | int] | None,
        goal: Board | None = None,
        *,
        moves: Literal["blank", "tile", "numbers"] = "blank",
    ) -> Grade:
        """Replays a solution and grades it. None, like "unsolvable", claims that there is none."""
        text = str(solution) if solution is None or isinstance(solution, str | int) else " ".join(map(str, solution))
        return Grade(*self._tables.check(written(board), text, written_goal(goal), moves))

    def sample(
        self,
        n: int = 1,
        distance: int | tuple[int, int] | None = None,
        *,
        seed: int | None = None,
        unique: bool = False,
        unsolvable: bool = False,
        goal: Board | None = None,
        size: str | None = None,
    ) -> list[list[int]]:
        """Uniform boards at a distance or in a range that includes both ends; by default, any solvable but the goal.

        A seed gives the same boards as it does on the command line. `size` is such as "2x4".
        """
        if unsolvable and distance is not None:
            raise ValueError("an unsolvable board has no distance")
        first, last = (
            (1, 255) if distance is None else distance if isinstance(distance, tuple) else (distance, distance)
        )
        seed = secrets.randbits(64) if seed is None else seed
        if min(n, first, last, seed) < 0 or seed >= 2**64:
            raise ValueError("n, distance and seed can't be negative, and a seed has at most 64 bits")
        distances = None if unsolvable else (min(first, 255), min(last, 255))
        boards = self._tables.sample(n, distances, seed, unique, self._tables.describe(size, written_goal(goal)))
        return [list(board) for board in boards]
