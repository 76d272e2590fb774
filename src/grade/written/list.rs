//! The moves of a text, with how each is written and what parts it from the one before. That is what tells a new move
//! from a gloss, from the answer said again, and from half of a cell's coordinates.

use super::{
    task::Task,
    tokens::{Parsed, Token, Tokens, has, split},
};
use crate::grade::replay::Step;

/// What parts two items. The weakest is first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
pub enum Gap {
    #[default]
    None,
    Space,
    /// A dash, a bar, a full stop or the like.
    Mark,
    /// It is no stronger for a line break after it.
    Comma,
    /// One closes and another opens.
    Brackets,
    Line,
    EmptyLine,
    /// A word such as "then", which says that a new move follows.
    Link,
    Step,
}

impl Gap {
    pub fn of(separators: Tokens<'_>) -> Gap {
        let (mut gap, mut lines, mut has_closed, mut last) = (Gap::None, 0, false, ' ');
        for token in separators {
            let Token::Sign(symbol) = *token else { continue };
            lines += usize::from(symbol == '\r' || symbol == '\n' && last != '\r');
            has_closed |= token.depth() < 0;
            last = symbol;
            gap = gap.max(match symbol {
                ',' | ';' | '，' | '、' | '；' => Gap::Comma,
                '-' | '–' | '—' | '|' | '/' | '.' | '>' | '+' | '•' | '⇒' | '⟶' | '。' | '\t' => Gap::Mark,
                _ if has_closed && token.depth() > 0 => Gap::Brackets,
                _ => Gap::Space,
            });
        }
        match lines {
            2.. => Gap::EmptyLine,
            1 if gap != Gap::Comma => Gap::Line,
            _ => gap,
        }
    }

    pub fn breaks_line(self) -> bool {
        matches!(self, Gap::Line | Gap::EmptyLine)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spelling {
    Letter,
    Word,
    Arrow,
    Tile,
    /// A tile with its direction.
    Pair,
}

/// A move, or several with nothing between them.
#[derive(Clone, Copy)]
pub struct Item<'a> {
    pub spelling: Spelling,
    /// Whether it is a direction in which the tile goes.
    pub is_of_tile: bool,
    /// Whether words such as "move the blank" lead up to it.
    pub is_phrase: bool,
    /// What comes before it.
    pub gap: Gap,
    /// The index of its first step.
    pub first: usize,
    /// The tokens from it on.
    pub tokens: Tokens<'a>,
}

impl Item<'_> {
    fn is_like(&self, other: &Item<'_>) -> bool {
        (self.spelling, self.is_of_tile) == (other.spelling, other.is_of_tile)
    }
}

