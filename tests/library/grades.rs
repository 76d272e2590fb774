use proptest::prelude::*;
use tilebase::{Board, Bounds, Engine, Grade, Grid, Reading, Size, Solver, Verdict};

use crate::common::{grid, oracle};

fn read(start: &str, solution: &str, reading: Reading) -> Grade {
    let start = grid(start);
    Engine::default().check(&start, &Grid::standard(start.shape()), solution, &reading.into()).unwrap()
}

fn exact(bounds: Option<Bounds>) -> Option<u8> {
    Some(bounds?.distance()? as u8)
}

#[test]
fn moves_are_read_however_they_are_written() {
    let spellings = [
        "drr",
        "D R R",
        "dR2",
        "Down, right, RIGHT.",
        "['Down', 'Right', 'Right']",
        "DownRightRight",
        "d -> r -> r",
        "↓→→",
        "[\"d\",\"r2\"]",
    ];
    for solution in spellings {
        assert_eq!(read("123056478", solution, Reading::Blank).to_string(), "optimal 3 moves", "{solution}");
    }
    assert_eq!(read("123056478", "ul2", Reading::Tile).verdict, Verdict::Optimal);
    assert_eq!(read("123056478", "[4, 7, 8]", Reading::Numbers).verdict, Verdict::Optimal);
}

#[test]
fn a_grade_names_the_first_move_that_went_wrong() {
    let cases = [
        ("123456780", "", "optimal 0 moves"),
        ("123406758", "dlrr", "suboptimal 4 moves; the least is 2; move 2 loses ground"),
        ("123406758", "drlr", "suboptimal 4 moves; the least is 2; move 3 loses ground"),
        ("123406758", "uddd", "illegal 4 moves; the least is 2; move 4 can't be made"),
        ("123406758", "d", "unfinished 1 move; the least is 2; it ends 1 from the goal"),
        ("123406758", "unsolvable", "unfinished claim of no solution; the least is 2"),
        ("123406758", "d or r", "unreadable text: can't read \"or r\" as moves; the least is 2"),
        ("123406758", "dr0", "unreadable text: can't read \"0\" as moves; the least is 2"),
        ("213456780", "ul", "unsolvable 2 moves; the board can't reach the goal"),
        ("213456780", "-1", "optimal claim of no solution; the board can't reach the goal"),
        ("213456780", " \"Unsolvable\" ", "optimal claim of no solution; the board can't reach the goal"),
    ];
    for (start, solution, expected) in cases {
        assert_eq!(read(start, solution, Reading::Blank).to_string(), expected);
    }
    assert_eq!(read("123406758", "5 1", Reading::Numbers).mistake, Some(2));
    assert_eq!(read("123406758", "0", Reading::Numbers).verdict, Verdict::Illegal);
}

#[test]
fn a_hint_names_the_notation_that_would_work() {
    let hint = |solution, reading| read("123406758", solution, reading).works_as;
    assert_eq!(hint("ul", Reading::Blank), Some(Reading::Tile));
    assert_eq!(hint("dr", Reading::Tile), Some(Reading::Blank));
    assert_eq!(hint("5 8", Reading::Blank), Some(Reading::Numbers));
    assert_eq!(hint("ur", Reading::Blank), None);
}

/// The blank must go down and then right, which moves 5 up and 8 left.
const TWO_AWAY: &str = "123406758";

#[track_caller]
fn all_solve(reading: Reading, solutions: &[&str]) {
    let line = |solution: &&str| read(TWO_AWAY, solution, reading).to_string();
    let wrong = solutions.iter().map(|it| (it, line(it))).filter(|(_, line)| line != "optimal 2 moves");
    assert_eq!(wrong.collect::<Vec<_>>(), [], "as {reading}");
}

#[track_caller]
fn all_unreadable(reading: Reading, solutions: &[&str]) {
    let wrong = solutions.iter().filter(|solution| read(TWO_AWAY, solution, reading).unreadable.is_none());
    assert_eq!(wrong.collect::<Vec<_>>(), [] as [&&str; 0], "as {reading}");
}

