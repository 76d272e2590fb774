"""Hard boards on a Dask cluster. It needs the extra: `pip install 'tilebase[dask]'`."""

import json
import os
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any

from distributed import Client, as_completed

from tilebase._batch import Boards
from tilebase._boards import Board
from tilebase._solver import BuiltIn, Solver
from tilebase._table import Table

__all__ = ["label"]

Record = dict[str, Any]

# Enough to tell hard boards from easy ones, in a few milliseconds each.
_RANKING_EFFORT = 1


def label(
    client: Client,
    boards: Boards,
    output: str | PathLike[str],
    goal: Board | None = None,
    *,
    size: str | None = None,
    table: str | PathLike[str] | None = None,
    paths: bool = False,
) -> list[Record]:
    """Solves the boards on the client's cluster, hardest first, and gives a record for each, in their order.

    A record has `index`, `size`, `board`, `goal` and `distance`, which is -1 for an unsolvable board, and with `paths`
    the first optimal `path`. Each is added to the JSON Lines file `output` as it comes. The same call again does only
    the boards that the file lacks, and Dask gives a lost worker's board to another.

    `table` is the path of a table file on the workers, which each maps once. It sets no default size or goal. Without
    it, each worker makes its tables once. A board that fails does not stop the others: its error is raised at the end.
    """
    solver = _solver(None)
    cells, (rows, columns), target = solver._batch(boards, goal, None, size)
    assert isinstance(target, tuple)
    goal = [int(cell) for cell in target[0]]
    common = {"size": f"{rows}x{columns}", "goal": goal}
    starts = cells.reshape(-1, rows, columns)
    solver.solvable_many(starts, goal)  # A bad board is reported by its row, before any work is sent.
    asked = [{"index": index, "board": start.ravel().tolist(), **common} for index, start in enumerate(starts)]

    done = _recorded(Path(output), asked, paths)
    left = [index for index in range(len(asked)) if index not in done]
    # The further the lower bound falls short, the more passes a search takes.
    bounds = solver.distances(starts[left], goal, effort=_RANKING_EFFORT)
    gaps = dict(zip(left, (bounds[:, 1] - bounds[:, 0]).tolist(), strict=True))
    file_name = None if table is None else os.fspath(table)

    failures: list[BaseException] = []
    with open(output, "a", encoding="utf-8") as file:
        futures = [
            client.submit(_answer, asked[index], file_name, paths, priority=gaps[index], pure=False)
            for index in sorted(left, key=gaps.__getitem__, reverse=True)
        ]
        try:
            for future in as_completed(futures):  # type: ignore[no-untyped-call]
                try:
                    record = future.result()
                except Exception as error:
                    failures.append(error)
                    continue
                file.write(json.dumps(record) + "\n")
                file.flush()
                os.fsync(file.fileno())
                done[record["index"]] = record
                future.release()  # Or Dask would solve it again if its worker were lost.
        finally:
            client.cancel(futures)  # type: ignore[no-untyped-call]
    if failures:
        raise failures[0]
    return [done[index] for index in range(len(asked))]


def _recorded(output: Path, asked: list[Record], paths: bool) -> dict[int, Record]:
    """The answers of an earlier run. A last line that it did not finish is cut off the file."""
    *lines, rest = (output.read_bytes() if output.exists() else b"").split(b"\n")
    done = {}
    for number, line in enumerate(lines, 1):
        try:
            record = json.loads(line)
            is_ours = record.items() >= asked[record["index"]].items() and ("path" in record) == paths
        except (ValueError, LookupError, TypeError, AttributeError):
            is_ours = False
        if not is_ours or "distance" not in record:
            raise ValueError(f"{output}: line {number} is no answer to this call; give another output file")
        done[record["index"]] = record
    if rest:
        if not b'{"index": '.startswith(rest[:10]):
            raise ValueError(f"{output}: line {len(lines) + 1} is no answer to this call; give another output file")
        os.truncate(output, output.stat().st_size - len(rest))
    return done


@cache
def _solver(table: str | None) -> Solver:
    return BuiltIn() if table is None else Table(table)


def _answer(asked: Record, table: str | None, paths: bool) -> Record:
    solver, board, goal, size = _solver(table), asked["board"], asked["goal"], asked["size"]
    if not paths:
        return {**asked, "distance": solver.distance(board, goal, size=size)}
    path = solver.solve(board, goal, size=size)
    return {**asked, "distance": -1 if path is None else len(path), "path": path}
