//! The partitions, arranged for lanes: in tables that fit in registers.

use std::array;

use crate::{
    base::lanes::Tables,
    search::patterns::{
        database::{
            geometry::Geometry,
            planes::{self, Regions},
        },
        ida::{
            catalogue::{Choice, View},
            node::TILES,
        },
    },
};

/// A cell's point has its row, its column and a 1 in fields of so many bits. A turn has what each adds to the turned
/// cell, in the other order. So the third field of their product is that cell.
pub const FIELD: u32 = 10;

/// By a step's low bits, what to add to the point of the cell that it reaches to get that of the one that it leaves.
pub const BACK: [u32; 8] = {
    let [down, up, right, left] = [1, !0, 1 << FIELD, !0 << FIELD];
    [down, up, right, left, down, up, right, left]
};

pub struct ByLane<'a> {
    pub partitions: Vec<Partition<'a>>,
    /// By cell.
    pub points: [u32; TILES],
    pub dominoes: [u32; TILES],
    /// The most tiles in a pattern.
    pub tiles: usize,
}

pub struct Partition<'a> {
    /// For each tile, its pattern in three bits, and above those its place in the pattern.
    pub tiles: [u32; TILES],
    /// The rest goes by pattern.
    pub turns: [u32; 8],
    pub row_lens: [u32; 8],
    pub sets: Tables<'a, Regions>,
    pub bits: Tables<'a, u8>,
}

impl<'a> ByLane<'a> {
    pub fn new(geometry: Geometry, choice: &Choice<'a>) -> ByLane<'a> {
        let point = |(row, column)| row as u32 | (column as u32) << FIELD | 1 << (2 * FIELD);
        ByLane {
            partitions: choice.iter().map(|views| Partition::new(geometry, views)).collect(),
            points: array::from_fn(|cell| point(geometry.shape.row_and_column(cell))),
            dominoes: array::from_fn(|cell| planes::domino(geometry, cell).into()),
            tiles: choice.iter().flatten().map(|view| view.tiles().len()).fold(0, usize::max),
        }
    }
}

impl<'a> Partition<'a> {
    fn new(geometry: Geometry, views: &[View<'a>]) -> Partition<'a> {
        let (mut tiles, mut turns, mut row_lens) = ([0; _], [0; _], [0; _]);
        for (pattern, view) in views.iter().enumerate() {
            (0..).zip(view.tiles()).for_each(|(place, &tile)| tiles[usize::from(tile)] = pattern as u32 | place << 3);
            let [corner, right, below] = [0, 1, geometry.shape.columns()].map(|cell| u32::from(view.cells[cell]));
            let [across, down] = [right, below].map(|cell| cell.wrapping_sub(corner) % 32);
            turns[pattern] = corner | across << FIELD | down << (2 * FIELD);
            row_lens[pattern] = view.database.lookup.row_len as u32;
        }
        let lookups = views.iter().map(|view| view.database.lookup);
        let sets = Tables::new(lookups.clone().map(|lookup| lookup.sets.sets));
        Partition { tiles, turns, row_lens, sets, bits: Tables::new(lookups.map(|lookup| lookup.bits)) }
    }
}
