//! What the input states is used, or the input is refused with the cause.

use proptest::{
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};

use crate::run::run;

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn spell(tiles: &[usize], columns: usize, cells: &str, rows: &str) -> String {
    let row = |row: &[usize]| row.iter().map(usize::to_string).collect::<Vec<_>>().join(cells);
    tiles.chunks(columns).map(row).collect::<Vec<_>>().join(rows)
}

/// The goal after its blank has moved up or down one row, which is one move only at this width.
fn one_move_from(goal: &[usize], columns: usize) -> Vec<usize> {
    let (mut board, blank) = (goal.to_vec(), goal.iter().position(|&tile| tile == 0).unwrap());
    board.swap(blank, blank.checked_sub(columns).unwrap_or(blank + columns));
    board
}

/// `$B` is a flat board, `$L` the same with commas, `$R` its rows and `$C` its columns.
const SHAPE_PLACES: [&str; 17] = [
    "size,board\n$Rx$C,$B\n",
    "board;Shape\n$B;($R, $C)\n",
    "Rows\tColumns\ttiles\n$R\t$C\t$B\n",
    "id,width,height,board,goal\n1,$C,$R,$B,standard\n",
    "{\"shape\": [$R, $C], \"cfg\": [$L]}\n",
    "[{\"board\": \"$B\", \"rows\": $R, \"cols\": $C, \"size\": \"small\"}]\n",
    "{\"board\": [$L], \"meta\": {\"env\": {\"width\": $C, \"height\": $R}}}\n",
    "# $Rx$C\n$B\n",
    "# size: $R x $C\n$GRID\n",
    "Boards of $R×$C, drawn at 300x300\n\n$B\n",
    "# $Rx$C\nid,board\n1,$B\n",
    "Week 5 ($Rx$C)\n{\"board\": [$L]}\n",
    "$BARS\n",
    "id,board\n1,$BARS\n",
    "{\"board\": [\"$STRINGS\"]}\n",
    "$NAMES\n$L\n",
    "$XY\n$L\n",
];

/// `$B` is a board, and `$G` its goal.
const GOAL_PLACES: [&str; 14] = [
    "# goal: $G\n$B\n",
    "# The target state is $G\n$B\n",
    "# Goal:\n# $G\n$B\n",
    "# final = $G\nid,board\n1,$B\n",
    "# goal $G\n{\"board\": \"$B\"}\n",
    "$B # goal: $G\n",
    "Goal: $G\n$B\n",
    "Boards for the goal $G\n$B\n",
    "board,final\n$B,$G\n",
    "state\tTarget Layout\n$B\t$G\n",
    "board,goal_type\n$B,$G\n",
    "{\"board\": \"$B\", \"a\": {\"b\": {\"finalState\": \"$G\"}}}\n",
    "{\"board\": \"$B\", \"tasks\": [{\"target\": \"$G\"}]}\n",
    "{\"board\": \"$B\", \"goal_info\": {\"tiles\": \"$G\"}}\n",
];

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn what_format_writes_reads_back(
        (rows, columns) in prop_oneof![4 => (2..6usize, 2..9usize), 1 => (2..101usize, 2..101usize)],
        (format, command) in (select(&["csv", "jsonl"][..]), select(&["query", "solve", "check --solution u", "sample"][..])),
        goal in select(&["standard", "blank-first"][..]),
    ) {
        let sample = format!("sample -n 2 --size {rows}x{columns} --goal {goal} --walk 3 --seed 1");
        let written = match command {
            "sample" => run(&format!("{sample} --format {format}"), ""),
            _ => run(&format!("{command} --goal {goal} --format {format}"), run(&sample, "").stdout),
        };
        run("query", written.stdout).prints("3\n3\n");
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_stated_shape_is_used(
        (rows, columns) in select(&[(2, 8), (8, 2), (3, 4), (2, 3), (3, 2), (4, 9), (2, 2), (4, 4), (2, 9)][..]),
        place in select(&SHAPE_PLACES[..]),
    ) {
        let goal: Vec<usize> = (1..rows * columns).chain([0]).collect();
        let board = one_move_from(&goal, columns);
        let names = |name: fn(usize, usize) -> String| {
            (0..board.len()).map(|cell| name(cell / columns, cell % columns)).collect::<Vec<_>>().join(",")
        };
        let text = place
            .replace("$BARS", &spell(&board, columns, " ", " | "))
            .replace("$STRINGS", &spell(&board, columns, " ", "\", \""))
            .replace("$GRID", &spell(&board, columns, " ", "\n"))
            .replace("$NAMES", &names(|row, column| format!("r{row}c{column}")))
            .replace("$XY", &names(|row, column| format!("x{column}y{row}")))
            .replace("$B", &spell(&board, columns, " ", " "))
            .replace("$L", &spell(&board, columns, ",", ","))
            .replace("$R", &rows.to_string())
            .replace("$C", &columns.to_string());
        println!("{text}");
        run("query", &*text).prints("1\n");
        if rows != columns {
            run(&format!("query --size {columns}x{rows}"), text).fails(&[]);
        }
    }

    #[test]
    fn a_stated_goal_is_used_or_refused(side in 3..6usize, place in select(&GOAL_PLACES[..]), spelling in 0..6usize) {
        let goal: Vec<usize> = (0..side * side).collect();
        let spellings = [
            spell(&goal, side, " ", " "),
            spell(&goal, side, " ", "/"),
            spell(&goal, side, " ", " ").replacen('1', "2", 1),
            "blank-first".into(),
            "Blank_First".into(),
            "blank-frist".into(),
        ];
        let text = place.replace("$G", &spellings[spelling]).replace("$B", &spell(&one_move_from(&goal, side), side, " ", " "));
        let run = run("query", &*text);
        prop_assert!(matches!((run.code, &*run.stdout), (0, "1\n") | (2, "")), "{text}{}", run.stdout);
    }
}

