//! What a step up or down does to an order's rank.
//!
//! The step rotates a window of as many tiles as a row has. Orders that start alike have consecutive ranks, and make a
//! block. If the window is within that start, the whole block moves together. If it is after it, the changes depend only
//! on the tiles that are left, so blocks share them. Either way there are about as many as the root of the orders.

use super::orders::{Cursor, Orders};

pub struct Rotation {
    /// The rank after each block's last, and what to add to a rank of it for its place among the changes.
    blocks: Vec<[u32; 2]>,
    /// Clears the rank in that sum if a block has one change.
    mask: u32,
    /// Modulo 2^32, for a step of the blank up and down.
    changes: Vec<[u32; 2]>,
}

impl Rotation {
    pub fn new(orders: &Orders, from: usize, len: usize) -> Rotation {
        let is_within = 2 * from + len < orders.tiles;
        let (start, mask) = if is_within { (from + len, 0) } else { (from.min(orders.tiles / 2), u32::MAX) };
        let (mut blocks, mut changes, mut shared) = (Vec::new(), Vec::new(), vec![None; orders.all as usize + 1]);
        let (mut cursor, mut first) = (Cursor::new(orders), 0);
        while (first as usize) < orders.len() {
            cursor.seek(first);
            let (rest, known) = (cursor.rest_at(start), changes.len() as u32);
            let end = first + orders.count(rest);
            let place = if is_within { known } else { *shared[rest as usize].get_or_insert(known) };
            let new = if is_within {
                1
            } else if place == known {
                end - first
            } else {
                0
            };
            for rank in first..first + new {
                cursor.seek(rank);
                changes.push([false, true].map(|to_front| cursor.rotation(from, len, to_front)));
            }
            blocks.push([end, place.wrapping_sub(first & mask)]);
            first = end;
        }
        Rotation { blocks, mask, changes }
    }

    pub fn bytes(&self) -> usize {
        size_of::<[u32; 2]>() * (self.blocks.capacity() + self.changes.capacity())
    }

    /// Gives the ranks that the step makes of these, which must ascend.
    #[inline(always)]
    pub fn stepper(&self, is_down: bool) -> impl FnMut(u32) -> u32 {
        let mut blocks = self.blocks.iter();
        let [mut end, mut place] = [0; 2];
        move |rank| {
            if rank >= end {
                [end, place] = *blocks.find(|&&[end, _]| rank < end).expect("the blocks hold every rank");
            }
            rank.wrapping_add(self.changes[place.wrapping_add(rank & self.mask) as usize][usize::from(is_down)])
        }
    }
}
