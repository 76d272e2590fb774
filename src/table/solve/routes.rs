//! First optimal paths for batches. Such a path is one move and then the next board's, so each board is walked once.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering},
};

use once_cell::race::OnceBox;

use super::{
    Solver,
    solver::BLOCK,
    walk::{Position, Walker},
};
use crate::{
    error::{Error, TableError},
    puzzle::{Board, Move, Order, Size},
    table::kernel::Kernel,
};

/// A route has two bits a move, the first move lowest, under a 1 that ends it.
const MAX_ROUTE: u8 = 31;
const UNKNOWN: u64 = 0;
const UNSOLVABLE: u64 = u64::MAX;
/// A shorter batch is done before the memory for the routes is.
const LONG_BATCH: usize = 64;

/// The four moves in each byte of a route.
static MOVES: [[Move; 4]; 256] = {
    let mut moves = [[Move::Up; 4]; 256];
    let mut index = 0;
    while index < 4 * 256 {
        moves[index / 4][index % 4] = Move::ALL[(index / 4) >> (index % 4 * 2) & 3];
        index += 1;
    }
    moves
};

/// The routes for one goal and order, by the table's rank.
pub type KnownRoutes = Arc<OnceBox<Vec<AtomicU64>>>;

/// Finds the paths that [`Solver::solutions`] gives first, for batches of boards. For up to 9 cells it remembers every
/// path that it has walked, in at most 3 MB.
pub struct Routes<'a> {
    pub solver: &'a Solver<'a>,
    pub order: Order,
    pub known: KnownRoutes,
}

impl Routes<'_> {
    /// Validates a batch of boards, whose cells follow each other in `cells`, and gives `visit` the blank's moves for
    /// each in turn, or `None` if it is unsolvable. After an error, only boards before the one at fault were visited.
    pub fn paths(&self, cells: &[u8], mut visit: impl FnMut(Option<&[Move]>)) -> Result<(), Error> {
        let size = self.solver.goal().size();
        let count = cells.len().div_ceil(size.cells());
        // Larger boards seldom share their paths, and would need too much memory.
        let known =
            if count >= LONG_BATCH && self.solver.payload.may_cache && size.ranks() <= Size::EIGHT_PUZZLE.ranks() {
                &self.known.get_or_init(|| Box::new((0..size.ranks()).map(|_| AtomicU64::new(UNKNOWN)).collect()))[..]
            } else {
                &[]
            };
        self.solver.for_each_block(Kernel::best(), cells, count, |first, ranks| {
            // Loading a block's routes together lets their cache misses overlap.
            let mut routes = [UNKNOWN; BLOCK];
            for (route, &rank) in routes.iter_mut().zip(ranks) {
                *route = known.get(rank as usize).map_or(UNKNOWN, |slot| slot.load(Ordering::Relaxed));
            }
            let boards = cells[first * size.cells()..].chunks_exact(size.cells());
            for ((&rank, mut route), cells) in ranks.iter().zip(routes).zip(boards) {
                let board = || Board::from_fn(size, |cell| cells[cell]);
                if route == UNKNOWN && !known.is_empty() {
                    route = self.learn(known, rank, &board())?;
                }
                let (walked, moves);
                // With only one call, `visit` is inlined.
                visit(match route {
                    UNKNOWN => {
                        walked = self.solver.solutions(&board(), self.order)?.next().transpose()?;
                        walked.as_deref()
                    }
                    UNSOLVABLE => None,
                    _ => {
                        moves = route.to_le_bytes().map(|byte| MOVES[usize::from(byte)]);
                        Some(&moves.as_flattened()[..route.ilog2() as usize / 2])
                    }
                });
            }
            Ok(())
        })
    }

    /// The board's route, which stays unknown if it is too long.
    #[inline(never)]
    fn learn(&self, known: &[AtomicU64], rank: u32, board: &Board) -> Result<u64, Error> {
        match Walker::start(self.solver, board, rank)? {
            Some((_, position)) if position.distance > MAX_ROUTE => Ok(UNKNOWN),
            Some((walker, position)) => Ok(self.route(known, &walker, &position)?),
            None => {
                known[rank as usize].store(UNSOLVABLE, Ordering::Relaxed);
                Ok(UNSOLVABLE)
            }
        }
    }

    fn route(&self, known: &[AtomicU64], walker: &Walker<'_>, position: &Position) -> Result<u64, TableError> {
        let slot = &known[position.rank as usize];
        let mut route = slot.load(Ordering::Relaxed);
        if route == UNKNOWN {
            route = match walker.descents(position)?.first(self.order) {
                Some(next) => self.route(known, walker, &walker.descend(position, next))? << 2 | next as u64,
                None => 1,
            };
            slot.store(route, Ordering::Relaxed);
        }
        Ok(route)
    }
}
