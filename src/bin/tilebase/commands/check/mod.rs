mod fields;
mod files;
mod lines;
mod totals;
mod wildcards;

use std::{borrow::Cow, num::NonZeroUsize, path::PathBuf};

use anyhow::{Result, bail};
use fields::HINT;
use tilebase::{Batch, Extractor, Reading, Rubric, Shape, internal::read::Flag};
use totals::Totals;

use super::{
    batch::{BatchFlags, BatchRun},
    flags::{LimitFlags, READING_HELP, RuleFlags, reading_parser},
    setting::Setting,
};
use crate::{
    run::{Answers, Pace, Question},
    status::Status,
    write::{output, report::Report},
};

/// Grade solutions as optimal, suboptimal, solved, illegal, unfinished, unsolvable or unreadable; exit 1 unless all
/// are optimal or solved
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, group = clap::ArgGroup::new("submitted").required(true))]
pub struct Args {
    /// The solution: letters, words, runs such as R2, or `unsolvable`
    #[arg(long, value_name = "MOVES", group = "submitted", allow_hyphen_values = true)]
    solution: Option<String>,

    /// The CSV column or JSON field with each record's solution
    #[arg(long, value_name = "NAME", group = "submitted")]
    solution_column: Option<String>,

    /// Files that each hold a solution of the board, or a line for each of several boards; give the boards before
    /// this flag
    #[arg(long, value_name = "FILE", group = "submitted", num_args = 1.., conflicts_with_all = ["annotate", "keep_going"])]
    solution_file: Vec<PathBuf>,

    #[arg(long, default_value_t, value_parser = reading_parser(), help = READING_HELP)]
    moves: Reading,

    /// Take the last answer of a reply with prose around it: in answer tags, \boxed{}, a code block or JSON, or after
    /// a label such as `Answer:`
    #[arg(long)]
    reply: bool,

    /// Like --reply, but take the first group of every match
    #[arg(long, value_name = "REGEX", value_parser = Extractor::with_pattern, allow_hyphen_values = true)]
    reply_pattern: Option<Extractor>,

    /// Add the distance after each move
    #[arg(long)]
    steps: bool,

    #[command(flatten)]
    batch: BatchFlags,

    #[command(flatten)]
    rules: RuleFlags,

    #[command(flatten)]
    limit: LimitFlags,
}

const EXAMPLES: &str = "\
Examples:
  tilebase check 123406758 --solution down,right
  tilebase check 123406758 --moves numbers --solution 5,8
  tilebase check --solution-column answer --annotate homework.csv
  tilebase check --solution-column response --reply --annotate replies.jsonl
  tilebase check 867254301 --moves auto --solution-file answers/*.txt
  tilebase check exercises.txt --solution-file answers/*.txt --format csv";

impl Args {
    pub fn run(&self, threads: Option<NonZeroUsize>) -> Result<Status> {
        let setting = &self.batch.setting(threads)?.under(&self.rules)?;
        setting.check_served()?;
        let mut rubric = Rubric::from(self.moves).with_limit(self.limit.limit());
        rubric.steps = self.steps;
        rubric.reply = self.reply_pattern.clone().or_else(|| self.reply.then(Extractor::default));
        let report = self.batch.report(&fields::names(&rubric));
        let check = Check { args: self, setting, rubric, report: report.as_ref() };
        let answer_column = self.solution_column.as_deref().map(|name| (Flag::SolutionColumn, name));
        let (outcome, wants_totals) = if self.solution_file.is_empty() {
            let run = BatchRun { question: &check, setting, report: check.report, answer_column, threads };
            let outcome = run.run(&self.batch.input)?;
            let is_batch = Totals(outcome.tally).graded() > 1 || answer_column.is_some();
            (outcome, is_batch)
        } else {
            check.files().map(|(outcome, files)| (outcome, files > 1))?
        };
        let totals = Totals(outcome.tally);
        if wants_totals && !outcome.is_cut_off {
            output::tell(format_args!("{totals}"));
        }
        let verdict = if totals.all_pass() { Status::Done } else { Status::NegativeVerdict };
        Ok(verdict.max(outcome.into()))
    }
}

struct Check<'a> {
    args: &'a Args,
    setting: &'a Setting<'a>,
    rubric: Rubric,
    report: Option<&'a Report>,
}

impl Question for Check<'_> {
    fn answer(&self, batch: Batch<'_>, answers: &mut Answers<'_, '_>) -> Result<()> {
        let records = self.setting.records(batch)?;
        let given = self.args.solution.as_deref();
        let column = batch.answer_texts();
        let solution = |index| given.map_or_else(|| column(index), Cow::Borrowed);
        records.grades(solution, &self.rubric, answers, |index, grade, answers| {
            if let (Some(rest), Some(_), None) = (&grade.unreadable, given, &self.rubric.reply) {
                let hint = grade.works_as.map(|reading| format!("{HINT}{reading}")).unwrap_or_default();
                bail!("--solution: can't read {rest} as moves; expected u, d, l and r, or tiles with --moves numbers{hint}");
            }
            totals::count(grade, &mut answers.tally);
            match self.report {
                Some(report) => fields::with_values(grade, &self.rubric, |values| {
                    report.answer(records.tiles(index), values, batch.origin(index), &mut answers.bytes);
                }),
                None => fields::push_line(grade, &self.rubric, &mut answers.bytes)?,
            }
            Ok(())
        })
    }

    fn pace(&self, shape: Shape) -> Pace {
        self.setting.pace(shape, Pace::Wordy)
    }
}
