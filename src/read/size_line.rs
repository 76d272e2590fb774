//! Lines that hold just one or two numbers: a size, or perhaps a count.

use super::{Cells, Halt, Rules, Shape, Window, data_after, different_tiles, folded, trim_separators};

/// Eight digits may be a board that lost its leading 0.
pub const MAX_COUNT_DIGITS: usize = 7;

pub enum Numbers {
    /// A count, a side or a packed row. The next line tells.
    One(String),
    Sides(usize, usize),
}

impl Numbers {
    /// `5`, `2 9` or `2x9`, whatever else the line could be.
    pub fn of(data: &[u8]) -> Option<Numbers> {
        let folded = folded(trim_separators(data));
        let (rows, columns) = folded.split_once(['x', 'X', '×']).unwrap_or((&folded, ""));
        let words = [rows, columns].into_iter().flat_map(|text| text.split([' ', '\t', ',', ';']));
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).take(3).collect();
        let is_number = |word: &str, most: usize| word.len() <= most && word.bytes().all(|byte| byte.is_ascii_digit());
        match words[..] {
            [number] if is_number(number, MAX_COUNT_DIGITS) && rows == folded => Some(Numbers::One(number.into())),
            [first, second]
                if is_number(first, 3)
                    && is_number(second, 3)
                    && (rows == folded || rows.trim() == first && !columns.is_empty()) =>
            {
                Some(Numbers::Sides(first.parse().ok()?, second.parse().ok()?))
            }
            _ => None,
        }
    }

    /// Whether a first line is rather a board or the start of one.
    pub fn are_cells(&self, cells: &Cells, window: &Window<'_>, rules: &Rules<'_>) -> Result<bool, Halt> {
        let shape = rules.assumed_shape();
        let is_near = |tiles: &[u16]| different_tiles(tiles.iter().copied(), shape.cells()) + 1 >= shape.cells();
        let mut tiles: Vec<u16> = cells.tiles().collect();
        let &Numbers::Sides(rows, columns) = self else { return Ok(cells.count == shape.cells() && is_near(&tiles)) };
        if cells.count == shape.cells()
            || cells.count == 2 && shape.columns() == 2
            || rows != columns && rows.min(columns) > Shape::MAX_SIDE
        {
            return Ok(true);
        }
        // No row has a tile twice, but `2x3` may be one whose blank is `x`. The rows under it tell.
        if cells.count != shape.columns() || rows == columns {
            return Ok(false);
        }
        let has_empty_cell = !cells.is_packed && cells.offsets().is_none();
        let (mut are_alike, mut lines) = (true, data_after(window, rules));
        for _ in 1..shape.rows() {
            let row = match lines.next().transpose()?.map(|line| rules.cells(line)) {
                Some(row) if row.count == cells.count => row,
                // A spreadsheet pads a size line to the width of the rows.
                row => return Ok(has_empty_cell && row.is_none_or(|row| row.count != columns)),
            };
            are_alike &= row.is_packed == cells.is_packed;
            tiles.extend(row.tiles());
        }
        let is_valid = different_tiles(tiles.iter().copied(), shape.cells() - 1) == shape.cells();
        let has_one_blank = tiles.iter().filter(|&&tile| tile == 0).count() == 1;
        let is_row = if has_empty_cell { has_one_blank } else { are_alike && is_near(&tiles) };
        Ok(is_row || is_valid && Shape::new(rows, columns) != Ok(shape))
    }
}
