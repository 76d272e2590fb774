use std::{
    io::Write,
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use tilebase::{Board, Grade, Reading, Verdict};

use super::{
    batch::{BatchFlags, Job},
    collect::{Puzzle, collect},
    solvers::Solvers,
};
use crate::{
    commands::narrow::Batch,
    read::Flag,
    run::{Answers, Outcome, Pace, Question, Source},
    status::Status,
    write::{
        output::{self, file_name},
        printer::Tally,
        report::{Format, Report, Value},
    },
};

/// Grade solutions as optimal, suboptimal, illegal, unfinished or unsolvable; exit 1 unless all are optimal
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, group = clap::ArgGroup::new("submitted").required(true))]
pub struct Args {
    /// The solution: letters, words, runs such as R2, or `unsolvable`
    #[arg(long, value_name = "MOVES", group = "submitted", allow_hyphen_values = true)]
    solution: Option<String>,

    /// The CSV column or JSON field with each record's solution
    #[arg(long, value_name = "NAME", group = "submitted")]
    solution_column: Option<String>,

    /// Files that each hold a solution of the one board, which is given before this flag
    #[arg(long, value_name = "FILE", group = "submitted", num_args = 1.., conflicts_with_all = ["annotate", "keep_going"])]
    solution_file: Vec<PathBuf>,

    /// Whether directions say where the blank goes or where the tile goes, numbers name the tiles, or the boards on
    /// the way are listed; auto takes what grades best
    #[arg(long, default_value_t, value_parser = reading_parser())]
    moves: Reading,

    #[command(flatten)]
    batch: BatchFlags,
}

