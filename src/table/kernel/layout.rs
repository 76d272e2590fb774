//! Copies cells out of records that differ only in their cells, each of which is one byte.

use super::vector::{self, LANE, Vector, WIDEST};

/// One record's bytes, and which of them are cells.
#[derive(Clone, Debug)]
pub struct Pattern {
    /// The record, with `0` for each cell, so that an XOR leaves each digit's value.
    template: Vec<u8>,
    /// 0xFF where a byte must equal the template's, and 0 at a cell.
    fixed: Vec<u8>,
    offsets: Vec<usize>,
    /// The byte that is the blank, besides `0`.
    blank: u8,
}

impl Pattern {
    /// `offsets` must ascend.
    pub fn new(record: &[u8], offsets: &[usize], blank: u8) -> Pattern {
        let (mut template, mut fixed) = (record.to_vec(), vec![0xFF; record.len()]);
        for &offset in offsets {
            (template[offset], fixed[offset]) = (b'0', 0);
        }
        Pattern { template, fixed, offsets: offsets.to_vec(), blank }
    }

    /// The bytes in a record.
    pub fn stride(&self) -> usize {
        self.template.len()
    }

    /// The cells in a record.
    pub fn cells(&self) -> usize {
        self.offsets.len()
    }

    /// Copies the cells out if `record` fits. A byte that is no digit or blank gives a value of 10 or more.
    fn unpack(&self, record: &[u8], cells: &mut [u8]) -> bool {
        let bytes = record.iter().zip(&self.template).zip(&self.fixed);
        for (cell, &at) in cells.iter_mut().zip(&self.offsets) {
            *cell = if record[at] == self.blank { 0 } else { record[at] ^ b'0' };
        }
        bytes.fold(0, |all, ((byte, expected), fixed)| all | (byte ^ expected) & fixed) == 0
    }
}

/// A pattern repeated over a group of records that fills a whole number of vectors.
#[derive(Clone, Debug)]
pub struct Layout {
    pattern: Pattern,
    stretches: Vec<Stretch>,
}

/// The pattern over as many bytes as the widest vector has.
#[derive(Clone, Debug)]
#[repr(C, align(32))]
struct Stretch {
    template: [u8; WIDEST],
    fixed: [u8; WIDEST],
    /// For each lane, the indices that move its cells to its front.
    picks: [u8; WIDEST],
    /// For each lane, the number of the group's cells before its own.
    targets: [u16; WIDEST / LANE],
}

/// The most cells in a record: two boards that are packed.
const MAX_RECORD_CELLS: usize = 20;

impl Layout {
    /// The room to leave past the last record's cells, for every group to take the vector path.
    pub const SLACK: usize = TARGET_MASK + LANE;

    /// Repeats a pattern of at most 20 cells.
    pub fn new(pattern: Pattern) -> Layout {
        assert!(pattern.cells() <= MAX_RECORD_CELLS);
        let (template, fixed) = (pattern.template.repeat(WIDEST), pattern.fixed.repeat(WIDEST));
        let mut cells = 0;
        let stretch = |(&template, &fixed): (&[u8; WIDEST], &[u8; WIDEST])| {
            let mut stretch = Stretch { template, fixed, picks: [0; WIDEST], targets: [0; WIDEST / LANE] };
            for ((fixed, picks), target) in
                fixed.chunks(LANE).zip(stretch.picks.chunks_mut(LANE)).zip(&mut stretch.targets)
            {
                let indices = (0..LANE as u8).filter(|&index| fixed[usize::from(index)] == 0);
                *target = cells;
                cells += picks.iter_mut().zip(indices).map(|(pick, index)| *pick = index).count() as u16;
            }
            stretch
        };
        let stretches = template.as_chunks().0.iter().zip(fixed.as_chunks().0).map(stretch).collect();
        Layout { pattern, stretches }
    }

    /// The pattern of one record.
    pub fn pattern(&self) -> &Pattern {
        &self.pattern
    }

    /// Unpacks the records after the first `done`, and returns their number.
    pub(super) fn unpack_scalar(&self, done: usize, text: &[u8], cells: &mut [u8]) -> usize {
        let pattern = &self.pattern;
        let records = text[done * pattern.stride()..].chunks_exact(pattern.stride());
        let slots = cells[done * pattern.cells()..].chunks_exact_mut(pattern.cells());
        records.zip(slots).map_while(|(record, cells)| pattern.unpack(record, cells).then_some(())).count()
    }
}

pub struct UnpackRecords<'a> {
    pub layout: &'a Layout,
    pub text: &'a [u8],
    pub cells: &'a mut [u8],
}

/// What a group may write to. Masking a target to a power of two proves to the compiler that its store is in bounds.
const TARGET_MASK: usize = (WIDEST * MAX_RECORD_CELLS).next_power_of_two() - 1;

impl vector::Algorithm for UnpackRecords<'_> {
    #[inline(always)]
    fn run<V: Vector>(self) -> usize {
        let Layout { pattern, stretches } = self.layout;
        let blank = V::splat(pattern.blank);
        let mut done = 0;
        for group in self.text.as_chunks::<WIDEST>().0.chunks_exact(stretches.len()) {
            let Some(cells) = self.cells[done * pattern.cells()..].first_chunk_mut::<{ Layout::SLACK }>() else {
                break;
            };
            let mut differences = V::splat(0);
            for (text, stretch) in group.iter().zip(stretches) {
                for at in (0..WIDEST).step_by(V::BYTES) {
                    let text = V::load(&text[at..]);
                    let values = text.xor(V::load(&stretch.template[at..]));
                    differences = differences.or(values.and(V::load(&stretch.fixed[at..])));
                    let mut packed = [0; WIDEST];
                    values.and_not(text.equal(blank)).pick(V::load(&stretch.picks[at..])).store(&mut packed);
                    // Each lane is copied whole, and the next one overwrites what was not a cell.
                    for lane in 0..V::BYTES / LANE {
                        let target = usize::from(stretch.targets[at / LANE + lane]) & TARGET_MASK;
                        cells[target..target + LANE].copy_from_slice(&packed[lane * LANE..][..LANE]);
                    }
                }
            }
            if !differences.is_zero() {
                break;
            }
            done += WIDEST;
        }
        done
    }
}
