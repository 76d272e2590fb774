"""Prints the median seconds of `optimal_moves`, `distances`, `sample` and `distance`, for `cargo bench -- python`."""

import statistics
import timeit
from collections.abc import Callable

import numpy as np

import tilebase


def seconds(call: Callable[[], object], calls: int) -> float:
    call()
    return statistics.median(timeit.repeat(call, number=calls, repeat=21)) / calls


def main() -> None:
    """The batches are a million solvable boards, since those have moves to find. `distance` gets its fastest form."""
    boards = np.random.default_rng(1).choice(tilebase.states(), 1_000_000)
    print(
        seconds(lambda: tilebase.optimal_moves(boards), 1),
        seconds(lambda: tilebase.distances(boards), 1),
        seconds(lambda: tilebase.sample(), 2000),
        seconds(lambda: tilebase.distance("867254301"), 2000),
    )


if __name__ == "__main__":
    main()
