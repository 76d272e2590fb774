//! `query` on text.

use std::{fs, path::Path, process::Command};

use tilebase::Size;

use crate::{
    boards::{self, MILLION, shuffled},
    measure::{Target, in_turns, line_count, quietly, report, report_memory, scratch, tilebase},
};

/// A name, the title, the template and the blank.
const LAYOUTS: [(&str, &str, &str, u8); 7] = [
    ("packed", "", "?????????\n", b'0'),
    ("three rows", "", "? ? ?\n? ? ?\n? ? ?\n", b'0'),
    ("packed, CRLF", "", "?????????\r\n", b'0'),
    ("rows, CRLF, gaps", "", "? ? ?\r\n? ? ?\r\n? ? ?\r\n\r\n", b'0'),
    ("commas", "", "?,?,?,?,?,?,?,?,?\n", b'0'),
    ("x blank", "", "? ? ? ? ? ? ? ? ?\n", b'x'),
    ("packed, titled", "Boards for week 5\n\n", "?????????\n", b'0'),
];

pub fn run() {
    let folder = scratch();
    let file = folder.path().join("boards.txt");
    for (index, (name, title, template, blank)) in LAYOUTS.into_iter().enumerate() {
        boards::write(&file, title, template, blank, shuffled(Size::EIGHT_PUZZLE).take(20 * MILLION));
        let compare = |label: &str, arguments: &[&str], target: Target| {
            let times = in_turns(21, || quietly(&mut tilebase(arguments, &file)), || line_count(&file));
            report(&format!("20M {name}{label}"), "wc -l", times, target);
        };
        compare("", &["query"], Target::AtMost(1.5));
        compare(", --goal", &["query", "--goal", "583107264"], Target::AtMost(2.0));
        compare(", --pairs", &["query", "--pairs"], Target::AtMost(2.5));
        if index < 2 {
            compare(", one thread", &["query", "--threads", "1"], Target::None);
            report_memory("the same, --threads 64", &tilebase(&["query", "--threads", "64"], &file), 20_000);
        }
    }
    let mut nothing = empty_program(folder.path());
    let times = in_turns(1001, || quietly(&mut tilebase(&["query"], "867254301")), || quietly(&mut nothing));
    report("one query, whole process", "empty Rust", times, Target::AtMost(1.5));
}

fn empty_program(folder: &Path) -> Command {
    let (source, program) = (folder.join("empty.rs"), folder.join("empty"));
    fs::write(&source, "fn main() {}").unwrap();
    quietly(Command::new("rustc").arg("-O").arg(source).arg("-o").arg(&program));
    Command::new(program)
}
