use std::{io::Write, num::NonZeroUsize};

use anyhow::{Result, ensure};
use tilebase::{Board, Move, Notation, Order, Size};

use super::{
    batch::{BatchFlags, Job},
    flags::{MOVES_HELP, Moves},
    solvers::{Solution, Solvers, Wanted},
};
use crate::{
    commands::narrow::Batch,
    run::{Answers, Pace, Question},
    status::Status,
    write::{
        boxes,
        moves::push_path,
        output::push_number,
        report::{Report, Value},
    },
};

/// Print an optimal path for each board: an empty line for the goal, or `unsolvable`
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, next_help_heading = "Output")]
pub struct Args {
    /// Of several optimal paths, take the first in this order of the printed letters
    #[arg(long, default_value = "udlr")]
    order: Order,

    #[arg(long, value_enum, default_value_t, help = MOVES_HELP)]
    moves: Moves,

    /// Print every optimal path, each after its board's number and a tab
    #[arg(long, group = "mode")]
    all: bool,

    /// Print the number of optimal paths
    #[arg(long, group = "mode")]
    count: bool,

    /// Print every optimal first move
    #[arg(long, group = "mode")]
    next: bool,

    /// Draw the boards along the path
    #[arg(long, group = "mode")]
    show: bool,

    #[command(flatten)]
    batch: BatchFlags,
}

const EXAMPLES: &str = "\
Examples:
  tilebase solve 123406758
  tilebase solve --show --goal snail 283164705
  tilebase solve --all --moves numbers 234150768
  tilebase solve --format jsonl boards.txt";

impl Args {
    pub fn run(&self, threads: Option<NonZeroUsize>) -> Result<Status> {
        let needs_text = self.all || self.show;
        ensure!(
            !needs_text || self.batch.report.is_text(),
            "--all and --show give text, so they go with no --format or --annotate"
        );
        let order = if self.moves == Moves::Tile { self.order.opposite() } else { self.order };
        let setting = self.batch.setting()?;
        let report = self.batch.report(&["distance", "path", "next", "count"]);
        let report = report.as_ref();
        let solvers = Solvers::new(&setting, threads)?;
        let question = &Solve { args: self, order, notation: self.moves.notation(), solvers, report };
        Job { question, setting: &setting, report, answer_column: None, threads }
            .run(&self.batch.input)
            .map(Status::from)
    }
}

const UNSOLVABLE: &str = "unsolvable";

struct Solve<'a> {
    args: &'a Args,
    /// Of the blank's moves.
    order: Order,
    notation: Notation,
    solvers: Solvers<'a>,
    report: Option<&'a Report>,
}

impl Question for Solve<'_> {
    fn answer(&self, batch: crate::read::Batch<'_>, answers: &mut Answers<'_, '_>) -> Result<()> {
        let batch = Batch::new(batch)?;
        match self.report {
            Some(report) => self.records(report, batch, answers),
            None if self.args.all => self.all(batch, answers),
            None if self.args.show => {
                batch.pieces(64).try_for_each(|few| self.lines(few, answers).and_then(|()| answers.flush_if_full()))
            }
            None => self.lines(batch, answers),
        }
    }

    fn pace(&self, size: tilebase::Shape) -> Pace {
        if self.args.all || self.args.show { Pace::InOrder } else { Pace::Wordy }.at(size)
    }

    fn refuse(&self, number: u64, bytes: &mut Vec<u8>) {
        let number = if self.args.all { format!("{number}\t") } else { String::new() };
        bytes.extend(format!("{number}error\n").bytes());
    }
}

impl Solve<'_> {
    fn lines(&self, batch: Batch<'_>, answers: &mut Answers<'_, '_>) -> Result<()> {
        let Args { count, next, show, .. } = *self.args;
        let wanted = Wanted { path: (!count && !next).then_some(self.order), next, count };
        let goals = self.solvers.goals(batch)?;
        self.solvers.solutions(batch, wanted, answers, |index, solution, bytes| {
            let start = batch.start(index);
            match solution.path {
                _ if count => push_number(bytes, solution.count as i64),
                _ if next && (solution.next != [false; 4] || start == goals.cells(index)) => {
                    self.push_next(start, batch.size, solution, bytes)
                }
                Some(path) if !next => push_path(start, batch.size.columns(), path, self.notation, bytes),
                _ => bytes.extend_from_slice(UNSOLVABLE.as_bytes()),
            }
            bytes.push(b'\n');
            if show && let (Some(path), Ok(start)) = (solution.path, Board::new(batch.size, start)) {
                bytes.extend(boxes::draw(&start, path, self.notation).bytes());
            }
        })
    }

    fn records(&self, report: &Report, batch: Batch<'_>, answers: &mut Answers<'_, '_>) -> Result<()> {
        let goals = self.solvers.goals(batch)?;
        let mut text = Vec::new();
        let wanted = Wanted { path: Some(self.order), next: true, count: true };
        self.solvers.solutions(batch, wanted, answers, |index, solution, bytes| {
            let start = batch.start(index);
            let mut values = [Value::Number(-1), Value::Null, Value::Null, Value::Number(solution.count as i64)];
            if let Some(path) = solution.path {
                text.clear();
                push_path(start, batch.size.columns(), path, self.notation, &mut text);
                let path_len = text.len();
                self.push_next(start, batch.size, solution, &mut text);
                values[0] = Value::Number(path.len() as i64);
                values[1] = Value::Word(&text[..path_len]);
                values[2] = Value::Word(&text[path_len..]);
            }
            report.answer([start, goals.cells(index)], &values, batch.origin(index), bytes);
        })
    }

    fn all(&self, batch: Batch<'_>, answers: &mut Answers<'_, '_>) -> Result<()> {
        self.solvers.each(batch, |index, solver, start| {
            let number = batch.number + index as u64;
            let mut paths = solver.solutions(start, self.order)?.peekable();
            if paths.peek().is_none() {
                writeln!(answers.bytes, "{number}\t{UNSOLVABLE}")?;
            }
            for path in paths {
                writeln!(answers.bytes, "{number}\t{}", path?.display(self.notation))?;
                self.solvers.answered(batch.size, answers)?;
            }
            self.solvers.answered(batch.size, answers)
        })
    }

    /// Writes every optimal first move, like a path.
    fn push_next(&self, start: &[u8], size: Size, solution: Solution<'_>, bytes: &mut Vec<u8>) {
        let best = self.order.moves().into_iter().filter(|&direction: &Move| solution.next[direction as usize]);
        for (index, direction) in best.enumerate() {
            if index > 0 && self.notation == Notation::Numbers {
                bytes.push(b' ');
            }
            push_path(start, size.columns(), &[direction], self.notation, bytes);
        }
    }
}
