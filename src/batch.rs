//! Batches, whose tiles stay flat so that the vector kernels can take them as they are.

use std::{borrow::Cow, ops::Range};

use crate::{
    base::cpu,
    error::Error,
    puzzle::{BoardError, Grid, Rules, Shape, tiles},
};

/// The tiles of boards that follow each other. Bytes are faster, and serve up to 256 cells.
#[derive(Clone, Copy, Debug)]
pub enum Tiles<'a> {
    /// A byte for each tile.
    Narrow(&'a [u8]),
    /// Two bytes for each.
    Wide(&'a [u16]),
}

impl<'a> Tiles<'a> {
    /// The number of tiles.
    #[inline]
    pub fn count(self) -> usize {
        match self {
            Tiles::Narrow(tiles) => tiles.len(),
            Tiles::Wide(tiles) => tiles.len(),
        }
    }

    /// Some of the tiles. It panics where a slice would.
    #[inline]
    pub fn slice(self, range: Range<usize>) -> Tiles<'a> {
        match self {
            Tiles::Narrow(tiles) => Tiles::Narrow(&tiles[range]),
            Tiles::Wide(tiles) => Tiles::Wide(&tiles[range]),
        }
    }

    /// The one board that the tiles make.
    ///
    /// # Errors
    ///
    /// Those of [`Grid::new`].
    pub fn grid(self, shape: Shape) -> Result<Grid, BoardError> {
        match self {
            Tiles::Narrow(tiles) => Grid::new(shape, tiles),
            Tiles::Wide(tiles) => Grid::new(shape, tiles),
        }
    }

    #[inline(always)]
    fn parity(self, shape: Shape) -> Option<bool> {
        match self {
            Tiles::Narrow(tiles) => tiles::parity(shape, tiles),
            Tiles::Wide(tiles) => tiles::parity(shape, tiles),
        }
    }
}

/// A batch of starts of one shape, with one goal or a goal for each. Whatever answers it validates it.
///
/// ```
/// use tilebase::{Boards, Grid, Shape, Tiles};
///
/// let goal = Grid::standard(Shape::new(2, 3)?);
/// let starts = [[4, 1, 2, 5, 0, 3], [2, 1, 3, 4, 5, 0]];
/// let mut solvable = [false; 2];
/// Boards::new(Tiles::Narrow(starts.as_flattened()), &goal)?.solvable(&mut solvable)?;
/// assert_eq!(solvable, [true, false]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Boards<'a> {
    pub(crate) shape: Shape,
    pub(crate) tiles: Tiles<'a>,
    /// `None` if each start is followed by its goal.
    pub(crate) goal: Option<&'a Grid>,
    /// Those of such goals, unless they are plain.
    rules: Option<&'a Rules>,
}

