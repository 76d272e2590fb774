//! A pattern, and looking its distances up.

use super::{
    geometry::{self, Cells, Geometry},
    orders::{self, MAX_TILES},
    planes::{self, Planes, Regions, Sets},
};
use crate::{base::cpu, error::TableError, format::blocks::Blocks, puzzle::turn::Turn};

/// A group of tiles, by their cells in the goal, and the region that the blank ends in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pattern {
    pub home: Cells,
    pub region: Cells,
}

impl Pattern {
    pub fn new(geometry: Geometry, home: Cells, blank: usize) -> Pattern {
        Pattern { home, region: geometry.region(home, blank) }
    }

    pub fn tiles(self) -> usize {
        self.home.count_ones() as usize
    }

    /// The pattern under each symmetry of the board. One database serves them all.
    pub fn images(self, geometry: Geometry) -> impl Iterator<Item = (Turn, Pattern)> {
        let image =
            move |turn| Pattern { home: geometry.turned(turn, self.home), region: geometry.turned(turn, self.region) };
        geometry.turns().map(move |turn| (turn, image(turn)))
    }

    /// The one that stands for all its images.
    pub fn representative(self, geometry: Geometry) -> Pattern {
        self.images(geometry).map(|(_, image)| image).fold(self, Pattern::min)
    }
}

/// Where a pattern's tiles are.
#[derive(Clone, Copy, Default)]
pub struct Placing {
    pub taken: Cells,
    pub order: u16,
}

/// One bit of a table.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub byte: &'a u8,
    pub bit: u8,
}

impl Entry<'_> {
    #[inline(always)]
    pub fn prefetched(self) -> Self {
        cpu::prefetch(self.byte);
        self
    }

    /// Whether this is one further than a neighbour at `distance`, and not one closer.
    #[inline(always)]
    pub fn rises_from(self, distance: u8) -> bool {
        (self.byte.rotate_right(self.bit.into()) ^ distance.wrapping_add(3) >> 1) & 1 == 1
    }
}

/// The distance after a move that rises (1) or falls (0). It wraps, since a table that is wrong may fall from 0.
#[inline(always)]
pub fn stepped(distance: u8, rises: u8) -> u8 {
    distance.wrapping_add(2 * rises).wrapping_sub(1)
}

/// The part of a database that the search's inner loop needs.
#[derive(Clone, Copy)]
pub struct Lookup<'a> {
    pub bits: &'a [u8],
    pub sets: Sets<'a>,
    pub row_len: usize,
}

impl<'a> Lookup<'a> {
    #[inline(always)]
    pub fn entry(&self, regions: &Regions, domino: u8, order: u16) -> Entry<'a> {
        let plane = planes::number(regions, domino);
        Entry { byte: &self.bits[usize::from(order) * self.row_len + plane / 8], bit: plane as u8 }
    }
}

/// A pattern database, in memory or in a file.
#[derive(Clone, Copy)]
pub struct Database<'a> {
    pub pattern: Pattern,
    pub lookup: Lookup<'a>,
    /// The file, if its blocks are checked as they are first used.
    pub blocks: Option<Blocks<'a>>,
    geometry: Geometry,
}

impl<'a> Database<'a> {
    pub fn new(pattern: Pattern, planes: &'a Planes, bits: &'a [u8], blocks: Option<Blocks<'a>>) -> Database<'a> {
        let lookup = Lookup { bits, sets: planes.sets(), row_len: planes.row_len() };
        Database { pattern, lookup, blocks, geometry: planes.geometry }
    }

    /// Checks all its blocks now, so that no lookup has to.
    pub fn checked_whole(self) -> Result<Database<'a>, TableError> {
        self.blocks.map_or(Ok(()), |blocks| blocks.check_over(self.lookup.bits))?;
        Ok(Database { blocks: None, ..self })
    }

