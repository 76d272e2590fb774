//! The few byte-wise operations that the vector algorithms are written in.

#![allow(dead_code, reason = "some targets have no vectors, and only `cli` unpacks text")]

/// The bytes in a lane. Shuffles and interleaves stay within their lane.
pub const LANE: usize = 16;

/// The most bytes in any vector.
pub const WIDEST: usize = 2 * LANE;

/// Work that is written once for every instruction set.
pub trait Algorithm {
    /// Must be `#[inline(always)]`, like all that it calls, to be compiled for the caller's instruction set.
    fn run<V: Vector>(self) -> usize;
}

/// One or more lanes of bytes. Loads and stores panic if their slice is too short.
///
/// Each implementation is private to its module, which hands it only to algorithms on a processor that has it.
pub trait Vector: Copy {
    const BYTES: usize;

    fn splat(byte: u8) -> Self;
    fn load(bytes: &[u8]) -> Self;
    /// Loads each lane from `gap` bytes after the one before.
    fn load_lanes(bytes: &[u8], gap: usize) -> Self;
    fn store(self, bytes: &mut [u8]);

    fn add(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn and_not(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    /// 0xFF where equal, else 0.
    fn equal(self, other: Self) -> Self;
    /// 0xFF where greater, else 0. Only for bytes below 128.
    fn greater(self, other: Self) -> Self;
    /// The bytes of `self` at these indices. An index of 16 or more gives any byte.
    fn pick(self, indices: Self) -> Self;
    /// The bytes of both in turn: from their lanes' first halves, and from the second halves.
    fn interleave(self, other: Self) -> [Self; 2];
    fn is_zero(self) -> bool;
    /// Reads each four bytes as a number whose last three digits have these radices, below 128, and stores the four
    /// numbers of each lane 16 places after those of the lane before. Any two digits must stay below 2^15.
    fn store_numbers(self, radices: [u8; 3], numbers: &mut [u32]);

    /// The same 16 bytes in every lane.
    #[inline(always)]
    fn table(bytes: &[u8; LANE]) -> Self {
        Self::load_lanes(bytes, 0)
    }
}
