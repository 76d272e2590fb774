//! A beam over a whole board of any size, which keeps no boards but one.
//!
//! The paths to a level's boards form a tree, in which they part only late. A *tour* of that tree, as moves of the
//! blank, leads one [`Field`] through all of them. The next level's tour is that one backward, with a move out and back
//! for each kept child. A move and its opposite cancel, so branches with no children vanish.

use std::mem;

use super::{
    cost::{HASH_BITS, Key, NO_MOVE},
    field::Field,
    room,
    search::Beam,
    select::{self, Kept, Selector},
};
use crate::{base::cpu, error::Error, puzzle::Move};

/// A beam ends if its tour has this many items for each board, which bounds its memory.
const LONGEST_TOUR: usize = 256;
/// The most bytes of a tour for each board.
pub const TOUR_BYTES: usize = LONGEST_TOUR + 3;
/// What a move must gain for a longer path to be the better.
pub const PRICE: i64 = 6;
/// The items between two polls.
const STRETCH: usize = 4096;

/// An item of a tour is a move's number, or this plus the number of the move that led to a board of the level.
const BOARD: u8 = 4;

/// Adds a move, unless it cancels the last.
#[inline(always)]
fn add(tour: &mut Vec<u8>, direction: u8) {
    if tour.pop_if(|last| *last == direction ^ 1).is_none() {
        tour.push(direction);
    }
}

impl Beam<'_> {
    /// The path to the goal or to the best board, to whose cost each step of the blank from its home adds `homing`.
    /// The field stays as it is.
    pub(super) fn roam(&self, field: &mut Field<'_>, homing: i32) -> Result<Vec<Move>, Error> {
        let (mut selector, mut history) = (Selector::new(self.width, self.crew)?, Vec::<Kept>::new());
        let (mut children, mut parents) = (vec![Move::ALL.map(|direction| field.key_after(0, direction))], Vec::new());
        let (mut tour, mut last_tour, mut trail) = (vec![BOARD], Vec::new(), Vec::new());
        let homing = |field: &Field<'_>| Key::from(homing * field.blank_way().steps());
        // The best board's cost, level and place. The beam also goes on while the cost without homing falls.
        let (mut best, mut lowest, mut base) = ((homing(field), 0, 0), (0, 0), 0);
        while history.len() < self.depth.min(best.1.max(lowest.1) + self.patience)
            && best.0 != Key::MIN
            && field.levels_left > 0
            && tour.len() < LONGEST_TOUR * selector.most_kept()
        {
            field.levels_left -= 1;
            let kept = selector.select(&children)?;
            mem::swap(&mut children, &mut parents);
            mem::swap(&mut tour, &mut last_tour);
            self.branch(&last_tour, &parents, &kept, &mut tour, &mut children)?;
            if children.is_empty() {
                break;
            }
            room::push(&mut history, kept)?;
            room::spare(&mut trail, 2 * history.len())?;
            // Keys are kept near 0, so that a long search doesn't overflow them.
            let (first, mut place) = (children[0][0] >> HASH_BITS, 0);
            base += first + PRICE;
            for items in tour.chunks(STRETCH) {
                self.crew.poll()?;
                cpu::widest(
                    #[inline(always)]
                    || {
                        for &item in items {
                            let direction = Move::ALL[usize::from(item % 4)];
                            if item < BOARD {
                                field.slide(direction);
                                add(&mut trail, item);
                                continue;
                            }
                            let key = children[place][0] - (first << HASH_BITS);
                            let cost = base + (key >> HASH_BITS);
                            lowest = lowest.min((cost, history.len()));
                            if cost < best.0 || field.astray == 0 {
                                let cost = if field.astray == 0 { Key::MIN } else { cost + homing(field) };
                                best = best.min((cost, history.len(), place));
                            }
                            for next in Move::ALL {
                                children[place][next as usize] =
                                    if next == direction.opposite() { NO_MOVE } else { field.key_after(key, next) };
                            }
                            place += 1;
                        }
                    },
                );
            }
        }
        trail.iter().rev().for_each(|&direction| field.slide(Move::ALL[usize::from(direction ^ 1)]));
        let (_, depth, mut place) = best;
        let mut path = room::filled(depth, Move::Up)?;
        for (step, kept) in path.iter_mut().zip(&history).rev() {
            let child = select::nth_one(kept, select::count_ones(kept) - 1 - place);
            (*step, place) = (Move::ALL[child % 4], child / 4);
        }
        Ok(path)
    }

    /// Makes the tour of the kept children, from the last to the first, and lists their keys in that order.
    fn branch(
        &self,
        last_tour: &[u8],
        parents: &[[Key; 4]],
        kept: &Kept,
        tour: &mut Vec<u8>,
        keys: &mut Vec<[Key; 4]>,
    ) -> Result<(), Error> {
        let (count, mut parent) = (select::count_ones(kept), parents.len());
        tour.clear();
        keys.clear();
        room::reserve(tour, last_tour.len() + 3 * count)?;
        room::reserve(keys, count)?;
        for items in last_tour.rchunks(16 * STRETCH) {
            self.crew.poll()?;
            for &item in items.iter().rev() {
                if item < BOARD {
                    add(tour, item ^ 1);
                    continue;
                }
                parent -= 1;
                let mut moves = kept[parent / 16] >> (parent % 16 * 4) & 15;
                while let Some(direction) = moves.checked_ilog2() {
                    moves ^= 1 << direction;
                    add(tour, direction as u8);
                    tour.extend([BOARD + direction as u8, direction as u8 ^ 1]);
                    keys.push([parents[parent][direction as usize]; 4]);
                }
            }
        }
        while tour.pop_if(|item| *item < BOARD).is_some() {}
        Ok(())
    }
}
