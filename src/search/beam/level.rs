//! One level of a beam, which grows into the next in its own memory.

use std::{array, mem};

use super::{
    batch::{Batch, Spares},
    cost::{Cost, Key, NO_MOVE},
    growth::{Growth, Highlights, Part},
    layout::Node,
    room, select,
};
use crate::error::Error;

/// The batches of parents that a thread takes at a time.
const JOB: usize = 32;

#[derive(Default)]
pub struct Level {
    batches: Vec<Batch>,
    /// For each node, the key after each move.
    pub children: Vec<[Key; 4]>,
    /// Those of the level before, whose room the next will use.
    spare_children: Vec<[Key; 4]>,
    spares: Spares,
}

impl Level {
    pub fn first(cost: &Cost<'_>, start: &Node) -> Result<Level, Error> {
        let mut level = Level::default();
        let mut batch = Batch { count: 1, ..level.spares.take(cost.layout, 0)? };
        *batch.node_mut(0) = *start;
        level.batches.push(batch);
        let is_open = |direction: usize| cost.moves(start) >> direction & 1 == 1;
        let key = |direction| if is_open(direction) { cost.key(&level.child(cost, direction)) } else { NO_MOVE };
        level.children = vec![array::from_fn(key)];
        Ok(level)
    }

    pub fn node(&self, place: usize) -> &Node {
        let batch = &self.batches[self.batches.partition_point(|batch| batch.end() <= place)];
        batch.node(place - batch.first)
    }

    /// A child, by its place among all of the level's.
    pub fn child(&self, cost: &Cost<'_>, place: usize) -> Node {
        let mut node = *self.node(place / 4);
        let slide = cost.slide(&node, place % 4);
        cost.make(&mut node, slide);
        node
    }

    /// Becomes the level of its kept children. No level has over `most` nodes.
    pub fn grow(&mut self, growth: Growth<'_>, most: usize) -> Result<Highlights, Error> {
        let (Growth { kept, crew, .. }, Level { batches, children, spare_children: keys, spares }) = (growth, self);
        mem::swap(children, keys);
        crew.resize(children, select::count_ones(kept), most)?;
        let mut parts = room::collected((0..batches.len().div_ceil(JOB)).map(|_| (Vec::new(), Highlights::NONE)))?;
        let (mut parents, mut children, mut placed) = (mem::take(batches).into_iter(), &mut children[..], 0);
        let jobs = parts.iter_mut().map(|made| {
            let parents: Vec<Batch> = parents.by_ref().take(JOB).collect();
            let count = parents.iter().map(|batch| select::count_ones(&growth.kept_of(batch))).sum();
            placed += count;
            (
                Part { parents, first: placed - count, children: children.split_off_mut(..count).unwrap_or_default() },
                made,
            )
        });
        crew.for_each(jobs, |(part, made)| growth.make(part, keys, spares).map(|it| *made = it))?;
        let mut highlights = Highlights::NONE;
        for (made, found) in parts {
            room::spare(batches, made.len())?;
            batches.extend(made);
            highlights = highlights.join(found);
        }
        Ok(highlights)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        base::{lanes::Instructions, random::Random},
        search::beam::{Crew, Weights, point::point, window::Window},
    };

    #[test]
    fn on_every_instruction_set_a_key_that_moves_have_updated_is_that_of_its_board() {
        let (weights, mut random) = (Weights::default(), Random::new(1));
        let mut below = |bound: usize| random.long_below(bound as u64) as usize;
        for size in [(2, 2), (2, 12), (12, 2), (3, 5), (6, 7), (7, 7), (9, 14), (14, 14)].map(|it| point(it.0, it.1)) {
            // The widest is made in parts, whose batches start at odd places.
            let width = if size == point(6, 7) { 2500 } else { 150 };
            for instructions in Instructions::all() {
                let mut homes: Vec<_> = size.cells().collect();
                let window = Window::new(size, homes[below(homes.len())]);
                // With few swaps, many tiles are in their home lines.
                for _ in 0..below(2 * homes.len()) {
                    homes.swap(below(size.area() as usize), below(size.area() as usize));
                }
                let costs = weights.stages().unwrap().iter().map(|stage| Cost::new(&window, stage).unwrap());
                let costs: Vec<_> = costs.collect();
                let mut level = Level::first(&costs[0], &window.node(&homes)).unwrap();
                for depth in 0..16 {
                    let (cost, mut kept) = (&costs[depth / 4], vec![0; level.children.len().div_ceil(16)]);
                    let mut expected = Vec::new();
                    for (place, &key) in level.children.as_flattened().iter().enumerate() {
                        if key != NO_MOVE && below(level.children.len()) < width {
                            kept[place / 64] |= 1 << (place % 64);
                            expected.push((level.child(cost, place), place % 4));
                        }
                    }
                    let (is_new_stage, crew) = (depth % 4 == 0, Crew::TIRELESS);
                    level.grow(Growth { cost, kept: &kept, is_new_stage, instructions, crew }, 2 * width).unwrap();
                    assert!(level.children.len() == expected.len() && !expected.is_empty());
                    for (place, (node, last)) in expected.iter().enumerate() {
                        assert_eq!(level.node(place)[..cost.layout.len()], node[..cost.layout.len()]);
                        for (next, &key) in level.children[place].iter().enumerate() {
                            let is_onward = cost.moves(node) >> next & 1 == 1 && next != last ^ 1;
                            let fresh =
                                if is_onward { cost.key(&level.child(cost, 4 * place + next)) } else { NO_MOVE };
                            assert_eq!(key, fresh, "{size:?} on {instructions:?}");
                        }
                    }
                }
            }
        }
    }
}
