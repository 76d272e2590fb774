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
    puzzle::{Grid, Move},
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
    /// By the fingerprint of a board and its goal, since a board may take 20 KB.
    boards: HashMap<u128, Rest>,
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
        let key = fingerprint(board, goal);
        let rest = [&self.recent, &self.older].into_iter().flatten().find_map(|it| it.boards.get(&key))?.clone();
        self.renew(board, key, rest, memory)
    }

    /// Takes up a new plan, and gives its first move.
    pub fn begin(&mut self, board: &Grid, goal: &Grid, path: Vec<Move>, memory: &Allowance) -> Option<Move> {
        self.renew(board, fingerprint(board, goal), Rest { plan: Arc::new(path), made: 0 }, memory)
    }

    fn renew(&mut self, board: &Grid, key: u128, rest: Rest, memory: &Allowance) -> Option<Move> {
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
            let blank = ahead.blank();
            let tile = ahead.slide(direction)?;
            next_key ^= mixed(blank, tile) ^ mixed(ahead.blank(), tile);
        }
        room.add((boards.len() - known) * BYTES_A_BOARD);
        boards.get(&key)?.moves().first().copied()
    }
}

/// The exclusive or of a number for each tile in its cell, so that a move changes only two.
fn fingerprint(board: &Grid, goal: &Grid) -> u128 {
    let of = |grid: &Grid, first: usize| {
        let tiles = (first..).zip(grid.tiles()).filter(|&(_, &tile)| tile != 0);
        tiles.fold(0, |sum, (cell, &tile)| sum ^ mixed(cell, tile))
    };
    of(board, 0) ^ of(goal, goal.shape().columns() << 16)
}

fn mixed(cell: usize, tile: u16) -> u128 {
    const ODD: u128 = 0x9E37_79B9_7F4A_7C15_F39C_C060_5CED_C835;
    (0..3).fold((cell as u128) << 16 | u128::from(tile), |bits, _| (bits ^ bits >> 64).wrapping_mul(ODD))
}
