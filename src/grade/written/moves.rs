//! Moves written as directions, arrows, tiles, or tiles with their directions.

use std::{iter, mem};

use super::{
    arrows::{self, Partings},
    list::{Gap, Item, List, Spelling},
    numbering::{self, Numbering},
    task::Task,
    tokens::{Parsed, Token::*, Tokens, after, either, has, skip, split, starts_alphanumeric},
    words::{self, EMPHASIS, SPACES, Word},
};
use crate::{
    grade::{reading::Reading, replay::Step},
    puzzle::Move,
};

/// What can't be told from where it stands, but only from the whole text.
#[derive(Clone, Copy)]
struct Style<'a> {
    reading: Reading,
    task: Task<'a>,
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

type Moves<'a> = Parsed<'a, Vec<Step>>;

/// Most texts fit the first style. Another is tried only where an arrow or a number leaves a doubt.
pub fn read<'a>(tokens: Tokens<'a>, reading: Reading, task: Task<'a>) -> Moves<'a> {
    let has_arrow = reading != Reading::Numbers && tokens.iter().any(|it| it.is(|sign| words::arrow(sign).is_some()));
    let read = |steps| {
        let read = |is_arrows| Reader::read(tokens, Style { reading, task, is_arrows, steps });
        if has_arrow { either(read(true), || read(false)) } else { read(false) }
    };
    let mut as_tiles = read(StepNumbers::Marked);
    if reading == Reading::Numbers {
        as_tiles = either(as_tiles, || read(StepNumbers::None));
    }
    let may_be_steps = matches!(tokens.iter().find(|token| matches!(token, Number(..))), Some(Number(0..=1, _)));
    if !may_be_steps || matches!(&as_tiles, Ok(Ok(steps)) if task.allows(steps)) {
        return as_tiles?;
    }
    read(StepNumbers::Loose).or(as_tiles)?
}

/// The last thing read.
#[derive(Clone, Copy, PartialEq, Eq, Default)]
enum Last {
    #[default]
    Other,
    Word(Word),
    /// A direction by itself, as it was written.
    Direction(Move),
    /// A tile with this direction, and whether anything parts the two.
    Pair(Move, bool),
}

/// The words that lead up to a move.
#[derive(Default)]
struct Lead<'a> {
    last: Last,
    is_phrase: bool,
    /// The blank or a tile that has been named and has yet to move, with the tokens from there on.
    named: Option<(Word, Tokens<'a>)>,
    /// The tokens from a "to" on, until its direction comes.
    open_to: Option<Tokens<'a>>,
}

impl<'a> Lead<'a> {
    fn expect_nothing_open(&self) -> Parsed<'a, ()> {
        self.named.map(|(_, tokens)| tokens).or(self.open_to).map_or(Ok(()), Err)
    }
}

/// Numbers that are what they were taken for only if the rest of the text agrees. Each has the tokens from it on.
#[derive(Default)]
struct Doubts<'a> {
    /// A first step number that only a second can confirm.
    first_step: Option<Tokens<'a>>,
    /// Among tile numbers, the last bare step number. Only having exactly one move after each tells those from tiles.
    bare_step: Option<(usize, Tokens<'a>)>,
    /// The first tile that punctuation parts from its direction. Beside lone directions, as in `2, D, R`, such a number
    /// is more likely something else.
    loose_pair: Option<Tokens<'a>>,
    has_lone_direction: bool,
}

struct Reader<'a> {
    style: Style<'a>,
    /// Whose directions these are: the notation's, until the text names the blank or a tile.
    mover: Option<Word>,
    list: List<'a>,
    lead: Lead<'a>,
    numbering: Numbering<'a>,
    partings: Partings<'a>,
    doubts: Doubts<'a>,
}

impl<'a> Reader<'a> {
    /// The outer error says that the style does not fit. The inner one is final, since it does.
    fn read(tokens: Tokens<'a>, style: Style<'a>) -> Parsed<'a, Moves<'a>> {
        let mover = match style.reading {
            Reading::Blank => Some(Word::Blank),
            Reading::Tile => Some(Word::Tile),
            _ => None,
        };
        let (list, lead, numbering, partings, doubts) = Default::default();
        let mut reader = Reader { style, mover, list, lead, numbering, partings, doubts };
        let mut rest = tokens;
        while let (gap, item @ [_, ..]) = split(rest, words::is_separator) {
            reader.list.part(Gap::of(gap));
            reader.list.count_brackets(gap)?;
            rest = reader.item(gap, item)?;
        }
        let Reader { list, lead, numbering, partings, doubts, .. } = reader;
        lead.expect_nothing_open()?;
        numbering.finish(list.steps.len())?;
        partings.open.filter(|_| !partings.has_parted).or(doubts.first_step).map_or(Ok(()), Err)?;
        match (list.finish(tokens, style.task), doubts.bare_step) {
            (Ok(steps), Some((number, step))) if number != steps.len() => Err(step),
            (Err(_), Some((1, step))) => Err(step),
            (moves, _) => Ok(moves),
        }
    }

