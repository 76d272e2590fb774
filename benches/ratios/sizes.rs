//! Tables of every size.

use std::{fs, io::Write, path::Path, process::Command};

use tilebase::{Size, TableFile, internal::Kernel};

use crate::{
    library,
    measure::{Target, has_slidy, in_turns, median, quietly, report, report_memory, scratch, skip, tilebase, time},
};

fn generate(size: &str, file: &Path) -> Command {
    tilebase(&["generate", "--size", size, "-o"], file)
}

pub fn run() {
    let folder = scratch();
    let (file, copy) = (folder.path().join("table"), folder.path().join("copy"));
    for name in ["2x2", "2x3", "2x4", "3x3", "2x5", "2x6", "3x4"] {
        let size: Size = name.parse().unwrap();
        let is_large = size.cells() > 10;
        quietly(&mut generate(name, &file));
        let bytes = fs::read(&file).unwrap();
        let save = || fs::File::create(&copy).and_then(|mut copy| copy.write_all(&bytes).and(copy.sync_all())).unwrap();
        let times = in_turns(if is_large { 3 } else { 21 }, || quietly(&mut generate(name, &file)), save);
        report(&format!("generate {name}, {} bytes", bytes.len()), "saving alone", times, Target::None);
        report_memory(
            "the same",
            &generate(name, &file),
            if is_large { bytes.len() as u64 * 12 / 10 / 1024 } else { 20_000 },
        );
        if is_large {
            let times =
                in_turns(3, || quietly(&mut tilebase(&["verify"], &file)), || quietly(&mut generate(name, &copy)));
            report(&format!("verify {name}"), "generate", times, Target::AtMost(2.0));
        }
    }

    let mut query = tilebase(&["query", "5 3 9 1/11 0 7 2/8 10 4 6", "--table"], &file);
    report_memory("one 3x4 query", &query, 20_000);
    let times = in_turns(1001, || quietly(&mut query), || quietly(&mut tilebase(&["query"], "867254301")));
    report("one 3x4 query", "one 3x3 query", times, Target::AtMost(1.5));
    #[allow(unsafe_code, reason = "mapping a file")]
    // SAFETY: the file is this benchmark's own, and nothing writes to it from here on.
    let table = unsafe { TableFile::map(&file) }.unwrap();
    library::batch("3x4 batch of a million, mapped", &table, Kernel::best(), Target::AtMost(2.0));
}

/// slidy builds its table at its first solve, which takes minutes.
pub fn against_peer() {
    let cases = [("3x4", "1 2 3 4/5 6 7 8/9 10 0 11", 12.0), ("2x6", "1 2 3 4 5 6/7 8 9 10 0 11", 8.0)];
    for (size, board, speedup) in cases {
        let (work, folder) = (format!("generate {size}"), scratch());
        if !has_slidy() {
            skip(&work, "slidy is not on the PATH");
            continue;
        }
        let ours =
            median((0..3).map(|_| time(|| quietly(&mut generate(size, &folder.path().join("table"))))).collect());
        let peer = time(|| quietly(Command::new("slidy").args(["solve", board]).env("XDG_CACHE_HOME", folder.path())));
        report(&work, "slidy", (ours, peer), Target::Faster(speedup));
    }
}
