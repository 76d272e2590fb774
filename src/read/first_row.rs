//! The shape that a board of several lines shows by its first row.
//!
//! A line of nine numbers may be a row of 9x9 or a mistyped 3x3, and one of ten may be a board with its label. The next
//! line tells: boards have the same tiles, while the rows of one board share none.

use super::{
    Cause, Cells, Grid, Halt, Labelled, Rules, Shape, Window, data_after, different_tiles, is_marked, wrapped,
};

/// `data` is that of the line where the window stands. `number` is one above it, which may be the side.
pub fn shown(
    data: &[u8],
    window: &Window<'_>,
    number: Option<usize>,
    rules: &Rules<'_>,
) -> Result<Option<Shape>, Halt> {
    if rules.shape().is_some() {
        return Ok(None);
    }
    if let Some(shape) = rules.stated
        && starts_board(data, window, &rules.at(shape))?
    {
        return Ok(Some(shape));
    }
    if let Some(joined) = wrapped::board(data, window, rules)? {
        return Ok(Some(rules.at_shown(&Labelled::split(&joined, rules).cells).assumed_shape()));
    }
    let first = Labelled::split_anyway(data, rules);
    // Another program may await a valid board's answer before it says more, so one waits only under its own length.
    let is_announced = number == Some(first.cells.count) && !first.cells.is_packed && !is_marked(&first.cells);
    if !(may_be_one(&first.cells, rules) || is_announced && rules.is_valid(&first.cells)) {
        return Ok(None);
    }
    let second = data_after(window, rules).next().transpose()?.map(|line| Labelled::split_anyway(line, rules));
    let square = side(&first, second.as_ref(), rules).map(|side| Shape::new(side, side));
    square.transpose().map_err(|error| window.fault(Cause::Board(error.into())))
}

/// Whether the line is a valid board, or the first row of one.
fn starts_board(data: &[u8], window: &Window<'_>, rules: &Rules<'_>) -> Result<bool, Halt> {
    let (shape, first) = (rules.assumed_shape(), Labelled::split(data, rules).cells);
    let mut tiles: Vec<u16> = first.tiles().collect();
    if first.count != shape.columns() {
        return Ok(rules.is_valid(&first));
    }
    for row in data_after(window, rules).take(shape.rows() - 1) {
        tiles.extend(Labelled::split(row?, rules).cells.tiles());
    }
    Ok(Grid::new(shape, &tiles).is_ok())
}

/// Whether the cells could be the first row of a square that is larger than the usual one.
pub fn may_be_one(cells: &Cells, rules: &Rules<'_>) -> bool {
    rules.shape().is_none()
        && cells.count >= rules.assumed_shape().columns()
        && !cells.is_packed
        && !is_marked(cells)
        && cells.fault.is_none()
        && different_tiles(cells.tiles(), usize::MAX) + 1 >= cells.count
        && !rules.is_valid(cells)
}

/// Whether two lines have too few tiles in common to be boards.
pub fn are_rows(first: &Cells, second: &Cells) -> bool {
    let different = |tiles: &mut dyn Iterator<Item = u16>| different_tiles(tiles, usize::MAX);
    let new = different(&mut first.tiles().chain(second.tiles())) - different(&mut first.tiles());
    2 * new >= second.count && second.count > 1 && !second.is_packed && !is_marked(second)
}

fn side(first: &Labelled<'_>, second: Option<&Labelled<'_>>, rules: &Rules<'_>) -> Option<usize> {
    let (count, usual) = (first.cells.count, rules.assumed_shape());
    let is_full = |row: &Labelled<'_>, side: usize| {
        Shape::new(side, side).map_or(row.cells.count, |shape| rules.at(shape).cells(row.rest).count) == side
    };
    let is_short = first.label.is_empty() && count + 1 < usual.cells();
    let side = match second {
        Some(second) if !second.label.is_empty() && !second.is_of_row() || rules.is_valid(&second.cells) => None,
        Some(second) if are_rows(&first.cells, &second.cells) => {
            // Either row may have an empty cell, which counts only at its own size.
            let fits = |&side: &usize| is_full(first, side) && is_full(second, side);
            let is_too_high = |tile: u16| usize::from(tile) >= count * count;
            let lacks_a_cell =
                second.cells.count > count && count > usual.columns() && second.cells.tiles().any(is_too_high);
            let is_mistyped = is_short || first.label.is_empty() && count.abs_diff(second.cells.count) == 1;
            [second.cells.count, count]
                .into_iter()
                .find(fits)
                .or(is_mistyped.then_some(count + usize::from(lacks_a_cell)))
        }
        Some(_) => None,
        None => (is_short && different_tiles(first.cells.tiles(), count - 1) < count).then_some(count),
    };
    side.filter(|&side| side > usual.columns())
}
