//! Moves written as directions, arrows, tiles, or tiles with their directions.

use super::{
    numbering::{self, Numbering},
    words::{self, Word},
};
use crate::{
    grade::{reading::Reading, replay::Step},
    grid::Grid,
    puzzle::Move,
};

/// Two things can't be told from where they stand, but only from the whole text: whether `→` is a move or parts two,
/// and among tile numbers whether `1.` is a step or a tile. So a text is read in one style and, failing that, the other.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    Usual,
    /// Arrows are the moves, and there are no others.
    Arrows,
    /// Every number is a tile.
    Unnumbered,
}

pub fn read<'a>(text: &'a str, reading: Reading, start: &Grid) -> Result<Vec<Step>, &'a str> {
    let read = |style| Reader::read(text, reading, style, start);
    let (first, second) = match reading {
        Reading::Numbers => (Style::Usual, Style::Unnumbered),
        _ if words::has_arrow(text) => (Style::Arrows, Style::Usual),
        _ => return read(Style::Usual),
    };
    words::either(read(first), || read(second))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mover {
    Blank,
    Tile,
}

/// The last thing read.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Last {
    Other,
    Word(Word),
    /// A direction by itself, as it was written.
    Direction(Move),
    /// A tile with this direction.
    Pair(Move),
}

struct Reader<'a> {
    reading: Reading,
    style: Style,
    /// A larger number is not even a wrong tile, but something else, such as a packed row.
    largest_tile: u16,
    steps: Vec<Step>,
    numbering: Numbering<'a>,
    /// Whose directions these are: the notation's, until the text names another.
    mover: Option<Mover>,
    /// A mover that has been named and has yet to move, with the text from there on.
    named: Option<(Mover, &'a str)>,
    /// The text from a "to" on, until its direction comes.
    open_to: Option<&'a str>,
    last: Last,
    has_lone_direction: bool,
    /// The text from the first tile that punctuation parts from its direction. Beside lone directions, as in
    /// `2, D, R`, such a number is more likely something else.
    loose_pair: Option<&'a str>,
    /// Among tile numbers, the last bare step number and the text from it on. Only having exactly one move after each
    /// tells those from tiles.
    bare_step: Option<(usize, &'a str)>,
}

impl<'a> Reader<'a> {
    fn read(mut text: &'a str, reading: Reading, style: Style, start: &Grid) -> Result<Vec<Step>, &'a str> {
        let mover = match reading {
            Reading::Blank => Some(Mover::Blank),
            Reading::Tile => Some(Mover::Tile),
            _ => None,
        };
        let mut reader = Reader {
            reading,
            style,
            largest_tile: (start.shape().cells() as u16 - 1).max(255),
            steps: Vec::with_capacity(text.len().min(128)),
            numbering: Numbering::default(),
            mover,
            named: None,
            open_to: None,
            last: Last::Other,
            has_lone_direction: false,
            loose_pair: None,
            bare_step: None,
        };
        loop {
            let item = words::skip_separators(text);
            if item.is_empty() {
                break;
            }
            text = reader.item(&text[..text.len() - item.len()], item)?;
        }
        reader.expect_nothing_open()?;
        reader.numbering.finish(reader.steps.len())?;
        reader.expect_one_move_a_step()?;
        Ok(reader.steps)
    }

    /// Reads what `text` starts with. `gap` is the separators before it.
    fn item(&mut self, gap: &str, text: &'a str) -> Result<&'a str, &'a str> {
        let is_joined = gap.is_empty() && matches!(self.last, Last::Direction(_) | Last::Pair(_));
        if text.starts_with(|symbol: char| symbol.is_ascii_digit()) {
            return self.number(gap, text, is_joined);
        }
        if let Some((direction, rest)) = words::direction(text).filter(|_| self.style != Style::Arrows) {
            return self.lone_direction(direction, text, rest);
        }
        if let Some((direction, rest)) = words::arrow(text) {
            return self.arrow(direction, gap, text, rest);
        }
        if is_joined && self.style != Style::Arrows {
            return Err(text);
        }
        match numbering::named(text) {
            Some((number, rest)) => self.step_number(number, text).map(|()| rest),
            None => self.word(text),
        }
    }

    fn word(&mut self, text: &'a str) -> Result<&'a str, &'a str> {
        let (word, rest) = words::word(text);
        let word = Word::of(word).ok_or(text)?;
        if let Some(to) = self.open_to.filter(|_| word != Word::The) {
            return Err(to);
        }
        match word {
            Word::First if !self.steps.is_empty() => return Err(text),
            // "Left to right" is not two moves.
            Word::To if matches!(self.last, Last::Direction(_) | Last::Pair(_)) => return Err(text),
            Word::To => self.open_to = Some(text),
            Word::Link => self.expect_nothing_open()?,
            // In "down the tile, left" it may belong to either move.
            Word::Tile | Word::Blank
                if !self.steps.is_empty() && words::skip_spaces(rest).starts_with([',', ';', '.']) =>
            {
                return Err(text);
            }
            // "The blank tile" is the blank.
            Word::Tile if self.last == Last::Word(Word::Blank) => {}
            Word::Tile | Word::Blank => {
                let mover = if word == Word::Tile { Mover::Tile } else { Mover::Blank };
                if self.named.is_some_and(|(named, _)| named != mover) {
                    return Err(text);
                }
                self.named = Some((mover, text));
            }
            Word::Verb | Word::First | Word::The => {}
        }
        self.last = Last::Word(word);
        match words::skip_emphasis(rest).strip_prefix([':', '：']) {
            Some(rest) => {
                self.last = Last::Other;
                Ok(rest)
            }
            None => Ok(rest),
        }
    }

    fn step_number(&mut self, number: usize, text: &'a str) -> Result<(), &'a str> {
        if !self.numbering.has_begun() && (number != 1 || !self.steps.is_empty()) {
            return Err(text);
        }
        self.last = Last::Other;
        self.numbering.take(number, self.steps.len(), text)
    }

    /// A direction, and the digit that repeats it.
    fn lone_direction(&mut self, direction: Move, text: &'a str, rest: &'a str) -> Result<&'a str, &'a str> {
        if let Some((mover, _)) = self.named.take() {
            self.mover = Some(mover);
        }
        if let Some(pair) = self.loose_pair {
            return Err(pair);
        }
        let step = match self.mover.ok_or(text)? {
            Mover::Blank => Step::Blank(direction),
            Mover::Tile => Step::Blank(direction.opposite()),
        };
        // In `1.D2.R` the 2 may be the next step's number.
        let may_be_step = numbering::bare(rest).is_some_and(|(number, _)| self.numbering.is_next(number));
        let run = words::number(rest).filter(|(times, _)| (1..10).contains(times) && !may_be_step);
        let (times, rest) = run.unwrap_or((1, rest));
        self.steps.extend(std::iter::repeat_n(step, times));
        self.open_to = None;
        self.has_lone_direction = true;
        self.last = Last::Direction(direction);
        Ok(rest)
    }

    fn arrow(&mut self, direction: Move, gap: &str, text: &'a str, rest: &'a str) -> Result<&'a str, &'a str> {
        if self.style == Style::Arrows {
            return self.lone_direction(direction, text, rest);
        }
        let repeats = [Last::Direction(direction), Last::Pair(direction)].contains(&self.last);
        // In brackets of its own, `→` parts nothing: it is a remark on the word before.
        let is_remark = gap.ends_with(['(', '[']) && rest.starts_with([')', ']']);
        // Before the first move, it can only point at something.
        let is_stray = self.steps.is_empty() && !words::skip_separators(rest).starts_with(char::is_alphanumeric);
        let parts = direction == Move::Right && !is_remark && !is_stray;
        if !repeats && !parts {
            return Err(text);
        }
        self.last = Last::Other;
        Ok(rest)
    }

    fn number(&mut self, gap: &str, text: &'a str, is_joined: bool) -> Result<&'a str, &'a str> {
        let follows_direction = matches!(self.last, Last::Direction(_));
        // `D*2` may be a run.
        if follows_direction && (is_joined || gap.trim() == "*" && !gap.contains('\n')) {
            return Err(text);
        }
        if let Some((number, rest)) = numbering::bare(text).filter(|(_, rest)| self.is_step_number(gap, rest)) {
            if self.reading == Reading::Numbers {
                self.expect_one_move_a_step()?;
                self.bare_step = Some((number, text));
            }
            return self.step_number(number, text).map(|()| rest);
        }
        let (tile, rest) = words::number(text)
            .filter(|&(tile, _)| tile <= self.largest_tile && self.style != Style::Arrows)
            .ok_or(text)?;
        let named = self.named.take().map(|(mover, _)| mover);
        if named == Some(Mover::Blank) && tile != 0 {
            return Err(text);
        }
        self.expect_nothing_open()?;

        let Some((direction, between, after)) = direction_of_tile(rest, named.is_some()) else {
            // In "2 moves" the number is no tile.
            let is_count = Word::of(words::word(words::skip_spaces(rest)).0) == Some(Word::Verb)
                && !matches!(self.last, Last::Word(_));
            if self.reading != Reading::Numbers || is_joined || is_count {
                return Err(text);
            }
            self.steps.push(Step::Tile(tile));
            self.last = Last::Other;
            return Ok(rest);
        };
        if between.contains(|symbol: char| symbol != ' ' && !symbol.is_ascii_alphabetic()) {
            self.loose_pair.get_or_insert(text);
        }
        // In "down 2 right" the number may be how far.
        let may_be_a_run = follows_direction && words::skip_spaces(gap).is_empty() && !between.is_empty();
        if may_be_a_run || self.loose_pair.is_some() && self.has_lone_direction {
            return Err(text);
        }
        self.mover = named.or(self.mover);
        self.steps.push(if tile == 0 { Step::Blank(direction) } else { Step::Both(direction.opposite(), tile) });
        self.last = Last::Pair(direction);
        Ok(after)
    }

    /// Whether something like `1.`, between `gap` and `rest`, can't be a tile with punctuation after it.
    fn is_step_number(&self, gap: &str, rest: &str) -> bool {
        let follows_word = matches!(self.last, Last::Word(word) if word != Word::Link) && !gap.contains('\n');
        if follows_word || self.style == Style::Unnumbered {
            return false;
        }
        let next = rest.trim_start_matches([' ', '\t', '*', '_']);
        self.reading != Reading::Numbers || !gap.contains('(') && next.starts_with(char::is_alphanumeric)
    }

    fn expect_one_move_a_step(&self) -> Result<(), &'a str> {
        match self.bare_step {
            Some((number, text)) if number != self.steps.len() => Err(text),
            _ => Ok(()),
        }
    }

    fn expect_nothing_open(&self) -> Result<(), &'a str> {
        self.named.map(|(_, text)| text).or(self.open_to).map_or(Ok(()), Err)
    }
}

/// The direction that belongs to the tile before `text`, what stands between them, and the text after it.
fn direction_of_tile(text: &str, is_called_tile: bool) -> Option<(Move, &str, &str)> {
    let is_joint = |symbol: char| {
        symbol.is_whitespace()
            || words::is_quote(symbol)
            || matches!(symbol, ',' | '-' | '>' | '→' | '(' | '[' | '|' | '_' | '–' | '—')
            || symbol == ':' && is_called_tile
    };
    let mut rest = text;
    loop {
        rest = rest.trim_start_matches(is_joint);
        // A single star may multiply.
        if let Some(after) = rest.strip_prefix("**") {
            rest = after;
            continue;
        }
        let (word, after) = words::word(rest);
        match Word::of(word) {
            Some(Word::Verb | Word::To | Word::The) => rest = after,
            _ => break,
        }
    }
    let (direction, after) = words::direction(rest)?;
    let between = &text[..text.len() - rest.len()];
    // Lists of lists may be printed an item a line. Otherwise a new line starts a new move.
    let is_apart = between.contains(['\n', '\r']) && !between.contains(',');
    // "2 moves DR" and "2 DR" have no tile.
    let is_alone = !after.starts_with(|symbol: char| symbol.is_ascii_alphabetic());
    (is_alone && !is_apart).then_some((direction, between, after))
}
