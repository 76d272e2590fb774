//! Runs a question over the input that the flags give.

use std::{io, num::NonZeroUsize};

use anyhow::Result;
use tilebase::{ReadOptions, internal::read::Flag};

use super::{
    flags::{InputFlags, PuzzleFlags, ReportFlags},
    setting::Setting,
};
use crate::{
    run::{Outcome, Question, Run},
    status::Status,
    write::{output, printer::Printer, report::Report},
};

#[derive(clap::Args)]
pub struct BatchFlags {
    #[command(flatten)]
    pub report: ReportFlags,
    #[command(flatten)]
    puzzle: PuzzleFlags,
    #[command(flatten)]
    pub input: InputFlags,
}

impl BatchFlags {
    pub fn setting(&self, threads: Option<NonZeroUsize>) -> Result<Setting<'_>> {
        self.puzzle.setting(&self.input.options(), threads)
    }

    /// The report for answers with these fields, or `None` for text.
    pub fn report(&self, fields: &[&str]) -> Option<Report> {
        let ReportFlags { format, annotate, ref field_prefix } = self.report;
        let keep_going = self.input.keep_going;
        match annotate {
            _ if self.report.is_text() => None,
            true => Some(Report::new(None, field_prefix.as_deref().unwrap_or(""), fields, keep_going)),
            false => Some(Report::new(Some(format), "", &[&["board", "goal"], fields].concat(), keep_going)),
        }
    }
}

/// A question, and what it needs of the input and the output.
pub struct BatchRun<'a> {
    pub question: &'a dyn Question,
    pub setting: &'a Setting<'a>,
    pub report: Option<&'a Report>,
    pub answer_column: Option<(Flag, &'a str)>,
    pub threads: Option<NonZeroUsize>,
}

impl BatchRun<'_> {
    pub fn run(&self, input: &InputFlags) -> Result<Outcome> {
        self.run_with(&self.options(input), |run| run.arguments(&input.input))
    }

    pub fn options<'b>(&'b self, input: &'b InputFlags) -> ReadOptions<'b> {
        let options = self.setting.options(input);
        ReadOptions {
            answer_column: self.answer_column,
            added_fields: self.report.map_or(&[], Report::added_fields),
            no_shortcuts: options.no_shortcuts || self.question.needs_lines(),
            ..options
        }
    }

    /// `read` gives the run its inputs.
    pub fn run_with(
        &self,
        options: &ReadOptions<'_>,
        read: impl FnOnce(&mut Run<'_>) -> Result<()>,
    ) -> Result<Outcome> {
        let mut stdout = io::stdout();
        let printer = Printer::new(&mut stdout, &|message| output::tell(message), self.report);
        let mut run = Run::new(options, self.question, self.report, printer, self.threads);
        let result = read(&mut run);
        run.finish(result)
    }
}

impl From<Outcome> for Status {
    fn from(outcome: Outcome) -> Status {
        if outcome.has_refused { Status::Failed } else { Status::Done }
    }
}
