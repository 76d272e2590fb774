//! Expected values and forged files, made without the code under test.

#![allow(dead_code, reason = "each test binary uses a part")]

pub mod classes;
pub mod forge;
pub mod oracle;
pub mod sparse;

use std::ops::ControlFlow;

use tilebase::{Board, Grid, Shape, Size, TableFile};

pub const STANDARD_TABLE: &[u8] = include_bytes!("../../data/3x3.tbl");

pub fn board(text: &str) -> Board {
    text.parse().unwrap()
}

pub fn grid(text: &str) -> Grid {
    text.parse().unwrap()
}

pub fn generated(goal: impl Into<Grid>) -> TableFile {
    TableFile::generate(&goal.into(), None, |_| ControlFlow::Continue(())).unwrap()
}

pub fn every_board(size: Size) -> impl Iterator<Item = Board> {
    (0..size.ranks()).map(move |rank| Board::from_rank(size, rank).unwrap())
}

/// A goal with its tiles out of order and its blank in the given cell.
pub fn scrambled_grid(shape: Shape, blank: usize) -> Grid {
    let mut tiles: Vec<u16> = (1..shape.cells() as u16).collect();
    tiles.rotate_left(blank % (shape.cells() - 1));
    tiles.swap(0, 2);
    tiles.insert(blank, 0);
    Grid::new(shape, &tiles).unwrap()
}

pub fn scrambled_goal(size: Size, blank: usize) -> Board {
    Board::try_from(&scrambled_grid(size.shape(), blank)).unwrap()
}

/// The tiles as the oracle takes them.
pub fn cells(grid: &Grid) -> Vec<u8> {
    grid.tiles().iter().map(|&tile| tile as u8).collect()
}

pub fn known_histograms() -> impl Iterator<Item = (Board, Vec<u64>)> {
    include_str!("../data/histograms.tsv").lines().skip(1).map(|line| {
        let fields: Vec<&str> = line.split('\t').collect();
        (board(fields[0]), fields[2].split(' ').map(|count| count.parse().unwrap()).collect())
    })
}
