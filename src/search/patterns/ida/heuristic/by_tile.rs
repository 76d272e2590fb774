//! The partitions, arranged for looking up one child at a time.

use crate::{
    puzzle::Move,
    search::patterns::{
        database::{
            geometry::{self, Cells, Geometry},
            lookup::Lookup,
            orders, planes,
        },
        ida::{
            catalogue::{Choice, View},
            node::{Form, Packed, Step, TILES},
        },
    },
};

/// What a step does in one turn of the board.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub struct Slide {
    /// The two cells.
    pub cells: Cells,
    /// 1 if the tile goes on in reading order, and -1 if it goes back.
    pub sign: u16,
    /// The [domino](planes::domino) of the blank's new cell.
    pub domino: u8,
    /// Where the board has the cells that the tile passes, a byte each. Places that are left over name the blank's.
    pub passed: u32,
}

/// What a tile's move needs, in one partition.
#[derive(Clone, Copy)]
#[repr(align(128))]
pub struct Tile<'a> {
    pub lookup: Lookup<'a>,
    /// Its pattern's place in a node.
    pub slot: u8,
    /// Where its pattern's turn starts among the slides.
    pub slides: u16,
    /// What passing each other tile adds to the order: 0 for the blank, and for a tile of another pattern.
    pub passing: [u16; TILES],
}

/// Room for the slides of all eight turns.
pub const SLIDES: usize = 8 * Step::COUNT;

pub struct ByTile<'a> {
    /// For each partition, by the tile that moves.
    pub tiles: Vec<[Tile<'a>; TILES]>,
    /// Each step's, for each turn in use. The box keeps them off the thread's stack, which may be small.
    pub slides: Box<[Slide; SLIDES]>,
}

impl<'a> ByTile<'a> {
    pub fn new<F: Form>(geometry: Geometry, choice: &Choice<'a>) -> ByTile<'a> {
        // The blank never moves as a tile, so any pattern will do for it.
        let mut tiles =
            vec![[Tile { lookup: choice[0][0].database.lookup, slot: 0, slides: 0, passing: [0; _] }; _]; choice.len()];
        let (mut turns, mut slides) = (Vec::new(), vec![Slide::default(); SLIDES]);
        for (partition, (views, tiles)) in choice.iter().zip(&mut tiles).enumerate() {
            for (slot, view) in ((F::PATTERNS * partition) as u8..).zip(views) {
                let turn = turns.iter().position(|&turn| turn == view.turn).unwrap_or_else(|| {
                    slides.as_chunks_mut().0[turns.len()] = slides_of::<F>(geometry, view);
                    turns.push(view.turn);
                    turns.len() - 1
                });
                for (place, &tile) in view.tiles().iter().enumerate() {
                    let tile: &mut Tile<'a> = &mut tiles[usize::from(tile)];
                    (tile.lookup, tile.slot, tile.slides) = (view.database.lookup, slot, (turn * Step::COUNT) as u16);
                    for (other, &passed) in view.tiles().iter().enumerate() {
                        tile.passing[usize::from(passed)] = orders::passing(place, other);
                    }
                }
            }
        }
        ByTile { tiles, slides: slides.try_into().ok().expect("that is the length") }
    }
}

/// The slide of each step, in the turn of a view.
fn slides_of<F: Form>(geometry: Geometry, view: &View<'_>) -> [Slide; Step::COUNT] {
    let (mut slides, mut offsets) = ([Slide::default(); _], [0; TILES]);
    for cell in geometry::members(geometry.all) {
        offsets[usize::from(view.cells[cell])] = (F::Board::BITS * cell) as u8;
    }
    for (cell, direction) in geometry::members(geometry.all).flat_map(|cell| Move::ALL.map(|it| (cell, it))) {
        let Some(next) = geometry.shape.neighbour(cell, direction) else { continue };
        let (from, to) = (usize::from(view.cells[cell]), usize::from(view.cells[next]));
        let passed = |at: usize| Some(from.min(to) + 1 + at).filter(|&cell| cell < from.max(to)).unwrap_or(from);
        slides[Step::between(cell, next).index()] = Slide {
            cells: 1 << from | 1 << to,
            sign: if to < from { 1 } else { u16::MAX },
            domino: planes::domino(geometry, to),
            passed: u32::from_le_bytes(std::array::from_fn(|at| offsets[passed(at)])),
        };
    }
    slides
}
