//! A plane is the set of cells that a pattern's tiles take, and the region of free cells that holds the blank.

use super::{
    geometry::{self, Cells, Geometry, MAX_CELLS},
    orders,
};
use crate::{
    base::memory::{self, Memory},
    error::TableError,
};

#[derive(Clone, Copy)]
pub struct Plane {
    pub taken: Cells,
    pub region: Cells,
}

/// The most cells in the first half of a board, and the most sets of those in the second.
pub const HALF: usize = MAX_CELLS.div_ceil(2);
const SECOND_HALVES: usize = 1 << (MAX_CELLS - HALF);

/// 4x4 is cut in the middle, and so uses little of the processor's cache. Every other shape is cut after [`HALF`].
pub const FIFTEEN_HALF: usize = 8;

/// For the first half of a set of cells, its place among those with as many cells.
static PLACES: [u16; 1 << HALF] = {
    let (mut places, mut counts, mut half) = ([0; _], [0; HALF + 1], 0_usize);
    while half < places.len() {
        places[half] = counts[half.count_ones() as usize];
        counts[half.count_ones() as usize] += 1;
        half += 1;
    }
    places
};

/// One set's planes: the first one's number, above three bits for each domino that count off its region.
///
/// The search reads one at every lookup, so they are kept small. Two cells that touch are never in different regions,
/// so the board is laid with dominoes, along a path that runs to and fro through its rows.
pub type Regions = [u8; 8];

pub const DOMINO_BITS: usize = 3 * HALF;

/// Where a set's regions have a cell's bits.
pub fn domino(geometry: Geometry, cell: usize) -> u8 {
    let ((row, column), columns) = (geometry.shape.row_and_column(cell), geometry.shape.columns());
    (3 * ((row * columns + if row % 2 == 0 { column } else { columns - 1 - column }) / 2)) as u8
}

/// Every plane for one number of tiles on one shape.
///
/// They are sorted by the number of tiles in each row. A sideways move keeps those, so its bit is seldom far away.
pub struct Planes {
    pub geometry: Geometry,
    pub tiles: usize,
    pub count: usize,
    /// For the second half of a set of cells, where the sets with that half start in `sets`.
    starts: Box<[u32; SECOND_HALVES]>,
    sets: Memory,
}

/// Finds a set's planes.
#[derive(Clone, Copy)]
pub struct Sets<'a> {
    starts: &'a [u32; SECOND_HALVES],
    /// In the order of their cells, as numbers.
    pub sets: &'a [Regions],
    half: usize,
}

impl<'a> Sets<'a> {
    /// Giving the cut again, as a constant, spares the search some work.
    #[inline(always)]
    pub fn cut_after(self, half: usize) -> Sets<'a> {
        debug_assert_eq!(half, self.half);
        Sets { half, ..self }
    }

    #[inline(always)]
    pub fn regions(self, taken: Cells) -> &'a Regions {
        let start = self.starts[(taken as usize >> self.half) % SECOND_HALVES] as usize;
        let place = usize::from(PLACES[taken as usize % (1 << self.half) % PLACES.len()]);
        &self.sets[start + place]
    }
}

/// The number of the plane that has the blank on this domino.
#[inline(always)]
pub fn number(regions: &Regions, domino: u8) -> usize {
    let regions = u64::from_le_bytes(*regions);
    ((regions >> DOMINO_BITS) + (regions.wrapping_shr(domino.into()) & 7)) as usize
}