#[test]
fn an_arrow_among_words_parts_or_repeats_them() {
    all_solve(Reading::Blank, &["↓→", "↓, →", "1. ↓ 2. →", "2\n↓ →", "Path: ↓ then →", "tile ↑ ←"]);
    all_solve(Reading::Blank, &["Down → Right", "D→R", "→ Down → Right", "Down (↓), Right (→)", "down ↓ → right →"]);
    all_solve(Reading::Numbers, &["5 → 8", "5→8", "5 up ↑ → 8 left ←"]);
    all_unreadable(Reading::Blank, &["Down ↑ Right", "Down (→) Right", "↓ Right", "Down ↓↓", "D ← R", "5↑ 8←"]);
    all_unreadable(Reading::Numbers, &["→", "↓→", "5 ← 8"]);
    assert_eq!(read("123056478", "Down → Right", Reading::Blank).verdict, Verdict::Unfinished);
    assert_eq!(read("123056478", "↓→2", Reading::Blank).verdict, Verdict::Optimal);
}

#[test]
fn labels_and_markdown_are_passed_over() {
    all_solve(Reading::Blank, &["route: ['Down', 'Right']", "[Path]:\nDown, Right", "path = DR", "答案：DR", "A*: dr"]);
    all_solve(Reading::Blank, &["**DR**", "**Final answer:** `DR`", "- Down\n- Right", "* _Down_\n* _Right_"]);
    all_solve(Reading::Blank, &["## Solution\n\n```text\nD R\n```", "```DR\n```", "**Solution**\nDR", "\u{FEFF}DR"]);
    all_solve(Reading::Blank, &["{\"moves\": [\"D\", \"R\"]}", "Move: Down\nMove: Right", "D => R", "# D\nR"]);
    all_solve(Reading::Numbers, &["Tiles: 5, 8", "Answer: [5, 8]", "Tiles to move in order: 5 8", "**5**, **8**"]);
    all_unreadable(Reading::Blank, &["Up: DR", "UD: DR", "The right way: DR", "MoveUp: DR", "4: DR", "↑: DR"]);
    all_unreadable(Reading::Blank, &["Unsolvable: DR", "No solution: DR", "D\nPath: R", "~~U~~ DR", "Solution DR"]);
    all_unreadable(Reading::Numbers, &["Tile 2: 5 8", "Try 2: 5 8"]);
    for claim in ["Answer: unsolvable", "**Unsolvable**", "Moves: -1", "- no solution", "```\nNone\n```"] {
        for &reading in Reading::ALL {
            assert_eq!(read("213456780", claim, reading).verdict, Verdict::Optimal, "{claim}");
        }
    }
}

#[test]
fn a_count_must_equal_the_moves() {
    all_solve(Reading::Blank, &["2\nD\nR", "2\r\nDR\r\n", "2 moves\nDR", "Moves: 2\nPath: DR", "Path (2 moves): DR"]);
    all_solve(Reading::Blank, &["2\n1. Down\n2. Right", "2\n5U\n8L"]);
    all_unreadable(
        Reading::Blank,
        &["3\nDR", "5\nup", "2", "2 DR", "2, D, R", "D-0-R", "2|D|R", "DR\n2", "3 moves: DR", "2\n2\nDR"],
    );
    all_solve(Reading::Numbers, &["2 moves\n5 8", "2 moves: 5 8"]);
    all_solve(Reading::Numbers, &["2\n5 8", "2\r\n[5, 8]", "Moves: 2\nPath: 5 8", "5\n8", "2\n5.0 8.0"]);
    all_solve(Reading::Blank, &["DR (2 moves)", "D\nR\nTotal: 2 moves.", "DR\n**Total steps:** 2"]);
    all_unreadable(Reading::Blank, &["DR (3 moves)", "DR\nMove 2", "DR (2 more moves)"]);
    for tiles in ["2\n5\n8", "2\n5.0\n8.0", "3\n5 8"] {
        assert_eq!(read(TWO_AWAY, tiles, Reading::Numbers).length, Some(3), "{tiles}");
    }
}

#[test]
fn step_numbers_run_on_with_a_move_after_each() {
    all_solve(Reading::Blank, &["1. Down\n2. Right", "1) D 2) R", "1.D 2.R", "Step 1: Down\nStep 2: Right"]);
    all_solve(Reading::Blank, &["Turn #1: down, Turn #2: right", "Move 1: D\nMove 2: R", "**Step 1**: D\n**2.** R"]);
    all_solve(Reading::Blank, &["Steps:\n1. Move 5 up.\n2. Move 8 left.", "### Step 1\nD\n### Step 2\nR"]);
    all_solve(Reading::Numbers, &["1. 5\n2. 8", "1) 5 2) 8", "Step 1: 5\nStep 2: 8", "1. Move 5.\n2. Move 8."]);
    all_unreadable(Reading::Blank, &["1. D\n3. R", "2. D\n3. R", "1. D\n1. R", "1. DR\n2.", "1.\n2. DR", "D 1. R"]);
    all_unreadable(Reading::Blank, &["Step 2: DR", "Step2: DR", "Step 1:"]);
    for tiles in [
        "1. 2. 5. 4.",
        "(1) (2) (5) (4)",
        "1.2.5.4",
        "1) (2) (5) (4",
        "1. 2 5 4",
        "Move 1. Move 2. Move 5. Move 4.",
        "1.\n2.\n5.\n4.",
    ] {
        assert_eq!(read("012453786", tiles, Reading::Numbers).length, Some(4), "{tiles}");
    }
}

