//! Runs one question over all the input, for `query`, `solve` and `check`.

use std::{
    io::{self, IsTerminal},
    num::NonZeroUsize,
    sync::Arc,
};

use anyhow::Result;
use indicatif::ProgressBar;
use tilebase::{
    Board,
    internal::{Bulk, Fault, Options, Origin, Puzzle, Reader, Sink, Spelling},
};

use super::{
    flags::{InputFlags, PuzzleFlags, ReportFlags},
    output::{self, Output},
    question::{Goals, Question},
    report::{Report, Value},
    solvers::Setting,
    terminal,
};
use crate::commands::Status;

/// A shorter file is done before a progress bar could be read.
const LONG_FILE: u64 = 4 << 20;
/// Fewer records are not worth setting up a queue for.
const QUEUE_AFTER: u64 = 100;
/// In cells: 512 boards of 3x3.
const QUEUE_LEN: usize = 512 * 9;

#[derive(clap::Args)]
pub struct BatchFlags {
    #[command(flatten)]
    pub report: ReportFlags,
    #[command(flatten)]
    puzzle: PuzzleFlags,
    #[command(flatten)]
    input: InputFlags,
}

impl BatchFlags {
    pub fn run<Q: Question>(&self, question: &mut Q, threads: Option<NonZeroUsize>) -> Result<Status> {
        let BatchFlags { report: report_flags, puzzle, input } = self;
        let spelling = Spelling { blank: input.blank.as_deref(), leading_zero: input.leading_zero };
        let mut setting = Setting::new(puzzle, spelling)?;
        if let Some(size) = setting.size.filter(|_| puzzle.goal.goal.is_some()) {
            // A goal that can't be served is known before any input.
            setting.main(size)?;
        }
        let report = if report_flags.annotate {
            Report::new(None, report_flags.field_prefix.as_deref().unwrap_or(""), Q::FIELDS, input.keep_going)
        } else {
            Report::new(Some(report_flags.format), "", &[&["board", "goal"], Q::FIELDS].concat(), input.keep_going)
        };
        let added_fields = if report_flags.annotate { report.names().to_vec() } else { Vec::new() };
        let solution_column = question.solution_column().map(String::from);
        let options = Options {
            size: setting.size,
            spelling,
            pairs: input.pairs,
            keep_going: input.keep_going,
            column: input.column.as_deref(),
            goal_column: input.goal_column.as_deref(),
            solution_column: solution_column.as_deref(),
            has_goal: puzzle.goal.goal.is_some(),
            header: (input.header || input.no_header).then_some(input.header),
            added_fields: &added_fields,
            threads,
        };
        let report = (!report_flags.is_text()).then_some(report);
        let mut batch = Batch {
            flags: self,
            question,
            setting,
            report,
            output: Output::default(),
            progress: None,
            status: Status::Done,
            records: 0,
            queue: None,
        };
        let result = Reader::new(&options, &mut batch).read_arguments(&input.input);
        batch.flush().and(result).map(|()| batch.status)
    }
}

struct Batch<'a, Q> {
    flags: &'a BatchFlags,
    question: &'a mut Q,
    setting: Setting<'a>,
    /// `None` for text.
    report: Option<Report>,
    output: Output,
    progress: Option<ProgressBar>,
    status: Status,
    /// The records that came one by one.
    records: u64,
    queue: Option<Queue>,
}

/// Records that wait to be answered together, which is several times as fast as one by one.
struct Queue {
    bulk: Arc<dyn Bulk>,
    has_goals: bool,
    cells: Vec<u8>,
}

