use std::{fmt, str::FromStr};

use crate::puzzle::Grid;

/// One of the heuristics that courses teach. None counts the blank, so each is consistent.
///
/// It prints as its [name](Heuristic::name), and parses from that.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Heuristic {
    /// The rows and columns between each tile and its place.
    #[default]
    Manhattan,
    /// The number of tiles that are not in their place.
    Misplaced,
    /// Always 0, as in a uniform-cost search.
    None,
}

/// Text that names no [`Heuristic`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the heuristic is manhattan, misplaced or none")]
#[non_exhaustive]
pub struct HeuristicError;

impl Heuristic {
    /// Every heuristic.
    pub const ALL: &[Heuristic] = &[Heuristic::Manhattan, Heuristic::Misplaced, Heuristic::None];

    /// `manhattan`, `misplaced` or `none`.
    pub const fn name(self) -> &'static str {
        match self {
            Heuristic::Manhattan => "manhattan",
            Heuristic::Misplaced => "misplaced",
            Heuristic::None => "none",
        }
    }
}

impl fmt::Display for Heuristic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Heuristic {
    type Err = HeuristicError;

    fn from_str(text: &str) -> Result<Heuristic, HeuristicError> {
        Heuristic::ALL.iter().copied().find(|it| it.name().eq_ignore_ascii_case(text)).ok_or(HeuristicError)
    }
}

/// A heuristic for one goal, as a sum over the tiles.
pub struct Estimator {
    heuristic: Heuristic,
    /// The row and column of each cell.
    places: Vec<(usize, usize)>,
    /// Each tile's cell in the goal.
    homes: Vec<usize>,
}

impl Estimator {
    pub fn new(heuristic: Heuristic, goal: &Grid) -> Estimator {
        let shape = goal.shape();
        let mut homes = vec![0; shape.cells()];
        goal.tiles().iter().enumerate().for_each(|(cell, &tile)| homes[usize::from(tile)] = cell);
        Estimator { heuristic, places: (0..shape.cells()).map(|cell| shape.row_and_column(cell)).collect(), homes }
    }

    pub fn of(&self, board: &Grid) -> u32 {
        let tiles = board.tiles().iter().enumerate().filter(|&(_, &tile)| tile != 0);
        tiles.map(|(cell, &tile)| self.share(tile, cell)).sum()
    }

    /// What a tile in this cell adds to the estimate.
    #[inline]
    pub fn share(&self, tile: u16, cell: usize) -> u32 {
        let home = self.homes[usize::from(tile)];
        match self.heuristic {
            Heuristic::Manhattan => {
                let [(row, column), (home_row, home_column)] = [self.places[cell], self.places[home]];
                (row.abs_diff(home_row) + column.abs_diff(home_column)) as u32
            }
            Heuristic::Misplaced => u32::from(cell != home),
            Heuristic::None => 0,
        }
    }
}
