//! Reads a solution as people and programs write it. An error is the text from where it stops making sense.

mod boards;
mod heading;
mod moves;
mod numbering;
mod words;

use heading::Heading;

use super::{reading::Reading, replay::Steps};
use crate::grid::Grid;

pub enum Submission<'a> {
    Unsolvable,
    Steps(Steps<'a>),
}

/// `reading` is not [`Reading::Auto`].
#[inline]
pub fn read<'a>(text: &'a str, reading: Reading, start: &Grid) -> Result<Submission<'a>, &'a str> {
    match Steps::from_letters(text, reading == Reading::Tile) {
        Some(steps) if matches!(reading, Reading::Blank | Reading::Tile) => Ok(Submission::Steps(steps)),
        Some(steps) if steps.len() > 0 => Err(text.trim_ascii_start()),
        _ => read_in_full(text, reading, start),
    }
}

fn read_in_full<'a>(text: &'a str, reading: Reading, start: &Grid) -> Result<Submission<'a>, &'a str> {
    let read = |may_count| read_body(Heading::read(text, reading, may_count), reading, start);
    match reading {
        // Among tile numbers, a count would be one more move.
        Reading::Numbers => read(false),
        // A number on a line of its own may be a packed row or board.
        Reading::Boards => words::either(read(true), || read(false)),
        _ => read(true),
    }
}

fn read_body<'a>(heading: Heading<'a>, reading: Reading, start: &Grid) -> Result<Submission<'a>, &'a str> {
    let Heading { count, body, is_labelled } = heading;
    if count.is_none() && words::is_claim(body) {
        return Ok(Submission::Unsolvable);
    }
    let steps = match reading {
        Reading::Boards => boards::read(body, start),
        _ => moves::read(body, reading, start),
    };
    let steps = match (steps, count) {
        (Ok(steps), Some(count)) if steps.len() != count.moves => return Err(count.text),
        (Err(rest), Some(count)) if rest.len() == words::skip_separators(body).len() => return Err(count.text),
        (steps, _) => steps?,
    };
    // No moves at all solve the goal, so an answer of nothing but words and marks to pass over must not count as that.
    let rest = body.trim_start_matches(|symbol| words::is_punctuation(symbol) || is_labelled && words::is_mark(symbol));
    let is_start = || reading == Reading::Boards && rest.contains('1');
    if steps.is_empty() && !rest.is_empty() && !is_start() {
        return Err(rest);
    }
    Ok(Submission::Steps(Steps::Listed(steps)))
}
