//! One level of a beam, and how it grows from the one before. Nearly all of the time goes here.

use std::array;

use super::{
    cost::{Cost, HASH_BITS, Key, NO_MOVE},
    crew::Crew,
    layout::{Layout, Node, node_at},
    room, select,
};
use crate::{base::cpu, error::Error};

/// The words of kept children that a thread takes at a time.
const JOB: usize = 128;
/// The nodes that are worked on together, in the fastest cache.
const BATCH: usize = 64;

#[derive(Default)]
pub struct Level {
    /// With room after the last.
    nodes: Vec<u8>,
    /// For each node, the key after each move.
    pub children: Vec<[Key; 4]>,
}

/// The keys and places of what stands out in a level, or in a part of one.
#[derive(Clone, Copy)]
pub struct Highlights {
    pub cheapest: (Key, usize),
    /// Of those with all tiles home.
    pub cheapest_done: (Key, usize),
}

impl Highlights {
    const NONE: Highlights = Highlights { cheapest: (NO_MOVE, 0), cheapest_done: (NO_MOVE, 0) };

    fn join(self, other: Highlights) -> Highlights {
        let cheapest_done = self.cheapest_done.min(other.cheapest_done);
        Highlights { cheapest: self.cheapest.min(other.cheapest), cheapest_done }
    }
}

impl Level {
    pub fn first(layout: Layout, cost: &Cost<'_>, start: &Node) -> Level {
        let mut level = Level { nodes: start.to_vec(), children: Vec::new() };
        let is_open = |direction: usize| cost.moves(start) >> direction & 1 == 1;
        let key =
            |direction| if is_open(direction) { cost.key(&level.child(layout, cost, direction)) } else { NO_MOVE };
        level.children = vec![array::from_fn(key)];
        level
    }

    #[inline(always)]
    pub fn node(&self, layout: Layout, place: usize) -> &Node {
        node_at(&self.nodes, place * layout.len())
    }

    /// A child, by its place among all of the level's.
    pub fn child(&self, layout: Layout, cost: &Cost<'_>, place: usize) -> Node {
        let mut node = *self.node(layout, place / 4);
        let slide = cost.slide(&node, place % 4);
        cost.make(&mut node, slide);
        node
    }
}

/// Makes a level from the kept children of the one before.
#[derive(Clone, Copy)]
pub struct Growth<'a> {
    pub layout: Layout,
    pub cost: &'a Cost<'a>,
    pub parents: &'a Level,
    /// If so, the children's keys no longer hold, and are found afresh.
    pub is_new_stage: bool,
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

impl Growth<'_> {
    /// No level has over `most` nodes.
    pub fn all(&self, kept: &[u64], level: &mut Level, most: usize, crew: Crew<'_>) -> Result<Highlights, Error> {
        let (count, len) = (select::count_ones(kept), self.layout.len());
        crew.resize(&mut level.nodes, count * len + size_of::<Node>(), most * len + size_of::<Node>())?;
        crew.resize(&mut level.children, count, most)?;
        let (mut nodes, mut children, mut placed) = (&mut level.nodes[..], &mut level.children[..], 0);
        let mut highlights = room::filled(kept.len().div_ceil(JOB), Highlights::NONE)?;
        let jobs = kept.chunks(JOB).zip(&mut highlights).enumerate().map(|(job, (kept, highlights))| {
            let count = select::count_ones(kept);
            let nodes = nodes.split_off_mut(..count * len).unwrap_or_default();
            let children = children.split_off_mut(..count).unwrap_or_default();
            placed += count;
            (job * JOB * 64, kept, placed - count, nodes, children, highlights)
        });
        crew.for_each(jobs, |(first_child, kept, first_place, nodes, children, highlights)| {
            let mut sources = select::ones(kept).map(|child| first_child + child);
            let mut batch = room::filled(children.len().min(BATCH) * len + size_of::<Node>(), 0)?;
            for (number, (nodes, children)) in nodes.chunks_mut(BATCH * len).zip(children.chunks_mut(BATCH)).enumerate()
            {
                crew.poll()?;
                let (mut keys, mut moves) = ([0; BATCH], Picks::EMPTY);
                let keys = &mut keys[..children.len()];
                let found = cpu::widest(
                    #[inline(always)]
                    || self.make_nodes(&mut sources, first_place + number * BATCH, &mut batch, keys, &mut moves),
                );
                *highlights = highlights.join(found);
                nodes.copy_from_slice(&batch[..nodes.len()]);
                cpu::widest(
                    #[inline(always)]
                    || rank_children(self.cost, len, &batch, keys, &moves, children.as_flattened_mut()),
                );
            }
            Ok(())
        })?;
        Ok(highlights.into_iter().fold(Highlights::NONE, Highlights::join))
    }

    /// Fills a batch with kept children and their keys, and lists their onward moves.
    #[inline(always)]
    fn make_nodes(
        &self,
        sources: &mut impl Iterator<Item = usize>,
        first_place: usize,
        batch: &mut [u8],
        keys: &mut [Key],
        moves: &mut Picks,
    ) -> Highlights {
        let (Growth { layout, cost, parents, is_new_stage }, len) = (*self, self.layout.len());
        let mut found = Highlights::NONE;
        for ((index, key), source) in keys.iter_mut().enumerate().zip(sources) {
            let (parent, direction) = (parents.node(layout, source / 4), source % 4);
            let node: &mut Node = batch[index * len..].first_chunk_mut().expect("there is room after the last node");
            node[..len].copy_from_slice(&parent[..len]);
            cost.make(node, cost.slide(parent, direction));
            *key = if is_new_stage { cost.key(node) } else { parents.children[source / 4][direction] };
            let onward = cost.moves(node) & !(1 << (direction ^ 1));
            (0..4).for_each(|next| moves.offer(4 * index + next, onward >> next & 1 == 1));
            if *key < found.cheapest.0 {
                found.cheapest = (*key, first_place + index);
            }
            if node[layout.astray_place()] == 0 {
                found.cheapest_done = found.cheapest_done.min((*key, first_place + index));
            }
        }
        found
    }
}

/// Finds the keys after a batch's moves. No loop has a branch that is hard to predict.
#[inline(always)]
fn rank_children(cost: &Cost<'_>, len: usize, batch: &[u8], keys: &[Key], moves: &Picks, children: &mut [Key]) {
    let (mut slides, mut turns) = (Vec::with_capacity(4 * BATCH), Picks::EMPTY);
    children.fill(NO_MOVE);
    for (number, child) in moves.iter().enumerate() {
        let node = node_at(batch, child / 4 * len);
        let slide = cost.slide(node, child % 4);
        children[child] = keys[child / 4].wrapping_add(cost.by_singles(slide));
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
