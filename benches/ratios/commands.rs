//! Untidy text, pipes, and every command and format, on a million boards.

use std::{
    env, fs,
    path::Path,
    process::{Command, Stdio},
};

use rand_chacha::{
    ChaCha8Rng,
    rand_core::{Rng, SeedableRng},
};
use tilebase::Size;

use crate::{
    boards::{self, MILLION, shuffled},
    measure::{Target, in_turns, line_count, quietly, report, report_memory, scratch, tilebase},
};

const PACKED: &str = "?????????\n";
const SPELLINGS: [&str; 5] = [
    PACKED,
    "? ? ? ? ? ? ? ? ?\n",
    "?,?,?,?,?,?,?,?,?\n",
    "? ? ?/? ? ?/? ? ?\n",
    "[[?, ?, ?], [?, ?, ?], [?, ?, ?]]\n",
];

/// A name, the arguments, the title, and the templates that records take at random.
const WORK: [(&str, &str, &str, &[&str]); 10] = [
    ("random trailing spaces", "query", "", &[SPELLINGS[1], "? ? ? ? ? ? ? ? ? \n"]),
    ("five spellings at random", "query", "", &SPELLINGS),
    ("judge boj1525", "judge boj1525", "", &["? ? ?\n? ? ?\n? ? ?\n"]),
    ("query on CSV", "query", "id,board,note\n", &["@,?????????,week 5\n"]),
    ("query on JSON Lines", "query", "", &["{\"id\":@,\"board\":[?,?,?,?,?,?,?,?,?],\"note\":\"week 5\"}\n"]),
    ("query --annotate on CSV", "query --annotate", "id,board,note\n", &["@,?????????,week 5\n"]),
    ("query --format csv", "query --format csv", "", &[PACKED]),
    ("query --format jsonl", "query --format jsonl", "", &[PACKED]),
    ("solve", "solve", "", &[PACKED]),
    ("solve --format csv", "solve --format csv", "", &[PACKED]),
];

pub fn run() {
    let folder = scratch();
    let (file, solved) = (folder.path().join("boards"), folder.path().join("solved"));
    let mut random = ChaCha8Rng::seed_from_u64(2);
    for (name, arguments, title, templates) in WORK {
        let template = || templates[random.next_u32() as usize % templates.len()];
        boards::write_mixed(&file, title, template, b'0', shuffled(Size::EIGHT_PUZZLE).take(MILLION));
        compare(name, arguments, &file);
    }

    write_solved(&file, &solved);
    compare("check on CSV", "check --solution-column path", &solved);

    fs::write(&file, fs::read(&file).unwrap().repeat(20)).unwrap();
    let piped = |reader: &mut Command| {
        let mut cat = Command::new("cat").arg(&file).stdout(Stdio::piped()).spawn().unwrap();
        quietly(reader.stdin(cat.stdout.take().unwrap()));
        cat.wait().unwrap();
    };
    let times = in_turns(11, || piped(&mut tilebase(&["query"], "-")), || piped(Command::new("wc").arg("-l")));
    report("20M packed, from a pipe", "cat | wc -l", times, Target::AtMost(1.5));
}

/// Writes CSV of the boards in a file, each with its `path`.
pub fn write_solved(file: &Path, solved: &Path) {
    let paths = String::from_utf8(tilebase(&["solve"], file).output().unwrap().stdout).unwrap();
    let boards = fs::read_to_string(file).unwrap();
    let records: String = boards.lines().zip(paths.lines()).map(|(board, path)| format!("{board},{path}\n")).collect();
    fs::write(solved, format!("board,path\n{records}")).unwrap();
}

/// Beside `wc -l`, and beside another build if `OTHER_BUILD` names one.
fn compare(name: &str, arguments: &str, file: &Path) {
    let arguments: Vec<&str> = arguments.split(' ').collect();
    let ours = || quietly(&mut tilebase(&arguments, file));
    report(name, "wc -l", in_turns(11, ours, || line_count(file)), Target::None);
    if let Some(other) = env::var_os("OTHER_BUILD") {
        let times = in_turns(3, ours, || quietly(Command::new(&other).args(&arguments).arg(file)));
        report("the same", "the other build", times, Target::Faster(1.0));
    }
    report_memory("the same, --threads 64", &tilebase(&[&arguments[..], &["--threads", "64"]].concat(), file), 20_000);
}