#[test]
fn only_a_few_words_are_passed_over() {
    all_solve(Reading::Blank, &["Move Down, then move Right.", "First go down and finally slide to the right"]);
    all_solve(Reading::Numbers, &["Move 5, then move tile 8", "slide 5 slide 8"]);
    all_unreadable(Reading::Blank, &["I think going down is right", "down, not right", "left to right", "D*2"]);
    all_unreadable(
        Reading::Blank,
        &["right, first down", "down twice", "down 2 right", "down 2, right", "2*D", "dgo r"],
    );
    for nothing in ["move", "then", "***", "#", "tile", "Step 1:"] {
        assert_eq!(read("123456780", nothing, Reading::Auto).verdict, Verdict::Unreadable, "{nothing}");
    }
}

#[test]
fn the_text_may_say_what_moves() {
    for reading in [Reading::Blank, Reading::Tile, Reading::Numbers] {
        all_solve(reading, &["tile up, blank right", "Move the blank tile down, then right", "Tile moves: U L"]);
        all_solve(reading, &["5U 8L", "5u8l", "Move 5 Up\nMove 8 Left", "tile 5 moves up, slide 8 to the left"]);
        all_solve(reading, &["[[5, \"up\"], [8, \"left\"]]", "[(5, 'U'), (8, 'L')]", "5 (up), 8 (left)", "0D 0R"]);
        all_unreadable(reading, &["blank 5 up", "5U 8L tile", "move 5 to the blank", "5UL"]);
        let grade = read(TWO_AWAY, "move 5 up, move 8 right", reading);
        assert_eq!((grade.verdict, grade.mistake, grade.unreadable), (Verdict::Illegal, Some(2), None));
        assert_eq!(read(TWO_AWAY, "4U", reading).mistake, Some(1));
    }
    all_unreadable(Reading::Blank, &["Tile path: UL"]);
    assert_eq!(read("023156478", "D2R2", Reading::Blank).to_string(), "optimal 4 moves");
}

#[test]
fn a_solution_may_be_the_boards_on_its_way() {
    all_solve(
        Reading::Boards,
        &[
            "1 2 3\n4 0 6\n7 5 8\n\n1 2 3\n4 5 6\n7 0 8\n\n1 2 3\n4 5 6\n7 8 0",
            "[\"123456708\", \"123456780\"]",
            "[[[1,2,3],[4,5,6],[7,null,8]],[[1,2,3],[4,5,6],[7,8,null]]]",
            "123/4x6/758 -> 123/456/7x8 → 123/456/78x.",
            "1234567.8 12345678.",
            "123456708\n123456780",
            "123\n456\n708\n\n123\n456\n780\n",
            "2\n123456708\n123456780",
            "Step 0:\n123\n4_6\n758\nStep 1:\n123\n456\n7_8\nStep 2:\n123\n456\n78_",
            "Path:\n1. 123456708\n2. **123456780**",
            "* 123456708\n* 123456780",
            "Minimum number of moves = 2\n123406758\n123456708\n123456780",
            "[[1. 2. 3.]\n [4. 5. 6.]\n [7. 0. 8.]]\n[[1. 2. 3.]\n [4. 5. 6.]\n [7. 8. 0.]]",
            "+---+\n|1 2 3|\n|4 5 6|\n|7 -1 8|\n-----\n1-2-3-4-5-6-7-8-0",
        ],
    );
    all_unreadable(
        Reading::Boards,
        &["dr", "123456708 12345678", "123456708 ... 123456780", "123456700", "3\n123456708"],
    );
    for (boards, mistake) in [("123406758 123456780", 1), ("123456708 123456708 123456780", 2), ("123456780", 1)] {
        let grade = read(TWO_AWAY, boards, Reading::Boards);
        assert_eq!((grade.verdict, grade.mistake), (Verdict::Illegal, Some(mistake)), "{boards}");
    }
    assert_eq!(read("123456780", "123456780", Reading::Boards).to_string(), "optimal 0 moves");
    assert_eq!(read("1 2/0 3", "[[1, 2], [3, 0]]", Reading::Boards).to_string(), "optimal 1 move");
    let grade = read(TWO_AWAY, "123456708 123456780", Reading::Blank);
    assert_eq!(grade.works_as, Some(Reading::Boards));
}

