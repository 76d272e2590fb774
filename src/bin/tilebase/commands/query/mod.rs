mod explain;

use std::num::NonZeroUsize;

use anyhow::{Result, ensure};
use tilebase::Board;

use super::{
    batch::{BatchFlags, Job},
    solvers::Solvers,
};
use crate::{
    commands::narrow::Batch,
    run::{Answers, Pace, Question},
    status::Status,
    write::{
        distances::DistanceLines,
        report::{Report, Value},
    },
};

/// Print the least number of moves for each board, or -1 if it is unsolvable
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Count the start as step 1, so print the distance plus 1
    #[arg(long, help_heading = "Output")]
    count_start: bool,

    /// Answer in words, and say why a board is unsolvable
    #[arg(long, help_heading = "Output")]
    explain: bool,

    #[command(flatten)]
    batch: BatchFlags,
}

const EXAMPLES: &str = "\
Examples:
  tilebase query 123406758 '8 6 7/2 5 4/3 0 1'
  tilebase query --pairs --count-start 283164705 123804765
  tilebase query --explain 134802765
  tilebase query --goal blank-first --annotate boards.csv";

impl Args {
    pub fn run(&self, threads: Option<NonZeroUsize>) -> Result<Status> {
        ensure!(
            !self.explain || self.batch.report.is_text(),
            "--explain gives text, so it goes with no --format or --annotate"
        );
        let setting = self.batch.setting()?;
        let report = self.batch.report(&["distance"]);
        let report = report.as_ref();
        let lines = DistanceLines::new(self.count_start);
        let question = &Query { args: self, solvers: Solvers::new(&setting, threads)?, report, lines };
        Job { question, setting: &setting, report, answer_column: None, threads }
            .run(&self.batch.input)
            .map(Status::from)
    }
}

struct Query<'a> {
    args: &'a Args,
    solvers: Solvers<'a>,
    report: Option<&'a Report>,
    lines: DistanceLines,
}

impl Question for Query<'_> {
    fn answer(&self, batch: crate::read::Batch<'_>, answers: &mut Answers<'_, '_>) -> Result<()> {
        let batch = Batch::new(batch)?;
        self.solvers.distances(batch, answers, |part, distances, bytes| self.write(part, distances, bytes))
    }

    fn pace(&self, size: tilebase::Shape) -> Pace {
        match self.report {
            _ if self.args.explain => Pace::InOrder,
            Some(_) => Pace::Wordy,
            None => Pace::Brief,
        }
        .at(size)
    }
}

impl Query<'_> {
    fn write(&self, batch: Batch<'_>, distances: &[i8], bytes: &mut Vec<u8>) -> Result<()> {
        if self.report.is_none() && !self.args.explain {
            self.lines.push(distances, bytes);
            return Ok(());
        }
        let goals = self.solvers.goals(batch)?;
        for (index, &distance) in distances.iter().enumerate() {
            let question = [batch.start(index), goals.cells(index)];
            let distance = u8::try_from(distance).ok();
            if let Some(report) = self.report {
                let steps = Value::distance(distance.map(|moves| moves + u8::from(self.args.count_start)));
                report.answer(question, &[steps], batch.origin(index), bytes);
            } else {
                let start = Board::new(batch.size, question[0])?;
                let boards = [start, Board::new(batch.size, question[1])?];
                // A goal that no table serves is not mentioned.
                let distance_to =
                    |other: &Board| Ok(self.solvers.for_goal(other).map_or(Ok(None), |it| it.distance(&start))?);
                bytes.extend(explain::explain(boards, distance, self.args.count_start, distance_to)?.bytes());
            }
        }
        Ok(())
    }
}
