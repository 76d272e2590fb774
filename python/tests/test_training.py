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
        labelled, best = source.labels(states, **given)
        assert labelled.dtype == np.int32 and labelled.tolist() == [distances[board] for board in boards]
        assert best.dtype == np.bool_ and np.array_equal(best, is_best.T)
        legal = source.legal_moves(states, size=given.get("size"))
        assert legal.dtype == np.bool_ and np.array_equal(legal, (np.array(after) != boards).any(axis=2).T)
        for action in range(4):
            assert np.array_equal(source.move(states, action, size=given.get("size")), after[action])


def test_an_unsolvable_board_has_no_optimal_move():
    assert not tilebase.optimal_moves(tilebase.sample(50, unsolvable=True, seed=1)).any()


@pytest.mark.parametrize(("rows", "columns"), [(3, 4), (4, 4), (6, 5), (17, 16)])
def test_labels_and_legal_moves_of_searched_sizes(rows, columns):
    goal = (*range(1, rows * columns), 0)
    distances = search(goal, columns, depth=7)
    boards = [board for board, distance in distances.items() if distance < 7] + [(2, 1, *goal[2:])]
    after = [[step(board, action, columns) for action in range(4)] for board in boards]
    expected = [distances.get(board, -1) for board in boards]
    grids = np.reshape(boards, (-1, rows, columns))
    for labelled, best in [tilebase.labels(grids), tilebase.labels(grids, goals=[goal] * len(boards))]:
        assert labelled.tolist() == expected
        assert best.tolist() == [
            [distances.get(it, -1) < own for it in moved] for own, moved in zip(expected, after, strict=True)
        ]
    assert tilebase.legal_moves(grids).tolist() == [
        [it != board for it in moved] for board, moved in zip(boards, after, strict=True)
    ]


def test_labels_and_legal_moves_of_no_boards_and_of_bad_ones():
    assert [part.shape for part in tilebase.labels([])] == [(0,), (0, 4)]
    assert tilebase.legal_moves([]).shape == (0, 4)
    for call in (tilebase.labels, tilebase.legal_moves):
        with pytest.raises(ValueError, match="row 1: tile 1 appears twice"):
            call([[[1, 0], [2, 3]], [[1, 0], [1, 3]]])
    far = tilebase.sample(size="10x10", seed=1)
    with pytest.raises(tilebase.TooFarError, match="row 0"):
        tilebase.labels(far)
    assert tilebase.legal_moves(far).sum() >= 2


def test_a_range_of_walks_has_each_length_equally_often():
    distances = search((*range(1, 16), 0), 4, depth=5)
    # No walk of under 7 moves has a shorter way back.
    counts = np.bincount([distances[tuple(board)] for board in tilebase.sample(2000, walk=(2, 5), size="4x4", seed=1)])
    assert counts[:2].tolist() == [0, 0] and np.abs(counts[2:] - 500).max() < 97  # Five standard deviations.
    for pair in [(9, 9), [9, 9], np.array([9, 9])]:
        assert tilebase.sample(5, walk=pair, seed=3) == tilebase.sample(5, walk=9, seed=3)


def test_each_distance_gets_its_boards_in_rising_order():
    distances = search((1, 2, 3, 4, 5, 0), 3)
    boards = tilebase.sample(distance=(0, 99), per_distance=3, size="2x3", seed=5)
    assert [distances[tuple(board)] for board in boards] == np.repeat(range(22), 3).tolist()
    assert boards[30:33] == tilebase.sample(3, 10, unique=True, size="2x3", seed=15)
    with pytest.raises(ValueError, match="only 1 qualif"):
        tilebase.sample(distance=(0, 5), per_distance=2, unique=True)
    with pytest.raises(MemoryError):
        tilebase.sample(distance=(1, 5), per_distance=10**30)


@pytest.mark.parametrize(
    ("arguments", "kind", "cause"),
    [
        ({"walk": (5, 2)}, ValueError, "walk has its smaller end first"),
        ({"walk": (-1, 2)}, ValueError, "walk can't be negative"),
        ({"walk": (1, 2, 3)}, ValueError, "walk is a number or a pair"),
        ({"walk": (1, 2**32)}, ValueError, "walk has at most 32 bits"),
        ({"walk": (1, 2.5)}, TypeError, "walk takes integers"),
        ({"walk": range(1, 3)}, TypeError, "walk takes integers"),
        ({"walk": "1..5"}, TypeError, "walk takes integers"),
        ({"distance": (5, 2), "per_distance": 1}, ValueError, "distance has its smaller end first"),
        ({"per_distance": 2}, ValueError, "per_distance needs a distance"),
        ({"per_distance": 2, "distance": 4, "n": 1}, ValueError, "n or per_distance"),
        ({"per_distance": -2, "distance": 4}, ValueError, "per_distance can't be negative"),
        ({"per_distance": 0.5, "distance": 4}, TypeError, "per_distance takes integers"),
    ],
)
def test_a_bad_argument_of_sample_is_named(arguments, kind, cause):
    with pytest.raises(kind, match=cause):
        tilebase.sample(**arguments)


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
