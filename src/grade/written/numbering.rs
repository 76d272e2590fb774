//! Step numbers: `1.`, `2)`, `Step 3:`, `Turn #4:`.

use super::{
    tokens::{Parsed, Token::*, Tokens, after, skip},
    words::{EMPHASIS, SPACES, STEP_WORDS, is_one_of},
};

/// A step number with a word before it. `Move 4` names a tile, so after that word only `#` or a colon makes it one.
fn named(tokens: Tokens<'_>) -> Option<(u32, Tokens<'_>)> {
    let [Letters(_, word), rest @ ..] = tokens else { return None };
    let (is_step, hash) = (is_one_of(word, STEP_WORDS), after(skip(rest, SPACES), "#"));
    let [Number(number, _), rest @ ..] = hash.unwrap_or(skip(rest, SPACES)) else { return None };
    let colon = after(skip(skip(rest, EMPHASIS), SPACES), ":：");
    let is_named = is_step || word.eq_ignore_ascii_case("move") && colon.or(hash).is_some();
    is_named.then(|| (*number, colon.or(after(rest, ".")).unwrap_or(rest)))
}

/// A step number that a word before it or a sign after it marks. `1.5` is none.
pub fn marked(tokens: Tokens<'_>) -> Option<(u32, Tokens<'_>)> {
    let [Number(number, _), rest @ ..] = tokens else { return named(tokens) };
    match skip(rest, EMPHASIS) {
        [Sign('.'), Number(..), ..] => None,
        rest => Some((*number, after(rest, ".):：")?)),
    }
}

/// A number that is a step's or a tile's, as the whole text decides: `#1`, `[1]`, or one before a dash, a tab or a bar.
pub fn loose<'a>(gap: Tokens<'_>, tokens: Tokens<'a>) -> Option<(u32, Tokens<'a>)> {
    let [Number(number, _), rest @ ..] = tokens else { return None };
    let is_hashed = gap.iter().rfind(|&&token| token != Sign(' ')) == Some(&Sign('#'));
    if is_hashed || gap.ends_with(&[Sign('[')]) && rest.starts_with(&[Sign(']'), Sign(' ')]) {
        return Some((*number, rest));
    }
    Some((*number, after(skip(skip(rest, EMPHASIS), " \u{A0}"), "-–—→\t|")?))
}

/// Checks that step numbers run on by one, with something after each.
#[derive(Default)]
pub struct Numbering<'a> {
    /// The last step number, the items before it, and the tokens from it on.
    last: Option<(u32, usize, Tokens<'a>)>,
}

impl<'a> Numbering<'a> {
    pub fn is_next(&self, number: u32) -> bool {
        self.last.is_some_and(|(last, ..)| number == last + 1)
    }

    /// Takes the step number that `tokens` start with, which comes after so many items.
    pub fn take(&mut self, number: u32, items: usize, tokens: Tokens<'a>, may_be_first: bool) -> Parsed<'a, ()> {
        self.finish(items)?;
        let fits = if self.last.is_some() { self.is_next(number) } else { may_be_first };
        self.last = Some((number, items, tokens));
        if fits { Ok(()) } else { Err(tokens) }
    }

    pub fn finish(&self, items: usize) -> Parsed<'a, ()> {
        self.last.filter(|&(_, before, _)| before == items).map_or(Ok(()), |(.., tokens)| Err(tokens))
    }
}