    /// Reads what `tokens` start with. `gap` is the separators before it.
    fn item(&mut self, gap: Tokens<'a>, tokens: Tokens<'a>) -> Parsed<'a, Tokens<'a>> {
        let is_joined = gap.is_empty() && matches!(self.lead.last, Last::Direction(_) | Last::Pair(..));
        match tokens[0] {
            Number(number, _) => self.number(number, gap, tokens, is_joined),
            Direction(direction, _) if !self.style.is_arrows => self.lone_direction(direction, tokens),
            Sign(sign) => self.arrow(words::arrow(sign).ok_or(tokens)?, gap, tokens),
            Letters(word, letters) if !is_joined || self.style.is_arrows => match numbering::marked(tokens) {
                Some((number, rest)) => self.step_number(number, tokens).map(|()| rest),
                None => self.word(word.ok_or(tokens)?, letters, tokens),
            },
            _ => Err(tokens),
        }
    }

    fn word(&mut self, word: Word, letters: &str, tokens: Tokens<'a>) -> Parsed<'a, Tokens<'a>> {
        let (lead, rest, has_moved) = (&mut self.lead, &tokens[1..], !self.list.steps.is_empty());
        if let Some(to) = lead.open_to.filter(|_| word != Word::The) {
            return Err(to);
        }
        match word {
            Word::First if has_moved => return Err(tokens),
            // "Left to right" is not two moves.
            Word::To if matches!(lead.last, Last::Direction(_) | Last::Pair(..)) => return Err(tokens),
            Word::To => lead.open_to = Some(tokens),
            Word::Link => lead.expect_nothing_open()?,
            // In "down the tile, left" it may belong to either move.
            Word::Tile | Word::Blank if has_moved && after(skip(rest, SPACES), ",;.").is_some() => {
                return Err(tokens);
            }
            // "The blank tile" is the blank.
            Word::Tile if lead.last == Last::Word(Word::Blank) => {}
            Word::Tile | Word::Blank if lead.named.is_some_and(|(named, _)| named != word) => return Err(tokens),
            Word::Tile | Word::Blank => lead.named = Some((word, tokens)),
            Word::Verb | Word::First | Word::The => {}
        }
        self.list.part(if word == Word::Link { Gap::Link } else { Gap::Space });
        let Some(rest) = after(skip(rest, EMPHASIS), ":：") else {
            (lead.last, lead.is_phrase) = (Last::Word(word), true);
            return Ok(rest);
        };
        if has_moved && letters.eq_ignore_ascii_case("moves") && !matches!(lead.last, Last::Word(_)) {
            self.list.second_label.get_or_insert((self.list.steps.len(), tokens));
        }
        lead.last = Last::Other;
        Ok(rest)
    }

