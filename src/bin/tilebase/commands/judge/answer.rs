use std::{
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use tilebase::{
    Order,
    internal::{Fault, Options, Origin, Puzzle, Reader, Sink, Source},
};

use super::presets::Preset;
use crate::{
    commands::shared::{
        flags::{GoalFlags, PuzzleFlags},
        solvers::Setting,
    },
    status::Status,
    write::output::{self, Output},
};

pub fn run(preset: &'static Preset, file: &Path, tables: &[PathBuf], _threads: Option<NonZeroUsize>) -> Result<Status> {
    let goal = GoalFlags { goal: preset.goal.map(String::from), size: Some(preset.size.parse()?) };
    let flags = PuzzleFlags { goal, tables: tables.to_vec() };
    let setting = Setting::new(&flags, Default::default())?;
    let options = Options { size: setting.size, pairs: preset.goal.is_none(), ..Options::default() };
    let source = Source::open(file).with_context(|| output::file_name(file))?;

    let mut judge = Judge { preset, order: preset.order.parse()?, setting, case: 0, output: Output::default() };
    let result = Reader::new(&options, &mut judge).scan(source, preset.counted);
    judge.output.flush().and(result).map(|()| Status::Done)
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
