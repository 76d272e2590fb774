"""One board, as text or as flat cells. The library judges whether those are a board."""

from collections.abc import Mapping, Sequence, Set
from numbers import Real
from operator import index
from typing import Any, Protocol, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray


class SupportsArray(Protocol):
    def __array__(self) -> NDArray[Any]: ...


Cell: TypeAlias = SupportsIndex | float | str | None
Board: TypeAlias = str | Sequence[Cell] | Sequence[Sequence[Cell]] | SupportsArray
Shape: TypeAlias = tuple[int, int]
Written: TypeAlias = str | tuple[list[int], Shape | None]


def written(board: Board) -> Written:
    """Text as it is, and anything else as its cells, with its shape if it is nested."""
    if isinstance(board, str):
        return board
    items = items_of(board, "a board is a string or a sequence of cells")
    if len(items) == 1 and isinstance(items[0], str):
        return items[0]
    if not items or not all(map(is_sequence, items)):
        return list(map(_tile, items)), None
    if len(items) == 1:  # A data frame of one row.
        return written(items[0])
    rows = [items_of(row, "a row is a sequence of cells") for row in items]
    if any(len(row) != len(rows[0]) for row in rows):
        raise ValueError(f"the rows differ in length: {[len(row) for row in rows]}")
    return [_tile(cell) for row in rows for cell in row], (len(rows), len(rows[0]))


def written_goal(goal: Board | None) -> Written | None:
    return None if goal is None else written(goal)


def items_of(value: Any, expectation: str) -> Sequence[Any]:
    """What a container holds, in order. Merely iterating would give a data frame's labels or a mapping's keys."""
    if isinstance(value, list | tuple):
        return value
    if not isinstance(value, Mapping | Set):
        try:
            return list(as_array(value).tolist() if hasattr(value, "__array__") else value)
        except TypeError:
            pass
    raise ValueError(f"{expectation}, not {type(value).__name__}")


def as_array(value: Any) -> NDArray[Any]:
    array = np.asanyarray(value)
    # Under a mask lies some number, which is not the caller's.
    if type(array) is not np.ndarray and np.ma.is_masked(array):
        raise ValueError("the array has masked cells")
    return np.asarray(array)


def is_sequence(item: object) -> bool:
    return isinstance(item, list | tuple | range) or getattr(item, "ndim", 0) > 0


def whole(number: Any) -> int | None:
    """The value of an integer, or of a float with no fraction, which is what data frames turn integers into."""
    try:
        return index(number)
    except TypeError:
        return int(float(number)) if isinstance(number, Real) and float(number).is_integer() else None


def _tile(cell: Cell) -> int:
    if type(cell) is int and 0 <= cell <= 0xFFFF:
        return cell
    tile = 0 if cell is None else int(cell) if isinstance(cell, str) and cell.isdecimal() else whole(cell)
    if tile is None:
        raise ValueError(f"a cell is an integer, not {type(cell).__name__} {cell!r:.40}")
    if not 0 <= tile <= 0xFFFF:
        raise ValueError(f"tile {tile} is out of range")
    return tile
