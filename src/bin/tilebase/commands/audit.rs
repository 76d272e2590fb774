use std::{
    num::NonZeroUsize,
    sync::{Mutex, PoisonError},
};

use anyhow::{Context, Result, ensure};
use tilebase::{
    AuditError, Auditor, Batch, Board, Grid, Shape,
    internal::read::{Flag, estimate},
};

use super::{
    batch::BatchRun,
    flags::{GoalFlags, InputFlags},
    setting::Setting,
};
use crate::{
    run::{Answers, Pace, Question},
    status::Status,
    write::output,
};

/// Test a heuristic's estimates against the exact distances; exit 1 unless they are admissible and consistent
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The CSV column or JSON field with each board's estimate
    #[arg(long, value_name = "NAME")]
    estimate_column: String,

    #[command(flatten)]
    goal: GoalFlags,

    #[command(flatten)]
    input: InputFlags,
}

const EXAMPLES: &str = "\
Examples:
  tilebase audit --estimate-column h estimates.csv
  tilebase export --as csv | ./my-heuristic | tilebase audit --estimate-column estimate";

impl Args {
    pub fn run(&self, threads: Option<NonZeroUsize>) -> Result<Status> {
        let setting = Setting::new(&self.goal, &[], &self.input.options(), threads)?;
        let question = Estimates { setting: &setting, auditor: Mutex::new(None) };
        let answer_column = Some((Flag::EstimateColumn, self.estimate_column.as_str()));
        let outcome = BatchRun { question: &question, setting: &setting, report: None, answer_column, threads }
            .run(&self.input)?;

        let auditor = question.auditor.into_inner().unwrap_or_else(PoisonError::into_inner);
        let audit = auditor.context("no record has a board and an estimate")?.0.report();
        ensure!(
            audit.boards > 0,
            "no board can reach the goal, so there is nothing to audit; is another --goal meant?"
        );
        let verdict =
            if audit.is_admissible() && audit.is_consistent() { Status::Done } else { Status::NegativeVerdict };
        match output::print(format!("{audit}\n")) {
            Err(error) if !output::is_closed(&error) => Err(error),
            _ => Ok(verdict.max(outcome.into())),
        }
    }
}

struct Estimates<'a> {
    setting: &'a Setting<'a>,
    /// With its goal, which is the first record's.
    auditor: Mutex<Option<(Auditor, Board)>>,
}

impl Question for Estimates<'_> {
    fn answer(&self, batch: Batch<'_>, answers: &mut Answers<'_, '_>) -> Result<()> {
        let records = self.setting.records(batch)?;
        let board = |grid: &Grid| Board::try_from(grid).or(Err(AuditError::TooLarge { cells: batch.shape.cells() }));
        let mut slot = self.auditor.lock().unwrap_or_else(PoisonError::into_inner);
        for index in 0..batch.len() {
            let (start, goal) = records.grids(index)?;
            let (start, goal) = (board(&start)?, board(&goal)?);
            let (auditor, first_goal) = match &mut *slot {
                Some(started) => started,
                empty => empty.insert((Auditor::new(&goal)?, goal)),
            };
            if goal != *first_goal {
                let cause = format!("an audit has one goal, but the records have {first_goal:#} and {goal:#}");
                answers.refuse(batch, index, cause)?;
            } else if let Err(error) = auditor.add(&start, estimate(batch.answer(index)).unwrap_or(f64::NAN)) {
                answers.refuse(batch, index, error.to_string())?;
            }
        }
        Ok(())
    }

    fn pace(&self, _shape: Shape) -> Pace {
        Pace::Alone
    }

    fn refuse(&self, _number: u64, _bytes: &mut Vec<u8>) {}
}
