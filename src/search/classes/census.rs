//! The figures of a goal's arrangements.

use std::num::NonZeroUsize;

use super::{
    orders::{Cursor, Orders},
    picture::{MOST_COST, Picture},
    sweep::Sweep,
};
use crate::{
    base::allowance::Allowance,
    error::Error,
    puzzle::Grid,
    search::{Watcher, progress},
};

const MOST_LISTED: usize = 100;

/// The number of arrangements at each distance, and boards for the first of those at the largest.
pub fn census(
    goal: &Grid,
    memory: &Allowance,
    threads: NonZeroUsize,
    watcher: &mut Watcher<'_>,
) -> Result<(Vec<u64>, Vec<Grid>), Error> {
    let (picture, shape) = (Picture::of(goal), goal.shape());
    if picture.cost() > MOST_COST {
        return Err(Error::TooManyArrangements { shape, arrangements: picture.arrangements() });
    }
    let (orders, mut furthest) = (Orders::new(&picture.counts), Vec::new());
    let tally = &mut progress::tally(picture.solvable(), watcher);
    let note = |sweep: &Sweep, _| furthest = sweep.latest().take(MOST_LISTED).collect();
    let histogram = Sweep::new(&picture, &orders, memory, threads, tally)?.run(tally, note)?;

    let board = |(blank, order): (usize, u32)| {
        let mut unplaced = vec![Vec::new(); picture.counts.len()];
        for (&tile, &class) in goal.tiles().iter().zip(&picture.classes).rev().filter(|&(&tile, _)| tile != 0) {
            unplaced[usize::from(class) - 1].push(tile);
        }
        let mut cursor = Cursor::new(&orders);
        cursor.seek(order);
        let mut tiles: Vec<u16> = cursor.classes().filter_map(|class| unplaced[class].pop()).collect();
        tiles.insert(blank, 0);
        Grid::trusted(shape, tiles.into())
    };
    let mut hardest: Vec<Grid> = furthest.into_iter().map(board).collect();
    hardest.sort_by(|board, other| board.tiles().cmp(other.tiles()));
    Ok((histogram, hardest))
}
