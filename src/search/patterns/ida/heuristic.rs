//! The partitions that bound a search, arranged by the tile that moves.

use super::{
    catalogue::{self, Choice, View},
    node::{Form, Moves, Node, PARTITIONS, Packed, Step, TILES},
    problem::Problem,
};
use crate::{
    error::TableError,
    format::blocks::Blocks,
    puzzle::Move,
    search::patterns::database::{
        geometry::{self, Cells, Geometry},
        lookup::{Database, Lookup},
        orders,
        partition::Kind,
        planes,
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
    /// Its pattern's place in the partition.
    pub slot: u8,
    /// Where its pattern's turn starts among the slides.
    pub slides: u16,
    /// What passing each other tile adds to the order: 0 for the blank, and for a tile of another pattern.
    pub passing: [u16; TILES],
}

/// Room for the slides of all eight turns.
pub const SLIDES: usize = 8 * Step::COUNT;

pub struct Heuristic<'a> {
    choice: Choice<'a>,
    pub tiles: [[Tile<'a>; TILES]; PARTITIONS],
    /// Each step's, for each turn in use. The box keeps them off the thread's stack, which may be small.
    pub slides: Box<[Slide; SLIDES]>,
    /// The file, if its blocks are checked as they are first used.
    pub blocks: Option<Blocks<'a>>,
}

/// A search's first node, before it has a bound.
pub struct Root<F: Form>(Node<F>);

impl<'a> Heuristic<'a> {
    pub fn new<F: Form>(kind: Kind, choice: Choice<'a>) -> Heuristic<'a> {
        // The blank never moves as a tile, so any pattern will do for it.
        let Database { lookup, blocks, .. } = choice[0][0].database;
        let mut tiles = [[Tile { lookup, slot: 0, slides: 0, passing: [0; _] }; _]; _];
        let (mut turns, mut slides) = (Vec::new(), vec![Slide::default(); SLIDES]);
        for (views, tiles) in choice.iter().zip(&mut tiles) {
            for (slot, view) in (0..).zip(views) {
                let turn = turns.iter().position(|&turn| turn == view.turn).unwrap_or_else(|| {
                    slides.as_chunks_mut().0[turns.len()] = slides_of::<F>(kind.geometry, view);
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
        Heuristic { choice, tiles, slides: slides.try_into().ok().expect("that is the length"), blocks }
    }

    pub fn root<F: Form>(&self, problem: &Problem<F>) -> Result<Root<F>, TableError> {
        let (mut node, places) = (Node::<F>::new(problem.start), catalogue::places(problem.kind, &problem.start));
        for (partition, views) in self.choice.iter().enumerate() {
            for (slot, view) in views.iter().enumerate() {
                let state = view.state(&places);
                let distance = view.database.distance(state)?.ok_or_else(|| problem.inexact())?;
                node.place(partition, slot, state.placing);
                node.distances[partition].as_mut()[slot] = distance;
            }
        }
        Ok(Root(node))
    }
}

/// The slide of each step, in the turn of a view.
fn slides_of<F: Form>(geometry: Geometry, view: &View<'_>) -> [Slide; Step::COUNT] {
    let (mut slides, mut offsets) = ([Slide::default(); _], [0; TILES]);
    for cell in geometry::members(geometry.all) {
        offsets[usize::from(view.cells[cell])] = (F::Board::STRIDE * cell) as u8;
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

impl<F: Form> Root<F> {
    /// The least number of moves that the tables allow.
    pub fn estimate(&self) -> Moves {
        self.sums().into_iter().max().unwrap_or_default()
    }

    /// The node for paths of `bound` moves: the estimate, or more by an even number.
    pub fn with_bound(&self, bound: Moves) -> Node<F> {
        let mut node = self.0;
        (node.left, node.spare) = (bound, self.sums().map(|sum| ((bound - sum) / 2) as u8));
        node
    }

    fn sums(&self) -> [Moves; PARTITIONS] {
        self.0.distances.map(|distances| distances.as_ref().iter().copied().map(Moves::from).sum())
    }
}
