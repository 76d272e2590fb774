//! A solution written as the boards that it passes through.

use super::{
    numbering::{self, Numbering},
    words,
};
use crate::{
    grade::replay::Step,
    puzzle::{Grid, Shape},
};

/// The steps, and the number of boards.
///
/// `1.` and `*` are a step number and a bullet or, if the text makes no sense that way, cells. A number on a line of
/// its own is a cell or, failing that, the size.
pub fn read<'a>(text: &'a str, start: &Grid) -> Result<(Vec<Step>, usize), &'a str> {
    let read =
        |has_sizes| words::either(read_list(text, start, true, has_sizes), || read_list(text, start, false, has_sizes));
    words::either(read(false), || read(true))
}

/// The rows below a line that gives their size, as `3`, `3 3` or `3x3`. Above a board on one line, `3` is a count.
fn below_size(text: &str, shape: Shape) -> Option<&str> {
    let (rows, rest) = words::number::<usize>(text)?;
    let (columns, rest) = words::number(rest.trim_start_matches([' ', 'x'])).unwrap_or((rows, rest));
    let below = words::skip_spaces(rest).strip_prefix(['\n', '\r'])?;
    let row = below.trim_start().split(['\n', '\r']).next()?;
    let is_row = row.split_whitespace().count() == columns;
    (is_row && (rows, columns) == (shape.rows(), shape.columns())).then_some(below)
}

fn read_list<'a>(
    mut text: &'a str,
    start: &Grid,
    has_list_marks: bool,
    has_sizes: bool,
) -> Result<(Vec<Step>, usize), &'a str> {
    let mut steps = Vec::new();
    let mut numbering = Numbering::default();
    let shape = start.shape();
    let mut boards = 0;
    let mut last = start.clone();
    loop {
        text = skip_to_cell(text);
        if text.is_empty() {
            return numbering.finish(boards).map(|()| (steps, boards));
        }
        let bare = || numbering::bare(text).filter(|_| has_list_marks);
        if let Some((number, rest)) = numbering::named(text).or_else(bare) {
            // The start may be step 0, step 1, or come before the steps.
            if !numbering.has_begun() && (number > 1 || !steps.is_empty()) {
                return Err(text);
            }
            numbering.take(number, boards, text)?;
            text = rest;
        } else if let Some(rest) = text.strip_prefix("* ").filter(|_| has_list_marks) {
            text = rest;
        } else {
            let cells = if has_sizes { below_size(text, shape) } else { Some(text) };
            let (board, rest) = cells.and_then(|cells| first_board(cells, shape)).ok_or(text)?;
            if boards > 0 || board != *start {
                steps.push(step_between(last, &board));
            }
            boards += 1;
            last = board;
            text = rest;
        }
    }
}

fn step_between(mut from: Grid, to: &Grid) -> Step {
    let tile = to.tiles()[from.blank()];
    Step::Tile(tile).make(&mut from).filter(|_| from == *to).map_or(Step::Jump, Step::Blank)
}

/// Takes words until they hold a board's cells, however lines and brackets group them.
fn first_board(mut text: &str, shape: Shape) -> Option<(Grid, &str)> {
    let mut cells = String::new();
    let mut missing = shape.cells();
    while missing > 0 {
        let (mut word, rest) = first_word(skip_to_cell(text))?;
        text = rest;
        let is_packed = shape.has_one_digit_tiles() && !is_one_cell(word, shape);
        if is_packed && word.len() == missing + 1 {
            word = word.strip_suffix('.')?;
        }
        missing = missing.checked_sub(if is_packed { word.len() } else { 1 })?;
        for symbol in word.chars() {
            cells.push(symbol);
            if is_packed {
                cells.push(' ');
            }
        }
        cells.push(' ');
    }
    let board = Grid::parse(&cells, shape).ok()?;
    // A full stop after a board's last bracket is no blank.
    let closed = text.trim_start_matches([']', ')', '}', '"', '\'', '`']);
    Some((board, closed.strip_prefix('.').unwrap_or(closed)))
}

/// Whether a word of several characters is a single cell, such as `None` or `4.0`, and not a packed row or board.
fn is_one_cell(word: &str, shape: Shape) -> bool {
    let is_fraction = matches!(word.as_bytes(), [b'0'..=b'9', b'.'] | [b'0'..=b'9', b'.', b'0']);
    words::is_one_of(word, &["null", "none", "-1", "__"]) || is_fraction && word.len() != shape.columns()
}

fn first_word(text: &str) -> Option<(&str, &str)> {
    let sign = usize::from(text.starts_with('-'));
    let bytes = text.as_bytes();
    let is_end = |&at: &usize| !is_in_cell(bytes[at].into()) || bytes[at..].starts_with(b"**");
    let len = (sign..text.len()).find(is_end).unwrap_or(text.len());
    (len > 0).then(|| text.split_at(len))
}

fn is_in_cell(symbol: char) -> bool {
    symbol.is_ascii_alphanumeric() || matches!(symbol, '_' | '.' | '*')
}

/// Skips punctuation, rules, frames and arrows.
fn skip_to_cell(text: &str) -> &str {
    let mut rest = text;
    while let Some(symbol) = rest.chars().next() {
        // The dash of `-1` is the blank's, but not that of `2-1`.
        let is_minus_one = rest.len() < text.len()
            && rest.strip_prefix("-1").is_some_and(|after| !after.starts_with(|next: char| next.is_ascii_digit()));
        let is_drawn = matches!(symbol, '=' | '↓' | '→' | '─'..='╿');
        let len = match rest.strip_prefix("**") {
            Some(_) => 2,
            None if is_minus_one || is_in_cell(symbol) => break,
            None if is_drawn || words::is_separator(symbol) => symbol.len_utf8(),
            None => break,
        };
        rest = &rest[len..];
    }
    rest
}
