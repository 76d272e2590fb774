//! Reads a solution as people and programs write it. An error is the text from where it stops making sense.

mod boards;
mod claims;
mod heading;
mod list;
mod moves;
mod numbering;
mod table;
mod words;

use heading::Heading;
#[cfg(feature = "replies")]
pub use numbering::leading as step_number;

use super::{
    reading::Reading,
    replay::{Step, Steps},
};
use crate::grid::Grid;

/// What the solution is for. Where a text can be taken in two ways, the boards may tell which is meant.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub start: &'a Grid,
    pub goal: &'a Grid,
}

impl Task<'_> {
    fn end(self, steps: &[Step]) -> Option<Grid> {
        let mut board = self.start.clone();
        steps.iter().all(|step| step.make(&mut board).is_some()).then_some(board)
    }

    fn allows(self, steps: &[Step]) -> bool {
        self.end(steps).is_some()
    }

    fn is_solved_by(self, steps: &[Step]) -> bool {
        self.end(steps).as_ref() == Some(self.goal)
    }
}

pub enum Submission<'a> {
    Unsolvable,
    Steps(Steps<'a>),
}

/// `reading` is not [`Reading::Auto`].
#[inline]
pub fn read<'a>(text: &'a str, reading: Reading, task: Task<'_>) -> Result<Submission<'a>, &'a str> {
    // What `solve` prints takes no parsing.
    if text == "unsolvable" {
        return Ok(Submission::Unsolvable);
    }
    match Steps::from_letters(text, reading == Reading::Tile) {
        Some(steps) if matches!(reading, Reading::Blank | Reading::Tile) => Ok(Submission::Steps(steps)),
        Some(steps) if steps.len() > 0 => Err(text.trim_ascii_start()),
        _ => read_in_full(text, reading, task)
            .or_else(|rest| read_claim(text, reading).or_else(|| read_before_total(text, reading, task)).ok_or(rest)),
    }
}

/// Whether a text has words, and each is a number or directions.
#[cfg(feature = "replies")]
pub fn has_only_moves(text: &str) -> bool {
    let is_moves = |word: &str| {
        words::is_one_of(word, &words::DIRECTIONS)
            || word.chars().all(|it| "udlrUDLR".contains(it) || it.is_ascii_digit())
    };
    words::has_arrow(text) || words::all(text).next().is_some() && words::all(text).all(is_moves)
}

/// Whether a text with no label says that there is no solution.
#[cfg(feature = "replies")]
pub fn is_claim(text: &str) -> bool {
    claims::is_worded(text) || claims::is_nothing(text)
}

/// A claim in words, which never reads as moves.
fn read_claim(text: &str, reading: Reading) -> Option<Submission<'static>> {
    let is_claim = claims::is_worded(text) || claims::is_worded(Heading::read(text, reading, false).body);
    is_claim.then_some(Submission::Unsolvable)
}

fn read_before_total<'a>(text: &'a str, reading: Reading, task: Task<'_>) -> Option<Submission<'a>> {
    let (text, total) = heading::split_total(text).filter(|&(_, total)| total > 0)?;
    read_in_full(text, reading, task)
        .ok()
        .filter(|read| matches!(read, Submission::Steps(steps) if steps.len() == total))
}

fn read_in_full<'a>(text: &'a str, reading: Reading, task: Task<'_>) -> Result<Submission<'a>, &'a str> {
    let heading = Heading::read(text, reading, true);
    let Some(count) = heading.count else { return read_body(heading, reading, task) };
    let uncounted = || read_body(Heading::read(text, reading, false), reading, task);
    match reading {
        Reading::Numbers if heading.counts_tiles() => match read_body(heading, reading, task) {
            Err(rest) if rest == count.text => uncounted(),
            counted => counted,
        },
        Reading::Numbers => uncounted(),
        // A number on a line of its own may be a packed row, a board or a size.
        Reading::Boards => words::either(read_body(heading, reading, task), uncounted),
        _ => read_body(heading, reading, task),
    }
}

fn read_body<'a>(heading: Heading<'a>, reading: Reading, task: Task<'_>) -> Result<Submission<'a>, &'a str> {
    let Heading { count, label, body, is_labelled } = heading;
    if count.is_none() && claims::is_nothing(body) {
        // `Errors: -1` is no claim, but neither is it tile 1.
        return if label.is_none_or(claims::announces_answer) {
            Ok(Submission::Unsolvable)
        } else {
            Err(body.trim_start())
        };
    }
    let steps = match (read_steps(body, reading, task), count) {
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

fn read_steps<'a>(text: &'a str, reading: Reading, task: Task<'_>) -> Result<Vec<Step>, &'a str> {
    match table::as_list(text, reading) {
        Some(list) => read_list(&list, reading, task).map_err(|_| text.trim_start()),
        None => read_list(text, reading, task),
    }
}

fn read_list<'a>(text: &'a str, reading: Reading, task: Task<'_>) -> Result<Vec<Step>, &'a str> {
    match reading {
        Reading::Boards => boards::read(text, task.start),
        _ => moves::read(text, reading, task),
    }
}
