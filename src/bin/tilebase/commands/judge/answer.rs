//! Reads a problem's input, and prints what the problem asks for.

use std::{
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use tilebase::{Ask, Batch, Move, Notation, Order, ReadOptions, Shape, internal::read::Framing};

use super::presets::Preset;
use crate::{
    commands::{batch::BatchRun, flags::GoalFlags, setting::Setting},
    run::{Answers, Pace, Question, Source},
    status::Status,
    write::output::{file_name, push_number},
};

pub fn run(preset: &'static Preset, file: &Path, tables: &[PathBuf], threads: Option<NonZeroUsize>) -> Result<Status> {
    let goal = GoalFlags { goal: preset.goal.map(String::from), size: Some(preset.size.parse()?) };
    let setting = &Setting::new(&goal, tables, &Default::default(), threads)?;
    let options = ReadOptions { size: setting.size, pairs: preset.goal.is_none(), ..ReadOptions::default() };
    let source = Source::open(file).with_context(|| file_name(file))?;
    setting.check_served()?;
    let question = &Judge {
        preset,
        order: preset.order.parse()?,
        solved: parts(preset.solved),
        unsolvable: parts(preset.unsolvable),
        setting,
    };
    let batch_run = BatchRun { question, setting, report: None, answer_column: None, threads };
    batch_run
        .run_with(&options, |run| run.source(source, Framing::Cells { is_counted: preset.counted }, true))
        .map(Status::from)
}

/// A piece of a preset's answer.
#[derive(PartialEq)]
enum Part {
    Text(&'static str),
    Case,
    /// The distance, plus this.
    Distance(i64),
    Path {
        in_capitals: bool,
    },
}

fn parts(template: &'static str) -> Vec<Part> {
    let part = |piece: &'static str| match piece {
        "case" => Part::Case,
        "distance" => Part::Distance(0),
        "steps" => Part::Distance(1),
        "path" => Part::Path { in_capitals: false },
        "PATH" => Part::Path { in_capitals: true },
        text => Part::Text(text),
    };
    template.split(['{', '}']).filter(|piece| !piece.is_empty()).map(part).collect()
}

struct Judge<'a> {
    preset: &'static Preset,
    order: Order,
    solved: Vec<Part>,
    unsolvable: Vec<Part>,
    setting: &'a Setting<'a>,
}

impl Question for Judge<'_> {
    fn answer(&self, batch: Batch<'_>, answers: &mut Answers<'_, '_>) -> Result<()> {
        let records = self.setting.records(batch)?;
        if self.solved.iter().any(|part| matches!(part, Part::Path { .. })) {
            return records.replies(Ask::default().with_path(self.order), answers, |index, reply, answers| {
                if let Some(bounds) = reply.bounds.filter(|_| reply.is_too_far) {
                    return records.refuse(index, bounds, answers);
                }
                let distance = reply.path.map_or(-1, |path| path.len() as i64);
                self.write(batch.number + index as u64, distance, reply.path.unwrap_or_default(), &mut answers.bytes);
                Ok(())
            });
        }
        records.distances(answers, |first, distances, bytes| {
            let cases = (batch.number + first as u64..).zip(distances.iter());
            cases.for_each(|(case, distance)| self.write(case, distance.into(), &[], bytes));
            Ok(())
        })
    }

    fn pace(&self, shape: Shape) -> Pace {
        let is_numbered = self.solved.contains(&Part::Case) || !self.preset.between_cases.is_empty();
        self.setting.pace(shape, if is_numbered { Pace::InOrder } else { Pace::Wordy })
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
                Part::Path { in_capitals } => {
                    let start = bytes.len();
                    Notation::Blank.spell(path, std::iter::empty, bytes);
                    if in_capitals {
                        bytes[start..].make_ascii_uppercase();
                    }
                }
            }
        }
    }
}
