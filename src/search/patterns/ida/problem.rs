//! What stays the same through one board's search.

use super::node::{Form, Moves, Node, Packed, Step, Tiles};
use crate::{
    error::TableError,
    puzzle::{Grid, Move, Order, turn::Turn},
    search::patterns::database::partition::Kind,
};

/// The steps that may follow a step, in the order: all but the one that undoes it.
#[derive(Clone, Copy, Default)]
pub struct Onward {
    pub steps: [u32; 4],
    pub count: usize,
}

/// A start and a goal, turned and renamed so that the goal is the one of its kind.
pub struct Problem<F: Form> {
    pub kind: Kind,
    pub start: F::Board,
    pub goal: F::Board,
    pub onward: [Onward; Step::COUNT],
    /// The cell that each step leaves.
    sources: [u8; Step::COUNT],
    /// For each step, a board with a 1 in the cell that it leaves and the one that it reaches.
    swaps: [F::Board; Step::COUNT],
    /// What each step is on the caller's board.
    pub directions: [Move; Step::COUNT],
}

impl<F: Form> Problem<F> {
    /// `turn` takes the goal to its kind.
    pub fn new(start: &Grid, goal: &Grid, (kind, turn): (Kind, Turn), order: Order) -> Problem<F> {
        let shape = goal.shape();
        let mut cells = Tiles::default();
        let mut names = Tiles::default();
        for (cell, &tile) in goal.tiles().iter().enumerate() {
            cells[cell] = turn.cell(shape, cell) as u8;
            names[usize::from(tile)] = kind.tile_at_home(cells[cell].into());
        }
        let [start_board, goal_board] = [start, goal].map(|grid| {
            let mut tiles = Tiles::default();
            grid.tiles()
                .iter()
                .zip(cells)
                .for_each(|(&tile, cell)| tiles[usize::from(cell)] = names[usize::from(tile)]);
            F::Board::new(&tiles)
        });
        let mut problem = Problem {
            kind,
            start: start_board,
            goal: goal_board,
            onward: [Onward::default(); _],
            sources: [0; _],
            swaps: [F::Board::default(); _],
            directions: [Move::Up; _],
        };
        for cell in 0..shape.cells() {
            let neighbours = order.moves().map(|direction| Some((direction, shape.neighbour(cell, direction)?)));
            let step = |from: usize, to: usize| Step::between(cells[from].into(), cells[to].into());
            for &(direction, next) in neighbours.iter().flatten() {
                let onward = step(cell, next).index();
                (problem.sources[onward], problem.directions[onward]) = (cells[cell], direction);
                let mut swap = Tiles::default();
                (swap[usize::from(cells[cell])], swap[usize::from(cells[next])]) = (1, 1);
                problem.swaps[onward] = F::Board::new(&swap);
                let others = neighbours.iter().flatten().filter(|&&(_, other)| other != next);
                let first = (cell == start.blank()).then_some(Step::START);
                for previous in others.map(|&(_, other)| step(other, cell)).chain(first) {
                    let Onward { steps, count } = &mut problem.onward[previous.index()];
                    steps[*count] = onward as u32;
                    *count += 1;
                }
            }
        }
        problem
    }

    /// The board after a step, which moves this tile.
    #[inline(always)]
    pub fn after(&self, board: &F::Board, step: Step, tile: u8) -> F::Board {
        board.after(tile, &self.swaps[step.index()])
    }

    pub fn source(&self, step: Step) -> usize {
        self.sources[step.index()].into()
    }

    /// The steps that led to a node of a pass within this bound.
    pub fn steps_to(&self, node: &Node<F>, bound: Moves) -> impl Iterator<Item = Step> {
        (node.left..bound).rev().scan(Step::START, |last, left| {
            let Onward { steps, count } = self.onward[last.index()];
            let mut onward = steps[..count].iter().map(|&step| Step(step as u8));
            *last = onward.find(|step| self.directions[step.index()] == node.trail.get(left))?;
            Some(*last)
        })
    }

    /// The error for tables that contradict themselves.
    pub fn inexact(&self) -> TableError {
        TableError::Inexact { shape: self.kind.geometry.shape, board: None }
    }
}