impl<Q: Question> Batch<'_, Q> {
    #[inline(never)]
    fn answer(&mut self, puzzle: &Puzzle<'_>, origin: Origin<'_>) -> Result<()> {
        if let Some(report) = &mut self.report {
            let solver = self.setting.for_puzzle(puzzle)?;
            let mut values = self.question.values(solver, puzzle)?;
            if !self.flags.report.annotate {
                values.splice(..0, [puzzle.start, solver.goal()].map(Value::Board));
            }
            report.record(Ok(&values), origin, &mut self.output.bytes)?;
        } else {
            self.question.text(&mut self.setting, puzzle, &mut self.output)?;
        }
        self.output.flush_if_full()
    }

    fn answer_queue(&mut self) -> Result<()> {
        let (Some(queue), Some(size)) = (&mut self.queue, self.setting.size) else { return Ok(()) };
        let record_len = size.cells() * (1 + usize::from(queue.has_goals));
        let answered = queue.bulk.answer(&queue.cells, &mut self.output.bytes);
        let unanswered = queue.cells.split_off(answered * record_len);
        queue.cells.clear();
        for (start, goal) in unanswered.chunks(record_len).map(|record| record.split_at(size.cells())) {
            let puzzle = Puzzle { start: Board::new(size, start)?, goal: Board::new(size, goal).ok(), solution: b"" };
            self.answer(&puzzle, Origin::Text)?;
        }
        self.output.flush_if_full()
    }

    /// One bulk serves the queue and every input, since it may hold megabytes of paths.
    fn start_queue(&mut self, has_goals: bool) -> Option<Arc<dyn Bulk>> {
        if self.queue.is_none() {
            let size = self.setting.size.filter(|_| self.report.is_none())?;
            let bulk = self.question.bulk(match has_goals {
                true => Goals::Paired(size, Box::new(self.setting.solvers.clone())),
                false => Goals::Fixed(self.setting.main(size).ok()?.clone()),
            })?;
            self.queue = Some(Queue { bulk, has_goals, cells: Vec::new() });
        }
        self.queue.as_ref().filter(|queue| queue.has_goals == has_goals).map(|queue| queue.bulk.clone())
    }

    fn flush(&mut self) -> Result<()> {
        let answered = self.answer_queue();
        self.output.flush().and(answered)
    }
}

impl<Q: Question> Sink for Batch<'_, Q> {
    fn puzzle(&mut self, puzzle: &Puzzle<'_>, origin: Origin<'_>) -> Result<()> {
        let has_goals = puzzle.goal.is_some();
        if let Some(queue) = self.queue.as_mut().filter(|queue| queue.has_goals == has_goals) {
            match <&[u8; 9]>::try_from(puzzle.start.cells()) {
                // A length that the compiler knows spares a call.
                Ok(nine) => queue.cells.extend_from_slice(nine),
                Err(_) => queue.cells.extend_from_slice(puzzle.start.cells()),
            }
            puzzle.goal.iter().for_each(|goal| queue.cells.extend_from_slice(goal.cells()));
            return if queue.cells.len() < QUEUE_LEN { Ok(()) } else { self.answer_queue() };
        }
        self.answer_queue()?;
        (self.setting.size, self.records) = (Some(puzzle.start.size()), self.records + 1);
        if self.records == QUEUE_AFTER {
            self.start_queue(has_goals);
        }
        self.answer(puzzle, origin)
    }

    fn refused(&mut self, fault: &Fault, origin: Origin<'_>) -> Result<()> {
        self.answer_queue()?;
        self.status = Status::Failed;
        match &mut self.report {
            Some(report) => report.record(Err(&fault.cause), origin, &mut self.output.bytes)?,
            None => self.question.text_for_error(&mut self.output),
        }
        self.note(fault)
    }

    fn note(&mut self, note: &Fault) -> Result<()> {
        // On a terminal, this keeps the note in its place among the answers.
        self.flush()?;
        match &self.progress {
            Some(bar) => bar.suspend(|| output::tell(note)),
            None => output::tell(note),
        }
        Ok(())
    }

    fn header(&mut self, raw: &[u8], delimiter: u8) -> Result<()> {
        self.report.as_mut().map_or(Ok(()), |report| report.header(raw, delimiter, &mut self.output.bytes))
    }

    fn array(&mut self, opens: bool) -> Result<()> {
        self.report.iter_mut().for_each(|report| report.array(opens, &mut self.output.bytes));
        Ok(())
    }

    fn pause(&mut self, position: u64, len: Option<u64>) -> Result<()> {
        if let Some(len) = len.filter(|&len| len >= LONG_FILE) {
            // Answers on the same terminal would tear the bar.
            let bar = self.progress.get_or_insert_with(|| {
                terminal::progress_bar(len, !io::stdout().is_terminal()).with_message("reading")
            });
            bar.set_length(len);
            bar.set_position(position);
        }
        self.flush()
    }

    fn bulk(&mut self) -> Option<Arc<dyn Bulk>> {
        self.start_queue(self.flags.input.pairs)
    }

    fn answered(&mut self, output: &[u8]) -> Result<()> {
        if output.is_empty() {
            return Ok(());
        }
        self.answer_queue()?;
        if output.len() < 1024 {
            self.output.bytes.extend(output);
            return self.output.flush_if_full();
        }
        self.output.flush()?;
        output::print(output)
    }
}
