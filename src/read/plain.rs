//! The shortcut for a valid board or row in plain ASCII, which is nearly all that long files hold.
//!
//! Two numbers have four bits for each cell: one holds the digits, and one what stands before each. A table says what
//! each byte adds to them, and whether it starts a cell. So no branch and no address depends on the text, and a file
//! that changes its spelling at random costs little more than a steady one. Whatever is not plainly right is left to
//! the general tokenizer, which also words every error.

use super::{Checked, Class, MAX_DEPTH, Shape, Spelling, class};

/// Short enough that no count overflows.
const MAX_LEN: usize = 255;
/// The lowest bit of each cell's four.
const EACH: u64 = 0x1111_1111_1111_1111;

// What may stand before a cell.
const SEPARATOR: u8 = 1;
const ROW_MARK: u8 = 2;
const COMMA: u8 = 4;
const QUOTE_OR_BAR: u8 = 8;

// The counts of a text, a byte each. The others are above a bit for each digit.
const CELL: u32 = 1;
const OPENING: u32 = 1 << 16;
const OTHER: u32 = 1 << 24;

#[derive(Clone, Copy)]
struct Entry {
    /// 4 for a cell, and else 0.
    shift: u8,
    digit: u8,
    gap: u8,
    counts: u32,
}

static ENTRIES: [Entry; 256] = {
    let mut entries = [entry(0); 256];
    let mut byte = 0;
    while byte < 256 {
        entries[byte] = entry(byte as u8);
        byte += 1;
    }
    entries
};

const fn entry(byte: u8) -> Entry {
    let cell = Entry { shift: 4, digit: 0, gap: 0, counts: CELL };
    let separator = Entry { shift: 0, digit: 0, gap: SEPARATOR, counts: 0 };
    match (byte, class(byte as char)) {
        (b'0'..=b'9', _) => Entry { digit: byte - b'0', ..cell },
        (b'x' | b'X' | b'b' | b'B' | b'_' | b'.' | b'*', _) => cell,
        (b'\n' | b'\r', _) | (_, Class::Word) => Entry { counts: OTHER, ..separator },
        (b'"' | b'\'' | b'|', _) => Entry { gap: SEPARATOR | QUOTE_OR_BAR, ..separator },
        (_, Class::Space | Class::Wall) => separator,
        (_, Class::Comma) => Entry { gap: SEPARATOR | COMMA, ..separator },
        (_, Class::RowMark | Class::Close) => Entry { gap: SEPARATOR | ROW_MARK, ..separator },
        (_, Class::Open) => Entry { gap: SEPARATOR | ROW_MARK, counts: OPENING, ..separator },
    }
}

pub enum Plainly {
    Board(Checked),
    Row([u8; 8]),
}

/// A text, as it is read from its end to its start.
struct Scan {
    /// 15 past the last cell.
    tiles: u64,
    gaps: u64,
    /// What any gap has held twice.
    doubled: u64,
    counts: u32,
}

impl Scan {
    #[inline(always)]
    fn take(&mut self, Entry { shift, digit, gap, counts }: Entry) {
        self.doubled |= self.gaps & u64::from(gap);
        self.tiles = self.tiles.wrapping_shl(shift.into()) | u64::from(digit);
        self.gaps = self.gaps.wrapping_shl(shift.into()) | u64::from(gap);
        self.counts += counts;
    }

    /// Takes text in which one or two digits are a cell.
    fn take_numbers(&mut self, text: &[u8]) {
        let mut rest = text;
        while let [before @ .., last] = rest {
            let mut entry = ENTRIES[usize::from(*last)];
            rest = before;
            if let ([before @ .., b'1'], b'0'..=b'5') = (rest, last) {
                entry.digit += 10;
                rest = before;
            }
            self.take(entry);
        }
    }
}

#[derive(Clone, Copy)]
pub struct Plain {
    shape: Shape,
    /// The lowest bit of the first cell of each row but the first.
    row_starts: u64,
    /// The digit that `--blank` names, or else 0.
    blank: u8,
}

