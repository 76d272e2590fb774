mod explain;

use std::{io::Write, num::NonZeroUsize};

use anyhow::{Result, ensure};
use explain::{Explainer, counting_start};
use tilebase::{Batch, Bounds, Distances, Shape};

use super::{
    batch::{BatchFlags, BatchRun},
    flags::{LimitFlags, RuleFlags},
    other_goal,
    records::Records,
    setting::Setting,
};
use crate::{
    run::{Answers, Pace, Question},
    status::Status,
    write::{
        bounds,
        distances::DistanceLines,
        report::{Report, Value},
    },
};

/// Print the least number of moves for each board, or -1 if it is unsolvable
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Print only whether each board can reach the goal, as true or false; this is instant at any size
    #[arg(long, help_heading = "Output", conflicts_with_all = ["count_start", "explain", "limit"])]
    solvable: bool,

    /// Count the start as step 1, so print the distance plus 1
    #[arg(long, help_heading = "Output")]
    count_start: bool,

    /// Answer in words, and say why a board is unsolvable
    #[arg(long, help_heading = "Output")]
    explain: bool,

    #[command(flatten)]
    batch: BatchFlags,

    #[command(flatten)]
    rules: RuleFlags,

    #[command(flatten)]
    limit: LimitFlags,
}

const EXAMPLES: &str = "\
Examples:
  tilebase query 123406758 '8 6 7/2 5 4/3 0 1'
  tilebase query --pairs --count-start 283164705 123804765
  tilebase query --explain 134802765
  tilebase query --solvable --size 10x10 levels.txt
  tilebase query --metric mtm --goal '1 2 3 4/? ? ? ?/? ? ? ?/? ? ? ?' scrambles.txt
  tilebase query --effort 3 levels.txt
  tilebase query --goal blank-first --annotate boards.csv";

impl Args {
    pub fn run(&self, threads: Option<NonZeroUsize>) -> Result<Status> {
        ensure!(
            !self.explain || self.batch.report.is_text(),
            "--explain gives text, so it goes with no --format or --annotate"
        );
        let setting = &self.batch.setting(threads)?.under(&self.rules)?;
        if !self.solvable {
            setting.check_served()?;
        }
        let report = if self.limit.is_given() {
            self.batch.report(&bounds::FIELDS)
        } else {
            self.batch.report(&[if self.solvable { "solvable" } else { "distance" }])
        };
        let report = report.as_ref();
        let question = &Query { args: self, setting, report, lines: DistanceLines::new(self.count_start) };
        BatchRun { question, setting, report, answer_column: None, threads }
            .run(&self.batch.input)
            .inspect(other_goal::tell)
            .map(Status::from)
    }
}

struct Query<'a> {
    args: &'a Args,
    setting: &'a Setting<'a>,
    report: Option<&'a Report>,
    lines: DistanceLines,
}

impl Question for Query<'_> {
    fn answer(&self, batch: Batch<'_>, answers: &mut Answers<'_, '_>) -> Result<()> {
        let records = self.setting.records(batch)?;
        other_goal::count(&records, &mut answers.tally)?;
        if self.args.solvable {
            return self.write_solvable(&records, &mut answers.bytes);
        }
        if self.args.limit.is_given() {
            return records.replies(self.args.limit.ask(), answers, |index, reply, answers| {
                self.write_bounds(&records, index, reply.bounds, &mut answers.bytes)
            });
        }
        records.distances(answers, |first, distances, bytes| self.write_distances(&records, first, distances, bytes))
    }

    fn pace(&self, shape: Shape) -> Pace {
        let pace = match self.report {
            _ if self.args.explain => Pace::InOrder,
            Some(_) => Pace::Wordy,
            None => Pace::Brief,
        };
        if self.args.solvable { pace } else { self.setting.pace(shape, pace) }
    }
}

impl Query<'_> {
    fn write_solvable(&self, records: &Records<'_>, bytes: &mut Vec<u8>) -> Result<()> {
        for (index, solvable) in records.solvable()?.into_iter().enumerate() {
            match self.report {
                Some(report) => {
                    report.answer(records.tiles(index), &[Value::Flag(solvable)], records.batch.origin(index), bytes)
                }
                None => {
                    // Half of all boards are solvable, so a branch would be mispredicted.
                    bytes.extend_from_slice([b"false\n", b"true\n "][usize::from(solvable)]);
                    bytes.truncate(bytes.len() - usize::from(solvable));
                }
            }
        }
        Ok(())
    }

    fn write_distances(
        &self,
        records: &Records<'_>,
        first: usize,
        distances: Distances<'_>,
        bytes: &mut Vec<u8>,
    ) -> Result<()> {
        if self.report.is_none() && !self.args.explain {
            self.lines.push(distances, bytes);
            return Ok(());
        }
        for (index, distance) in (first..).zip(distances.iter()) {
            let distance = u32::try_from(distance).ok();
            if let Some(report) = self.report {
                let steps = Value::distance(distance.map(|moves| moves + u32::from(self.args.count_start)));
                report.answer(records.tiles(index), &[steps], records.batch.origin(index), bytes);
            } else {
                self.explain(records, index, distance.map(|lower| Bounds { lower, upper: Some(lower) }), bytes)?;
            }
        }
        Ok(())
    }

    fn write_bounds(
        &self,
        records: &Records<'_>,
        index: usize,
        moves: Option<Bounds>,
        bytes: &mut Vec<u8>,
    ) -> Result<()> {
        let steps = if self.args.count_start { moves.map(counting_start) } else { moves };
        match (self.report, steps) {
            (Some(report), _) => {
                report.answer(records.tiles(index), &bounds::values(steps), records.batch.origin(index), bytes)
            }
            _ if self.args.explain => self.explain(records, index, moves, bytes)?,
            (None, Some(steps)) => writeln!(bytes, "{steps}")?,
            (None, None) => bytes.extend_from_slice(b"-1\n"),
        }
        Ok(())
    }

    fn explain(&self, records: &Records<'_>, index: usize, moves: Option<Bounds>, bytes: &mut Vec<u8>) -> Result<()> {
        let ((start, goal), number) = (records.grids(index)?, records.batch.number + index as u64);
        let explainer = Explainer { engine: &self.setting.engine, count_start: self.args.count_start };
        bytes.extend(explainer.explain(number, &start, &goal, moves)?.bytes());
        Ok(())
    }
}
