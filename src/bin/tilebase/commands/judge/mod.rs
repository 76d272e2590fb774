mod answer;
mod presets;
mod stress;

use std::{num::NonZeroUsize, path::PathBuf};

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use presets::{PRESETS, Preset};

use crate::{status::Status, write::output};

/// Read an online-judge problem's input, and print exactly what it asks for; or test a program on it
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The problem
    #[arg(value_name = "NAME", value_parser = preset_parser(), ignore_case = true, required_unless_present = "list")]
    preset: Option<&'static Preset>,

    /// The problem's input
    #[arg(default_value = "-")]
    file: PathBuf,

    /// List the problems
    #[arg(long, conflicts_with = "preset")]
    list: bool,

    /// Answer from this table; repeat it to serve more goals
    #[arg(long = "table", value_name = "FILE")]
    tables: Vec<PathBuf>,

    #[command(flatten)]
    stress: stress::Flags,
}

const EXAMPLES: &str = "\
Examples:
  tilebase judge --list
  echo '2 3 4 1 5 x 7 6 8' | tilebase judge poj1077
  tilebase judge boj1525 input.txt | diff - my-output.txt
  tilebase judge poj1077 -n 500 --run python3 solution.py";

fn preset_parser() -> impl TypedValueParser<Value = &'static Preset> {
    PossibleValuesParser::new(PRESETS.iter().map(|preset| preset.name))
        .try_map(|name| PRESETS.iter().find(|preset| preset.name.eq_ignore_ascii_case(&name)).ok_or("no such problem"))
}

impl Args {
    pub fn run(&self, threads: Option<NonZeroUsize>) -> Result<Status> {
        let Some(preset) = self.preset else {
            return output::print(PRESETS.iter().map(describe).collect::<String>()).map(|()| Status::Done);
        };
        if self.stress.has_program() {
            return self.stress.run(preset);
        }
        answer::run(preset, &self.file, &self.tables, threads)
    }
}

fn describe(preset: &Preset) -> String {
    let Preset { name, size, input, .. } = preset;
    let answer = preset.solved.trim_end().replace('\n', ", ").replace(['{', '}'], "").replace("case", "k");
    let answer = answer.replace("PATH", "path in capitals");
    format!("{name:<16}{size}  {:<13}{input:<36}{answer}\n", preset.goal.unwrap_or("given goal"))
}
