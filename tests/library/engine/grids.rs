use proptest::prelude::*;
use tilebase::{Board, BoardError, Boards, Error, Grid, Move, Shape, Size, SizeError, Tiles};

use super::{any_grid, shape, slid};
use crate::seeded;

#[test]
fn a_side_is_2_to_100() {
    assert_eq!(shape("100x2").cells(), 200);
    assert_eq!("2x101".parse::<Shape>(), Err(SizeError::TooLong { rows: 2, columns: 101 }));
    assert_eq!("1x9".parse::<Shape>(), Err(SizeError::TooSmall { rows: 1, columns: 9 }));
    assert_eq!(Size::try_from(shape("3x3")), Ok(Size::EIGHT_PUZZLE));
    assert!(Size::try_from(shape("2x8")).is_err() && Size::try_from(shape("4x4")).is_err());
}

#[test]
fn the_snail_spirals_inward() {
    let snail = |text| format!("{:#}", Grid::snail(shape(text)));
    assert_eq!(snail("5x5"), "1 2 3 4 5/16 17 18 19 6/15 24 0 20 7/14 23 22 21 8/13 12 11 10 9");
    assert_eq!(snail("3x5"), "1 2 3 4 5/12 13 14 0 6/11 10 9 8 7");
    assert_eq!(snail("5x3"), "1 2 3/12 13 4/11 14 5/10 0 6/9 8 7");
    for (rows, columns) in (2..=12).chain([99, 100]).flat_map(|rows| [2, 3, 4, 7, 100].map(|columns| (rows, columns))) {
        let goal = Grid::snail(Shape::new(rows, columns).unwrap());
        assert_eq!(Grid::new(goal.shape(), goal.tiles()), Ok(goal));
    }
}

#[test]
fn tiles_that_are_no_board_name_their_fault() {
    for shape in ["3x3", "8x8", "5x13", "100x100"].map(shape) {
        let cells = shape.cells() as u16;
        let with = |cell: usize, tile| {
            let mut tiles: Vec<u16> = (0..cells).collect();
            tiles[cell] = tile;
            Grid::new(shape, &tiles).unwrap_err()
        };
        assert_eq!(with(7, 3), BoardError::Repeated { tile: 3, missing: 7 });
        assert_eq!(with(2, 8), BoardError::Repeated { tile: 8, missing: 2 });
        assert_eq!(with(0, cells), BoardError::NoBlank { shape });
        // It is the same as 3 in its low six bits.
        assert_eq!(with(3, 32_771), BoardError::OutOfRange { shape, tile: 32_771 });
        assert_eq!(Grid::new(shape, &[0_u8, 1]), Err(BoardError::CellCount { shape, found: 2 }));
    }
}

#[test]
fn a_batch_names_its_first_bad_board() {
    let goal = Grid::standard(shape("2x2"));
    let pairs = Boards::pairs(Tiles::Narrow(&[1, 2, 3, 0, 1, 2, 3, 0, 0, 1, 2, 3, 1, 1, 2, 3]), goal.shape()).unwrap();
    assert!(matches!(pairs.solvable(&mut [false; 2]), Err(Error::BadBoard { index: 1, is_goal: true, .. })));
    assert!(matches!(pairs.solvable(&mut [false; 3]), Err(Error::BatchLength { .. })));
    assert!(matches!(Boards::new(Tiles::Narrow(&[1, 2, 3]), &goal), Err(Error::BatchLength { .. })));
}

/// The textbook rule: inversions, and for an even number of columns the blank's row.
fn parity(board: &Grid) -> usize {
    let tiles: Vec<u16> = board.tiles().iter().copied().filter(|&tile| tile != 0).collect();
    let inversions: usize = (0..tiles.len()).map(|at| tiles[at..].iter().filter(|&&it| it < tiles[at]).count()).sum();
    (inversions + board.blank() / board.shape().columns() * (board.shape().columns() - 1)) % 2
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn solvability_is_the_textbook_parity_and_a_swap_flips_it(board in any_grid(20)) {
        let shape = board.shape();
        let mut swapped = board.tiles().to_vec();
        let first = if board.blank() < 2 { 2 } else { 0 };
        swapped.swap(first, first + 1);
        let both = [board.tiles(), &swapped].concat();
        for goal in [Grid::standard(shape), Grid::blank_first(shape), Grid::snail(shape)] {
            let expected = parity(&board) == parity(&goal);
            let mut solvable = [false; 2];
            Boards::new(Tiles::Wide(&both), &goal).unwrap().solvable(&mut solvable).unwrap();
            prop_assert_eq!(solvable, [expected, !expected]);
            prop_assert_eq!(board.can_reach(&goal), expected);
        }
    }

    #[test]
    fn a_move_swaps_the_blank_with_its_neighbour(board in any_grid(7), index in 0..4_usize) {
        let (mut moved, direction) = (board.clone(), Move::ALL[index]);
        let expected = slid(board.tiles(), board.shape().columns(), direction.letter());
        prop_assert_eq!(moved.slide(direction), expected.as_ref().map(|tiles| tiles[board.blank()]));
        prop_assert_eq!(moved.tiles(), expected.as_deref().unwrap_or(board.tiles()));
        prop_assert_eq!(moved.tiles()[moved.blank()], 0);
    }

    #[test]
    fn a_small_grid_is_a_board(grid in any_grid(4)) {
        prop_assume!(grid.shape() != Shape::FIFTEEN_PUZZLE);
        let board = Board::try_from(&grid).unwrap();
        prop_assert_eq!(format!("{board:#}"), format!("{grid:#}"));
        prop_assert_eq!(Grid::from(board), grid);
    }
}
