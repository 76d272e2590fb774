//! Batches of starts that each have a goal of their own.

use super::{Solver, solver::BLOCK};
use crate::{
    error::Error,
    puzzle::{Board, Size},
    table::{
        kernel::{Frames, Kernel},
        payload::Payload,
    },
};

/// Fewer pairs are done before the vector kernel is set up.
const FEWEST_FOR_VECTORS: usize = 16;

/// What the vector kernel needs to answer 3x3 pairs.
pub struct Vectors<'a> {
    frames: Frames,
    /// By the cell of the goal's blank, and empty where no table serves.
    entries: [&'a [u8]; 16],
}

/// Validates and answers a batch in which the cells of each start are followed by those of its goal, with the solvers
/// that `solver` gives. Unsolvable is -1.
pub fn pair_distances<'a: 'v, 'v>(
    size: Size,
    solver: impl Fn(&Board) -> Result<Solver<'a>, Error>,
    vectors: impl FnOnce() -> &'v Vectors<'a>,
    cells: &[u8],
    distances: &mut [i8],
) -> Result<(), Error> {
    let pair_len = 2 * size.cells();
    let has_vectors = size == Size::EIGHT_PUZZLE && distances.len() >= FEWEST_FOR_VECTORS;
    let done = if has_vectors { vectors().distances(cells, distances) } else { 0 };
    let rest = cells[done * pair_len..].chunks_exact(pair_len).zip(&mut distances[done..]);
    for (index, (pair, distance)) in (done..).zip(rest) {
        let (start, goal) = read_pair(size, pair, index)?;
        *distance = solver(&goal)?.distance(&start)?.map_or(-1, u8::cast_signed);
    }
    Ok(())
}

/// The start and the goal of the pair with this index.
#[inline]
pub fn read_pair(size: Size, pair: &[u8], index: usize) -> Result<(Board, Board), Error> {
    let board = |cells, is_goal| Board::new(size, cells).map_err(|cause| Error::BadBoard { index, is_goal, cause });
    let (start, goal) = pair.split_at(size.cells());
    Ok((board(start, false)?, board(goal, true)?))
}

impl<'a> Vectors<'a> {
    /// The frames into the tables that `solver` gives.
    pub fn frames(solver: impl Fn(&Board) -> Result<Solver<'a>, Error>) -> Frames {
        Frames::new(Size::EIGHT_PUZZLE, |goal| Some(solver(goal).ok()?.frame))
    }

    /// `table` gives the one that the frame for a cell of the goal's blank leads into.
    pub fn new(frames: Frames, table: impl Fn(usize) -> Option<Payload<'a>>) -> Vectors<'a> {
        let entries = |blank: usize| frames.has(blank).then(|| table(blank)?.all().ok())?;
        Vectors { entries: std::array::from_fn(|blank| entries(blank).unwrap_or_default()), frames }
    }

    /// Answers up to a pair that is invalid or that no table serves, and returns the number before it.
    #[inline(never)]
    fn distances(&self, cells: &[u8], distances: &mut [i8]) -> usize {
        let (mut ranks, mut blanks) = ([0; BLOCK], [0; BLOCK]);
        let (kernel, mut done) = (Kernel::best(), 0);
        for slots in distances.chunks_mut(BLOCK) {
            let pairs = &cells[done * 2 * Size::EIGHT_PUZZLE.cells()..];
            let valid = kernel.rank_pairs(&self.frames, pairs, &mut ranks[..slots.len()], &mut blanks[..slots.len()]);
            let places = ranks[..valid].iter().zip(&blanks);
            let entries = places.map_while(|(&rank, blank)| self.entries[usize::from(blank & 15)].get(rank as usize));
            let served = slots.iter_mut().zip(entries).map(|(slot, entry)| *slot = entry.cast_signed()).count();
            done += served;
            if served < slots.len() {
                break;
            }
        }
        done
    }
}
