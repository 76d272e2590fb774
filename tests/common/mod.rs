//! Expected values and forged files, made without the code under test.

#![allow(dead_code, reason = "each test binary uses a part")]

pub mod forge;
pub mod oracle;
pub mod sparse;

use tilebase::{Board, Size};

pub const STANDARD_TABLE: &[u8] = include_bytes!("../../data/3x3.tbl");

pub fn board(text: &str) -> Board {
    text.parse().unwrap()
}

pub fn every_board(size: Size) -> impl Iterator<Item = Board> {
    (0..size.ranks()).map(move |rank| Board::from_rank(size, rank).unwrap())
}

/// A goal with its tiles out of order and its blank in the given cell.
pub fn scrambled_goal(size: Size, blank: usize) -> Board {
    let mut cells: Vec<u8> = (1..size.cells() as u8).collect();
    cells.rotate_left(blank % (size.cells() - 1));
    cells.swap(0, 2);
    cells.insert(blank, 0);
    Board::new(size, &cells).unwrap()
}

pub fn known_histograms() -> impl Iterator<Item = (Board, Vec<u64>)> {
    include_str!("../data/histograms.tsv").lines().skip(1).map(|line| {
        let fields: Vec<&str> = line.split('\t').collect();
        (board(fields[0]), fields[2].split(' ').map(|count| count.parse().unwrap()).collect())
    })
}
