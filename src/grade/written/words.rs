//! The vocabulary of solutions. Each function that reads gives back the text after what it read.

use std::str::FromStr;

use crate::puzzle::Move;

pub const DIRECTIONS: [&str; 4] = ["up", "down", "left", "right"];
/// Directions that are not read, but that nothing which is passed over may hide.
pub const OTHER_DIRECTIONS: [&str; 8] = ["north", "south", "east", "west", "上", "下", "左", "右"];
pub const UNITS: [&str; 4] = ["moves", "steps", "move", "step"];
/// As text, and as emoji.
pub const ARROWS: [char; 8] = ['↑', '↓', '←', '→', '⬆', '⬇', '⬅', '➡'];

/// A word that is no move. None can be spelled with the letters of moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Word {
    /// It may also stand between a tile and its direction.
    Verb,
    /// It stands between moves.
    Link,
    /// Anywhere but at the start, it would change the order of the moves.
    First,
    The,
    To,
    Tile,
    Blank,
}

impl Word {
    pub fn of(word: &str) -> Option<Word> {
        const VOCABULARY: [(Word, &[&str]); 7] = [
            (Word::Verb, &["move", "moves", "moved", "go", "goes", "slide", "slides", "shift", "push"]),
            (Word::Link, &["then", "and", "next", "finally"]),
            (Word::First, &["first"]),
            (Word::The, &["the"]),
            (Word::To, &["to"]),
            (Word::Tile, &["tile", "tiles"]),
            (Word::Blank, &["blank", "empty", "space"]),
        ];
        VOCABULARY.into_iter().find(|(_, words)| is_one_of(word, words)).map(|(kind, _)| kind)
    }
}

pub fn is_one_of(word: &str, words: &[&str]) -> bool {
    words.iter().any(|known| word.eq_ignore_ascii_case(known))
}

/// What parts the items of a list.
pub fn is_punctuation(symbol: char) -> bool {
    matches!(symbol, ',' | ';' | '.' | '|' | '/' | '-' | '>' | '[' | ']' | '(' | ')' | '{' | '}' | '，' | '、')
        || matches!(symbol, '\u{FEFF}')
        || is_quote(symbol)
        || symbol.is_whitespace()
}

pub fn is_quote(symbol: char) -> bool {
    matches!(symbol, '\'' | '"' | '`' | '“' | '”' | '‘' | '’')
}

/// Markdown and typography. `~` is not among them, since it strikes a move out.
pub fn is_mark(symbol: char) -> bool {
    matches!(symbol, '*' | '_' | '#' | '+' | '!' | '•' | '✅' | '–' | '—' | '⇒' | '⟶' | '。' | '；' | '（' | '）')
}

pub fn is_separator(symbol: char) -> bool {
    is_punctuation(symbol) || is_mark(symbol)
}

pub fn skip_separators(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(is_separator);
        match text.strip_prefix("=>") {
            Some(rest) => text = rest,
            None => return text,
        }
    }
}

/// Skips what may end a word or number without parting it from the next: quotes and emphasis.
pub fn skip_emphasis(text: &str) -> &str {
    text.trim_start_matches(|symbol| is_quote(symbol) || symbol == '*' || symbol == '_')
}

pub fn skip_spaces(text: &str) -> &str {
    text.trim_start_matches([' ', '\t', '\u{A0}'])
}

pub fn is_opener(symbol: char) -> bool {
    matches!(symbol, '(' | '[' | '{' | '（')
}

pub fn is_closer(symbol: char) -> bool {
    matches!(symbol, ')' | ']' | '}' | '）')
}

/// Each stretch of letters and digits.
pub fn all(text: &str) -> impl Iterator<Item = &str> {
    text.split(|symbol: char| !symbol.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// Each word of a name such as `max_depth` or `numMoves`.
pub fn parts(text: &str) -> impl Iterator<Item = &str> {
    all(text).flat_map(|mut rest| {
        std::iter::from_fn(move || {
            let hump =
                rest.as_bytes().windows(2).position(|it| it[0].is_ascii_lowercase() && it[1].is_ascii_uppercase());
            let part;
            (part, rest) = rest.split_at(hump.map_or(rest.len(), |at| at + 1));
            Some(part).filter(|part| !part.is_empty())
        })
    })
}

/// Whether a word is directions, with or without numbers: `dr`, `DownRight`, `R2`, `5U`.
pub fn is_directions(word: &str) -> bool {
    let is_digit = |symbol: char| symbol.is_ascii_digit();
    let mut rest = word.trim_start_matches(is_digit);
    while let Some((_, after)) = direction(rest) {
        rest = after.trim_start_matches(is_digit);
    }
    rest.is_empty() && !word.chars().all(is_digit)
}

/// Whether a word is directions, even such as are not read.
pub fn names_direction(word: &str) -> bool {
    is_directions(word) || is_one_of(word, &OTHER_DIRECTIONS) || word.contains(['上', '下', '左', '右'])
}

/// The letters at the start.
pub fn word(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count())
}

pub fn number<T: FromStr>(text: &str) -> Option<(T, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    Some((digits.parse().ok()?, rest))
}

/// A tile's number, which a program may have printed as `5.0`.
pub fn tile(text: &str) -> Option<(u16, &str)> {
    let (tile, rest) = number(text)?;
    let whole = rest.strip_prefix(".0").map(|fraction| fraction.trim_start_matches('0'));
    Some((tile, whole.filter(|after| !after.starts_with(|next: char| next.is_ascii_digit())).unwrap_or(rest)))
}

/// A direction's name or letter. Another may follow at once.
pub fn direction(text: &str) -> Option<(Move, &str)> {
    let direction = Move::from_letter(char::from(*text.as_bytes().first()?))?;
    let name = DIRECTIONS[direction as usize];
    match text.split_at_checked(name.len()) {
        Some((word, rest)) if word.eq_ignore_ascii_case(name) => Some((direction, rest)),
        _ => Some((direction, &text[1..])),
    }
}

pub fn arrow(text: &str) -> Option<(Move, &str)> {
    let mut arrows = Move::ALL.into_iter().cycle().zip(ARROWS);
    arrows.find_map(|(direction, arrow)| Some((direction, text.strip_prefix(arrow)?.trim_start_matches('\u{FE0F}'))))
}

pub fn has_arrow(text: &str) -> bool {
    !text.is_ascii() && text.contains(ARROWS)
}

/// The first of two ways to read a text that works, or else the error of the one that got further.
pub fn either<'a, T>(first: Result<T, &'a str>, second: impl FnOnce() -> Result<T, &'a str>) -> Result<T, &'a str> {
    first.or_else(|rest| second().map_err(|other| if other.len() < rest.len() { other } else { rest }))
}
