//! A plane is the set of cells that a pattern's tiles take, and the region of free cells that holds the blank.

use super::{
    cells::{self, Cells},
    orders::MAX_TILES,
};

#[derive(Clone, Copy)]
pub struct Plane {
    pub taken: Cells,
    pub region: Cells,
}

/// Every plane for one number of tiles.
pub struct Planes {
    /// Sorted by the number of tiles in each row. A sideways move keeps those, so its bit is seldom far away.
    pub list: Vec<Plane>,
    pub numbers: Box<Numbers>,
}

/// Finds a plane's place in the list. It is kept small, since the search wants it in the cache.
pub struct Numbers {
    /// For the lower half of a set of cells, where the sets with that half start in `entries`.
    starts: [u16; 256],
    /// For each set of cells, its first plane's number in the top 16 bits, and each cell's region in 3 bits below.
    entries: [u64; MOST_SETS],
}

/// The first power of two past the ways to choose 8 cells of 16.
const MOST_SETS: usize = 1 << 14;

/// For the upper half of a set of cells, its place among those with as many cells.
static PLACES: [u8; 256] = {
    let (mut places, mut counts, mut half) = ([0; 256], [0; 9], 0_usize);
    while half < 256 {
        places[half] = counts[half.count_ones() as usize];
        counts[half.count_ones() as usize] += 1;
        half += 1;
    }
    places
};

impl Numbers {
    #[inline(always)]
    pub fn of(&self, taken: Cells, blank: usize) -> usize {
        let entry = self.entries[self.index(taken)];
        ((entry >> 48) + (entry >> (3 * blank) & 7)) as usize
    }

    #[inline(always)]
    fn index(&self, taken: Cells) -> usize {
        let [upper, lower] = taken.to_le_bytes().map(usize::from);
        (usize::from(self.starts[lower]) + usize::from(PLACES[upper])) % MOST_SETS
    }
}

impl Planes {
    pub fn new(tiles: usize) -> Planes {
        let mut numbers = Box::new(Numbers { starts: [0; 256], entries: [0; MOST_SETS] });
        let mut halves: [Vec<Cells>; MAX_TILES + 1] = Default::default();
        (0..256).for_each(|half: Cells| halves[half.count_ones() as usize].push(half));
        let mut sets = Vec::new();
        for (lower, start) in (0..).zip(&mut numbers.starts) {
            *start = sets.len() as u16;
            if let Some(rest) = tiles.checked_sub(Cells::count_ones(lower) as usize) {
                sets.extend(halves[rest].iter().map(|upper| lower << 8 | upper));
            }
        }
        sets.sort_by_cached_key(|&taken| row_counts(taken));

        let mut list = Vec::new();
        for taken in sets {
            let first = list.len();
            let mut entry = (first as u64) << 48;
            let mut free = !taken;
            while free != 0 {
                let region = cells::region(taken, free.trailing_zeros() as usize);
                for cell in cells::members(region) {
                    entry |= ((list.len() - first) as u64) << (3 * cell);
                }
                list.push(Plane { taken, region });
                free &= !region;
            }
            numbers.entries[numbers.index(taken)] = entry;
        }
        assert_eq!(list.len(), count(tiles));
        Planes { list, numbers }
    }
}

/// The number of planes for this many tiles.
pub fn count(tiles: usize) -> usize {
    [1, 16, 124, 632, 2_442, 7_284, 16_412, 27_748, 35_347][tiles]
}

/// The bytes of a table's row, which has a bit for each plane, in whole 32-bit words.
pub fn row_len(tiles: usize) -> usize {
    count(tiles).div_ceil(32) * 4
}

/// The number of cells in each row, a nibble each.
fn row_counts(cells: Cells) -> u16 {
    let pairs = cells - (cells >> 1 & 0x5555);
    (pairs & 0x3333) + (pairs >> 2 & 0x3333)
}
