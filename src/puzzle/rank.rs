//! Lexicographic (Lehmer) ranks of permutations of `0..n`.

/// The most cells that a board with a rank, and so a full table, can have.
pub const MAX_CELLS: usize = 12;

pub const FACTORIAL: [u32; MAX_CELLS + 1] =
    [1, 1, 2, 6, 24, 120, 720, 5_040, 40_320, 362_880, 3_628_800, 39_916_800, 479_001_600];

/// Nibble `v` holds `v`.
const ASCENDING: u64 = 0xFEDC_BA98_7654_3210;

/// Calls `work` on the cells, with a length that the compiler knows for the 8-puzzle, so that its loops unroll.
#[inline(always)]
pub fn unrolled<C, T>(cells: &[C], mut work: impl FnMut(&[C]) -> T) -> T {
    match <&[C; 9]>::try_from(cells) {
        Ok(nine) => work(nine),
        Err(_) => work(cells),
    }
}

#[inline(always)]
pub fn is_permutation(values: &[u8]) -> bool {
    // A load is cheaper than a shift by a value that must be bounded first.
    static BITS: [u16; 256] = {
        let (mut bits, mut value) = ([0; 256], 0);
        while value < u16::BITS as usize {
            bits[value] = 1 << value;
            value += 1;
        }
        bits
    };
    values.iter().fold(0, |seen, &value| seen | BITS[usize::from(value)]) == ((1_u32 << values.len()) - 1) as u16
}

/// The index of the 0 in a permutation.
#[inline(always)]
pub fn blank<T: Copy + Into<u16>>(values: &[T]) -> usize {
    // No early exit: on shuffled boards that branch would be mispredicted.
    let masked = |(index, &value): (u16, &T)| index & u16::from(value.into() == 0).wrapping_neg();
    (0..).zip(values).map(masked).fold(0, u16::wrapping_add).into()
}

/// The rank of a permutation.
#[inline(always)]
pub fn rank(values: impl ExactSizeIterator<Item = u8>) -> u32 {
    // Nibble `v` counts the unused values below `v`. Unlike a popcount, this is fast on every processor.
    let mut unused_below = ASCENDING;
    let mut rank = 0;
    let len = values.len();
    for (place, value) in values.enumerate() {
        let shift = 4 * u32::from(value & 15);
        rank = rank * (len - place) as u32 + (unused_below >> shift & 15) as u32;
        unused_below -= 0x1111_1111_1111_1110 << shift;
    }
    rank
}

/// Writes the permutation of `0..values.len()` that has this rank.
pub fn unrank(mut rank: u32, values: &mut [u8]) {
    let mut unused = ASCENDING;
    for (value, weight) in values.iter_mut().rev().zip(FACTORIAL).rev() {
        let shift = 4 * (rank / weight);
        rank %= weight;
        *value = (unused >> shift & 15) as u8;
        let below = (1 << shift) - 1;
        unused = unused & below | unused >> 4 & !below;
    }
}
