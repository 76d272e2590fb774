use std::{
    fmt::Display,
    num::NonZeroUsize,
    sync::{Mutex, PoisonError},
};

use anyhow::{Context, Result, ensure};
use tilebase::{
    Ask, Audit, Auditor, Batch, Board, Bounds, Error, Grid, Reply, SampleAuditor, Shape,
    internal::read::{Flag, estimate},
};

use super::{
    batch::BatchRun,
    flags::{InputFlags, PuzzleFlags},
    records::Records,
    setting::Setting,
};
use crate::{
    run::{Answers, Pace, Question},
    status::Status,
    write::output,
};

/// Test a heuristic's estimates against the exact distances; exit 1 unless they are admissible and consistent
///
/// The boards may be all of a small size, or a sample of any size. Nothing is claimed of those that are not given.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The CSV column or JSON field with each board's estimate
    #[arg(long, value_name = "NAME")]
    estimate_column: String,

    #[command(flatten)]
    puzzle: PuzzleFlags,

    #[command(flatten)]
    input: InputFlags,
}

const EXAMPLES: &str = "\
Examples:
  tilebase audit --estimate-column h estimates.csv
  tilebase audit --estimate-column h --table 4x4.tbl sample.csv
  tilebase export --as csv | ./my-heuristic | tilebase audit --estimate-column estimate";

impl Args {
    pub fn run(&self, threads: Option<NonZeroUsize>) -> Result<Status> {
        let setting = self.puzzle.setting(&self.input.options(), threads)?;
        setting.check_served()?;
        setting.search_line.give_no_advice();
        let question = Estimates { setting: &setting, auditor: Mutex::new(None) };
        let answer_column = Some((Flag::EstimateColumn, self.estimate_column.as_str()));
        let outcome = BatchRun { question: &question, setting: &setting, report: None, answer_column, threads }
            .run(&self.input)?;

        let auditor = question.auditor.into_inner().unwrap_or_else(PoisonError::into_inner);
        let verdict = match auditor.context("no record has a board and an estimate")?.0 {
            AnyAuditor::Whole(auditor) => print(&auditor.report())?,
            AnyAuditor::Sample(auditor) => print(&auditor.report())?,
        };
        Ok(verdict.max(outcome.into()))
    }
}

fn print(audit: &Audit<impl Display, impl Display>) -> Result<Status> {
    ensure!(audit.boards + audit.unsolvable > 0, "every record was refused, so there is nothing to audit");
    ensure!(audit.boards > 0, "no board can reach the goal, so there is nothing to audit; is another --goal meant?");
    match output::print(format!("{audit}\n")) {
        Err(error) if !output::is_closed(&error) => Err(error),
        _ if audit.is_admissible() && audit.is_consistent() => Ok(Status::Done),
        _ => Ok(Status::NegativeVerdict),
    }
}

enum AnyAuditor {
    /// It is the faster, where there is room for every board.
    Whole(Box<Auditor>),
    Sample(SampleAuditor),
}

impl AnyAuditor {
    fn new(goal: &Grid) -> AnyAuditor {
        let whole = Board::try_from(goal).ok().and_then(|goal| Auditor::new(&goal).ok());
        whole.map_or_else(|| AnyAuditor::Sample(SampleAuditor::new(goal.shape())), |it| AnyAuditor::Whole(it.into()))
    }

    fn add(&mut self, board: &Grid, distance: Option<u32>, estimate: f64) -> Result<()> {
        match self {
            AnyAuditor::Whole(auditor) => Ok(auditor.add(&board.try_into()?, estimate)?),
            AnyAuditor::Sample(auditor) => Ok(auditor.add(board, distance, estimate)?),
        }
    }
}

struct Estimates<'a> {
    setting: &'a Setting<'a>,
    /// With its goal, which is the first record's.
    auditor: Mutex<Option<(AnyAuditor, Grid)>>,
}

impl Estimates<'_> {
    /// An error is the record's fault.
    fn add(&self, records: &Records<'_>, index: usize, reply: Reply<'_>) -> Result<()> {
        let (start, goal) = records.grids(index)?;
        let mut slot = self.auditor.lock().unwrap_or_else(PoisonError::into_inner);
        let (auditor, first_goal) = slot.get_or_insert_with(|| (AnyAuditor::new(&goal), Grid::clone(&goal)));
        ensure!(*goal == *first_goal, "an audit has one goal, but the records have {first_goal:#} and {goal:#}");
        let exact = |bounds: Bounds| bounds.distance().ok_or(Error::TooFar { index, bounds });
        let estimate = estimate(records.batch.answer(index)).unwrap_or(f64::NAN);
        auditor.add(&start, reply.bounds.map(exact).transpose()?, estimate)
    }
}

impl Question for Estimates<'_> {
    fn answer(&self, batch: Batch<'_>, answers: &mut Answers<'_, '_>) -> Result<()> {
        let records = self.setting.records(batch)?;
        records.replies(Ask::default(), answers, |index, reply, answers| {
            self.add(&records, index, reply).or_else(|error| {
                self.setting.search_line.clear();
                answers.refuse(batch, index, error.to_string())
            })
        })
    }

    fn pace(&self, _shape: Shape) -> Pace {
        Pace::Alone
    }

    fn refuse(&self, _number: u64, _bytes: &mut Vec<u8>) {}
}
