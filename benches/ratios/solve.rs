//! `solve`, against slidy and against its own `--count`.

use std::{fs::File, process::Command};

use tilebase::{Board, Size};

use crate::{
    boards::{self, MILLION, shuffled},
    measure::{Target, has_slidy, in_turns, quietly, report, report_memory, scratch, skip, tilebase},
};

const SIZE: Size = Size::EIGHT_PUZZLE;

pub fn run() {
    let folder = scratch();
    let file = folder.path().join("boards.txt");
    let every_board = (0..SIZE.ranks()).filter_map(|rank| Board::from_rank(SIZE, rank));
    boards::write(&file, "", "?????????\n", b'0', every_board);
    let times = in_turns(
        11,
        || quietly(&mut tilebase(&["solve", "--count"], &file)),
        || quietly(&mut tilebase(&["solve"], &file)),
    );
    report("--count of all 362,880", "solve", times, Target::AtMost(1.0));

    let solvable = shuffled(SIZE).filter(|board| board.can_reach(&Board::standard(SIZE)));
    boards::write(&file, "", "? ? ?/? ? ?/? ? ?\n", b'0', solvable.take(MILLION));
    report_memory("a million, --threads 64", &tilebase(&["solve", "--threads", "64"], &file), 20_000);
    report_memory("--pairs --count", &tilebase(&["solve", "--threads", "64", "--pairs", "--count"], &file), 20_000);
    if !has_slidy() {
        return skip("a million solvable boards", "slidy is not on the PATH");
    }
    let slidy = || {
        let mut command = Command::new("slidy");
        command.arg("solve").env("XDG_CACHE_HOME", folder.path()).stdin(File::open(&file).unwrap());
        command
    };
    let lengths = |mut command: Command| -> Vec<u32> {
        String::from_utf8(command.output().unwrap().stdout).unwrap().lines().map(path_length).collect()
    };
    let ours = lengths(tilebase(&["solve"], &file));
    assert!(ours.len() == MILLION && ours == lengths(slidy()), "the path lengths differ");
    let times = in_turns(3, || quietly(&mut tilebase(&["solve"], &file)), || quietly(&mut slidy()));
    report("a million solvable boards", "slidy", times, Target::Faster(50.0));
}

/// slidy writes runs, such as `R2`.
pub fn path_length(path: &str) -> u32 {
    path.chars().map(|symbol| symbol.to_digit(10).map_or(symbol.is_alphabetic().into(), |run| run - 1)).sum()
}
