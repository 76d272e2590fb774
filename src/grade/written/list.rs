//! The moves of a text, with how each is written and what parts it from the one before. That is what tells a new move
//! from a gloss, from the answer said again, and from half of a cell's coordinates.

use super::{Task, words};
use crate::grade::replay::Step;

/// What parts two items. The weakest is first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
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
    pub fn of(text: &str) -> Gap {
        let (mut gap, mut lines, mut has_closed, mut last) = (Gap::None, 0, false, ' ');
        for symbol in text.chars() {
            lines += usize::from(symbol == '\r' || symbol == '\n' && last != '\r');
            has_closed |= words::is_closer(symbol);
            last = symbol;
            gap = gap.max(match symbol {
                ',' | ';' | '，' | '、' | '；' => Gap::Comma,
                '-' | '–' | '—' | '|' | '/' | '.' | '>' | '+' | '•' | '⇒' | '⟶' | '。' | '\t' => Gap::Mark,
                _ if has_closed && words::is_opener(symbol) => Gap::Brackets,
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

/// How a move is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Manner {
    pub spelling: Spelling,
    /// Whether it is a direction in which the tile goes.
    pub is_of_tile: bool,
    /// Whether words such as "move the blank" lead up to it.
    pub is_phrase: bool,
}

/// A move, or several with nothing between them.
#[derive(Clone, Copy)]
struct Item {
    manner: Manner,
    /// What comes before it.
    gap: Gap,
    /// The index of its first step.
    first: usize,
    /// The length of the text from it on.
    unread: usize,
}

impl Item {
    fn is_like(&self, other: &Item) -> bool {
        (self.manner.spelling, self.manner.is_of_tile) == (other.manner.spelling, other.manner.is_of_tile)
    }
}

pub struct List<'a> {
    text: &'a str,
    steps: Vec<Step>,
    items: Vec<Item>,
    /// The strongest gap since the last move.
    gap: Gap,
    /// The last separators with no bracket, and what they are. A list has the same over and over.
    usual: (&'a str, Gap),
    /// The brackets opened since the last move, less those closed.
    opened: isize,
    /// The moves in brackets that opened after a move, and the text from them on. They must repeat the last moves.
    remark: Option<(Vec<Step>, &'a str)>,
}

impl<'a> List<'a> {
    pub fn new(text: &'a str) -> List<'a> {
        let room = text.len().min(40);
        let (steps, items) = (Vec::with_capacity(room), Vec::with_capacity(room));
        List { text, steps, items, gap: Gap::None, usual: ("", Gap::None), opened: 0, remark: None }
    }

    /// The number of moves so far.
    pub fn count(&self) -> usize {
        self.steps.len()
    }

    /// What has come since the last move.
    pub fn gap(&self) -> Gap {
        self.gap
    }

    /// What came before the last item, and how that is spelled.
    pub fn last(&self) -> Option<(Gap, Spelling)> {
        self.items.last().map(|item| (item.gap, item.manner.spelling))
    }

    pub fn is_in_remark(&self) -> bool {
        self.remark.is_some()
    }

    /// Takes note of separators.
    pub fn pass(&mut self, separators: &'a str) -> Result<(), &'a str> {
        if !separators.bytes().eq(self.usual.0.bytes()) {
            if separators.contains(|symbol| words::is_opener(symbol) || words::is_closer(symbol)) {
                self.part(Gap::of(separators));
                return self.count_brackets(separators);
            }
            self.usual = (separators, Gap::of(separators));
        }
        self.part(self.usual.1);
        Ok(())
    }

    pub fn count_brackets(&mut self, text: &str) -> Result<(), &'a str> {
        for symbol in text.chars() {
            self.opened += isize::from(words::is_opener(symbol)) - isize::from(words::is_closer(symbol));
            if self.remark.is_some() && self.opened < 0 {
                self.close_remark()?;
            }
        }
        Ok(())
    }

    pub fn part(&mut self, gap: Gap) {
        self.gap = self.gap.max(gap);
    }

    /// Takes a move that is made so many times, and that `text` starts with.
    pub fn push(&mut self, step: Step, times: usize, manner: Manner, text: &'a str) {
        let gap = std::mem::replace(&mut self.gap, Gap::None);
        if std::mem::take(&mut self.opened) > 0 && gap < Gap::Link && !self.steps.is_empty() {
            self.remark.get_or_insert((Vec::new(), text));
        }
        let steps = std::iter::repeat_n(step, times);
        if let Some((remark, _)) = &mut self.remark {
            return remark.extend(steps);
        }
        let gap = if self.items.is_empty() && gap != Gap::Step { Gap::None } else { gap };
        let item = Item { manner, gap, first: self.steps.len(), unread: text.len() };
        if gap != Gap::None || self.items.last().is_none_or(|last| !last.is_like(&item)) {
            self.items.push(item);
        }
        self.steps.extend(steps);
    }

    /// Adds to the last move.
    pub fn extend_run(&mut self, step: Step) {
        self.remark.as_mut().map_or(&mut self.steps, |(remark, _)| remark).push(step);
    }

    /// The moves, each once.
    pub fn finish(mut self, task: Task<'_>) -> Result<Vec<Step>, &'a str> {
        self.close_remark()?;
        if self.is_cells(task) {
            return Err(self.text.trim_start());
        }
        if self.items.len() > 1 {
            self.drop_restatement(task)?;
            self.drop_glosses()?;
        }
        // A bare number before only the first of several directions may be their count.
        let has_number = |item: &Item| matches!(item.manner.spelling, Spelling::Tile | Spelling::Pair);
        if let [first, others @ ..] = &self.items[..]
            && self.steps.len() > 1
            && !others.is_empty()
            && has_number(first)
            && !first.manner.is_phrase
            && !others.iter().any(has_number)
        {
            return Err(self.text_from(0));
        }
        Ok(self.steps)
    }

    fn close_remark(&mut self) -> Result<(), &'a str> {
        let Some((remark, text)) = self.remark.take() else { return Ok(()) };
        self.opened = 0;
        let last = &self.steps[self.steps.len().saturating_sub(remark.len())..];
        if restates(last, &remark) { Ok(()) } else { Err(text) }
    }

    /// The moves of the item at this index.
    fn moves(&self, index: usize) -> &[Step] {
        &self.steps[self.items[index].first..self.items.get(index + 1).map_or(self.steps.len(), |next| next.first)]
    }

    fn text_from(&self, index: usize) -> &'a str {
        &self.text[self.text.len() - self.items[index].unread..]
    }

    /// Whether the moves from this item on are those before it.
    fn repeats_from(&self, index: usize) -> bool {
        let (before, after) = self.steps.split_at(self.items[index].first);
        restates(before, after)
    }

    /// A second block of moves counts for nothing if it repeats the first, and is an error if it does not. So is a
    /// second half that may or may not be such a block.
    fn drop_restatement(&mut self, task: Task<'_>) -> Result<(), &'a str> {
        if let Some(index) = self.after_last_step().or_else(|| self.respelled_below()) {
            if !self.repeats_from(index) {
                return Err(self.text_from(index));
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
        let first = &self.steps[..after[0].first];
        let opposite = |&step: &Step| if let Step::Blank(it) = step { Step::Blank(it.opposite()) } else { step };
        let solves = || task.is_solved_by(first) || task.is_solved_by(&first.iter().map(opposite).collect::<Vec<_>>());
        let is_doubtful = is_respelled || is_apart && (is_recast || solves());
        if is_doubtful { Err(self.text_from(half)) } else { Ok(()) }
    }

    /// The first item below a numbered list, unless the list's last step may just go on.
    fn after_last_step(&self) -> Option<usize> {
        let last_step = self.items.iter().rposition(|item| item.gap == Gap::Step)?;
        let below = self.items.iter().position(|item| item.gap.breaks_line()).filter(|&below| below > last_step)?;
        let goes_on = |index: usize| {
            let item = &self.items[index];
            item.gap == Gap::Line && item.is_like(&self.items[last_step]) && self.moves(index).len() == 1
        };
        (self.repeats_from(below) || !(below..self.items.len()).all(goes_on)).then_some(below)
    }

    /// The item at which the spelling changes for good, if that starts a line or paragraph as no item before it did.
    fn respelled_below(&self) -> Option<usize> {
        let spelling = |item: &Item| item.manner.spelling;
        let index = self.items.iter().position(|item| spelling(item) != spelling(&self.items[0]))?;
        let (before, after) = self.items.split_at(index);
        let is_below = after[0].gap.breaks_line() && before.iter().all(|item| item.gap < after[0].gap);
        (is_below && after[0].first > 1 && after.iter().all(|item| spelling(item) == spelling(&after[0])))
            .then_some(index)
    }

    /// Whether an item is the move before it in another manner, so that it may be a gloss.
    fn is_echo(&self, index: usize) -> bool {
        let (last, item) = (&self.items[index - 1], &self.items[index]);
        let is_rephrased =
            last.manner.is_phrase != item.manner.is_phrase && (item.manner.is_phrase || item.gap == Gap::Mark);
        (!last.is_like(item) || is_rephrased)
            && item.gap < Gap::Link
            && agree(self.steps[item.first - 1], self.steps[item.first])
    }

    /// If each move has an echo that is closer to it than the next move, the echoes are glosses. Otherwise an echo is a
    /// move only if one of the first two moves has none, and it stands as far apart as the moves beside it do. In `Right, →` the arrow is
    /// an item, as it is after any other move.
    fn drop_glosses(&mut self) -> Result<(), &'a str> {
        let later = 1..self.items.len();
        let Some(first) = later.clone().find(|&index| self.is_echo(index)) else { return Ok(()) };
        let gap = |index: usize| self.items[index].gap;
        let seconds = || later.clone().step_by(2);
        if let [last, item] = self.items[..]
            && item.gap == Gap::Comma
            && [last, item].iter().any(|it| it.manner.spelling == Spelling::Arrow)
        {
            return Ok(());
        }
        if self.items.len() == 3 || !seconds().take(2).all(|index| self.is_echo(index)) {
            let around =
                |index: usize| [index - 1, index + 1].into_iter().filter(|it| later.contains(it)).map(gap).min();
            let close = later.clone().find(|&index| self.is_echo(index) && Some(gap(index)) < around(index));
            return close.map_or(Ok(()), |index| Err(self.text_from(index)));
        }
        let are_echoes = self.items.len().is_multiple_of(2) && seconds().all(|index| self.is_echo(index));
        let are_close = seconds().map(gap).max() < later.clone().skip(1).step_by(2).map(gap).min();
        let are_same =
            self.items.len() == self.steps.len() && self.steps.chunks_exact(2).all(|pair| is_same(pair[0], pair[1]));
        if !(are_echoes && are_close && are_same) {
            return Err(self.text_from(first));
        }
        self.steps = self.steps.iter().copied().step_by(2).collect();
        Ok(())
    }

    /// Whether the numbers come two by two, and more speaks for rows and columns than for tiles.
    fn is_cells(&self, task: Task<'_>) -> bool {
        let is_number = |item: &Item| item.manner.spelling == Spelling::Tile;
        let Some(inner) = self.items.get(1).map(|item| item.gap).filter(|&gap| gap <= Gap::Comma) else { return false };
        // Marks of one strength may still differ, as in `2,1;2,2`.
        let marks = |item: &Item| self.text[..self.text.len() - item.unread].rsplit(char::is_numeric).next();
        let is_pair = |pair: &[Item]| matches!(pair, [row, column] if column.gap == inner && (row.gap != inner || marks(row) != marks(column)));
        if !self.items.iter().all(is_number) || !self.items.chunks(2).all(is_pair) {
            return false;
        }
        let side = task.start.shape().rows().max(task.start.shape().columns());
        let are_small = self.steps.iter().all(|step| matches!(*step, Step::Tile(tile) if usize::from(tile) <= side));
        match self.items.len() {
            2 => {
                let is_cell = self.text.contains('(') || inner == Gap::Comma && !self.text.contains('[');
                is_cell && are_small && !task.allows(&self.steps)
            }
            _ => are_small || self.text.matches(words::is_opener).count() > 1 && !task.allows(&self.steps),
        }
    }
}

fn restates(first: &[Step], second: &[Step]) -> bool {
    first.len() == second.len() && first.iter().zip(second).all(|(&first, &second)| agree(first, second))
}

/// Whether two steps may name one move. Beside a tile with its direction, a lone direction may be the tile's too.
fn agree(first: Step, second: Step) -> bool {
    match (first, second) {
        (Step::Blank(lone), Step::Both(paired, _)) | (Step::Both(paired, _), Step::Blank(lone))
            if lone == paired.opposite() =>
        {
            true
        }
        _ => is_same(first, second),
    }
}

fn is_same(first: Step, second: Step) -> bool {
    match (first, second) {
        (Step::Blank(lone), Step::Both(paired, _)) | (Step::Both(paired, _), Step::Blank(lone)) => lone == paired,
        (Step::Tile(lone), Step::Both(_, paired)) | (Step::Both(_, paired), Step::Tile(lone)) => lone == paired,
        _ => first == second,
    }
}
