//! The lookups, one child at a time. This is the reference for the [vector](super::vector) form.

use super::children::{self, Children, HEAD, ORDER, ORIGIN, PHASES, ROOM, SLOT_SHIFT, TAKEN, TILE_SHIFT};
use crate::{
    base::cpu,
    error::TableError,
    search::patterns::{
        database::{lookup::Entry, planes::Regions},
        ida::{
            heuristic::{
                Heuristic,
                by_tile::{ByTile, SLIDES},
            },
            node::{Form, Node, Packed, Step, TILES},
        },
    },
};

/// A child's lookup in the partition being tried.
#[derive(Clone, Copy)]
struct Probe<'a> {
    regions: &'a Regions,
    domino: u8,
    /// The entry that those lead to.
    byte: &'a u8,
    bit: u8,
}

pub struct Probes<'a>([Probe<'a>; ROOM]);

impl<'a> Probes<'a> {
    pub fn new() -> Probes<'a> {
        Probes([Probe { regions: &[0; _], domino: 0, byte: &0, bit: 0 }; _])
    }

    /// Keeps the children that every partition leaves within the bound.
    pub fn sift<F: Form>(
        &mut self,
        heuristic: &Heuristic<'a>,
        parents: &[Node<F>],
        children: &mut Children,
    ) -> Result<(), TableError> {
        for at in children.places() {
            let child = children.get(at);
            children.columns[ORIGIN][at] |=
                (parents[child.parent()].board.tile(child.step().to()) as u32) << TILE_SHIFT;
        }
        self.sift_by::<F, 0>(heuristic, parents, children)?;
        self.sift_by::<F, 1>(heuristic, parents, children)?;
        self.sift_by::<F, 2>(heuristic, parents, children)
    }

    /// The partition is a constant, so that each has a loop of its own.
    #[inline(always)]
    fn sift_by<F: Form, const PARTITION: usize>(
        &mut self,
        heuristic: &Heuristic<'a>,
        parents: &[Node<F>],
        children: &mut Children,
    ) -> Result<(), TableError> {
        let (places, by_tile, partition) = (children.places(), &heuristic.by_tile, PARTITION);
        if partition >= heuristic.partitions().min(F::PARTITIONS) {
            return Ok(());
        }
        for at in places.clone() {
            self.place(by_tile, partition, parents, children, at);
        }
        for at in places.clone() {
            let (child, probe) = (children.get(at), &mut self.0[at]);
            let lookup = &by_tile.tiles[partition][usize::from(child.tile()) % TILES].lookup;
            let entry = lookup.entry(probe.regions, probe.domino, child.placing(partition).order).prefetched();
            (probe.byte, probe.bit) = (entry.byte, entry.bit);
        }
        heuristic.check(self.0[places.clone()].iter().map(|probe| probe.byte))?;
        let mut kept = 0;
        for at in places {
            let (child, Probe { byte, bit, .. }) = (children.get(at), self.0[at]);
            let shift = 2 * child.slot(partition) as u32;
            let phase = child.word(PHASES).wrapping_shr(shift);
            let rises = u32::from(Entry { byte, bit }.rises_from(phase as u8));
            let is_alive = rises <= child.spare()[partition].into();
            let head = child.word(HEAD).wrapping_sub(rises << children::spare_shift(partition));
            // The low bit flips, and the high one if it rises from an odd phase or falls from an even one.
            let phases = child.word(PHASES) ^ (((phase ^ rises ^ 1) & 1) * 2 + 1).wrapping_shl(shift);
            (children.columns[HEAD][kept % ROOM], children.columns[PHASES][kept % ROOM]) = (head, phases);
            children.columns[ORIGIN..=ORDER[partition]].iter_mut().for_each(|column| column[kept % ROOM] = column[at]);
            kept += usize::from(is_alive);
        }
        children.len = kept;
        Ok(())
    }

    /// Moves the child's tile in its pattern, and asks for the regions of the cells that the pattern then takes.
    #[inline(always)]
    fn place<F: Form>(
        &mut self,
        by_tile: &ByTile<'a>,
        partition: usize,
        parents: &[Node<F>],
        children: &mut Children,
        at: usize,
    ) {
        let (child, probe) = (children.get(at), &mut self.0[at]);
        let (parent, step) = (&parents[child.parent()], child.step());
        let tile = &by_tile.tiles[partition][usize::from(child.tile()) % TILES];
        // A fixed partition has one turn, so its slide need not wait for the tile.
        let slides = if F::ADAPTS { tile.slides.into() } else { partition * Step::COUNT };
        let slide = &by_tile.slides[(slides + usize::from(step.0)) % SLIDES];
        let before = parent.placing(tile.slot.into());
        let passings = (0..F::PASSED).map(|at| tile.passing[parent.board.at((slide.passed >> (8 * at)) as u8)]);
        let gain = passings.fold(0, u16::wrapping_add).wrapping_mul(slide.sign);
        let (taken, order) = (F::narrowed(before.taken ^ slide.cells).into(), before.order.wrapping_add(gain));
        children.columns[TAKEN[partition]][at] = taken;
        children.columns[ORDER[partition]][at] = u32::from(order) | u32::from(tile.slot) << SLOT_SHIFT;
        (probe.regions, probe.domino) = (tile.lookup.sets.cut_after(F::HALF).regions(taken), slide.domino);
        cpu::prefetch(probe.regions);
    }
}
