//! One board from text, under the run's options and at its size.

use std::ops::Range;

use tilebase::{
    Board, BoardError, Size, SizeError,
    internal::{Cells, Class, MAX_DEPTH, Spelling, chars, class},
};

use super::{
    fault::{BLANK_HINT, Cause},
    line::is_missing,
    options::Options,
    plain::{Plain, Plainly},
    tiles::Tiles,
};

/// The most cells in a row of any size.
const WIDEST_ROW: usize = 6;

#[derive(Clone, Copy)]
pub struct Rules<'a> {
    pub options: &'a Options<'a>,
    /// `None` until a flag, a size line or the first board settles it.
    size: Option<Size>,
    plain: Option<Plain>,
}

pub fn has_one_digit_tiles(size: Size) -> bool {
    size.cells() <= 10
}

impl<'a> Rules<'a> {
    pub fn new(options: &'a Options<'a>) -> Rules<'a> {
        let open = Rules { options, size: None, plain: None };
        options.size.map_or(open, |size| open.at(size))
    }

    /// The same rules at a settled size.
    pub fn at(&self, size: Size) -> Rules<'a> {
        let plain = Plain::new(size, &self.options.spelling).filter(|_| !self.options.no_shortcuts);
        Rules { options: self.options, size: Some(size), plain }
    }

    /// The size with these sides. Unlike [`Size::new`], it takes 4x4.
    pub fn size_of(rows: usize, columns: usize) -> Result<Size, SizeError> {
        if (rows, columns) == (4, 4) { Ok(Size::FIFTEEN_PUZZLE) } else { Size::new(rows, columns) }
    }

    #[inline]
    pub fn size(&self) -> Option<Size> {
        self.size
    }

    /// The run's size, or the one that it will have if nothing says otherwise.
    #[inline]
    pub fn assumed_size(&self) -> Size {
        self.size.unwrap_or(Size::EIGHT_PUZZLE)
    }

    #[inline(always)]
    pub fn plainly(&self, text: &[u8]) -> Option<Plainly> {
        self.plain.as_ref()?.read(text)
    }

    pub fn cells(&self, text: &[u8]) -> Cells {
        Cells::read(text, &self.options.spelling, self.size)
    }

    pub fn board(&self, cells: &Cells) -> Result<Board, BoardError> {
        part(cells, 0..cells.count, self.size)
    }

    /// A start and its goal.
    pub(super) fn pair(&self, cells: &Cells) -> Result<(Board, Board), BoardError> {
        let half = cells.count / 2;
        let start = part(cells, 0..half, self.size)?;
        Ok((start, part(cells, half..cells.count, Some(start.size()))?))
    }

    /// The board that is all of a field.
    #[inline(always)]
    pub(super) fn field(&self, text: &[u8]) -> Result<Tiles, Box<Cause>> {
        match self.plainly(text) {
            Some(Plainly::Board(board)) => Ok(board),
            _ => Ok(self.any_field(text)?.into()),
        }
    }

    #[inline(never)]
    fn any_field(&self, text: &[u8]) -> Result<Board, Cause> {
        let cells = self.cells(text);
        if cells.depth > MAX_DEPTH {
            return Err(Cause::TooDeep);
        }
        self.board(&cells).map_err(|error| self.cause(error, text))
    }

    /// Whether the cells are as many as a board has or, under `--pairs`, two, be they valid or not.
    pub(super) fn is_whole(&self, cells: &Cells) -> bool {
        let count = self.assumed_size().cells();
        let is_pair = self.options.pairs && (cells.count == 2 * count || self.pair(cells).is_ok());
        cells.fault.is_none()
            && (cells.count == count || self.is_fifteen(cells) || self.board(cells).is_ok() || is_pair)
    }

    /// Whether the cells are meant as both boards of a pair, rightly or not.
    pub(super) fn is_pair(&self, cells: &Cells) -> bool {
        let marks_two_boards = || self.size.is_none() && self.pair(cells).is_ok();
        let is_long = 2 * cells.count > 3 * self.assumed_size().cells() && !self.is_fifteen(cells);
        self.options.pairs && (is_long || marks_two_boards())
    }

    /// Whether the cells are as many as a row has, which may yet be one of 4x4.
    pub(super) fn is_row(&self, cells: &Cells) -> bool {
        cells.fault.is_none() && cells.count == self.assumed_size().columns() || self.starts_fifteen(cells)
    }

    pub(super) fn starts_fifteen(&self, cells: &Cells) -> bool {
        self.size.is_none() && cells.fault.is_none() && cells.count == 4 && !cells.is_packed && !is_marked(cells)
    }

    /// Whether the cells are no more than one row of any size that the run may have.
    pub(super) fn fits_row(&self, cells: &Cells) -> bool {
        cells.count <= self.size.map_or(WIDEST_ROW, Size::columns) && !is_marked(cells)
    }

    /// Whether the cells are a board with at most `faults` of them wrong or missing.
    pub(super) fn resembles_board(&self, cells: &Cells, faults: usize) -> bool {
        let count = self.assumed_size().cells();
        cells.count.abs_diff(count) <= 1 && different_tiles(cells, count) + faults >= count
    }

    /// What to tell the user about text that is no board or row.
    #[cold]
    pub(super) fn cause(&self, error: BoardError, text: &[u8]) -> Cause {
        let as_text = String::from_utf8_lossy(text);
        match error {
            _ if is_missing(text) => Cause::Missing,
            BoardError::Symbol { found } if self.could_be_blank(found, text) => Cause::Hinted(error, BLANK_HINT),
            BoardError::Symbol { found: 'e' | 'E' } if as_text.trim().parse::<f64>().is_ok() => {
                Cause::Hinted(error, "a spreadsheet may have written the board as a float")
            }
            BoardError::OutOfRange { .. }
                if text.split(u8::is_ascii_whitespace).any(|word| self.board(&self.cells(word)).is_ok()) =>
            {
                Cause::Hinted(error, "if this line has columns, choose one with --column")
            }
            BoardError::OutOfRange { size, .. }
                if text.iter().filter(|byte| byte.is_ascii_digit()).count() + 1 == size.cells() =>
            {
                Cause::Hinted(error, "if a space is the blank, write it as 0")
            }
            _ => Cause::Board(error),
        }
    }

    /// Whether naming the symbol, or the word around it, as the blank would make the text a board or a row.
    fn could_be_blank(&self, symbol: char, text: &[u8]) -> bool {
        let folded: String = chars(text).map(|(_, symbol)| symbol).collect();
        let word = folded.split(|other| class(other) != Class::Word).find(|word| word.contains(symbol));
        let helps = |blank: &str| {
            let cells = Cells::read(text, &Spelling { blank: Some(blank), ..self.options.spelling }, self.size);
            let is_row = self.is_row(&cells) && different_tiles(&cells, usize::from(u8::MAX)) == cells.count;
            is_row || self.board(&cells).is_ok() || self.options.pairs && self.pair(&cells).is_ok()
        };
        let can_be_typed = !symbol.is_control() && symbol != char::REPLACEMENT_CHARACTER;
        can_be_typed && (helps(&symbol.to_string()) || word.is_some_and(helps))
    }

    fn is_fifteen(&self, cells: &Cells) -> bool {
        self.size.is_none() && cells.count == Size::FIFTEEN_PUZZLE.cells() && !cells.is_packed
    }
}

pub fn is_marked(cells: &Cells) -> bool {
    cells.marked_shape(0..cells.count).is_some()
}

/// How many of the numbers from 0 to `largest` are among the cells.
pub fn different_tiles(cells: &Cells, largest: usize) -> usize {
    (0..=largest as u8).filter(|tile| cells.tiles().contains(tile)).count()
}

/// The library reads 4x4 only when it is asked to.
fn part(cells: &Cells, range: Range<usize>, size: Option<Size>) -> Result<Board, BoardError> {
    match (cells.part(range.clone(), size), size) {
        (Err(BoardError::Size(SizeError::TooLarge { rows: 4, columns: 4 })), None) => {
            cells.part(range, Some(Size::FIFTEEN_PUZZLE))
        }
        (Err(BoardError::Size(SizeError::TooLarge { rows: 4, columns: 4 })), Some(size)) => {
            Err(BoardError::Shape { size, found: Size::FIFTEEN_PUZZLE })
        }
        (board, _) => board,
    }
}
