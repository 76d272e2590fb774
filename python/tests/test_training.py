"""The calls that label data and step an environment, against a search that shares no code with them."""

import copy
import multiprocessing
import pickle

import numpy as np
import pytest
from oracle import search, step

import tilebase


@pytest.mark.parametrize(("size", "goal"), [("3x3", "123804765"), ("2x4", "01234567"), ("3x2", "350142")])
def test_every_state_with_its_moves(size, goal):
    columns = int(size[-1])
    distances = search(tuple(map(int, goal)), columns)
    boards = sorted(distances)
    after = [[step(board, action, columns) for board in boards] for action in range(4)]
    is_best = np.array([[distances[board] for board in moved] for moved in after]) < [distances[b] for b in boards]

    for source, given in [(tilebase, {"goal": goal, "size": size}), (tilebase.Table.generate(size, goal), {})]:
        states = source.states(**given)
        assert states.dtype == np.uint8 and np.array_equal(states, boards)
        best = source.optimal_moves(states, **given)
        assert best.dtype == np.bool_ and np.array_equal(best, is_best.T)
        for action in range(4):
            assert np.array_equal(source.move(states, action, size=given.get("size")), after[action])


def test_an_unsolvable_board_has_no_optimal_move():
    assert not tilebase.optimal_moves(tilebase.sample(50, unsolvable=True, seed=1)).any()


def test_move_takes_an_action_for_each_board_and_keeps_grids():
    grids = np.tile([[1, 0, 2], [3, 4, 5]], (4, 1, 1))
    moved = tilebase.move(grids, [0, 1, 2, 3])
    assert moved.dtype == np.uint8 and moved.shape == (4, 2, 3)
    assert ["".join(map(str, grid.flat)) for grid in moved] == ["102345", "142305", "012345", "120345"]
    assert tilebase.move([], []).shape == (0, 9)
    for actions, cause in [
        ([0, 1, 4, 3], "row 2"),
        (-1, "not -1"),
        (256, "not 256"),
        ([0], "each of 4"),
        ("u", "0 to 3"),
    ]:
        with pytest.raises(ValueError, match=cause):
            tilebase.move(grids, actions)
    with pytest.raises(ValueError, match="row 1: tile 1 appears twice"):
        tilebase.move([[[1, 0], [2, 3]], [[1, 0], [1, 3]]], 0)


@pytest.mark.parametrize("shape", [(3, 3), (2, 3)])
def test_a_goal_for_each_row(shape):
    cells = np.tile(np.arange(shape[0] * shape[1]), (2, 600, 1))
    boards, goals = np.random.default_rng(1).permuted(cells, axis=2).reshape(2, 600, *shape)
    expected = [tilebase.distance(board, goal) for board, goal in zip(boards, goals, strict=True)]
    assert tilebase.distances(boards, goals=goals).tolist() == expected
    assert tilebase.distances(boards.reshape(600, -1), goals=goals).tolist() == expected
    goals[300, 0, 0] = goals[300, 0, 1]
    with pytest.raises(ValueError, match="row 300: goal: .* twice"):
        tilebase.distances(boards, goals=goals)
    with pytest.raises(ValueError, match="expected 600 goals"):
        tilebase.distances(boards, goals=goals[:1])
    with pytest.raises(ValueError, match="not both"):
        tilebase.distances(boards, "snail", goals=goals)


def test_goals_may_be_names():
    assert tilebase.distances(["283164705", "123406758"], goals=["snail", "standard"]).tolist() == [5, 2]


def test_functions_and_tables_reach_other_processes(tmp_path, monkeypatch):
    generated = tilebase.Table.generate(goal="snail")
    generated.save(tmp_path / "snail.tbl")
    with monkeypatch.context() as patch:
        patch.chdir(tmp_path)
        opened = tilebase.Table("snail.tbl")
    assert len(pickle.dumps(opened)) < 1000 and b"snail.tbl" in pickle.dumps(opened)
    assert copy.deepcopy(opened).goal == generated.goal
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.map(tilebase.distance, ["123406758"]) == [2]
        assert pool.apply(tilebase.check, ("123406758", "dr")) == tilebase.check("123406758", "dr")
        for table in (generated, opened):
            assert pool.map(table.distance, ["283164705"]) == [5]


def test_a_pickle_refuses_a_file_that_now_has_another_goal(tmp_path):
    tilebase.Table.generate("2x3").save(tmp_path / "table")
    pickled = pickle.dumps(tilebase.Table(tmp_path / "table"))
    tilebase.Table.generate("2x3", "snail").save(tmp_path / "table")
    with pytest.raises(ValueError, match="another goal"):
        pickle.loads(pickled)
