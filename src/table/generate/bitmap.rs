//! Bitmaps over the orders of the tiles.
//!
//! The leading Lehmer digits of an order choose a row, and the trailing ones a column. Only one parity of order is
//! reachable for a given blank, which fixes the last free digit, so a column stands for two consecutive ranks.

use std::{collections::TryReserveError, ops::Range};

use crate::puzzle::rank::{self, FACTORIAL};

pub struct Shape {
    pub tiles: usize,
    /// How many digits choose the column.
    trailing: usize,
    row_words: usize,
    /// The sum of each row's digits, whose parity is the parity they give the order.
    row_digits: Vec<u32>,
}

/// A weighted sum of an order's Lehmer digits, tabulated so that it costs no division.
pub struct DigitSum {
    by_row: Vec<u32>,
    /// For each parity of the trailing digits.
    by_column: [Vec<u32>; 2],
}

impl Shape {
    pub fn new(tiles: usize) -> Shape {
        let trailing = tiles * 2 / 3;
        let row_words = (FACTORIAL[trailing] as usize / 2).div_ceil(64);
        Shape { tiles, trailing, row_words, row_digits: sums(tiles, 0..tiles - trailing, 0, &|_| 1) }
    }

    pub fn rows(&self) -> Range<usize> {
        0..self.row_digits.len()
    }

    pub fn empty_bitmap(&self) -> Result<Vec<u64>, TryReserveError> {
        let words = self.rows().len() * self.row_words;
        let mut bitmap = Vec::new();
        bitmap.try_reserve_exact(words)?;
        bitmap.resize(words, 0);
        Ok(bitmap)
    }

    /// The bit that stands for an order of the tiles `0..tiles`.
    pub fn bit(&self, order: &[u8]) -> u32 {
        let (rank, row_ranks) = (rank::rank(order.iter().copied()), FACTORIAL[self.trailing]);
        rank / row_ranks * self.row_words as u32 * 64 + rank % row_ranks / 2
    }

    /// `constant` plus each digit times the `weight` of its place.
    pub fn digit_sum(&self, constant: u32, weight: impl Fn(usize) -> u32) -> DigitSum {
        let leading = self.tiles - self.trailing;
        let trailing_digits = sums(self.tiles, leading..self.tiles, 0, &|_| 1);
        let mut by_column = [vec![0; self.row_words * 64], vec![0; self.row_words * 64]];
        for (rank, sum) in sums(self.tiles, leading..self.tiles, 0, &weight).into_iter().enumerate() {
            by_column[trailing_digits[rank] as usize % 2][rank / 2] = sum;
        }
        DigitSum { by_row: sums(self.tiles, 0..leading, constant, &weight), by_column }
    }

    /// Calls `visit` with the index and the digit sum of each set bit in `rows`, whose orders have this parity.
    #[inline]
    pub fn for_each_set(
        &self,
        bitmap: &[u64],
        parity: u32,
        rows: Range<usize>,
        sum: &DigitSum,
        mut visit: impl FnMut(u32, u32),
    ) {
        for row in rows {
            let first_word = row * self.row_words;
            let words = &bitmap[first_word..first_word + self.row_words];
            let row_sum = sum.by_row[row];
            let (column_sums, _) = sum.by_column[(parity ^ self.row_digits[row]) as usize % 2].as_chunks::<64>();
            for (index, (&word, column_sums)) in words.iter().zip(column_sums).enumerate() {
                let mut bits = word;
                while bits != 0 {
                    let bit = bits.trailing_zeros();
                    visit((first_word + index) as u32 * 64 + bit, row_sum + column_sums[bit as usize]);
                    bits &= bits - 1;
                }
            }
        }
    }
}

impl DigitSum {
    /// The rows whose sums start within `range`. The sum must ascend with the row.
    pub fn rows_within(&self, range: Range<usize>) -> Range<usize> {
        let first_from = |bound: usize| self.by_row.partition_point(|&sum| (sum as usize) < bound);
        first_from(range.start)..first_from(range.end)
    }
}

/// The weighted sum for every value of the digits in `places`, in rank order.
fn sums(tiles: usize, places: Range<usize>, constant: u32, weight: &dyn Fn(usize) -> u32) -> Vec<u32> {
    places.fold(vec![constant], |sums, place| {
        let (radix, weight) = ((tiles - place) as u32, weight(place));
        sums.iter().flat_map(|&sum| (0..radix).map(move |digit| sum + digit * weight)).collect()
    })
}