const EXAMPLES: &str = "\
Examples:
  tilebase check 123406758 --solution 'down, right'
  tilebase check 123406758 --moves numbers --solution '5 8'
  tilebase check --solution-column answer --annotate homework.csv
  tilebase check 867254301 --moves auto --solution-file answers/*.txt";

const VERDICTS: [Verdict; 5] =
    [Verdict::Optimal, Verdict::Suboptimal, Verdict::Illegal, Verdict::Unfinished, Verdict::Unsolvable];
/// The tally's count after those of the verdicts.
const UNREADABLE: usize = VERDICTS.len();
/// The last is only for `--moves auto`.
const FIELDS: [&str; 6] = ["verdict", "length", "distance", "mistake", "hint", "moves"];
const MAX_FILE: u64 = 1 << 20;

fn reading_parser() -> impl TypedValueParser<Value = Reading> {
    PossibleValuesParser::new(Reading::ALL.iter().map(|reading| reading.name())).try_map(|name| name.parse::<Reading>())
}

impl Args {
    pub fn run(&self, threads: Option<NonZeroUsize>) -> Result<Status> {
        let setting = self.batch.setting()?;
        let fields = &FIELDS[..FIELDS.len() - usize::from(self.moves != Reading::Auto)];
        let report = self.batch.report(fields);
        let check = Check { args: self, solvers: Solvers::new(&setting, threads)?, report: report.as_ref(), fields };
        let answer_column = self.solution_column.as_deref().map(|name| (Flag::SolutionColumn, name));
        let outcome = match self.solution_file[..] {
            [] => Job { question: &check, setting: &setting, report: check.report, answer_column, threads }
                .run(&self.batch.input)?,
            _ => check.files()?,
        };
        let graded: u64 = outcome.tally[..UNREADABLE].iter().sum();
        if !outcome.is_cut_off && (graded > 1 || self.solution_column.is_some()) {
            output::tell(format_args!("{graded} checked: {}", totals(outcome.tally)));
        }
        let verdict = if outcome.tally[0] == graded { Status::Done } else { Status::NegativeVerdict };
        Ok(verdict.max(outcome.into()))
    }
}

fn totals(tally: Tally) -> String {
    let totals: Vec<String> = tally.iter().zip(VERDICTS).map(|(total, verdict)| format!("{total} {verdict}")).collect();
    match tally[UNREADABLE] {
        0 => totals.join(", "),
        unreadable => format!("{}; of the illegal, {unreadable} unreadable", totals.join(", ")),
    }
}

struct Check<'a> {
    args: &'a Args,
    solvers: Solvers<'a>,
    report: Option<&'a Report>,
    fields: &'a [&'a str],
}

impl Question for Check<'_> {
    fn answer(&self, batch: crate::read::Batch<'_>, answers: &mut Answers<'_, '_>) -> Result<()> {
        let batch = Batch::new(batch)?;
        self.solvers.each(batch, |index, solver, start| {
            let in_record = String::from_utf8_lossy(batch.answer(index));
            let grade = solver.check(start, self.args.solution.as_deref().unwrap_or(&in_record), self.args.moves)?;
            if let (Some(rest), Some(_)) = (&grade.unreadable, &self.args.solution) {
                let hint = grade.works_as.map(|reading| format!("{HINT}{reading}")).unwrap_or_default();
                bail!("--solution: can't read {rest} as moves; expected u, d, l and r, or tiles with --moves numbers{hint}");
            }
            count(&grade, &mut answers.tally);
            match self.report {
                Some(report) => {
                    let values = &values(&grade)[..self.fields.len()];
                    report.answer([start.cells(), solver.goal().cells()], values, batch.origin(index), &mut answers.bytes);
                }
                None => push_line(&grade, &mut answers.bytes)?,
            }
            self.solvers.answered(batch.size, answers)
        })
    }

    fn pace(&self, size: tilebase::Shape) -> Pace {
        Pace::Wordy.at(size)
    }
}

impl Check<'_> {
    /// Grades each file as a solution of the one board. A file that can't be read is reported, and the rest go on.
    fn files(&self) -> Result<Outcome> {
        let (setting, flags) = (self.solvers.setting, &self.args.batch);
        let options = flags.input.options(setting.size, setting.has_goal());
        let Puzzle { start, goal } = collect(&options, &flags.input.input, 1, "--solution-file takes one board")?[0];
        let goal = goal.map_or_else(|| setting.goal(start.size()), Ok)?;
        let solver = self.solvers.for_goal(&goal)?;
        let format = Some(flags.report.format).filter(|&format| format != Format::Text);
        let report = format
            .map(|format| Report::new(Some(format), "", &[&["file", "board", "goal"], self.fields].concat(), false));

        let mut outcome = Outcome { tally: Tally::default(), has_refused: false, is_cut_off: false };
        let mut bytes = report.as_ref().and_then(Report::header).unwrap_or_default().into_bytes();
        for path in &self.args.solution_file {
            match read_solution(path) {
                Ok(solution) => {
                    let grade = solver.check(&start, &solution, self.args.moves)?;
                    self.solvers.end_search();
                    count(&grade, &mut outcome.tally);
                    self.push_file(path, [start, goal], &grade, report.as_ref(), &mut bytes)?;
                }
                Err(error) => {
                    outcome.has_refused = true;
                    output::tell(format_args!("{error:#}"));
                }
            }
            match output::print(std::mem::take(&mut bytes)) {
                Err(error) if output::is_closed(&error) => return Ok(Outcome { is_cut_off: true, ..outcome }),
                printed => printed?,
            }
        }
        Ok(outcome)
    }

    fn push_file(
        &self,
        path: &Path,
        [start, goal]: [Board; 2],
        grade: &Grade,
        report: Option<&Report>,
        bytes: &mut Vec<u8>,
    ) -> Result<()> {
        let name = file_name(path);
        let Some(report) = report else {
            write!(bytes, "{name}: ")?;
            return push_line(grade, bytes);
        };
        // A spreadsheet would take such a name for a formula.
        let name = if name.trim_start().starts_with(['=', '+', '-', '@']) { format!("./{name}") } else { name };
        let question = [Value::Text(&name), Value::Cells(start.cells()), Value::Cells(goal.cells())];
        report.record(&[&question, &values(grade)[..self.fields.len()]].concat(), bytes);
        Ok(())
    }
}

fn read_solution(path: &Path) -> Result<String> {
    let text = Source::open(path).and_then(|source| source.read_all(MAX_FILE)).with_context(|| file_name(path))?;
    let text = text.with_context(|| format!("{}: the solution is longer than the limit of 1 MiB", file_name(path)))?;
    Ok(String::from_utf8_lossy(&text).into_owned())
}

fn count(grade: &Grade, tally: &mut Tally) {
    tally.iter_mut().zip(VERDICTS).for_each(|(total, verdict)| *total += u64::from(verdict == grade.verdict));
    tally[UNREADABLE] += u64::from(grade.unreadable.is_some());
}

const HINT: &str = "; it works with --moves ";

fn push_line(grade: &Grade, bytes: &mut Vec<u8>) -> Result<()> {
    write!(bytes, "{grade}")?;
    if let Some(reading) = grade.works_as {
        write!(bytes, "{HINT}{reading}")?;
    }
    bytes.push(b'\n');
    Ok(())
}

fn values(grade: &Grade) -> [Value<'static>; FIELDS.len()] {
    let number = |number: Option<usize>| number.map_or(Value::Null, |number| Value::Number(number as i64));
    let name = |reading: Option<Reading>| reading.map_or(Value::Null, |reading| Value::Word(reading.name().as_bytes()));
    [
        Value::Word(grade.verdict.name().as_bytes()),
        number(grade.length),
        Value::distance(grade.distance),
        number(grade.mistake),
        name(grade.works_as),
        name(grade.read_as),
    ]
}
