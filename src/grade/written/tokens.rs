//! A solution's text as tokens. Each function that reads gives back the tokens after what it read.

use super::words::{self, Word};
use crate::puzzle::Move;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Token<'a> {
    /// Digits. A value that is too large is the largest.
    Number(u32, &'a str),
    /// A name or a letter. Another may follow at once.
    Direction(Move, &'a str),
    /// Any other letters, and what they mean if they are known.
    Letters(Option<Word>, &'a str),
    Sign(char),
}

use Token::{Direction, Letters, Number, Sign};

pub type Tokens<'a> = &'a [Token<'a>];
/// An error is the tokens from where they stop making sense.
pub type Parsed<'a, T> = Result<T, Tokens<'a>>;

pub fn lex(mut text: &str) -> impl Iterator<Item = Token<'_>> {
    std::iter::from_fn(move || {
        let token = match text.chars().next()? {
            '0'..='9' => Number(words::digits(text).0.parse().unwrap_or(u32::MAX), words::digits(text).0),
            symbol if symbol.is_ascii_alphabetic() => match Move::from_letter(symbol) {
                Some(direction) => {
                    let name = words::DIRECTIONS[direction as usize];
                    let word = text.get(..name.len()).filter(|word| word.eq_ignore_ascii_case(name));
                    Direction(direction, word.unwrap_or(&text[..1]))
                }
                None => Letters(Word::of(words::word(text).0), words::word(text).0),
            },
            // The first half of `=>` only parts two items, as a plus does.
            '=' if text.starts_with("=>") => Sign('+'),
            symbol => Sign(symbol),
        };
        text = &text[token.len()..];
        Some(token)
    })
}

impl Token<'_> {
    pub fn spelling<'b>(&'b self, room: &'b mut [u8; 4]) -> &'b str {
        match self {
            Number(_, text) | Direction(_, text) | Letters(_, text) => text,
            Sign(sign) => sign.encode_utf8(room),
        }
    }

    /// The bytes that it takes in the text.
    pub fn len(&self) -> usize {
        self.spelling(&mut [0; 4]).len()
    }

    pub fn is(&self, is_sign: impl Fn(char) -> bool) -> bool {
        matches!(*self, Sign(sign) if is_sign(sign))
    }

    /// How many more brackets are open after it.
    pub fn depth(&self) -> isize {
        match self {
            Sign('(' | '[' | '{' | '（') => 1,
            Sign(')' | ']' | '}' | '）') => -1,
            _ => 0,
        }
    }

    pub fn is_in(&self, signs: &str) -> bool {
        self.is(|sign| signs.chars().any(|it| it == sign))
    }
}

pub fn skip_separators(text: &str) -> &str {
    &text[lex(text).take_while(|token| token.is(words::is_separator)).map(|token| token.len()).sum()..]
}

/// Whether a word is directions, with or without numbers: `dr`, `DownRight`, `R2`, `5U`.
pub fn is_directions(word: &str) -> bool {
    lex(word).any(|it| matches!(it, Direction(..))) && lex(word).all(|it| matches!(it, Number(..) | Direction(..)))
}

/// Whether a word is directions, even such as are not read.
pub fn names_direction(word: &str) -> bool {
    is_directions(word) || words::is_one_of(word, words::OTHER_DIRECTIONS) || word.contains(['上', '下', '左', '右'])
}

/// Whether a letter or a digit comes first.
pub fn starts_alphanumeric(tokens: Tokens<'_>) -> bool {
    tokens.first().is_some_and(|token| !token.is(|sign| !sign.is_alphanumeric()))
}

pub fn has(tokens: Tokens<'_>, signs: &str) -> bool {
    tokens.iter().any(|token| token.is_in(signs))
}

/// Reads one of these signs.
pub fn after<'a>(tokens: Tokens<'a>, signs: &str) -> Option<Tokens<'a>> {
    tokens.first()?.is_in(signs).then(|| &tokens[1..])
}

pub fn skip<'a>(tokens: Tokens<'a>, signs: &str) -> Tokens<'a> {
    &tokens[tokens.iter().take_while(|token| token.is_in(signs)).count()..]
}

/// The signs of a kind at the start, and the rest.
pub fn split(tokens: Tokens<'_>, is_sign: impl Fn(char) -> bool) -> (Tokens<'_>, Tokens<'_>) {
    tokens.split_at(tokens.iter().take_while(|token| token.is(&is_sign)).count())
}

/// The first of two ways to read that works, or else the error of the one that got further.
pub fn either<'a, T, E: ?Sized>(
    first: Result<T, &'a E>,
    second: impl FnOnce() -> Result<T, &'a E>,
) -> Result<T, &'a E> {
    first.or_else(|rest| second().map_err(|other| if size_of_val(other) < size_of_val(rest) { other } else { rest }))
}
