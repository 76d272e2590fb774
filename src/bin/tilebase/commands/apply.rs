use std::{
    io::{self, BufRead, IsTerminal},
    num::NonZeroUsize,
};

use anyhow::{Result, ensure};
use tilebase::{
    Batch, Error, Grid, Reading, Shape, Tiles,
    internal::read::{Framing, Origin},
};

use super::{
    batch::{BatchFlags, BatchRun},
    flags::{READING_HELP, RuleFlags, reading_parser},
    setting::Setting,
};
use crate::{
    run::{Answers, Pace, Question, Source},
    status::Status,
    write::{moves::push_board, output, report::Report},
};

/// Print the board that a path leads to, from the goal or from each given board
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("input", |it| it.help("Boards, or files of boards; with none, those piped in, or else the goal")))]
#[command(mut_arg("annotate", |it| it.hide(true)), mut_arg("field_prefix", |it| it.hide(true)))]
pub struct Args {
    /// The moves: letters, words, or runs such as R2
    path: String,

    #[arg(long, default_value_t, value_parser = reading_parser(), help = READING_HELP)]
    moves: Reading,

    #[command(flatten)]
    batch: BatchFlags,

    #[command(flatten)]
    rules: RuleFlags,
}

const EXAMPLES: &str = "\
Examples:
  tilebase apply --size 4x4 U3L2
  tilebase apply 'down, right' 123406758
  tilebase apply --moves tile DR boards.txt";

impl Args {
    pub fn run(&self, threads: Option<NonZeroUsize>) -> Result<Status> {
        ensure!(
            !self.batch.report.annotate,
            "apply prints new boards, so it has no --annotate; --format gives records"
        );
        let (setting, input) = (&self.batch.setting(threads)?.under(&self.rules)?, &self.batch.input);
        let report = self.batch.report(&[]);
        let question = &Apply { args: self, setting, report: report.as_ref() };
        let batch = BatchRun { question, setting, report: question.report, answer_column: None, threads };
        if !input.input.is_empty() {
            return batch.run(input).map(Status::from);
        }
        if !io::stdin().is_terminal() && !io::stdin().lock().fill_buf()?.is_empty() {
            let source = Source::new("standard input".into(), io::stdin());
            return batch
                .run_with(&batch.options(input), |run| run.source(source, Framing::Any, true))
                .map(Status::from);
        }
        let goal = setting.only_goal()?;
        ensure!(!goal.is_partial(), "a goal with ? is no board to start from; give one after the path");
        let mut bytes = question.report.and_then(Report::header).unwrap_or_default().into_bytes();
        question.write(&question.end(&goal, &goal)?, &goal, &mut bytes)?;
        output::print(bytes).map(|()| Status::Done)
    }
}

struct Apply<'a> {
    args: &'a Args,
    setting: &'a Setting<'a>,
    report: Option<&'a Report>,
}

impl Apply<'_> {
    fn end(&self, start: &Grid, goal: &Grid) -> Result<Grid, Error> {
        let mut board = start.to_board();
        self.args
            .moves
            .path(&self.args.path, start, goal)?
            .into_iter()
            .for_each(|direction| _ = board.slide(direction));
        Ok(board)
    }

    fn write(&self, end: &Grid, goal: &Grid, bytes: &mut Vec<u8>) -> io::Result<()> {
        let Some(report) = self.report else { return push_board(end, bytes) };
        report.answer((end.shape(), [end.tiles(), &goal.cells()].map(Tiles::Wide)), &[], Origin::default(), bytes);
        Ok(())
    }
}

impl Question for Apply<'_> {
    fn answer(&self, batch: Batch<'_>, answers: &mut Answers<'_, '_>) -> Result<()> {
        let records = self.setting.records(batch)?;
        (0..batch.len()).try_for_each(|index| {
            let (start, goal) = records.grids(index)?;
            match self.end(&start, &goal) {
                Ok(end) => self.write(&end, &goal, &mut answers.bytes)?,
                Err(error) => answers.refuse(batch, index, error.to_string())?,
            }
            answers.flush_if_full()
        })
    }

    fn needs_lines(&self) -> bool {
        true
    }

    fn pace(&self, _shape: Shape) -> Pace {
        Pace::InOrder
    }
}
