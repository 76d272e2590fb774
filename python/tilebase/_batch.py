"""Many boards, from an array, a list or a data frame, as one array of cells."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tilebase import _native
from tilebase._boards import Board, Shape, Written, as_array, written

Boards: TypeAlias = ArrayLike | Sequence[Board]
Cells: TypeAlias = NDArray[np.uint8 | np.uint16]


class Batch:
    """Boards whose size is not settled yet. Numbers are converted all at once, and anything else board by board."""

    def __init__(self, boards: Boards, *, are_goals: bool = False) -> None:
        self._rows = _rows(boards)
        self._are_goals = are_goals

    def __len__(self) -> int:
        return len(self._rows)

    @property
    def grid_size(self) -> str | None:
        """The size of an array of grids, which no goal or table overrides."""
        return "{}x{}".format(*self._rows.shape[1:]) if self._rows.ndim == 3 else None

    @property
    def first_shape(self) -> Shape | None:
        """The shape that the first board shows, as text with rows does, and a square count of 16 cells or more."""
        if self._rows.ndim > 1:
            return _native.square(self._rows.shape[1]) if self._rows.ndim == 2 else None
        with suppress(ValueError, IndexError):  # `cells` reports a bad board, with its row.
            return _native.own_sides(written(self._rows[0]))
        return None

    def cells(self, shape: Shape) -> Cells:
        """The array of shape (n, cells). It may still hold rows that are no boards, which the library finds."""
        count = shape[0] * shape[1]
        dtype = np.min_scalar_type(count - 1)
        if self._rows.ndim > 1 and self._rows.shape[1:] not in (shape, (count,)):
            raise ValueError(f"expected the shape (n, {count}), found {self._rows.shape}; for another size, give size")
        if self._rows.dtype.kind not in "iuf":
            return self._pack(shape).astype(dtype, copy=False).reshape(len(self), count)
        with np.errstate(invalid="ignore"):
            cells = np.ascontiguousarray(self._rows, dtype=dtype)
        if not _fits(self._rows, cells):
            self._pack(shape)  # Raises for the first bad row, whatever its fault.
        return cells.reshape(len(self), count)

    def _pack(self, shape: Shape) -> NDArray[np.uint16]:
        boards: list[Written] = []
        for row in self._rows:
            try:
                boards.append(written(row))
            except ValueError as error:
                _native.pack(boards, shape, self._are_goals)  # An earlier row may have a fault of another kind.
                raise ValueError(f"row {len(boards)}: {'goal: ' * self._are_goals}{error}") from None
        return _native.pack(boards, shape, self._are_goals)


def _rows(boards: Boards) -> NDArray[Any]:
    """An array of cells with 2 or 3 dimensions, or one of whole boards with 1."""
    if isinstance(boards, list | tuple):
        rows = _stacked(boards)
    else:
        rows = as_array(boards)
        if rows.ndim == 2 and rows.shape[1] == 1:  # A data frame of one column.
            rows = rows[:, 0]
        if rows.ndim == 1 and rows.dtype.kind in "OUT":
            rows = _stacked(rows.tolist())
    if rows.ndim in (2, 3) and rows.dtype.kind in "iufOUT":
        return _numeric(rows)
    if rows.ndim == 1 and (rows.dtype == object or rows.size == 0):
        return rows
    found = f"{rows.dtype} {rows.shape}" if rows.ndim else type(boards).__name__
    raise ValueError(f"expected a 2- or 3-dimensional array of cells, or a column of strings or lists, found {found}")


def _stacked(boards: Sequence[Any]) -> NDArray[Any]:
    """One array of numbers where the boards make one, and else an array of the boards as they are."""
    if boards and not any(isinstance(board, str) for board in boards):
        with suppress(ValueError):
            array = np.asarray(boards)
            if array.dtype.kind in "iuf" and 1 not in array.shape[1:]:
                return array
    return np.fromiter(boards, dtype=object, count=len(boards))


def _numeric(rows: NDArray[Any]) -> NDArray[Any]:
    """Nullable integers come as objects. Where none is missing, they need not be read one by one."""
    if rows.dtype == object and set(map(type, rows.flat)) <= {int, float}:
        with suppress(OverflowError):
            return rows.astype(np.float64)
    return rows


def _fits(rows: NDArray[Any], cells: Cells) -> bool:
    if rows.dtype == cells.dtype or rows.size == 0:
        return True
    if rows.dtype.kind == "f":
        return np.array_equal(cells, rows)
    return bool(rows.min() >= 0 and int(rows.max()) <= np.iinfo(cells.dtype).max)
