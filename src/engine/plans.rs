//! The plans that hints follow. A short solution that is found anew after every move can go round in circles, so a plan
//! is kept for as long as its player follows it.
//!
//! Each hint notes the next boards of its plan, with the moves that are left from each. Where plans cross, a board keeps
//! the one with the fewest. So that number falls with every hint that is followed, whatever other games do.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use crate::{
    base::allowance::{Allowance, Reservation},
    puzzle::{Fingerprint, Grid, Move},
};

/// The moves of a plan that a player may make between two hints.
const LOOK_AHEAD: usize = 32;
/// Each of the two generations may take this part of the engine's memory, up to so many bytes.
const ONE_IN: usize = 8;
const MOST_BYTES: usize = 128 << 20;
/// Those of a board in a hash map that has just grown.
const BYTES_A_BOARD: usize = 80;

/// What is left of a plan.
#[derive(Clone)]
struct Rest {
    plan: Arc<Vec<Move>>,
    made: usize,
}

impl Rest {
    fn moves(&self) -> &[Move] {
        &self.plan[self.made..]
    }
}

struct Generation {
    /// Each with its goal.
    boards: HashMap<Fingerprint, Rest>,
    /// The addresses of the plans that are counted in `room`.
    plans: HashSet<usize>,
    room: Reservation,
}

/// A hint renews its plan in the recent generation. When that is full, it takes the place of the older one.
#[derive(Default)]
pub struct Plans {
    recent: Option<Generation>,
    older: Option<Generation>,
}

impl Plans {
    /// The next move of the plan that the board is on, if it is on any.
    pub fn follow(&mut self, board: &Grid, goal: &Grid, memory: &Allowance) -> Option<Move> {
        let key = Fingerprint::of(board).with_goal(goal);
        let rest = [&self.recent, &self.older].into_iter().flatten().find_map(|it| it.boards.get(&key))?.clone();
        self.renew(board, key, rest, memory)
    }

    /// Takes up a new plan, and gives its first move.
    pub fn begin(&mut self, board: &Grid, goal: &Grid, path: Vec<Move>, memory: &Allowance) -> Option<Move> {
        self.renew(board, Fingerprint::of(board).with_goal(goal), Rest { plan: Arc::new(path), made: 0 }, memory)
    }

    fn renew(&mut self, board: &Grid, key: Fingerprint, rest: Rest, memory: &Allowance) -> Option<Move> {
        let most = MOST_BYTES.min(memory.limit() / ONE_IN);
        let is_full = |recent: &mut Generation| recent.room.bytes() > most;
        if let Some(full) = self.recent.take_if(is_full) {
            self.older = Some(full);
        }
        let empty = || Generation { boards: HashMap::new(), plans: HashSet::new(), room: memory.reserve_up_to(0) };
        let Generation { boards, plans, room } = self.recent.get_or_insert_with(empty);
        if plans.insert(Arc::as_ptr(&rest.plan).addr()) {
            room.add(rest.plan.capacity());
        }
        let (mut ahead, mut next_key, known) = (board.clone(), key, boards.len());
        for (made, &direction) in (rest.made..).zip(rest.moves()).take(LOOK_AHEAD + 1) {
            let here = Rest { plan: rest.plan.clone(), made };
            let kept = boards.entry(next_key).or_insert_with(|| here.clone());
            if here.moves().len() < kept.moves().len() {
                *kept = here;
            }
            next_key = next_key.slide(&mut ahead, direction)?;
        }
        room.add((boards.len() - known) * BYTES_A_BOARD);
        boards.get(&key)?.moves().first().copied()
    }
}
