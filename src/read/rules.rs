//! One board from text, under the run's options and at its size.

use super::{
    BoardError, Cause, Cells, Checked, Class, Grid, Hint, Labelled, MAX_DEPTH, Plain, Plainly, ReadOptions, Shape,
    Spelling, USUAL_SHAPE, class, folded, holds_board, is_missing, square_side, trim_separators,
};

/// More cells than this are not taken for a row until a second one shows it.
const WIDEST_ROW: usize = 6;

#[derive(Clone, Copy)]
pub struct Rules<'a> {
    pub options: &'a ReadOptions<'a>,
    /// `None` until a flag, a size line or the first board settles it.
    shape: Option<Shape>,
    /// Whether an earlier board or line of the input has settled it.
    pub is_own: bool,
    /// While the shape is open, that of a board with as many cells.
    pub stated: Option<Shape>,
    plain: Option<Plain>,
}

impl<'a> Rules<'a> {
    pub fn new(options: &'a ReadOptions<'a>) -> Rules<'a> {
        let open = Rules { options, shape: None, is_own: false, stated: None, plain: None };
        options.size.map_or(open, |shape| open.at(shape))
    }

    /// The same rules at a settled size.
    pub fn at(&self, shape: Shape) -> Rules<'a> {
        let plain = Plain::new(shape, &self.options.spelling()).filter(|_| !self.options.no_shortcuts);
        Rules { shape: Some(shape), plain, ..*self }
    }

    /// The same rules for text that may show any size.
    pub fn open(&self) -> Rules<'a> {
        Rules { shape: None, plain: None, ..*self }
    }

    /// The shape that a board of so many cells must have, if any.
    fn shape_for(&self, count: usize) -> Option<Shape> {
        self.shape.or(self.stated.filter(|shape| shape.cells() == count))
    }

    /// The same rules at the shape that the cells show, unless one is settled.
    pub fn at_shown(&self, cells: &Cells) -> Rules<'a> {
        let shape = self.shape_for(cells.count).or_else(|| cells.shape(0..cells.count, None).ok());
        shape.map_or(*self, |shape| self.at(shape))
    }

    #[inline]
    pub fn shape(&self) -> Option<Shape> {
        self.shape
    }

    /// The input's shape, or the one that it will have if nothing says otherwise.
    #[inline]
    pub fn assumed_shape(&self) -> Shape {
        self.shape.unwrap_or(USUAL_SHAPE)
    }

    #[inline(always)]
    pub fn plainly(&self, text: &[u8]) -> Option<Plainly> {
        self.plain.as_ref()?.read(text)
    }

    pub fn cells(&self, text: &[u8]) -> Cells {
        Cells::read(text, &self.options.spelling(), self.shape)
    }

    pub fn board(&self, cells: &Cells) -> Result<Grid, BoardError> {
        cells.grid(0..cells.count, self.shape_for(cells.count))
    }

    /// The same for an argument or a field. It is no first row, so four cells are 2x2.
    pub fn lone_board(&self, cells: &Cells) -> Result<Grid, BoardError> {
        self.board(cells).or_else(|error| Rules { stated: Shape::new(2, 2).ok(), ..*self }.board(cells).or(Err(error)))
    }

    /// A goal, which may be given by its name.
    pub fn goal(&self, text: &[u8], shape: Shape) -> Result<Checked, Box<Cause>> {
        let rules = if self.shape == Some(shape) { self } else { &self.at(shape) };
        let named = || Grid::named(str::from_utf8(trim_separators(text)).ok()?, shape);
        rules.field(text).or_else(|cause| named().map(Checked::from).ok_or(cause))
    }

    /// A start and its goal.
    pub fn pair(&self, cells: &Cells) -> Result<(Grid, Grid), BoardError> {
        let half = cells.count / 2;
        let start = cells.grid(0..half, self.shape_for(half))?;
        cells.grid(half..cells.count, Some(start.shape())).map(|goal| (start, goal))
    }

    /// The board that is all of a field.
    #[inline(always)]
    pub fn field(&self, text: &[u8]) -> Result<Checked, Box<Cause>> {
        match self.plainly(text) {
            Some(Plainly::Board(board)) => Ok(board),
            _ => Ok(self.any_field(text)?.into()),
        }
    }

    #[inline(never)]
    fn any_field(&self, text: &[u8]) -> Result<Grid, Cause> {
        let cells = self.cells(text);
        if cells.depth > MAX_DEPTH {
            return Err(Cause::TooDeep);
        }
        let board = if self.options.any_size { self.lone_board(&cells) } else { self.board(&cells) };
        board.map_err(|error| self.cause(error, text))
    }

    /// Whether the cells are as many as a board has or, under `--pairs`, two, be they valid or not.
    pub fn is_whole(&self, cells: &Cells) -> bool {
        let count = self.assumed_shape().cells();
        let is_pair = self.options.pairs && (cells.count == 2 * count || self.pair(cells).is_ok());
        cells.fault.is_none() && (cells.count == count || self.is_square(cells) || self.board(cells).is_ok() || is_pair)
    }

    /// Whether the cells are meant as both boards of a pair, rightly or not.
    pub fn is_pair(&self, cells: &Cells) -> bool {
        let is_open = self.shape.is_none();
        let is_one = || self.is_square(cells) || is_open && self.board(cells).is_ok();
        let is_long = || 2 * cells.count > 3 * self.assumed_shape().cells() && !is_one();
        self.options.pairs && (is_long() || is_open && self.pair(cells).is_ok())
    }

    /// Whether the cells are as many as a row has or, while the shape is open, one more.
    pub fn is_row(&self, cells: &Cells) -> bool {
        let columns = self.assumed_shape().columns();
        let may_be_wider = self.shape.is_none() && !cells.is_packed && !is_marked(cells);
        cells.fault.is_none() && (cells.count == columns || may_be_wider && cells.count == columns + 1)
    }

    /// Whether the cells are no more than one row of any shape that the input may have.
    pub fn fits_row(&self, cells: &Cells) -> bool {
        cells.count <= self.shape.map_or(WIDEST_ROW, Shape::columns) && !is_marked(cells)
    }

    /// Whether the cells are a board with at most `faults` of them wrong or missing.
    pub fn resembles_board(&self, cells: &Cells, faults: usize) -> bool {
        let count = self.assumed_shape().cells();
        cells.count.abs_diff(count) <= 1 && different_tiles(cells.tiles(), count) + faults >= count
    }

    /// What to tell the user about text that is no board or row.
    #[cold]
    pub fn cause(&self, error: BoardError, text: &[u8]) -> Cause {
        let (cells, is_count) = (self.cells(text), matches!(error, BoardError::CellCount { .. }));
        let is_miscounted =
            is_count || matches!(error, BoardError::OutOfRange { .. }) && cells.count < self.assumed_shape().cells();
        let is_other_size = is_count || matches!(error, BoardError::Shape { .. } | BoardError::OutOfRange { .. });
        let open = self.open();
        let hint = self.hint(error, text);
        if let (None | Some(Hint::WriteBlank), true, Some(cause)) = (hint, is_miscounted, uneven_rows(&cells)) {
            return cause;
        }
        match (hint, square_side(cells.count + 1)) {
            _ if is_missing(text) => Cause::Missing,
            _ if is_other_size && self.has_own_size() && open.lone_board(&open.cells(text)).is_ok() => {
                Cause::Hinted(error, Hint::AnySize)
            }
            (Some(hint), _) => Cause::Hinted(error, hint),
            (None, Some(side)) if is_count && self.shape.is_none() => Cause::OneShort(side),
            (None, None)
                if is_count
                    && self.has_own_size()
                    && cells.count > 3
                    && cells.count + 1 < self.assumed_shape().cells() =>
            {
                Cause::Hinted(error, Hint::AnySize)
            }
            (None, _) => Cause::Board(error),
        }
    }

    /// Whether the input itself has settled the one size of its boards.
    pub fn has_own_size(&self) -> bool {
        self.is_own && !self.options.any_size
    }

    fn hint(&self, error: BoardError, text: &[u8]) -> Option<Hint> {
        let is_board = |word: &[u8]| self.board(&self.cells(word)).is_ok();
        let digits = text.iter().filter(|byte| byte.is_ascii_digit()).count();
        Some(match error {
            BoardError::Symbol { found: '#' } if text.trim_ascii_start().starts_with(b"##") => Hint::BoardInHeading,
            BoardError::Symbol { found } if self.could_be_blank(found, text) => Hint::NameBlank,
            BoardError::Symbol { found: 'e' | 'E' } if folded(text).trim().parse::<f64>().is_ok() => Hint::Float,
            BoardError::Symbol { .. } if holds_board(Labelled::split_anyway(text, self).label, self) => {
                Hint::BoardInLabel
            }
            BoardError::OutOfRange { shape, .. } if self.could_be_later_row(shape, text) => Hint::Rows(shape.cells()),
            BoardError::OutOfRange { .. } if text.split(u8::is_ascii_whitespace).any(is_board) => Hint::Column,
            BoardError::OutOfRange { shape, .. } if digits + 1 == shape.cells() => Hint::WriteBlank,
            _ => return self.board_among(&self.cells(text)),
        })
    }

    /// The columns of a valid board that has a few numbers beside it, such as an index or a distance.
    pub fn board_among(&self, cells: &Cells) -> Option<Hint> {
        const MOST_LABELS: usize = 3;
        if !matches!(cells.fault, None | Some(BoardError::OutOfRange { .. })) {
            return None;
        }
        let shape = self.shape.or_else(|| Shape::new(cells.count.isqrt(), cells.count.isqrt()).ok())?;
        let labels = cells.count.checked_sub(shape.cells()).filter(|labels| (1..=MOST_LABELS).contains(labels))?;
        let tiles: Vec<u16> = cells.tiles().collect();
        let is_board =
            |&first: &usize| tiles.get(first..first + shape.cells()).is_some_and(|it| Grid::new(shape, it).is_ok());
        let first =
            (0..=labels).find(is_board).filter(|_| !cells.is_packed && !is_marked(cells) && shape.cells() > 4)?;
        Some(Hint::Columns(first + 1, first + shape.cells()))
    }

    /// Whether a line that has the cells of a board of this shape has mostly tiles of a larger one.
    fn could_be_later_row(&self, shape: Shape, text: &[u8]) -> bool {
        let (cells, side) = (self.cells(text), shape.cells());
        let is_high = |tile: &u16| (side..side * side).contains(&usize::from(*tile));
        self.options.size.is_none()
            && side <= Shape::MAX_SIDE
            && cells.count == side
            && cells.tiles().filter(is_high).count() > side / 4
    }

    /// Whether naming the symbol, or the word around it, as the blank would make the text a board or a row.
    fn could_be_blank(&self, symbol: char, text: &[u8]) -> bool {
        let folded = folded(text);
        let word = folded.split(|other| class(other) != Class::Word).find(|word| word.contains(symbol));
        let helps = |blank: &str| {
            let cells = Cells::read(text, &Spelling { blank: Some(blank), ..self.options.spelling() }, self.shape);
            let is_row = self.is_row(&cells) && different_tiles(cells.tiles(), usize::MAX) == cells.count;
            is_row || self.board(&cells).is_ok() || self.options.pairs && self.pair(&cells).is_ok()
        };
        let can_be_typed = !symbol.is_control() && symbol != char::REPLACEMENT_CHARACTER;
        can_be_typed && (helps(&symbol.to_string()) || word.is_some_and(helps))
    }

    /// Whether the cells show a larger shape by their number. Four boards of nine don't, since their tiles repeat.
    fn is_square(&self, cells: &Cells) -> bool {
        self.shape.is_none()
            && square_side(cells.count).is_some()
            && !cells.is_packed
            && 3 * different_tiles(cells.tiles(), usize::MAX) > 2 * cells.count
    }
}

