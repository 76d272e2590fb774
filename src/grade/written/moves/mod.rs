//! Moves written as directions, arrows, tiles, or tiles with their directions.

mod arrows;

use super::{
    Task,
    list::{Gap, List, Manner, Spelling},
    numbering::{self, Numbering},
    words::{self, Word},
};
use crate::{
    grade::{reading::Reading, replay::Step},
    puzzle::Move,
};

/// Some things can't be told from where they stand, but only from the whole text: whether `→` is a move or parts two,
/// and whether a number is a step or a tile. So a text is read in one style and, failing that, in another.
#[derive(Clone, Copy)]
struct Style {
    /// Whether arrows are the moves, and there are no others.
    is_arrows: bool,
    steps: StepNumbers,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum StepNumbers {
    /// Every number is a tile.
    None,
    /// `1.` is a step.
    Marked,
    /// So is `1 -`.
    Loose,
}

type Moves<'a> = Result<Vec<Step>, &'a str>;

pub fn read<'a>(text: &'a str, reading: Reading, task: Task<'_>) -> Moves<'a> {
    let read = |steps| {
        let read = |is_arrows| Reader::read(text, reading, Style { is_arrows, steps }, task);
        if reading != Reading::Numbers && words::has_arrow(text) {
            words::either(read(true), || read(false))
        } else {
            read(false)
        }
    };
    let mut as_tiles = read(StepNumbers::Marked);
    if reading == Reading::Numbers {
        as_tiles = words::either(as_tiles, || read(StepNumbers::None));
    }
    let first_number = words::number(text.trim_start_matches(|symbol: char| !symbol.is_ascii_digit()));
    if !matches!(first_number, Some((0..=1_u8, _))) || matches!(&as_tiles, Ok(Ok(steps)) if task.allows(steps)) {
        return as_tiles?;
    }
    read(StepNumbers::Loose).or(as_tiles)?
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
    /// A run of this length leaves the board from any cell.
    side: usize,
    list: List<'a>,
    numbering: Numbering<'a>,
    /// Whose directions these are: the notation's, until the text names another.
    mover: Option<Mover>,
    /// A mover that has been named and has yet to move, with the text from there on.
    named: Option<(Mover, &'a str)>,
    /// The text from a "to" on, until its direction comes.
    open_to: Option<&'a str>,
    last: Last,
    /// Whether words have led up to the next move.
    is_phrase: bool,
    has_lone_direction: bool,
    /// Whether anything parts the last tile from its direction.
    is_spaced_pair: bool,
    partings: arrows::Partings<'a>,
    /// The text from a first step number on that only a second can confirm.
    doubtful_step: Option<&'a str>,
    /// The text from the first tile that punctuation parts from its direction. Beside lone directions, as in
    /// `2, D, R`, such a number is more likely something else.
    loose_pair: Option<&'a str>,
    /// Among tile numbers, the last bare step number and the text from it on. Only having exactly one move after each
    /// tells those from tiles.
    bare_step: Option<(usize, &'a str)>,
    /// The moves above a later label `Moves:`, and the text from it on. It may say the answer again.
    second_label: Option<(usize, &'a str)>,
}

impl<'a> Reader<'a> {
    /// The outer error says that the style does not fit. The inner one is final, since it does.
    fn read(mut text: &'a str, reading: Reading, style: Style, task: Task<'_>) -> Result<Moves<'a>, &'a str> {
        let mover = match reading {
            Reading::Blank => Some(Mover::Blank),
            Reading::Tile => Some(Mover::Tile),
            _ => None,
        };
        let mut reader = Reader {
            reading,
            style,
            largest_tile: (task.start.shape().cells() as u16 - 1).max(255),
            side: task.start.shape().rows().max(task.start.shape().columns()),
            list: List::new(text),
            numbering: Numbering::default(),
            mover,
            named: None,
            open_to: None,
            last: Last::Other,
            is_phrase: false,
            has_lone_direction: false,
            is_spaced_pair: false,
            partings: arrows::Partings::default(),
            doubtful_step: None,
            loose_pair: None,
            bare_step: None,
            second_label: None,
        };
        loop {
            let item = words::skip_separators(text);
            if item.is_empty() {
                break;
            }
            let gap = &text[..text.len() - item.len()];
            reader.list.pass(gap)?;
            text = reader.item(gap, item)?;
        }
        reader.expect_nothing_open()?;
        reader.numbering.finish(reader.list.count())?;
        reader.partings.finish()?;
        reader.doubtful_step.map_or(Ok(()), Err)?;
        let moves = reader.list.finish(task).and_then(|steps| match reader.second_label {
            Some((above, text)) if steps.len() == 2 * above && steps[..above] == steps[above..] => Err(text),
            // One number after that label is more likely a count.
            Some((above, text)) if matches!(steps.get(above..), Some([Step::Tile(_)])) => Err(text),
            _ => Ok(steps),
        });
        match (&moves, reader.bare_step) {
            (Ok(steps), Some((number, text))) if number != steps.len() => Err(text),
            (Err(_), Some((1, text))) => Err(text),
            _ => Ok(moves),
        }
    }

    /// Reads what `text` starts with. `gap` is the separators before it.
    fn item(&mut self, gap: &str, text: &'a str) -> Result<&'a str, &'a str> {
        let is_joined = gap.is_empty() && matches!(self.last, Last::Direction(_) | Last::Pair(_));
        if text.starts_with(|symbol: char| symbol.is_ascii_digit()) {
            return self.number(gap, text, is_joined);
        }
        if let Some((direction, rest)) = words::direction(text).filter(|_| !self.style.is_arrows) {
            let spelling = if text.len() - rest.len() == 1 { Spelling::Letter } else { Spelling::Word };
            return self.lone_direction(direction, spelling, text, rest);
        }
        if let Some((direction, rest)) = words::arrow(text) {
            return self.arrow(direction, gap, text, rest);
        }
        if is_joined && !self.style.is_arrows {
            return Err(text);
        }
        match numbering::named(text) {
            Some((number, rest)) => self.step_number(number, text).map(|()| rest),
            None => self.word(text),
        }
    }

    fn word(&mut self, text: &'a str) -> Result<&'a str, &'a str> {
        let (word, rest) = words::word(text);
        let is_plural = word.eq_ignore_ascii_case("moves") && !matches!(self.last, Last::Word(_));
        let word = Word::of(word).ok_or(text)?;
        if let Some(to) = self.open_to.filter(|_| word != Word::The) {
            return Err(to);
        }
        match word {
            Word::First if self.list.count() > 0 => return Err(text),
            // "Left to right" is not two moves.
            Word::To if matches!(self.last, Last::Direction(_) | Last::Pair(_)) => return Err(text),
            Word::To => self.open_to = Some(text),
            Word::Link => {
                self.expect_nothing_open()?;
                self.list.part(Gap::Link);
            }
            // In "down the tile, left" it may belong to either move.
            Word::Tile | Word::Blank
                if self.list.count() > 0 && words::skip_spaces(rest).starts_with([',', ';', '.']) =>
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
        self.list.part(Gap::Space);
        match words::skip_emphasis(rest).strip_prefix([':', '：']) {
            Some(rest) => {
                if is_plural && self.list.count() > 0 {
                    self.second_label.get_or_insert((self.list.count(), text));
                }
                self.last = Last::Other;
                Ok(rest)
            }
            None => {
                self.is_phrase = true;
                Ok(rest)
            }
        }
    }

    fn step_number(&mut self, number: usize, text: &'a str) -> Result<(), &'a str> {
        let may_be_first = number == 1 || number == 0 && self.style.steps == StepNumbers::Loose;
        if !self.numbering.has_begun() && (!may_be_first || self.list.count() > 0) {
            return Err(text);
        }
        (self.last, self.is_phrase, self.doubtful_step) = (Last::Other, false, None);
        self.list.part(Gap::Step);
        self.numbering.take(number, self.list.count(), text)
    }

    /// Takes a move, and whose directions the next are.
    fn push(&mut self, step: Step, times: usize, spelling: Spelling, mover: Option<Mover>, text: &'a str) {
        let is_of_tile = mover == Some(Mover::Tile) && matches!(step, Step::Blank(_));
        self.list.push(
            step,
            times,
            Manner { spelling, is_of_tile, is_phrase: std::mem::take(&mut self.is_phrase) },
            text,
        );
        self.partings.moved();
        if !self.list.is_in_remark() {
            self.mover = mover;
        }
    }

    /// A direction, and the number that repeats it.
    fn lone_direction(
        &mut self,
        direction: Move,
        spelling: Spelling,
        text: &'a str,
        rest: &'a str,
    ) -> Result<&'a str, &'a str> {
        let mover = self.named.take().map(|(mover, _)| mover).or(self.mover);
        if let Some(pair) = self.loose_pair {
            return Err(pair);
        }
        let step = match mover.ok_or(text)? {
            Mover::Blank => Step::Blank(direction),
            Mover::Tile => Step::Blank(direction.opposite()),
        };
        // In `1.D2.R` the 2 may be the next step's number.
        let may_be_step = numbering::bare(rest).is_some_and(|(number, _)| self.numbering.is_next(number));
        let after = rest.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
        let run = &rest[..rest.len() - after.len()];
        let is_run = !may_be_step && run.contains(|digit| digit != '0');
        let (times, rest) = if is_run { (run.parse().unwrap_or(u32::MAX), after) } else { (1, rest) };
        let made = self.side.min(times as usize);
        self.push(step, made, spelling, mover, text);
        if made < times as usize {
            self.list.extend_run(Step::Beyond(times - made as u32));
        }
        self.open_to = None;
        self.has_lone_direction = true;
        self.last = Last::Direction(direction);
        Ok(rest)
    }

    fn number(&mut self, gap: &str, text: &'a str, is_joined: bool) -> Result<&'a str, &'a str> {
        let follows_direction = matches!(self.last, Last::Direction(_));
        // `D*2` may be a run, and `3 R2D` a count and a run.
        if is_joined && self.is_spaced_pair
            || follows_direction && (is_joined || gap.trim() == "*" && !gap.contains('\n'))
        {
            return Err(text);
        }
        let marked = numbering::bare(text).filter(|(_, rest)| self.is_step_number(gap, rest));
        if let Some((number, rest, is_sure)) =
            marked.map(|(number, rest)| (number, rest, true)).or_else(|| self.loose_step(gap, text))
        {
            if self.reading == Reading::Numbers {
                if let Some((_, step)) = self.bare_step.filter(|&(last, _)| last != self.list.count()) {
                    return Err(step);
                }
                self.bare_step = Some((number, text));
            }
            self.step_number(number, text)?;
            self.doubtful_step = (self.list.count() == 0 && !is_sure).then_some(text);
            return Ok(rest);
        }
        let (tile, rest) =
            words::tile(text).filter(|&(tile, _)| tile <= self.largest_tile && !self.style.is_arrows).ok_or(text)?;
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
            self.push(Step::Tile(tile), 1, Spelling::Tile, self.mover, text);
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
        let step = if tile == 0 { Step::Blank(direction) } else { Step::Both(direction.opposite(), tile) };
        self.push(step, 1, Spelling::Pair, named.or(self.mover), text);
        self.list.count_brackets(between)?;
        self.last = Last::Pair(direction);
        self.is_spaced_pair = !between.is_empty();
        Ok(after)
    }

    /// The next step number, where it might have been a tile, and whether it would be a step without a second.
    fn loose_step(&self, gap: &str, text: &'a str) -> Option<(usize, &'a str, bool)> {
        let is_due = self.style.steps == StepNumbers::Loose
            && self.named.is_none()
            && self.numbering.finish(self.list.count()).is_ok();
        let (number, rest) = words::number(text).filter(|_| is_due)?;
        let is_first = self.list.count() == 0;
        let has_tiles = self.reading == Reading::Numbers;
        if !(is_first || self.numbering.is_next(number)) || has_tiles && !is_first && self.list.gap() < Gap::Comma {
            return None;
        }
        let starts_line =
            !self.is_phrase && !gap.contains(words::is_opener) && (is_first || self.list.gap() >= Gap::Line);
        match numbering::loose(gap, text).or_else(|| numbering::bare(text)) {
            Some((_, rest)) => Some((number, rest, !has_tiles && number > 0)),
            None => (starts_line && !has_tiles && rest.starts_with([' ', ','])).then_some((number, rest, false)),
        }
    }

    /// Whether something like `1.`, between `gap` and `rest`, can't be a tile with punctuation after it.
    fn is_step_number(&self, gap: &str, rest: &str) -> bool {
        let follows_word = matches!(self.last, Last::Word(word) if word != Word::Link) && !gap.contains('\n');
        if follows_word || self.style.steps == StepNumbers::None {
            return false;
        }
        let next = rest.trim_start_matches([' ', '\t', '*', '_']);
        self.reading != Reading::Numbers || !gap.contains('(') && next.starts_with(char::is_alphanumeric)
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
