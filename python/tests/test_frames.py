"""What data frames hold, and what only looks like boards."""

import numpy as np
import pandas as pd
import pytest

import tilebase

BOARD = [1, 2, 3, 4, 0, 6, 7, 5, 8]
ROWS = [BOARD, [8, 6, 7, 2, 5, 4, 3, 0, 1], [2, 1, 3, 4, 5, 6, 7, 8, 0]]
TEXTS = ["123406758", "8 6 7/2 5 4/3 0 1", "[2, 1, 3, 4, 5, 6, 7, 8, 0]"]
FRAME = pd.DataFrame(ROWS)


@pytest.mark.parametrize(
    "board",
    [
        pd.DataFrame([BOARD]),
        pd.DataFrame(np.reshape(BOARD, (3, 3))),
        pd.DataFrame({"board": TEXTS[:1]}),
        pd.DataFrame({"board": [BOARD]}),
        FRAME.iloc[0],
        FRAME.astype(float).iloc[0],
        FRAME.astype("Int8").iloc[0],
        bytes(BOARD),
    ],
)
def test_one_board_is_its_values_and_never_its_labels(board):
    assert tilebase.distance(board) == 2
    assert tilebase.distance("123456780", goal=board) == 2


@pytest.mark.parametrize("board", [dict(enumerate(BOARD)), set(BOARD), dict(enumerate(BOARD)).keys()])
def test_what_has_no_order_of_cells_is_refused(board):
    calls = [
        lambda: tilebase.distance(board),
        lambda: tilebase.distance(BOARD, goal=board),
        lambda: tilebase.distances(board),
        lambda: tilebase.distances([board]),
        lambda: tilebase.check(BOARD, board, moves="numbers"),
    ]
    for call in calls:
        with pytest.raises(ValueError, match=type(board).__name__):
            call()


def test_a_masked_cell_is_refused():
    masked = np.ma.masked_equal(ROWS, 0)
    for call, boards in [(tilebase.distance, masked[0]), (tilebase.distances, masked)]:
        with pytest.raises(ValueError, match="masked"):
            call(boards)


@pytest.mark.parametrize(
    "boards",
    [
        *(FRAME.astype(kind) for kind in (int, float, "float16", "Int64", "UInt8", "Float32", object, str, "category")),
        *(pd.Series(TEXTS, dtype=kind) for kind in (object, "string", "category")),
        pd.DataFrame({"board": TEXTS}),
        pd.DataFrame({"board": ROWS}),
        pd.Series(ROWS, index=[7, 5, 6]),
        pd.Series(list(np.reshape(ROWS, (3, 3, 3)))),
        TEXTS,
        np.array(TEXTS),
        [TEXTS[0], ROWS[1], np.reshape(ROWS[2], (3, 3))],
        [[1, 2, 3, 4, None, 6, 7, 5, 8], *ROWS[1:]],
    ],
)
def test_a_batch_in_any_form(boards):
    assert tilebase.distances(boards).tolist() == [2, 31, -1]
    assert tilebase.distances(["123456780"] * 3, goals=boards).tolist() == [2, 31, -1]
    assert tilebase.distances(boards[:0]).shape == (0,)


@pytest.mark.parametrize(
    ("value", "kind", "cause"),
    [(None, "Int64", "NA|nan"), (None, float, "nan"), (8.5, float, "8.5"), (264, float, "264"), (np.inf, float, "inf")],
)
def test_a_missing_or_broken_number_is_no_cell(value, kind, cause):
    frame = FRAME.astype(kind)
    frame.iloc[1, 0] = value
    with pytest.raises(ValueError, match=f"row 1: .*({cause})"):
        tilebase.distances(frame)


def test_a_column_names_its_first_bad_row():
    with pytest.raises(ValueError, match="row 1: tile 5 appears twice"):
        tilebase.distances(pd.Series([TEXTS[0], "123455780", None]))
    with pytest.raises(ValueError, match="row 1: a board is a string"):
        tilebase.distances(pd.Series([TEXTS[0], None, "123455780"]))
    with pytest.raises(ValueError, match="column of strings"):
        tilebase.distances(pd.Series([123406758, 12345678]))


def test_a_column_shows_its_size():
    assert tilebase.distances(["4 1 2/5 0 3", "123450"]).tolist() == [5, 0]
    assert tilebase.distances([[4, 1, 2, 5, 0, 3]], size="2x3").tolist() == [5]
    with pytest.raises(ValueError, match="row 1: expected a 2x3 board, found 3x2"):
        tilebase.distances(["4 1 2/5 0 3", "1 2/3 4/5 0"])
    with pytest.raises(ValueError, match="expected the shape"):
        tilebase.distances([[[4, 1, 2], [5, 0, 3]]], goals=[[[1, 2], [3, 4], [5, 0]]])
