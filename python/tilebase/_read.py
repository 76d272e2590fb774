"""Files of boards, read as the command reads them."""

from dataclasses import dataclass
from os import PathLike

import numpy as np
from numpy.typing import NDArray

from tilebase._boards import Board, written_goal
from tilebase._native import read_file


@dataclass(frozen=True, eq=False)
class Records:
    """What a file holds. `distances(records.boards, goals=records.goals)` is what `tilebase query` prints for it."""

    boards: NDArray[np.uint8 | np.uint16]
    """Of shape (n, rows, columns), as `uint8`, or `uint16` over 256 cells."""
    goals: NDArray[np.uint8 | np.uint16]
    """Each board's goal, likewise: the one that is given or that the file states, and else the standard one."""
    notes: list[str]
    """What was passed over that you may want to know of, such as titles."""


def read(
    path: str | PathLike[str],
    *,
    size: str | None = None,
    goal: Board | None = None,
    pairs: bool = False,
    blank: str | int | None = None,
    leading_zero: bool = False,
    column: str | int | None = None,
    goal_column: str | int | None = None,
    header: bool | None = None,
) -> Records:
    """The boards of a text, CSV, TSV, JSON or JSON Lines file, which must all have one size.

    The keywords are the command's flags, and `header=False` is `--no-header`. A column's number counts from 1. A bad
    record raises `ValueError` with its line, and a file that can't be read raises `OSError`.
    """
    if goal is not None and (pairs or goal_column is not None):
        raise ValueError("goal is for all boards, so it goes with neither pairs nor goal_column")
    texts = {"blank": blank, "column": column, "goal_column": goal_column}
    keywords: dict[str, object] = {name: None if value is None else str(value) for name, value in texts.items()}
    keywords.update(size=size, goal=written_goal(goal), pairs=pairs, leading_zero=leading_zero, header=header)
    boards, goals, (rows, columns), notes = read_file(path, keywords)

    def shaped(cells: NDArray[np.uint16]) -> NDArray[np.uint8 | np.uint16]:
        return (cells.astype(np.uint8) if rows * columns <= 256 else cells).reshape(-1, rows, columns)

    return Records(shaped(boards), shaped(goals), notes)
