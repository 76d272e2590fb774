//! Reads a solution as people and programs write it. An error is the text from where it stops making sense.

mod arrows;
mod boards;
pub mod claims;
mod heading;
mod list;
mod moves;
pub mod numbering;
pub mod statistics;
mod table;
mod task;
pub mod tokens;
pub mod words;

use heading::Heading;
pub use task::Task;
use tokens::{Token, lex};
use words::{UNITS, is_one_of};

use super::{
    reading::Reading,
    replay::{Step, Steps},
};
use crate::puzzle::Metric;

pub enum Submission<'a> {
    Unsolvable,
    Steps(Steps<'a>),
}

type Read<'a> = Result<Submission<'a>, &'a str>;

/// `reading` is not [`Reading::Auto`].
#[inline]
pub fn read<'a>(text: &'a str, reading: Reading, task: Task<'_>) -> Read<'a> {
    // What `solve` prints takes no parsing.
    if text == "unsolvable" {
        return Ok(Submission::Unsolvable);
    }
    match Steps::from_letters(text, reading == Reading::Tile) {
        Some(steps) if matches!(reading, Reading::Blank | Reading::Tile) => Ok(Submission::Steps(steps)),
        Some(steps) if steps.len() > 0 => Err(text.trim_ascii_start()),
        _ => read_in_full(text, reading, task),
    }
}

/// The steps between the boards that a text lists, and the number of boards, if it has any.
#[cfg(feature = "replies")]
pub fn boards_in(text: &str, task: Task<'_>) -> Option<(Vec<Step>, usize)> {
    let text = statistics::strip_end(text, Reading::Boards, task.cells(), &mut Vec::new());
    let body = Heading::read(text, Reading::Boards, task.cells(), false).body;
    if let Ok(listed @ (_, 1..)) = boards::read(&lex(body).collect::<Vec<_>>(), task.start) {
        return Some(listed);
    }
    // A drawing may leave the blank's cell empty.
    let mut tiles: Vec<usize> = words::all(body).map(|word| word.parse().ok()).collect::<Option<_>>()?;
    tiles.sort_unstable();
    let rows = body.lines().filter(|line| line.contains(char::is_numeric)).count();
    (tiles.into_iter().eq(1..task.cells()) && rows == task.start.shape().rows()).then_some((Vec::new(), 1))
}

fn read_in_full<'a>(whole: &'a str, reading: Reading, task: Task<'_>) -> Read<'a> {
    let mut counts = Vec::new();
    let mut text = statistics::strip_end(whole, reading, task.cells(), &mut counts);
    if text.len() < whole.len() && tokens::skip_separators(text).is_empty() && !text.contains('[') {
        // With nothing else, `Moves: 8` is a tile. Statistics alone are no solution, unless they count no moves.
        let is_tile = matches!(words::all(whole).collect::<Vec<_>>()[..], [name, _] if is_one_of(name, UNITS));
        if is_tile && reading == Reading::Numbers {
            (text, counts) = (whole, Vec::new());
        } else if counts.is_empty() {
            return Err(whole.trim_start());
        }
    }
    let submission = read_headed(text, reading, task).or_else(|rest| read_claim(text, reading, task).ok_or(rest))?;
    check_counts(submission, &counts, task)
}

/// A stated count may be of tiles in either metric.
fn check_counts<'a>(submission: Submission<'a>, counts: &[statistics::Count<'a>], task: Task<'_>) -> Read<'a> {
    let lengths = match &submission {
        Submission::Steps(steps) if task.goal.metric() == Metric::Mtm => {
            [steps.len(), steps.in_slides(task.start).len()]
        }
        Submission::Steps(steps) => [steps.len(); 2],
        Submission::Unsolvable => [0; 2],
    };
    counts.iter().find(|(moves, _)| !lengths.contains(moves)).map_or(Ok(submission), |&(_, text)| Err(text))
}

/// A claim in words, which never reads as moves.
fn read_claim<'a>(text: &'a str, reading: Reading, task: Task<'_>) -> Option<Submission<'a>> {
    let heading = Heading::read(text, reading, task.cells(), false);
    [text, heading.last_line, heading.body].into_iter().find(|text| claims::is_worded(text))?;
    check_counts(Submission::Unsolvable, &heading.counts, task).ok()
}

fn read_headed<'a>(text: &'a str, reading: Reading, task: Task<'_>) -> Read<'a> {
    let heading = Heading::read(text, reading, task.cells(), true);
    let Some((_, count)) = heading.lone else { return read_body(heading, reading, task) };
    let uncounted = || read_body(Heading::read(text, reading, task.cells(), false), reading, task);
    match reading {
        Reading::Numbers if heading.counts_tiles() => match read_body(heading, reading, task) {
            Err(rest) if rest == count => uncounted(),
            counted => counted,
        },
        Reading::Numbers => uncounted(),
        // A number on a line of its own may be a packed row, a board or a size.
        Reading::Boards => tokens::either(read_body(heading, reading, task), uncounted),
        _ => read_body(heading, reading, task),
    }
}

fn read_body<'a>(heading: Heading<'a>, reading: Reading, task: Task<'_>) -> Read<'a> {
    let Heading { mut counts, lone, label, body, is_labelled, .. } = heading;
    if lone.is_none() && claims::is_nothing(body) && label.is_none_or(claims::announces_answer) {
        return check_counts(Submission::Unsolvable, &counts, task);
    }
    // `Errors: -1` is no claim, and neither is `Output: -1` above moves. But they are not tile 1.
    if label.is_some() && (claims::is_nothing(body) || claims::is_nothing(heading::first_line(body))) {
        return Err(body.trim_start());
    }
    // If not even the first item can be read, the number above it is as likely the cause.
    let is_first = |rest: &str| rest.len() == tokens::skip_separators(body).len();
    let steps =
        read_steps(body, reading, task).map_err(|rest| lone.filter(|_| is_first(rest)).map_or(rest, |it| it.1))?;
    // No moves at all solve the goal, so an answer of nothing but words and marks to pass over must not count as that.
    let rest = body.trim_start_matches(|symbol| words::is_punctuation(symbol) || is_labelled && words::is_mark(symbol));
    let is_start = || reading == Reading::Boards && rest.contains('1');
    if steps.is_empty() && !rest.is_empty() && !is_start() {
        return Err(rest);
    }
    counts.extend(lone);
    check_counts(Submission::Steps(Steps::Listed(steps)), &counts, task)
}

fn read_steps<'a>(text: &'a str, reading: Reading, task: Task<'_>) -> Result<Vec<Step>, &'a str> {
    let (tokens, is_table) = table::tokens(text, reading).map_or_else(|| (lex(text).collect(), false), |it| (it, true));
    let steps = match reading {
        Reading::Boards => boards::read(&tokens, task.start).map(|(steps, _)| steps),
        _ => moves::read(&tokens, reading, task),
    };
    steps.map_err(|rest| {
        if is_table { text.trim_start() } else { &text[text.len() - rest.iter().map(Token::len).sum::<usize>()..] }
    })
}
