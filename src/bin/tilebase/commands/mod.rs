//! The command line: arguments in, library calls, output. One file for each subcommand, and `shared` for the rest.

mod check;
mod export;
mod generate;
mod judge;
mod manual;
mod query;
mod sample;
mod shared;
mod solve;
mod stats;
mod verify;

use std::{io, num::NonZeroUsize, process::ExitCode};

use anyhow::Result;
use clap::{Parser, Subcommand};

use crate::status::Status;

/// Exact distances and optimal solutions for sliding puzzles, from a complete table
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
  1  a negative verdict from check or verify
  2  bad usage, bad input, or a table that can't be used";

#[derive(Subcommand)]
enum Command {
    Query(query::Args),
    Solve(solve::Args),
    Check(check::Args),
    Sample(sample::Args),
    Stats(stats::Args),
    Generate(generate::Args),
    Verify(verify::Args),
    Export(export::Args),
    Judge(judge::Args),
    Completions(manual::Completions),
    Man(manual::Man),
}

pub fn main() -> ExitCode {
    let status = run(Cli::parse()).unwrap_or_else(|error| {
        if error.downcast_ref().is_some_and(|error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe) {
            return Status::Done;
        }
        shared::output::tell(format_args!("{error:#}"));
        Status::Failed
    });
    ExitCode::from(status as u8)
}

fn run(Cli { command, threads }: Cli) -> Result<Status> {
    match command {
        Command::Query(args) => args.run(threads),
        Command::Solve(args) => args.run(threads),
        Command::Check(args) => args.run(threads),
        Command::Sample(args) => args.run(),
        Command::Stats(args) => args.run(),
        Command::Generate(args) => args.run(threads),
        Command::Verify(args) => args.run(threads),
        Command::Export(args) => args.run(),
        Command::Judge(args) => args.run(threads),
        Command::Completions(args) => args.run(),
        Command::Man(args) => args.run(),
    }
}
