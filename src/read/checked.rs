//! A valid board in the form that is cheapest to pass on.

use super::{BoardError, Grid, Shape};

/// As an enum, its fields would overlap, and each copy would stall on them.
#[derive(Clone)]
pub struct Checked {
    pub shape: Shape,
    /// A byte a cell, the first lowest. Unlike an array that was just filled, a number is copied with no stall.
    pub small: u128,
    /// The board, unless `small` has it.
    pub large: Option<Box<Grid>>,
}

impl Checked {
    /// The most cells of a small one.
    pub const SMALL: usize = size_of::<u128>();

    /// Like [`Grid::new`].
    #[inline(always)]
    pub fn new<T: Copy + Into<u16>>(shape: Shape, tiles: &[T]) -> Result<Checked, BoardError> {
        let small = match <[T; 9]>::try_from(tiles) {
            _ if tiles.len() != shape.cells() || tiles.len() > Checked::SMALL => None,
            // A length that the compiler knows unrolls the loop.
            Ok(nine) => pack(&nine),
            Err(_) => pack(tiles),
        };
        match small {
            Some(small) => Ok(Checked { shape, small, large: None }),
            None => Grid::new(shape, tiles).map(Checked::from),
        }
    }

    pub fn into_grid(self) -> Grid {
        let small = || Grid::new(self.shape, &self.small.to_le_bytes()[..self.shape.cells()]).expect("tiles are valid");
        self.large.map_or_else(small, |grid| *grid)
    }
}

impl From<Grid> for Checked {
    fn from(grid: Grid) -> Checked {
        Checked { shape: grid.shape(), small: 0, large: Some(grid.into()) }
    }
}

/// A few tiles as one number, if they are each number from 0 up.
#[inline(always)]
fn pack<T: Copy + Into<u16>>(tiles: &[T]) -> Option<u128> {
    let (mut packed, mut seen) = (0, 0u32);
    for (index, tile) in tiles.iter().map(|&tile| tile.into()).enumerate() {
        packed |= u128::from(tile as u8) << (8 * index);
        seen |= 1 << tile.min(31);
    }
    (seen == (1 << tiles.len()) - 1).then_some(packed)
}
