//! An arrow among other moves. It is a move as an item of a list, and else repeats a move or parts two.

use super::{Last, Reader};
use crate::{
    grade::written::{
        list::{Gap, Spelling},
        numbering,
        words::{self, ARROWS, Word},
    },
    puzzle::Move,
};

/// Checks that each `→` which is taken to part moves does so.
#[derive(Default)]
pub struct Partings<'a> {
    /// The text from one that no move has followed yet.
    open: Option<&'a str>,
    /// Whether any `→` has come since the last move.
    has_come: bool,
    /// Whether one has stood between two moves. Then a program may have printed another after the last.
    has_parted: bool,
}

impl<'a> Partings<'a> {
    pub fn moved(&mut self) {
        *self = Partings { has_parted: self.has_parted || self.has_come, ..Partings::default() };
    }

    pub fn finish(&self) -> Result<(), &'a str> {
        self.open.filter(|_| !self.has_parted).map_or(Ok(()), Err)
    }
}

impl<'a> Reader<'a> {
    pub(super) fn arrow(
        &mut self,
        direction: Move,
        gap: &str,
        text: &'a str,
        rest: &'a str,
    ) -> Result<&'a str, &'a str> {
        let repeats = [Last::Direction(direction), Last::Pair(direction)].contains(&self.last);
        let starts_item = self.starts_item(gap, repeats);
        if self.style.is_arrows || self.joins_arrow() || starts_item && self.ends_item(direction, text)? {
            return self.lone_direction(direction, Spelling::Arrow, text, rest);
        }
        let next = words::direction(words::skip_emphasis(words::skip_spaces(rest)));
        if starts_item && direction != Move::Right && next.is_some_and(|(next, _)| next == direction) {
            return Ok(rest);
        }
        // In brackets of its own, `→` parts nothing: it is a remark on the word before.
        let is_remark = gap.ends_with(['(', '[']) && rest.starts_with([')', ']']);
        let parts = direction == Move::Right && !is_remark;
        if !repeats && (!parts || self.partings.open.replace(text).is_some()) {
            return Err(text);
        }
        if parts {
            self.partings.has_come = true;
            self.list.part(Gap::Mark);
        }
        self.last = Last::Other;
        Ok(rest)
    }

    fn follows_arrow(&self) -> bool {
        matches!(self.list.last(), Some((_, Spelling::Arrow)))
    }

    fn joins_arrow(&self) -> bool {
        self.follows_arrow() && self.list.gap() <= Gap::Space && matches!(self.last, Last::Direction(_))
    }

    /// Whether an item of a list may start here.
    fn starts_item(&self, gap: &str, repeats: bool) -> bool {
        let (before, last) = (self.list.gap(), self.list.last());
        // `Down - ↓` is a gloss, unless dashes part the other moves too.
        let is_marked = gap.contains(['-', '|', '/', '\t']) && (!repeats || matches!(last, Some((Gap::Mark, _))));
        (last.is_none() || before >= Gap::Comma || is_marked) && !self.partings.has_come
    }

    /// Whether the item ends, but for a remark, after the arrows that `text` starts with.
    fn ends_item(&self, direction: Move, text: &'a str) -> Result<bool, &'a str> {
        let rest = text.trim_start_matches(|symbol| ARROWS.contains(&symbol) || matches!(symbol, '\u{FE0F}' | ' '));
        let next = words::skip_separators(rest);
        let after = Gap::of(&rest[..rest.len() - next.len()]);
        // On a line between two moves, such an arrow may only lead from one to the other.
        let may_lead = matches!(direction, Move::Down | Move::Right) && self.list.count() > 0 && !self.follows_arrow();
        if may_lead && self.list.gap().breaks_line() && after.breaks_line() && next.starts_with(char::is_alphanumeric) {
            return Err(text);
        }
        let is_announced = Word::of(words::word(next).0) == Some(Word::Link)
            || self.list.gap() == Gap::Step && numbering::named(next).or_else(|| numbering::bare(next)).is_some();
        Ok(next.is_empty() || after >= Gap::Mark || is_announced || rest.starts_with(words::is_opener))
    }
}
