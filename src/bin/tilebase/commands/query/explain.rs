//! A distance in words.

use std::fmt::Write;

use anyhow::Result;
use tilebase::{Bounds, Engine, Grid, Metric, Rules, internal::NAMED_GOALS};

use crate::write::output::counted;

/// A sentence that spelled out a larger board could not be read.
const MOST_SPELLED: usize = 25;

pub struct Explainer<'a> {
    pub engine: &'a Engine<'a>,
    pub count_start: bool,
}

impl Explainer<'_> {
    /// `number` is the board's, in the run.
    pub fn explain(&self, number: u64, start: &Grid, goal: &Grid, distance: Option<Bounds>) -> Result<String> {
        let shape = start.shape();
        let spelled = |board: &Grid| if shape.cells() <= MOST_SPELLED { format!(" {board:#}") } else { String::new() };
        let subject = match spelled(start).trim_start() {
            "" => format!("Board {number} ({shape})"),
            tiles => tiles.into(),
        };
        let named_goals = NAMED_GOALS.into_iter().filter_map(|name| Some((name, Grid::named(name, shape)?)));
        let goal_in_words = match named_goals.clone().find(|(_, named)| named.tiles() == &*goal.cells()) {
            Some((name, _)) => format!("the {name} goal{}", spelled(goal)),
            None => format!("the goal{}", spelled(goal)),
        };
        let Rules { metric, alike } = goal.rules();
        let goal_in_words = goal_in_words + if alike.is_some() { " or a board that looks like it" } else { "" };
        if let Some(distance) = distance {
            let noun = if metric == Metric::Mtm { "slide" } else { "move" };
            let steps = format!(" ({}, counting the start)", range(counting_start(distance), "step"));
            let steps = if self.count_start { &steps } else { "" };
            return Ok(format!("{subject} is {} from {goal_in_words}{steps}.\n", range(distance, noun)));
        }

        let mut text = format!("{subject} is unsolvable (-1): it can't reach {goal_in_words}.\n");
        writeln!(
            text,
            "  The board has {}; the goal has {}. No move changes that parity.",
            parity(start),
            parity(goal)
        )?;
        for (name, other) in named_goals.filter(|(_, other)| start.can_reach(other)) {
            let goal_in_words = format!("the {name} goal{} (--goal {name})", spelled(&other));
            // A search could take minutes, for a question that was not asked. A goal that no table serves is left out.
            if self.engine.searches(shape) || !goal.is_plain() {
                writeln!(text, "  It can reach {goal_in_words}.")?;
            } else if self.engine.solver(&other).is_ok()
                && let Some(distance) = self.engine.distance(start, &other)?
            {
                writeln!(text, "  It is {} from {goal_in_words}.", counted(distance, "move"))?;
            }
        }
        Ok(text)
    }
}

pub fn counting_start(moves: Bounds) -> Bounds {
    Bounds { lower: moves.lower + 1, upper: moves.upper.map(|upper| upper + 1) }
}

fn range(bounds: Bounds, noun: &str) -> String {
    match bounds.upper.filter(|&upper| upper > bounds.lower) {
        Some(upper) => format!("between {} and {}", bounds.lower, counted(upper, noun)),
        None => counted(bounds.lower, noun),
    }
}

fn parity(board: &Grid) -> String {
    let (inversions, columns) = (inversions(board), board.shape().columns());
    let word = |count: u64| if count.is_multiple_of(2) { "even" } else { "odd" };
    if columns % 2 == 1 {
        return format!("{} ({})", counted(inversions, "inversion"), word(inversions));
    }
    let row = (board.blank() / columns) as u64 + 1;
    format!("{} and its blank in row {row} (an {} sum)", counted(inversions, "inversion"), word(inversions + row))
}

/// The number of pairs of tiles, the blank aside, that stand in descending order.
fn inversions(board: &Grid) -> u64 {
    let mut sorted = Vec::new();
    let larger_before = |&tile: &u16| {
        let place = sorted.partition_point(|&earlier| earlier < tile);
        sorted.insert(place, tile);
        (sorted.len() - 1 - place) as u64
    };
    board.tiles().iter().filter(|&&tile| tile != 0).map(larger_before).sum()
}