    /// A table has only a bit of each distance, so the whole comes from walking down to the goal. `None` if the table
    /// contradicts itself.
    pub fn distance(&self, mut state: State) -> Result<Option<u8>, TableError> {
        let Pattern { home, region } = self.pattern;
        let mut homes = [(0, 0); MAX_TILES];
        for (place, cell) in homes.iter_mut().zip(geometry::members(home)) {
            *place = self.geometry.shape.row_and_column(cell);
        }
        // The distance modulo 4: the colour gives bit 0, and the table gives bit 1.
        let entry = self.checked(self.entry(&state))?;
        let mut phase =
            2 * (entry.byte >> (entry.bit & 7) & 1) + self.geometry.colour(state.placing.taken ^ home) as u8;
        for distance in 0..=u8::MAX {
            if state.placing.taken == home && state.placing.order == 0 && region >> state.blank & 1 == 1 {
                return Ok(Some(distance));
            }
            if !self.descend(&mut state, &homes, phase)? {
                break;
            }
            phase = (phase + 3) % 4;
        }
        Ok(None)
    }

    /// Makes a move that brings the state closer, and says whether there was one.
    fn descend(&self, state: &mut State, homes: &[(usize, usize)], phase: u8) -> Result<bool, TableError> {
        let (geometry, taken) = (self.geometry, state.placing.taken);
        let region = geometry.region(taken, state.blank);
        // A tile's move towards its home is nearly always a descent, so trying those first spares most cache misses.
        for homeward in [true, false] {
            for from in geometry::members(geometry.around(region) & taken) {
                let ((row, column), home) =
                    (geometry.shape.row_and_column(from), homes[usize::from(state.tiles[from])]);
                for to in geometry::members(geometry.around(1 << from) & region) {
                    let way = if from.abs_diff(to) == 1 { home.1.cmp(&column) } else { home.0.cmp(&row) };
                    if homeward == (way == to.cmp(&from)) {
                        let mut next = *state;
                        next.slide(from, to);
                        if !self.checked(self.entry(&next))?.rises_from(phase) {
                            *state = next;
                            return Ok(true);
                        }
                    }
                }
            }
        }
        Ok(false)
    }

    #[inline(always)]
    pub fn regions(&self, state: &State) -> &'a Regions {
        self.lookup.sets.regions(state.placing.taken)
    }

    /// Its block is not yet [checked](Database::checked).
    #[inline(always)]
    pub fn entry(&self, state: &State) -> Entry<'a> {
        self.lookup.entry(self.regions(state), planes::domino(self.geometry, state.blank), state.placing.order)
    }

    #[inline(always)]
    pub fn checked(&self, entry: Entry<'a>) -> Result<Entry<'a>, TableError> {
        self.blocks.map_or(Ok(()), |blocks| blocks.check_around(entry.byte))?;
        Ok(entry)
    }
}

/// One pattern's tiles and the blank.
#[derive(Clone, Copy)]
pub struct State {
    /// In each taken cell, the tile's place in the pattern.
    tiles: [u8; Cells::BITS as usize],
    pub placing: Placing,
    blank: usize,
}

impl State {
    /// `cells` has the cell of each of the pattern's tiles in turn.
    pub fn new(cells: impl Iterator<Item = usize>, blank: usize) -> State {
        let (mut tiles, mut placing) = ([0; _], Placing::default());
        for (tile, cell) in cells.enumerate() {
            tiles[cell] = tile as u8;
            placing.order += ((placing.taken >> cell).count_ones() as usize * orders::count(tile)) as u16;
            placing.taken |= 1 << cell;
        }
        State { tiles, placing, blank }
    }

    /// Moves one of the pattern's tiles to the cell next to it.
    #[inline]
    pub fn slide(&mut self, from: usize, to: usize) {
        let passed = self.placing.taken & ((1 << from.max(to)) - (2 << from.min(to)));
        // Every cell that a move can pass is tried, since a branch on which are taken would be a guess.
        let passing = |cell: usize| {
            orders::passing(self.tiles[from].into(), self.tiles[cell].into()) * (passed >> cell & 1) as u16
        };
        let gain = (1..=geometry::MAX_PASSED).map(|ahead| passing(from.min(to) + ahead)).fold(0, u16::wrapping_add);
        let order = self.placing.order.wrapping_add(if from < to { gain } else { gain.wrapping_neg() });
        self.placing = Placing { taken: self.placing.taken ^ 1 << from ^ 1 << to, order };
        (self.tiles[to], self.blank) = (self.tiles[from], from);
    }
}