impl Planes {
    pub fn new(geometry: Geometry, tiles: usize) -> Result<Planes, TableError> {
        let len = set_count(geometry, tiles);
        let sets =
            memory::zeroed(len * size_of::<Regions>()).ok_or(TableError::OutOfMemory { shape: geometry.shape })?;
        let mut planes = Planes { geometry, tiles, count: 0, starts: Box::new([0; _]), sets };
        let (half, mut sorted) = (planes.sets().half, Vec::with_capacity(len));
        for (index, taken) in (0..).zip(sets_of(geometry, tiles)) {
            if PLACES[taken as usize % (1 << half)] == 0 {
                planes.starts[(taken >> half) as usize] = index;
            }
            sorted.push((row_counts(geometry, taken), taken, index));
        }
        sorted.sort_unstable();

        let dominoes: [u8; MAX_CELLS] = std::array::from_fn(|cell| domino(geometry, cell));
        for (_, taken, index) in sorted {
            let mut entry = (planes.count as u64) << DOMINO_BITS;
            for (number, region) in (0..).zip(regions(geometry, taken)) {
                assert!(number < 8, "no pattern is large enough to leave more regions");
                // The first region is most often the largest, and needs no bits set.
                geometry::members(if number > 0 { region } else { 0 })
                    .for_each(|cell| entry |= number << dominoes[cell]);
                planes.count += 1;
            }
            planes.sets.as_chunks_mut().0[index as usize] = entry.to_le_bytes();
        }
        Ok(planes)
    }

    /// The most bytes that making them takes.
    pub fn memory(geometry: Geometry, tiles: usize) -> usize {
        let per_set = size_of::<Regions>() + size_of::<(u64, Cells, u32)>();
        size_of::<[u32; SECOND_HALVES]>() + set_count(geometry, tiles) * per_set
    }

    pub fn sets(&self) -> Sets<'_> {
        let half = if self.geometry.is_fifteen() { FIFTEEN_HALF } else { HALF };
        Sets { starts: &self.starts, sets: self.sets.as_chunks().0, half }
    }

    /// The number of the plane with the blank in this cell.
    #[inline]
    pub fn number(&self, taken: Cells, blank: usize) -> usize {
        number(self.sets().regions(taken), domino(self.geometry, blank))
    }

    /// Every plane, by its number.
    pub fn list(&self) -> Vec<Plane> {
        let mut list = vec![Plane { taken: 0, region: 0 }; self.count];
        for taken in sets_of(self.geometry, self.tiles) {
            for region in regions(self.geometry, taken) {
                list[self.number(taken, region.trailing_zeros() as usize)] = Plane { taken, region };
            }
        }
        list
    }

    /// The bytes of a table's row, which has a bit for each plane, in whole 32-bit words.
    pub fn row_len(&self) -> usize {
        self.count.div_ceil(32) * 4
    }

    pub fn table_len(&self) -> usize {
        orders::count(self.tiles) * self.row_len()
    }

    /// The entries of a table.
    pub fn states(&self) -> u64 {
        self.count as u64 * orders::count(self.tiles) as u64
    }
}

/// The ways to choose the cells for this many tiles.
pub fn set_count(geometry: Geometry, tiles: usize) -> usize {
    (0..tiles).fold(1, |ways, chosen| ways * (geometry.shape.cells() - chosen) / (chosen + 1))
}

/// Every set of this many cells, in ascending order, by Gosper's rule for the next number with as many bits.
pub fn sets_of(geometry: Geometry, tiles: usize) -> impl Iterator<Item = Cells> {
    let next = |&set: &Cells| {
        let carried = set + (1 << set.trailing_zeros());
        Some(carried | (set ^ carried) >> 2 >> set.trailing_zeros())
    };
    std::iter::successors(Some((1 << tiles) - 1), next).take_while(move |&set| set <= geometry.all)
}

/// The regions of the free cells, in the order of their first cells.
fn regions(geometry: Geometry, taken: Cells) -> impl Iterator<Item = Cells> {
    let mut free = geometry.all & !taken;
    std::iter::from_fn(move || {
        let region = geometry.region(taken, geometry::members(free).next()?);
        free &= !region;
        Some(region)
    })
}

/// The number of cells in each row, a nibble each, with the bottom row's highest.
fn row_counts(geometry: Geometry, cells: Cells) -> u64 {
    let columns = geometry.shape.columns();
    let count = |row: usize| u64::from((cells >> (row * columns) & ((1 << columns) - 1)).count_ones()) << (4 * row);
    (0..geometry.shape.rows()).map(count).sum()
}