#[test]
fn auto_takes_the_reading_that_grades_best() {
    let cases = [
        ("DR", "optimal 2 moves; read as blank"),
        ("UL", "optimal 2 moves; read as tile"),
        ("5 8", "optimal 2 moves; read as numbers"),
        ("123456708 123456780", "optimal 2 moves; read as boards"),
        ("U", "unfinished 1 move; the least is 2; it ends 1 from the goal; read as tile"),
        ("D", "unfinished 1 move; the least is 2; it ends 1 from the goal; read as blank"),
        ("5 1", "illegal 2 moves; the least is 2; move 2 can't be made; read as numbers"),
        ("5 8 or so", "unreadable text: can't read \"or so\" as moves; the least is 2"),
        ("-1", "unfinished claim of no solution; the least is 2"),
    ];
    for (solution, expected) in cases {
        assert_eq!(read(TWO_AWAY, solution, Reading::Auto).to_string(), expected);
    }
    for reading in Reading::ALL {
        assert_eq!(reading.to_string().parse(), Ok(*reading));
    }
}

#[test]
fn grades_agree_with_a_replay_that_asks_the_oracle_at_every_move() {
    let goal = Board::standard(Size::new(2, 3).unwrap());
    let search = oracle::Search::new(goal.cells(), 3);
    let (engine, solver) = (Engine::default(), Solver::new(&goal).unwrap());
    proptest!(crate::seeded(1000), |(start in crate::any_board_of(&["2x3"]), detour in "[udlr]{0,5}", cut in 0..25usize)| {
        let Some(least) = search.distance(start.cells()) else { return Ok(()) };
        // Part of an optimal path, a detour, and the way home from there if it was legal.
        let mut path: String = solver.solve(&start).unwrap().unwrap().to_string().chars().take(cut).collect();
        path += &detour;
        if let Some(cells) = oracle::replay(start.cells(), 3, &path).filter(|_| cut % 2 == 0) {
            path += &solver.solve(&Board::new(goal.size(), &cells).unwrap()).unwrap().unwrap().to_string();
        }
        let legal = (0..=path.len()).map_while(|moves| oracle::replay(start.cells(), 3, &path[..moves]));
        let distances: Vec<u8> = legal.map(|cells| search.distance(&cells).unwrap()).collect();
        let lost = (1..distances.len()).find(|&number| distances[number] > distances[number - 1]);
        let remaining = distances[distances.len() - 1];
        let expected = match (remaining, lost) {
            _ if distances.len() <= path.len() => (Verdict::Illegal, Some(distances.len())),
            (0, None) => (Verdict::Optimal, None),
            (0, _) => (Verdict::Suboptimal, lost),
            _ => (Verdict::Unfinished, lost),
        };
        for text in [path.clone(), format!("Path: {path}.")] {
            let grade = engine.check(&start.into(), &goal.into(), &text, &Reading::Blank.into()).unwrap();
            prop_assert_eq!((grade.verdict, grade.mistake), expected);
            prop_assert_eq!((exact(grade.distance), exact(grade.remaining)), (Some(least), Some(remaining)));
        }
    });
}

#[test]
fn any_text_gets_a_grade_and_auto_gets_the_best() {
    let piece = "(up|D|r|Left|5|8|1|2|0|123456708|Step |move |tile |to |→|↓|é|：|[-.:,*#=()` \n]){0,12}";
    proptest!(crate::seeded(1500), |(text in piece)| {
        let solves = |reading| matches!(read(TWO_AWAY, &text, reading).verdict, Verdict::Optimal | Verdict::Suboptimal);
        let any = [Reading::Blank, Reading::Tile, Reading::Numbers, Reading::Boards].map(solves).contains(&true);
        prop_assert_eq!(solves(Reading::Auto), any);
    });
}