impl Plain {
    /// `None` where the user's blank would make plain text mean something else, or the tiles need more than four bits.
    pub fn new(shape: Shape, spelling: &Spelling<'_>) -> Option<Plain> {
        let blank = match spelling.blank.map(str::as_bytes) {
            _ if shape.cells() > Checked::SMALL => return None,
            None => 0,
            Some(&[digit @ b'0'..=b'9']) => digit - b'0',
            Some(&[_]) => 0,
            Some(_) => return None,
        };
        let row_starts = (1..shape.rows()).map(|row| 1 << (4 * row * shape.columns())).sum();
        Some(Plain { shape, row_starts, blank })
    }

    #[inline(always)]
    pub fn read(&self, text: &[u8]) -> Option<Plainly> {
        if text.len() > MAX_LEN {
            return None;
        }
        let can_be_packed = self.shape.cells() <= 10;
        if let (Ok(packed), 9, 0) = (<[u8; 9]>::try_from(text), self.shape.cells(), self.blank) {
            // The commonest field of all has no gaps to keep track of.
            let (mut small, mut seen) = (0, 0);
            for (cell, byte) in packed.into_iter().enumerate() {
                let Entry { digit, counts, .. } = ENTRIES[usize::from(byte)];
                small |= u128::from(digit) << (8 * cell);
                seen |= counts << digit;
            }
            if seen == 0x1FF {
                return Some(Plainly::Board(Checked { shape: self.shape, small, large: None }));
            }
        }
        let mut scan = Scan { tiles: u64::MAX, gaps: 0, doubled: 0, counts: 0 };
        if can_be_packed {
            for &byte in text.iter().rev() {
                scan.take(ENTRIES[usize::from(byte)]);
            }
        } else {
            scan.take_numbers(text);
        }
        let Scan { mut tiles, gaps, doubled, counts } = scan;
        let [count, _, openings, others] = counts.to_le_bytes().map(usize::from);
        let is_board = count == self.shape.cells();
        if !is_board && count != self.shape.columns() || others > 0 || openings > MAX_DEPTH || doubled as u8 & COMMA > 0
        {
            return None;
        }

        let cells = u64::MAX >> (64 - 4 * count);
        let inner_gaps = EACH & cells & !1;
        let (parted, marked) = (gaps & inner_gaps, gaps >> 1 & inner_gaps);
        let is_packed = can_be_packed & ((parted == 0) | (parted == self.row_starts));
        if !((is_packed | (parted == inner_gaps)) & ((marked == 0) | (marked == self.row_starts))) {
            return None;
        }
        let fenced = gaps >> 3 & inner_gaps;
        if fenced != 0 && (fenced != inner_gaps && fenced != self.row_starts || has_quote_and_bar(text)) {
            return None;
        }
        if self.blank > 0 {
            tiles &= !(15 * zeros(tiles ^ (EACH * u64::from(self.blank))));
        }
        if !is_board {
            // With two blanks, it could be `1.0` or a rule line.
            return (zeros(tiles) & zeros(tiles).wrapping_sub(1) == 0)
                .then(|| Plainly::Row(spread(tiles & cells).to_le_bytes()));
        }
        let is_valid = if count <= 9 { values(tiles, 9) & 0x7FFF } else { values(tiles, count) } == (1 << count) - 1;
        let bytes = u128::from(spread((tiles & cells) >> 32)) << 64 | u128::from(spread(tiles & cells));
        is_valid.then_some(Plainly::Board(Checked { shape: self.shape, small: bytes, large: None }))
    }
}

#[inline(never)]
fn has_quote_and_bar(text: &[u8]) -> bool {
    memchr::memchr(b'|', text).is_some() && memchr::memchr2(b'"', b'\'', text).is_some()
}

/// The lowest bit of each cell that is 0.
#[inline(always)]
fn zeros(tiles: u64) -> u64 {
    let halves = tiles | tiles >> 2;
    !(halves | halves >> 1) & EACH
}

/// A bit for each value in the first cells.
#[inline(always)]
fn values(tiles: u64, count: usize) -> u32 {
    (0..count).fold(0, |seen, cell| seen | 1 << (tiles >> (4 * cell) & 15))
}

/// The first eight cells, a byte each.
#[inline(always)]
fn spread(tiles: u64) -> u64 {
    let halves = (tiles & 0xFFFF) | (tiles & 0xFFFF_0000) << 16;
    let pairs = (halves | halves << 8) & 0x00FF_00FF_00FF_00FF;
    (pairs | pairs << 4) & 0x0F0F_0F0F_0F0F_0F0F
}
