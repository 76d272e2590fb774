import importlib.metadata
import itertools
import sys
import threading
from pathlib import Path

import numpy as np
import pytest

import tilebase

TABLE_FILE = Path(__file__).parents[2] / "data" / "3x3.tbl"
EXPECTED = np.fromfile(TABLE_FILE, dtype=np.int8, count=362_880, offset=64)
BOARDS = np.array(list(itertools.permutations(range(9))), dtype=np.uint8)
BOARD = [1, 2, 3, 4, 0, 6, 7, 5, 8]


def test_every_board_matches_the_library():
    assert [tilebase.distance(board) for board in BOARDS.tolist()] == EXPECTED.tolist()
    for distances in (tilebase.distances(BOARDS), tilebase.Table(TABLE_FILE).distances(BOARDS)):
        assert distances.dtype == np.int32
        assert np.array_equal(distances, EXPECTED)


@pytest.mark.parametrize("dtype", ["i1", "u1", "i2", ">u2", "i4", "u4", ">i8", "u8"])
def test_any_integer_array_in_any_memory_order(dtype):
    boards, expected = BOARDS[::101].astype(dtype), EXPECTED[::101]
    grids = boards.reshape(-1, 3, 3)
    for array in (np.asfortranarray(boards), grids, np.asfortranarray(grids), boards.repeat(2, axis=1)[:, ::2]):
        assert np.array_equal(tilebase.distances(array), expected)
    assert np.array_equal(tilebase.distances(boards[::-1]), expected[::-1])
    assert tilebase.distances(boards[:0]).shape == (0,)


@pytest.mark.parametrize(
    "board",
    [
        "123406758",
        "1 2 3/4 x 6/7 5 8",
        BOARD,
        tuple(BOARD),
        [[1, 2, 3], [4, None, 6], [7, 5, 8]],
        np.array(BOARD),
        np.asfortranarray(np.reshape(BOARD, (3, 3))),
    ],
)
def test_a_board_in_any_form(board):
    assert (tilebase.distance(board), tilebase.solve(board)) == (2, "dr")


def test_goals_and_sizes():
    for goal in ("snail", "123804765", [1, 2, 3, 8, 0, 4, 7, 6, 5]):
        assert tilebase.distance("763508241", goal) == 24
        assert tilebase.distances([[2, 8, 3, 1, 0, 4, 7, 6, 5]], goal=goal).tolist() == [4]
    assert (tilebase.distance("213456780"), tilebase.solve("213456780"), tilebase.solve("123456780")) == (-1, None, "")
    assert tilebase.distance([[4, 1, 2], [5, 0, 3]]) == 5
    assert tilebase.distances([[[4, 1, 2], [5, 0, 3]]]).tolist() == [5]
    assert tilebase.distances([[7, 6, 5, 4, 3, 2, 1, 0]], goal="0123/4567").tolist() == [28]


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        ("123455780", "tile 5 appears twice and 6 is missing"),
        ([257, *BOARD[1:]], "tile 257 is out of range"),
        ([1.5, *BOARD[1:]], "not float"),
        (BOARD[:8], "found 8"),
        ([[1, 2, 3, 4], [0, 6], [7, 5, 8]], "rows differ"),
        (np.arange(202).reshape(2, 101), "2x101"),
        (123406758, "not int"),
    ],
)
def test_what_is_no_board_raises(board, cause):
    with pytest.raises(ValueError, match=cause):
        tilebase.distance(board)


@pytest.mark.parametrize(
    ("tile", "dtype", "cause"),
    [
        (257, "i4", "257 is out of range"),
        (-255, "i8", "-255 is out"),
        (-1, "i1", "-1 is out"),
        (9, "u1", "9 is out"),
        (2, "u8", "2 appears twice"),
    ],
)
def test_a_bad_row_is_named(tile, dtype, cause):
    boards = np.tile(np.array(BOARD, dtype=dtype), (1000, 1))
    boards[[700, 900], 0] = tile
    with pytest.raises(ValueError, match=f"row 700: tile {cause}"):
        tilebase.distances(boards)
    boards[5, 0] = 3
    with pytest.raises(ValueError, match="row 5: tile 3 appears twice"):
        tilebase.distances(boards)


@pytest.mark.parametrize("array", [np.zeros((9, 8), dtype=int), np.array(BOARD), np.array([BOARD], dtype=bool)])
def test_an_array_of_another_shape_or_kind_raises(array):
    with pytest.raises(ValueError, match="expected"):
        tilebase.distances(array)


