//! The command line: arguments in, library calls, output. One file for each subcommand; `batch`, `collect`,
//! `flags`, `records` and `setting` are what several have in common.

mod apply;
mod audit;
mod batch;
mod check;
mod collect;
mod draw;
mod export;
mod flags;
mod generate;
mod judge;
mod manual;
mod nodes;
mod other_goal;
mod query;
mod records;
mod sample;
mod setting;
mod shorten;
mod solve;
mod stats;
mod verify;

use std::{env, ffi::OsString, num::NonZeroUsize, process::ExitCode};

use anyhow::Result;
use clap::{Args, CommandFactory, Parser, Subcommand};

use crate::{status::Status, write::output};

/// Exact distances and optimal solutions for sliding puzzles, from 2x2 to 100x100
#[derive(Parser)]
#[command(version, max_term_width = 100, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Use at most N threads; the output is the same for any N [default: all cores]
    #[arg(long, global = true, value_name = "N", display_order = 100)]
    threads: Option<NonZeroUsize>,
}

const EXAMPLES: &str = "\
Examples:
  tilebase query 123406758
  tilebase solve --show '1 2 3/4 0 6/7 5 8'
  tilebase query --goal snail --annotate boards.csv

Exit status:
  0  done; -1 is an answer
  1  a negative verdict from check, audit, judge --run or verify
  2  bad usage, bad input, a board too far for an exact answer, or a table that can't be used";

#[derive(Subcommand)]
enum Command {
    Query(query::Args),
    Solve(solve::Args),
    Check(check::Args),
    Apply(apply::Args),
    Shorten(shorten::Args),
    Audit(audit::Args),
    Nodes(nodes::Args),
    Sample(sample::Args),
    Draw(draw::Args),
    Stats(stats::Args),
    Generate(generate::Args),
    Verify(verify::Args),
    Export(export::Args),
    Judge(judge::Args),
    Completions(manual::Completions),
    Man(manual::Man),
}

pub fn main() -> ExitCode {
    let status = run(parse()).unwrap_or_else(|error| {
        if output::is_closed(&error) {
            return Status::Done;
        }
        output::tell(format_args!("{error:#}"));
        Status::Failed
    });
    ExitCode::from(status as u8)
}

/// To set up the flags of every subcommand takes longer than one answer, so those that scripts call once for each board
/// are first tried alone. Help, errors and `--threads` are left to the whole parser.
fn parse() -> Cli {
    fn alone<A: Args>() -> Option<A> {
        let mut matches = A::augment_args(clap::Command::new("")).try_get_matches_from(arguments().skip(1)).ok()?;
        A::from_arg_matches_mut(&mut matches).ok()
    }
    let command = match arguments().nth(1).as_ref().and_then(|name| name.to_str()) {
        Some("query") => alone().map(Command::Query),
        Some("solve") => alone().map(Command::Solve),
        Some("check") => alone().map(Command::Check),
        _ => None,
    };
    command.map_or_else(|| Cli::parse_from(arguments()), |command| Cli { command, threads: None })
}

/// A board that starts with `-1` would be taken for a flag, and a space before it does no harm.
fn arguments() -> impl Iterator<Item = OsString> {
    let mut is_ours = true;
    env::args_os().map(move |argument| {
        is_ours &= argument != "--run";
        match argument.as_encoded_bytes() {
            [b'-', b'1', next, ..] if is_ours && b" \t,;/|\n".contains(next) => {
                [" ".as_ref(), &*argument].into_iter().collect()
            }
            _ => argument,
        }
    })
}

fn run(Cli { command, threads }: Cli) -> Result<Status> {
    match command {
        Command::Query(args) => args.run(threads),
        Command::Solve(args) => args.run(threads),
        Command::Check(args) => args.run(threads),
        Command::Apply(args) => args.run(threads),
        Command::Shorten(args) => args.run(threads),
        Command::Audit(args) => args.run(threads),
        Command::Nodes(args) => args.run(threads),
        Command::Sample(args) => args.run(threads),
        Command::Draw(args) => args.run(threads),
        Command::Stats(args) => args.run(threads),
        Command::Generate(args) => args.run(threads),
        Command::Verify(args) => args.run(threads),
        Command::Export(args) => args.run(),
        Command::Judge(args) => args.run(threads),
        Command::Completions(args) => args.run(Cli::command()),
        Command::Man(args) => args.run(Cli::command()),
    }
}
