use std::{io::Write, num::NonZeroUsize};

use anyhow::{Result, ensure};
use tilebase::{Ask, Batch, Error, Move, Notation, Order, Reply, Shape, Tiles};

use super::{
    batch::{BatchFlags, BatchRun},
    flags::{LimitFlags, MOVES_HELP, Moves, RuleFlags},
    other_goal,
    records::Records,
    setting::Setting,
};
use crate::{
    run::{Answers, Pace, Question},
    status::Status,
    write::{
        bounds, boxes,
        moves::{PathStyle, push_path},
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

    /// Write runs, as in R2D
    #[arg(long)]
    compact: bool,

    /// Print every optimal path, each after its board's number and a tab
    #[arg(long, group = "mode", conflicts_with = "limit")]
    all: bool,

    /// Print the number of optimal paths
    #[arg(long, group = "mode", conflicts_with = "limit")]
    count: bool,

    /// Print every optimal first move
    #[arg(long, group = "mode", conflicts_with = "limit")]
    next: bool,

    /// Draw the boards along the path
    #[arg(long, group = "mode")]
    show: bool,

    #[command(flatten)]
    batch: BatchFlags,

    #[command(flatten)]
    rules: RuleFlags,

    #[command(flatten)]
    limit: LimitFlags,
}

const EXAMPLES: &str = "\
Examples:
  tilebase solve 123406758
  tilebase solve --show --goal snail 283164705
  tilebase solve --all --moves numbers 234150768
  tilebase solve --metric mtm --compact --alike fringe scrambles.txt
  tilebase sample --size 7x7 | tilebase solve --effort 3
  tilebase sample --size 5x5 | tilebase solve --time-limit 5
  tilebase solve --format jsonl boards.txt";

impl Args {
    pub fn run(&self, threads: Option<NonZeroUsize>) -> Result<Status> {
        let needs_text = self.all || self.show;
        ensure!(
            !needs_text || self.batch.report.is_text(),
            "--all and --show give text, so they go with no --format or --annotate"
        );
        let order = if self.moves == Moves::Tile { self.order.opposite() } else { self.order };
        let setting = &self.batch.setting(threads)?.under(&self.rules)?;
        setting.check_served()?;
        let report = if self.limit.is_given() {
            self.batch.report(&[&["path"], &bounds::FIELDS[..]].concat())
        } else {
            self.batch.report(&["distance", "path", "next", "count"])
        };
        let report = report.as_ref();
        let style = PathStyle::new(self.moves.notation(), self.compact)?;
        let question = &Solve { args: self, order, style, setting, report };
        BatchRun { question, setting, report, answer_column: None, threads }
            .run(&self.batch.input)
            .inspect(other_goal::tell)
            .map(Status::from)
    }
}

const UNSOLVABLE: &str = "unsolvable";

struct Solve<'a> {
    args: &'a Args,
    /// Of the blank's moves.
    order: Order,
    style: PathStyle,
    setting: &'a Setting<'a>,
    report: Option<&'a Report>,
}

impl Question for Solve<'_> {
    fn answer(&self, batch: Batch<'_>, answers: &mut Answers<'_, '_>) -> Result<()> {
        let records = &self.setting.records(batch)?;
        other_goal::count(records, &mut answers.tally)?;
        match self.report {
            Some(report) if self.args.limit.is_given() => self.bounded_fields(report, records, answers),
            Some(report) => self.fields(report, records, answers),
            None if self.args.all => (0..batch.len()).try_for_each(|index| self.all(records, index, answers)),
            None => self.lines(records, answers),
        }
    }

    fn pace(&self, shape: Shape) -> Pace {
        self.setting.pace(shape, if self.args.all || self.args.show { Pace::InOrder } else { Pace::Wordy })
    }

    fn refuse(&self, number: u64, bytes: &mut Vec<u8>) {
        let number = if self.args.all { format!("{number}\t") } else { String::new() };
        bytes.extend(format!("{number}error\n").bytes());
    }
}

