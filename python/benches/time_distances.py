"""Prints the median seconds of `distances` and of a vectorised NumPy lookup, for `cargo bench -- python`."""

import math
import statistics
import timeit
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import tilebase

TABLE = np.fromfile(Path(__file__).parents[2] / "data" / "3x3.tbl", dtype=np.int8, count=362_880, offset=64)


def numpy_distances(boards: NDArray[np.uint8]) -> NDArray[np.int8]:
    ranks = np.zeros(len(boards), dtype=np.int64)
    for place in range(8):
        ranks += (boards[:, place + 1 :] < boards[:, place : place + 1]).sum(axis=1) * math.factorial(8 - place)
    return TABLE[ranks]


def main() -> None:
    boards = np.random.default_rng(1).permuted(np.tile(np.arange(9, dtype=np.uint8), (1_000_000, 1)), axis=1)
    assert np.array_equal(tilebase.distances(boards), numpy_distances(boards))
    reference = statistics.median(timeit.repeat(lambda: numpy_distances(boards), number=1, repeat=3))
    ours = statistics.median(timeit.repeat(lambda: tilebase.distances(boards), number=1, repeat=21))
    print(ours, reference)


if __name__ == "__main__":
    main()
