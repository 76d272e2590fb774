//! Which tiles make up each pattern.
//!
//! Turning and renaming bring every goal's blank to one of three cells. The search bounds a board as it is and as
//! mirrored in the main diagonal, which takes an edge goal's blank to a fourth cell.

use super::{
    cells::{self, Cells},
    orders, planes,
};

/// Where a goal has its blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Corner,
    Edge,
    Inside,
}

impl Kind {
    pub const ALL: [Kind; 3] = [Kind::Corner, Kind::Edge, Kind::Inside];

    pub fn of(blank: usize) -> Kind {
        let is_inner = |line: usize| usize::from(line == 1 || line == 2);
        Kind::ALL[is_inner(blank / 4) + is_inner(blank % 4)]
    }

    /// The blank's cell after turning.
    pub fn blank(self) -> usize {
        [0, 1, 5][self as usize]
    }
}

/// A group of tiles, by their cells in the goal, and the region that the blank ends in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pattern {
    pub home: Cells,
    pub region: Cells,
}

impl Pattern {
    pub fn new(home: Cells, blank: usize) -> Pattern {
        Pattern { home, region: cells::region(home, blank) }
    }

    pub fn tiles(self) -> usize {
        self.home.count_ones() as usize
    }

    /// The bytes of its table.
    pub fn table_len(self) -> usize {
        orders::count(self.tiles()) * planes::row_len(self.tiles())
    }
}

/// The most patterns that the tiles are parted into.
pub const MAX_PATTERNS: usize = 3;

/// The homes of two patterns, less the blank's cell. Any other tiles make a third.
///
/// Groups of the same sizes can differ threefold in the nodes that they leave. These were the best of dozens tried.
#[derive(Clone, Copy)]
pub struct Partition([Cells; 2]);

impl Partition {
    /// 5-5-5.
    pub const SMALL: Partition = Partition([0x003F, 0x8CC0]);
    /// 6-6-3.
    pub const MEDIUM: Partition = Partition([0x007F, 0x7700]);
    /// 7-7-1.
    pub const LARGE: Partition = Partition([0x00FF, 0xEF00]);
    /// 8-7, the file's. The lower half is the same pattern wherever the blank is, so one file serves every goal.
    pub const HALVES: Partition = Partition([0xFF00, 0x00FF]);

    /// `blank` is 0, 1, 4 or 5.
    pub fn patterns(self, blank: usize) -> impl Iterator<Item = Pattern> {
        let [first, second] = self.0;
        let homes = [first, second, !(first | second)].map(|cells| cells & !(1 << blank));
        homes.into_iter().filter(|&home| home != 0).map(move |home| Pattern::new(home, blank))
    }

    /// The different patterns that these kinds of goal need.
    pub fn patterns_for(self, kinds: &[Kind]) -> Vec<Pattern> {
        let blanks = kinds.iter().flat_map(|kind| [kind.blank(), cells::mirrored(kind.blank())]);
        let mut patterns = Vec::new();
        for pattern in blanks.flat_map(|blank| self.patterns(blank)) {
            if !patterns.contains(&pattern) {
                patterns.push(pattern);
            }
        }
        patterns
    }
}
