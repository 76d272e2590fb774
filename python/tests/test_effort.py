import os
import pickle
import signal
import threading

import numpy as np
import pytest

import tilebase

FAR = tilebase.sample(3, size="7x7", seed=1)
UNSOLVABLE = tilebase.sample(size="7x7", unsolvable=True, seed=1)[0]


def test_a_far_board_gets_a_path_and_bounds():
    found = tilebase.solve(FAR[0], effort=1)
    board = [FAR[0]]
    for letter in found.path:
        board = tilebase.move(board, "udlr".index(letter))
    assert board.tolist() == [[*range(1, 49), 0]]
    assert found.lower < found.length == found.upper == len(found.path)
    assert found.distance is None
    assert tilebase.distance(FAR[0], effort=np.int64(1)) == found == pickle.loads(pickle.dumps(found))
    with pytest.raises(tilebase.TooFarError, match="effort="):
        tilebase.solve(FAR[0])


def test_what_is_cheap_is_exact():
    assert repr(tilebase.solve("123406758", effort=0)) == "Bounds(path='dr', length=2, lower=2, distance=2)"
    assert repr(tilebase.solve("123456780", effort=0)) == "Bounds(path='', length=0, lower=0, distance=0)"
    assert repr(tilebase.solve(UNSOLVABLE, effort=9)) == "Bounds(path=None, length=None, lower=None, distance=-1)"


def test_a_batch_is_answered_as_its_boards_are_alone():
    boards = [*FAR, UNSOLVABLE]
    alone = [tilebase.solve(board, effort=0) for board in boards]
    assert tilebase.solve_many(boards, effort=0) == alone
    assert tilebase.distances(boards, effort=0).tolist() == [*([it.lower, it.length] for it in alone[:3]), [-1, -1]]


def test_check_takes_a_shorter_path_as_proof():
    path = tilebase.solve(FAR[0], effort=0).path
    assert [tilebase.check(FAR[0], path, effort=it).verdict for it in (None, 0, 3)] == [
        "solved",
        "solved",
        "suboptimal",
    ]


def test_a_time_limit_gives_what_an_effort_gives():
    found = tilebase.solve(FAR[0], time_limit=0.05)
    assert found.lower < found.length and tilebase.check(FAR[0], found.path).verdict == "solved"
    assert tilebase.distance("123406758", time_limit=1e300).distance == 2
    assert tilebase.solve(FAR[0], effort=1, time_limit=1000) == tilebase.solve(FAR[0], effort=1)
    (lower, upper), unsolvable = tilebase.distances([FAR[0], UNSOLVABLE], time_limit=0.01).tolist()
    assert lower < upper and unsolvable == [-1, -1]
    assert tilebase.solve_many(FAR[:1], time_limit=0.01)[0].distance is None


@pytest.mark.parametrize("seconds", [0, -1, float("nan"), float("inf")])
def test_a_time_limit_that_is_not_a_positive_number_is_refused(seconds):
    with pytest.raises(ValueError, match="time_limit is a positive number"):
        tilebase.solve("123406758", time_limit=seconds)


@pytest.mark.parametrize("limit", [{"effort": 0}, {"time_limit": 0.05}])
def test_an_unfinished_solution_has_bounds_on_what_is_left(limit):
    grade = tilebase.check(FAR[0], tilebase.solve(FAR[0], effort=0).path[:100], **limit)
    assert (grade.verdict, grade.distance, grade.remaining) == ("unfinished", None, None)
    assert grade.remaining_lower < grade.remaining_upper < grade.upper and grade.remaining_lower < grade.lower


def test_configure_limits_the_functions_and_every_table():
    usual, table = tilebase.solve(FAR[0], effort=1), tilebase.Table.generate("2x3")
    try:
        tilebase.configure(memory=10**6)
        tilebase.configure(threads=1)
        for solver in (tilebase, table, tilebase.Table.generate("2x2")):
            with pytest.raises(MemoryError):
                solver.solve(FAR[0], size="7x7", effort=1)
        tilebase.configure(memory=10**8)
        assert tilebase.solve(FAR[0], effort=1) == usual
        with pytest.raises(ValueError, match="threads is a positive"):
            tilebase.configure(threads=0)
    finally:
        tilebase.configure(threads=None, memory=None)


@pytest.mark.parametrize("effort", [-1, 10, 256])
def test_an_effort_out_of_range_is_refused(effort):
    with pytest.raises(ValueError, match="effort is 0 to 9"):
        tilebase.solve("123406758", effort=effort)


@pytest.mark.skipif(os.name != "posix", reason="sends a signal")
def test_ctrl_c_stops_it():
    board = tilebase.sample(size="30x30", seed=1)[0]
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT))
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            tilebase.solve(board, effort=9)
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, usual)
