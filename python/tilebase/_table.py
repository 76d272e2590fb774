from os import PathLike
from pathlib import Path
from typing import Any

from tilebase._boards import Board, written_goal
from tilebase._native import Tables
from tilebase._settings import adopt, settings
from tilebase._solver import Solver


class Table(Solver):
    """A table of any size up to 12 cells, or the pattern tables of one up to 25. Its size and goal are the defaults of
    its methods. Pattern tables serve every goal.

    `Table(path)` maps a file of over 10 cells, and reads a smaller one. A file that is damaged or no table raises
    `ValueError`, and so does every question after a write to a mapped file, as by `cp` onto it. Only if that cuts the
    file short in the middle of a call does the process die of SIGBUS. Replacing it, as `save` and `mv` do, is safe.

    A table from a file pickles as its path. A generated one pickles as its goal, and is generated again.
    """

    _path: Path | None = None

    def __init__(self, path: str | PathLike[str]) -> None:
        super().__init__(Tables.open(path))
        if Path(path).is_file():  # A pipe can't be read again.
            self._path = Path(path).absolute()

    @classmethod
    def generate(cls, size: str | None = None, goal: Board | None = None) -> "Table":
        """Searches every board of a size such as "3x4", in memory. "4x4" takes 248 MB, and "5x5" 2 GB."""
        table = cls.__new__(cls)
        Solver.__init__(table, Tables.generate(size, written_goal(goal), settings["threads"]))
        return table

    @property
    def size(self) -> str:
        """Rows and columns, such as "3x4"."""
        _, (rows, columns) = self._tables.describe(None, None, None)
        return f"{rows}x{columns}"

    @property
    def goal(self) -> list[int]:
        """The cells of the goal that the table was generated for."""
        cells, _ = self._tables.describe(None, None, None)
        return cells

    def save(self, path: str | PathLike[str]) -> None:
        """Writes the table's file atomically."""
        self._tables.save(path)

    def verify(self) -> None:
        """Proves every distance exact, or raises `ValueError`. Pattern tables are generated again and compared."""
        self._tables.verify()

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_tables": self._tables.describe(None, None, None)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        cells, shape = state["_tables"]
        goal = list(cells), shape
        adopt(self, Tables.open(self._path) if self._path else Tables.generate(None, goal, settings["threads"]))
        if self._tables.describe(None, None, None) != goal:
            raise ValueError(f"{self._path} now holds a table for another goal")
