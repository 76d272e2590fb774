"""Prints the seconds of `optimal_moves` on 1,000 uniform 4x4, and their digest, for `cargo bench -- python`."""

import time
import zlib

import numpy as np

import tilebase


def main() -> None:
    """The time includes making the tables."""
    boards = np.array(tilebase.sample(1000, seed=1, size="4x4"), dtype=np.uint8)
    began = time.perf_counter()
    moves = tilebase.optimal_moves(boards)
    print(time.perf_counter() - began, zlib.crc32(moves.tobytes()))


if __name__ == "__main__":
    main()
