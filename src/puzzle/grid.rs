use std::{borrow::Cow, fmt, sync::Arc};

use super::{
    board::Board,
    error::BoardError,
    moves::Move,
    rank,
    shape::{Shape, SizeError},
    size::Size,
    terms::{ANY, Terms},
    tiles,
};

/// A board of any [`Shape`]: its tiles, row by row, with 0 for the blank. It is valid by construction.
///
/// It prints as a [`Board`] does, and the two convert into each other.
///
/// A goal may also [leave cells open](Grid::partial) and be [under other rules](Grid::under). As a start, a grid is only
/// its tiles.
///
/// ```
/// use tilebase::{Grid, Move, Shape};
///
/// let goal = Grid::standard(Shape::new(10, 10)?);
/// let mut board = goal.clone();
/// assert_eq!(board.slide(Move::Up), Some(90));
/// assert_eq!(board.slide(Move::Right), None);
/// assert!(board.can_reach(&goal));
/// # Ok::<(), tilebase::SizeError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid {
    shape: Shape,
    /// Keeping the blank's row and column spares each move a division.
    blank_row: u8,
    blank_column: u8,
    tiles: Box<[u16]>,
    pub(super) terms: Option<Arc<Terms>>,
}

impl Grid {
    /// The board with these tiles, which must hold each number from 0 up exactly once.
    ///
    /// # Errors
    ///
    /// If they don't, or their number is not the shape's.
    pub fn new<T: Copy + Into<u16>>(shape: Shape, tiles: &[T]) -> Result<Grid, BoardError> {
        if tiles.len() != shape.cells() || tiles::parity(shape, tiles).is_none() {
            return Err(BoardError::diagnose(shape, tiles));
        }
        Ok(Grid::trusted(shape, tiles.iter().map(|&tile| tile.into()).collect()))
    }

    /// The usual goal: 1, 2, 3 and so on, with the blank last.
    pub fn standard(shape: Shape) -> Grid {
        Grid::trusted(shape, (1..shape.cells() as u16).chain([0]).collect())
    }

    /// The goal with the blank first, then 1, 2, 3 and so on.
    pub fn blank_first(shape: Shape) -> Grid {
        Grid::trusted(shape, (0..shape.cells() as u16).collect())
    }

    /// The goal that spirals clockwise from the top left, with the blank at its end.
    pub fn snail(shape: Shape) -> Grid {
        let mut tiles = vec![0; shape.cells()];
        shape.spiral().zip(1..shape.cells() as u16).for_each(|(cell, tile)| tiles[cell] = tile);
        Grid::trusted(shape, tiles.into())
    }

    /// The goal named `standard`, `blank-first` or `snail`, in any letter case.
    pub fn named(name: &str, shape: Shape) -> Option<Grid> {
        let goals = [Grid::standard, Grid::blank_first, Grid::snail];
        tiles::named_goal(name).map(|index| goals[index](shape))
    }

    /// The board's shape.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The tiles, row by row, with 0 for the blank.
    pub fn tiles(&self) -> &[u16] {
        &self.tiles
    }

    /// The same with [`Grid::ANY`] in the cells that a goal leaves open.
    #[inline]
    pub fn cells(&self) -> Cow<'_, [u16]> {
        let Some(terms) = &self.terms else { return self.tiles().into() };
        self.tiles.iter().map(|&tile| if terms.classes[usize::from(tile)] == ANY { ANY } else { tile }).collect()
    }

    /// The index of the blank in [`tiles`](Grid::tiles).
    #[inline]
    pub fn blank(&self) -> usize {
        usize::from(self.blank_row) * self.shape.columns() + usize::from(self.blank_column)
    }

    #[inline]
    pub(crate) fn blank_row_and_column(&self) -> (usize, usize) {
        (self.blank_row.into(), self.blank_column.into())
    }

    /// Moves the blank, and gives the tile that slid into its place. A move off the board changes nothing.
    #[inline]
    pub fn slide(&mut self, direction: Move) -> Option<u16> {
        let before = self.blank();
        (self.blank_row, self.blank_column) = self.beside(direction)?;
        let tile = std::mem::take(&mut self.tiles[self.blank()]);
        self.tiles[before] = tile;
        Some(tile)
    }

    /// Whether any sequence of moves leads from this board to `goal`. It takes time linear in the cells.
    pub fn can_reach(&self, goal: &Grid) -> bool {
        self.shape == goal.shape && (goal.has_both_parities() || self.parity() == goal.parity())
    }

    pub(crate) fn has_both_parities(&self) -> bool {
        self.terms.as_ref().is_some_and(|terms| terms.has_both_parities)
    }

    /// The tile that this move of the blank would slide.
    #[inline]
    pub(crate) fn tile_beside(&self, direction: Move) -> Option<u16> {
        let (row, column) = self.beside(direction)?;
        Some(self.tiles[usize::from(row) * self.shape.columns() + usize::from(column)])
    }

    pub(crate) fn parity(&self) -> bool {
        tiles::parity(self.shape, &self.tiles) == Some(true)
    }

    /// The tiles must be a board.
    pub(crate) fn trusted(shape: Shape, tiles: Box<[u16]>) -> Grid {
        let (row, column) = shape.row_and_column(tiles.iter().position(|&tile| tile == 0).unwrap_or_default());
        Grid { shape, blank_row: row as u8, blank_column: column as u8, tiles, terms: None }
    }

    /// The tiles must be a board of the same shape.
    #[inline]
    pub(crate) fn overwrite<T: Copy + Into<u16>>(&mut self, tiles: &[T]) {
        let blank = rank::unrolled(
            tiles,
            #[inline(always)]
            |tiles| {
                self.tiles[..tiles.len()].iter_mut().zip(tiles).for_each(|(own, &tile)| *own = tile.into());
                rank::blank(tiles)
            },
        );
        let (row, column) = self.shape.row_and_column(blank);
        (self.blank_row, self.blank_column, self.terms) = (row as u8, column as u8, None);
    }

    #[inline]
    fn beside(&self, direction: Move) -> Option<(u8, u8)> {
        static OFFSETS: [(i8, i8); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];
        let (down, right) = OFFSETS[direction as usize];
        let (row, column) = (self.blank_row.wrapping_add_signed(down), self.blank_column.wrapping_add_signed(right));
        (usize::from(row) < self.shape.rows() && usize::from(column) < self.shape.columns()).then_some((row, column))
    }
}

impl From<Board> for Grid {
    fn from(board: Board) -> Grid {
        Grid::trusted(board.size().shape(), board.cells().iter().map(|&tile| tile.into()).collect())
    }
}

/// Fails for over 12 cells.
impl TryFrom<&Grid> for Board {
    type Error = SizeError;

    #[inline]
    fn try_from(grid: &Grid) -> Result<Board, SizeError> {
        Ok(Board::from_fn(Size::try_from(grid.shape)?, |cell| grid.tiles[cell] as u8))
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cell = |&tile: &u16| fmt::from_fn(move |f| if tile == ANY { f.write_str("?") } else { tile.fmt(f) });
        match self.terms {
            None => tiles::write(f, self.shape, &self.tiles),
            Some(_) => tiles::write(f, self.shape, &self.cells().iter().map(cell).collect::<Vec<_>>()),
        }
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.terms {
            None => write!(f, "Grid({self:#})"),
            Some(terms) => write!(f, "Grid({self:#}, {}, {:?})", terms.metric, terms.classes),
        }
    }
}
