use std::{fmt, sync::OnceLock};

use super::set::Tablebase;
use crate::{
    kernel::{Frames, Kernel},
    puzzle::{Board, MAX_CELLS, Size},
    solve::{Error, Solver, solver::BLOCK},
    table::Payload,
};

/// Fewer pairs are done before the vector kernel is set up.
const FEWEST_FOR_VECTORS: usize = 16;

/// Answers starts that each have a goal of their own. Threads can share it.
///
/// ```
/// use tilebase::{Size, Tablebase};
///
/// let pair = [[2, 8, 3, 1, 6, 4, 7, 0, 5], [1, 2, 3, 8, 0, 4, 7, 6, 5]];
/// let mut distances = [0];
/// Tablebase::default().pairs(Size::EIGHT_PUZZLE).distances(pair.as_flattened(), &mut distances)?;
/// assert_eq!(distances, [5]);
/// # Ok::<(), tilebase::Error>(())
/// ```
pub struct Pairs<'a> {
    tablebase: &'a Tablebase,
    size: Size,
    /// By the cell of the goal's blank. Each is found on first use, since that may generate a table.
    solvers: [OnceLock<Solver<'a>>; MAX_CELLS],
    vectors: OnceLock<Vectors<'a>>,
}

/// What the vector kernel needs to answer 3x3 pairs.
pub struct Vectors<'a> {
    frames: Frames,
    /// By the cell of the goal's blank, and empty where no table serves.
    entries: [&'a [u8]; 16],
}

impl Tablebase {
    /// For batches of starts and goals of one size.
    pub fn pairs(&self, size: Size) -> Pairs<'_> {
        Pairs { tablebase: self, size, solvers: Default::default(), vectors: OnceLock::new() }
    }
}

impl<'a> Pairs<'a> {
    /// Like [`Tablebase::solver`], and faster from the second goal on.
    ///
    /// # Errors
    ///
    /// Those of [`Tablebase::solver`].
    #[inline]
    pub fn solver(&self, goal: &Board) -> Result<Solver<'a>, Error> {
        let Some(slot) = self.solvers.get(goal.blank()).filter(|_| goal.size() == self.size) else {
            return self.tablebase.solver(goal);
        };
        let Some(mut solver) = slot.get().cloned() else {
            let solver = self.tablebase.solver(goal)?;
            slot.get_or_init(|| solver.clone());
            return Ok(solver);
        };
        solver.set_goal(goal)?;
        Ok(solver)
    }

    /// Validates and answers a batch in which the cells of each start are followed by those of its goal. Unsolvable
    /// is -1.
    ///
    /// # Errors
    ///
    /// Those of [`Solver::distances`], with pairs counted in place of boards, and those of [`Tablebase::solver`].
    pub fn distances(&self, cells: &[u8], distances: &mut [i8]) -> Result<(), Error> {
        self.distances_by(Kernel::best(), cells, distances)
    }

    /// For the project's own tests; not part of the API.
    #[doc(hidden)]
    pub fn distances_by(&self, kernel: Kernel, cells: &[u8], distances: &mut [i8]) -> Result<(), Error> {
        pair_distances(self.size, |goal| self.solver(goal), || self.vectors(), kernel, cells, distances)
    }

    fn vectors(&self) -> &Vectors<'a> {
        let table = |blank| Some(self.solver(&Board::in_order(self.size, blank)).ok()?.payload);
        self.vectors.get_or_init(|| Vectors::new(Vectors::frames(|goal| self.solver(goal)), table))
    }
}

/// [`Pairs::distances`], with the solvers that `solver` gives.
pub fn pair_distances<'a: 'v, 'v>(
    size: Size,
    solver: impl Fn(&Board) -> Result<Solver<'a>, Error>,
    vectors: impl FnOnce() -> &'v Vectors<'a>,
    kernel: Kernel,
    cells: &[u8],
    distances: &mut [i8],
) -> Result<(), Error> {
    let pair_len = 2 * size.cells();
    let expected = distances.len().saturating_mul(pair_len);
    if cells.len() != expected {
        return Err(Error::BatchLength { expected, found: cells.len() });
    }
    let has_vectors = size == Size::EIGHT_PUZZLE && distances.len() >= FEWEST_FOR_VECTORS;
    let done = if has_vectors { vectors().distances(kernel, cells, distances) } else { 0 };
    let rest = cells[done * pair_len..].chunks_exact(pair_len).zip(&mut distances[done..]);
    for (index, (pair, distance)) in (done..).zip(rest) {
        let board = |cells| Board::new(size, cells).map_err(|cause| Error::BadBoard { index, cause });
        let (start, goal) = pair.split_at(size.cells());
        let start = board(start)?;
        *distance = solver(&board(goal)?)?.distance(&start)?.map_or(-1, u8::cast_signed);
    }
    Ok(())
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
    fn distances(&self, kernel: Kernel, cells: &[u8], distances: &mut [i8]) -> usize {
        let (mut ranks, mut blanks) = ([0; BLOCK], [0; BLOCK]);
        let mut done = 0;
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

impl fmt::Debug for Pairs<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pairs").field("size", &self.size).finish_non_exhaustive()
    }
}
