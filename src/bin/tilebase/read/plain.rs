//! The shortcut for a valid board or row in plain ASCII, which is nearly all that long files hold.
//!
//! Each byte has an entry of several small counters, and the loop only adds entries up. It notes the running sum at
//! each cell, so the difference between two notes counts what stood between their cells. No branch depends on the
//! text, so a file that changes its spelling at random costs no more than a steady one. Whatever is not plainly right
//! is left to the general tokenizer, which also words every error.

use tilebase::{
    Board, Size,
    internal::{Class, MAX_DEPTH, Spelling, class},
};

/// Short enough that no counter overflows.
const MAX_LEN: usize = 255;
const NOTES: usize = 32;

// The byte of an entry that counts each thing.
const CELLS: usize = 0;
const SEPARATORS: usize = 1;
const COMMAS: usize = 2;
const ROW_MARKS: usize = 3;
const OPENINGS: usize = 4;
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

const fn entry(byte: u8) -> u64 {
    const fn one(counter: usize) -> u64 {
        1 << (8 * counter)
    }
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

/// The cells of a row, and zeros after them.
pub type Row = [u8; 6];

pub enum Plainly {
    Board(Board),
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
            count => self.digits(&notes[..count]),
        }
    }

    /// Each digit is a cell. They are all parted, or packed by the row, or all packed.
    #[inline(always)]
    fn digits(&self, notes: &[u64]) -> Option<Plainly> {
        let mut tiles = [0; NOTES];
        let (mut parted, mut marked, mut commas) = (0u32, 0u32, 0);
        tiles[0] = counter(*notes.first()?, DIGIT);
        for cell in 1..notes.len() {
            let between = notes[cell].wrapping_sub(notes[cell - 1]);
            tiles[cell] = counter(between, DIGIT);
            parted |= u32::from(counter(between, SEPARATORS) > 0) << cell;
            marked |= u32::from(counter(between, ROW_MARKS) > 0) << cell;
            commas |= counter(between, COMMAS);
        }
        let tiles = &mut tiles[..notes.len()];
        if self.blank > 0 {
            tiles.iter_mut().filter(|tile| **tile == self.blank).for_each(|tile| *tile = 0);
        }
        let is_even = (parted == 0) | (parted == self.row_starts) | (parted == (1 << notes.len()) - 2);
        if is_even && commas <= 1 { self.shape(tiles, marked) } else { None }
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
            return Board::new(self.size, tiles).ok().map(Plainly::Board);
        }
        // With two blanks, it could be `1.0` or a rule line.
        let is_row =
            tiles.len() == self.size.columns() && marked == 0 && tiles.iter().filter(|&&it| it == 0).count() < 2;
        is_row.then(|| Plainly::Row(std::array::from_fn(|column| tiles.get(column).copied().unwrap_or(0))))
    }
}
