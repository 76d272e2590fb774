"""The questions, which the built-in tables and a `Table` both answer."""

from typing import Literal, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tilebase._batch import Batch, Boards, Cells
from tilebase._boards import Board, Metric, Shape, Written, as_array, written, written_goal, written_labels
from tilebase._bounds import Bounds, checked_limits
from tilebase._grades import Grade, Solution, solution_text
from tilebase._native import Tables, slide
from tilebase._nodes import Nodes
from tilebase._samples import Range, Sample
from tilebase._settings import adopt


class Solver:
    _tables: Tables

    def __init__(self, tables: Tables) -> None:
        adopt(self, tables)

    def solvable(
        self,
        board: Board,
        goal: Board | None = None,
        *,
        size: str | None = None,
        metric: Metric | None = None,
        alike: Board | None = None,
    ) -> bool:
        """Whether the board can reach the goal. This takes no search, at any size."""
        return self._under(metric, alike).solvable(written(board), written_goal(goal), size)

    @overload
    def distance(
        self,
        board: Board,
        goal: Board | None = None,
        *,
        size: str | None = None,
        metric: Metric | None = None,
        alike: Board | None = None,
        effort: None = None,
        time_limit: None = None,
    ) -> int: ...
    @overload
    def distance(
        self,
        board: Board,
        goal: Board | None = None,
        *,
        size: str | None = None,
        metric: Metric | None = None,
        alike: Board | None = None,
        effort: int,
        time_limit: float | None = None,
    ) -> Bounds: ...
    @overload
    def distance(
        self,
        board: Board,
        goal: Board | None = None,
        *,
        size: str | None = None,
        metric: Metric | None = None,
        alike: Board | None = None,
        effort: int | None = None,
        time_limit: float,
    ) -> Bounds: ...
    def distance(
        self,
        board: Board,
        goal: Board | None = None,
        *,
        size: str | None = None,
        metric: Metric | None = None,
        alike: Board | None = None,
        effort: int | None = None,
        time_limit: float | None = None,
    ) -> int | Bounds:
        """The least number of moves, or -1 if the board is unsolvable. Under a limit, it is as `solve`."""
        tables = self._under(metric, alike)
        if effort is not None or time_limit is not None:
            return self._bounds(tables, board, goal, size, effort, time_limit)
        return tables.distance(written(board), written_goal(goal), size)

    @overload
    def solve(
        self,
        board: Board,
        goal: Board | None = None,
        *,
        size: str | None = None,
        metric: Metric | None = None,
        alike: Board | None = None,
        effort: None = None,
        time_limit: None = None,
    ) -> str | None: ...
    @overload
    def solve(
        self,
        board: Board,
        goal: Board | None = None,
        *,
        size: str | None = None,
        metric: Metric | None = None,
        alike: Board | None = None,
        effort: int,
        time_limit: float | None = None,
    ) -> Bounds: ...
    @overload
    def solve(
        self,
        board: Board,
        goal: Board | None = None,
        *,
        size: str | None = None,
        metric: Metric | None = None,
        alike: Board | None = None,
        effort: int | None = None,
        time_limit: float,
    ) -> Bounds: ...
    def solve(
        self,
        board: Board,
        goal: Board | None = None,
        *,
        size: str | None = None,
        metric: Metric | None = None,
        alike: Board | None = None,
        effort: int | None = None,
        time_limit: float | None = None,
    ) -> str | Bounds | None:
        """An optimal path as the blank's moves, such as "dr", or None if the board is unsolvable.

        Under a limit, any board gets `Bounds` with a short path. `effort` is a fixed amount of work: 0 is instant, each
        step up to 9 takes up to three times as long, and from 1 up, boards of up to 16 cells are exact. `time_limit`
        gives the best that this machine finds in so many seconds. With both, whichever ends first holds.
        """
        tables = self._under(metric, alike)
        if effort is not None or time_limit is not None:
            return self._bounds(tables, board, goal, size, effort, time_limit)
        return tables.solve(written(board), written_goal(goal), size)

    def hint(
        self,
        board: Board,
        goal: Board | None = None,
        *,
        size: str | None = None,
        metric: Metric | None = None,
        alike: Board | None = None,
    ) -> str | None:
        """The blank's next move on a short way to the goal, such as "d", or None at the goal. It is quick at any size.

        Following hints reaches the goal. An unsolvable board raises `ValueError`.
        """
        return self._under(metric, alike).hint(written(board), written_goal(goal), size)

    def distances(
        self,
        array: Boards,
        goal: Board | None = None,
        *,
        goals: Boards | None = None,
        size: str | None = None,
        metric: Metric | None = None,
        alike: Board | None = None,
        effort: int | None = None,
        time_limit: float | None = None,
    ) -> NDArray[np.int32]:
        """The distances of many boards, from one goal or from `goals`, one for each. It releases the GIL.

        The boards are cells of shape (n, cells) or (n, rows, columns), or a column of strings or lists. The distances
        are `int32`.

        Under a limit it gives lower and upper bounds, as `int32` of shape (n, 2).
        Both are -1 for an unsolvable board. Each board has the whole `time_limit`.
        """
        tables = self._under(metric, alike)
        batch = self._batch(array, goal, goals, size, tables)
        if effort is not None or time_limit is not None:
            found = [Bounds(*each) for each in tables.bounds_many(batch, checked_limits(effort, time_limit))]
            pairs = [(-1, -1) if bounds.path is None else (bounds.lower, bounds.upper) for bounds in found]
            return np.array(pairs, dtype=np.int32).reshape(-1, 2)
        return tables.distances(batch)

    def solvable_many(
        self,
        boards: Boards,
        goal: Board | None = None,
        *,
        goals: Boards | None = None,
        size: str | None = None,
        metric: Metric | None = None,
        alike: Board | None = None,
    ) -> NDArray[np.bool_]:
        """`solvable` for many boards, given as to `distances`. It releases the GIL."""
        tables = self._under(metric, alike)
        return tables.solvable_many(self._batch(boards, goal, goals, size, tables))

    @overload
    def solve_many(
        self,
        boards: Boards,
        goal: Board | None = None,
        *,
        goals: Boards | None = None,
        size: str | None = None,
        metric: Metric | None = None,
        alike: Board | None = None,
        effort: None = None,
        time_limit: None = None,
    ) -> list[str | None]: ...
    @overload
    def solve_many(
        self,
        boards: Boards,
        goal: Board | None = None,
        *,
        goals: Boards | None = None,
        size: str | None = None,
        metric: Metric | None = None,
        alike: Board | None = None,
        effort: int,
        time_limit: float | None = None,
    ) -> list[Bounds]: ...
    @overload
    def solve_many(
        self,
        boards: Boards,
        goal: Board | None = None,
        *,
        goals: Boards | None = None,
        size: str | None = None,
        metric: Metric | None = None,
        alike: Board | None = None,
        effort: int | None = None,
        time_limit: float,
    ) -> list[Bounds]: ...
    def solve_many(
        self,
        boards: Boards,
        goal: Board | None = None,
        *,
        goals: Boards | None = None,
        size: str | None = None,
        metric: Metric | None = None,
        alike: Board | None = None,
        effort: int | None = None,
        time_limit: float | None = None,
    ) -> list[str | None] | list[Bounds]:
        """`solve` for many boards, given as to `distances`. It releases the GIL, and searches on all cores."""
        tables = self._under(metric, alike)
        batch = self._batch(boards, goal, goals, size, tables)
        if effort is not None or time_limit is not None:
            return [Bounds(*found) for found in tables.bounds_many(batch, checked_limits(effort, time_limit))]
        lines = tables.solve_many(batch).tobytes().decode().splitlines()
        return [None if line == "-" else line for line in lines]

    def optimal_moves(
        self,
        boards: Boards,
        goal: Board | None = None,
        *,
        size: str | None = None,
        metric: Metric | None = None,
        alike: Board | None = None,
    ) -> NDArray[np.bool_]:
        """Which moves of the blank start an optimal path: shape (n, 4), in the order udlr. It releases the GIL.

        The goal and an unsolvable board have none.
        """
        tables = self._under(metric, alike)
        return tables.optimal_moves(self._batch(boards, goal, None, size, tables)).reshape(-1, 4)

    def labels(
        self,
        boards: Boards,
        goal: Board | None = None,
        *,
        goals: Boards | None = None,
        size: str | None = None,
        metric: Metric | None = None,
        alike: Board | None = None,
    ) -> tuple[NDArray[np.int32], NDArray[np.bool_]]:
        """The `distances` and the `optimal_moves` of many boards, from one search of each. It releases the GIL."""
        tables = self._under(metric, alike)
        distances, flags = tables.labels(self._batch(boards, goal, goals, size, tables))
        return distances, flags.reshape(-1, 4)

    def legal_moves(self, boards: Boards, *, size: str | None = None) -> NDArray[np.bool_]:
        """Which moves keep the blank on the board: shape (n, 4), in the order udlr. This takes no search."""
        cells, (rows, columns), _ = batch = self._batch(boards, None, None, size)
        self._tables.solvable_many(batch)  # Raises for a row that is no board.
        row, column = np.divmod(cells.reshape(-1, rows * columns).argmin(axis=1), columns)
        return np.column_stack([row > 0, row < rows - 1, column > 0, column < columns - 1])

    def move(self, boards: Boards, actions: ArrayLike, *, size: str | None = None) -> Cells:
        """The boards after the blank's moves: 0 to 3 for udlr, one for each board or one for all. It releases the GIL.

        A move off the edge changes nothing. Grids give grids, and anything else gives the shape (n, cells). Cells
        are `uint8`, or `uint16` for boards of over 256.
        """
        batch = Batch(boards)
        _, shape = self._goal_for([batch], None, size)
        cells = batch.cells(shape)
        moved = slide(cells.ravel(), _actions(actions, len(batch)), shape)
        return moved.reshape((len(batch), *shape) if batch.grid_size else cells.shape)

    def states(self, goal: Board | None = None, size: str | None = None) -> NDArray[np.uint8]:
        """Every solvable board, in rank order: shape (n, cells). It releases the GIL. 12 cells take 2.9 GB.

        A larger size has too many, and raises `ValueError`.
        """
        target, shape = self._goal_for([], goal, size)
        return self._tables.states((target, shape)).reshape(-1, len(target))

    def check(
        self,
        board: Board,
        solution: Solution,
        goal: Board | None = None,
        *,
        moves: Literal["blank", "tile", "numbers", "boards", "auto"] = "blank",
        size: str | None = None,
        metric: Metric | None = None,
        alike: Board | None = None,
        steps: bool = False,
        reply: bool = False,
        reply_pattern: str | None = None,
        effort: int | None = None,
        time_limit: float | None = None,
    ) -> Grade:
        """Replays a solution and grades it. None or -1, like "unsolvable", claims that there is none.

        `moves` says whether directions are the blank's or the tile's, or the solution is the tiles' numbers or the
        boards on the way, with or without the start. "auto" takes whichever grades best. `steps` asks for the distance
        after each move.

        `reply` finds the solution in a reply with prose around it, and then None is "unreadable". `reply_pattern`
        implies it, and takes the first group of every match of a regular expression.

        With `effort` or `time_limit`, a shorter path that is found proves a solution suboptimal, however far the board
        is, and an unfinished solution has bounds on what is left.
        """
        options = (moves, steps, reply, reply_pattern, checked_limits(effort, time_limit))
        found = self._under(metric, alike).check(
            written(board), solution_text(solution), written_goal(goal), size, options
        )
        return Grade(*found[:-1], *found[-1][0], *found[-1][1])

    def nodes(
        self,
        board: Board,
        goal: Board | None = None,
        *,
        heuristic: Literal["manhattan", "misplaced", "none"] = "manhattan",
        size: str | None = None,
    ) -> Nodes:
        """The fewest and the most nodes that A* can expand. No heuristic counts the blank. It releases the GIL.

        It takes any size, and raises `MemoryError` if the nodes don't fit in the memory limit.
        """
        return Nodes(*self._tables.nodes(written(board), written_goal(goal), size, str(heuristic)))

    def sample(
        self,
        n: int | None = None,
        distance: Range | None = None,
        *,
        per_distance: int | None = None,
        seed: int | None = None,
        unique: bool = False,
        unsolvable: bool = False,
        walk: Range | None = None,
        goal: Board | None = None,
        size: str | None = None,
    ) -> list[list[int]]:
        """Uniform boards at a distance or in a range that includes both ends; by default, any solvable but the goal.

        It gives `n` boards, by default 1, or `per_distance` at each distance of the range, in rising order. A seed
        gives the same boards as it does on the command line. `size` is such as "2x4". For "4x4", a range starts at 65
        at most, and for other sizes over 12 cells it ends at 37 at most.

        `walk` gives instead the ends of that many random moves from the goal, none of which undoes the one before. With
        a pair of ends, each walk's length is uniform over that range.
        """
        sample = Sample(n, distance, per_distance, walk, unsolvable, seed, unique)
        cells, count = self._tables.sample(sample, size, written_goal(goal))
        boards: list[list[int]] = cells.reshape(-1, count).tolist()
        return boards

    def _under(self, metric: Metric | None, alike: Board | None) -> Tables:
        return self._tables if metric is None and alike is None else self._tables.under(metric, written_labels(alike))

    @staticmethod
    def _bounds(
        tables: Tables, board: Board, goal: Board | None, size: str | None, effort: int | None, time_limit: float | None
    ) -> Bounds:
        return Bounds(*tables.bounds(written(board), written_goal(goal), size, checked_limits(effort, time_limit)))

    def _batch(
        self, boards: Boards, goal: Board | None, goals: Boards | None, size: str | None, tables: Tables | None = None
    ) -> tuple[Cells, Shape, Written | None]:
        """The flat cells, their shape, and the goal unless each start is followed by its own."""
        starts = Batch(boards)
        if goals is None:
            target, shape = self._goal_for([starts], goal, size, tables)
            return starts.cells(shape).ravel(), shape, (target, shape)
        if goal is not None:
            raise ValueError("give goal or goals, not both")
        ends = Batch(goals, are_goals=True)
        if len(ends) != len(starts):
            raise ValueError(f"expected {len(starts)} goals, one for each board, found {len(ends)}")
        _, shape = self._goal_for([starts, ends], None, size, tables)
        return np.hstack([starts.cells(shape), ends.cells(shape)]).ravel(), shape, None

    def _goal_for(
        self, batches: list[Batch], goal: Board | None, size: str | None, tables: Tables | None = None
    ) -> tuple[list[int], Shape]:
        size = size or next(filter(None, (batch.grid_size for batch in batches)), None)
        shown = next(filter(None, (batch.first_shape for batch in batches)), None)
        return (tables or self._tables).describe(size, written_goal(goal), shown)


class BuiltIn(Solver):
    """Its methods are the package's functions. Every process has its tables, so a pickle need not."""

    def __init__(self) -> None:
        super().__init__(Tables())

    def __reduce__(self) -> tuple[type["BuiltIn"], tuple[()]]:
        return BuiltIn, ()


def _actions(actions: ArrayLike, count: int) -> NDArray[np.uint8]:
    array = as_array(actions)
    if array.dtype.kind not in "iuf" or array.shape not in ((), (count,)):
        raise ValueError(
            f"expected an action from 0 to 3 for each of {count} boards, found {array.dtype} {array.shape}"
        )
    array = np.broadcast_to(array, count)
    is_valid = (array == 0) | (array == 1) | (array == 2) | (array == 3)
    if not is_valid.all():
        row = np.argmin(is_valid)
        raise ValueError(f"row {row}: an action is 0, 1, 2 or 3, not {array[row]}")
    return np.ascontiguousarray(array, dtype=np.uint8)
