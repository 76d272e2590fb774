//! A plane is the set of cells that a pattern's tiles take, and the region of free cells that holds the blank.

use std::sync::OnceLock;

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
    pub numbers: Numbers,
}

/// For each set of cells, its first plane's number in the top 16 bits, and each cell's region in 3 bits below.
pub struct Numbers(Box<[u64; 1 << 16]>);

impl Numbers {
    /// The plane's place in the list.
    #[inline(always)]
    pub fn of(&self, taken: Cells, blank: usize) -> usize {
        let entry = self.0[usize::from(taken)];
        ((entry >> 48) + (entry >> (3 * blank) & 7)) as usize
    }
}

impl Planes {
    pub fn of(tiles: usize) -> &'static Planes {
        static PLANES: [OnceLock<Planes>; MAX_TILES + 1] = [const { OnceLock::new() }; MAX_TILES + 1];
        PLANES[tiles].get_or_init(|| Planes::new(tiles))
    }

    fn new(tiles: usize) -> Planes {
        let mut sets: Vec<u32> = (0..=Cells::MAX)
            .filter(|taken| taken.count_ones() as usize == tiles)
            .map(|taken| u32::from(row_counts(taken)) << 16 | u32::from(taken))
            .collect();
        sets.sort_unstable();

        let mut list = Vec::new();
        let mut numbers: Box<[u64; 1 << 16]> = vec![0; 1 << 16].try_into().expect("the lengths are the same");
        for taken in sets.into_iter().map(|set| set as Cells) {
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
            numbers[usize::from(taken)] = entry;
        }
        Planes { list, numbers: Numbers(numbers) }
    }

    /// The bytes of a table's row, which has a bit for each plane, in whole 32-bit words.
    pub fn row_len(&self) -> usize {
        self.list.len().div_ceil(32) * 4
    }
}

/// The number of cells in each row, a nibble each.
fn row_counts(cells: Cells) -> u16 {
    let pairs = cells - (cells >> 1 & 0x5555);
    (pairs & 0x3333) + (pairs >> 2 & 0x3333)
}
