"""One board, as text or as flat cells. The library judges whether those are a board."""

from collections.abc import Mapping, Sequence, Set
from numbers import Real
from operator import index
from typing import Any, Literal, Protocol, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray


class SupportsArray(Protocol):
    def __array__(self) -> NDArray[Any]: ...


Cell: TypeAlias = SupportsIndex | float | str | None
Board: TypeAlias = str | Sequence[Cell] | Sequence[Sequence[Cell]] | SupportsArray
Shape: TypeAlias = tuple[int, int]
Written: TypeAlias = str | tuple[list[int], Shape | None]
Metric: TypeAlias = Literal["stm", "mtm"]

ANY = 0xFFFF
"""What the native half takes for "?" in a goal."""


def written(board: Board, *, is_goal: bool = False) -> Written:
    """Text as it is, and anything else as its cells, with its shape if it is nested."""
    if isinstance(board, str):
        return board
    items = items_of(board, "a board is a string or a sequence of cells")
    if len(items) == 1 and isinstance(items[0], str):
        return items[0]
    tile = _goal_tile if is_goal else _tile
    if not items or not all(map(is_sequence, items)):
        return list(map(tile, items)), None
    if len(items) == 1:  # A data frame of one row.
        return written(items[0], is_goal=is_goal)
    rows = [items_of(row, "a row is a sequence of cells") for row in items]
    if any(len(row) != len(rows[0]) for row in rows):
        raise ValueError(f"the rows differ in length: {[len(row) for row in rows]}")
    return [tile(cell) for row in rows for cell in row], (len(rows), len(rows[0]))


def written_goal(goal: Board | None) -> Written | None:
    return None if goal is None else written(goal, is_goal=True)


def written_labels(alike: Board | None) -> str | None:
    """As the text that the library reads."""
    if alike is None or isinstance(alike, str):
        return alike
    items = items_of(alike, "alike is a name, or a label for each cell")
    rows = (
        [items_of(row, "a row is a sequence of labels") for row in items] if all(map(is_sequence, items)) else [items]
    )
    return "/".join(" ".join(str(label if whole(label) is None else whole(label)) for label in row) for row in rows)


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


def _goal_tile(cell: Cell) -> int:
    return ANY if isinstance(cell, str) and cell == "?" else _tile(cell)


def _tile(cell: Cell) -> int:
    if type(cell) is int and 0 <= cell < ANY:
        return cell
    tile = 0 if cell is None else int(cell) if isinstance(cell, str) and cell.isdecimal() else whole(cell)
    if tile is None:
        raise ValueError(f"a cell is an integer, not {type(cell).__name__} {cell!r:.40}")
    if not 0 <= tile < ANY:
        raise ValueError(f"tile {tile} is out of range")
    return tile
