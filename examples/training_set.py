"""Labels every state with its distance and best moves, and splits them so that no board is in both parts."""

import numpy as np

import tilebase

boards = tilebase.states()
distances, best_moves = tilebase.labels(boards)

# Each board is there once, so a split of the rows is a split of the boards.
test, train = np.split(np.random.default_rng(0).permutation(len(boards)), [len(boards) // 10])
for name, rows in [("train", train), ("test", test)]:
    np.savez(f"{name}.npz", boards=boards[rows], distances=distances[rows], best_moves=best_moves[rows])
    print(f"{name}.npz: {len(rows)} boards")
print(f"{(best_moves.sum(axis=1) > 1).mean():.0%} have several best moves")
