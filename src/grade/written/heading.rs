//! What may come before the moves: labels, statistics, a count, and the opening of a Markdown code block.

use super::{
    claims,
    statistics::{self, Count},
    words::{self, DIRECTIONS, OTHER_DIRECTIONS, STEP_WORDS, UNITS, Word, is_one_of},
};
use crate::grade::reading::Reading;

#[derive(Default)]
pub struct Heading<'a> {
    /// The counts that a name or a unit marks as such.
    pub counts: Vec<Count<'a>>,
    /// A number with nothing beside it, which may be a count.
    pub lone: Option<Count<'a>>,
    /// The last label, of which a code block's language is none.
    pub label: Option<&'a str>,
    pub is_labelled: bool,
    /// The text from the line on in which the heading ends.
    pub last_line: &'a str,
    /// The text after the heading.
    pub body: &'a str,
}

impl<'a> Heading<'a> {
    pub fn read(text: &'a str, reading: Reading, cells: usize, may_count: bool) -> Heading<'a> {
        let mut heading = Heading { body: text, ..Heading::default() };
        while heading.take_line(reading, cells, may_count && heading.lone.is_none()) {}
        heading
    }

    /// Whether the count is a lone number above a line of several tiles. Above one a line, it is a tile too.
    pub fn counts_tiles(&self) -> bool {
        self.lone.is_some_and(|(moves, _)| moves > 1)
            && words::all(&first_line(self.body).replace(".0", "")).count() > 1
    }

    /// Takes what belongs to the heading from the next line. Says whether that was all of the line.
    fn take_line(&mut self, reading: Reading, cells: usize, may_count: bool) -> bool {
        let text = self.body.trim_start_matches(|symbol: char| symbol.is_whitespace() || symbol == '\u{FEFF}');
        let (mut line, below) = text.split_at(text.find(['\n', '\r']).unwrap_or(text.len()));
        self.last_line = text;
        if let Some(counts) = statistics::read(line, reading, cells).filter(|_| !below.trim().is_empty()) {
            self.counts.extend(counts.into_iter().map(|moves| (moves, text)));
            self.body = below;
            return true;
        }
        if let Some((label, rest)) = split_label(line, below)
            && let Some(count) = read_label(label, reading)
        {
            self.counts.extend(count.map(|moves| (moves, text)));
            self.label = Some(label).filter(|label| !label.starts_with("```")).or(self.label);
            self.is_labelled = true;
            self.body = &text[line.len() - rest.len()..];
            line = rest;
        }
        let content = line.trim_start_matches(is_padding);
        let number = content.trim_end_matches(is_padding).parse().ok();
        if let Some(moves) = number.filter(|_| may_count && !content.starts_with('+')) {
            self.lone = Some((moves, &text[text.len() - below.len() - content.len()..]));
        } else if !content.is_empty() || below.is_empty() {
            return false;
        }
        self.body = below;
        true
    }
}

pub fn first_line(text: &str) -> &str {
    text.trim_start().split(['\n', '\r']).next().unwrap_or_default()
}

fn is_padding(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, '*' | '`')
}

/// What stands where a label would, and the rest of the line.
fn split_label<'a>(line: &'a str, below: &str) -> Option<(&'a str, &'a str)> {
    if let Some((label, rest)) = line.split_once([':', '：', '=']) {
        return (!line[label.len()..].starts_with("=>")).then_some((label, rest));
    }
    // A bold line is a title only if it stands out from the next.
    let is_bold = line.starts_with("**") && line.trim_end().ends_with("**") && !below.trim_start().starts_with("**");
    let is_fence = line.trim_end().strip_prefix("```").is_some_and(|language| words::word(language).1.is_empty());
    let is_title = is_bold || is_fence || line.starts_with('#');
    (is_title && !below.trim_start().is_empty()).then_some((line, ""))
}

/// `None` unless the text is safe to pass over. Otherwise the count that it has, as in `Solution (2 moves)`.
fn read_label(label: &str, reading: Reading) -> Option<Option<usize>> {
    let all = || words::all(label);
    let has = |kind| all().any(|word| Word::of(word) == Some(kind));
    if all().next().is_none() || words::has_arrow(label) || claims::is_denied(label) {
        return None;
    }
    if has(Word::Blank) || has(Word::Tile) {
        // `Tile moves:` is read with the moves. In `Sliding tile solution:` the word may mean nothing, so such a label
        // passes only where it would change nothing.
        let contrary = if has(Word::Blank) { Reading::Tile } else { Reading::Blank };
        if reading == contrary || all().all(|word| Word::of(word).is_some()) {
            return None;
        }
    }
    let mut count = None;
    let mut before = "";
    let mut rest = all().peekable();
    while let Some(word) = rest.next() {
        let is_count = rest.peek().is_some_and(|unit| is_one_of(unit, UNITS))
            && !is_one_of(before, STEP_WORDS)
            && Word::of(before) != Some(Word::Tile);
        match word.parse() {
            Ok(moves) if is_count && count.is_none() => count = Some(moves),
            _ if could_be_a_move(word) => return None,
            _ => {}
        }
        before = word;
    }
    Some(count)
}

/// Whether a word is or holds a direction, a tile or a step number: `dr`, `4`, `R2`, `T4`, `MoveUp`, `Step3`, `1x3`.
fn could_be_a_move(word: &str) -> bool {
    let word = word.to_ascii_lowercase();
    let name = word.trim_end_matches(char::is_numeric);
    let is_numbered = name.len() < word.len() && (Word::of(name).is_some() || is_one_of(name, STEP_WORDS));
    is_numbered
        || word.starts_with(char::is_numeric)
        || word.chars().all(|symbol| symbol.is_numeric() || "udlrx".contains(symbol))
        || name.len() == 1 && word.len() > 1
        || OTHER_DIRECTIONS.split(' ').any(|direction| word.starts_with(direction))
        || DIRECTIONS.iter().any(|direction| word.contains(direction))
}
