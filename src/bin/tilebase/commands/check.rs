use std::{
    borrow::Cow,
    io::Write,
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use tilebase::{Assessment, Grid, Reading, Rubric, Shape, Tiles, Verdict};

use super::{
    batch::{BatchFlags, BatchRun},
    collect::{Puzzle, collect},
    setting::Setting,
};
use crate::{
    read::{Batch, Flag},
    run::{Answers, Outcome, Pace, Question, Source},
    status::Status,
    write::{
        output::{self, file_name},
        printer::Tally,
        report::{Format, Report, Value},
    },
};

/// Grade solutions as optimal, suboptimal, solved, illegal, unfinished or unsolvable; exit 1 unless all are optimal
/// or solved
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

const VERDICTS: [Verdict; 6] = [
    Verdict::Optimal,
    Verdict::Suboptimal,
    Verdict::Illegal,
    Verdict::Unfinished,
    Verdict::Unsolvable,
    Verdict::Solved,
];
/// The place of the verdict that the totals name only if it occurs.
const SOLVED: usize = 5;
/// The tally's count after those of the verdicts.
const UNREADABLE: usize = VERDICTS.len();
/// The last is only for `--moves auto`.
const FIELDS: [&str; 6] = ["verdict", "length", "distance", "mistake", "hint", "moves"];
const MAX_FILE: u64 = 16 << 20;

fn reading_parser() -> impl TypedValueParser<Value = Reading> {
    PossibleValuesParser::new(Reading::ALL.iter().map(|reading| reading.name())).try_map(|name| name.parse::<Reading>())
}

impl Args {
    pub fn run(&self, threads: Option<NonZeroUsize>) -> Result<Status> {
        let setting = &self.batch.setting(threads)?;
        setting.check_served()?;
        let fields = &FIELDS[..FIELDS.len() - usize::from(self.moves != Reading::Auto)];
        let report = self.batch.report(fields);
        let check = Check { args: self, setting, rubric: self.moves.into(), report: report.as_ref(), fields };
        let answer_column = self.solution_column.as_deref().map(|name| (Flag::SolutionColumn, name));
        let outcome = match self.solution_file[..] {
            [] => BatchRun { question: &check, setting, report: check.report, answer_column, threads }
                .run(&self.batch.input)?,
            _ => check.files()?,
        };
        let graded: u64 = outcome.tally[..UNREADABLE].iter().sum();
        if !outcome.is_cut_off && (graded > 1 || self.solution_column.is_some()) {
            output::tell(format_args!("{graded} checked: {}", totals(outcome.tally)));
        }
        let verdict =
            if outcome.tally[0] + outcome.tally[SOLVED] == graded { Status::Done } else { Status::NegativeVerdict };
        Ok(verdict.max(outcome.into()))
    }
}

fn totals(tally: Tally) -> String {
    let named = tally.iter().zip(VERDICTS).filter(|&(&total, verdict)| total > 0 || verdict != Verdict::Solved);
    let totals: Vec<String> = named.map(|(total, verdict)| format!("{total} {verdict}")).collect();
    match tally[UNREADABLE] {
        0 => totals.join(", "),
        unreadable => format!("{}; of the illegal, {unreadable} unreadable", totals.join(", ")),
    }
}

struct Check<'a> {
    args: &'a Args,
    setting: &'a Setting<'a>,
    rubric: Rubric,
    report: Option<&'a Report>,
    fields: &'a [&'a str],
}

