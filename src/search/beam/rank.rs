//! Finds the keys of a batch's children. Most of a beam's time goes here.

use super::{
    batch::{BATCH, Batch, Notes},
    cost::{Cost, HASH_BITS, Key, NO_MOVE},
    terms::Terms,
};
use crate::base::lanes::{Kernel, Lanes};

pub struct Ranking<'a> {
    pub cost: &'a Cost<'a>,
    pub batch: &'a Batch,
    pub notes: &'a Notes,
    /// What to fetch meanwhile. Asked for all at once, much of it would not come.
    pub ahead: &'a [u8],
    /// Room to work in.
    pub terms: &'a mut Terms,
    /// Gets four keys for each node.
    pub children: &'a mut [Key],
}

/// A list to which an item is added, or not, with no branch.
struct Picks {
    items: [u8; 256],
    len: u8,
}

impl Picks {
    const EMPTY: Picks = Picks { items: [0; _], len: 0 };

    #[inline(always)]
    fn offer(&mut self, item: usize, is_taken: bool) {
        self.items[usize::from(self.len)] = item as u8;
        self.len += u8::from(is_taken);
    }

    #[inline(always)]
    fn iter(&self) -> impl Iterator<Item = usize> {
        self.items[..usize::from(self.len)].iter().map(|&item| usize::from(item))
    }
}

impl Kernel for Ranking<'_> {
    type Output = ();

    /// No loop has a branch that is hard to predict.
    fn scalar(self) {
        let Ranking { cost, batch, notes, children, .. } = self;
        let (mut moves, mut turns, mut slides) = (Picks::EMPTY, Picks::EMPTY, Vec::with_capacity(3 * BATCH));
        for (index, onward) in notes.moves[..batch.count].iter().enumerate() {
            (0..4).for_each(|next| moves.offer(4 * index + next, onward >> next & 1 == 1));
        }
        children.fill(NO_MOVE);
        for (number, child) in moves.iter().enumerate() {
            let node = batch.node(child / 4);
            let slide = cost.slide(node, child % 4);
            children[child] = notes.keys[child / 4].wrapping_add(cost.by_singles(slide));
            turns.offer(number, slide.changes_heading());
            slides.push((node, slide, 0));
        }
        for (node, slide, change) in &mut slides {
            *change = cost.by_lifting(node, *slide);
        }
        for (node, slide, change) in &mut slides {
            *change += cost.by_putting(node, *slide);
        }
        for number in turns.iter() {
            let (node, slide, change) = &mut slides[number];
            *change += cost.by_heading(node, *slide);
        }
        for (child, (node, slide, change)) in moves.iter().zip(slides) {
            children[child] =
                children[child].wrapping_add(Key::from(change + cost.by_home_pairs(node, slide)) << HASH_BITS);
        }
    }

    #[inline(always)]
    fn vector<V: Lanes>(mut self) {
        self.children.fill(NO_MOVE);
        self.along::<V, true>();
        self.along::<V, false>();
    }
}
