mod presets;

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use presets::{PRESETS, Preset};
use tilebase::{
    Order,
    internal::{Fault, Options, Origin, Puzzle, Reader, Sink, Source},
};

use super::{
    Status,
    shared::{
        flags::{GoalFlags, PuzzleFlags},
        output::{self, Output},
        solvers::Setting,
    },
};

/// Read an online-judge problem's input, and print exactly what it asks for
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
}

const EXAMPLES: &str = "\
Examples:
  tilebase judge --list
  echo '2 3 4 1 5 x 7 6 8' | tilebase judge poj1077
  tilebase judge boj1525 input.txt | diff - my-output.txt";

fn preset_parser() -> impl TypedValueParser<Value = &'static Preset> {
    PossibleValuesParser::new(PRESETS.iter().map(|preset| preset.name))
        .try_map(|name| PRESETS.iter().find(|preset| preset.name.eq_ignore_ascii_case(&name)).ok_or("no such problem"))
}

impl Args {
    pub fn run(&self) -> Result<Status> {
        let Some(preset) = self.preset else {
            return output::print(PRESETS.iter().map(describe).collect::<String>()).map(|()| Status::Done);
        };
        let goal = GoalFlags { goal: preset.goal.map(String::from), size: Some(preset.size.parse()?) };
        let flags = PuzzleFlags { goal, tables: self.tables.clone() };
        let setting = Setting::new(&flags, Default::default())?;
        let options = Options { size: setting.size, pairs: preset.goal.is_none(), ..Options::default() };
        let source = Source::open(&self.file).with_context(|| output::file_name(&self.file))?;

        let mut judge = Judge { preset, order: preset.order.parse()?, setting, case: 0, output: Output::default() };
        let result = Reader::new(&options, &mut judge).scan(source, preset.counted);
        judge.output.flush().and(result).map(|()| Status::Done)
    }
}

fn describe(preset: &Preset) -> String {
    let Preset { name, size, input, .. } = preset;
    let answer = preset.solved.trim_end().replace('\n', ", ").replace(['{', '}'], "").replace("case", "k");
    format!("{name:<16}{size}  {:<13}{input:<36}{answer}\n", preset.goal.unwrap_or("given goal"))
}

struct Judge<'a> {
    preset: &'static Preset,
    order: Order,
    setting: Setting<'a>,
    case: u64,
    output: Output,
}

impl Sink for Judge<'_> {
    fn puzzle(&mut self, puzzle: &Puzzle<'_>, _origin: Origin<'_>) -> Result<()> {
        let answer = match self.setting.for_puzzle(puzzle)?.solutions(&puzzle.start, self.order)?.next().transpose()? {
            Some(path) => (self.preset.solved.replace("{path}", &path.to_string()))
                .replace("{distance}", &path.len().to_string())
                .replace("{steps}", &(path.len() + 1).to_string()),
            None => self.preset.unsolvable.into(),
        };
        if self.case > 0 {
            self.output.bytes.extend(self.preset.between_cases.bytes());
        }
        self.case += 1;
        self.output.bytes.extend(answer.replace("{case}", &self.case.to_string()).bytes());
        self.output.flush_if_full()
    }

    fn refused(&mut self, fault: &Fault, _origin: Origin<'_>) -> Result<()> {
        Err(fault.clone().into())
    }

    fn pause(&mut self, _position: u64, _len: Option<u64>) -> Result<()> {
        self.output.flush()
    }
}