#[test]
fn one_name_decides_which_board_is_the_start() {
    let layouts = [
        "@: 123456780\n&: 123406758\n",
        "@:\n1 2 3\n4 5 6\n7 8 0\n&:\n1 2 3\n4 0 6\n7 5 8\n",
        "## @\n1 2 3\n4 5 6\n7 8 0\n\n## &\n1 2 3\n4 0 6\n7 5 8\n",
        "# @\n123456780\n# &\n123406758\n",
        "@,&\n123456780,123406758\n",
        "{\"@\": \"123456780\", \"&\": \"123406758\"}\n",
    ];
    let goals = ["goal", "Target", "final_state", "end", "Finish", "solved"].map(|goal| (goal, "other"));
    let starts = ["start", "Initial", "begin", "scrambled", "board"].map(|start| ("other", start));
    for layout in layouts {
        for (goal, start) in goals.into_iter().chain(starts) {
            let text = layout.replace('@', goal).replace('&', start).replace("other:\n1 ", "1 ");
            println!("{text}");
            run("solve --pairs", text).prints("dr\n");
        }
    }
    run("solve --pairs", "goal=123456780, start=123406758\n").prints("dr\n");
    run("solve --pairs solved=123456780 board=123406758", "").prints("dr\n");
    run("solve --pairs", "kind,tiles\ngoal,123456780\nstart,123406758\n").prints("dr\n");
    run("solve --pairs", "# Goal\n123456780\n# Start\n123406758\n".repeat(99)).prints(&"dr\n".repeat(99));
    run("solve --pairs", "Board 1: 123406758\nBoard 2: 123456780\n").prints("dr\n");
    run("solve --pairs", "Start: 123406758\nStart: 123456780\n").fails(&["both boards"]);
}

