//! The lookups, with a child in each lane.
//!
//! A gather costs as much as dozens of other operations, and more if it misses the cache. So whatever depends on the
//! tile or its pattern is [computed](super::numbers), or picked from a table that fits in registers.

use std::{array, ops::Range};

use super::{
    children::{self, Children, Column, HEAD, ORDER, ORIGIN, PHASES, ROOM, SLOT_SHIFT, TAKEN, TILE_SHIFT},
    numbers::{self, pick},
};
use crate::{
    base::lanes::{Address, Lanes},
    error::TableError,
    search::patterns::{
        database::planes::{DOMINO_BITS, Regions},
        ida::{
            heuristic::{
                Heuristic,
                by_lane::{BACK, ByLane, FIELD},
            },
            node::{Form, MOST_PARTITIONS, Node, Packed},
        },
    },
};

/// Up to so many children are looked up in all partitions at once. That wastes some lookups, but waits only once.
const FEW: usize = 64;

/// The children's lookups in each partition.
pub struct Probes<'a>(Vec<Lookups<'a>>);

#[repr(C, align(64))]
struct Lookups<'a> {
    patterns: Column,
    dominoes: Column,
    sets: Column<Address<'a, Regions>>,
    planes: Column,
    entries: Column<Address<'a, u8>>,
}

impl<'a> Probes<'a> {
    pub fn new() -> Probes<'a> {
        let lookups = |_| Lookups {
            patterns: [0; _],
            dominoes: [0; _],
            sets: array::from_fn(|_| Address::of(&[0; _])),
            planes: [0; _],
            entries: array::from_fn(|_| Address::of(&0)),
        };
        Probes((0..MOST_PARTITIONS).map(lookups).collect())
    }

    /// Keeps the children that every partition leaves within the bound.
    #[inline(always)]
    pub fn sift<V: Lanes, F: Form>(
        &mut self,
        heuristic: &Heuristic<'a>,
        parents: &[Node<F>],
        children: &mut Children,
    ) -> Result<(), TableError> {
        for at in firsts::<V>(children) {
            find_tiles::<V, F>(parents, children, at);
        }
        let (by_lane, all, mut partitions) = (&heuristic.by_lane, heuristic.partitions().min(F::PARTITIONS), 0..0);
        while partitions.end < all {
            partitions = partitions.end..if children.len <= FEW { all } else { partitions.end + 1 };
            for partition in partitions.clone() {
                for at in firsts::<V>(children) {
                    self.0[partition].place::<V, F>(by_lane, partition, parents, children, at);
                }
            }
            for partition in partitions.clone() {
                for at in firsts::<V>(children) {
                    self.0[partition].find_entries::<V>(by_lane, partition, children, at);
                }
                heuristic.check(self.0[partition].entries[children.places()].iter().map(Address::item))?;
            }
            let mut kept = 0;
            for at in firsts::<V>(children) {
                kept += self.keep::<V>(partitions.clone(), children, at, kept % ROOM);
            }
            children.len = kept;
        }
        Ok(())
    }

    /// Moves the children that are still within the bound to `kept`, and returns their number.
    #[inline(always)]
    fn keep<V: Lanes>(&self, partitions: Range<usize>, children: &mut Children, at: usize, kept: usize) -> usize {
        let (mut alive, columns) = (holds_child::<V>(children, at), &mut children.columns);
        let (mut head, mut phases) = (V::load(&columns[HEAD][at..]), V::load(&columns[PHASES][at..]));
        for partition in partitions.clone() {
            let (lookups, spare_shift) = (&self.0[partition], children::spare_shift(partition));
            let bit = Address::bytes::<V>(&lookups.entries[at..]) >> (V::load(&lookups.planes[at..]) & 7);
            let shift = (V::load(&columns[ORDER[partition]][at..]) >> SLOT_SHIFT) * 2;
            let phase = phases >> shift;
            let rises = (bit ^ (phase + 3) >> 1) & 1;
            alive = alive & ((head >> spare_shift & 0xff) + 1).exceeds(rises);
            // The phase's low bit flips, and its high bit is the table's.
            (head, phases) = (head - (rises << spare_shift), phases ^ ((bit << 1 ^ phase) & 2 | 1) << shift);
        }
        let alive = V::bits(alive);
        head.compress(alive).store(&mut columns[HEAD][kept..]);
        phases.compress(alive).store(&mut columns[PHASES][kept..]);
        for column in &mut columns[ORIGIN..=ORDER[partitions.end - 1]] {
            V::load(&column[at..]).compress(alive).store(&mut column[kept..]);
        }
        alive.count_ones() as usize
    }
}

