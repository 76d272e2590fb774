use std::{
    hash::{BuildHasher, RandomState},
    io::Write,
    ops::RangeInclusive,
};

use anyhow::{Result, ensure};
use tilebase::{Size, internal::Origin};

use super::{
    Status,
    shared::{
        flags::{Format, PuzzleFlags},
        output::{Output, counted},
        report::{Report, Value},
        solvers::Setting,
    },
};

/// Print random boards, uniform over those that qualify
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// How many boards
    #[arg(short = 'n', value_name = "N", default_value_t = 1)]
    count: u64,

    /// An exact distance, or a range that includes both ends [default: every solvable board but the goal]
    #[arg(long, value_name = "D|A..B", value_parser = distances)]
    distance: Option<RangeInclusive<u8>>,

    /// Give the same boards on every run, platform and release
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Give no board twice
    #[arg(long)]
    unique: bool,

    /// Give boards that can't reach the goal
    #[arg(long, conflicts_with = "distance")]
    unsolvable: bool,

    /// How to print the boards
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    #[command(flatten)]
    puzzle: PuzzleFlags,
}

const EXAMPLES: &str = "\
Examples:
  tilebase sample --distance 20
  tilebase sample -n 1000 --distance 10..15 --unique --seed 7 --format csv
  tilebase sample -n 5 --size 2x4 --unsolvable";

fn distances(text: &str) -> Result<RangeInclusive<u8>, &'static str> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let end = |end: &str, if_open: u64| match end.trim() {
        "" if !text.is_empty() => Ok(if_open),
        end => end.parse().map_err(|_| "expected a distance such as 20, or a range such as 10..15"),
    };
    let (first, last) = (end(first, 0)?, end(last, u64::MAX)?);
    let clamp = |distance: u64| u8::try_from(distance).unwrap_or(u8::MAX);
    if first <= last { Ok(clamp(first)..=clamp(last)) } else { Err("the smaller distance comes first, as in 10..15") }
}

impl Args {
    pub fn run(&self) -> Result<Status> {
        let solver = Setting::new(&self.puzzle, Default::default())?.into_solver()?;
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        let mut boards = match self.unsolvable {
            true => solver.sample_unsolvable(seed)?,
            false => solver.sample(self.distance.clone().unwrap_or(1..=u8::MAX), seed)?,
        };
        if self.unique {
            let (count, population) = (self.count, boards.population());
            ensure!(
                count <= population,
                "can't give {count} unique boards: there is a total of only {} like that",
                counted(population, "board")
            );
            boards = boards.unique();
        }

        let (mut report, mut output) =
            (Report::new(Some(self.format), "", &["board", "goal", "distance"], false), Output::default());
        report.start(&mut output.bytes);
        for (_, board) in (0..self.count).zip(boards) {
            match self.format {
                Format::Text if board.size() == Size::EIGHT_PUZZLE => writeln!(output.bytes, "{board}")?,
                // Marked rows let `query` tell the size.
                Format::Text => writeln!(output.bytes, "{board:#}")?,
                _ => {
                    let values =
                        [Value::Board(board), Value::Board(solver.goal()), Value::distance(solver.distance(&board)?)];
                    report.record(Ok(&values), Origin::Text, &mut output.bytes)?;
                }
            }
            output.flush_if_full()?;
        }
        output.flush().map(|()| Status::Done)
    }
}
