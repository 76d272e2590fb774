//! `--solution-file`.

use std::{io::Write, path::Path};

use anyhow::Result;
use tilebase::{Grade, Grid, Reading, Tiles, Verdict};

use super::{
    Check, fields, lines,
    totals::{self, Totals},
    wildcards::expanded,
};
use crate::{
    commands::collect::{collect, read_solution},
    run::Outcome,
    write::{
        output::{self, file_name},
        printer::Tally,
        report::{Format, Report, Value},
    },
};

const MAX_BOARDS: u64 = 1_000_000;

/// A file, and its grades so far.
struct Homework {
    name: String,
    /// One for each board, or why there is not.
    solutions: Result<Vec<String>, String>,
    bytes: Vec<u8>,
    tally: Tally,
}

impl Check<'_> {
    /// Grades each file, and gives their number too. One that can't be read is reported, and the rest go on.
    pub(super) fn files(&self) -> Result<(Outcome, usize)> {
        let boards = self.boards()?;
        let format = Some(self.args.batch.report.format).filter(|&format| format != Format::Text);
        let names = [&["file", "board", "goal"], &fields::names(&self.rubric)[..]].concat();
        let report = format.map(|format| Report::new(Some(format), "", &names, false));
        let paths: Vec<_> = self.args.solution_file.iter().flat_map(|path| expanded(path)).collect();

        let (mut outcome, mut files) = (Outcome { tally: Tally::default(), has_refused: false, is_cut_off: false }, 0);
        let print = |bytes: &[u8]| match output::print(bytes) {
            Err(error) if output::is_closed(&error) => Ok(false),
            printed => printed.map(|()| true),
        };
        // A closed pipe shows again at the first grade, which sets the status.
        print(report.as_ref().and_then(Report::header).unwrap_or_default().as_bytes())?;
        // The engine remembers only its latest board. So that each is searched once, several take all files together.
        for paths in paths.chunks(if boards.len() > 1 { paths.len() } else { 1 }) {
            let mut class = Vec::new();
            for path in paths {
                match read_solution(path) {
                    Ok(text) => class.push(Homework::new(path, text, &boards, self.rubric.reading)),
                    Err(error) => {
                        outcome.has_refused = true;
                        output::tell(format_args!("{error:#}"));
                    }
                }
            }
            for index in 0..boards.len() {
                class.iter_mut().try_for_each(|homework| self.grade(homework, &boards, index, report.as_ref()))?;
            }
            for homework in class {
                files += 1;
                outcome.tally.iter_mut().zip(homework.tally).for_each(|(total, more)| *total += more);
                if !print(&homework.bytes)? {
                    return Ok((Outcome { is_cut_off: true, ..outcome }, files));
                }
                if boards.len() > 1 {
                    let cause = homework.solutions.err().map(|cause| format!("; {cause}")).unwrap_or_default();
                    output::tell(format_args!("{}: {}{cause}", homework.name, Totals(homework.tally)));
                }
            }
        }
        Ok((outcome, files))
    }

    /// Each start with its goal.
    fn boards(&self) -> Result<Vec<[Grid; 2]>> {
        let (setting, input) = (self.setting, &self.args.batch.input);
        let too_many = "--solution-file takes up to a million boards";
        collect(&setting.options(input), &input.input, MAX_BOARDS, too_many)?
            .into_iter()
            .map(|it| setting.with_goal(it))
            .collect()
    }

    /// Adds the grade for one of the boards.
    fn grade(
        &self,
        homework: &mut Homework,
        boards: &[[Grid; 2]],
        index: usize,
        report: Option<&Report>,
    ) -> Result<()> {
        let (Homework { name, solutions, bytes, tally }, [start, goal]) = (homework, &boards[index]);
        let (setting, rubric) = (self.setting, &self.rubric);
        let check = |text| setting.engine.check(start, goal, text, rubric).map_err(|error| setting.advise(error));
        setting.search_line.begin(start.shape());
        let grade = match solutions {
            Ok(solutions) => check(&solutions[index])?,
            // A claim's grade takes the board's distance, and no other search.
            Err(_) => Grade::unmoved(Verdict::Unreadable, check("unsolvable")?.distance),
        };
        setting.search_line.clear();
        totals::count(&grade, tally);

        if let Some(report) = report {
            // A spreadsheet would take such a name for a formula.
            let name = if name.trim_start().starts_with(['=', '+', '-', '@']) { &format!("./{name}") } else { &*name };
            let cells = goal.cells();
            let [board, goal] = Value::boards(start.shape(), [start.tiles(), &cells].map(Tiles::Wide));
            let question = [Value::Text(name), board, goal];
            fields::with_values(&grade, rubric, |values| report.record(&[&question, values].concat(), bytes));
            return Ok(());
        }
        write!(bytes, "{name}: ")?;
        if boards.len() > 1 {
            write!(bytes, "board {}: ", index + 1)?;
        }
        match solutions {
            Ok(_) => Ok(fields::push_line(&grade, rubric, bytes)?),
            Err(cause) => Ok(writeln!(bytes, "{} file: {cause}", grade.verdict)?),
        }
    }
}

impl Homework {
    fn new(path: &Path, text: String, boards: &[[Grid; 2]], reading: Reading) -> Homework {
        let solutions = match boards {
            [_] => Ok(vec![text]),
            _ => lines::solutions(&text, boards, reading).map(|lines| lines.into_iter().map(String::from).collect()),
        };
        Homework { name: file_name(path), solutions, bytes: Vec::new(), tally: Tally::default() }
    }
}
