use std::{
    hash::{BuildHasher, RandomState},
    io::Write,
    iter::Take,
    num::NonZeroUsize,
    ops::RangeInclusive,
};

use anyhow::{Result, ensure};
use tilebase::{Board, Error, Size};

use super::{
    engine::{Draw, Engine, Stream},
    flags::PuzzleFlags,
    setting::Setting,
    solvers::Solvers,
};
use crate::{
    status::Status,
    write::{
        output::{Output, counted},
        report::{Format, Report, Value},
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

    /// Give this many boards at each distance of the range, in rising order
    #[arg(long, value_name = "N", requires = "distance", conflicts_with = "count")]
    per_distance: Option<u64>,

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
  tilebase sample --distance 4..24 --per-distance 3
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
    pub fn run(&self, threads: Option<NonZeroUsize>) -> Result<Status> {
        let setting = Setting::new(&self.puzzle.goal, &self.puzzle.tables, Default::default())?;
        let solvers = Solvers::new(&setting, threads)?;
        let engine = solvers.main(setting.assumed_size())?;
        let goal = engine.goal();
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        let distances = (!self.unsolvable).then(|| self.distance.clone().unwrap_or(1..=u8::MAX));
        let groups = match (self.per_distance, distances) {
            (Some(count), Some(distances)) => self.at_each(engine, distances, count, seed)?,
            (_, distances) => vec![self.group(engine, Draw { distances, seed, is_unique: self.unique }, self.count)?],
        };

        let report = Report::new(Some(self.format), "", &["board", "goal", "distance"], false);
        let mut output = Output { bytes: report.header().unwrap_or_default().into_bytes() };
        for board in groups.into_iter().flatten() {
            let board = board?;
            match self.format {
                Format::Text if board.size() == Size::EIGHT_PUZZLE => writeln!(output.bytes, "{board}")?,
                // Marked rows let `query` tell the size.
                Format::Text => writeln!(output.bytes, "{board:#}")?,
                _ => {
                    let distance = Value::distance(engine.distance(&board)?);
                    report.record(
                        &[Value::Cells(board.cells()), Value::Cells(goal.cells()), distance],
                        &mut output.bytes,
                    );
                }
            }
            // The next 4x4 board may take a long search.
            if board.size() == Size::FIFTEEN_PUZZLE && (self.distance.is_some() || self.format != Format::Text) {
                solvers.end_search();
                output.flush()?;
            }
            output.flush_if_full()?;
        }
        output.flush().map(|()| Status::Done)
    }

    fn group<'a>(&self, engine: &Engine<'a>, draw: Draw, count: u64) -> Result<Group<'a>> {
        let (boards, population) = engine.sample(draw, count)?;
        ensure!(
            count <= population || !self.unique,
            "can't give {count} unique boards: there is a total of only {} like that",
            counted(population, "board")
        );
        Ok(boards.take(usize::try_from(count).unwrap_or(usize::MAX)))
    }

    /// A group for each distance that there is. Its boards differ, unless there are too few.
    fn at_each<'a>(
        &self,
        engine: &Engine<'a>,
        distances: RangeInclusive<u8>,
        count: u64,
        seed: u64,
    ) -> Result<Vec<Group<'a>>> {
        let mut groups = Vec::new();
        for distance in distances {
            let draw = |is_unique| Draw {
                distances: Some(distance..=distance),
                seed: seed.wrapping_add(distance.into()),
                is_unique,
            };
            match engine.sample(draw(true), count) {
                Err(Error::NoSuchDistance { .. }) if !groups.is_empty() => break,
                sample => groups.push(self.group(engine, draw(sample?.1 >= count || self.unique), count)?),
            }
        }
        Ok(groups)
    }
}

type Group<'a> = Take<Stream<'a, Board>>;
