//! The shape that a board of several lines shows by its first row.
//!
//! A line of nine numbers may be a row of 9x9 or a mistyped 3x3, and one of ten may be a board with its label. The next
//! line tells: boards have the same tiles, while the rows of one board share none.

use super::{
    Ahead, Cause, Cells, Fault, Grid, Labelled, Rules, Shape, SizeError, Window, Wrapped, data_after, different_tiles,
    is_marked, wrapped,
};

/// What a line shows.
pub enum Shown {
    Nothing,
    /// The next line must come first.
    NotYet,
    Shape(Shape),
}

/// `data` is that of the line where the window stands. `stated` is a number above it, which may be the side.
pub fn shown(data: &[u8], window: &Window<'_>, stated: Option<usize>, rules: &Rules<'_>) -> Result<Shown, Fault> {
    if rules.shape().is_some() {
        return Ok(Shown::Nothing);
    }
    if let Some(shape) = rules.stated {
        let rules = rules.at(shape);
        let first = Labelled::split(data, &rules).cells;
        let wanted = if first.count == shape.columns() { shape.rows() - 1 } else { 0 };
        let Ahead::Lines(rows) = data_after(window, wanted, &rules) else { return Ok(Shown::NotYet) };
        let mut tiles: Vec<u16> = first.tiles().collect();
        rows.iter().for_each(|row| tiles.extend(Labelled::split(row, &rules).cells.tiles()));
        if is_valid(&first, &rules) || wanted > 0 && Grid::new(shape, &tiles).is_ok() {
            return Ok(Shown::Shape(shape));
        }
    }
    match wrapped::board(data, window, rules) {
        Wrapped::No => {}
        Wrapped::NotYet => return Ok(Shown::NotYet),
        Wrapped::Board(joined) => {
            return Ok(Shown::Shape(rules.at_shown(&Labelled::split(&joined, rules).cells).assumed_shape()));
        }
    }
    let first = Labelled::split_anyway(data, rules);
    // Another program may await a valid board's answer before it says more, so one waits only under its own length.
    let is_announced = stated == Some(first.cells.count) && !first.cells.is_packed && !is_marked(&first.cells);
    if !(may_be_one(&first.cells, rules) || is_announced && is_valid(&first.cells, rules)) {
        return Ok(Shown::Nothing);
    }
    let second = match data_after(window, 1, rules) {
        Ahead::NotYet => return Ok(Shown::NotYet),
        Ahead::Lines(lines) => lines.first().map(|line| Labelled::split_anyway(line, rules)),
    };
    let square = side(&first, second.as_ref(), rules).map(|side| Shape::new(side, side));
    let fault = |error: SizeError| window.fault(Cause::Board(error.into()));
    Ok(square.transpose().map_err(fault)?.map_or(Shown::Nothing, Shown::Shape))
}

/// Whether the cells could be the first row of a square that is larger than the usual one.
pub fn may_be_one(cells: &Cells, rules: &Rules<'_>) -> bool {
    rules.shape().is_none()
        && cells.count >= rules.assumed_shape().columns()
        && !cells.is_packed
        && !is_marked(cells)
        && cells.fault.is_none()
        && different_tiles(cells.tiles(), usize::MAX) + 1 >= cells.count
        && !is_valid(cells, rules)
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
        Some(second) if !second.label.is_empty() && !second.is_of_row() || is_valid(&second.cells, rules) => None,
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

fn is_valid(cells: &Cells, rules: &Rules<'_>) -> bool {
    rules.board(cells).is_ok() || rules.options.pairs && rules.pair(cells).is_ok()
}