/// Names a marked row whose length is not that of most rows.
fn uneven_rows(cells: &Cells) -> Option<Cause> {
    let lengths = cells.row_lengths();
    let mut sorted = lengths.clone();
    sorted.sort_unstable();
    let expected = *sorted.get(sorted.len() / 2).filter(|&&usual| usual > 1)?;
    let row = lengths.iter().position(|&len| len != expected)?;
    Some(Cause::UnevenRows { row: row + 1, found: lengths[row], expected })
}

pub fn is_marked(cells: &Cells) -> bool {
    cells.marked_sides(0..cells.count).is_some()
}

/// How many different numbers up to `largest` there are.
pub fn different_tiles(tiles: impl Iterator<Item = u16>, largest: usize) -> usize {
    let mut tiles: Vec<u16> = tiles.filter(|&tile| usize::from(tile) <= largest).collect();
    tiles.sort_unstable();
    tiles.dedup();
    tiles.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ordinary_spellings_are_read_plainly() {
        let cases = [
            ("3x3", "123406758"),
            ("3x3", "1 2 3 4 x 6 7 5 8 "),
            ("3x3", "\"[[1, 2, 3], [4, 0, 6], [7, 5, 8]]\""),
            ("3x3", "123/4_6/758"),
            ("3x3", "| 4 | 0 | 6 |"),
            ("3x4", "5 3 9 1/11 0 7 2/8 10 4 6"),
        ];
        for (size, text) in cases {
            for no_shortcuts in [false, true] {
                let options = ReadOptions { size: size.parse().ok(), no_shortcuts, ..ReadOptions::default() };
                assert_eq!(Rules::new(&options).plainly(text.as_bytes()).is_some(), !no_shortcuts, "{text}");
            }
        }
    }
}