#[test]
fn what_is_stated_is_used() {
    let wide = "1 2 3 4 5 6 7 0 9 10 11 12 13 14 15 8";
    let cases = [
        ("", format!("# goal: blank-first\n{}", "102345678\n".repeat(99)), "1\n".repeat(99)),
        ("", "Goal: snail\n283104765\n".into(), "4\n".into()),
        ("--goal standard", "# goal: 012345678\n123406758\n".into(), "2\n".into()),
        ("", "board,goal,final\n283104765,snail,\n283104765,snail,123804765\n".into(), "4\n4\n".into()),
        (
            "",
            "{\"b\": 123406758, \"m\": null}\n{\"b\": 283104765, \"m\": {\"goal\": \"snail\"}}\n".into(),
            "2\n4\n".into(),
        ),
        ("--size any", format!("size,board\n2x8,{wide}\n3x3,123406758\n"), "1\n2\n".into()),
        ("--size any", format!("# 2x8\n{wide}\n# 2x3\n412503\n"), "1\n5\n".into()),
        ("--size any", "1 2 3 4\n5 6 7 8\n9 10 11 12\n13 14 0 15\n1 2 3\n4 0 6\n7 5 8\n".into(), "1\n2\n".into()),
        ("", "# 2x3, 3x3 and 4x4\n# 1 2 x 8\n123406758\n".into(), "2\n".into()),
        ("", "# The goal is to solve each in the standard way\n123406758\n".into(), "2\n".into()),
        ("", "CS 101 Final\n1 2 3\n4 0 6\n7 5 8\n".into(), "2\n".into()),
        ("", "board,final_score,goal_note\n123406758,0.58152739,small\n".into(), "2\n".into()),
        ("", "Puzzle\nid,board\n1,123406758\n".into(), "2\n".into()),
        ("", "1,2,3\n4, ,6\n7,5,8\n\n,1,3\n4,2,5\n7,8,6\n".into(), "2\n4\n".into()),
        ("", "1,2,3,\n5,6,7,4\n9,10,11,8\n13,14,15,12\n".into(), "3\n".into()),
        ("", "2,3,\n4,1,2\n5,0,3\n".into(), "5\n".into()),
        ("", "id,board\n1,0132\n".into(), "2\n".into()),
        ("", "{\"cfg\": [0, 1, 3, 2]}\n".into(), "2\n".into()),
        ("", "board\n\"0,1,3,2\"\n".into(), "2\n".into()),
        ("", "# size=3x3, goal=blank-first, seed=1\n102345678\n".into(), "1\n".into()),
        ("", "# 012345678 is the goal\n102345678\n".into(), "1\n".into()),
        ("", "412|503\n".into(), "5\n".into()),
    ];
    for (flags, input, answers) in cases {
        println!("{input}");
        run(&format!("query {flags}"), input).prints(&answers);
    }
}

#[test]
fn what_is_stated_and_cannot_be_used_is_refused() {
    let square = "1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15";
    let flat = square.replace('/', " ");
    let cells = |count: usize| (1..=count).map(|tile| format!("{tile} ")).collect::<String>();
    let cases = [
        (format!("size,board\n2x8,{square}\n"), "", "2x8"),
        (format!("size,rows,cols,board\n2x8,8,2,{flat}\n"), "", "8x2"),
        (format!("# 2x8\n# 4x4\n{flat}\n"), "", "4x4"),
        (format!("{{\"board\": \"{flat}\"}}\n{{\"board\": \"{flat}\", \"size\": \"2x8\"}}\n"), "1\n", "--size any"),
        (format!("{flat}\n# 2x8\n{flat}\n"), "1\n", "--size any"),
        (format!("{flat}\n123406758\n"), "1\n", "--size any"),
        (format!("1 2 3\n4 0 6\n7 5 8\n{}\n", square.replace('/', "\n")), "2\n", "--size any"),
        ("123406758\n# goal: snail\n283104765\n".into(), "2\n", "--goal"),
        ("# Goal:\n# 0 1 2\n# 3 4 5\n# 6 7 8\n102345678\n".into(), "", "--goal"),
        ("## Goal\n0 1 2\n3 4 5\n6 7 8\n".into(), "", "labelled as the goal"),
        ("# goal: snail\nboard,goal\n123406758,standard\n".into(), "", "second goal"),
        ("id,state\nann\n2,123406758\n".into(), "", "line 2"),
        ("id,state\nid,state\n2,123406758\n".into(), "", "line 2"),
        ("puzzle\nfailed, timed out\n123406758\n".into(), "", "line 2"),
        ("id,my_board\nerror\n1,123406758\n".into(), "", "line 2"),
        ("state\n1\n123406758\n".into(), "", "line 2"),
        ("id,board\n### 1,123406758x\n".into(), "", "line 2"),
        ("2,3,\n1,0,6\n7,5,8\n".into(), "", "line"),
    ];
    for (input, answers, cause) in cases {
        println!("{input}");
        run("query", input).ends(2, answers, &[cause]);
    }
    for (board, cause) in [
        (cells(15), "4x4"),
        (cells(24), "5x5"),
        ("[[1,2,3,4],[5,6,7],[9,10,11,12],[13,14,15,0]]".into(), "row 2"),
        ("1 2 3 4 | 5 6 0".into(), "row 2"),
        ("123/406/75".into(), "row 3"),
    ] {
        let json = format!("{{\"board\": \"{board}\"}}\n");
        for run in [run(&format!("query {}", board.replace(' ', "+")), ""), run("query", board), run("query", json)] {
            run.fails(&[cause]);
            assert!(!run.stderr.contains("3x3"), "{}", run.stderr);
        }
    }
    run(&format!("query {}", cells(15)), "").fails(&["4x4"]);
}
