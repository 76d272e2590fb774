"""`nodes`, against a search that shares no code with it."""

import pytest
from oracle import search

import tilebase


@pytest.mark.parametrize(("size", "goal", "walk"), [("2x3", "snail", 19), ("4x4", "blank-first", 10)])
def test_the_counts_are_those_of_a_breadth_first_search(size, goal, walk):
    columns = int(size[-1])
    target, start = (tuple(tilebase.sample(walk=moves, goal=goal, size=size, seed=1)[0]) for moves in (0, walk))
    moves = search(start, columns, depth=walk)

    def ways(board):
        cells = [(board.index(tile), target.index(tile)) for tile in board if tile]
        return [abs(a // columns - b // columns) + abs(a % columns - b % columns) for a, b in cells]

    for heuristic, estimate in [
        ("manhattan", sum),
        ("misplaced", lambda it: sum(map(bool, it))),
        ("none", lambda _: 0),
    ]:
        costs = [g + estimate(ways(board)) for board, g in moves.items() if board != target]
        fewest, most = (sum(cost < moves[target] + slack for cost in costs) for slack in (0, 1))
        expected = tilebase.Nodes(estimate(ways(start)), moves[target], fewest, most)
        assert tilebase.nodes(start, goal, heuristic=heuristic, size=size) == expected


def test_an_unsolvable_board_and_a_bad_heuristic():
    assert tilebase.nodes("213456780") == tilebase.Nodes(estimate=2, distance=-1, fewest=181_440, most=181_440)
    with pytest.raises(ValueError, match='heuristic is manhattan, misplaced or none, not "euclid"'):
        tilebase.nodes("123406758", heuristic="euclid")


def test_too_many_nodes_are_a_memory_error():
    tilebase.configure(memory=1 << 20)
    try:
        with pytest.raises(MemoryError, match="count the nodes"):
            tilebase.nodes(tilebase.sample(size="5x5", seed=1)[0])
    finally:
        tilebase.configure(memory=None)
