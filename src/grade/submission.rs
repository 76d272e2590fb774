//! Reads a solution as people and programs write it.

use crate::{
    puzzle::{Board, Move},
    solve::Notation,
};

/// What says that a board has no solution. `null` and `none` are what JSON and Python give for that.
const CLAIMS: [&str; 7] = ["unsolvable", "-1", "-1.0", "impossible", "no solution", "null", "none"];
const WORDS: [&str; 4] = ["up", "down", "left", "right"];
const ARROWS: [char; 4] = ['↑', '↓', '←', '→'];

pub enum Submission {
    Unsolvable,
    Steps(Vec<Step>),
}

#[derive(Clone, Copy)]
pub enum Step {
    Blank(Move),
    Tile(u8),
}

impl Step {
    pub fn apply(self, board: &Board) -> Option<Board> {
        match self {
            Step::Blank(direction) => board.slide(direction),
            Step::Tile(tile) => {
                Move::ALL.into_iter().filter_map(|to| board.slide(to)).find(|next| next.cells()[board.blank()] == tile)
            }
        }
    }
}

/// The error is the text from where it stops making sense.
pub fn read(text: &str, notation: Notation) -> Result<Submission, &str> {
    let bare = text.trim_matches(|c: char| c != '-' && is_separator(c));
    if CLAIMS.iter().any(|claim| bare.eq_ignore_ascii_case(claim)) {
        return Ok(Submission::Unsolvable);
    }
    let mut steps = Vec::new();
    let mut rest = text.trim_start_matches(is_separator);
    while !rest.is_empty() {
        let (step, times, after) = first_step(rest, notation).ok_or(rest)?;
        steps.extend(std::iter::repeat_n(step, times.into()));
        rest = after.trim_start_matches(is_separator);
    }
    Ok(Submission::Steps(steps))
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;.|/->[](){}'\"`，、“”‘’".contains(c)
}

/// A step, how many times it is made, and the text after it.
fn first_step(text: &str, notation: Notation) -> Option<(Step, u8, &str)> {
    if notation == Notation::Numbers {
        let (tile, rest) = number(text)?;
        return Some((Step::Tile(tile), 1, rest));
    }
    let (direction, rest) = direction(text)?;
    let (times, rest) = number(rest).filter(|&(times, _)| (1..10).contains(&times)).unwrap_or((1, rest));
    Some((Step::Blank(if notation == Notation::Tile { direction.opposite() } else { direction }), times, rest))
}

fn direction(text: &str) -> Option<(Move, &str)> {
    let as_word = Move::ALL.into_iter().zip(WORDS).find_map(|(direction, name)| {
        let (word, rest) = text.split_at_checked(name.len())?;
        word.eq_ignore_ascii_case(name).then_some((direction, rest))
    });
    as_word.or_else(|| {
        let mut rest = text.chars();
        let symbol = rest.next()?;
        let arrow = ARROWS.iter().position(|&arrow| arrow == symbol).map(|index| Move::ALL[index]);
        Some((arrow.or(Move::from_letter(symbol))?, rest.as_str()))
    })
}

fn number(text: &str) -> Option<(u8, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    Some((digits.parse().ok()?, rest))
}
