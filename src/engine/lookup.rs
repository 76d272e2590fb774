//! The back end of full tables.

use std::{borrow::Cow, ops::ControlFlow, sync::OnceLock};

use super::{
    Ask, Distances, Engine, Reply,
    made::{Seat, Source},
};
use crate::{
    batch::{Boards, Tiles},
    error::{Error, TableError},
    puzzle::{Board, Bounds, Frame, Grid, Metric, Move, Rules, Size},
    table::{
        Payload, Solver,
        solve::{
            pairs::{Vectors, pair_distances, read_pair},
            routes::Routes,
        },
    },
};

/// The boards that are looked up together: enough to pay for setting out, and few enough to stay in the cache.
pub(super) const STRETCH: usize = 4096;

impl Engine<'_> {
    /// The solver on the goal's full table, for what goes through every board.
    ///
    /// # Errors
    ///
    /// [`Error::NoTable`] for 12 cells with no file, [`Error::NoFullTable`] for more, [`Error::NotPlain`], and those of
    /// [any question](Engine#errors).
    #[inline]
    pub fn solver(&self, goal: &Grid) -> Result<Solver<'_>, Error> {
        if !goal.is_plain() {
            return Err(Error::NotPlain);
        }
        self.solver_for(&Board::try_from(goal).map_err(|_| Error::NoFullTable { shape: goal.shape() })?)
    }

    /// One that has only the distances, for boards of 3x3 whose one goal differs from a plain one just in its metric.
    pub(super) fn solver_in_slides(&self, boards: Boards<'_>) -> Result<Option<Solver<'static>>, Error> {
        let rules = Rules { metric: Metric::Mtm, alike: None };
        let suits = |goal: &&Grid| goal.rules() == rules && !goal.is_partial();
        let Some(goal) = boards.goal.filter(suits) else { return Ok(None) };
        self.check_served(goal)?;
        Ok(Board::try_from(goal).ok().as_ref().and_then(Solver::in_slides))
    }

    #[inline]
    fn solver_for(&self, goal: &Board) -> Result<Solver<'_>, Error> {
        let seat = self.made.seat(goal.size(), goal.blank()).get_or_try_init(|| self.find_seat(goal).map(Box::new))?;
        let mut solver = Solver { payload: self.payload(&seat.table)?, frame: seat.frame, goal: *goal };
        solver.frame.rename(goal, &solver.payload.goal);
        solver.payload.may_cache = self.made.may_cache;
        Ok(solver)
    }

    #[cold]
    fn find_seat(&self, goal: &Board) -> Result<Seat, Error> {
        let (size, representative) = (goal.size(), Frame::representative(goal));
        if !self.files.is_empty() {
            let seat = |index: usize| {
                let frame = Frame::between(goal, &self.files[index].full()?.goal())?;
                Some(Seat { table: Source::File(index), frame })
            };
            return (0..self.files.len()).find_map(seat).ok_or_else(|| Error::not_served(*goal));
        }
        if size.is_large() {
            return Err(Error::NoTable { size });
        }
        if self.made.built_in.lacks(&representative) {
            // Generating takes two bits for each board, beside the table's byte.
            let reserve = |bytes: u32| {
                self.made.memory.reserve(bytes as usize).ok_or(TableError::OutOfMemory { shape: size.shape() })
            };
            let (kept, _working) = (reserve(size.ranks())?, reserve(size.ranks() / 4)?);
            self.made.built_in.payload(representative)?;
            kept.keep();
        }
        let frame = Frame::between(goal, &representative).expect("a goal is symmetric to its representative");
        Ok(Seat { table: Source::BuiltIn(representative), frame })
    }

    #[inline]
    fn payload(&self, source: &Source) -> Result<Payload<'_>, Error> {
        match *source {
            Source::File(index) => Ok(self.files[index].full().expect("a seat is in a full table").payload()),
            Source::BuiltIn(goal) => self.made.built_in.payload(goal),
        }
    }

    fn vectors(&self) -> Vectors<'_> {
        let frames = self.made.pair_frames.get_or_init(|| Box::new(Vectors::frames(|goal| self.solver_for(goal))));
        Vectors::new(frames.clone(), |blank| self.payload(&self.made.seat(Size::EIGHT_PUZZLE, blank).get()?.table).ok())
    }

    pub(super) fn look_up_distances(
        &self,
        size: Size,
        boards: Boards<'_>,
        solver: Option<Solver<'_>>,
        each: &mut dyn FnMut(usize, Distances<'_>) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let cells = bytes(boards.tiles);
        let mut entries = vec![0; STRETCH.min(boards.len())];
        let vectors = OnceLock::new();
        let vectors = || vectors.get_or_init(|| self.vectors());
        for (first, cells) in (0..).step_by(STRETCH).zip(cells.chunks(STRETCH * boards.record_len())) {
            let entries = &mut entries[..cells.len() / boards.record_len()];
            match &solver {
                Some(solver) => solver.distances(cells, entries),
                None => self.guarded(boards.shape, || {
                    pair_distances(size, |goal| self.solver_for(goal), vectors, cells, entries)
                }),
            }
            .map_err(|error| in_batch(error, boards, first))?;
            each(first, Distances::LookedUp(entries)).continue_value().ok_or(Error::Stopped)?;
        }
        Ok(())
    }

    #[inline]
    pub(super) fn look_up(
        &self,
        size: Size,
        boards: Boards<'_>,
        ask: Ask,
        mut each: impl FnMut(usize, Reply<'_>) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let cells = bytes(boards.tiles);
        let Some(goal) = boards.goal else {
            return cells.chunks_exact(boards.record_len()).enumerate().try_for_each(|(index, pair)| {
                let reply = |(start, goal)| look_up_one(&self.solver_for(&goal)?, &start, ask, |it| each(index, it));
                read_pair(size, pair, 0).and_then(reply).map_err(|error| in_batch(error, boards, index))
            });
        };
        let solver = self.solver(goal)?;
        (0..).step_by(STRETCH).zip(cells.chunks(STRETCH * size.cells())).try_for_each(|(first, cells)| {
            let each = |index: usize, reply: Reply<'_>| each(first + index, reply);
            self.look_up_together(&solver, cells, ask, each).map_err(|error| in_batch(error, boards, first))
        })
    }

    /// Each part of the replies is found for all the boards at once, by the vector kernels where there are some.
    #[inline]
    fn look_up_together(
        &self,
        solver: &Solver<'_>,
        cells: &[u8],
        ask: Ask,
        mut each: impl FnMut(usize, Reply<'_>) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let size = solver.goal().size();
        let len = cells.len() / size.cells();
        let mut distances = Vec::new();
        if ask.path.is_none() {
            distances.resize(len, 0);
            solver.distances(cells, &mut distances)?;
        }
        let mut best = Vec::new();
        if ask.next_moves {
            best.resize(len, [false; 4]);
            solver.best_moves(cells, &mut best)?;
        }
        let mut counts = Vec::new();
        if ask.count {
            counts.resize(len, 0);
            solver.counts(cells, &mut counts)?;
        }

        let (mut index, mut flow) = (0, ControlFlow::Continue(()));
        let mut reply = |distance: Option<u32>, path: Option<&[Move]>| {
            if flow.is_continue() {
                let (next_moves, count) = (best.get(index).copied(), counts.get(index).copied());
                flow = each(
                    index,
                    Reply { bounds: distance.map(Bounds::exactly), path, next_moves, count, is_too_far: false },
                );
            }
            index += 1;
        };
        match ask.path {
            Some(order) => Routes { solver, order, known: self.made.routes(solver.goal(), order) }
                .paths(cells, |path| reply(path.map(|path| path.len() as u32), path))?,
            None => distances.into_iter().for_each(|distance| reply(distance.try_into().ok(), None)),
        }
        flow.continue_value().ok_or(Error::Stopped)
    }
}

/// The board must have the solver's shape.
#[inline]
pub fn look_up_bounds(solver: &Solver<'_>, board: &Grid) -> Result<Option<Bounds>, Error> {
    let board = Board::try_from(board).expect("a solver's shape is a size");
    Ok(solver.distance(&board)?.map(|distance| Bounds::exactly(distance.into())))
}

fn look_up_one(
    solver: &Solver<'_>,
    start: &Board,
    ask: Ask,
    each: impl FnOnce(Reply<'_>) -> ControlFlow<()>,
) -> Result<(), Error> {
    let path = ask.path.map(|order| solver.solutions(start, order)?.next().transpose()).transpose()?.flatten();
    let mut reply = Reply {
        bounds: solver.distance(start)?.map(|distance| Bounds::exactly(distance.into())),
        path: path.as_deref(),
        next_moves: None,
        count: ask.count.then(|| solver.count(start)).transpose()?,
        is_too_far: false,
    };
    if ask.next_moves {
        let flags = reply.next_moves.insert([false; 4]);
        solver.next_moves(start)?.for_each(|direction| flags[direction as usize] = true);
    }
    each(reply).continue_value().ok_or(Error::Stopped)
}

/// A tile that no byte holds becomes one that no board has.
#[inline]
fn bytes(tiles: Tiles<'_>) -> Cow<'_, [u8]> {
    match tiles {
        Tiles::Narrow(tiles) => tiles.into(),
        Tiles::Wide(tiles) => tiles.iter().map(|&tile| tile.try_into().unwrap_or(u8::MAX)).collect(),
    }
}

/// Tells a bad board by its place in the whole batch, where `first` boards came before those looked up.
#[cold]
fn in_batch(error: Error, boards: Boards<'_>, first: usize) -> Error {
    match error {
        Error::BadBoard { index, .. } => boards.pair(first + index).err().unwrap_or(error),
        error => error,
    }
}
