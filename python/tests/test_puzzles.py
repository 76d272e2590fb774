"""Other metrics, open cells and tiles that look alike."""

import itertools
import pickle

import numpy as np
import oracle
import pytest

import tilebase

GOAL = (1, 2, 3, 4, 5, 0)
BOARDS = list(itertools.permutations(range(6)))


def naive(is_goal, metric):
    distances = {board: 0 for board in BOARDS if is_goal(board)}
    queue = list(distances)
    for board in queue:
        for action in range(4):
            moved = board
            for _ in range(2 if metric == "mtm" else 1):
                moved = oracle.step(moved, action, 3)
                if moved not in distances:
                    distances[moved] = distances[board] + 1
                    queue.append(moved)
    return [distances.get(board, -1) for board in BOARDS]


PUZZLES = [
    ({"goal": [[1, 2, 3], [4, 5, 0]]}, lambda board: board == GOAL),
    ({"goal": "1 2 3/? ? ?"}, lambda board: board[:3] == (1, 2, 3)),
    ({"goal": [[1, "?", "?"], ["?", "?", 0]]}, lambda board: board[::5] == (1, 0)),
    ({"alike": "rows", "size": "2x3"}, lambda board: set(board[:3]) == {1, 2, 3} and board[5] == 0),
    ({"alike": [[1, 2, 3], [1, 4, 0]]}, lambda board: board in (GOAL, (4, 2, 3, 1, 5, 0))),
]


@pytest.mark.parametrize("metric", ["stm", "mtm"])
@pytest.mark.parametrize(("options", "is_goal"), PUZZLES)
def test_every_call_keeps_to_the_puzzle(options, is_goal, metric):
    options, expected = {**options, "metric": metric}, naive(is_goal, metric)
    assert tilebase.distances(BOARDS, **options).tolist() == expected
    assert tilebase.labels(BOARDS, **options)[0].tolist() == expected
    assert tilebase.solvable_many(BOARDS, **options).tolist() == [distance >= 0 for distance in expected]
    assert [bounds.distance for bounds in tilebase.solve_many(BOARDS, effort=1, **options)] == expected
    table = pickle.loads(pickle.dumps(tilebase.Table.generate(**options)))
    assert (table.metric, table.distances(BOARDS).tolist()) == (metric, expected)
    for board, distance in itertools.islice(zip(BOARDS, expected, strict=True), 0, None, 37):
        assert tilebase.distance(board, **options) == table.distance(board) == distance
        grade = tilebase.check(board, tilebase.solve(board, **options), **options)
        assert (grade.verdict, grade.distance) == ("optimal", distance)
        for _ in range(60 if distance > 0 else 0):
            if hint := tilebase.hint(board, **options):
                board = oracle.step(board, "udlr".index(hint), 3)
        assert is_goal(board) == (distance >= 0)


def test_each_of_several_goals_is_under_the_rules():
    boards = np.reshape(BOARDS, (-1, 2, 3))
    found = tilebase.distances(boards, goals=np.tile(GOAL, (len(boards), 1)), metric="mtm")
    assert found.tolist() == naive(lambda board: board == GOAL, "mtm")


def test_a_table_has_its_puzzle_and_answers_no_other(tmp_path):
    tilebase.Table.generate(goal="1 2 3/4 ? ?", alike="rows", metric="mtm").save(tmp_path / "table")
    table = tilebase.Table(tmp_path / "table")
    table.verify()
    assert (table.goal, table.metric, table.alike) == ([1, 2, 3, 4, "?", "?"], "mtm", "1 1 1/2 3 3")
    with pytest.raises(ValueError, match="does not serve"):
        table.distance(GOAL, metric="stm")
    with pytest.raises(ValueError, match="plain puzzle"):
        table.sample()


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: tilebase.distance("123456780", metric="qtm"), "stm or mtm"),
        (lambda: tilebase.distance("123456780", alike="1 1/2 0"), "alike: the labels are 2x2"),
        (lambda: tilebase.distance("123456780", alike=3), "alike is a name"),
        (lambda: tilebase.distance("123456780", "11?/???/???"), "goal: tile 1 appears twice"),
        (lambda: tilebase.distance([1, 2, "?", 0], size="2x2"), "a cell is an integer"),
        (lambda: tilebase.hint("213456780"), "unsolvable"),
        (lambda: tilebase.states("123/???/???"), "plain puzzle"),
        (lambda: tilebase.nodes("123456780", "123/???/???"), "plain puzzle"),
        (lambda: tilebase.audit(len, "123/???/???"), "plain puzzle"),
    ],
)
def test_bad_arguments_are_named(call, words):
    with pytest.raises(ValueError, match=words):
        call()
