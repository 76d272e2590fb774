//! Which databases a file has, and where. `docs/pattern-format.md` specifies both versions.

use std::{
    collections::{BTreeMap, btree_map::Entry},
    ops::Range,
};

use super::database::{
    geometry::{Cells, Geometry},
    lookup::Pattern,
    partition,
    planes::Planes,
};
use crate::{
    error::TableError,
    format::envelope::{BLOCK_LEN, DIRECTORY},
    puzzle::{Grid, Shape},
};

/// Version 3's payload starts with this many bytes: the goal, the number of entries, and the entries.
pub const LEN: usize = 4096;
const GOAL_LEN: usize = 28;
const ENTRIES_START: usize = 32;
const ENTRY_LEN: usize = 24;

const MOST_ENTRIES: usize = (LEN - ENTRIES_START) / ENTRY_LEN;

/// Version 3's longest payload, with which the file stays under 2 GB.
pub const MOST_BYTES: usize = 1_999_000_000;

/// Boards of under 24 cells are far easier, and get more than one partition for each goal only up to this size.
const SMALL_BUDGET: usize = 250_000_000;

const _: () = assert!(LEN <= BLOCK_LEN);

pub struct Directory {
    pub geometry: Geometry,
    /// Where the payload has its first table.
    start: usize,
    /// Each pattern, and where the payload has its table.
    pub entries: Vec<(Pattern, Range<usize>)>,
    planes: BTreeMap<usize, Planes>,
}

impl Directory {
    /// Version 2's, which is not stored.
    pub fn fifteen() -> Result<Directory, TableError> {
        let geometry = Geometry::new(Shape::FIFTEEN_PUZZLE);
        let upper = [0, 1, 4, 5].map(|blank| Pattern::new(geometry, 0x00FF ^ 1 << blank, blank));
        Directory::new(geometry, 0, [Pattern::new(geometry, 0xFF00, 0)].into_iter().chain(upper))
    }

    /// The one that version 3 is generated with.
    pub fn for_every_goal(shape: Shape) -> Result<Directory, TableError> {
        let geometry = Geometry::new(shape);
        let budget = if shape.cells() >= 24 { MOST_BYTES } else { SMALL_BUDGET };
        let mut directory = Directory::new(geometry, LEN, [])?;
        for (turn, mut patterns) in partition::for_file(geometry).enumerate() {
            let len = directory.entries.len();
            patterns.retain(|&pattern| directory.entries.iter().all(|entry| entry.0 != pattern));
            directory.extend(patterns)?;
            if turn > 0 && (directory.payload_len() > budget || directory.entries.len() > MOST_ENTRIES) {
                directory.entries.truncate(len);
                break;
            }
        }
        Ok(directory)
    }

    fn new(
        geometry: Geometry,
        start: usize,
        patterns: impl IntoIterator<Item = Pattern>,
    ) -> Result<Directory, TableError> {
        let mut directory = Directory { geometry, start, entries: Vec::new(), planes: BTreeMap::new() };
        directory.extend(patterns).map(|()| directory)
    }

    fn extend(&mut self, patterns: impl IntoIterator<Item = Pattern>) -> Result<(), TableError> {
        for pattern in patterns {
            if let Entry::Vacant(entry) = self.planes.entry(pattern.tiles()) {
                entry.insert(Planes::new(self.geometry, pattern.tiles())?);
            }
            let start = self.payload_len();
            self.entries.push((pattern, start..start.saturating_add(self.planes(pattern).table_len())));
        }
        Ok(())
    }

    pub fn planes(&self, pattern: Pattern) -> &Planes {
        &self.planes[&pattern.tiles()]
    }

    pub fn payload_len(&self) -> usize {
        self.entries.last().map_or(self.start, |(_, range)| range.end)
    }

    /// The start of version 3's payload.
    pub fn to_bytes(&self, goal: &Grid) -> Vec<u8> {
        let mut bytes: Vec<u8> = goal.tiles().iter().map(|&tile| tile as u8).collect();
        bytes.resize(GOAL_LEN, 0);
        bytes.extend((self.entries.len() as u32).to_le_bytes());
        for (Pattern { home, region }, range) in &self.entries {
            bytes.extend([home, region].into_iter().flat_map(|cells| cells.to_le_bytes()));
            bytes.extend([range.start, range.len()].into_iter().flat_map(|number| (number as u64).to_le_bytes()));
        }
        bytes.resize(LEN, 0);
        bytes
    }

    /// The reverse of [`to_bytes`](Directory::to_bytes).
    pub fn parse(shape: Shape, bytes: &[u8]) -> Result<(Directory, Grid), TableError> {
        let invalid = |field| TableError::Header { version: DIRECTORY, field };
        let goal = Grid::new(shape, &bytes[..shape.cells()]).map_err(|_| invalid("goal"))?;
        let word = |at: usize| Cells::from_le_bytes(std::array::from_fn(|byte| bytes[at + byte]));
        let starts = (ENTRIES_START..=LEN - ENTRY_LEN).step_by(ENTRY_LEN).take(word(GOAL_LEN) as usize);
        let patterns: Vec<Pattern> = starts.map(|at| Pattern { home: word(at), region: word(at + 4) }).collect();

        let geometry = Geometry::new(shape);
        let is_pattern = |&Pattern { home, region }: &Pattern| {
            let free = geometry.all & !home;
            (1..=partition::most_tiles(geometry) as u32).contains(&home.count_ones())
                && home <= geometry.all
                && region & free != 0
                && region == geometry.region(home, (region & free).trailing_zeros() as usize)
        };
        if patterns.is_empty() || !patterns.iter().all(is_pattern) {
            return Err(invalid("list of patterns"));
        }
        // All the rest follows from the patterns.
        let directory = Directory::new(geometry, LEN, patterns)?;
        if directory.to_bytes(&goal) == bytes { Ok((directory, goal)) } else { Err(invalid("directory")) }
    }
}