#[derive(Default)]
pub struct List<'a> {
    pub steps: Vec<Step>,
    pub items: Vec<Item<'a>>,
    /// The strongest gap since the last move.
    pub gap: Gap,
    /// The brackets opened since the last move, less those closed.
    opened: isize,
    /// The moves in brackets that opened after a move, and the tokens from them on. They must repeat the last moves.
    pub remark: Option<(Vec<Step>, Tokens<'a>)>,
    /// The moves above a later label `Moves:`, and the tokens from it on.
    pub second_label: Option<(usize, Tokens<'a>)>,
}

impl<'a> List<'a> {
    pub fn count_brackets(&mut self, tokens: Tokens<'_>) -> Parsed<'a, ()> {
        for token in tokens {
            self.opened += token.depth();
            if self.opened < 0 {
                self.close_remark()?;
            }
        }
        Ok(())
    }

    pub fn part(&mut self, gap: Gap) {
        self.gap = self.gap.max(gap);
    }

    /// Takes a move or a run.
    pub fn push(&mut self, mut item: Item<'a>, steps: impl Iterator<Item = Step>) {
        self.gap = Gap::None;
        if std::mem::take(&mut self.opened) > 0 && item.gap < Gap::Link && !self.steps.is_empty() {
            self.remark.get_or_insert((Vec::new(), item.tokens));
        }
        if let Some((remark, _)) = &mut self.remark {
            return remark.extend(steps);
        }
        item.gap = if self.items.is_empty() && item.gap != Gap::Step { Gap::None } else { item.gap };
        if item.gap != Gap::None || self.items.last().is_none_or(|last| !last.is_like(&item)) {
            self.items.push(item);
        }
        self.steps.extend(steps);
    }

    /// The moves of `all` the tokens, each once.
    pub fn finish(mut self, all: Tokens<'a>, task: Task<'_>) -> Parsed<'a, Vec<Step>> {
        self.close_remark()?;
        if self.is_cells(all, task) {
            return Err(split(all, char::is_whitespace).1);
        }
        if self.items.len() > 1 {
            self.drop_restatement(task)?;
            self.drop_glosses()?;
        }
        // A bare number before only the first of several directions may be their count.
        let has_number = |item: &Item<'_>| matches!(item.spelling, Spelling::Tile | Spelling::Pair);
        let is_counted = self.steps.len() > 1 && self.items.len() > 1 && !self.items[1..].iter().any(has_number);
        let count = self.items.first().filter(|first| is_counted && has_number(first) && !first.is_phrase);
        // A second label may say the answer again, or give its count.
        let is_echo = |(above, below): (&[Step], &[Step])| above == below || matches!(below, [Step::Tile(_)]);
        let label = self.second_label.filter(|&(above, _)| self.steps.split_at_checked(above).is_some_and(is_echo));
        count.map(|first| first.tokens).or(label.map(|(_, tokens)| tokens)).map_or(Ok(self.steps), Err)
    }

    fn close_remark(&mut self) -> Parsed<'a, ()> {
        let Some((remark, tokens)) = self.remark.take() else { return Ok(()) };
        self.opened = 0;
        let last = &self.steps[self.steps.len().saturating_sub(remark.len())..];
        if restates(last, &remark) { Ok(()) } else { Err(tokens) }
    }

    /// Whether the moves from this item on are those before it.
    fn repeats_from(&self, index: usize) -> bool {
        let (before, after) = self.steps.split_at(self.items[index].first);
        restates(before, after)
    }

    /// A second block of moves counts for nothing if it repeats the first, and is an error if it does not. So is a
    /// second half that may or may not be such a block.
    fn drop_restatement(&mut self, task: Task<'_>) -> Parsed<'a, ()> {
        if let Some(index) = self.after_last_step().or_else(|| self.respelled_below()) {
            if !self.repeats_from(index) {
                return Err(self.items[index].tokens);
            }
            self.steps.truncate(self.items[index].first);
            self.items.truncate(index);
            return Ok(());
        }
        let half = self.items.binary_search_by_key(&(self.steps.len() / 2), |item| item.first).unwrap_or(0);
        if self.items[half].first < 2 || self.items[half].gap >= Gap::Link || !self.repeats_from(half) {
            return Ok(());
        }
        let (before, after) = self.items.split_at(half);
        let gap = after[0].gap;
        let others = || before[1..].iter().chain(&after[1..]).map(|item| item.gap);
        let is_even = self.items.len() == self.steps.len() && others().all(|other| other == gap);
        let is_apart = !is_even && others().all(|other| other <= gap);
        let is_recast = before.len() != after.len() && gap.breaks_line() || gap == Gap::EmptyLine;
        let is_respelled = before.iter().zip(after).all(|(first, second)| !first.is_like(second));
        // Otherwise the reading that is not meant would count an answer twice, and `auto` would take that grade.
        let first = || self.steps[..after[0].first].iter().copied();
        let opposite = |step| if let Step::Blank(it) = step { Step::Blank(it.opposite()) } else { step };
        let solves =
            || [task.end(first()), task.end(first().map(opposite))].iter().flatten().any(|end| end.meets(task.goal));
        let is_doubtful = is_respelled || is_apart && (is_recast || solves());
        if is_doubtful { Err(after[0].tokens) } else { Ok(()) }
    }

    /// The first item below a numbered list, unless the list's last step may just go on.
    fn after_last_step(&self) -> Option<usize> {
        let last_step = self.items.iter().rposition(|item| item.gap == Gap::Step)?;
        let below = self.items.iter().position(|item| item.gap.breaks_line()).filter(|&below| below > last_step)?;
        let rest = &self.items[below..];
        let is_one_a_line = rest.iter().all(|item| item.gap == Gap::Line && item.is_like(&self.items[last_step]));
        let goes_on = is_one_a_line && rest[0].first + rest.len() == self.steps.len();
        (self.repeats_from(below) || !goes_on).then_some(below)
    }

    /// The item at which the spelling changes for good, if that starts a line or paragraph as no item before it did.
    fn respelled_below(&self) -> Option<usize> {
        let index = self.items.iter().position(|item| item.spelling != self.items[0].spelling)?;
        let (before, after) = self.items.split_at(index);
        let is_below = after[0].gap.breaks_line() && before.iter().all(|item| item.gap < after[0].gap);
        (is_below && after[0].first > 1 && after.iter().all(|item| item.spelling == after[0].spelling)).then_some(index)
    }

    /// Whether an item is the move before it in another manner, so that it may be a gloss.
    fn is_echo(&self, index: usize) -> bool {
        let (last, item) = (&self.items[index - 1], &self.items[index]);
        let is_rephrased = last.is_phrase != item.is_phrase && (item.is_phrase || item.gap == Gap::Mark);
        (!last.is_like(item) || is_rephrased)
            && item.gap < Gap::Link
            && agree(self.steps[item.first - 1], self.steps[item.first], true)
    }

    /// If each move has an echo that is closer to it than the next move, the echoes are glosses. Otherwise an echo is a
    /// move only if one of the first two moves has none, and it stands as far apart as the moves beside it do. In
    /// `Right, →` the arrow is an item, as it is after any other move.
    fn drop_glosses(&mut self) -> Parsed<'a, ()> {
        let later = 1..self.items.len();
        let Some(first) = later.clone().find(|&index| self.is_echo(index)) else { return Ok(()) };
        let gap = |index: usize| self.items[index].gap;
        let seconds = || later.clone().step_by(2);
        let has_arrow = self.items.iter().any(|item| item.spelling == Spelling::Arrow);
        if self.items.len() == 2 && gap(1) == Gap::Comma && has_arrow {
            return Ok(());
        }
        if self.items.len() == 3 || !seconds().take(2).all(|index| self.is_echo(index)) {
            let around =
                |index: usize| [index - 1, index + 1].into_iter().filter(|it| later.contains(it)).map(gap).min();
            let close = later.clone().find(|&index| self.is_echo(index) && Some(gap(index)) < around(index));
            return close.map_or(Ok(()), |index| Err(self.items[index].tokens));
        }
        let are_echoes = self.items.len().is_multiple_of(2) && seconds().all(|index| self.is_echo(index));
        let are_close = seconds().map(gap).max() < later.clone().skip(1).step_by(2).map(gap).min();
        let are_same = self.items.len() == self.steps.len()
            && self.steps.chunks_exact(2).all(|pair| agree(pair[0], pair[1], false));
        if !(are_echoes && are_close && are_same) {
            return Err(self.items[first].tokens);
        }
        self.steps = self.steps.iter().copied().step_by(2).collect();
        Ok(())
    }

    /// Whether the numbers come two by two, and more speaks for rows and columns than for tiles.
    fn is_cells(&self, all: Tokens<'_>, task: Task<'_>) -> bool {
        let Some(inner) = self.items.get(1).map(|item| item.gap).filter(|&gap| gap <= Gap::Comma) else { return false };
        // Marks of one strength may still differ, as in `2,1;2,2`.
        let marks =
            |item: &Item<'_>| all[..all.len() - item.tokens.len()].rsplit(|it| matches!(it, Token::Number(..))).next();
        let is_pair = |pair: &[Item<'_>]| {
            pair.len() == 2 && pair[1].gap == inner && (pair[0].gap != inner || marks(&pair[0]) != marks(&pair[1]))
        };
        if self.items.iter().any(|item| item.spelling != Spelling::Tile) || !self.items.chunks(2).all(is_pair) {
            return false;
        }
        let are_small =
            self.steps.iter().all(|step| matches!(*step, Step::Tile(tile) if usize::from(tile) <= task.side()));
        match self.items.len() {
            2 => (has(all, "(") || inner == Gap::Comma && !has(all, "[")) && are_small && !task.allows(&self.steps),
            _ => are_small || all.iter().filter(|it| it.depth() > 0).count() > 1 && !task.allows(&self.steps),
        }
    }
}

fn restates(first: &[Step], second: &[Step]) -> bool {
    first.len() == second.len() && first.iter().zip(second).all(|(&first, &second)| agree(first, second, true))
}

/// Whether two steps name one move. `loosely`, a lone direction beside a tile with its own may be the tile's too.
fn agree(first: Step, second: Step, loosely: bool) -> bool {
    match (first, second) {
        (Step::Blank(lone), Step::Both(paired, _)) | (Step::Both(paired, _), Step::Blank(lone)) => {
            lone == paired || loosely && lone == paired.opposite()
        }
        (Step::Tile(lone), Step::Both(_, paired)) | (Step::Both(_, paired), Step::Tile(lone)) => lone == paired,
        _ => first == second,
    }
}
