//! Answers batches: finds each record's table, or has them all searched for.

use std::{
    num::NonZeroUsize,
    ops::ControlFlow,
    sync::{Arc, OnceLock},
};

use anyhow::Result;
use tilebase::{Answer, Board, Detail, Move, Order, Pairs, Routes, Searcher, Size, Solver};

use super::{
    engine::Engine,
    setting::{Setting, unserved},
};
use crate::{commands::narrow::Batch, run::Answers, write::terminal::SearchLine};

/// Which parts of a [`Solution`] to find.
#[derive(Clone, Copy, Default)]
pub struct Wanted {
    /// The first path in this order.
    pub path: Option<Order>,
    pub next: bool,
    pub count: bool,
}

/// What was not wanted may be empty.
#[derive(Clone, Copy, Default)]
pub struct Solution<'a> {
    pub path: Option<&'a [Move]>,
    /// Whether each of [`Move::ALL`] starts an optimal path.
    pub next: [bool; 4],
    pub count: u64,
}

pub struct Goals<'a> {
    batch: Batch<'a>,
    /// For records that have none of their own.
    common: Board,
}

impl Goals<'_> {
    #[inline]
    pub fn cells(&self, index: usize) -> &[u8] {
        self.batch.goal(index).unwrap_or(self.common.cells())
    }
}

/// A run has one size and one order, so what depends on them is made once, when it is first needed.
pub struct Solvers<'a> {
    pub setting: &'a Setting<'a>,
    threads: Option<NonZeroUsize>,
    search_line: Arc<SearchLine>,
    main: OnceLock<Engine<'a>>,
    pairs: OnceLock<Pairs<'a>>,
    routes: OnceLock<Routes<'a>>,
}

