//! A solution written as the boards that it passes through.

use super::{
    numbering::{self, Numbering},
    tokens::{Parsed, Token::*, Tokens, after, either, skip, split},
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
pub fn read<'a>(tokens: Tokens<'a>, start: &Grid) -> Parsed<'a, (Vec<Step>, usize)> {
    let read = |sized| either(read_list(tokens, start, true, sized), || read_list(tokens, start, false, sized));
    either(read(false), || read(true))
}

fn read_list<'a>(
    mut rest: Tokens<'a>,
    start: &Grid,
    is_listed: bool,
    is_sized: bool,
) -> Parsed<'a, (Vec<Step>, usize)> {
    let (mut steps, mut boards, mut last) = (Vec::new(), 0, start.clone());
    let mut numbering = Numbering::default();
    loop {
        let tokens = skip_to_cell(rest);
        rest = match (tokens, numbering::marked(tokens)) {
            ([], _) => return numbering.finish(boards).map(|()| (steps, boards)),
            ([Sign('*'), Sign(' '), rest @ ..], _) if is_listed => rest,
            ([first, ..], Some((number, rest))) if is_listed || matches!(first, Letters(..)) => {
                // The start may be step 0, step 1, or come before the steps.
                numbering.take(number, boards, tokens, number <= 1 && steps.is_empty())?;
                rest
            }
            _ => {
                let cells = if is_sized { below_size(tokens, start.shape()) } else { Some(tokens) };
                let (board, rest) = cells.and_then(|cells| first_board(cells, start.shape())).ok_or(tokens)?;
                if boards > 0 || board != *start {
                    let step = Step::Tile(board.tiles()[last.blank()]).make(&mut last).filter(|_| last == board);
                    steps.push(step.map_or(Step::Jump, Step::Blank));
                }
                (boards, last) = (boards + 1, board);
                rest
            }
        };
    }
}

/// The rows below a line that gives their size, as `3`, `3 3` or `3x3`. Above a board on one line, `3` is a count.
fn below_size(tokens: Tokens<'_>, shape: Shape) -> Option<Tokens<'_>> {
    let [Number(rows, _), rest @ ..] = tokens else { return None };
    let (columns, rest) = match &rest[rest.iter().take_while(|it| matches!(it, Sign(' ') | Letters(_, "x"))).count()..]
    {
        [Number(columns, _), rest @ ..] => (columns, rest),
        _ => (rows, rest),
    };
    let below = after(skip(rest, words::SPACES), "\n\r")?;
    let row = split(below, char::is_whitespace).1.split(|token| matches!(token, Sign('\n' | '\r'))).next()?;
    let cells = row.split(|token| token.is(char::is_whitespace)).filter(|cell| !cell.is_empty()).count();
    ([*rows as usize, *columns as usize, cells] == [shape.rows(), shape.columns(), shape.columns()]).then_some(below)
}

/// Takes words until they hold a board's cells, however lines and brackets group them. What each means is for the
/// parser of boards to say.
fn first_board(mut rest: Tokens<'_>, shape: Shape) -> Option<(Grid, Tokens<'_>)> {
    let (mut cells, mut word, mut missing) = (String::new(), String::new(), shape.cells());
    while missing > 0 {
        rest = skip_to_cell(rest);
        word.clear();
        while let [token, after @ ..] = rest
            && (is_in_cell(rest) || word.is_empty() && *token == Sign('-'))
        {
            word.push_str(token.spelling(&mut [0; 4]));
            rest = after;
        }
        if word.is_empty() {
            return None;
        }
        let is_packed = shape.has_one_digit_tiles() && !is_one_cell(&word, shape);
        let word = if is_packed && word.len() == missing + 1 { word.strip_suffix('.')? } else { &word };
        missing = missing.checked_sub(if is_packed { word.len() } else { 1 })?;
        cells.extend(word.split_inclusive(|_| is_packed).flat_map(|cell| [cell, " "]));
    }
    // A full stop after a board's last bracket is no blank.
    let closed = skip(rest, "])}\"'`");
    Some((Grid::parse(&cells, shape).ok()?, after(closed, ".").unwrap_or(closed)))
}

/// Whether a word of several characters is a single cell, such as `None` or `4.0`, and not a packed row or board.
fn is_one_cell(word: &str, shape: Shape) -> bool {
    let is_fraction = matches!(word.as_bytes(), [b'0'..=b'9', b'.'] | [b'0'..=b'9', b'.', b'0']);
    words::is_one_of(word, "null none -1 __") || is_fraction && word.len() != shape.columns()
}

fn is_in_cell(tokens: Tokens<'_>) -> bool {
    !matches!(tokens, [Sign('*'), Sign('*'), ..]) && (!matches!(tokens[0], Sign(_)) || tokens[0].is_in("_.*"))
}

/// Skips punctuation, rules, frames and arrows.
fn skip_to_cell(tokens: Tokens<'_>) -> Tokens<'_> {
    let is_skipped = |sign| matches!(sign, '=' | '↓' | '→' | '─'..='╿') || words::is_separator(sign);
    let mut rest = tokens;
    loop {
        rest = match rest {
            [Sign('*'), Sign('*'), after @ ..] => after,
            // The dash of `-1` is the blank's, but not that of `2-1`.
            [Sign('-'), Number(_, "1"), ..] if rest.len() < tokens.len() => return rest,
            [Sign(sign), after @ ..] if !is_in_cell(rest) && is_skipped(*sign) => after,
            _ => return rest,
        };
    }
}
