//! One word to its tile.

use core::hint::select_unpredictable;

use super::symbols;
use crate::puzzle::{BoardError, Shape};

const BLANKS: [&str; 9] = ["x", "b", "_", "__", ".", "..", "*", "null", "none"];

/// A user's additions to the ways of writing a board.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spelling<'a> {
    /// One more symbol for the blank.
    pub blank: Option<&'a str>,
    /// Whether a packed board that is one digit short starts with the blank.
    pub leading_zero: bool,
    /// The tile that `?` stands for, which it may only in a goal.
    pub any: Option<u16>,
}

impl Spelling<'_> {
    /// The tile that one word names. Whether the shape has such a tile is for the whole board to show, unless the
    /// number is far too large.
    #[cfg(feature = "read")]
    #[inline]
    pub fn tile(&self, word: &[u8], shape: Shape) -> Result<u16, BoardError> {
        self.tile_up_to(shape.cells(), word, shape)
    }

    /// The same for numbers up to `largest`, or to what a byte holds.
    #[inline(always)]
    pub(super) fn tile_up_to(&self, largest: usize, word: &[u8], shape: Shape) -> Result<u16, BoardError> {
        // One digit and two are read alike, since a branch between them would be mispredicted.
        if let (Some(first), Some(last), ..=2, None) = (word.first(), word.last(), word.len(), self.blank) {
            let (first, last) = (u32::from(first ^ b'0'), u32::from(last ^ b'0'));
            if first.max(last) < 10 {
                return Ok((select_unpredictable(word.len() == 2, 10 * first, 0) + last) as u16);
            }
        }
        self.spelled_tile(largest.clamp(u8::MAX.into(), i16::MAX as usize) as u16, word, shape)
    }

    #[inline(never)]
    fn spelled_tile(&self, largest: u16, word: &[u8], shape: Shape) -> Result<u16, BoardError> {
        let is = |word: &[u8], name: &str| lowercase(word).eq(lowercase(name.as_bytes()));
        let number = without_fraction(word, 0);
        if self.blank.is_some_and(|blank| is(word, blank) || is(number, blank)) {
            return Ok(0);
        }
        let tile = symbols::chars(number).try_fold(0u64, |tile, (_, symbol)| match symbol.to_digit(10) {
            Some(digit) => Ok(tile.saturating_mul(10).saturating_add(digit.into())),
            None => Err(BoardError::Symbol { found: symbol }),
        });
        match tile {
            _ if word.is_empty() => Err(BoardError::EmptyCell),
            Ok(tile) if tile > largest.into() => Err(BoardError::OutOfRange { shape, tile }),
            Ok(tile) => Ok(tile as u16),
            Err(_) if is(number, "-1") || BLANKS.iter().any(|blank| is(word, blank)) => Ok(0),
            Err(error) if is(word, "?") => self.any.ok_or(error),
            Err(error) => scientific(word).filter(|&tile| tile <= largest).ok_or(error),
        }
    }
}

/// A whole number as `numpy.savetxt` writes it: `3.000000000000000000e+00`.
fn scientific(word: &[u8]) -> Option<u16> {
    let number: f64 = str::from_utf8(word).ok().filter(|word| word.contains(['e', 'E']))?.parse().ok()?;
    Some(number as u16).filter(|&tile| f64::from(tile) == number)
}

fn lowercase(word: &[u8]) -> impl Iterator<Item = char> {
    symbols::chars(word).map(|(_, symbol)| symbol.to_ascii_lowercase())
}

/// Drops a point followed by at least `zeros` zeros from a number.
pub fn without_fraction(word: &[u8], zeros: usize) -> &[u8] {
    let found = word.iter().rev().take_while(|&&byte| byte == b'0').count();
    match &word[..word.len() - found] {
        [whole @ .., b'.'] if found >= zeros && whole.last().is_some_and(u8::is_ascii_digit) => whole,
        _ => word,
    }
}
