//! An arrow among other moves. It is a move as an item of a list, and else repeats a move or parts two.

use super::{
    list::{Gap, List, Spelling},
    numbering,
    tokens::{Parsed, Token::*, Tokens, has, split, starts_alphanumeric},
    words::{self, Word},
};
use crate::puzzle::Move;

/// Checks that each `→` which is taken to part moves does so.
#[derive(Default)]
pub struct Partings<'a> {
    /// The tokens from one that no move has followed yet.
    pub open: Option<Tokens<'a>>,
    /// Whether any `→` has come since the last move.
    pub has_come: bool,
    /// Whether one has stood between two moves. Then a program may have printed another after the last.
    pub has_parted: bool,
}

/// Whether an item of a list may start after `gap`.
pub fn starts_item(list: &List<'_>, gap: Tokens<'_>, repeats: bool) -> bool {
    // `Down - ↓` is a gloss, unless dashes part the other moves too.
    let is_marked = has(gap, "-|/\t") && (!repeats || list.items.last().is_some_and(|last| last.gap == Gap::Mark));
    list.items.last().is_none() || list.gap >= Gap::Comma || is_marked
}

/// Whether the item ends, but for a remark, after the arrows that `tokens` start with.
pub fn ends_item<'a>(list: &List<'_>, direction: Move, tokens: Tokens<'a>) -> Parsed<'a, bool> {
    let rest = split(tokens, |sign| words::arrow(sign).is_some() || matches!(sign, '\u{FE0F}' | ' ')).1;
    let (gap, next) = split(rest, words::is_separator);
    // On a line between two moves, such an arrow may only lead from one to the other.
    let may_lead = matches!(direction, Move::Down | Move::Right)
        && list.items.last().is_some_and(|last| last.spelling != Spelling::Arrow);
    if may_lead && list.gap.breaks_line() && Gap::of(gap).breaks_line() && starts_alphanumeric(next) {
        return Err(tokens);
    }
    let is_announced = matches!(next, [] | [Letters(Some(Word::Link), _), ..])
        || list.gap == Gap::Step && numbering::marked(next).is_some();
    Ok(is_announced || Gap::of(gap) >= Gap::Mark || rest[0].depth() > 0)
}
