//! Boards of any size read back in every layout.

use proptest::{collection::vec, prelude::*, sample::select};
use tilebase::{Grid, ReadOptions, Shape};

use super::{
    any_grid,
    layouts::{FLAT, MARKED, ROWS, Spelling, spell, spell_all},
    read,
};
use crate::seeded;

const JSON_ROWS: Spelling = ["[[", ", ", "],\n [", "]]\n"];
const INDENTED_JSON: Spelling = ["{\"board\": [\n [\n  ", ",\n  ", "\n ],\n [\n  ", "\n ]\n]}\n"];

fn side(least: usize) -> impl Strategy<Value = usize> {
    prop_oneof![30 => least..7, 15 => 7..20usize, 1 => Just(100)]
}

fn any_shape() -> impl Strategy<Value = Shape> {
    (side(2), side(2)).prop_map(|(rows, columns)| Shape::new(rows, columns).unwrap())
}

fn square() -> impl Strategy<Value = Shape> {
    side(4).prop_map(|side| Shape::new(side, side).unwrap())
}

fn grids(shapes: impl Strategy<Value = Shape>) -> impl Strategy<Value = Vec<Grid>> {
    shapes.prop_flat_map(|shape| vec(any_grid(shape), 1..4))
}

fn lines(grids: &[Grid]) -> String {
    grids.iter().map(|grid| format!("{grid:#}\n")).collect()
}

fn size_line(shape: Shape, form: usize) -> String {
    match (shape.rows(), shape.columns()) {
        (rows, columns) if form == 0 && rows == columns => format!("{rows}\n"),
        (rows, columns) if form == 1 => format!("{rows} {columns}\n"),
        _ => format!("{shape}\n"),
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn marked_rows_show_any_shape(grids in grids(any_shape()), spelling in select(&MARKED[..]), piece in 20..2000usize) {
        prop_assert_eq!(read(&spell_all(&grids, spelling), ReadOptions::default(), piece), lines(&grids));
    }

    #[test]
    fn brackets_mark_rows_however_the_lines_break(
        grids in grids(any_shape()),
        spelling in select([ROWS[5], ROWS[7], JSON_ROWS, INDENTED_JSON].to_vec()),
        piece in 20..2000usize,
    ) {
        prop_assert_eq!(read(&spell_all(&grids, spelling), ReadOptions::default(), piece), lines(&grids));
    }

    #[test]
    fn a_count_or_a_first_row_shows_a_square(
        grids in grids(square()),
        spelling in select([&FLAT[..], &ROWS, &[JSON_ROWS]].concat()),
        piece in 20..2000usize,
    ) {
        prop_assert_eq!(read(&spell_all(&grids, spelling), ReadOptions::default(), piece), lines(&grids));
    }

    #[test]
    fn a_size_line_shows_any_shape(grids in grids(any_shape()), spelling in select(&ROWS[..5]), form in 0..3usize, piece in 20..2000usize) {
        let text = size_line(grids[0].shape(), form) + &spell_all(&grids, spelling);
        prop_assert_eq!(read(&text, ReadOptions::default(), piece), lines(&grids));
    }

    #[test]
    fn each_board_may_follow_its_own_size(
        grids in vec(any_shape().prop_flat_map(any_grid).boxed().prop_union(square().prop_flat_map(any_grid).boxed()), 1..5),
        spelling in select([&FLAT[..1], &ROWS[..2]].concat()),
        (form, is_counted, piece) in (0..3usize, any::<bool>(), 20..2000usize),
    ) {
        let count = is_counted.then(|| format!("{}\n", grids.len()));
        let text: String = count.into_iter().chain(grids.iter().map(|grid| size_line(grid.shape(), form) + &spell(grid, spelling))).collect();
        prop_assert_eq!(read(&text, ReadOptions { any_size: true, ..ReadOptions::default() }, piece), lines(&grids));
    }

    #[test]
    fn a_square_may_have_a_column_for_each_cell(grids in grids(square()), is_json: bool, piece in 200..9000usize) {
        let names: Vec<String> = (0..grids[0].shape().cells()).map(|cell| format!("c{cell}")).collect();
        let object = |grid: &Grid| {
            let fields: Vec<String> = names.iter().zip(grid.tiles()).map(|(name, tile)| format!("\"{name}\":{tile}")).collect();
            format!("{{{}}}\n", fields.join(","))
        };
        let csv = format!("id,{}\n{}", names.join(","), spell_all(&grids, ["7,", ",", ",", "\n"]));
        let text = if is_json { grids.iter().map(object).collect() } else { csv };
        prop_assert_eq!(read(&text, ReadOptions::default(), piece), lines(&grids));
    }
}

#[test]
fn a_first_row_that_is_a_smaller_board_needs_its_size() {
    let goal = Grid::blank_first(Shape::new(9, 9).unwrap());
    let rows = spell(&goal, ROWS[0]);
    for piece in [1, 20, 999] {
        assert_eq!(read(&format!("9\n{rows}"), ReadOptions::default(), piece), format!("{goal:#}\n"));
    }
    assert_eq!(
        read(&rows, ReadOptions { size: Some(goal.shape()), ..ReadOptions::default() }, 999),
        format!("{goal:#}\n")
    );
    assert!(read(&rows, ReadOptions::default(), 999).ends_with("give `size 9x9`\n"));
}

#[test]
fn long_lists_may_wrap() {
    for (rows, side, width) in [(17, 17, 18), (20, 20, 18), (31, 31, 13), (5, 20, 18)] {
        let grids = vec![Grid::blank_first(Shape::new(rows, side).unwrap()); 2];
        let list = |tiles: &[u16]| {
            let line = |tiles: &[u16]| tiles.iter().map(|tile| format!("{tile:4}")).collect::<String>();
            format!("[{}]", tiles.chunks(width).map(line).collect::<Vec<_>>().join("\n "))
        };
        let rows: Vec<String> = grids[0].tiles().chunks(side).map(list).collect();
        let matrix = format!("[{}]", rows.join("\n "));
        let flat = (rows.len() == side).then(|| list(grids[0].tiles()));
        for text in [format!("ann,\"{matrix}\""), matrix].into_iter().chain(flat) {
            assert_eq!(read(&format!("{text}\n{text}\n"), ReadOptions::default(), 50), lines(&grids));
        }
    }
}

#[test]
fn a_side_of_101_is_refused_at_once() {
    let row = |first: usize| (first..first + 101).map(|tile| format!("{tile} ")).collect::<String>();
    let flat: String = (0..101).map(|index| row(101 * index)).collect();
    for text in ["101x101", "101 2", &format!("101\n{}", row(0)), &format!("{}\n{}", row(0), row(101)), &flat] {
        let read = read(&format!("{text}\n"), ReadOptions::default(), 999);
        assert!(read.contains("is too large: a side is at most 100"), "{read}");
    }
}
