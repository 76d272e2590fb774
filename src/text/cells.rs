//! Words to cells. How text parts into cells depends on its shape and never on the tiles' values, which is what lets
//! the fast path stand in for this code.

use core::ops::Range;

use super::{
    symbols,
    words::{CAPACITY, Words},
};
use crate::puzzle::{Board, BoardError, Size};

const BLANKS: [&str; 8] = ["x", "b", "_", "__", ".", "*", "null", "none"];

/// A user's additions to the ways of writing a board.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spelling<'a> {
    /// One more symbol for the blank.
    pub blank: Option<&'a str>,
    /// Whether a packed board that is one digit short starts with the blank.
    pub leading_zero: bool,
}

impl Spelling<'_> {
    /// The tile that one word names.
    #[inline]
    pub fn tile(&self, word: &[u8], size: Size) -> Result<u8, BoardError> {
        match word {
            [digit @ b'0'..=b'9'] if self.blank.is_none() => Ok(digit - b'0'),
            _ => self.spelled_tile(word, size),
        }
    }

    fn spelled_tile(&self, word: &[u8], size: Size) -> Result<u8, BoardError> {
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
            Ok(tile) => u8::try_from(tile).map_err(|_| BoardError::OutOfRange { size, tile }),
            Err(_) if is(number, "-1") || BLANKS.iter().any(|blank| is(word, blank)) => Ok(0),
            Err(error) => scientific(word).ok_or(error),
        }
    }
}

/// A whole number as `numpy.savetxt` writes it: `3.000000000000000000e+00`.
fn scientific(word: &[u8]) -> Option<u8> {
    let number: f64 = str::from_utf8(word).ok().filter(|word| word.contains(['e', 'E']))?.parse().ok()?;
    Some(number as u8).filter(|&tile| f64::from(tile) == number)
}

fn lowercase(word: &[u8]) -> impl Iterator<Item = char> {
    symbols::chars(word).map(|(_, symbol)| symbol.to_ascii_lowercase())
}

/// Drops a point followed by at least `zeros` zeros from a number.
fn without_fraction(word: &[u8], zeros: usize) -> &[u8] {
    let found = word.iter().rev().take_while(|&&byte| byte == b'0').count();
    match &word[..word.len() - found] {
        [whole @ .., b'.'] if found >= zeros && whole.last().is_some_and(u8::is_ascii_digit) => whole,
        _ => word,
    }
}

/// The cells of a line or field, which may be a row, a board, two boards or none of these.
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only streams need some of it"))]
pub struct Cells {
    tiles: [u8; CAPACITY],
    /// Where each cell is in the text, if it is written as one byte.
    offsets: [Option<u32>; CAPACITY],
    /// It may be more than there is room for.
    pub count: usize,
    /// Bit `n` is set if a row mark comes before cell `n`.
    marks: u64,
    /// The first thing that is no cell. It still counts as one.
    pub fault: Option<BoardError>,
    /// The most brackets open at once.
    pub depth: usize,
    /// Whether each character is a cell.
    pub is_packed: bool,
}

impl Cells {
    /// `size` is `None` while the text may still choose one by marking its rows.
    pub fn read(text: &[u8], spelling: &Spelling<'_>, size: Option<Size>) -> Cells {
        let mut words = Words::split(text, false);
        let has_inner_dash = |span: &Range<usize>| symbols::chars(&text[span.clone()]).skip(1).any(|(_, it)| it == '-');
        if words.count > 0 && spelling.blank != Some("-") && words.spans().iter().all(has_inner_dash) {
            words = Words::split(text, true);
        }
        let (tiles, offsets) = ([0; CAPACITY], [None; CAPACITY]);
        let fault = words.has_empty_field.then_some(BoardError::EmptyCell);
        let packed = is_packed(text, &words, spelling, size);
        let mut cells = Cells { tiles, offsets, count: 0, marks: 0, fault, depth: words.depth, is_packed: packed };

        let size = size.unwrap_or(Size::EIGHT_PUZZLE);
        let is_complete = |count: usize| count == size.columns() || count == size.cells();
        let hole = words.hole().filter(|_| !packed && !is_complete(words.count) && is_complete(words.count + 1));
        for (index, span) in words.spans().iter().enumerate() {
            if hole == Some(index) {
                cells.push(Ok(0), None);
            }
            cells.marks |= (words.marks >> index & 1) << cells.count.min(CAPACITY);
            let word = &text[span.clone()];
            if packed {
                cells.unpack(without_fraction(word, 1), span.start, spelling, size);
            } else {
                cells.push(spelling.tile(word, size), (word.len() == 1).then_some(span.start));
            }
        }
        if hole == Some(words.count) {
            cells.push(Ok(0), None);
        }
        cells.count += words.count - words.spans().len();
        cells
    }

