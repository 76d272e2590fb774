//! The fast path for a right answer as `solve` prints it. Any other text is left to the full grading.

use crate::{
    grade::{
        reading::Reading,
        replay::LETTERS,
        rubric::Rubric,
        verdict::{Grade, Verdict},
    },
    puzzle::{Bounds, Grid, rank},
};

/// So many tiles fit in a `u64`, with four bits each.
const MOST_CELLS: usize = 16;

/// `None` unless the text is just an optimal solution, and the rubric asks for no more. `least` is the distance.
#[inline(always)]
pub fn grade(start: &Grid, goal: &Grid, text: &str, rubric: &Rubric, least: Option<Bounds>) -> Option<Grade> {
    #[cfg(feature = "replies")]
    if rubric.reply.is_some() {
        return None;
    }
    let Some(least) = least else { return (text == "unsolvable").then(|| Grade::unmoved(Verdict::Optimal, None)) };
    let distance = least.distance().filter(|&distance| distance as usize == text.len())?;
    let is_right = matches!(rubric.reading, Reading::Blank | Reading::Tile)
        && !rubric.steps
        && goal.is_plain()
        && goal.shape().cells() <= MOST_CELLS
        && tiles_after(start, text.as_bytes(), rubric.reading == Reading::Tile) == Some(packed(goal));
    is_right.then(|| Grade {
        length: Some(text.len()),
        remaining: Some(Bounds::exactly(0)),
        ..Grade::unmoved(Verdict::Optimal, Some(Bounds::exactly(distance)))
    })
}

/// The packed tiles, if every byte is the letter of a legal move. The board stays in registers, and no move branches.
#[inline]
fn tiles_after(start: &Grid, letters: &[u8], are_tiles: bool) -> Option<u64> {
    // The tiles are kept rotated so that the blank's cell is lowest. The place has that rotation in its low half, and in
    // its high half a byte for the blank's room up, down, left and right.
    const SIGNS: u64 = 0x8080_8080 << 32;
    let (shape, (row, column)) = (start.shape(), start.blank_row_and_column());
    let room = [row, shape.rows() - 1 - row, column, shape.columns() - 1 - column].map(|cells| cells as u8);
    let mut place = u64::from(u32::from_le_bytes(room)) << 32 | (4 * start.blank() as u64);

    let sense = if are_tiles { -1 } else { 1 };
    let change = |room: i64, cells: i64| (((sense * room) << 32) + ((sense * 4 * cells) & 63)).cast_unsigned();
    let (down, right, columns) = (1 - (1 << 8), (1 << 16) - (1 << 24), shape.columns() as i64);
    // What is no letter leaves no room.
    let changes = [
        change(-down, -columns),
        change(down, columns),
        change(-right, -1),
        change(right, 1),
        SIGNS,
        SIGNS,
        SIGNS,
        SIGNS,
    ];

    let (mut tiles, mut faults) = (packed(start).rotate_right(place as u32), 0);
    for &letter in letters {
        let change = changes[usize::from(LETTERS[usize::from(letter)] & 7)];
        place = place.wrapping_add(change);
        faults |= place;
        let turned = tiles.rotate_right(change as u32);
        tiles = turned & !15 | (turned & 15).rotate_right(change as u32);
    }
    (faults & SIGNS == 0).then_some(tiles.rotate_left(place as u32))
}

#[inline]
fn packed(board: &Grid) -> u64 {
    rank::unrolled(
        board.tiles(),
        #[inline(always)]
        |tiles| tiles.iter().rev().fold(0, |packed, &tile| packed << 4 | u64::from(tile)),
    )
}
