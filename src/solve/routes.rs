//! First optimal paths for a batch. Such a path is one move and then the next board's, so each board is walked once.

use std::sync::atomic::{AtomicU64, Ordering};

use super::{
    Error, Order, Path, Solver,
    walk::{Position, Walker},
};
use crate::{
    puzzle::{Board, Move, Size},
    table::TableError,
};

/// A route has two bits a move, the first move lowest, under a 1 that ends it.
const MAX_ROUTE: u8 = 31;

/// Gives the same paths as [`Solver::solutions`] does first.
pub struct Routes<'a> {
    solver: Solver<'a>,
    order: Order,
    /// By the table's rank, and 0 until found.
    routes: Box<[AtomicU64]>,
}

impl<'a> Routes<'a> {
    /// `None` for a size beyond the 8-puzzle's, where boards seldom share their paths and the routes would be large.
    pub fn new(solver: &Solver<'a>, order: Order) -> Option<Routes<'a>> {
        let ranks = Some(solver.goal().size().ranks()).filter(|&ranks| ranks <= Size::EIGHT_PUZZLE.ranks())?;
        Some(Routes { solver: solver.clone(), order, routes: (0..ranks).map(|_| AtomicU64::new(0)).collect() })
    }

    /// The board's path, unless it is unsolvable.
    pub fn path(&self, board: &Board) -> Result<Option<Path>, Error> {
        let Some((walker, position)) = Walker::start(&self.solver, board)? else { return Ok(None) };
        if position.distance > MAX_ROUTE {
            return self.solver.solutions(board, self.order)?.next().transpose();
        }
        let (route, mut path) = (self.route(&walker, &position)?, Path::new(*board));
        (0..position.distance).for_each(|step| path.push(Move::ALL[(route >> (2 * step) & 3) as usize]));
        Ok(Some(path))
    }

    fn route(&self, walker: &Walker<'_>, position: &Position) -> Result<u64, TableError> {
        let slot = &self.routes[position.rank as usize];
        let mut route = slot.load(Ordering::Relaxed);
        if route == 0 {
            route = match walker.descents(position)?.first(self.order) {
                Some(direction) => self.route(walker, &walker.descend(position, direction))? << 2 | direction as u64,
                None => 1,
            };
            slot.store(route, Ordering::Relaxed);
        }
        Ok(route)
    }
}