    /// The first cells, with 0 for any that is faulty.
    #[cfg(feature = "cli")]
    pub fn tiles(&self) -> &[u8] {
        &self.tiles[..self.count.min(CAPACITY)]
    }

    /// Where the cells are in the text, if each is one byte and none is faulty.
    #[cfg(feature = "cli")]
    pub fn offsets(&self) -> Option<impl Iterator<Item = usize>> {
        let offsets = self
            .offsets
            .get(..self.count)
            .filter(|offsets| self.fault.is_none() && offsets.iter().all(Option::is_some))?;
        Some(offsets.iter().flatten().map(|&offset| offset as usize))
    }

    /// The rows and columns of these cells, if marks part them into equal groups of two or more.
    pub fn marked_shape(&self, cells: Range<usize>) -> Option<(usize, usize)> {
        if cells.end > CAPACITY {
            return None;
        }
        let is_marked = |cell: usize| self.marks >> (cells.start + cell) & 1 == 1;
        let columns = (1..cells.len()).find(|&cell| is_marked(cell)).filter(|&columns| columns >= 2)?;
        let even =
            cells.len().is_multiple_of(columns) && (1..cells.len()).all(|it| is_marked(it) == (it % columns == 0));
        even.then_some((cells.len() / columns, columns))
    }

    /// The board that all the cells make.
    pub fn board(&self, size: Option<Size>) -> Result<Board, BoardError> {
        self.part(0..self.count, size)
    }

    /// The board that some of the cells make.
    pub fn part(&self, cells: Range<usize>, size: Option<Size>) -> Result<Board, BoardError> {
        if let Some(fault) = self.fault {
            return Err(fault);
        }
        let (assumed, found) = (size.unwrap_or(Size::EIGHT_PUZZLE), cells.len());
        let square = Some(found.isqrt()).filter(|&side| side >= 4 && side * side == found).map(|side| (side, side));
        let found_size = match self.marked_shape(cells.clone()).or(square) {
            // Twice the cells are more likely two boards than a large one.
            Some((4, 4)) if size == Some(Size::FIFTEEN_PUZZLE) => Size::FIFTEEN_PUZZLE,
            Some((rows, columns)) if found != 2 * assumed.cells() => Size::new(rows, columns)?,
            _ if found == assumed.cells() => assumed,
            _ => return Err(BoardError::CellCount { size: assumed, found }),
        };
        match size {
            Some(size) if size != found_size => Err(BoardError::Shape { size, found: found_size }),
            _ => Board::new(found_size, &self.tiles[cells]),
        }
    }

    fn unpack(&mut self, word: &[u8], offset: usize, spelling: &Spelling<'_>, size: Size) {
        let one_short = word.len() + 1 == size.cells() && (1..size.cells() as u8).all(|it| word.contains(&(b'0' + it)));
        if one_short && spelling.leading_zero {
            self.push(Ok(0), None);
        } else if one_short && size == Size::EIGHT_PUZZLE {
            self.fault.get_or_insert(BoardError::EightDigits);
        }
        let starts = symbols::chars(word).map(|(at, _)| at);
        for (start, end) in starts.clone().zip(starts.skip(1).chain([word.len()])) {
            self.push(spelling.tile(&word[start..end], size), (end - start == 1).then_some(offset + start));
        }
    }

    #[inline]
    fn push(&mut self, tile: Result<u8, BoardError>, offset: Option<usize>) {
        match tile {
            Ok(tile) if self.count < CAPACITY => {
                self.tiles[self.count] = tile;
                self.offsets[self.count] = offset.and_then(|offset| offset.try_into().ok());
            }
            Ok(_) => {}
            Err(fault) => self.fault = self.fault.or(Some(fault)),
        }
        self.count += 1;
    }
}

/// Whether each character is a cell: the words are one row or board, a board's rows, or whole boards.
fn is_packed(text: &[u8], words: &Words, spelling: &Spelling<'_>, size: Option<Size>) -> bool {
    let assumed = size.unwrap_or(Size::EIGHT_PUZZLE);
    let all = || words.spans().iter().map(|span| &text[span.clone()]);
    let Some(first) = all().next().filter(|_| !assumed.is_large()) else { return false };
    if words.count == 1 {
        // `None` or `-1` alone is one blank.
        return first.iter().all(u8::is_ascii_digit) || spelling.tile(first, assumed) != Ok(0);
    }
    let width = symbols::chars(first).count();
    if width < 2
        || all().any(|word| symbols::chars(word).count() != width)
        || all().all(|word| word.len() < 6 && without_fraction(word, 0) != word)
    {
        return false;
    }
    let each_marked = (1..words.count.min(CAPACITY)).all(|word| words.marks >> word & 1 == 1);
    width == assumed.cells()
        || width == assumed.columns() && [assumed.rows(), 2 * assumed.rows()].contains(&words.count)
        || each_marked && (size.is_none() || words.count != assumed.columns()) && width * words.count <= 10
}