#[test]
fn what_may_change_the_meaning_is_unreadable() {
    all_unreadable(
        Reading::Blank,
        &["North, West: DR", "Ux2: DR", "上: DR", "Wrong: DR", "Reverse: DR", "Timeout: None"],
    );
    all_unreadable(Reading::Blank, &["Move down the tile, left", "1)D2)R", "D*2 R"]);
    all_unreadable(Reading::Numbers, &["T4: 5 8"]);
    all_solve(Reading::Blank, &["⬇\u{FE0F}➡\u{FE0F}", "Down ➡\u{FE0F} Right"]);
    assert_eq!(read("213456780", "This puzzle is not solvable.", Reading::Blank).verdict, Verdict::Optimal);
}

#[test]
fn an_arrow_that_is_an_item_is_a_move() {
    all_solve(Reading::Blank, &["Down, →", "↓, Right", "['Down', '→']", "1. Down\n2. →", "- Down\n- →", "Down | →"]);
    all_solve(
        Reading::Blank,
        &[
            "Down then →",
            "Down → Right →",
            "Down,\n→ Right",
            "1. D. → 2. R.",
            "↓ |\n→ |",
            "1. → Down\n2. → Right",
            "↓ Down\n→ Right",
            "↓ (D), → (R)",
        ],
    );
    all_unreadable(Reading::Blank, &["Down →", "Down → → Right", "Down Right → → →", "Down\n↓\nRight"]);
    for (moves, length) in [("Down, Right, →, →, →", 5), ("Down, →, Up", 3), ("Right, →", 2), ("Down, →→", 3)]
    {
        assert_eq!(read(TWO_AWAY, moves, Reading::Blank).length, Some(length), "{moves}");
    }
}

#[test]
fn a_gloss_counts_once_or_is_unreadable() {
    all_solve(Reading::Blank, &["Down (D), Right (R)", "D [down] R [right]", "DR (down, right)", "Down (D) (down) R"]);
    all_solve(Reading::Blank, &["Down - D\nRight - R", "Down, ↓\nRight, →", "Down (tile up), Right (tile 8 left)"]);
    all_solve(Reading::Blank, &["5 up (U), 8 left (blank right)", "1. Down - move the blank down\n2. R - go right"]);
    all_unreadable(Reading::Blank, &["Down (U) Right", "Down (R)", "Down D Right R", "Down, Right - R", "Right/R"]);
    all_unreadable(Reading::Blank, &["Right, R", "(R) Right", "Down - tile 5 up\nRight - tile 8 left"]);
    for moves in ["Down, Right, R", "Down Right R", "D, Right, then R", "1. D\n2. Right\n3. R", "Move D, R, R"] {
        assert_eq!(read("123056478", moves, Reading::Blank).to_string(), "optimal 3 moves", "{moves}");
    }
}

#[test]
fn a_restated_answer_counts_once_or_is_unreadable() {
    all_solve(
        Reading::Blank,
        &["1. Down\n2. Right\n\nDR", "1. D\n2. R\nD\nR", "Down, Right\nDR", "5U 8L\n\nUL", "1. DR\n\nDR"],
    );
    all_solve(Reading::Numbers, &["1. 5\n2. 8\n\n5 8", "5 8 (5, 8)"]);
    all_unreadable(Reading::Blank, &["1. D\n2. R\n\nDRR", "Down, Right\nDU", "Down Right DR", "DR\nDR", "DR -> DR"]);
    all_unreadable(Reading::Auto, &["DR\nDR", "UL, UL", "Down, Right\nDown, Right", "Path: D\nMoves: D"]);
    assert_eq!(read(TWO_AWAY, "D R D R", Reading::Blank).verdict, Verdict::Illegal);
    // This board's solution does say the same twice.
    for moves in ["DR\nDR", "DR DR", "1. D R\n2. D R", "Down, Right, then DR"] {
        assert_eq!(read("023146758", moves, Reading::Blank).to_string(), "optimal 4 moves", "{moves}");
    }
}

#[test]
fn loosely_marked_numbers_are_steps_unless_they_work_as_tiles() {
    all_solve(Reading::Blank, &["1 - Down\n2 - Right", "Move 1 – D, Move 2 – R", "1\tDown\n2\tRight", "#1 D #2 R"]);
    all_solve(Reading::Blank, &["| 1 | Down |\n| 2 | Right |", "1 - ↓\n2 - →", "1 - 5 up\n2 - 8 left", "1 D\n2 R"]);
    all_solve(Reading::Blank, &["1, Down\n2, Right", "0 - Down\n1 - Right", "[1] Down\n[2] Right"]);
    all_solve(Reading::Numbers, &["1 - 5\n2 - 8", "1\t5\n2\t8", "#1 5, #2 8", "(1) 5\n(2) 8"]);
    for tiles in ["1D 2R", "[[1, \"down\"], [2, \"right\"]]", "Move 1 down\nMove 2 right", "1 - Down\n3 - Right"] {
        assert_eq!(read(TWO_AWAY, tiles, Reading::Blank).mistake, Some(1), "{tiles}");
    }
    assert_eq!(read(TWO_AWAY, "1-5-2-8", Reading::Numbers).length, Some(4));
    let tiles = "1 - left\n2 - left\n3 - up";
    assert_eq!(exact(read("012453786", tiles, Reading::Blank).remaining), Some(1));
}

