use std::{borrow::Cow, num::NonZeroUsize, ops::Range, path::PathBuf};

use anyhow::{Result, ensure};
use serde::Serialize;
use tilebase::{Batch, Grid, Metric, Move, Notation, Reading, Shape, Shortened, Stretch, Tiles, internal::read::Flag};

use super::{
    batch::{BatchFlags, BatchRun},
    collect::read_solution,
    flags::{LimitFlags, READING_HELP, RuleFlags, reading_parser},
    setting::Setting,
};
use crate::{
    run::{Answers, Pace, Question},
    status::Status,
    write::{
        moves::PathStyle,
        output,
        report::{Report, Value},
    },
};

/// Print a path to the same end that is no longer; --format adds the stretches that were replaced
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, group = clap::ArgGroup::new("submitted").required(true))]
#[command(mut_arg("alike", |it| it.hide(true)))]
pub struct Args {
    /// The path: letters, words, or runs such as R2
    #[arg(long, value_name = "MOVES", group = "submitted", allow_hyphen_values = true)]
    solution: Option<String>,

    /// The CSV column or JSON field with each record's path
    #[arg(long, value_name = "NAME", group = "submitted")]
    solution_column: Option<String>,

    /// A file that holds the path
    #[arg(long, value_name = "FILE", group = "submitted")]
    solution_file: Option<PathBuf>,

    #[arg(long, default_value_t, value_parser = reading_parser(), help = READING_HELP)]
    moves: Reading,

    /// Write runs, as in R2D
    #[arg(long)]
    compact: bool,

    #[command(flatten)]
    batch: BatchFlags,

    #[command(flatten)]
    rules: RuleFlags,

    #[command(flatten)]
    limit: LimitFlags,
}

const EXAMPLES: &str = "\
Examples:
  tilebase shorten 123406758 --solution ldrurdlr
  tilebase shorten --metric mtm --format jsonl scramble.txt --solution-file solve.txt
  tilebase shorten --effort 3 --solution-column moves --annotate games.csv";

impl Args {
    pub fn run(&self, threads: Option<NonZeroUsize>) -> Result<Status> {
        let setting = &self.batch.setting(threads)?.under(&self.rules)?;
        let notation = match self.moves {
            Reading::Tile => Notation::Tile,
            Reading::Numbers => Notation::Numbers,
            _ => Notation::Blank,
        };
        let style = PathStyle::new(notation, self.compact)?;
        let given = self.solution_file.as_deref().map(read_solution).transpose()?.or_else(|| self.solution.clone());
        let report = self.batch.report(&["path", "length", "lower", "saved", "stretches"]);
        let question = &Shorten { args: self, given, style, setting, report: report.as_ref() };
        let answer_column = self.solution_column.as_deref().map(|name| (Flag::SolutionColumn, name));
        BatchRun { question, setting, report: question.report, answer_column, threads }
            .run(&self.batch.input)
            .map(Status::from)
    }
}

struct Shorten<'a> {
    args: &'a Args,
    given: Option<String>,
    style: PathStyle,
    setting: &'a Setting<'a>,
    report: Option<&'a Report>,
}

/// A stretch as it is reported. Its moves count from 1.
#[derive(Serialize)]
struct Replaced {
    first: usize,
    last: usize,
    old: String,
    new: String,
    saved: i64,
}

impl Question for Shorten<'_> {
    fn answer(&self, batch: Batch<'_>, answers: &mut Answers<'_, '_>) -> Result<()> {
        let (Shorten { args, setting, .. }, records) = (self, self.setting.records(batch)?);
        (0..batch.len()).try_for_each(|index| {
            let (start, goal) = records.grids(index)?;
            ensure!(
                goal.rules().alike.is_none() && !goal.is_partial(),
                "shorten keeps the very board at which a path ends, so it takes no --alike and no ? in the goal"
            );
            let text = self.given.as_deref().map_or_else(|| String::from_utf8_lossy(batch.answer(index)), Cow::from);
            let given = match args.moves.path(&text, &start, &goal) {
                Err(error) => return answers.refuse(batch, index, error.to_string()),
                Ok(given) => given,
            };
            let (metric, limit) = (goal.metric(), args.limit.limit());
            let found = setting.engine.shorten(&start, &given, metric, limit);
            setting.search_line.clear();
            let Shortened { path, lower, stretches, .. } = found.map_err(|error| setting.advise(error))?;
            let (length, mut end) = (metric.length(&path) as i64, start.clone());
            let text = self.spell(&mut end, &path);
            if let Some(report) = self.report {
                let (olds, news) = (stretches.iter().map(|it| &it.old), stretches.iter().map(|it| &it.new));
                let texts = self.parts(&start, &given, metric, olds).zip(self.parts(&start, &path, metric, news));
                let replaced = |(Stretch { old: was, new: is, .. }, (old, new)): (&Stretch, _)| Replaced {
                    first: was.start + 1,
                    last: was.end,
                    old,
                    new,
                    saved: was.len() as i64 - is.len() as i64,
                };
                let json = serde_json::to_string(&stretches.iter().zip(texts).map(replaced).collect::<Vec<_>>())?;
                let [length, lower, saved] =
                    [length, lower.into(), metric.length(&given) as i64 - length].map(Value::Number);
                let values = [Value::Word(text.as_bytes()), length, lower, saved, Value::Json(&json)];
                let tiles = [&start, &end].map(|board| Tiles::Wide(board.tiles()));
                report.answer((start.shape(), tiles), &values, batch.origin(index), &mut answers.bytes);
            } else {
                answers.bytes.extend(format!("{text}\n").bytes());
            }
            answers.flush()?;
            if length > lower.into() && !args.limit.is_given() {
                output::tell(format_args!(
                    "the end is too far to prove {length} moves the least; --effort may find fewer"
                ));
            }
            Ok(())
        })
    }

    fn needs_lines(&self) -> bool {
        true
    }

    fn pace(&self, _shape: Shape) -> Pace {
        Pace::Alone
    }
}

impl Shorten<'_> {
    /// Makes the moves too.
    fn spell(&self, board: &mut Grid, moves: &[Move]) -> String {
        let mut text = Vec::new();
        self.style.push(Tiles::Wide(board.tiles()), board.shape(), moves, &mut text);
        moves.iter().for_each(|&direction| _ = board.slide(direction));
        String::from_utf8_lossy(&text).into_owned()
    }

    /// The text of each of some parts of a path, which are in order.
    fn parts<'p>(
        &self,
        start: &Grid,
        path: &[Move],
        metric: Metric,
        parts: impl Iterator<Item = &'p Range<usize>>,
    ) -> impl Iterator<Item = String> {
        let (moves, mut board, mut made) = (metric.moves(path).collect::<Vec<_>>(), start.clone(), 0);
        parts.map(move |part| {
            self.spell(&mut board, &moves[made..part.start].concat());
            made = part.end;
            self.spell(&mut board, &moves[part.clone()].concat())
        })
    }
}
