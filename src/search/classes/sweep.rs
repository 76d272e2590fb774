//! The reverse breadth-first search over a picture's arrangements.
//!
//! An arrangement is the blank's cell and the order of the tiles' classes. Each cell has bitmaps over the orders. A
//! sideways move keeps the order, so it is an OR of words. A move up or down is a [`Rotation`] of each bit.

use std::{
    iter,
    num::NonZeroUsize,
    ops::Range,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use super::{orders::Orders, picture::Picture, rotation::Rotation};
use crate::{
    base::{
        allowance::{Allowance, Reservation},
        cpu, parallel,
    },
    error::{Error, TableError},
    puzzle::Metric,
};

/// The arrangements that move sideways between two reports, and the words that do so together.
const STRETCH: usize = 1 << 25;
const WORDS: usize = 256;
/// With fewer arrangements to a row of the blank, threads take longer to start than they save.
const THREADED: usize = 1 << 19;

/// The bitmaps for one cell of the blank.
struct Plane {
    seen: Vec<u64>,
    latest: Vec<u64>,
    /// Those of the latest that are to move up and down. One that came by a slide along its column need not.
    turning: Vec<u64>,
    /// Where those moves lead.
    next: Vec<u64>,
}

pub struct Sweep {
    width: usize,
    is_mtm: bool,
    planes: Vec<Plane>,
    /// For the step between each cell and the one below it.
    rotations: Vec<Rotation>,
    threads: NonZeroUsize,
    _room: Vec<Reservation>,
}

/// It gets the arrangements that are new, or 0 for a sign of life.
pub type Tally<'a> = dyn FnMut(u64) -> Result<(), Error> + 'a;

impl Sweep {
    /// It is one depth short of the goals.
    pub fn new(
        picture: &Picture,
        orders: &Orders,
        memory: &Allowance,
        threads: NonZeroUsize,
        tally: &mut Tally<'_>,
    ) -> Result<Sweep, Error> {
        let (shape, len) = (picture.shape, orders.len().div_ceil(64));
        let reserve = |bytes| memory.reserve(bytes).ok_or(TableError::OutOfMemory { shape });
        let (mut room, mut rotations) = (vec![reserve(len.saturating_mul(32 * shape.cells()))?], Vec::new());
        for cell in 0..shape.cells() - shape.columns() {
            rotations.push(Rotation::new(orders, cell, shape.columns()));
            room.push(reserve(rotations[cell].bytes())?);
            tally(0)?;
        }
        let bitmap = || {
            let mut words = Vec::new();
            words.try_reserve_exact(len).or(Err(TableError::OutOfMemory { shape }))?;
            words.resize(len, 0);
            Ok::<_, TableError>(words)
        };
        let plane = |blank: usize| {
            let mut plane = Plane { seen: bitmap()?, latest: bitmap()?, turning: bitmap()?, next: bitmap()? };
            if picture.classes[blank] == picture.blank {
                let tiles = picture.classes[..blank].iter().chain(&picture.classes[blank + 1..]);
                let goal = orders.rank(tiles.map(|&class| usize::from(class) - 1));
                plane.next[goal as usize / 64] = 1 << (goal % 64);
            }
            Ok(plane)
        };
        let planes = (0..picture.shape.cells()).map(plane).collect::<Result<_, TableError>>()?;
        let threads = if orders.len() * shape.columns() < THREADED { NonZeroUsize::MIN } else { threads };
        Ok(Sweep {
            width: shape.columns(),
            is_mtm: picture.metric == Metric::Mtm,
            planes,
            rotations,
            threads,
            _room: room,
        })
    }

    /// Calls `each` at every depth, and gives the number of arrangements at each.
    pub fn run(mut self, tally: &mut Tally<'_>, mut each: impl FnMut(&Sweep, usize)) -> Result<Vec<u64>, Error> {
        let (words, stretch) = (self.planes[0].seen.len(), STRETCH / 64 / self.planes.len());
        let stretches = (0..words).step_by(stretch).map(|first| first..words.min(first + stretch));
        let mut histogram = Vec::new();
        loop {
            let mut found = 0;
            for words in stretches.clone() {
                let new = self.move_sideways(words, histogram.is_empty());
                found += new;
                tally(new)?;
            }
            if found == 0 {
                return Ok(histogram);
            }
            each(&self, histogram.len());
            histogram.push(found);
            let gaps = 0..self.rotations.len() / self.width;
            for (gap, is_down) in gaps.clone().map(|gap| (gap, true)).chain(gaps.rev().map(|gap| (gap, false))) {
                self.cross(gap, is_down);
                tally(0)?;
            }
        }
    }

    /// Marks the latest arrangements with their depth modulo 3, in entries of two bits that start as 3.
    pub fn write(&self, entries: &mut [u8], depth: usize) {
        let (cells, change) = (self.planes.len(), 3 ^ (depth % 3) as u8);
        parallel::for_each(self.threads, entries.chunks_mut(WORDS * 16 * cells).enumerate(), |(part, entries)| {
            for (blank, plane) in self.planes.iter().enumerate() {
                for (at, &word) in plane.latest.iter().skip(part * WORDS).take(WORDS).enumerate() {
                    for index in bits(word).map(|bit| (at * 64 + bit) * cells + blank) {
                        entries[index / 4] ^= change << (index % 4 * 2);
                    }
                }
            }
        });
    }

    /// The blank's cell and the order's rank of each of the latest arrangements.
    pub fn latest(&self) -> impl Iterator<Item = (usize, u32)> {
        self.planes.iter().enumerate().flat_map(|(blank, plane)| {
            (0..)
                .zip(&plane.latest)
                .flat_map(move |(at, &word)| bits(word).map(move |bit| (blank, at * 64 + bit as u32)))
        })
    }

    /// Steps over the gap below a row. In slides, what has just come to that row goes on too.
    fn cross(&mut self, gap: usize, is_down: bool) {
        let (upper, lower) = self.planes[gap * self.width..][..2 * self.width].split_at_mut(self.width);
        let ((from, to), goes_on) =
            (if is_down { (upper, lower) } else { (lower, upper) }, u64::MAX * u64::from(self.is_mtm));
        parallel::for_each(
            self.threads,
            from.iter().zip(to).zip(&self.rotations[gap * self.width..]),
            |((from, to), it)| {
                let (mut step, next) = (it.stepper(is_down), &mut to.next[..]);
                cpu::widest(
                    #[inline(always)]
                    || {
                        for (at, ((turning, come), seen)) in
                            from.turning.iter().zip(&from.next).zip(&from.seen).enumerate()
                        {
                            for bit in bits(turning | come & !seen & goes_on) {
                                let order = step((at * 64 + bit) as u32);
                                next[order as usize / 64] |= 1 << (order % 64);
                            }
                        }
                    },
                );
            },
        );
    }

    /// Completes the next depth, makes it the latest, and counts it.
    fn move_sideways(&mut self, words: Range<usize>, is_first: bool) -> u64 {
        let (found, is_mtm, skips) = (AtomicU64::new(0), self.is_mtm, u64::MAX * u64::from(self.is_mtm && !is_first));
        let or = |sum: &mut [u64; WORDS], words: &[u64]| sum.iter_mut().zip(words).for_each(|(sum, word)| *sum |= word);
        parallel::for_each(self.threads, self.planes.chunks_mut(self.width), |row| {
            for words in words.clone().step_by(WORDS).map(|first| first..words.end.min(first + WORDS)) {
                // In slides it is the whole row's, and else the left neighbour's.
                let (mut beside, mut count) = ([0; WORDS], 0);
                row.iter().filter(|_| is_mtm).for_each(|plane| or(&mut beside, &plane.latest[words.clone()]));
                for column in 0..row.len() {
                    let mut sideways = beside;
                    if !is_mtm {
                        row.get(column + 1).inspect(|right| or(&mut sideways, &right.latest[words.clone()]));
                        beside[..words.len()].copy_from_slice(&row[column].latest[words.clone()]);
                    }
                    let Plane { seen, latest, turning, next } = &mut row[column];
                    let [seen, latest, turning, next] = [seen, latest, turning, next].map(|it| &mut it[words.clone()]);
                    cpu::widest(
                        #[inline(always)]
                        || {
                            for at in 0..words.len().min(WORDS) {
                                latest[at] = (next[at] | sideways[at]) & !seen[at];
                                turning[at] = latest[at] & !(std::mem::take(&mut next[at]) & skips);
                                seen[at] |= latest[at];
                                count += u64::from(latest[at].count_ones());
                            }
                        },
                    );
                }
                found.fetch_add(count, Relaxed);
            }
        });
        found.into_inner()
    }
}

#[inline(always)]
fn bits(word: u64) -> impl Iterator<Item = usize> {
    let without_lowest = |&word: &u64| Some(word & word.wrapping_sub(1));
    iter::successors(Some(word), without_lowest)
        .take_while(|&word| word != 0)
        .map(|word| word.trailing_zeros() as usize)
}