impl Solve<'_> {
    fn lines(&self, records: &Records<'_>, answers: &mut Answers<'_, '_>) -> Result<()> {
        let ask = match *self.args {
            Args { count: true, .. } => Ask::default().with_count(),
            Args { next: true, .. } => Ask::default().with_next_moves(),
            _ => self.args.limit.ask().with_path(self.order),
        };
        let shape = records.batch.shape;
        records.replies(ask, answers, |index, reply, answers| {
            let (start, bytes) = (records.batch.start(index), &mut answers.bytes);
            match reply {
                Reply { is_too_far: true, bounds: Some(bounds), .. } => return records.refuse(index, bounds, answers),
                Reply { path: Some(path), .. } => self.style.push(start, shape, path, bytes),
                Reply { count: Some(count), .. } => push_number(bytes, count as i64),
                Reply { next_moves: Some(next), bounds: Some(_), .. } => self.push_next(start, shape, next, bytes),
                _ => bytes.extend_from_slice(UNSOLVABLE.as_bytes()),
            }
            bytes.push(b'\n');
            match reply.path {
                Some(path) if self.args.show => self.show(records, index, path, answers),
                _ => Ok(()),
            }
        })
    }

    fn show(&self, records: &Records<'_>, index: usize, path: &[Move], answers: &mut Answers<'_, '_>) -> Result<()> {
        let (start, goal) = records.grids(index)?;
        boxes::draw(start, path, goal.metric(), self.style.notation).try_for_each(|row| {
            answers.bytes.extend(row.bytes());
            answers.flush_if_full()
        })
    }

    /// A board is refused only if its distance is not known. What else is not, is null.
    fn fields(&self, report: &Report, records: &Records<'_>, answers: &mut Answers<'_, '_>) -> Result<()> {
        let (shape, mut text) = (records.batch.shape, Vec::new());
        let ask = Ask::default().with_path(self.order).with_next_moves().with_count();
        records.replies(ask, answers, |index, reply, answers| {
            let tiles = records.tiles(index);
            let count = reply.count.map_or(Value::Null, |count| Value::Number(count as i64));
            let mut values = [Value::known(reply.bounds), Value::Null, Value::Null, count];
            match (reply.path, reply.bounds) {
                (Some(path), _) => {
                    text.clear();
                    self.style.push(tiles.1[0], shape, path, &mut text);
                    let path_len = text.len();
                    self.push_next(tiles.1[0], shape, reply.next_moves.unwrap_or_default(), &mut text);
                    values[1] = Value::Word(&text[..path_len]);
                    values[2] = reply.next_moves.map_or(Value::Null, |_| Value::Word(&text[path_len..]));
                }
                (None, Some(bounds)) => return records.refuse(index, bounds, answers),
                (None, None) => {}
            }
            report.answer(tiles, &values, records.batch.origin(index), &mut answers.bytes);
            Ok(())
        })
    }

    fn bounded_fields(&self, report: &Report, records: &Records<'_>, answers: &mut Answers<'_, '_>) -> Result<()> {
        let mut text = Vec::new();
        records.replies(self.args.limit.ask().with_path(self.order), answers, |index, reply, answers| {
            let (tiles, [length, lower, distance]) = (records.tiles(index), bounds::values(reply.bounds));
            text.clear();
            self.style.push(tiles.1[0], records.batch.shape, reply.path.unwrap_or_default(), &mut text);
            let path = reply.path.map_or(Value::Null, |_| Value::Word(&text));
            report.answer(tiles, &[path, length, lower, distance], records.batch.origin(index), &mut answers.bytes);
            Ok(())
        })
    }

    fn all(&self, records: &Records<'_>, index: usize, answers: &mut Answers<'_, '_>) -> Result<()> {
        let ((start, goal), number) = (records.grids(index)?, records.batch.number + index as u64);
        let paths = self.setting.engine.solutions(&start, &goal, self.order);
        let mut paths = paths.map_err(|error| self.setting.advise(error))?.peekable();
        if paths.peek().is_none() {
            writeln!(answers.bytes, "{number}\t{UNSOLVABLE}")?;
        }
        for path in paths {
            let path = match path {
                Err(Error::TooFar { bounds, .. }) => return records.refuse(index, bounds, answers),
                path => path.map_err(|error| self.setting.advise(error))?,
            };
            write!(answers.bytes, "{number}\t")?;
            self.style.push(records.batch.start(index), start.shape(), &path, &mut answers.bytes);
            answers.bytes.push(b'\n');
            records.answered(answers)?;
        }
        records.answered(answers)
    }

    /// Writes every optimal first move, like a path.
    fn push_next(&self, start: Tiles<'_>, shape: Shape, next: [bool; 4], bytes: &mut Vec<u8>) {
        // Which moves they are can't be predicted, so they are picked with no branch.
        let (mut moves, mut len) = ([Move::Up; 4], 0);
        for direction in self.order.moves() {
            moves[len] = direction;
            len += usize::from(next[direction as usize]);
        }
        if self.style.notation != Notation::Numbers {
            return push_path(start, shape, &moves[..len], self.style.notation, bytes);
        }
        for (index, &direction) in moves[..len].iter().enumerate() {
            bytes.extend((index > 0).then_some(b' '));
            push_path(start, shape, &[direction], Notation::Numbers, bytes);
        }
    }
}