impl Question for Check<'_> {
    fn answer(&self, batch: Batch<'_>, answers: &mut Answers<'_, '_>) -> Result<()> {
        let records = self.setting.records(batch)?;
        (0..batch.len()).try_for_each(|index| {
            let (start, goal) = records.grids(index)?;
            let in_record = String::from_utf8_lossy(batch.answer(index));
            let grade = self.grade(&start, &goal, self.args.solution.as_deref().unwrap_or(&in_record))?;
            if let (Some(rest), Some(_)) = (&grade.unreadable, &self.args.solution) {
                let hint = grade.works_as.map(|reading| format!("{HINT}{reading}")).unwrap_or_default();
                bail!("--solution: can't read {rest} as moves; expected u, d, l and r, or tiles with --moves numbers{hint}");
            }
            count(&grade, &mut answers.tally);
            match self.report {
                Some(report) => {
                    let values = &values(&grade)[..self.fields.len()];
                    report.answer(records.tiles(index), values, batch.origin(index), &mut answers.bytes);
                }
                None => push_line(&grade, &mut answers.bytes)?,
            }
            records.answered(answers)
        })
    }

    fn pace(&self, shape: Shape) -> Pace {
        self.setting.pace(shape, Pace::Wordy)
    }
}

impl Check<'_> {
    fn grade(&self, start: &Grid, goal: &Grid, solution: &str) -> Result<Assessment> {
        self.setting.engine.check(start, goal, solution, &self.rubric).map_err(|error| self.setting.advise(error))
    }

    /// Grades each file as a solution of the one board. A file that can't be read is reported, and the rest go on.
    fn files(&self) -> Result<Outcome> {
        let (setting, flags) = (self.setting, &self.args.batch);
        let options = setting.options(&flags.input);
        let puzzles = collect(&options, &flags.input.input, 1, "--solution-file takes one board")?;
        let Puzzle { start, goal } = &puzzles[0];
        let goal = &*goal.as_ref().map_or_else(|| setting.goal(start.shape()), |goal| Ok(Cow::Borrowed(goal)))?;
        setting.search_line.begin(start.shape());
        let format = Some(flags.report.format).filter(|&format| format != Format::Text);
        let report = format
            .map(|format| Report::new(Some(format), "", &[&["file", "board", "goal"], self.fields].concat(), false));

        let mut outcome = Outcome { tally: Tally::default(), has_refused: false, is_cut_off: false };
        let mut bytes = report.as_ref().and_then(Report::header).unwrap_or_default().into_bytes();
        for path in &self.args.solution_file {
            match read_solution(path) {
                Ok(solution) => {
                    let grade = self.grade(start, goal, &solution)?;
                    setting.search_line.clear();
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
        [start, goal]: [&Grid; 2],
        grade: &Assessment,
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
        let question =
            [Value::Text(&name), Value::Cells(Tiles::Wide(start.tiles())), Value::Cells(Tiles::Wide(goal.tiles()))];
        report.record(&[&question, &values(grade)[..self.fields.len()]].concat(), bytes);
        Ok(())
    }
}

fn read_solution(path: &Path) -> Result<String> {
    let text = Source::open(path).and_then(|source| source.read_all(MAX_FILE)).with_context(|| file_name(path))?;
    let text = text.with_context(|| format!("{}: the solution is longer than the limit of 16 MiB", file_name(path)))?;
    Ok(String::from_utf8_lossy(&text).into_owned())
}

fn count(grade: &Assessment, tally: &mut Tally) {
    tally.iter_mut().zip(VERDICTS).for_each(|(total, verdict)| *total += u64::from(verdict == grade.verdict));
    tally[UNREADABLE] += u64::from(grade.unreadable.is_some());
}

const HINT: &str = "; it works with --moves ";

fn push_line(grade: &Assessment, bytes: &mut Vec<u8>) -> Result<()> {
    write!(bytes, "{grade}")?;
    if let Some(reading) = grade.works_as {
        write!(bytes, "{HINT}{reading}")?;
    }
    bytes.push(b'\n');
    Ok(())
}

fn values(grade: &Assessment) -> [Value<'static>; FIELDS.len()] {
    let number = |number: Option<usize>| number.map_or(Value::Null, |number| Value::Number(number as i64));
    let name = |reading: Option<Reading>| reading.map_or(Value::Null, |reading| Value::Word(reading.name().as_bytes()));
    [
        Value::Word(grade.verdict.name().as_bytes()),
        number(grade.length),
        Value::known(grade.distance),
        number(grade.mistake),
        name(grade.works_as),
        name(grade.read_as),
    ]
}
