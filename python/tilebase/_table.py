from os import PathLike

from tilebase._boards import Board, written_goal
from tilebase._native import Tables
from tilebase._solver import Solver


class Table(Solver):
    """A table of any size up to 12 cells. Its size and goal are the defaults of its methods.

    `Table(path)` maps a file, which nothing may change in place while the table lives; replacing it is safe. A file
    that is damaged or no table raises `ValueError`.
    """

    def __init__(self, path: str | PathLike[str]) -> None:
        super().__init__(Tables.open(path))

    @classmethod
    def generate(cls, size: str | None = None, goal: Board | None = None) -> "Table":
        """Searches every board of a size such as "3x4", in memory."""
        table = cls.__new__(cls)
        Solver.__init__(table, Tables.generate(size, written_goal(goal)))
        return table

    @property
    def size(self) -> str:
        """Rows and columns, such as "3x4"."""
        _, (rows, columns) = self._tables.describe(None, None)
        return f"{rows}x{columns}"

    @property
    def goal(self) -> list[int]:
        """The cells of the goal that the table was generated for."""
        cells, _ = self._tables.describe(None, None)
        return list(cells)

    def save(self, path: str | PathLike[str]) -> None:
        """Writes the table's file atomically."""
        self._tables.save(path)

    def verify(self) -> None:
        """Proves every distance exact, or raises `ValueError`."""
        self._tables.verify()
