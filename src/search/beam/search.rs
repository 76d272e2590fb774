//! The beam: a breadth-first search that keeps only the cheapest boards of each level.
//!
//! Children stay in their parents' order. So memory is read and written in sequence, threads can share a level without
//! changing it, and one bit for each child, whether it was kept, is enough to trace a path back.

use std::num::NonZeroUsize;

use super::{
    cost::{Cost, HASH_BITS, Key, NO_MOVE},
    crew::Crew,
    growth::Growth,
    layout::Node,
    level::Level,
    room,
    select::{self, Kept, Selector},
    weights::{self, Stage},
    window::Window,
};
use crate::{base::lanes::Instructions, error::Error, puzzle::Move};

/// How to search.
#[derive(Clone, Copy)]
pub struct Beam<'a> {
    /// The weights of each stage.
    pub stages: &'a [Stage],
    /// The boards to keep at each level.
    pub width: usize,
    /// The most levels. In a window, the Manhattan distance of the cheapest board counts too.
    pub depth: usize,
    /// How many levels may pass with no new least cost.
    pub patience: usize,
    /// It stops short of the goal once its cheapest board's Manhattan distance is below this.
    pub enough: i32,
    /// Who searches.
    pub crew: Crew<'a>,
}

/// What a beam found.
pub struct Outcome {
    /// The way to the goal or, if the beam stalled, to the cheapest board.
    pub path: Vec<Move>,
    /// Whether every tile got home.
    pub is_done: bool,
    /// Whether it ended for its depth.
    pub is_too_deep: bool,
}

/// A level, as its watcher sees it.
pub struct View<'a> {
    /// The stage whose weights rank it.
    pub stage: usize,
    /// The Manhattan distance of its cheapest board.
    pub steps: i32,
    /// The keys of each board's children.
    pub children: &'a [[Key; 4]],
    /// A child, by its place among all of those.
    pub child: &'a dyn Fn(usize) -> Node,
}

type Watcher<'a> = dyn FnMut(&View<'_>) -> Result<(), Error> + 'a;

impl Beam<'_> {
    /// The most memory that a search holds in its levels, its selector and its history. A level that is growing takes
    /// under twice its room.
    pub(super) fn bytes(board_bytes: usize, width: u64, depth: usize, threads: NonZeroUsize) -> u64 {
        let levels = 2 * (board_bytes + size_of::<[Key; 4]>());
        select::most_kept(width) * (levels + depth.div_ceil(2)) as u64 + Selector::bytes(width, threads)
    }

    /// Searches until the window's tiles are home, or the beam stalls. The watcher sees every level.
    ///
    /// # Errors
    ///
    /// The watcher's, [`Error::Stopped`] or [`Error::OutOfMemory`].
    pub fn search(&self, window: &Window, start: &Node, watcher: &mut Watcher<'_>) -> Result<Outcome, Error> {
        let layout = window.layout;
        if start[layout.astray_place()] == 0 {
            return Ok(Outcome { path: Vec::new(), is_done: true, is_too_deep: false });
        }
        let mut steps = window.steps(start);
        let mut stage = weights::stage_of(steps, layout.size.area());
        let mut cost = Cost::new(window, &self.stages[stage])?;
        let (mut level, instructions) = (Level::first(&cost, start)?, Instructions::best());
        let (mut selector, mut history) = (Selector::new(self.width, self.crew)?, Vec::<Kept>::new());
        let (mut least, mut best_depth, mut best_place, mut is_new_stage) = (cost.key(start), 0, 0, false);
        let mut is_too_deep = false;
        while history.len() < best_depth + self.patience && steps >= self.enough && !is_too_deep {
            let child = |place| level.child(&cost, place);
            watcher(&View { stage, steps, children: &level.children, child: &child })?;

            let kept = selector.select(&level.children)?;
            if is_new_stage {
                stage += 1;
                (cost, least) = (Cost::new(window, &self.stages[stage])?, NO_MOVE);
            }
            let growth = Growth { cost: &cost, kept: &kept, is_new_stage, instructions, crew: self.crew };
            let found = level.grow(growth, selector.most_kept())?;
            room::push(&mut history, kept)?;
            if found.cheapest_done.0 != NO_MOVE {
                return Ok(Outcome { path: trace(&history, found.cheapest_done.1), is_done: true, is_too_deep: false });
            }
            if level.children.is_empty() {
                break;
            }
            let (key, place) = found.cheapest;
            if key >> HASH_BITS < least >> HASH_BITS {
                (least, best_depth, best_place) = (key, history.len(), place);
            }
            steps = window.steps(level.node(place));
            is_too_deep = history.len() + steps as usize >= self.depth;
            is_new_stage = weights::stage_of(steps, layout.size.area()) > stage;
        }
        Ok(Outcome { path: trace(&history[..best_depth], best_place), is_done: false, is_too_deep })
    }
}

/// The moves that lead to a place in the last level.
fn trace(history: &[Kept], mut place: usize) -> Vec<Move> {
    let mut path = vec![Move::Up; history.len()];
    for (step, kept) in path.iter_mut().zip(history).rev() {
        let child = select::nth_one(kept, place);
        (*step, place) = (Move::ALL[child % 4], child / 4);
    }
    path
}
