//! Makes the nodes of a level from the kept children of the one before, a batch at a time.

use std::{array, mem};

use super::{
    batch::{BATCH, Batch, Notes, Spares},
    cost::{Cost, Key, NO_MOVE},
    crew::Crew,
    rank::Ranking,
    room, select,
    terms::Terms,
};
use crate::{
    base::{cpu, lanes::Instructions},
    error::Error,
};

/// Parents are fetched up to so many batches before their turn.
const MOST_LEAD: usize = 3;

/// The keys and places of what stands out in a level, or in a part of one.
#[derive(Clone, Copy)]
pub struct Highlights {
    pub cheapest: (Key, usize),
    /// Of those with all tiles home.
    pub cheapest_done: (Key, usize),
}

impl Highlights {
    pub const NONE: Highlights = Highlights { cheapest: (NO_MOVE, 0), cheapest_done: (NO_MOVE, 0) };

    pub fn join(self, other: Highlights) -> Highlights {
        let cheapest_done = self.cheapest_done.min(other.cheapest_done);
        Highlights { cheapest: self.cheapest.min(other.cheapest), cheapest_done }
    }
}

#[derive(Clone, Copy)]
pub struct Growth<'a> {
    pub cost: &'a Cost<'a>,
    /// A bit for each child of the level before.
    pub kept: &'a [u64],
    /// If so, the children's keys no longer hold, and are found afresh.
    pub is_new_stage: bool,
    pub instructions: Instructions,
    pub crew: Crew<'a>,
}

/// What a thread makes at a time.
pub struct Part<'a> {
    pub parents: Vec<Batch>,
    /// The place of its first node.
    pub first: usize,
    /// For each of its nodes, room for the key after each move.
    pub children: &'a mut [[Key; 4]],
}

impl Growth<'_> {
    /// The bits of a batch's children.
    pub fn kept_of(&self, batch: &Batch) -> [u64; BATCH / 16] {
        let word = |place: usize| u128::from(self.kept.get(batch.first / 16 + place).copied().unwrap_or(0));
        array::from_fn(|place| {
            let bits = ((word(place) | word(place + 1) << 64) >> (batch.first % 16 * 4)) as u64;
            bits & !u64::MAX.unbounded_shl((4 * batch.count).saturating_sub(64 * place) as u32)
        })
    }

    /// `keys` are those of all the children of the level before.
    pub fn make(&self, part: Part<'_>, keys: &[[Key; 4]], spares: &Spares) -> Result<(Vec<Batch>, Highlights), Error> {
        let (Growth { cost, instructions, crew, .. }, Part { parents, first, mut children }) = (*self, part);
        let (mut made, mut found, mut notes, mut terms) = (Vec::new(), Highlights::NONE, Notes::EMPTY, Terms::EMPTY);
        let (mut batch, mut waiting, mut lead) = (spares.take(cost.layout, first)?, parents.into_iter(), 0_usize);
        let mut listed = [0; _];
        while let Some(parents) = waiting.next() {
            lead = lead.saturating_sub(1);
            let mut sources = list_ones(self.kept_of(&parents), &mut listed);
            while !sources.is_empty() {
                let fitting = sources.split_off(..sources.len().min(BATCH - batch.count)).unwrap_or_default();
                add_nodes(cost, &parents, keys[parents.first..].as_flattened(), fitting, &mut batch, &mut notes);
                if batch.count < children.len().min(BATCH) {
                    break;
                }
                crew.poll()?;
                found = found.join(self.review(&batch, &mut notes));
                let own = children.split_off_mut(..batch.count).unwrap_or_default().as_flattened_mut();
                cpu::prefetch_all(&children[..children.len().min(BATCH)]);
                let mut ahead = &[][..];
                if let Some(later) = waiting.as_slice().get(lead).filter(|_| lead <= MOST_LEAD) {
                    cpu::prefetch_all(&keys[later.first..later.end()]);
                    (ahead, lead) = (&later.bytes[..later.count * later.len], lead + 1);
                }
                instructions.run(Ranking {
                    cost,
                    batch: &batch,
                    notes: &notes,
                    terms: &mut terms,
                    ahead,
                    children: own,
                });
                let next = spares.take(cost.layout, batch.end())?;
                room::push(&mut made, mem::replace(&mut batch, next))?;
            }
            spares.give(parents)?;
        }
        spares.give(batch)?;
        Ok((made, found))
    }

    /// Finds what stands out in a batch, after making sure that its keys hold.
    fn review(&self, batch: &Batch, notes: &mut Notes) -> Highlights {
        let keys = &mut notes.keys[..batch.count];
        if self.is_new_stage {
            cpu::widest(
                #[inline(always)]
                || {
                    for (index, key) in keys.iter_mut().enumerate() {
                        *key = self.cost.key(batch.node(index));
                    }
                },
            );
        }
        let cheapest = keys.iter().copied().zip(batch.first..).min_by_key(|&(key, _)| key);
        let done = select::ones(&[mem::take(&mut notes.done)]).map(|index| (keys[index], batch.first + index)).min();
        let none = Highlights::NONE.cheapest;
        Highlights { cheapest: cheapest.unwrap_or(none), cheapest_done: done.unwrap_or(none) }
    }
}

fn list_ones(words: [u64; BATCH / 16], list: &mut [u8; 4 * BATCH]) -> &[u8] {
    let count = list.iter_mut().zip(select::ones(&words)).map(|(item, place)| *item = place as u8).count();
    &list[..count]
}

/// Adds these children of `parents` to a batch. Apart from the rest, and from each other, its loops stay in registers.
#[inline(never)]
fn add_nodes(cost: &Cost<'_>, parents: &Batch, keys: &[Key], sources: &[u8], batch: &mut Batch, notes: &mut Notes) {
    let (len, places) = (batch.len, batch.count..BATCH);
    let sources = places.zip(sources.iter().map(|&source| usize::from(source)));
    batch.count += sources.len();
    for (index, source) in sources.clone() {
        batch.node_mut(index)[..len].copy_from_slice(&parents.node(source / 4)[..len]);
        notes.keys[index] = keys[source];
    }
    for (index, source) in sources {
        let (slide, node) = (cost.slide(parents.node(source / 4), source % 4), batch.node_mut(index));
        cost.make(node, slide);
        if node[cost.layout.astray_place()] == 0 {
            notes.done |= 1 << index;
        }
        (notes.blanks[index], notes.moves[index]) = (slide.from.into(), cost.onward(slide).into());
    }
}
