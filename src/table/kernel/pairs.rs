//! Ranks starts that each have a goal of their own. The cell of the goal's blank chooses the table and the turn, and
//! the goal's other cells choose the renaming.

use super::{
    ranks::{are_permutations, group, transpose, write_ranks},
    vector::{self, LANE, Vector, WIDEST},
};
use crate::puzzle::{Board, Frame, MAX_CELLS, Size, rank};

/// The frames for a goal's blank in each cell.
#[derive(Clone)]
pub struct Frames {
    size: Size,
    /// By the blank's cell: for each of the table's cells, the user's cell that lands there.
    sources: [[u8; LANE]; MAX_CELLS],
    /// By a cell of the goal, and then by the blank's: the table's name for the tile in that cell.
    names: [[u8; LANE]; MAX_CELLS],
}

impl Frames {
    /// `frame_for` gets one goal with the blank in each cell. Where it has no frame, ranks are meaningless.
    pub fn new(size: Size, mut frame_for: impl FnMut(&Board) -> Option<Frame>) -> Frames {
        let mut frames = Frames { size, sources: Default::default(), names: Default::default() };
        for blank in 0..size.cells() {
            let goal = Board::in_order(size, blank);
            let Some(frame) = frame_for(&goal) else { continue };
            frames.sources[blank] = frame.source;
            for (names, &tile) in frames.names.iter_mut().zip(goal.cells()) {
                names[blank] = frame.names[usize::from(tile)];
            }
        }
        frames
    }

    /// Whether there is a frame for the goals with the blank in this cell.
    pub fn has(&self, blank: usize) -> bool {
        self.sources.get(blank).is_some_and(|source| *source != [0; LANE])
    }

    pub(super) fn rank_scalar(&self, done: usize, cells: &[u8], ranks: &mut [u32], blanks: &mut [u8]) -> usize {
        let len = self.size.cells();
        let pairs = cells.chunks_exact(2 * len).map(|pair| pair.split_at(len)).enumerate().take(ranks.len()).skip(done);
        let valid = pairs.take_while(|(_, (start, goal))| rank::is_permutation(start) && rank::is_permutation(goal));
        let ranked = valid.map(|(index, (start, goal))| {
            let (blank, mut names) = (rank::blank(goal), [0; LANE]);
            goal.iter().zip(&self.names).for_each(|(&tile, name)| names[usize::from(tile)] = name[blank]);
            let turned = self.sources[blank][..len].iter().map(|&source| start[usize::from(source)]);
            (ranks[index], blanks[index]) = (rank::rank(turned.map(|tile| names[usize::from(tile)])), blank as u8);
        });
        ranked.count()
    }
}

pub struct RankPairs<'a> {
    pub frames: &'a Frames,
    pub cells: &'a [u8],
    pub ranks: &'a mut [u32],
    pub blanks: &'a mut [u8],
}

impl vector::Algorithm for RankPairs<'_> {
    #[inline(always)]
    fn run<V: Vector>(self) -> usize {
        if self.frames.size.cells() == 9 { self.rank_groups::<V, 9>() } else { 0 }
    }
}

impl RankPairs<'_> {
    #[inline(always)]
    fn rank_groups<V: Vector, const N: usize>(self) -> usize {
        let (zero, mut done, mut padded) = (V::splat(0), 0, [0; 2 * WIDEST * LANE]);
        for (ranks, blanks) in self.ranks.chunks_exact_mut(V::BYTES).zip(self.blanks.chunks_exact_mut(V::BYTES)) {
            let pairs = group(&self.cells[done * 2 * N..], V::BYTES * 2 * N + LANE, &mut padded);
            let (start, goal) = (transpose::<V, N>(pairs, 2 * N), transpose::<V, N>(&pairs[N..], 2 * N));
            if !are_permutations(&start) || !are_permutations(&goal) {
                break;
            }
            let mut blank = zero;
            for (cell, tiles) in goal.iter().enumerate() {
                blank = blank.or(tiles.equal(zero).and(V::splat(cell as u8)));
            }
            let mut renamed = [zero; N];
            for (&goal_tiles, names) in goal.iter().zip(&self.frames.names) {
                let name = V::table(names).pick(blank);
                for cell in 0..N {
                    renamed[cell] = renamed[cell].or(start[cell].equal(goal_tiles).and(name));
                }
            }
            let mut turned = [zero; N];
            for (goal_tiles, source) in goal.iter().zip(&self.frames.sources) {
                let blank_is_here = goal_tiles.equal(zero);
                for cell in 0..N {
                    turned[cell] = turned[cell].or(renamed[usize::from(source[cell])].and(blank_is_here));
                }
            }
            write_ranks(&turned, ranks);
            blank.store(blanks);
            done += V::BYTES;
        }
        done
    }
}
