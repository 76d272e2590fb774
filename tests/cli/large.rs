//! The 12-cell tables. Run them with `cargo test --release --test cli large -- --ignored`.

#![cfg(unix)]

use std::{
    fs::{self, File},
    ops::ControlFlow,
    os::unix::{fs::FileExt, process::ExitStatusExt},
    process::Command,
    thread,
    time::Duration,
};

use tilebase::{Board, Table, TableFile};

use crate::{
    common::{board, forge::PAYLOAD, known_histograms, oracle, scrambled_goal},
    run::{BINARY, folder_with, run_in},
    solutions::histogram_as_csv,
};

#[test]
#[ignore = "makes 479 MB tables"]
fn twelve_cell_tables_are_exact_and_have_the_published_histograms() {
    let large: Vec<_> = known_histograms().filter(|(goal, _)| goal.size().cells() == 12).collect();
    assert_eq!(large.len(), 2);
    for (goal, histogram) in large {
        let (folder, size) = (folder_with(&[]), goal.size());
        run_in(&folder, &format!("generate --size {size} -o table"), "").prints("");
        assert_eq!(run_in(&folder, "verify table", "").code, 0);
        run_in(&folder, "stats --table table --format csv", "").prints(&histogram_as_csv(&histogram));

        // The same table, on its side and with other names.
        let upright = scrambled_goal(format!("{}x{}", size.columns(), size.rows()).parse().unwrap(), 0);
        let flags = format!("--table table --size {} --goal {}", upright.size(), upright.to_string().replace(' ', "+"));
        let largest = histogram.len() - 1;
        let starts = run_in(&folder, &format!("sample {flags} -n 200 --distance {largest}"), "").stdout;
        run_in(&folder, &format!("query {flags}"), starts.clone()).prints(&format!("{largest}\n").repeat(200));
        let paths = run_in(&folder, &format!("solve {flags}"), starts.clone()).stdout;
        assert_eq!(paths.len(), 200 * (largest + 1));
        for (start, path) in starts.lines().zip(paths.lines()) {
            assert_eq!(oracle::replay(board(start).cells(), size.rows(), path).unwrap(), upright.cells());
        }
    }
}

#[test]
#[ignore = "makes 479 MB tables"]
fn threads_change_no_byte_and_damage_is_caught_before_use() {
    let goal = scrambled_goal("4x3".parse().unwrap(), 4);
    let generate =
        |threads: usize| TableFile::generate(&goal.into(), threads.try_into().ok(), |_| ControlFlow::Continue(()));
    let [one, five] = [1, 5].map(|threads| generate(threads).unwrap());
    assert!(one.as_bytes() == five.as_bytes());
    Table::from_bytes(one.as_bytes()).unwrap().verify().unwrap();

    let folder = folder_with(&[("table", one.as_bytes())]);
    let file = File::options().write(true).open(folder.path().join("table")).unwrap();
    for rank in [0, 65_535, 65_536, 479_001_599] {
        let offset = PAYLOAD + rank as usize;
        file.write_all_at(&[one.as_bytes()[offset] ^ 2], offset as u64).unwrap();
        // Both alone and in a batch.
        for sound in [1, 300] {
            let input = format!("{goal}\n").repeat(sound) + &Board::from_rank(goal.size(), rank).unwrap().to_string();
            run_in(&folder, "query --table table", input).ends(2, &"0\n".repeat(sound), &["damaged"]);
        }
        run_in(&folder, "stats --table table", "").fails(&["damaged"]);
        run_in(&folder, "verify table", "").ends(1, "", &["damaged"]);
        file.write_all_at(&one.as_bytes()[offset..=offset], offset as u64).unwrap();
    }
}

#[test]
#[ignore = "makes 479 MB tables"]
fn a_signal_while_saving_leaves_the_old_table_whole() {
    // Not SIGINT, which tests that run in the background inherit as ignored.
    for (signal, files_left) in [(libc::SIGTERM, 1), (libc::SIGKILL, 2)] {
        let folder = folder_with(&[("table", b"old")]);
        let files = || fs::read_dir(&folder).unwrap().flatten();
        let mut child = Command::new(BINARY)
            .args(["generate", "--size", "3x4", "-o", "table"])
            .current_dir(&folder)
            .spawn()
            .unwrap();
        while !files().any(|file| file.metadata().is_ok_and(|metadata| metadata.len() > 3)) {
            assert_eq!(child.try_wait().unwrap(), None);
            thread::sleep(Duration::from_millis(1));
        }
        assert!(Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]).status().unwrap().success());
        assert_eq!(child.wait().unwrap().signal(), Some(signal));
        assert!(fs::read(folder.path().join("table")).unwrap() == b"old");
        assert_eq!(files().count(), files_left);
    }
}

#[cfg(unix)]
#[test]
#[ignore = "searches for some seconds"]
fn a_signal_ends_a_search_with_the_bounds_reached() {
    // One of Korf and Felner's hardest, of 114 moves.
    let board = "23 14 0 24 17 9 20 21 2 18 10 13 22 1 3 11 4 16 6 5 7 12 8 15 19";
    let mut command = Command::new(BINARY);
    let child =
        command.args(["query", "--goal", "blank-first", board]).stderr(std::process::Stdio::piped()).spawn().unwrap();
    thread::sleep(Duration::from_secs(6));
    assert!(Command::new("sh").args(["-c", &format!("kill {}", child.id())]).status().unwrap().success());
    let output = child.wait_with_output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    let bounds: Vec<u32> = message.split(' ').filter_map(|word| word.parse().ok()).collect();
    assert_eq!(output.status.signal(), Some(libc::SIGTERM));
    assert!(message.contains("stopped") && (80..=114).contains(&bounds[0]), "{message}");
    assert!(bounds.get(1).is_none_or(|&upper| upper >= 114), "{message}");
}
