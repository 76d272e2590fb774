import numpy as np
import pandas as pd
import pytest

import tilebase

START = [1, 2, 3, 4, 0, 6, 7, 5, 8]
PATH = [START, [1, 2, 3, 4, 5, 6, 7, 0, 8], [1, 2, 3, 4, 5, 6, 7, 8, 0]]


def test_a_grade_gives_the_distance_that_remains():
    remaining = {"dr": 0, "d": 1, "ul": 4, "uu": 3, "nonsense": 2}
    assert {text: tilebase.check(START, text).remaining for text in remaining} == remaining
    assert tilebase.check("213456780", "u").remaining == -1


def test_a_grade_is_made_and_compared_by_its_first_six_fields():
    assert tilebase.check(START, "dr") == tilebase.Grade("optimal", 2, 2, None, None, "optimal 2 moves")


@pytest.mark.parametrize(
    "solution",
    [
        PATH,
        PATH[1:],
        np.array(PATH, dtype=np.uint8),
        np.reshape(PATH, (3, 3, 3)).astype(float),
        list(np.reshape(PATH, (3, 3, 3))),
        [list(row) for row in np.array(PATH)],
        pd.DataFrame(PATH),
        map(tuple, PATH),
        [[[1, 2, 3], [4, 5, 6], [7, None, 8]], "123456780"],
        "123456708 -> 123456780",
    ],
)
def test_a_solution_as_boards(solution):
    grade = tilebase.check(START, solution, moves="boards")
    assert (grade.verdict, grade.length) == ("optimal", 2)


def test_boards_that_are_no_path_are_illegal():
    assert tilebase.check(START, [PATH[2]], moves="boards").verdict == "illegal"
    assert tilebase.check(START, [PATH[1], [1.5, *PATH[2][1:]]], moves="boards").verdict == "unreadable"
    assert tilebase.check(START, PATH).hint == "boards"


def test_auto_says_how_it_read():
    for solution, reading in [("dr", "blank"), ("ul", "tile"), ([5, 8], "numbers"), (np.array(PATH), "boards")]:
        grade = tilebase.check(START, solution, moves="auto")
        assert (grade.verdict, grade.read_as) == ("optimal", reading)
    with pytest.raises(ValueError, match="boards or auto"):
        tilebase.check(START, "dr", moves="words")


def test_a_reply_is_searched_for_its_answer():
    reply = "Tile 2 is right where it is, so <go>down</go>.\n\n**Final answer:** DR"
    assert tilebase.check(START, reply).verdict == "unreadable"
    assert tilebase.check(START, reply, reply=True).verdict == "optimal"
    assert tilebase.check(START, reply, reply_pattern="<go>(.*?)</go>").remaining == 1
    for missing in (None, float("nan"), "", "No idea."):
        assert tilebase.check("213456780", missing, reply=True).verdict == "unreadable"
    with pytest.raises(ValueError, match="group"):
        tilebase.check(START, reply, reply_pattern="[udlr]+")


def test_steps_are_the_distances_after_the_moves():
    assert tilebase.check(START, "uddr", steps=True).steps == [3, 2, 1, 0]
    assert tilebase.check(START, "uddr").steps is None


def test_an_arrow_in_a_list_is_a_move():
    assert tilebase.check(START, ["Down", "→"]).verdict == "optimal"


def test_manhattan_distance_passes_an_audit():
    def manhattan(board):
        return sum(
            abs(at // 3 - (tile - 1) // 3) + abs(at % 3 - (tile - 1) % 3) for at, tile in enumerate(board) if tile
        )

    audit = tilebase.audit(manhattan)
    assert (audit.admissible, audit.consistent, audit.overestimates, audit.boards) == (True, True, 0, 181_440)
    assert (audit.overestimate, audit.inconsistency) == (None, None)
    # Each tile is in each cell equally often, and the sum of the distances follows from OEIS A089473.
    assert (audit.mean_estimate, audit.mean_distance) == pytest.approx((14, 3_986_672 / 181_440))


def test_an_audit_finds_one_wrong_estimate():
    wrong = [1, 2, 0, 3, 4, 5]
    audit = tilebase.audit(lambda board: np.float32(2.5) if board == wrong else 0, goal="blank-first", size="2x3")
    assert (audit.admissible, audit.consistent, audit.overestimates, audit.inconsistencies) == (False, False, 1, 2)
    assert audit.overestimate == (wrong, 2.5, 2)
    assert audit.inconsistency == (wrong, 2.5, [1, 0, 2, 3, 4, 5], 0)
    assert "1 2 0/3 4 5 has estimate 2.5" in str(audit)


def test_an_audit_refuses_what_it_can_not_judge():
    for estimate in (None, "3", float("nan")):
        with pytest.raises(ValueError, match="the estimate for 0 "):
            tilebase.audit(lambda _, estimate=estimate: estimate, size="2x2")
    with pytest.raises(ValueError, match="10 cells"):
        tilebase.audit(len, size="3x4")
    with pytest.raises(ZeroDivisionError):
        tilebase.audit(lambda _: 1 / 0, size="2x2")
