"""Files of boards."""

import json
from pathlib import Path

import numpy as np
import pytest

import tilebase

DATA = Path(__file__).parents[2] / "tests" / "data"
CASES = [
    case
    for name in ["spellings.jsonl", "reading.jsonl"]
    for case in map(json.loads, (DATA / name).read_text(encoding="utf-8").splitlines())
    if case["args"] == ["query"]
]


@pytest.fixture
def read(tmp_path):
    def read(text, **keywords):
        (tmp_path / "boards").write_bytes(text.encode())
        return tilebase.read(tmp_path / "boards", **keywords)

    return read


def distances(records):
    return tilebase.distances(records.boards, goals=records.goals).tolist()


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_it_reads_what_query_does(read, case):
    if case["exit"] == 0:
        assert distances(read(case["stdin"])) == list(map(int, case["stdout"].split()))
    else:
        with pytest.raises(ValueError):
            read(case["stdin"])


def test_the_arrays(read):
    records = read("Week 5\nboard,custom_goal\n412/503,\n102/345,blank-first\n")
    assert records.boards.tolist() == [[[4, 1, 2], [5, 0, 3]], [[1, 0, 2], [3, 4, 5]]]
    assert records.goals.tolist() == [[[1, 2, 3], [4, 5, 0]], [[0, 1, 2], [3, 4, 5]]]
    assert (records.boards.dtype, records.notes) == (np.uint8, ['line 1: skipped the title "Week 5"'])
    large = read(" ".join(map(str, range(400))), goal="blank-first")
    assert (large.boards.shape, large.goals.dtype, distances(large)) == ((1, 20, 20), np.uint16, [0])


@pytest.mark.parametrize(
    ("text", "keywords", "expected"),
    [
        ("412503\n", {"size": "2x3"}, [5]),
        ("412503\n", {"goal": [[1, 2, 3], [4, 5, 0]]}, [5]),
        ("board,goal\n283104765,123456780\n", {"goal": "snail"}, [4]),
        ("283104765\n123804765\n", {"pairs": True}, [4]),
        ("123496758\n", {"blank": 9}, [2]),
        ("13425786\n", {"leading_zero": True}, [4]),
        ("a,b\n123804765,283104765\n", {"column": 2, "goal_column": "a"}, [4]),
        ("0,1,2,3,4,5,6,7,8\n1,2,3,4,0,6,7,5,8\n", {"header": True}, [2]),
        ("0,1,2,3,4,5,6,7,8\n1,2,3,4,0,6,7,5,8\n", {"header": False}, [22, 2]),
    ],
)
def test_keywords(read, text, keywords, expected):
    assert distances(read(text, **keywords)) == expected


def test_errors(read, tmp_path):
    with pytest.raises(ValueError, match=r"line 2: .*leading_zero=True"):
        read("123406758\n13425786\n")
    with pytest.raises(ValueError, match="board 2 is 2x3"):
        read("123406758\n412/503\n", size="any")
    with pytest.raises(ValueError, match="pairs"):
        read("123406758\n", goal="snail", pairs=True)
    with pytest.raises(FileNotFoundError):
        tilebase.read(tmp_path / "none")
