//! Which tiles make up each pattern.
//!
//! Compact patterns give the best bounds, since their tiles get in each other's way. So the partitions are the ways to
//! tile the board with connected patterns of one size and a remainder, ranked by how many of their tiles touch. The
//! databases of the first few are generated. Each serves every turn of its pattern, so together they tile the board in
//! many more ways than they were made for: on 5x5, 80 databases give about a thousand partitions for each goal.
//!
//! Only 4x4 has fixed partitions, as version 2 of the file has.

use std::{cmp::Reverse, collections::BTreeSet};

use super::{
    geometry::{self, Cells, Geometry},
    lookup::Pattern,
    orders::{self, MAX_TILES},
    planes,
};
use crate::puzzle::{Shape, turn::Turn};

/// The homes of patterns that together have each tile once.
pub type Partition = Vec<Cells>;

/// The tiles in a pattern of the first tier, whose databases take a moment to generate.
const FEWEST_TILES: usize = 5;

/// The most ways to place a pattern's tiles: a few more than for eight tiles on 16 cells, or seven on 21.
const MOST_PLACINGS: u64 = 600_000_000;

/// The databases of the later tiers, and the most placings of a tier, with which 5x5 takes 1.1 GB.
const TIER_LENS: [usize; 3] = [9, 24, 48];
const MOST_TIER_PLACINGS: u64 = 6_200_000_000;

/// The homes of two patterns on 4x4, less the blank's cell. Any other tiles make a third: 5-5-5, 6-6-3, 7-7-1, and the
/// file's 8-7. Groups of the same sizes can differ threefold in the nodes that they leave, so measure before changing
/// one. The file's lower half is the same pattern wherever the blank is, so one file serves every goal.
const FIFTEEN: [[Cells; 2]; 4] = [[0x003F, 0x8CC0], [0x007F, 0x7700], [0x00FF, 0xEF00], [0xFF00, 0x00FF]];

/// The goals that differ only by a turn and the names of their tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kind {
    pub geometry: Geometry,
    /// The blank's cell after turning: the first that a turn can take it to.
    pub blank: usize,
}

impl Kind {
    /// The kind of a goal with its blank in this cell, and the turn that takes it there.
    pub fn of(geometry: Geometry, shape: Shape, blank: usize) -> (Kind, Turn) {
        let turns = geometry.turns_from(shape).map(|turn| (turn.cell(shape, blank), turn));
        let (blank, turn) = turns.min_by_key(|&(cell, _)| cell).expect("some turn stands a shape upright");
        (Kind { geometry, blank }, turn)
    }

    pub fn all(geometry: Geometry) -> impl Iterator<Item = Kind> {
        let kinds = (0..geometry.shape.cells()).map(move |blank| Kind { geometry, blank });
        kinds.filter(move |&kind| Kind::of(geometry, geometry.shape, kind.blank).0 == kind)
    }

    /// The goal's tile in a cell.
    pub fn tile_at_home(self, cell: usize) -> u8 {
        if cell == self.blank { 0 } else { cell as u8 + u8::from(cell < self.blank) }
    }

    /// The patterns to generate in memory, tier by tier, the cheapest first.
    pub fn tiers(self) -> Vec<BTreeSet<Pattern>> {
        if self.geometry.is_fifteen() {
            let tiers = self.fixed_partitions().map(|pair| pair.into_iter().flat_map(|it| it.1).collect());
            return tiers[..3].to_vec();
        }
        let patterns = |partitions: &[Partition]| partitions.iter().flat_map(|it| self.representatives(it)).collect();
        let (mut tiers, mut partitions) = (Vec::<BTreeSet<Pattern>>::new(), Vec::new());
        for tiles in FEWEST_TILES..=most_tiles(self.geometry) {
            partitions = self.most_compact(tiles);
            tiers.push(patterns(&partitions[..partitions.len().min(2)]));
        }
        let (mut rest, mut tier) = (partitions.iter(), tiers.last().cloned().unwrap_or_default());
        let cost = |tier: &BTreeSet<Pattern>| tier.iter().map(|it| placings(self.geometry, it.tiles())).sum::<u64>();
        for len in TIER_LENS {
            while tier.len() < len
                && cost(&tier) < MOST_TIER_PLACINGS
                && let Some(partition) = rest.next()
            {
                tier.extend(self.representatives(partition));
            }
            tiers.push(tier.clone());
        }
        tiers
    }

    /// The partitions that these homes make up, with patterns as large as can be, and the most compact first. Not for 4x4.
    pub fn partitions(self, homes: &BTreeSet<Cells>) -> Vec<Partition> {
        let mut tilings = (FEWEST_TILES..=MAX_TILES).rev().map(|tiles| self.tilings(tiles, homes.iter().copied()));
        tilings.find(|partitions| !partitions.is_empty()).unwrap_or_default()
    }

