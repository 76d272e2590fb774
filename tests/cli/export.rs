use std::{fs, process::Command};

use tilebase::Size;

use crate::{
    common::{
        board, every_board,
        oracle::{self, Search},
    },
    run::{folder_with, run, run_in},
};

fn entries(goal: &str) -> Vec<u8> {
    let search = Search::new(board(goal).cells(), 3);
    every_board(Size::EIGHT_PUZZLE).map(|board| search.distance(board.cells()).unwrap_or(0xFF)).collect()
}

#[test]
fn data_is_in_the_order_of_the_goal_asked_for() {
    let (folder, expected) = (folder_with(&[]), entries("503187264"));
    let export = |form: &str| {
        run_in(&folder, &format!("export --goal 503187264 --as {form} -o out"), "").prints("");
        fs::read(folder.path().join("out")).unwrap()
    };
    assert!(export("raw") == expected);
    let header = format!("{:117}\n", "{'descr': '|i1', 'fortran_order': False, 'shape': (362880,), }");
    assert!(export("npy") == [b"\x93NUMPY\x01\x00\x76\x00", header.as_bytes(), &expected].concat());

    let solvable = || every_board(Size::EIGHT_PUZZLE).zip(&expected).filter(|(_, entry)| **entry != 0xFF);
    let rows: String = solvable().map(|(board, distance)| format!("{board},{distance}\n")).collect();
    assert!(export("csv") == format!("board,distance\n{rows}").as_bytes());
    let line = |(board, distance): (tilebase::Board, _)| {
        format!("{}\n", serde_json::json!({ "board": board.cells(), "distance": distance }))
    };
    assert!(export("jsonl") == solvable().map(line).collect::<String>().as_bytes());
}

#[test]
fn what_can_not_be_exported_is_refused() {
    for form in ["c", "js", "html"] {
        run(&format!("export --as {form} --size 3x4"), "").fails(&["12 cells", "too large"]);
    }
    for prefix in ["9lives", "a-b", "a();", "é"] {
        run(&format!("export --as c --prefix {prefix}"), "").fails(&["C identifier"]);
    }
}

/// Two bytes for each board.
fn distances_and_first_moves(goal: &str) -> Vec<u8> {
    let goal = board(goal);
    let columns = goal.size().columns();
    let search = Search::new(goal.cells(), columns);
    let answers = |board: tilebase::Board| {
        let distance = search.distance(board.cells());
        let leads_closer = |letter: &&str| {
            oracle::replay(board.cells(), columns, letter).is_some_and(|next| search.distance(&next) < distance)
        };
        let first = ["u", "d", "l", "r"].into_iter().find(leads_closer);
        [distance.unwrap_or(0xFF), first.map_or(0, |letter| letter.as_bytes()[0])]
    };
    every_board(goal.size()).flat_map(answers).collect()
}

#[test]
#[ignore = "needs a C and a C++ compiler"]
fn three_headers_share_a_program_in_c_and_cpp() {
    let folder = folder_with(&[("main.c", include_bytes!("../c/main.c")), ("other.c", include_bytes!("../c/other.c"))]);
    run_in(&folder, "export --as c -o tilebase.h", "").prints("");
    run_in(&folder, "export --as c --goal snail --prefix snail -o snail.h", "").prints("");
    run_in(&folder, "export --as c --size 3x2 --prefix tall -o tall.h", "").prints("");
    let expected = ["123456780", "123804765", "12/34/50"].map(distances_and_first_moves).concat();
    for (compiler, language) in [("cc", "-xc -std=c99"), ("c++", "-xc++ -std=c++11")] {
        let flags = format!(
            "{language} -Wall -Wextra -Wconversion -pedantic -Werror -fsanitize=address,undefined -fno-sanitize-recover main.c other.c"
        );
        assert!(Command::new(compiler).args(flags.split(' ')).current_dir(&folder).status().unwrap().success());
        let output = Command::new(folder.path().join("a.out")).env("ASAN_OPTIONS", "detect_leaks=0").output().unwrap();
        assert!(output.status.success() && output.stdout == expected, "{}", String::from_utf8_lossy(&output.stderr));
    }
}
