//! `--solution-file`.

use std::{borrow::Cow, io::Write, path::Path};

use anyhow::{Context, Result};
use tilebase::{Grade, Grid, Tiles};

use super::{Check, fields, totals, wildcards::expanded};
use crate::{
    commands::collect::{Puzzle, collect},
    run::{Outcome, Source},
    write::{
        output::{self, file_name},
        printer::Tally,
        report::{Format, Report, Value},
    },
};

const MAX_FILE: u64 = 16 << 20;

impl Check<'_> {
    /// Grades each file as a solution of the one board. A file that can't be read is reported, and the rest go on.
    pub(super) fn files(&self) -> Result<Outcome> {
        let (setting, flags) = (self.setting, &self.args.batch);
        let options = setting.options(&flags.input);
        let puzzles = collect(&options, &flags.input.input, 1, "--solution-file takes one board")?;
        let Puzzle { start, goal } = &puzzles[0];
        let goal = &*goal.as_ref().map_or_else(|| setting.goal(start.shape()), |goal| Ok(Cow::Borrowed(goal)))?;
        setting.search_line.begin(start.shape());
        let format = Some(flags.report.format).filter(|&format| format != Format::Text);
        let report = format.map(|format| {
            Report::new(
                Some(format),
                "",
                &[&["file", "board", "goal"], &fields::names(&self.rubric)[..]].concat(),
                false,
            )
        });

        let mut outcome = Outcome { tally: Tally::default(), has_refused: false, is_cut_off: false };
        let mut bytes = report.as_ref().and_then(Report::header).unwrap_or_default().into_bytes();
        for path in &self.args.solution_file.iter().flat_map(|path| expanded(path)).collect::<Vec<_>>() {
            match read_solution(path) {
                Ok(solution) => {
                    let grade = setting
                        .engine
                        .check(start, goal, &solution, &self.rubric)
                        .map_err(|error| setting.advise(error))?;
                    setting.search_line.clear();
                    totals::count(&grade, &mut outcome.tally);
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
        grade: &Grade,
        report: Option<&Report>,
        bytes: &mut Vec<u8>,
    ) -> Result<()> {
        let name = file_name(path);
        let Some(report) = report else {
            write!(bytes, "{name}: ")?;
            return Ok(fields::push_line(grade, &self.rubric, bytes)?);
        };
        // A spreadsheet would take such a name for a formula.
        let name = if name.trim_start().starts_with(['=', '+', '-', '@']) { format!("./{name}") } else { name };
        let [board, goal] = Value::boards(start.shape(), [start, goal].map(|grid| Tiles::Wide(grid.tiles())));
        let question = [Value::Text(&name), board, goal];
        fields::with_values(grade, &self.rubric, |values| report.record(&[&question, values].concat(), bytes));
        Ok(())
    }
}

fn read_solution(path: &Path) -> Result<String> {
    let text = Source::open(path).and_then(|source| source.read_all(MAX_FILE)).with_context(|| file_name(path))?;
    let text = text.with_context(|| format!("{}: the solution is longer than the limit of 16 MiB", file_name(path)))?;
    Ok(String::from_utf8_lossy(&text).into_owned())
}