    /// The patterns whose databases serve a partition.
    fn representatives(self, partition: &Partition) -> impl Iterator<Item = Pattern> {
        partition.iter().map(move |&home| Pattern::new(self.geometry, home, self.blank).representative(self.geometry))
    }

    fn most_compact(self, tiles: usize) -> Vec<Partition> {
        let Kind { geometry, blank } = self;
        let sizes = [tiles, (geometry.shape.cells() - 1) % tiles].into_iter().filter(|&size| size > 0);
        let is_connected = |&home: &Cells| geometry.region(!home, home.trailing_zeros() as usize) == home;
        let homes = sizes.flat_map(|size| planes::sets_of(geometry, size)).filter(|home| home >> blank & 1 == 0);
        self.tilings(tiles, homes.filter(is_connected))
    }

    /// The exact covers by homes of this many tiles and at most one of what is left over, the most compact first.
    fn tilings(self, tiles: usize, homes: impl Iterator<Item = Cells>) -> Vec<Partition> {
        let mut by_first_cell = vec![Vec::new(); self.geometry.shape.cells()];
        homes.for_each(|home| {
            by_first_cell[home.trailing_zeros() as usize].push((home, contacts_and_spread(self.geometry, home)))
        });
        let mut done = Vec::new();
        let mut partial = vec![(self.geometry.all ^ 1 << self.blank, (0, 0), Partition::new())];
        while let Some((rest, (contacts, spread), partition)) = partial.pop() {
            let Some(first) = geometry::members(rest).next() else {
                done.push((Reverse(contacts), spread, partition));
                continue;
            };
            let sizes = [tiles as u32, rest.count_ones() % tiles as u32];
            let fitting = by_first_cell[first].iter().filter(|(home, _)| home & !rest == 0);
            for &(home, more) in fitting.filter(|(home, _)| sizes.contains(&home.count_ones())) {
                partial.push((rest ^ home, (contacts + more.0, spread + more.1), [&partition[..], &[home]].concat()));
            }
        }
        done.sort_unstable();
        done.into_iter().map(|(.., partition)| partition).collect()
    }

    /// On 4x4, each tier's patterns and then the file's: those for the board, and those for its mirror image.
    pub fn fixed_partitions(self) -> [[(Turn, Vec<Pattern>); 2]; 4] {
        let Kind { geometry, blank } = self;
        FIFTEEN.map(|[first, second]| {
            [Turn::IDENTITY, Turn::TRANSPOSITION].map(|turn| {
                let blank = turn.cell(geometry.shape, blank);
                let homes = [first, second, geometry.all & !(first | second)].map(|cells| cells & !(1 << blank));
                let homes = homes.into_iter().filter(|&home| home != 0);
                (turn, homes.map(|home| Pattern::new(geometry, home, blank)).collect())
            })
        })
    }
}

/// The patterns for a file, in groups that each add a partition. The first group serves every goal.
///
/// Most goals have the blank in a corner, so that kind takes 16 turns for each of the others'.
pub fn for_file(geometry: Geometry) -> impl Iterator<Item = BTreeSet<Pattern>> {
    let mut groups = Vec::new();
    for kind in Kind::all(geometry) {
        let stride = if kind.blank == 0 { 1 } else { 16 };
        let partitions = kind.most_compact(most_tiles(geometry)).into_iter().zip((0..).step_by(stride));
        groups.extend(partitions.map(|(partition, turn): (_, usize)| (turn, kind, partition)));
    }
    groups.sort_by_key(|&(turn, ..)| turn);
    let later = groups.split_off(Kind::all(geometry).count());
    let patterns =
        |(_, kind, partition): (_, Kind, Partition)| kind.representatives(&partition).collect::<BTreeSet<_>>();
    std::iter::once(groups.into_iter().flat_map(patterns).collect()).chain(later.into_iter().map(patterns))
}

/// The ways to place this many tiles, which a database's time and memory go by.
pub fn placings(geometry: Geometry, tiles: usize) -> u64 {
    planes::set_count(geometry, tiles) as u64 * orders::count(tiles) as u64
}

/// The tiles in a shape's largest patterns.
pub fn most_tiles(geometry: Geometry) -> usize {
    let fits = |&tiles: &usize| tiles <= geometry.shape.cells() / 2 && placings(geometry, tiles) <= MOST_PLACINGS;
    (FEWEST_TILES..=MAX_TILES).rfind(fits).unwrap_or(FEWEST_TILES)
}

/// The pairs of these cells that touch, and the sum of the steps between all pairs.
fn contacts_and_spread(geometry: Geometry, home: Cells) -> (u32, usize) {
    let places = || geometry::members(home).map(|cell| geometry.shape.row_and_column(cell));
    let steps = places().flat_map(|one| places().map(move |other| one.0.abs_diff(other.0) + one.1.abs_diff(other.1)));
    steps.fold((0, 0), |(contacts, spread), steps| (contacts + u32::from(steps == 1), spread + steps))
}
