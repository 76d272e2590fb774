//! One board from text, under the run's options and at its size.

use super::{BoardError, Cells, Grid, Plain, Plainly, ReadOptions, Shape, USUAL_SHAPE, square_side};

/// More cells than this are not taken for a row until a second one shows it.
const WIDEST_ROW: usize = 6;

#[derive(Clone, Copy)]
pub struct Rules<'a> {
    pub options: &'a ReadOptions<'a>,
    /// `None` until a flag, a size line or the first board settles it.
    shape: Option<Shape>,
    /// Whether an earlier board or line of the input has settled it.
    is_own: bool,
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

    /// Holds all later boards to this shape, unless one is settled.
    #[cold]
    pub fn settle(&mut self, shape: Shape) {
        if self.shape.is_none() {
            *self = Rules { is_own: true, ..self.at(shape) };
        }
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

    /// A start and its goal.
    pub fn pair(&self, cells: &Cells) -> Result<(Grid, Grid), BoardError> {
        let half = cells.count / 2;
        let start = cells.grid(0..half, self.shape_for(half))?;
        cells.grid(half..cells.count, Some(start.shape())).map(|goal| (start, goal))
    }

    /// Whether the cells are a board or, in pairs, both boards.
    pub fn is_valid(&self, cells: &Cells) -> bool {
        self.board(cells).is_ok() || self.options.pairs && self.pair(cells).is_ok()
    }

    /// Whether the cells are as many as a board has or, under `--pairs`, two, be they valid or not.
    pub fn is_whole(&self, cells: &Cells) -> bool {
        let count = self.assumed_shape().cells();
        let is_pair = self.options.pairs && cells.count == 2 * count;
        cells.fault.is_none() && (cells.count == count || is_pair || self.is_square(cells) || self.is_valid(cells))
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

    /// Whether the input itself has settled the one size of its boards.
    pub fn has_own_size(&self) -> bool {
        self.is_own && !self.options.any_size
    }

    /// Whether the cells show a larger shape by their number. Four boards of nine don't, since their tiles repeat.
    fn is_square(&self, cells: &Cells) -> bool {
        self.shape.is_none()
            && square_side(cells.count).is_some()
            && !cells.is_packed
            && 3 * different_tiles(cells.tiles(), usize::MAX) > 2 * cells.count
    }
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
