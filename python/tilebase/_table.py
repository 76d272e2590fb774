from os import PathLike
from pathlib import Path
from typing import Any

from tilebase._boards import ANY, Board, Metric, written_goal, written_labels
from tilebase._native import Tables
from tilebase._settings import adopt, settings
from tilebase._solver import Solver


class Table(Solver):
    """A table of any size up to 12 cells, or the pattern tables of one up to 25. Its size, goal and rules are the
    defaults of its methods. Pattern tables serve every goal.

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
    def generate(
        cls,
        size: str | None = None,
        goal: Board | None = None,
        *,
        metric: Metric | None = None,
        alike: Board | None = None,
    ) -> "Table":
        """Searches every board of a size such as "3x4", in memory. "4x4" takes 248 MB, and "5x5" 2 GB."""
        table = cls.__new__(cls)
        rules = Tables().under(metric, written_labels(alike))
        Solver.__init__(table, rules.generate(size, written_goal(goal), settings["threads"]))
        return table

    @property
    def size(self) -> str:
        """Rows and columns, such as "3x4"."""
        _, (rows, columns) = self._tables.describe(None, None, None)
        return f"{rows}x{columns}"

    @property
    def goal(self) -> list[Any]:
        """The cells of the goal that the table was generated for, with "?" in any that it leaves open."""
        cells, _ = self._tables.describe(None, None, None)
        return ["?" if cell == ANY else cell for cell in cells]

    @property
    def metric(self) -> str:
        """What it counts: "stm" or "mtm"."""
        return self._tables.own_rules()[0]

    @property
    def alike(self) -> str | None:
        """Its labels, if any tiles look alike."""
        return self._tables.own_rules()[1]

    def save(self, path: str | PathLike[str]) -> None:
        """Writes the table's file atomically."""
        self._tables.save(path)

    def verify(self) -> None:
        """Proves every distance exact, or raises `ValueError`. Pattern tables are generated again and compared."""
        self._tables.verify()

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_tables": self._puzzle()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        cells, shape, metric, alike = state["_tables"]
        goal = list(cells), shape
        generate = Tables().under(metric, alike).generate
        adopt(self, Tables.open(self._path) if self._path else generate(None, goal, settings["threads"]))
        if self._puzzle() != (*goal, metric, alike):
            raise ValueError(f"{self._path} now holds a table for another goal")

    def _puzzle(self) -> tuple[list[int], tuple[int, int], str, str | None]:
        return *self._tables.describe(None, None, None), *self._tables.own_rules()