@pytest.mark.parametrize(
    "call",
    [tilebase.distances, tilebase.optimal_moves, lambda _: tilebase.states()],
    ids=["distances", "optimal_moves", "states"],
)
def test_a_batch_releases_the_gil(call):
    boards, go, ran = np.tile(BOARDS, (8, 1)), threading.Event(), []
    other = threading.Thread(target=lambda: (go.wait(), ran.append(True)))
    other.start()
    interval = sys.getswitchinterval()
    # The other thread now runs only when this one lets go.
    sys.setswitchinterval(1000)
    try:
        go.set()
        ran_during_a_call = any(call(boards) is not None and ran for _ in range(200))
    finally:
        sys.setswitchinterval(interval)
        other.join()
    assert ran_during_a_call


def test_check():
    assert tilebase.check(BOARD, ["Down", "Right"]).verdict == "optimal"
    assert tilebase.check(BOARD, [5, 8], moves="numbers").verdict == "optimal"
    assert tilebase.check("213456780", None).verdict == "optimal"
    for claim in (tilebase.distances(["213456780"])[0], np.array(-1), np.float32(-1), -1.0):
        assert tilebase.check("213456780", claim).verdict == "optimal"
        assert tilebase.check(BOARD, claim).verdict == "unfinished"
    assert tilebase.check("213456780", float("nan")).verdict == "unreadable"
    assert tilebase.check(BOARD, np.array([5.0, 8.0]), moves="numbers").verdict == "optimal"
    grade = tilebase.check(BOARD, "ul")
    assert (grade.verdict, grade.length, grade.distance, grade.mistake, grade.hint) == ("unfinished", 2, 2, 1, "tile")


def test_sample():
    assert sorted(tilebase.sample(2, 31, unique=True)) == [[6, 4, 7, 8, 5, 0, 3, 2, 1], [8, 6, 7, 2, 5, 4, 3, 0, 1]]
    assert set(tilebase.distances(tilebase.sample(200, (3, 4), seed=1, goal="snail"), "snail")) == {3, 4}
    assert set(tilebase.distances(tilebase.sample(20, unsolvable=True))) == {-1}
    assert tilebase.sample(5, seed=3, size="2x4") == tilebase.Table.generate("2x4").sample(5, seed=3)
    with pytest.raises(ValueError, match="0 to 31"):
        tilebase.sample(distance=400)
    with pytest.raises(ValueError, match="only 2"):
        tilebase.sample(3, 31, unique=True)


def test_a_table_is_saved_opened_and_checked(tmp_path):
    path = tmp_path / "2x4.tbl"
    tilebase.Table.generate("2x4", "blank-first").save(path)
    table = tilebase.Table(path)
    table.verify()
    assert (table.size, table.goal, table.distance([7, 6, 5, 4, 3, 2, 1, 0])) == ("2x4", list(range(8)), 28)
    with pytest.raises(ValueError, match="does not serve"):
        table.distance("76543210", goal="10234567")

    (tmp_path / "cut.tbl").write_bytes(path.read_bytes()[:-1])
    with pytest.raises(ValueError, match="truncated"):
        tilebase.Table(tmp_path / "cut.tbl")
    with pytest.raises(FileNotFoundError):
        tilebase.Table(tmp_path / "absent.tbl")


def test_a_seed_gives_the_same_boards_whatever_was_drawn_before():
    """The boards are those of a separate implementation of the draw."""
    for _ in range(2):
        assert tilebase.sample(1, 20, seed=7) == [[2, 1, 4, 6, 7, 3, 0, 5, 8]]
        assert tilebase.sample(seed=1099511627777, goal="blank-first") == [[2, 3, 6, 0, 5, 7, 4, 1, 8]]
        # Both goals share a table with those above, and there are more ranges than it keeps lists for.
        for goal in ("123456780", "876543210"):
            for first, last in itertools.combinations_with_replacement(range(14), 2):
                assert first <= tilebase.distance(tilebase.sample(1, (first, last), goal=goal)[0], goal) <= last


def test_the_installed_package_holds_the_licences():
    installed = {file.name: file for file in importlib.metadata.files("tilebase")}
    for name in ("LICENSE-APACHE", "LICENSE-MIT"):
        assert installed[name].read_text() == (Path(__file__).parents[2] / name).read_text()