#[test]
fn a_table_is_read_by_its_header() {
    let tables = [
        "| Step | Move |\n|:--|--:|\n| 1 | Down |\n| 2 | **Right** |",
        "Step\tDirection\n1\tD\n2\tR",
        "| # | Tile | Direction |\n|-|-|-|\n| 1 | 5 | up |\n| 2 | 8 | left |",
        "| Step | Tile moved | Blank move |\n|-|-|-|\n| 1 | 5 | down |\n| 2 | 8 | right |",
        "| Step | Move | Board |\n|-|-|-|\n| 0 | - | 123406758 |\n| 1 | D | 123456708 |\n| 2 | R | 123456780 |",
    ];
    all_solve(Reading::Blank, &tables);
    all_solve(
        Reading::Blank,
        &["| Move | Direction |\n| D | D |\n| R | R |", "| Move | Direction |\n| 1 | D |\n| 2 | R |"],
    );
    all_solve(Reading::Numbers, &[tables[2], tables[3], "| Step | Tile |\n|-|-|\n| 1 | 5 |\n| 2 | 8 |"]);
    all_solve(Reading::Boards, &["| Step | State |\n|-|-|\n| 1 | 123456708 |\n| 2 | 123456780 |"]);
    all_unreadable(Reading::Blank, &["| Step | Undo |\n| 1 | D |\n| 2 | R |", "| Step | Move |\n| 1 | D |\n| 3 | R |"]);
    all_unreadable(Reading::Blank, &["| Step | Move |\n| 1 | D |\n| 2 | R |\nthen up", "| Step | Move |\n|-|-|"]);
}

#[test]
fn tile_numbers_may_be_floats_but_not_cells() {
    all_solve(Reading::Numbers, &["[5.0, 8.0]", "5.00 8.00", "[5. 8.]", "1. 5.0\n2. 8.0", "(5, 8)"]);
    for cells in ["(2,1) (2,2)", "[[2, 1], [2, 2]]", "2,1 -> 2,2", "2 1\n2 2", "(3, 2)", "1. (2,1)\n2. (2,2)"] {
        all_unreadable(Reading::Numbers, &[cells]);
        all_unreadable(Reading::Auto, &[cells]);
    }
    assert_eq!(read("012453786", "1 2\n3 6", Reading::Numbers).verdict, Verdict::Optimal);
}

#[test]
fn a_value_for_nothing_is_a_claim_only_as_the_answer() {
    let claims = ["None", "Solution: None", "Final answer: null", "{\"moves\": null}", "Ann's path: -1", "Cost = -1"];
    let worded = ["No solution possible", "Unsolvable puzzle", "There is no solution.", "Status: can't be solved"];
    let others = ["Errors: None", "Warnings:\n```\nnull\n```", "Exit code: -1", "Wasted moves: None"];
    let doubts = ["Not unsolvable", "Unsolvable?", "Unsolvable: false", "No solution needed"];
    for &reading in Reading::ALL {
        for text in claims.iter().chain(&worded) {
            assert_eq!(read("213456780", text, reading).verdict, Verdict::Optimal, "{text}");
        }
        for text in others.iter().chain(&doubts) {
            assert!(read("213456780", text, reading).unreadable.is_some(), "{text}");
        }
    }
}

#[test]
fn each_board_may_be_under_its_size() {
    let boards =
        "3\n 1  2  3\n 4  0  6\n 7  5  8\n\n3\n 1  2  3\n 4  5  6\n 7  0  8\n\n3\n 1  2  3\n 4  5  6\n 7  8  0\n";
    all_solve(Reading::Boards, &[boards, &format!("Minimum number of moves = 2\n{boards}")]);
    all_unreadable(
        Reading::Boards,
        &[&format!("Minimum number of moves = 3\n{boards}"), &boards.replacen('3', "4", 1)],
    );
}
