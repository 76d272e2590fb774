//! The shortcut for a valid board or row in plain ASCII, which is nearly all that long files hold.
//!
//! Each byte has an entry of several small counters, and the loop only adds entries up. It notes the running sum at
//! each cell, so the difference between two notes counts what stood between their cells. No branch depends on the
//! text, so a file that changes its spelling at random costs no more than a steady one. Whatever is not plainly right
//! is left to the general tokenizer, which also words every error.

use tilebase::{
    Size,
    internal::{Class, MAX_DEPTH, Spelling, class},
};

use super::tiles::Tiles;

/// Short enough that no counter overflows.
const MAX_LEN: usize = 127;
const NOTES: usize = 32;

// The byte of an entry that counts each thing.
const CELLS: usize = 0;
const SEPARATORS: usize = 1;
const COMMAS: usize = 2;
const OPENINGS: usize = 3;
const ROW_MARKS: usize = 4;
const BLANK_SYMBOLS: usize = 5;
const OTHERS: usize = 6;
/// Last, so that its sum overflows into nothing.
const DIGIT: usize = 7;

static ENTRIES: [u64; 256] = {
    let mut entries = [0; 256];
    let mut byte = 0;
    while byte < 256 {
        entries[byte] = entry(byte as u8);
        byte += 1;
    }
    entries
};

const fn one(counter: usize) -> u64 {
    1 << (8 * counter)
}

const fn entry(byte: u8) -> u64 {
    match (byte, class(byte as char)) {
        (b'0'..=b'9', _) => one(CELLS) + one(DIGIT) * (byte - b'0') as u64,
        (b'x' | b'X' | b'b' | b'B' | b'_' | b'.' | b'*', _) => one(CELLS) + one(BLANK_SYMBOLS),
        (b'\n' | b'\r', _) | (_, Class::Word) => one(OTHERS),
        (_, Class::Space | Class::Wall) => one(SEPARATORS),
        (_, Class::Comma) => one(SEPARATORS) + one(COMMAS),
        (_, Class::RowMark | Class::Close) => one(SEPARATORS) + one(ROW_MARKS),
        (_, Class::Open) => one(SEPARATORS) + one(ROW_MARKS) + one(OPENINGS),
    }
}

#[inline(always)]
fn counter(sum: u64, counter: usize) -> u8 {
    (sum >> (8 * counter)) as u8
}

/// A byte a cell, the first lowest.
pub type Row = u64;

#[inline(always)]
pub fn row_of(tiles: &[u8]) -> Row {
    tiles.iter().rev().fold(0, |row, &tile| row << 8 | u64::from(tile))
}

pub enum Plainly {
    Board(Tiles),
    Row(Row),
}

#[derive(Clone, Copy)]
pub struct Plain {
    size: Size,
    /// A bit for the first cell of each row but the first.
    row_starts: u32,
    /// The digit that `--blank` names, or else 0.
    blank: u8,
}

impl Plain {
    /// `None` where the user's blank would make plain text mean something else.
    pub fn new(size: Size, spelling: &Spelling<'_>) -> Option<Plain> {
        let blank = match spelling.blank.map(str::as_bytes) {
            None => 0,
            Some(&[digit @ b'0'..=b'9']) if size.cells() <= 10 => digit - b'0',
            Some(&[symbol]) if !symbol.is_ascii_digit() => 0,
            Some(_) => return None,
        };
        let row_starts = (1..size.rows()).map(|row| 1 << (row * size.columns())).sum();
        Some(Plain { size, row_starts, blank })
    }

    #[inline(always)]
    pub fn read(&self, text: &[u8]) -> Option<Plainly> {
        if text.len() > MAX_LEN {
            return None;
        }
        let mut notes = [0u64; NOTES];
        let mut sum = 0u64;
        for &byte in text {
            let cells_before = usize::from(counter(sum, CELLS));
            sum = sum.wrapping_add(ENTRIES[usize::from(byte)]);
            notes[cells_before % NOTES] = sum;
        }
        if counter(sum, OTHERS) > 0 || usize::from(counter(sum, OPENINGS)) > MAX_DEPTH {
            return None;
        }
        match usize::from(counter(sum, CELLS)) {
            NOTES.. => None,
            count if self.size.cells() > 10 => self.numbers(&notes[..count]),
            // A length that the compiler knows unrolls the loop.
            9 => self.digits(&notes[..9]),
            3 => self.digits(&notes[..3]),
            count @ 2..=10 => self.digits(&notes[..count]),
            _ => None,
        }
    }

    /// Each digit is a cell. They are all parted, or packed by the row, or all packed.
    #[inline(always)]
    fn digits(&self, notes: &[u64]) -> Option<Plainly> {
        // Adding 127 to a counter sets its top bit unless it is 0. Those bits are then moved to one place a cell.
        const TOP_BITS: u64 = 0x80 * (one(SEPARATORS) + one(ROW_MARKS));
        let (mut tiles, mut all, mut flags) = ([0; 10], 0, 0);
        let mut previous = 0;
        for (cell, &note) in notes.iter().enumerate() {
            let between = note.wrapping_sub(std::mem::replace(&mut previous, note));
            tiles[cell] = counter(between, DIGIT);
            all |= between;
            flags |= (between.wrapping_add(TOP_BITS / 0x80 * 0x7F) & TOP_BITS) << cell;
        }
        let of_cells = |counter: usize| (flags >> (8 * counter + 7)) as u32 & 0x3FE;
        let parted = of_cells(SEPARATORS);
        let is_even = (parted == 0) | (parted == self.row_starts) | (parted == (1 << notes.len()) - 2);
        let tiles = &mut tiles[..notes.len()];
        if self.blank > 0 {
            tiles.iter_mut().for_each(|tile| *tile *= u8::from(*tile != self.blank));
        }
        if is_even && counter(all, COMMAS) <= 1 { self.shape(tiles, of_cells(ROW_MARKS)) } else { None }
    }

    /// One or two digits are a cell.
    fn numbers(&self, notes: &[u64]) -> Option<Plainly> {
        let mut tiles = [0; NOTES];
        let (mut count, mut marked, mut previous, mut may_go_on) = (0, 0u32, 0, false);
        for &note in notes {
            let between = note.wrapping_sub(std::mem::replace(&mut previous, note));
            let is_digit = counter(between, BLANK_SYMBOLS) == 0;
            let is_joined = count > 0 && counter(between, SEPARATORS) == 0;
            if counter(between, COMMAS) > 1 || is_joined && !(may_go_on && is_digit) {
                return None;
            }
            count += usize::from(!is_joined);
            tiles[count - 1] = 10 * tiles[count - 1] + counter(between, DIGIT);
            marked |= u32::from(counter(between, ROW_MARKS) > 0) << (count - 1);
            may_go_on = is_digit && !is_joined;
        }
        self.shape(&tiles[..count], marked & !1)
    }

    #[inline(always)]
    fn shape(&self, tiles: &[u8], marked: u32) -> Option<Plainly> {
        if tiles.len() == self.size.cells() && (marked == 0) | (marked == self.row_starts) {
            return Tiles::new(self.size, tiles.iter().copied()).map(Plainly::Board);
        }
        // With two blanks, it could be `1.0` or a rule line.
        let is_row =
            tiles.len() == self.size.columns() && marked == 0 && tiles.iter().filter(|&&it| it == 0).count() < 2;
        is_row.then(|| Plainly::Row(row_of(tiles)))
    }
}
