//! The docs and the help, run for real.

#![cfg(unix)]

use std::{env, fs, os::unix::fs::symlink, path::Path, process::Command};

use crate::run::{BINARY, folder_with, run};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    page.split("```").skip(1).step_by(2).filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

/// Runs each `$` line of a page's `console` blocks in one folder, and compares all that it prints.
fn run_examples(page: &str) {
    let folder = folder_with(&[]);
    for name in ["data", "examples"] {
        symlink(Path::new(ROOT).join(name), folder.path().join(name)).unwrap();
    }
    let path = format!("{}:{}", Path::new(BINARY).parent().unwrap().display(), env::var("PATH").unwrap());
    let text = fs::read_to_string(Path::new(ROOT).join(page)).unwrap();
    let transcripts: String = blocks(&text, "console").map(|block| format!("\n{}", block.trim_end())).collect();
    assert!(!transcripts.is_empty(), "{page} has no example");
    for example in transcripts.split("\n$ ").skip(1) {
        let (line, expected) = example.split_once('\n').unwrap_or((example, ""));
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("exec 2>&1; {line}")]).env("PATH", &path).env("COLUMNS", "80");
        let output = shell
            .current_dir(if line.starts_with("cargo ") { Path::new(ROOT) } else { folder.path() })
            .output()
            .unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stdout).trim_end(), expected.trim_end(), "{page}: {line}");
    }
}

#[test]
fn the_examples_print_what_the_docs_show() {
    run_examples("README.md");
    for page in fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|page| page.unwrap().path()) {
        let has_examples = fs::read_to_string(&page).is_ok_and(|text| text.contains("```console"));
        if has_examples && !page.ends_with("embedding.md") && !page.ends_with("python.md") {
            run_examples(page.to_str().unwrap());
        }
    }
}

#[test]
#[ignore = "needs a C compiler, Node, SQLite, and Python with the package installed"]
fn the_embedding_examples_print_what_the_docs_show() {
    run_examples("docs/embedding.md");
    run_examples("docs/python.md");
}

#[test]
fn the_code_in_the_embedding_guide_is_that_of_the_examples() {
    let page = concat!(
        include_str!("../../docs/embedding.md"),
        include_str!("../../docs/games.md"),
        include_str!("../../docs/python.md")
    );
    let files = fs::read_dir(Path::new(ROOT).join("examples")).unwrap();
    let examples: Vec<String> = files.filter_map(|file| fs::read_to_string(file.unwrap().path()).ok()).collect();
    let code: Vec<&str> =
        ["rust", "c", "js", "python"].into_iter().flat_map(|language| blocks(page, language)).collect();
    assert_eq!(code.len(), examples.len());
    code.iter().for_each(|code| assert!(examples.iter().any(|example| example.contains(code)), "{code}"));
}

#[test]
fn every_subcommand_has_examples_a_manual_section_and_completions() {
    let (manual, completions) = (run("man", "").stdout, run("completions fish", "").stdout);
    for name in [
        "query",
        "solve",
        "check",
        "audit",
        "nodes",
        "sample",
        "draw",
        "stats",
        "generate",
        "verify",
        "export",
        "judge",
        "completions",
        "man",
    ] {
        assert!(run(&format!("{name} --help"), "").stdout.contains(&format!("Examples:\n  tilebase {name}")), "{name}");
        assert!(manual.contains(&format!(".SH \"TILEBASE {}\"", name.to_uppercase())), "{name}");
        assert!(completions.contains(&format!("-a \"{name}\"")), "{name}");
    }
}
