//! A distance in words.

use std::fmt::Write;

use anyhow::Result;
use tilebase::{Board, Size, internal::inversions};

use crate::write::output::counted;

const NAMED_GOALS: [&str; 3] = ["standard", "blank-first", "snail"];

/// `distance_to` gives the start's distance from another goal, if that can be had.
pub fn explain(
    [start, goal]: [Board; 2],
    distance: Option<u8>,
    count_start: bool,
    distance_to: impl Fn(&Board) -> Result<Option<u8>>,
) -> Result<String> {
    let size = start.size();
    let named_goals = NAMED_GOALS.into_iter().filter_map(|name| Some((name, Board::named(name, size)?)));
    let goal_in_words = match named_goals.clone().find(|&(_, named)| named == goal) {
        Some((name, _)) => format!("the {name} goal {goal:#}"),
        None => format!("the goal {goal:#}"),
    };
    if let Some(distance) = distance {
        let steps = if count_start {
            format!(" ({}, counting the start)", counted(distance + 1, "step"))
        } else {
            String::new()
        };
        return Ok(format!("{start:#} is {} from {goal_in_words}{steps}.\n", counted(distance, "move")));
    }

    let mut text = format!("{start:#} is unsolvable (-1): it can't reach {goal_in_words}.\n");
    writeln!(text, "  The board has {}; the goal has {}. No move changes that parity.", parity(&start), parity(&goal))?;
    for (name, other) in named_goals.filter(|(_, other)| start.can_reach(other)) {
        // A search could take minutes, for a question that was not asked.
        if size == Size::FIFTEEN_PUZZLE {
            writeln!(text, "  It can reach the {name} goal {other:#} (--goal {name}).")?;
        } else if let Some(distance) = distance_to(&other)? {
            writeln!(text, "  It is {} from the {name} goal {other:#} (--goal {name}).", counted(distance, "move"))?;
        }
    }
    Ok(text)
}

fn parity(board: &Board) -> String {
    let (inversions, columns) = (inversions(board.cells()) as u64, board.size().columns());
    let word = |count: u64| if count.is_multiple_of(2) { "even" } else { "odd" };
    if columns % 2 == 1 {
        return format!("{} ({})", counted(inversions, "inversion"), word(inversions));
    }
    let row = (board.blank() / columns) as u64 + 1;
    format!("{} and its blank in row {row} (an {} sum)", counted(inversions, "inversion"), word(inversions + row))
}
