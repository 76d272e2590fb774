//! The shortcut for records whose tiles have several digits, and so no fixed stride.
//!
//! Text becomes tokens: one for each number, and one for each other byte but a space. Records whose tokens differ only
//! in the numbers read alike. No branch depends on the text, and the compiler makes vector code of most of the work.

use super::{Assembler, Class, Grid, MAX_RECORD, Origin, Rules, Shape, Window, class, count_line_ends, is_rule};
use crate::base::cpu::widest;

/// The most digits of a tile.
const DIGITS: usize = 4;
/// The text that is taken at a time, whose tokens stay in the level-1 cache.
const BLOCK: usize = 4096;
/// Above all numbers.
const SYMBOL: u16 = 1 << 14;
const SKIPPED: u16 = u16::MAX;

#[derive(Clone)]
pub struct Template {
    shape: Shape,
    /// Where the numbers are among a record's tokens, and where which other token is.
    cells: Vec<usize>,
    symbols: Vec<(usize, u16)>,
    /// The bytes of the model, and its last one.
    pub len: usize,
    last: u8,
    /// Its lines, and those before its first cell.
    lines: u64,
    lead: u64,
}

impl Template {
    /// `record` is one that was read the ordinary way, with the empty and rule lines before it.
    pub fn learn(record: &[u8], rules: &Rules<'_>) -> Option<Template> {
        let shape = rules.shape().filter(|_| rules.options.blank.is_none() && record.is_ascii())?;
        let is_plain = |line: &[u8]| {
            is_rule(line) && !line.contains(&b'#')
                || line.iter().all(|&byte| byte.is_ascii_digit() || class(byte.into()) != Class::Word)
        };
        let (cells, symbols): (Vec<_>, Vec<_>) =
            Tokens::default().of(record).iter().copied().enumerate().partition(|&(_, token)| token < SYMBOL);
        let is_usable = cells.len() == shape.cells() << u8::from(rules.options.pairs)
            && record.split(|byte| matches!(byte, b'\n' | b'\r')).all(is_plain);
        Some(Template {
            shape,
            cells: cells.into_iter().map(|(at, _)| at).collect(),
            symbols,
            len: record.len(),
            last: *record.last().filter(|_| is_usable)?,
            lines: count_line_ends(record),
            lead: count_line_ends(&record[..record.iter().position(u8::is_ascii_digit)?]),
        })
    }

    /// Takes the valid records that come next and match, and gives their number.
    pub fn take(&self, window: &mut Window<'_>, out: &mut Assembler<'_>) -> usize {
        let (mut buffer, mut tiles, mut taken) = (Tokens::default(), vec![0; self.cells.len()], 0);
        while !out.is_full() {
            let text = &window.text()[..window.text().len().min(BLOCK + 4 * self.len).min(MAX_RECORD)];
            let (tokens, width) = (buffer.of(text), self.cells.len() + self.symbols.len());
            let mut records = 0;
            for record in tokens.chunks_exact(width) {
                tiles.iter_mut().zip(&self.cells).for_each(|(tile, &at)| *tile = record[at]);
                let is_alike = self.symbols.iter().all(|&(at, symbol)| record[at] == symbol);
                if !is_alike || !tiles.chunks(self.shape.cells()).all(|board| is_board(self.shape, board)) {
                    break;
                }
                let line = window.cursor.line + records as u64 * self.lines + self.lead;
                out.valid_tiles(self.shape, &tiles, Origin::at(line));
                records += 1;
            }
            let is_last = |token: &&u16| **token >= SYMBOL && **token as u8 == self.last;
            let later = tokens[records * width..].iter().filter(is_last).count();
            let Some(end) = memchr::memrchr_iter(self.last, text).nth(later) else { break };
            window.advance(end + 1, records as u64 * self.lines);
            taken += records;
        }
        taken
    }
}

#[inline]
fn is_board(shape: Shape, tiles: &[u16]) -> bool {
    if tiles.len() > 64 {
        return Grid::new(shape, tiles).is_ok();
    }
    let seen = tiles.iter().fold(0, |seen, &tile| seen | 1_u64.wrapping_shl(tile.into()));
    seen == u64::MAX >> (64 - tiles.len()) && tiles.iter().fold(0, |any, tile| any | tile) < 64
}

#[derive(Default)]
struct Tokens {
    /// The text, with spaces around it.
    padded: Vec<u8>,
    /// What ends at each byte.
    spread: Vec<u16>,
    tokens: Vec<u16>,
}

impl Tokens {
    fn of(&mut self, text: &[u8]) -> &[u16] {
        let Tokens { padded, spread, tokens } = self;
        padded.clear();
        [&[b' '; DIGITS], text, b" "].into_iter().for_each(|part| padded.extend_from_slice(part));
        spread.resize(text.len(), 0);
        tokens.resize(text.len(), 0);
        let count = widest(
            #[inline(always)]
            || {
                spread.iter_mut().zip(padded.array_windows()).for_each(|(slot, around)| *slot = token(around));
                spread.iter().fold(0, |count, &token| {
                    tokens[count] = token;
                    count + usize::from(token != SKIPPED)
                })
            },
        );
        &tokens[..count]
    }
}

/// The token that ends at the last byte but one.
#[inline(always)]
fn token(around: &[u8; DIGITS + 2]) -> u16 {
    let [.., before, byte, _] = *around;
    let digit = |at: usize| around[at].wrapping_sub(b'0');
    let is_digit = |at: usize| digit(at) < 10;
    let (mut number, mut goes_on) = (0, true);
    for (place, weight) in [1, 10, 100, 1000].into_iter().enumerate() {
        goes_on &= is_digit(DIGITS - place);
        number += u16::from(if goes_on { digit(DIGITS - place) } else { 0 }) * weight;
    }
    // A number that is too long is no tile, and a space between CR and LF would make two line ends of them.
    let number = if goes_on & is_digit(0) { SYMBOL - 1 } else { number };
    let symbol = SYMBOL | u16::from(byte) | u16::from((before == b'\r') & (byte == b'\n')) << 8;
    let token = if is_digit(DIGITS) { number } else { symbol };
    if (byte == b' ') | is_digit(DIGITS) & is_digit(DIGITS + 1) { SKIPPED } else { token }
}
