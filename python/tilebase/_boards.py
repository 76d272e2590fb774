"""Python's lists and arrays as flat bytes. The library judges whether those are boards."""

from collections.abc import Sequence
from operator import index
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

Cell: TypeAlias = SupportsIndex | None
Board: TypeAlias = str | Sequence[Cell] | Sequence[Sequence[Cell]] | NDArray[np.integer[Any]]
Written: TypeAlias = str | tuple[bytes, tuple[int, int] | None]


def written(board: Board) -> Written:
    """Text as it is, and anything else as its cells, with its shape if it is nested."""
    if isinstance(board, str):
        return board
    try:
        items: list[Any] = list(board)
    except TypeError:
        raise ValueError(f"a board is a string or a sequence of cells, not {type(board).__name__}") from None
    if not items or not all(isinstance(item, list | tuple | range | np.ndarray) for item in items):
        return bytes(map(_tile, items)), None
    if any(len(row) != len(items[0]) for row in items):
        raise ValueError(f"the rows differ in length: {[len(row) for row in items]}")
    return bytes(_tile(cell) for row in items for cell in row), (len(items), len(items[0]))


def written_goal(goal: Board | None) -> Written | None:
    return None if goal is None else written(goal)


def _tile(cell: Cell) -> int:
    try:
        tile = 0 if cell is None else index(cell)
    except TypeError:
        raise ValueError(f"a cell is an integer, not {type(cell).__name__}") from None
    if not 0 <= tile <= 255:
        raise ValueError(f"tile {tile} is out of range")
    return tile


def narrowed(rows: NDArray[np.integer[Any]]) -> tuple[NDArray[np.uint8], str | None]:
    """The rows as flat bytes, up to any with a number that a byte would wrap, and the error for that row."""
    cells = np.ascontiguousarray(rows, dtype=np.uint8)
    if rows.dtype == np.uint8 or rows.size == 0 or (rows.min() >= 0 and rows.max() <= 255):
        return cells.ravel(), None
    first = tuple(np.argwhere(cells != rows)[0])
    return cells[: first[0]].ravel(), f"row {first[0]}: tile {rows[first]} is out of range"
