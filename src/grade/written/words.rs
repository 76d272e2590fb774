//! The vocabulary of solutions. Each function that reads gives back the text after what it read.

use crate::puzzle::Move;

pub const DIRECTIONS: [&str; 4] = ["up", "down", "left", "right"];
/// Directions that are not read, but that nothing which is passed over may hide.
pub const OTHER_DIRECTIONS: &str = "north south east west 上 下 左 右";
pub const UNITS: &str = "moves steps move step";
pub const STEP_WORDS: &str = "step turn";

pub const SPACES: &str = " \t\u{A0}";
pub const QUOTES: &str = "'\"`“”‘’";
/// What may end a word or number without parting it from the next: quotes and Markdown.
pub const EMPHASIS: &str = "'\"`“”‘’*_";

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
        let mut room = [0; "finally".len()];
        let lower = room.get_mut(..word.len())?;
        lower.copy_from_slice(word.as_bytes());
        lower.make_ascii_lowercase();
        Some(match &*lower {
            b"move" | b"moves" | b"moved" | b"go" | b"goes" | b"slide" | b"slides" | b"shift" | b"push" => Word::Verb,
            b"then" | b"and" | b"next" | b"finally" => Word::Link,
            b"first" => Word::First,
            b"the" => Word::The,
            b"to" => Word::To,
            b"tile" | b"tiles" => Word::Tile,
            b"blank" | b"empty" | b"space" => Word::Blank,
            _ => return None,
        })
    }
}

/// `known` has a space between its words.
pub fn is_one_of(word: &str, known: &str) -> bool {
    known.as_bytes().split(|&byte| byte == b' ').any(|known| word.as_bytes().eq_ignore_ascii_case(known))
}

/// Whether a name has one of the `known` words among its [`parts`].
pub fn has_part(name: &str, known: &str) -> bool {
    parts(name).any(|word| is_one_of(word, known))
}

/// What parts the items of a list.
pub fn is_punctuation(symbol: char) -> bool {
    matches!(
        symbol,
        ',' | ';' | '.' | '|' | '/' | '-' | '>' | '[' | ']' | '(' | ')' | '{' | '}' | '，' | '、' | '\u{FEFF}'
    ) || symbol.is_whitespace()
        || QUOTES.contains(symbol)
}

/// Markdown and typography. `~` is not among them, since it strikes a move out.
pub fn is_mark(symbol: char) -> bool {
    matches!(symbol, '*' | '_' | '#' | '+' | '!' | '•' | '✅' | '–' | '—' | '⇒' | '⟶' | '。' | '；' | '（' | '）')
}

pub fn is_separator(symbol: char) -> bool {
    !symbol.is_ascii_alphanumeric() && (is_punctuation(symbol) || is_mark(symbol))
}

/// Each stretch of letters and digits.
pub fn all(text: &str) -> impl Iterator<Item = &str> {
    text.split(|symbol: char| !symbol.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// Each word of a name such as `max_depth` or `numMoves`.
pub fn parts(text: &str) -> impl Iterator<Item = &str> {
    let go_together = |first: &u8, second: &u8| !(first.is_ascii_lowercase() && second.is_ascii_uppercase());
    all(text).flat_map(move |word| word.as_bytes().chunk_by(go_together)).flat_map(str::from_utf8)
}

/// The letters at the start.
pub fn word(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count())
}

pub fn digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

/// The direction of an arrow, as text or as an emoji.
pub fn arrow(symbol: char) -> Option<Move> {
    ['↑', '↓', '←', '→', '⬆', '⬇', '⬅', '➡'].iter().position(|&arrow| arrow == symbol).map(|index| Move::ALL[index % 4])
}

pub fn has_arrow(text: &str) -> bool {
    !text.is_ascii() && text.contains(|symbol| arrow(symbol).is_some())
}