impl<'a> Solvers<'a> {
    pub fn new(setting: &'a Setting<'a>, threads: Option<NonZeroUsize>) -> Result<Solvers<'a>> {
        let search_line = Arc::new(SearchLine::new(setting.tablebase.patterns().is_some()));
        let solvers = Solvers {
            setting,
            threads,
            search_line,
            main: OnceLock::new(),
            pairs: OnceLock::new(),
            routes: OnceLock::new(),
        };
        if let Some(size) = setting.size.filter(|_| setting.has_goal()) {
            // A goal that can't be served is known before any input.
            solvers.main(size)?;
        }
        Ok(solvers)
    }

    /// For the records that have no goal of their own.
    pub fn main(&self, size: Size) -> Result<&Engine<'a>> {
        if let Some(engine) = self.main.get() {
            return Ok(engine);
        }
        let engine = self.for_goal(&self.setting.goal(size)?)?;
        Ok(self.main.get_or_init(|| engine))
    }

    #[inline]
    pub fn for_goal(&self, goal: &Board) -> Result<Engine<'a>> {
        if goal.size() == Size::FIFTEEN_PUZZLE {
            return self.searcher(goal).map(Engine::Search);
        }
        self.pairs(goal.size()).solver(goal).map(Engine::Table).map_err(|error| unserved(error, goal))
    }

    /// The goal of each record.
    pub fn goals<'b>(&self, batch: Batch<'b>) -> Result<Goals<'b>> {
        let common = if batch.has_goals { Board::standard(batch.size) } else { self.main(batch.size)?.goal() };
        Ok(Goals { batch, common })
    }

    /// Call it after each answer. One that took a search is printed at once.
    #[inline]
    pub fn answered(&self, size: Size, answers: &mut Answers<'_, '_>) -> Result<()> {
        if size != Size::FIFTEEN_PUZZLE {
            return answers.flush_if_full();
        }
        self.end_search();
        answers.flush()
    }

    /// Clears what the terminal shows of a search.
    pub fn end_search(&self) {
        self.search_line.clear();
    }

    /// Calls `visit` with each record's index, engine and start.
    #[inline]
    pub fn each(
        &self,
        batch: Batch<'_>,
        mut visit: impl FnMut(usize, &Engine<'a>, &Board) -> Result<()>,
    ) -> Result<()> {
        for index in 0..batch.len() {
            let start = Board::new(batch.size, batch.start(index))?;
            match batch.goal(index) {
                Some(goal) => visit(index, &self.for_goal(&Board::new(batch.size, goal)?)?, &start)?,
                None => visit(index, self.main(batch.size)?, &start)?,
            }
        }
        Ok(())
    }

    /// Has `write` write the distances, in one part or in several. Unsolvable is -1.
    pub fn distances(
        &self,
        batch: Batch<'_>,
        answers: &mut Answers<'_, '_>,
        write: impl Fn(Batch<'_>, &[i8], &mut Vec<u8>) -> Result<()>,
    ) -> Result<()> {
        if batch.size == Size::FIFTEEN_PUZZLE {
            let mut records = batch.pieces(1);
            return self.search(batch, Order::default(), Detail::Distance, answers, |_, answer, bytes| {
                records
                    .next()
                    .map_or(Ok(()), |record| write(record, &[answer.distance.map_or(-1, u8::cast_signed)], bytes))
            });
        }
        let mut distances = vec![0; batch.len()];
        if let Some(solver) = self.common_solver(batch)? {
            solver.distances(batch.cells, &mut distances)?;
        } else if let Err(error) = self.pairs(batch.size).distances(batch.cells, &mut distances) {
            // This words the error for a goal that no table serves.
            self.each(batch, |_, _, _| Ok(()))?;
            return Err(error.into());
        }
        write(batch, &distances, &mut answers.bytes)
    }

    /// Has `write` write each record's solution, after its index.
    #[inline]
    pub fn solutions(
        &self,
        batch: Batch<'_>,
        wanted: Wanted,
        answers: &mut Answers<'_, '_>,
        mut write: impl FnMut(usize, Solution<'_>, &mut Vec<u8>),
    ) -> Result<()> {
        if batch.size == Size::FIFTEEN_PUZZLE {
            let detail = if wanted.next || wanted.count { Detail::Count } else { Detail::Path };
            return self.search(batch, wanted.path.unwrap_or_default(), detail, answers, |index, answer, bytes| {
                let next = Move::ALL.map(|direction| answer.next_moves.contains(&direction));
                write(index, Solution { path: answer.path.as_deref(), next, count: answer.count.unwrap_or(0) }, bytes);
                Ok(())
            });
        }
        let mut write = |index: usize, solution: Solution<'_>| write(index, solution, &mut answers.bytes);
        if let Some(solver) = self.common_solver(batch)? {
            return self.look_up_together(solver, batch, wanted, write);
        }
        self.each(batch, |index, engine, start| {
            let Engine::Table(solver) = engine else { unreachable!("only 4x4 is searched") };
            let path =
                wanted.path.map(|order| solver.solutions(start, order)?.next().transpose()).transpose()?.flatten();
            let mut solution = Solution { path: path.as_deref(), ..Solution::default() };
            if wanted.next {
                solver.next_moves(start)?.for_each(|direction| solution.next[direction as usize] = true);
            }
            if wanted.count {
                solution.count = solver.count(start)?;
            }
            write(index, solution);
            Ok(())
        })
    }

    #[inline]
    fn look_up_together(
        &self,
        solver: &Solver<'a>,
        batch: Batch<'_>,
        wanted: Wanted,
        mut write: impl FnMut(usize, Solution<'_>),
    ) -> Result<()> {
        let mut best = Vec::new();
        if wanted.next {
            best.resize(batch.len(), [false; 4]);
            solver.best_moves(batch.cells, &mut best)?;
        }
        let mut counts = Vec::new();
        if wanted.count {
            for cells in batch.cells.chunks_exact(batch.size.cells()) {
                counts.push(solver.count(&Board::new(batch.size, cells)?)?);
            }
        }
        let mut index = 0;
        let mut visit = |path: Option<&[Move]>| {
            let next = best.get(index).copied().unwrap_or_default();
            write(index, Solution { path, next, count: counts.get(index).copied().unwrap_or(0) });
            index += 1;
        };
        match wanted.path {
            Some(order) => self.routes.get_or_init(|| solver.routes(order)).paths(batch.cells, visit)?,
            None => (0..batch.len()).for_each(|_| visit(None)),
        }
        Ok(())
    }

    fn search(
        &self,
        batch: Batch<'_>,
        order: Order,
        detail: Detail,
        answers: &mut Answers<'_, '_>,
        mut write: impl FnMut(usize, Answer, &mut Vec<u8>) -> Result<()>,
    ) -> Result<()> {
        let goals = self.goals(batch)?;
        let pair = |index: usize| {
            Ok((Board::new(batch.size, batch.start(index))?, Board::new(batch.size, goals.cells(index))?))
        };
        let pairs = (0..batch.len()).map(pair).collect::<Result<Vec<_>>>()?;
        let mut written = Ok(());
        let searched = self.searcher(&goals.common)?.batch(&pairs, order, detail, |index, answer| {
            written = write(index, answer, &mut answers.bytes).and_then(|()| self.answered(batch.size, answers));
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        written?;
        Ok(searched?)
    }

    /// The solver of all the batch's records, if they have one goal and it has a full table.
    fn common_solver(&self, batch: Batch<'_>) -> Result<Option<&Solver<'a>>> {
        Ok(match (!batch.has_goals).then(|| self.main(batch.size)).transpose()? {
            Some(Engine::Table(solver)) => Some(solver),
            _ => None,
        })
    }

    fn searcher(&self, goal: &Board) -> Result<Searcher<'a>> {
        let searcher = self.setting.tablebase.searcher(goal).map_err(|error| unserved(error, goal))?;
        let line = self.search_line.clone();
        Ok(searcher.with_threads(self.threads).with_watcher(move |progress| {
            line.show(progress);
            ControlFlow::Continue(())
        }))
    }

    fn pairs(&self, size: Size) -> &Pairs<'a> {
        self.pairs.get_or_init(|| self.setting.tablebase.pairs(size))
    }
}
