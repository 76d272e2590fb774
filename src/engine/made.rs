//! All that an engine makes and keeps.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use crate::{
    fifteen::PatternCache,
    grid::{Bounds, Grid},
    puzzle::{Board, Frame, MAX_CELLS, Size},
    solve::{Order, builtin::BuiltIn, routes::KnownRoutes},
};

/// A side of a size with a full table is 2 to 6.
const SIDES: usize = MAX_CELLS / 2 - 1;

/// The full table for the goals whose blank is in one cell, and the way into it for one of them.
pub struct Seat {
    pub table: Source,
    pub frame: Frame,
}

pub enum Source {
    /// An index among the engine's files.
    File(usize),
    /// The table's own goal.
    BuiltIn(Board),
}

pub struct Made {
    pub limit: Option<usize>,
    pub built_in: BuiltIn,
    /// It also keeps the account of the memory.
    pub patterns: PatternCache,
    /// By rows, columns and the goal's blank.
    seats: [[OnceLock<Box<[OnceLock<Seat>; MAX_CELLS]>>; SIDES]; SIDES],
    /// Those of the latest goal and order.
    routes: Mutex<Option<((Board, Order), KnownRoutes)>>,
    /// The latest start and goal that were searched for a grade, since many solutions of one board come in a row.
    graded: Mutex<Option<([Grid; 2], Option<Bounds>)>>,
}

impl Made {
    pub fn new(limit: Option<usize>) -> Made {
        Made {
            limit,
            built_in: BuiltIn::new(),
            patterns: PatternCache::new(limit),
            seats: Default::default(),
            routes: Mutex::default(),
            graded: Mutex::default(),
        }
    }

    #[inline]
    pub fn seat(&self, size: Size, blank: usize) -> &OnceLock<Seat> {
        &self.seats[size.rows() - 2][size.columns() - 2].get_or_init(Box::default)[blank]
    }

    pub fn routes(&self, goal: Board, order: Order) -> KnownRoutes {
        let mut latest = lock(&self.routes);
        latest.take_if(|(key, _)| *key != (goal, order));
        latest.get_or_insert_with(|| ((goal, order), KnownRoutes::default())).1.clone()
    }

    pub fn graded(&self) -> MutexGuard<'_, Option<([Grid; 2], Option<Bounds>)>> {
        lock(&self.graded)
    }
}

impl Default for Made {
    fn default() -> Made {
        Made::new(None)
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
