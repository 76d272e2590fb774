//! Single boards that meet a goal, for the searches that need one.

use std::borrow::Cow;

use super::sort::{sort_by, sorted};
use crate::puzzle::{Grid, Move, Shape};

/// The cells of each class.
fn homes(goal: &Grid) -> Vec<Vec<usize>> {
    let class = |cell: usize| usize::from(goal.class(goal.tiles()[cell]));
    sorted(goal.shape().cells(), &class)
        .chunk_by(|&cell, &next| class(cell) == class(next))
        .map(<[usize]>::to_vec)
        .collect()
}

/// A board that meets the goal, and that `start` can reach with its tiles going only a short way. It must be solvable.
pub fn near_home<'a>(start: &Grid, goal: &'a Grid) -> Cow<'a, Grid> {
    if goal.is_plain() {
        return Cow::Borrowed(goal);
    }
    let (shape, homes, mut tiles) = (goal.shape(), homes(goal), start.tiles().to_vec());
    let [own, wanted] = [start, goal].map(|grid| move |cell: &usize| goal.class(grid.tiles()[*cell]));
    let mut from: Vec<usize> = (0..tiles.len()).filter(|cell| own(cell) != wanted(cell)).collect();
    let mut to = from.clone();
    sort_by(&mut from, &|cell| own(&cell).into());
    sort_by(&mut to, &|cell| wanted(&cell).into());
    for (from, to) in from.chunk_by_mut(|a, b| own(a) == own(b)).zip(to.chunk_by_mut(|a, b| wanted(a) == wanted(b))) {
        pair_up(shape, from, to);
        from.iter().zip(to).for_each(|(&from, to)| tiles[*to] = start.tiles()[from]);
    }
    let pairs: Vec<[usize; 2]> = homes
        .iter()
        .flat_map(|cells| cells.windows(2).chain(cells.windows(3)))
        .map(|it| [it[0], it[it.len() - 1]])
        .collect();
    let swapped = sorted(pairs.len(), &|at| steps(shape, pairs[at])).into_iter().map(|at| {
        let mut tiles = tiles.clone();
        tiles.swap(pairs[at][0], pairs[at][1]);
        tiles
    });
    let mut boards = [tiles.clone()].into_iter().chain(swapped).map(|tiles| Grid::trusted(shape, tiles.into()));
    Cow::Owned(boards.find(|home| start.can_reach(home)).expect("some swap within a class changes the parity"))
}

/// Sorts two sets of cells so that each is near the one in its place, by halving both across their longer side.
fn pair_up(shape: Shape, from: &mut [usize], to: &mut [usize]) {
    if from.len() < 2 {
        return;
    }
    let place = |cell: usize, is_turned: bool| {
        let (y, x) = shape.row_and_column(cell);
        if is_turned { (x, y) } else { (y, x) }
    };
    let extent = |is_turned| {
        let lines = || from.iter().chain(&*to).map(|&cell| place(cell, is_turned).0);
        lines().fold(0, usize::max) - lines().fold(usize::MAX, usize::min)
    };
    let is_turned = extent(true) > extent(false);
    let [(from, later_from), (to, later_to)] = [from, to].map(|cells| {
        sort_by(cells, &|cell| place(cell, is_turned).0 * Shape::MAX_SIDE + place(cell, is_turned).1);
        cells.split_at_mut(cells.len() / 2)
    });
    pair_up(shape, from, to);
    pair_up(shape, later_from, later_to);
}

fn steps(shape: Shape, cells: [usize; 2]) -> usize {
    let [(y, x), (to_y, to_x)] = cells.map(|cell| shape.row_and_column(cell));
    y.abs_diff(to_y) + x.abs_diff(to_x)
}

/// A path up to where it first meets the goal.
pub fn until_met<'a>(start: &Grid, goal: &Grid, path: &'a [Move]) -> &'a [Move] {
    let is_astray = |cell: usize, tile: u16| usize::from(goal.class(tile) != goal.class(goal.tiles()[cell]));
    let mut astray: usize = start.tiles().iter().enumerate().map(|(cell, &tile)| is_astray(cell, tile)).sum();
    let mut board = start.to_board();
    let was_met = |&direction: &Move| {
        let (was_met, to) = (astray == 0, board.blank());
        let (tile, from) = (board.slide(direction).unwrap_or_default(), board.blank());
        astray = astray + is_astray(to, tile) + is_astray(from, 0) - is_astray(from, tile) - is_astray(to, 0);
        was_met
    };
    &path[..path.iter().position(was_met).unwrap_or(path.len())]
}

/// Every board that meets the goal, unless there are more than `most`.
pub fn all(goal: &Grid, most: usize) -> Option<Vec<Grid>> {
    let mut boards = vec![goal.tiles().to_vec()];
    for cells in homes(goal) {
        for (placed, &cell) in cells.iter().enumerate() {
            let swaps = |tiles: Vec<u16>| {
                cells[..=placed].iter().map(move |&other| {
                    let mut tiles = tiles.clone();
                    tiles.swap(cell, other);
                    tiles
                })
            };
            boards = Some(boards.into_iter().flat_map(swaps).collect::<Vec<_>>()).filter(|it| it.len() <= most)?;
        }
    }
    Some(boards.into_iter().map(|tiles| Grid::trusted(goal.shape(), tiles.into())).collect())
}
