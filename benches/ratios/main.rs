//! Every speed and memory figure, each beside its reference in the same run. `cargo bench -- GROUP...` runs some.
//!
//! The harness is our own because most references are outside programs, timed in turns with ours.

mod baseline;
mod beam;
mod boards;
mod commands;
mod engine;
mod fifteen;
mod formats;
mod library;
mod limits;
mod measure;
mod other_build;
mod puzzles;
mod query;
mod sizes;
mod solve;
mod twenty_four;

const GROUPS: [(&str, fn()); 19] = [
    ("library", library::run),
    ("query", query::run),
    ("formats", formats::run),
    ("commands", commands::run),
    ("solve", solve::run),
    ("engine", engine::run),
    ("other-build", other_build::run),
    ("fifteen", fifteen::run),
    ("twenty-four", twenty_four::run),
    ("fifty", twenty_four::all_fifty),
    ("puzzles", puzzles::run),
    ("antipodes", puzzles::antipodes),
    ("limits", limits::run),
    ("beam", beam::run),
    ("highest", beam::highest),
    ("efforts", beam::efforts),
    ("python", library::python),
    ("sizes", sizes::run),
    ("peer", sizes::against_peer),
];

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    // `cargo test --all-targets` runs this too, without the flag and without optimisation.
    if !arguments.iter().any(|argument| argument == "--bench") {
        return;
    }
    let wanted: Vec<&str> =
        arguments.iter().map(String::as_str).filter(|argument| !argument.starts_with('-')).collect();
    let names = GROUPS.map(|(name, _)| name);
    assert!(wanted.iter().all(|name| names.contains(name)), "the groups are {names:?}");
    // The 50 and the antipodes take long, so they run only when they are named.
    let is_wanted = |name: &str| wanted.contains(&name) || wanted.is_empty() && !["fifty", "antipodes"].contains(&name);
    for (name, run) in GROUPS.into_iter().filter(|(name, _)| is_wanted(name)) {
        println!("\n{name}");
        run();
    }
}
