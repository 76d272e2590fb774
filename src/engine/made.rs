//! All that an engine makes and keeps.
//!
//! No cache waits for another thread, which a forked process would not have: what is in use is done without. Only the
//! plans of hints are waited for, since they can't be.

use std::sync::{Mutex, MutexGuard};

use once_cell::race::OnceBox;

use super::plans::Plans;
use crate::{
    base::{allowance::Allowance, parallel},
    puzzle::{Board, Bounds, Frame, Grid, MAX_CELLS, Order, Size},
    search::Limit,
    search::{beam, classes::ClassCache, patterns::PatternCache},
    table::{
        kernel::Frames,
        solve::{builtin::BuiltIn, routes::KnownRoutes},
    },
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

/// What a full table may keep of its paths, their numbers and its samples. It does so only under a limit of `ROOMY`.
const TABLE_CACHES: usize = 22 << 20;
const ROOMY: usize = 128 << 20;

/// A start, a goal and a limit, and the start's bounds.
type Graded = (([Grid; 2], Limit), Option<Bounds>);

pub struct Made {
    /// The owner's, if any.
    pub limit: Option<usize>,
    pub memory: Allowance,
    pub may_cache: bool,
    pub built_in: BuiltIn,
    pub patterns: PatternCache,
    pub classes: ClassCache,
    pub beam: beam::Weights,
    /// By rows, columns and the goal's blank.
    seats: [[[OnceBox<Seat>; MAX_CELLS]; SIDES]; SIDES],
    /// The seats of 3x3, as the vector kernel for pairs takes them.
    pub pair_frames: OnceBox<Frames>,
    /// Those of the latest goal and order.
    routes: Mutex<Option<((Board, Order), KnownRoutes)>>,
    /// The latest that was searched for a grade, since many solutions of one board come in a row.
    graded: Mutex<Option<Graded>>,
    plans: Mutex<Plans>,
}

impl Made {
    pub fn new(limit: Option<usize>) -> Made {
        let (memory, may_cache) = (Allowance::new(limit), limit.is_none_or(|limit| limit >= ROOMY));
        if may_cache && limit.is_some() {
            memory.reserve_up_to(TABLE_CACHES).keep();
        }
        Made {
            limit,
            may_cache,
            built_in: BuiltIn::new(),
            patterns: PatternCache::new(memory.clone()),
            classes: ClassCache::default(),
            beam: beam::Weights::default(),
            seats: Default::default(),
            pair_frames: OnceBox::new(),
            routes: Mutex::default(),
            graded: Mutex::default(),
            plans: Mutex::default(),
            memory,
        }
    }

    #[inline]
    pub fn seat(&self, size: Size, blank: usize) -> &OnceBox<Seat> {
        &self.seats[size.rows() - 2][size.columns() - 2][blank]
    }

    pub fn routes(&self, goal: Board, order: Order) -> KnownRoutes {
        let Ok(mut latest) = self.routes.try_lock() else { return KnownRoutes::default() };
        latest.take_if(|(key, _)| *key != (goal, order));
        latest.get_or_insert_with(|| ((goal, order), KnownRoutes::default())).1.clone()
    }

    pub fn graded(&self) -> Option<MutexGuard<'_, Option<Graded>>> {
        self.graded.try_lock().ok()
    }

    pub fn plans(&self) -> MutexGuard<'_, Plans> {
        parallel::lock(&self.plans)
    }
}

impl Default for Made {
    fn default() -> Made {
        Made::new(None)
    }
}
