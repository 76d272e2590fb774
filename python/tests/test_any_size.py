"""Sizes that have no table."""

import pickle

import numpy as np
import pytest

import tilebase

SIZES = [(3, 4), (2, 9), (5, 5), (16, 16), (17, 16), (100, 100)]


def walked(rows, columns, moves):
    """The standard goal after these moves of the blank."""
    grid = np.roll(np.arange(rows * columns), -1).reshape(rows, columns)
    row, column = rows - 1, columns - 1
    for letter in moves:
        down, right = {"u": (-1, 0), "d": (1, 0), "l": (0, -1), "r": (0, 1)}[letter]
        grid[row, column], grid[row + down, column + right] = grid[row + down, column + right], 0
        row, column = row + down, column + right
    return grid


@pytest.mark.parametrize(("rows", "columns"), SIZES)
def test_one_board(rows, columns):
    board = walked(rows, columns, "ull")
    text = "/".join(" ".join(map(str, row)) for row in board)
    for written in [board, board.tolist(), text]:
        assert (tilebase.solvable(written), tilebase.distance(written), tilebase.solve(written)) == (True, 3, "rrd")
        assert tilebase.check(written, "rrd").verdict == "optimal"
    assert tilebase.distance(board.ravel(), size=f"{rows}x{columns}") == 3
    board[0, :2] = board[0, 1::-1].copy()
    assert (tilebase.solvable(board), tilebase.distance(board), tilebase.solve(board)) == (False, -1, None)


@pytest.mark.parametrize(("rows", "columns"), SIZES)
def test_batches(rows, columns):
    boards = np.array([walked(rows, columns, moves) for moves in ["", "l", "uldrul", ""]])
    boards[3, 0, :2] = [2, 1]
    distances = tilebase.distances(boards)
    assert distances.tolist() == [0, 1, 6, -1]
    assert distances.dtype == np.int32
    assert tilebase.distances(boards[[0, 0]], goals=boards[1:3]).tolist() == [1, 6]
    assert tilebase.solvable_many(boards).tolist() == [True, True, True, False]
    assert tilebase.solve_many(boards) == ["", "r", "druldr", None]
    assert tilebase.optimal_moves(boards).astype(int).tolist() == [[0, 0, 0, 0], [0, 0, 0, 1], [0, 1, 0, 1], [0] * 4]

    moved = tilebase.move(boards[:2], [0, 1])
    assert moved.dtype == (np.uint8 if rows * columns <= 256 else np.uint16)
    assert np.array_equal(moved, [walked(rows, columns, "u"), boards[1]])


def test_a_square_count_of_cells_sets_the_size():
    boards = tilebase.sample(3, 12, size="20x20", goal="snail", seed=1)
    assert tilebase.distances(boards, "snail").tolist() == [12] * 3
    assert tilebase.distance(boards[0], "snail") == 12
    assert tilebase.solvable_many(tilebase.sample(50, size="20x20")).all()
    assert tilebase.distance(tilebase.sample(size="7x7", walk=5)[0]) == 5
    assert tilebase.solve_many(["123406758", "213456780"]) == ["dr", None]


def test_a_far_board_raises_with_its_bounds():
    far = tilebase.sample(size="10x10", seed=1)[0]
    homes = [divmod(tile - 1, 10) for tile in far]
    manhattan = sum(abs(r - cell // 10) + abs(c - cell % 10) for cell, (r, c) in enumerate(homes) if far[cell])
    for call in [tilebase.distance, tilebase.solve]:
        with pytest.raises(tilebase.TooFarError, match="too far") as raised:
            call(far)
        assert raised.value.lower >= manhattan and raised.value.upper is None and raised.value.row is None
    for call in [tilebase.distances, tilebase.solve_many, tilebase.optimal_moves]:
        with pytest.raises(ValueError, match="row 1: .*too far") as raised:
            call([walked(10, 10, "u").ravel(), far])
        copy = pickle.loads(pickle.dumps(raised.value))
        assert (copy.row, copy.lower, str(copy)) == (1, raised.value.lower, str(raised.value))

    grade = tilebase.check(far, "")
    assert (grade.verdict, grade.distance, grade.remaining) == ("unfinished", None, None)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: tilebase.sample(size="101x2"), "at most 100"),
        (lambda: tilebase.distance(list(range(101 * 101))), "at most 100"),
        (lambda: tilebase.distances([[*range(1, 289), 65536]]), "row 0: tile 65536 is out of range"),
        (lambda: tilebase.distances([[*range(1, 25), 256]]), "row 0: tile 256 is out of range"),
        (lambda: tilebase.distance(" ".join(map(str, [*range(24), 23]))), "tile 23 appears twice"),
        (lambda: tilebase.distance("1 2 3 4/5 6 7 8/9 10 11 12/13 14 14 0"), "tile 14 appears twice"),
        (lambda: tilebase.sample(size="6x6", distance=38), "37"),
        (lambda: tilebase.sample(distance=3, walk=3), "not both"),
        (lambda: tilebase.states(size="6x6"), "every solvable board"),
        (lambda: tilebase.audit(sum, size="6x6"), "every solvable board"),
        (lambda: tilebase.Table.generate("6x6"), "no table file"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()
