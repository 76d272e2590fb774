use std::{fs, path::Path};

use assert_cmd::Command;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_tilebase");

pub struct Run {
    pub stdout: String,
    pub stderr: String,
    pub code: i32,
}

/// Runs the binary in a folder. Arguments are parted by spaces, and `+` stands for a space within one.
pub fn run_in(folder: &impl AsRef<Path>, arguments: &str, stdin: impl Into<Vec<u8>>) -> Run {
    let arguments =
        arguments.split(' ').filter(|argument| !argument.is_empty()).map(|argument| argument.replace('+', " "));
    let output = Command::new(BINARY)
        .current_dir(folder)
        .env("COLUMNS", "80")
        .args(arguments)
        .write_stdin(stdin)
        .output()
        .unwrap();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Run { stdout: text(&output.stdout), stderr: text(&output.stderr), code: output.status.code().unwrap() }
}

pub fn run(arguments: &str, stdin: impl Into<Vec<u8>>) -> Run {
    run_in(&env!("CARGO_TARGET_TMPDIR"), arguments, stdin)
}

pub fn folder_with(files: &[(&str, &[u8])]) -> TempDir {
    let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    folder
}

impl Run {
    #[track_caller]
    pub fn prints(&self, stdout: &str) {
        self.ends(0, stdout, &[]);
    }

    #[track_caller]
    pub fn fails(&self, words: &[&str]) {
        self.ends(2, "", words);
    }

    /// Standard error must hold the words, in any letter case.
    #[track_caller]
    pub fn ends(&self, code: i32, stdout: &str, words: &[&str]) {
        assert!(self.stdout == stdout, "expected {stdout:.2000}\nprinted {:.2000}\n{}", self.stdout, self.stderr);
        assert_eq!(self.code, code, "{}", self.stderr);
        for word in words {
            assert!(self.stderr.to_lowercase().contains(&word.to_lowercase()), "no {word:?} in {}", self.stderr);
        }
    }
}