    fn step_number(&mut self, number: u32, tokens: Tokens<'a>) -> Parsed<'a, ()> {
        let may_be_first = number == 1 || number == 0 && self.style.steps == StepNumbers::Loose;
        (self.lead.last, self.lead.is_phrase, self.doubts.first_step) = (Last::Other, false, None);
        self.list.part(Gap::Step);
        self.numbering.take(number, self.list.steps.len(), tokens, may_be_first && self.list.steps.is_empty())
    }

    /// Takes a move that is made so many times, and ends what led up to it.
    fn push(&mut self, step: Step, times: u32, spelling: Spelling, tokens: Tokens<'a>, last: Last) {
        let lead = mem::replace(&mut self.lead, Lead { last, ..Lead::default() });
        let mover = lead.named.map(|(named, _)| named).filter(|_| spelling != Spelling::Tile).or(self.mover);
        let is_of_tile = mover == Some(Word::Tile) && matches!(step, Step::Blank(_));
        // A longer run has left the board from any cell, so the rest of it is only counted.
        let made = times.min(self.style.task.side() as u32);
        let steps = iter::repeat_n(step, made as usize).chain((made < times).then_some(Step::Beyond(times - made)));
        let (gap, first) = (self.list.gap, self.list.steps.len());
        self.list.push(Item { spelling, is_of_tile, is_phrase: lead.is_phrase, gap, first, tokens }, steps);
        let has_parted = self.partings.has_parted || self.partings.has_come;
        self.partings = Partings { has_parted, ..Partings::default() };
        if self.list.remark.is_none() {
            self.mover = mover;
        }
    }

    /// A direction, and the number that repeats it.
    fn lone_direction(&mut self, to: Move, tokens: Tokens<'a>) -> Parsed<'a, Tokens<'a>> {
        let (spelling, rest) = match tokens[0] {
            Direction(_, name) => (if name.len() == 1 { Spelling::Letter } else { Spelling::Word }, &tokens[1..]),
            _ => (Spelling::Arrow, skip(&tokens[1..], "\u{FE0F}")),
        };
        self.doubts.loose_pair.map_or(Ok(()), Err)?;
        self.doubts.has_lone_direction = true;
        let mover = self.lead.named.map(|(named, _)| named).or(self.mover).ok_or(tokens)?;
        let (times, rest) = match rest {
            // In `1.D2.R` the 2 may be the next step's number.
            _ if numbering::marked(rest).is_some_and(|(number, _)| self.numbering.is_next(number)) => (1, rest),
            [Number(times @ 1.., _), rest @ ..] => (*times, rest),
            _ => (1, rest),
        };
        let step = Step::Blank(if mover == Word::Tile { to.opposite() } else { to });
        self.push(step, times, spelling, tokens, Last::Direction(to));
        Ok(rest)
    }

    fn arrow(&mut self, direction: Move, gap: Tokens<'a>, tokens: Tokens<'a>) -> Parsed<'a, Tokens<'a>> {
        let (list, last, rest) = (&self.list, self.lead.last, skip(&tokens[1..], "\u{FE0F}"));
        let repeats = matches!(last, Last::Direction(before) | Last::Pair(before, _) if before == direction);
        let starts_item = arrows::starts_item(list, gap, repeats) && !self.partings.has_come;
        let follows_arrow = list.items.last().is_some_and(|last| last.spelling == Spelling::Arrow);
        let joins_arrow = follows_arrow && list.gap <= Gap::Space && matches!(last, Last::Direction(_));
        if self.style.is_arrows || joins_arrow || starts_item && arrows::ends_item(list, direction, tokens)? {
            return self.lone_direction(direction, tokens);
        }
        let is_named = matches!(skip(skip(rest, SPACES), EMPHASIS), [Direction(next, _), ..] if *next == direction);
        if starts_item && direction != Move::Right && is_named {
            return Ok(rest);
        }
        // In brackets of its own, `→` parts nothing: it is a remark on the word before.
        let is_remark = matches!((gap, rest), ([.., Sign('(' | '[')], [Sign(')' | ']'), ..]));
        let parts = direction == Move::Right && !is_remark;
        if !repeats && (!parts || self.partings.open.replace(tokens).is_some()) {
            return Err(tokens);
        }
        if parts {
            self.partings.has_come = true;
            self.list.part(Gap::Mark);
        }
        self.lead.last = Last::Other;
        Ok(rest)
    }

    fn number(&mut self, number: u32, gap: Tokens<'a>, tokens: Tokens<'a>, is_joined: bool) -> Parsed<'a, Tokens<'a>> {
        // `D*2` may be a run, and `3 R2D` a count and a run.
        let is_times = || gap.iter().filter(|it| !it.is(|sign| sign != '\n' && sign.is_whitespace())).eq([&Sign('*')]);
        match self.lead.last {
            Last::Direction(_) | Last::Pair(_, true) if is_joined => return Err(tokens),
            Last::Direction(_) if is_times() => return Err(tokens),
            _ => {}
        }
        let step = self.marked_step(gap, tokens).or_else(|| self.loose_step(number, gap, tokens));
        let Some((rest, is_sure)) = step else { return self.tile(number, gap, tokens, is_joined) };
        if self.style.reading == Reading::Numbers {
            let before = self.doubts.bare_step.replace((number as usize, tokens));
            before.filter(|&(last, _)| last != self.list.steps.len()).map_or(Ok(()), |(_, step)| Err(step))?;
        }
        self.step_number(number, tokens)?;
        self.doubts.first_step = (self.list.steps.is_empty() && !is_sure).then_some(tokens);
        Ok(rest)
    }

    /// A tile, with its direction if it has one.
    fn tile(&mut self, number: u32, gap: Tokens<'a>, tokens: Tokens<'a>, is_joined: bool) -> Parsed<'a, Tokens<'a>> {
        // A program may have printed it as `5.0`.
        let ([_, Sign('.'), Number(0, _), rest @ ..] | [_, rest @ ..] | rest) = tokens;
        let (tile, last, named) = (number as u16, self.lead.last, self.lead.named.map(|(named, _)| named));
        // A larger number is not even a wrong tile, but something else, such as a packed row.
        let is_tile = (number as usize) < self.style.task.cells().max(256) && (named != Some(Word::Blank) || tile == 0);
        if !is_tile || self.style.is_arrows {
            return Err(tokens);
        }
        self.lead.open_to.map_or(Ok(()), Err)?;
        let Some((direction, between, after)) = direction_of_tile(rest, named.is_some()) else {
            // In "2 moves" the number is no tile.
            let is_count =
                matches!(skip(rest, SPACES), [Letters(Some(Word::Verb), _), ..]) && !matches!(last, Last::Word(_));
            if self.style.reading != Reading::Numbers || is_joined || is_count {
                return Err(tokens);
            }
            self.push(Step::Tile(tile), 1, Spelling::Tile, tokens, Last::Other);
            return Ok(rest);
        };
        if between.iter().any(|token| token.is(|sign| sign != ' ')) {
            self.doubts.loose_pair.get_or_insert(tokens);
        }
        // In "down 2 right" the number may be how far.
        let may_be_a_run = matches!(last, Last::Direction(_)) && skip(gap, SPACES).is_empty() && !between.is_empty();
        if may_be_a_run || self.doubts.loose_pair.is_some() && self.doubts.has_lone_direction {
            return Err(tokens);
        }
        let step = if tile == 0 { Step::Blank(direction) } else { Step::Both(direction.opposite(), tile) };
        self.push(step, 1, Spelling::Pair, tokens, Last::Pair(direction, !between.is_empty()));
        self.list.count_brackets(between).map(|()| after)
    }

    /// What follows the next step number, where it might have been a tile, and whether it is a step without a second.
    fn loose_step(&self, number: u32, gap: Tokens<'a>, tokens: Tokens<'a>) -> Option<(Tokens<'a>, bool)> {
        let (is_first, has_tiles) = (self.list.steps.is_empty(), self.style.reading == Reading::Numbers);
        let is_next = self.numbering.is_next(number) && (!has_tiles || self.list.gap >= Gap::Comma);
        let is_due = self.lead.named.is_none() && self.numbering.finish(self.list.steps.len()).is_ok();
        if self.style.steps != StepNumbers::Loose || !is_due || !(is_first || is_next) {
            return None;
        }
        let starts_line = !self.lead.is_phrase && !has(gap, "([{（") && (is_first || self.list.gap >= Gap::Line);
        match numbering::loose(gap, tokens).or_else(|| numbering::marked(tokens)) {
            Some((_, rest)) => Some((rest, !has_tiles && number > 0)),
            None => (starts_line && !has_tiles && after(&tokens[1..], " ,").is_some()).then(|| (&tokens[1..], false)),
        }
    }

    /// The same for something like `1.`, unless it may be a tile with punctuation after it.
    fn marked_step(&self, gap: Tokens<'_>, tokens: Tokens<'a>) -> Option<(Tokens<'a>, bool)> {
        let (_, rest) = numbering::marked(tokens).filter(|_| self.style.steps != StepNumbers::None)?;
        let follows_word = matches!(self.lead.last, Last::Word(word) if word != Word::Link) && !has(gap, "\n");
        let leads = !has(gap, "(") && starts_alphanumeric(skip(rest, " \t*_"));
        (!follows_word && (self.style.reading != Reading::Numbers || leads)).then_some((rest, true))
    }
}

/// The direction that belongs to the tile before `tokens`, what stands between them, and the tokens after it.
fn direction_of_tile(tokens: Tokens<'_>, is_called_tile: bool) -> Option<(Move, Tokens<'_>, Tokens<'_>)> {
    let is_joint = |sign: char| {
        sign.is_whitespace()
            || words::QUOTES.contains(sign)
            || ",->→([|_–—".contains(sign)
            || sign == ':' && is_called_tile
    };
    let mut rest = split(tokens, is_joint).1;
    // A single star may multiply.
    while let [Sign('*'), Sign('*'), after @ ..] | [Letters(Some(Word::Verb | Word::To | Word::The), _), after @ ..] =
        rest
    {
        rest = split(after, is_joint).1;
    }
    let between = &tokens[..tokens.len() - rest.len()];
    match rest {
        // Lists of lists may be printed an item a line. Otherwise a new line starts a new move.
        _ if has(between, "\n\r") && !has(between, ",") => None,
        // "2 moves DR" and "2 DR" have no tile.
        [_, Direction(..) | Letters(..), ..] => None,
        [Direction(direction, _), after @ ..] => Some((*direction, between, after)),
        _ => None,
    }
}
