use std::{
    hash::{BuildHasher, RandomState},
    iter::Take,
    num::NonZeroUsize,
    ops::RangeInclusive,
};

use anyhow::{Result, anyhow};
use tilebase::{Draw, Engine, Error, Grid, Samples, Tiles, internal::read::Origin};

use super::flags::PuzzleFlags;
use crate::{
    status::Status,
    write::{
        moves::push_board,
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
    distance: Option<RangeInclusive<u32>>,

    /// Give this many boards at each distance of the range, in rising order
    #[arg(long, value_name = "N", requires = "distance", conflicts_with = "count")]
    per_distance: Option<u64>,

    /// Scramble the goal by N random moves, none of which undoes the one before; this is not uniform
    ///
    /// With a range, which includes both ends, each walk's length is drawn uniformly from it.
    #[arg(long, value_name = "N|A..B", value_parser = lengths, conflicts_with_all = ["distance", "unsolvable"])]
    walk: Option<RangeInclusive<u32>>,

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
  tilebase sample -n 5 --size 2x4 --unsolvable
  tilebase sample --size 10x10 --walk 25
  tilebase sample -n 1000 --size 4x4 --walk 1..500";

fn distances(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let end = |end: &str, if_open: u64| match end.trim() {
        "" if !text.is_empty() => Ok(if_open),
        end => end.parse().map_err(|_| "expected a distance such as 20, or a range such as 10..15"),
    };
    let (first, last) = (end(first, 0)?, end(last, u64::MAX)?);
    let clamp = |distance: u64| u32::try_from(distance).unwrap_or(u32::MAX);
    if first <= last { Ok(clamp(first)..=clamp(last)) } else { Err("the smaller distance comes first, as in 10..15") }
}

fn lengths(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    match (first.trim().parse(), last.trim().parse()) {
        (Ok(first), Ok(last)) if first <= last => Ok(first..=last),
        (Ok(_), Ok(_)) => Err("the smaller length comes first, as in 1..30"),
        _ => Err("expected a length such as 25, or a range such as 1..30, of at most 4294967295 moves"),
    }
}

impl Args {
    pub fn run(&self, threads: Option<NonZeroUsize>) -> Result<Status> {
        let setting = self.puzzle.setting(&Default::default(), threads)?;
        let (engine, goal) = (&setting.engine, &*setting.only_goal()?);
        setting.search_line.begin(goal.shape());
        let groups = self.groups(engine, goal).map_err(|error| match error {
            Error::TooFew { count, population } => {
                anyhow!(
                    "can't give {count} unique boards: there is a total of only {} like that",
                    counted(population, "board")
                )
            }
            error => setting.advise(error),
        })?;
        let may_be_slow = engine.searches(goal.shape()) && (self.distance.is_some() || self.format != Format::Text);

        let report = Report::new(Some(self.format), "", &["board", "goal", "distance"], false);
        let mut output = Output { bytes: report.header().unwrap_or_default().into_bytes() };
        for board in groups.into_iter().flatten() {
            let board = board?;
            match self.format {
                Format::Text => push_board(&board, &mut output.bytes)?,
                _ => {
                    let distance =
                        Value::known(engine.bounds_of_sample(&board, goal).map_err(|it| setting.advise(it))?);
                    let tiles = [&board, goal].map(|grid| Tiles::Wide(grid.tiles()));
                    report.answer((goal.shape(), tiles), &[distance], Origin::default(), &mut output.bytes);
                }
            }
            if may_be_slow {
                setting.search_line.clear();
                output.flush()?;
            }
            output.flush_if_full()?;
        }
        output.flush().map(|()| Status::Done)
    }

    /// One stream, or one for each distance that there is.
    fn groups<'a>(&self, engine: &'a Engine<'_>, goal: &Grid) -> Result<Vec<Take<Samples<'a>>>, Error> {
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        let count = usize::try_from(self.per_distance.unwrap_or(self.count)).unwrap_or(usize::MAX);
        let draw = match (self.distance.clone(), self.walk.clone()) {
            (Some(distances), _) if self.per_distance.is_some() => {
                return engine.sample_per_distance(goal, distances, count, seed, self.unique);
            }
            (Some(distances), _) => Draw::Distances(distances),
            (_, Some(lengths)) => Draw::RangedWalk(lengths),
            _ if self.unsolvable => Draw::Unsolvable,
            _ => Draw::Solvable,
        };
        let boards = engine.sample(goal, draw, seed)?;
        Ok(vec![if self.unique { boards.unique(self.count)? } else { boards }.take(count)])
    }
}