impl<'a> Boards<'a> {
    /// Starts that all have this goal.
    ///
    /// # Errors
    ///
    /// [`Error::BatchLength`] if the tiles end in the middle of a board.
    pub fn new(starts: Tiles<'a>, goal: &'a Grid) -> Result<Boards<'a>, Error> {
        Boards { shape: goal.shape(), tiles: starts, goal: Some(goal), rules: None }.whole()
    }

    /// Starts that are each followed by a goal of their own.
    ///
    /// # Errors
    ///
    /// [`Error::BatchLength`] if the tiles end in the middle of a pair.
    pub fn pairs(pairs: Tiles<'a>, shape: Shape) -> Result<Boards<'a>, Error> {
        Boards { shape, tiles: pairs, goal: None, rules: None }.whole()
    }

    /// Like [`pairs`](Boards::pairs), with each goal [under](Grid::under) these rules.
    ///
    /// # Errors
    ///
    /// Those of `pairs`. Labels that don't suit a goal give [`Error::Rules`] when the batch is answered.
    pub fn pairs_under(pairs: Tiles<'a>, shape: Shape, rules: &'a Rules) -> Result<Boards<'a>, Error> {
        Ok(Boards { rules: Some(rules).filter(|&rules| *rules != Rules::default()), ..Boards::pairs(pairs, shape)? })
    }

    /// A batch of one.
    ///
    /// # Errors
    ///
    /// [`Error::WrongShape`] if the two differ in shape.
    pub fn one(start: &'a Grid, goal: &'a Grid) -> Result<Boards<'a>, Error> {
        if start.shape() != goal.shape() {
            return Err(Error::WrongShape { expected: goal.shape(), found: start.shape() });
        }
        Ok(Boards { shape: goal.shape(), tiles: Tiles::Wide(start.tiles()), goal: Some(goal), rules: None })
    }

    /// The number of starts.
    pub fn len(&self) -> usize {
        self.tiles.count() / self.record_len()
    }

    /// Whether there is no start.
    pub fn is_empty(&self) -> bool {
        self.tiles.count() == 0
    }

    /// Says for each start whether it can reach its goal, in time linear in the tiles and with no table.
    ///
    /// # Errors
    ///
    /// [`Error::BatchLength`] unless there is one place for each start, and [`Error::BadBoard`].
    pub fn solvable(&self, solvable: &mut [bool]) -> Result<(), Error> {
        self.expect_len(solvable.len())?;
        if self.rules.is_some() {
            let can_reach = |index| self.pair(index).map(|(start, goal)| start.can_reach(&goal));
            return (0..).zip(solvable).try_for_each(|(index, slot)| can_reach(index).map(|it| *slot = it));
        }
        let (common, is_any) = (self.goal.map(Grid::parity), self.goal.is_some_and(Grid::has_both_parities));
        cpu::widest(
            #[inline(always)]
            || {
                for (index, slot) in solvable.iter_mut().enumerate() {
                    let start = self.part(index, false).parity(self.shape);
                    match (start, common.or_else(|| self.part(index, true).parity(self.shape))) {
                        (Some(start), Some(goal)) => *slot = is_any | (start == goal),
                        _ => return self.pair(index).map(drop),
                    }
                }
                Ok(())
            },
        )
    }

    /// A start and its goal. It panics if there is no such start.
    ///
    /// # Errors
    ///
    /// [`Error::BadBoard`].
    #[inline]
    pub fn pair(&self, index: usize) -> Result<(Grid, Cow<'a, Grid>), Error> {
        let grid = |is_goal| {
            self.part(index, is_goal).grid(self.shape).map_err(|cause| Error::BadBoard { index, is_goal, cause })
        };
        let start = grid(false)?;
        let goal = match (self.goal, self.rules) {
            (Some(goal), _) => Cow::Borrowed(goal),
            (None, None) => Cow::Owned(grid(true)?),
            (None, Some(rules)) => Cow::Owned(grid(true)?.under(rules)?),
        };
        Ok((start, goal))
    }

    #[inline]
    pub(crate) fn is_plain(&self) -> bool {
        self.rules.is_none() && self.goal.is_none_or(Grid::is_plain)
    }

    /// Reports a bad board before any time is spent on the others.
    pub(crate) fn validate(&self) -> Result<(), Error> {
        self.solvable(&mut vec![false; self.len()])
    }

    pub(crate) fn expect_len(&self, len: usize) -> Result<(), Error> {
        let (expected, found) = (len.saturating_mul(self.record_len()), self.tiles.count());
        if found == expected { Ok(()) } else { Err(Error::BatchLength { expected, found }) }
    }

    fn whole(self) -> Result<Boards<'a>, Error> {
        self.expect_len(self.tiles.count().div_ceil(self.record_len())).map(|()| self)
    }

    /// Makes `board`, which has the batch's shape, one of its starts, which must be valid.
    #[inline]
    pub(crate) fn copy_start(&self, index: usize, board: &mut Grid) {
        match self.part(index, false) {
            Tiles::Narrow(tiles) => board.overwrite(tiles),
            Tiles::Wide(tiles) => board.overwrite(tiles),
        }
    }

    #[inline(always)]
    fn part(&self, index: usize, is_goal: bool) -> Tiles<'a> {
        let first = index * self.record_len() + usize::from(is_goal) * self.shape.cells();
        self.tiles.slice(first..first + self.shape.cells())
    }

    #[inline(always)]
    pub(crate) fn record_len(&self) -> usize {
        self.shape.cells() << u8::from(self.goal.is_none())
    }
}
