//! Text to a board of any size.

use proptest::{prelude::*, sample::select};
use tilebase::{Board, BoardError, Grid, Shape, SizeError};

use crate::seeded;

fn any_grid() -> impl Strategy<Value = Grid> {
    let side = || prop_oneof![8 => 2..7usize, 2 => 7..20usize, 1 => Just(100)];
    (side(), side()).prop_flat_map(|(rows, columns)| {
        let tiles = Just((0..(rows * columns) as u16).collect::<Vec<_>>()).prop_shuffle();
        tiles.prop_map(move |tiles| Grid::new(Shape::new(rows, columns).unwrap(), &tiles).unwrap())
    })
}

/// What stands before a row, between its cells and after it, and the blank.
const SPELLINGS: [[&str; 4]; 7] = [
    ["", " ", "/", "0"],
    ["", ",", ";", "x"],
    ["[", ", ", "],\n", "None"],
    ["(", ". ", ".)", "-1"],
    ["", "-", "\r\n", "_"],
    ["", "\t", "\n", ""],
    ["| ", " | ", " |\n+---+\n", " "],
];

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn marked_rows_show_the_shape(grid in any_grid(), [before, between, after, blank] in select(&SPELLINGS[..])) {
        let cells: Vec<String> = grid.tiles().iter().map(|&tile| if tile == 0 { blank.into() } else { tile.to_string() }).collect();
        let text: String = cells.chunks(grid.shape().columns()).map(|row| [before, &row.join(between), after].concat()).collect();
        prop_assert_eq!(Grid::parse(&text, grid.shape()), Ok(grid.clone()));
        prop_assert_eq!(text.parse(), Ok(grid));
    }

    #[test]
    fn unmarked_cells_are_square_unless_the_shape_is_given(grid in any_grid()) {
        let (text, shape) = (grid.to_string(), grid.shape());
        prop_assert_eq!(Grid::parse(&text, shape), Ok(grid.clone()));
        prop_assert_eq!(text.parse() == Ok(grid), shape.rows() == shape.columns() && shape.rows() > 2);
    }

    #[test]
    fn what_reads_as_a_board_reads_as_the_same_grid(tiles in Just(Vec::from_iter('0'..='8')).prop_shuffle(), gaps in prop::collection::vec(select(&[" ", " ", " ", " ", ",", "/", "\n", "\t", ""][..]), 9)) {
        let text: String = tiles.iter().zip(gaps).map(|(tile, gap)| format!("{tile}{gap}")).collect();
        prop_assert_eq!(text.parse::<Board>().ok().map(Grid::from), text.parse().ok());
    }
}

#[test]
fn text_that_is_no_grid_says_why() {
    let numbers = |count: usize| (0..count).map(|tile| format!("{tile} ")).collect::<String>();
    let shape = |side| Shape::new(side, side).unwrap();
    let cases = [
        (numbers(101 * 101), BoardError::Size(SizeError::TooLong { rows: 101, columns: 101 })),
        (numbers(24) + "3", BoardError::Repeated { tile: 3, missing: 24 }),
        (numbers(24) + "70000", BoardError::OutOfRange { shape: shape(5), tile: 70_000 }),
        (numbers(24), BoardError::CellCount { shape: shape(3), found: 24 }),
        ("123/406/758/123/456/780".into(), BoardError::CellCount { shape: shape(3), found: 18 }),
    ];
    for (text, error) in cases {
        assert_eq!(text.parse::<Grid>(), Err(error));
    }
    assert_eq!(Grid::parse(&numbers(25), shape(4)), Err(BoardError::Shape { shape: shape(4), found: shape(5) }));
}
