//! Reads a problem's input, and prints what the problem asks for.

use std::{
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use tilebase::{Move, Order};

use super::presets::Preset;
use crate::{
    commands::narrow::Batch,
    commands::{
        batch::Job,
        flags::GoalFlags,
        setting::Setting,
        solvers::{Solvers, Wanted},
    },
    read::{Layout, Options},
    run::{Answers, Pace, Question, Source},
    status::Status,
    write::{
        moves::push_letters,
        output::{file_name, push_number},
    },
};

pub fn run(preset: &'static Preset, file: &Path, tables: &[PathBuf], threads: Option<NonZeroUsize>) -> Result<Status> {
    let goal = GoalFlags { goal: preset.goal.map(String::from), size: Some(preset.size()?) };
    let setting = Setting::new(&goal, tables, Default::default())?;
    let options = Options { size: setting.size.map(Into::into), pairs: preset.goal.is_none(), ..Options::default() };
    let source = Source::open(file).with_context(|| file_name(file))?;
    let question = &Judge {
        preset,
        order: preset.order.parse()?,
        solved: parts(preset.solved),
        unsolvable: parts(preset.unsolvable),
        solvers: Solvers::new(&setting, threads)?,
    };
    let job = Job { question, setting: &setting, report: None, answer_column: None, threads };
    job.run_with(&options, |run| run.source(source, Layout::Cells { is_counted: preset.counted }, true))
        .map(Status::from)
}

/// A piece of a preset's answer.
#[derive(PartialEq)]
enum Part {
    Text(&'static str),
    Case,
    /// The distance, plus this.
    Distance(i64),
    /// With these letters for up, down, left and right.
    Path(&'static [u8; 4]),
}

fn parts(template: &'static str) -> Vec<Part> {
    let part = |piece: &'static str| match piece {
        "case" => Part::Case,
        "distance" => Part::Distance(0),
        "steps" => Part::Distance(1),
        "path" => Part::Path(b"udlr"),
        "PATH" => Part::Path(b"UDLR"),
        text => Part::Text(text),
    };
    template.split(['{', '}']).filter(|piece| !piece.is_empty()).map(part).collect()
}

struct Judge<'a> {
    preset: &'static Preset,
    order: Order,
    solved: Vec<Part>,
    unsolvable: Vec<Part>,
    solvers: Solvers<'a>,
}

impl Question for Judge<'_> {
    fn answer(&self, batch: crate::read::Batch<'_>, answers: &mut Answers<'_, '_>) -> Result<()> {
        let batch = Batch::new(batch)?;
        if self.solved.iter().any(|part| matches!(part, Part::Path(_))) {
            let wanted = Wanted { path: Some(self.order), ..Wanted::default() };
            return self.solvers.solutions(batch, wanted, answers, |index, solution, bytes| {
                let distance = solution.path.map_or(-1, |path| path.len() as i64);
                self.write(batch.number + index as u64, distance, solution.path.unwrap_or_default(), bytes);
            });
        }
        self.solvers.distances(batch, answers, |part, distances, bytes| {
            (part.number..).zip(distances).for_each(|(case, &distance)| self.write(case, distance.into(), &[], bytes));
            Ok(())
        })
    }

    fn pace(&self, size: tilebase::Shape) -> Pace {
        let is_numbered = self.solved.contains(&Part::Case) || !self.preset.between_cases.is_empty();
        if is_numbered { Pace::InOrder } else { Pace::Wordy }.at(size)
    }
}

impl Judge<'_> {
    #[inline]
    fn write(&self, case: u64, distance: i64, path: &[Move], bytes: &mut Vec<u8>) {
        if case > 1 {
            bytes.extend(self.preset.between_cases.bytes());
        }
        for part in if distance < 0 { &self.unsolvable } else { &self.solved } {
            match *part {
                Part::Text(text) => bytes.extend_from_slice(text.as_bytes()),
                Part::Case => push_number(bytes, case as i64),
                Part::Distance(added) => push_number(bytes, distance + added),
                Part::Path(letters) => push_letters(path, letters, bytes),
            }
        }
    }
}
