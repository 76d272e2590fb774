"""Prints the seconds of `optimal_moves`, `distances`, `sample` and `distance`, for `cargo bench -- python`."""

import timeit
from collections.abc import Callable

import numpy as np

import tilebase


def in_turns(ours: Callable[[], object], reference: Callable[[], object], calls: int) -> tuple[float, float]:
    """The seconds a call of the turn with the median ratio."""
    turns = [(timeit.timeit(ours, number=calls), timeit.timeit(reference, number=calls)) for _ in range(51)]
    first, second = sorted(turns, key=lambda turn: turn[0] / turn[1])[len(turns) // 2]
    return first / calls, second / calls


def main() -> None:
    """The batches are a million solvable boards, since those have moves to find. `distance` gets its fastest form."""
    boards = np.random.default_rng(1).choice(tilebase.states(), 1_000_000)
    print(*in_turns(lambda: tilebase.optimal_moves(boards), lambda: tilebase.distances(boards), 3))
    print(*in_turns(lambda: tilebase.sample(), lambda: tilebase.distance("867254301"), 2000))


if __name__ == "__main__":
    main()
