use std::{io::Write, num::NonZeroUsize};

use anyhow::{Result, bail};
use tilebase::{Grade, Solver, Verdict, internal::Puzzle};

use super::{
    Status,
    shared::{
        batch::BatchFlags,
        flags::{MOVES_HELP, Moves},
        output::{self, Output},
        question::Question,
        report::Value,
        solvers::Setting,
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

    #[arg(long, value_enum, default_value_t, help = MOVES_HELP)]
    moves: Moves,

    #[command(flatten)]
    batch: BatchFlags,
}

const EXAMPLES: &str = "\
Examples:
  tilebase check 123406758 --solution 'down, right'
  tilebase check 123406758 --moves numbers --solution '5 8'
  tilebase check --solution-column answer --annotate homework.csv";

const VERDICTS: [Verdict; 5] =
    [Verdict::Optimal, Verdict::Suboptimal, Verdict::Illegal, Verdict::Unfinished, Verdict::Unsolvable];

impl Args {
    pub fn run(&self, threads: Option<NonZeroUsize>) -> Result<Status> {
        let mut check = Check { args: self, totals: [0; VERDICTS.len()] };
        let status = self.batch.run(&mut check, threads)?;
        let graded: u64 = check.totals.iter().sum();
        if graded > 1 || self.solution_column.is_some() {
            let totals: Vec<String> =
                check.totals.iter().zip(VERDICTS).map(|(total, verdict)| format!("{total} {verdict}")).collect();
            output::tell(format_args!("{graded} checked: {}", totals.join(", ")));
        }
        Ok(status.max(if check.totals[0] == graded { Status::Done } else { Status::NegativeVerdict }))
    }
}

struct Check<'a> {
    args: &'a Args,
    /// For each of the `VERDICTS`.
    totals: [u64; VERDICTS.len()],
}

impl Check<'_> {
    fn grade(&mut self, solver: &Solver<'_>, puzzle: &Puzzle<'_>) -> Result<Grade> {
        let in_record = String::from_utf8_lossy(puzzle.solution);
        let solution = self.args.solution.as_deref().unwrap_or(&in_record);
        let grade = solver.check(&puzzle.start, solution, self.args.moves.notation())?;
        if let (Some(rest), Some(_)) = (&grade.unreadable, &self.args.solution) {
            bail!(
                "--solution: can't read {rest} as moves; expected u, d, l and r, or tiles with --moves numbers{}",
                hint(&grade)
            );
        }
        self.totals.iter_mut().zip(VERDICTS).for_each(|(total, verdict)| *total += u64::from(verdict == grade.verdict));
        Ok(grade)
    }
}

fn hint(grade: &Grade) -> String {
    grade.hint.and_then(Moves::name_of).map_or_else(String::new, |name| format!("; it works with --moves {name}"))
}

impl Question for Check<'_> {
    const FIELDS: &'static [&'static str] = &["verdict", "length", "distance", "mistake", "hint"];

    fn values(&mut self, solver: &Solver<'_>, puzzle: &Puzzle<'_>) -> Result<Vec<Value>> {
        let grade = self.grade(solver, puzzle)?;
        let number = |number: Option<usize>| number.map_or(Value::Null, |number| Value::Number(number as i64));
        Ok(vec![
            Value::Text(grade.verdict.to_string()),
            number(grade.length),
            Value::distance(grade.distance),
            number(grade.mistake),
            grade.hint.and_then(Moves::name_of).map_or(Value::Null, Value::Text),
        ])
    }

    fn text(&mut self, setting: &mut Setting<'_>, puzzle: &Puzzle<'_>, output: &mut Output) -> Result<()> {
        let grade = self.grade(setting.for_puzzle(puzzle)?, puzzle)?;
        Ok(writeln!(output.bytes, "{grade}{}", hint(&grade))?)
    }

    fn solution_column(&self) -> Option<&str> {
        self.args.solution_column.as_deref()
    }
}
