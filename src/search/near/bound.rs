//! A bound that takes no search.

use crate::puzzle::Grid;

/// For each cell of `start`, the rows and the columns from there to where `goal` has its tile. The blank's are 0.
pub fn ways_home(start: &Grid, goal: &Grid) -> Vec<[i8; 2]> {
    let shape = goal.shape();
    let places = || (0..shape.rows() as i8).flat_map(|row| (0..shape.columns() as i8).map(move |column| [row, column]));
    let mut homes = vec![[0; 2]; shape.cells()];
    places().zip(goal.tiles()).for_each(|(place, &tile)| homes[usize::from(tile)] = place);
    let way = |([row, column], &tile): ([i8; 2], &u16)| {
        let [home_row, home_column] = homes[usize::from(tile)];
        if tile == 0 { [0; 2] } else { [home_row - row, home_column - column] }
    };
    places().zip(start.tiles()).map(way).collect()
}

pub fn manhattan(ways: &[[i8; 2]]) -> u32 {
    ways.as_flattened().iter().map(|steps| u32::from(steps.unsigned_abs())).sum()
}

/// The Manhattan distance with linear conflicts.
///
/// Tiles that are in their home line can't pass each other there. So all but a longest run of them that is already in
/// order must step out of the line and back, which is two moves that the Manhattan distance does not count.
pub fn lower_bound(start: &Grid, goal: &Grid) -> u32 {
    bound_of(start, &ways_home(start, goal))
}

pub fn bound_of(start: &Grid, ways: &[[i8; 2]]) -> u32 {
    let (rows, columns) = (start.shape().rows(), start.shape().columns());
    let mut run_ends = Vec::new();
    let mut leavers = |cells: &mut dyn Iterator<Item = usize>, along: usize| {
        run_ends.clear();
        let mut leavers = 0;
        for (place, cell) in (0..).zip(cells).filter(|&(_, cell)| cell != start.blank() && ways[cell][1 - along] == 0) {
            // Patience sorting: the least home at which an ordered run of each length can end.
            let home: i8 = place + ways[cell][along];
            let len = run_ends.partition_point(|&end| end < home);
            match run_ends.get_mut(len) {
                Some(end) => (*end, leavers) = (home, leavers + 1),
                None => run_ends.push(home),
            }
        }
        leavers
    };
    let in_rows: u32 = (0..rows).map(|row| leavers(&mut (row * columns..(row + 1) * columns), 1)).sum();
    let in_columns: u32 = (0..columns).map(|column| leavers(&mut (column..ways.len()).step_by(columns), 0)).sum();
    manhattan(ways) + 2 * (in_rows + in_columns)
}
