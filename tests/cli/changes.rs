//! A table that is written to while the command has it mapped.

#![cfg(unix)]

use std::{
    fs,
    io::{BufRead, BufReader, Read, Write},
    path::Path,
    process::{Child, Command, Stdio},
    thread,
};

use crate::{
    common::sparse::{self, FIRST_BOARD},
    run::{BINARY, folder_with},
};

fn start(folder: &Path, arguments: &str) -> Child {
    let mut command = Command::new(BINARY);
    command.current_dir(folder).args(arguments.split(' '));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

#[track_caller]
fn assert_ends_changed(child: Child) {
    let output = child.wait_with_output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(2), &b""[..]), "{message}");
    assert_eq!(message.matches("was changed while in use").count(), 1, "{message}");
}

#[test]
fn a_copy_or_a_cut_ends_the_run_with_no_further_answer() {
    let changes: [fn(&Path); 2] = [|path| sparse::full_table(path, 7), |path| fs::write(path, "").unwrap()];
    for (command, change) in
        ["query", "query --keep-going", "query --explain"].into_iter().flat_map(|it| changes.map(|change| (it, change)))
    {
        let folder = folder_with(&[]);
        let table = folder.path().join("table");
        sparse::full_table(&table, 5);
        let mut child = start(folder.path(), &format!("{command} --table table"));
        let (mut stdin, mut stdout) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
        let mut answers = String::new();
        writeln!(stdin, "{FIRST_BOARD}").unwrap();
        stdout.read_line(&mut answers).unwrap();
        assert!(answers == "5\n" || answers.contains(" is 5 moves"), "{answers}");

        change(&table);
        writeln!(stdin, "{FIRST_BOARD}").unwrap();
        drop(stdin);
        assert_eq!(stdout.read_to_string(&mut answers).unwrap(), 0, "{answers}");
        assert_ends_changed(child);
    }
}

/// A cut under a running lookup raises the signal only by chance, so it is also sent.
#[test]
fn a_cut_under_an_export_leaves_no_file() {
    for is_sent in [false, true] {
        let folder = folder_with(&[]);
        let (table, files) = (folder.path().join("table"), || fs::read_dir(&folder).unwrap().flatten());
        sparse::full_table(&table, 5);
        let child = start(folder.path(), "export --as raw --table table -o out");
        while !files().any(|file| file.file_name() != "table" && file.metadata().is_ok_and(|it| it.len() > 0)) {
            thread::yield_now();
        }
        if is_sent {
            Command::new("kill").args(["-BUS", &child.id().to_string()]).status().unwrap();
        } else {
            fs::write(&table, "").unwrap();
        }
        assert_ends_changed(child);
        assert_eq!(files().count(), 1);
    }
}
