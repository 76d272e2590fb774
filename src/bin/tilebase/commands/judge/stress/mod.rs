//! Runs a contestant's program on a problem's cases, until it fails one.

mod cases;
mod family;
mod marking;
mod program;

use std::{ffi::OsString, fmt::Write, time::Duration};

use anyhow::Result;
use marking::Paper;
use program::{Ending, OUTPUT_LIMIT, Program, Run};
use tilebase::Engine;

use super::presets::Preset;
use crate::{
    status::Status,
    write::{
        output::{self, counted},
        terminal,
    },
};

/// Enough to catch what a program carries over from case to case, and few enough to read when it fails.
const CASES_A_RUN: usize = 5;

#[derive(clap::Args)]
#[command(next_help_heading = "Testing a program")]
pub struct Flags {
    /// Test on this many cases
    #[arg(short = 'n', value_name = "CASES", default_value_t = 100, requires = "run")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    cases: u32,

    /// The same seed gives the same cases
    #[arg(long, value_name = "S", default_value_t = 0, requires = "run")]
    seed: u64,

    /// The time that one run may take
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = parse_seconds, requires = "run")]
    timeout: Duration,

    /// Start this program on the problem's inputs, and exit 1 if it fails one; all that follows are its arguments
    #[arg(long, value_name = "PROGRAM", num_args = 1.., allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["file", "list", "tables"])]
    run: Vec<OsString>,
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a number of seconds above 0, such as 2 or 0.5")
}

impl Flags {
    pub fn has_program(&self) -> bool {
        !self.run.is_empty()
    }

    pub fn run(&self, preset: &Preset) -> Result<Status> {
        let engine = Engine::default();
        let cases = cases::draw(&engine, preset, self.cases as usize, self.seed)?;
        let program = Program::new(&self.run, self.timeout)?;
        let runs = cases.chunks(if preset.has_many_cases { CASES_A_RUN } else { 1 });
        let run_count = runs.len() as u64;
        let progress = terminal::progress_bar(self.cases.into(), true);
        let mut passed = 0;
        for cases in runs {
            let paper = Paper::new(&engine, preset, cases)?;
            let run = program.run(&paper.input())?;
            if let Some(fault) = self.fault(&paper, &run) {
                progress.finish_and_clear();
                let headline = format!("{fault}, after {} passed", counted(passed, "case"));
                // The verdict stands even if nobody reads the report to its end.
                if let Err(error) = output::print(report(&headline, &paper, &run)) {
                    output::tell(format_args!("{error:#}"));
                }
                return Ok(Status::NegativeVerdict);
            }
            passed += cases.len() as u64;
            progress.set_position(passed);
        }
        progress.finish_and_clear();
        output::print(format!("passed {} in {}\n", counted(passed, "case"), counted(run_count, "run")))?;
        Ok(Status::Done)
    }

    fn fault(&self, paper: &Paper<'_>, run: &Run) -> Option<String> {
        match run.ending {
            Ending::TimedOut => Some(format!("time-out: no end within {} s", self.timeout.as_secs_f64())),
            Ending::Flooded => Some(format!("flood of output: more than {} MiB", OUTPUT_LIMIT >> 20)),
            Ending::Exited(status) if !status.success() => Some(format!("crash: {status}")),
            Ending::Exited(_) => paper.mark(&String::from_utf8_lossy(&run.output)).err(),
        }
    }
}

fn report(headline: &str, paper: &Paper<'_>, run: &Run) -> String {
    let mut report = format!("{headline}\n--- input\n{}", paper.input());
    let _ = write!(report, "--- expected{}\n{}", paper.alternatives(), paper.expected());
    let _ = write!(report, "--- actual\n{}", shown(&run.output));
    if !run.errors.is_empty() {
        let _ = write!(report, "--- standard error\n{}", shown(&run.errors));
    }
    report
}

/// The start of what a program printed, as whole lines that are safe for a terminal.
fn shown(bytes: &[u8]) -> String {
    const LINES: usize = 40;
    const WIDTH: usize = 200;
    let text = String::from_utf8_lossy(bytes);
    let mut lines = text.lines();
    let mut shown = String::new();
    for line in lines.by_ref().take(LINES) {
        let mut symbols = line.chars();
        for symbol in symbols.by_ref().take(WIDTH) {
            if symbol.is_control() && symbol != '\t' || symbol == '\u{FEFF}' {
                shown.extend(symbol.escape_default());
            } else {
                shown.push(symbol);
            }
        }
        shown += if symbols.next().is_some() { "...\n" } else { "\n" };
    }
    if lines.next().is_some() {
        shown += "...\n";
    }
    shown
}
