"""Hard boards on a Dask cluster. It needs the extra: `pip install 'tilebase[dask]'`."""

import os
from concurrent.futures import CancelledError
from os import PathLike

from distributed import Client, Worker, as_completed, get_worker

from tilebase._batch import Boards
from tilebase._boards import ANY, Board
from tilebase._bounds import checked_limits
from tilebase._labels import Record, append, is_limited, locked, recorded
from tilebase._solver import BuiltIn, Solver
from tilebase._table import Table

__all__ = ["label"]

# Enough to tell hard boards from easy ones, in a few milliseconds each. Any more would solve a 4x4 to the end.
_RANKING_EFFORT = 0

# This process's, by the path of their table.
_solvers: dict[str | None, Solver] = {None: BuiltIn()}


def label(
    client: Client,
    boards: Boards,
    output: str | PathLike[str],
    goal: Board | None = None,
    *,
    size: str | None = None,
    table: str | PathLike[str] | None = None,
    paths: bool = False,
    effort: int | None = None,
    time_limit: float | None = None,
) -> list[Record]:
    """Solves the boards on the client's cluster, hardest first, and gives a record for each, in their order.

    A record has `index`, `size`, `board`, `goal` and `distance`, which is -1 for an unsolvable board, and with `paths`
    the first optimal `path`. Each is added to the JSON Lines file `output` as it comes. The same call again does only
    the boards that the file lacks, and Dask gives a lost worker's board to another.

    `effort` and `time_limit` limit each board's search, as in `solve`. A record then has them too, and `length` and
    `lower`; its `distance` is None unless those meet.

    `table` is the path of a table file on the workers, each of which must open it before any work is sent. It sets no
    default size or goal. Without it, each worker makes its tables once. A board that fails does not stop the others:
    its error is raised at the end. Ctrl-C stops the workers' searches.
    """
    solver = _solvers[None]
    cells, (rows, columns), target = solver._batch(boards, goal, None, size)
    assert isinstance(target, tuple)
    if ANY in target[0]:
        raise ValueError("label works only for the plain puzzle, with no ? in the goal")
    goal = [int(cell) for cell in target[0]]
    size = f"{rows}x{columns}"
    checked_limits(effort, time_limit)
    common: Record = {"size": size, "goal": goal}
    common |= {} if effort is None else {"effort": int(effort)}
    common |= {} if time_limit is None else {"time_limit": float(time_limit)}
    starts = cells.reshape(-1, rows, columns)
    solver.solvable_many(starts, goal)  # A bad board is reported by its row, before any work is sent.
    asked = [{"index": index, "board": start.ravel().tolist(), **common} for index, start in enumerate(starts)]
    file_name = None if table is None else os.fspath(table)

    with locked(output) as file:
        done = recorded(file, asked, paths)
        left = [index for index in range(len(asked)) if index not in done]
        if left and file_name is not None:
            client.run(_open, file_name, goal, size)
        # The further the lower bound falls short, the more passes a search takes.
        bounds = solver.distances(starts[left], goal, effort=_RANKING_EFFORT)
        gaps = dict(zip(left, (bounds[:, 1] - bounds[:, 0]).tolist(), strict=True))

        futures = []
        failures: list[BaseException] = []
        try:
            for index in sorted(left, key=gaps.__getitem__, reverse=True):
                futures.append(client.submit(_answer, asked[index], file_name, paths, priority=gaps[index], pure=False))
            for future in as_completed(futures):  # type: ignore[no-untyped-call]
                try:
                    record = future.result()
                except Exception as error:
                    failures.append(error)
                    continue
                append(file, record)
                done[record["index"]] = record
                future.release()  # Or Dask would solve it again if its worker were lost.
        finally:
            client.cancel(futures)  # type: ignore[no-untyped-call]
    if failures:
        raise failures[0]
    return [done[index] for index in range(len(asked))]


def _open(table: str, goal: list[int], size: str, dask_worker: Worker) -> None:
    """Opens the table anew, and tries it on the goal. A worker that fails boards at once would be given most."""
    try:
        _solvers[table] = _plain(table)
        _solvers[table].distance(goal, goal, size=size)
    except OSError as error:
        raise OSError(error.errno, f"worker {dask_worker.address}: {error.strerror}", table) from None
    except ValueError as error:
        raise ValueError(f"worker {dask_worker.address}: {table}: {error}") from None


def _plain(path: str) -> Table:
    """Any other table's rules would become the defaults."""
    table = Table(path)
    if table.metric != "stm" or table.alike is not None or "?" in table.goal:
        raise ValueError("label works only for the plain puzzle, and the table is for another")
    return table


def _answer(asked: Record, table: str | None, paths: bool) -> Record:
    if table is not None and table not in _solvers:  # The worker has joined since.
        _solvers[table] = _plain(table)
    worker = get_worker()
    task = worker.state.tasks[worker.get_current_task()]

    def end_if_cancelled() -> None:
        # Dask only marks a running task, also when its client is gone.
        if task.state == "cancelled":
            raise CancelledError

    solver = Solver(_solvers[table]._tables.watched(end_if_cancelled))
    board, goal, size = asked["board"], asked["goal"], asked["size"]
    if is_limited(asked):
        found = solver._bounds(solver._tables, board, goal, size, asked.get("effort"), asked.get("time_limit"))
        record = {**asked, "length": found.length, "lower": found.lower, "distance": found.distance}
        return {**record, "path": found.path} if paths else record
    if not paths:
        return {**asked, "distance": solver.distance(board, goal, size=size)}
    path = solver.solve(board, goal, size=size)
    return {**asked, "distance": -1 if path is None else len(path), "path": path}