impl<'a> Lookups<'a> {
    /// Moves each child's tile in its pattern, and asks for the regions of the cells that the pattern then takes.
    #[inline(always)]
    fn place<V: Lanes, F: Form>(
        &mut self,
        by_lane: &ByLane<'a>,
        partition: usize,
        parents: &[Node<F>],
        Children { columns, .. }: &mut Children,
        at: usize,
    ) {
        let (tables, parents) = (&by_lane.partitions[partition], Node::bytes(parents));
        let (head, origin) = (V::load(&columns[HEAD][at..]), V::load(&columns[ORIGIN][at..]));
        let tile = pick::<V, F>(&tables.tiles, origin >> TILE_SHIFT);
        let (pattern, place) = (tile & 7, tile >> 3);
        let slot = pattern + (F::PATTERNS * partition) as u32;

        let parent = (origin & 0xffff) * size_of::<Node<F>>() as u32;
        let placing = parent + Node::<F>::PLACINGS_AT + slot * Node::<F>::PLACING_LEN;
        let first = V::gather(parents, placing);
        let (taken, order) = match Node::<F>::PLACING_LEN {
            4 => (first & 0xffff, first >> 16),
            _ => (first, V::gather(parents, placing + 2) >> 16),
        };

        let (point, turn) = (pick::<V, F>(&by_lane.points, head >> 2), V::pick(&tables.turns, pattern));
        let from = (point * turn) >> (2 * FIELD) & 31;
        let to = ((point + V::pick(&BACK, head)) * turn) >> (2 * FIELD) & 31;
        let order = order + numbers::gain::<V, F>(taken, numbers::list(order, by_lane.tiles), place, from, to);
        let taken = taken ^ V::from(1) << from ^ V::from(1) << to;

        taken.store(&mut columns[TAKEN[partition]][at..]);
        (order | slot << SLOT_SHIFT).store(&mut columns[ORDER[partition]][at..]);
        pick::<V, F>(&by_lane.dominoes, from).store(&mut self.dominoes[at..]);
        pattern.store(&mut self.patterns[at..]);
        tables.sets.ask_for(pattern, numbers::of_set::<V, F>(taken, by_lane.tiles), &mut self.sets[at..]);
    }

    /// Finds each child's plane among those regions, and asks for its entry.
    #[inline(always)]
    fn find_entries<V: Lanes>(&mut self, by_lane: &ByLane<'a>, partition: usize, children: &Children, at: usize) {
        let ([low, high], domino) = (Address::halves::<V>(&self.sets[at..]), V::load(&self.dominoes[at..]));
        // A shift that wraps below zero gives nothing.
        let region = (low >> domino | high << (V::from(32) - domino) | high >> (domino - 32)) & 7;
        let plane = (high >> (DOMINO_BITS as u32 - 32)) + region;
        plane.store(&mut self.planes[at..]);

        let (tables, pattern) = (&by_lane.partitions[partition], V::load(&self.patterns[at..]));
        let order = V::load(&children.columns[ORDER[partition]][at..]) & 0xffff;
        let offset = order * V::pick(&tables.row_lens, pattern) + (plane >> 3);
        // The lanes after the last child must not wait for memory.
        tables.bits.ask_for(pattern, V::select(holds_child::<V>(children, at), offset, 0), &mut self.entries[at..]);
    }
}

#[inline(always)]
fn find_tiles<V: Lanes, F: Form>(parents: &[Node<F>], Children { columns, .. }: &mut Children, at: usize) {
    let (head, origin) = (V::load(&columns[HEAD][at..]), V::load(&columns[ORIGIN][at..]));
    let bit = (head >> 2 & 31) * F::Board::BITS as u32;
    let tiles = V::gather(Node::bytes(parents), origin * size_of::<Node<F>>() as u32 + (bit >> 3)) >> (bit & 7);
    (origin | (tiles & ((1 << F::Board::BITS) - 1)) << TILE_SHIFT).store(&mut columns[ORIGIN][at..]);
}

/// Where each vector of children starts.
#[inline(always)]
fn firsts<V: Lanes>(children: &Children) -> impl Iterator<Item = usize> + use<V> {
    (0..children.len.div_ceil(V::COUNT)).map(|vector| vector * V::COUNT % ROOM)
}

#[inline(always)]
fn holds_child<V: Lanes>(children: &Children, first: usize) -> V::Mask {
    V::from((children.len - first) as u32).exceeds(V::numbers())
}
