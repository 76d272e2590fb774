mod draw;

use std::{io::Write, num::NonZeroUsize, sync::Arc};

use anyhow::{Result, ensure};
use tilebase::{
    Board, Move, Notation, Order, Path, Solver,
    internal::{Bulk, Puzzle},
};

use super::{
    Status,
    shared::{
        batch::BatchFlags,
        flags::{MOVES_HELP, Moves},
        output::{Output, push_number},
        question::{Goals, Question},
        report::Value,
        solvers::Setting,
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
        let style = Style { order, notation: self.moves.notation(), count: self.count, next: self.next };
        self.batch.run(&mut Solve { args: self, style, number: 0 }, threads)
    }
}

/// How a one-line answer is written.
#[derive(Clone, Copy)]
struct Style {
    /// Of the blank's moves.
    order: Order,
    notation: Notation,
    count: bool,
    next: bool,
}

impl Style {
    fn path(self, solver: &Solver<'_>, board: &Board) -> Result<Option<Path>> {
        Ok(solver.solutions(board, self.order)?.next().transpose()?)
    }

    /// `None` if the board is unsolvable.
    fn next_moves(self, solver: &Solver<'_>, board: &Board) -> Result<Option<String>> {
        let optimal: Vec<Move> = solver.next_moves(board)?.collect();
        let in_order = self.order.moves().into_iter().filter(|direction| optimal.contains(direction));
        let spelled: Vec<String> = in_order.filter_map(|direction| spell(board, direction, self.notation)).collect();
        let separator = if self.notation == Notation::Numbers { " " } else { "" };
        Ok((!optimal.is_empty() || *board == solver.goal()).then(|| spelled.join(separator)))
    }

    /// Writes nothing if it fails.
    fn push_line(self, solver: &Solver<'_>, board: &Board, bytes: &mut Vec<u8>) -> Result<()> {
        if self.count {
            push_number(bytes, solver.count(board)? as i64);
        } else if self.next {
            bytes.extend(self.next_moves(solver, board)?.as_deref().unwrap_or(UNSOLVABLE).bytes());
        } else {
            let path = self.path(solver, board)?;
            match &path {
                Some(path) => write!(bytes, "{}", path.display(self.notation))?,
                None => bytes.extend(UNSOLVABLE.bytes()),
            }
        }
        bytes.push(b'\n');
        Ok(())
    }
}

const UNSOLVABLE: &str = "unsolvable";

/// One of the blank's moves in a notation, if it can be made.
fn spell(board: &Board, direction: Move, notation: Notation) -> Option<String> {
    let tile = board.slide(direction)?.cells()[board.blank()];
    Some(match notation {
        Notation::Numbers => tile.to_string(),
        Notation::Tile => direction.opposite().to_string(),
        _ => direction.to_string(),
    })
}

struct Solve<'a> {
    args: &'a Args,
    style: Style,
    /// Of the latest record, under `--all`.
    number: u64,
}

impl Solve<'_> {
    fn push_all(&mut self, solver: &Solver<'_>, board: &Board, output: &mut Output) -> Result<()> {
        self.number += 1;
        let mut paths = solver.solutions(board, self.style.order)?.peekable();
        if paths.peek().is_none() {
            writeln!(output.bytes, "{}\t{UNSOLVABLE}", self.number)?;
        }
        for path in paths {
            let path = path?;
            writeln!(output.bytes, "{}\t{}", self.number, path.display(self.style.notation))?;
            output.flush_if_full()?;
        }
        Ok(())
    }
}

impl Question for Solve<'_> {
    const FIELDS: &'static [&'static str] = &["distance", "path", "next", "count"];

    fn values(&mut self, solver: &Solver<'_>, puzzle: &Puzzle<'_>) -> Result<Vec<Value>> {
        let path = self.style.path(solver, &puzzle.start)?;
        Ok(vec![
            Value::distance(path.as_ref().map(|path| path.len() as i64)),
            path.map_or(Value::Null, |path| Value::Text(path.display(self.style.notation).to_string())),
            self.style.next_moves(solver, &puzzle.start)?.map_or(Value::Null, Value::Text),
            Value::Number(solver.count(&puzzle.start)? as i64),
        ])
    }

    fn text(&mut self, setting: &mut Setting<'_>, puzzle: &Puzzle<'_>, output: &mut Output) -> Result<()> {
        let solver = setting.for_puzzle(puzzle)?;
        if self.args.all {
            return self.push_all(solver, &puzzle.start, output);
        }
        self.style.push_line(solver, &puzzle.start, &mut output.bytes)?;
        if self.args.show
            && let Some(path) = self.style.path(solver, &puzzle.start)?
        {
            output.bytes.extend(draw::draw(&path, self.style.notation).bytes());
        }
        Ok(())
    }

    fn text_for_error(&mut self, output: &mut Output) {
        self.number += 1;
        let number = if self.args.all { format!("{}\t", self.number) } else { String::new() };
        output.bytes.extend(format!("{number}error\n").bytes());
    }

    fn bulk(&self, goals: Goals) -> Option<Arc<dyn Bulk>> {
        if self.args.all || self.args.show {
            return None;
        }
        Some(Arc::new(Lines { goals, style: self.style }))
    }
}

struct Lines {
    goals: Goals,
    style: Style,
}

impl Bulk for Lines {
    fn answer(&self, cells: &[u8], output: &mut Vec<u8>) -> usize {
        self.goals.answer_each(cells, |solver, start| self.style.push_line(solver, start, output).ok())
    }

    fn share(&self) -> usize {
        2048
    }
}
