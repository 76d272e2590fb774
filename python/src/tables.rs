//! The questions, which an engine answers.

use std::{collections::TryReserveError, num::NonZeroUsize, ops::ControlFlow, path::PathBuf};

use numpy::PyArray1;
use pyo3::prelude::*;
use tilebase::{
    Ask, Boards, Distances, Engine, Error, Grid, Labels, Metric, Move, Order, Reply, Rules, Shape, TableError,
    TableFile,
};

use crate::{
    arrays::{self, Array, Cells, filled},
    errors::{batch_error, engine_error, file_error, invalid, table_error, whole_table_error},
    grades::{self, Audit, GradeFields},
    limits::{Limits, limit},
    samples::Sample,
    signals::{Signals, interruptible},
    written::{Sides, USUAL_SHAPE, Written, plain, shape_of, sides_of},
};

/// An engine with no file, or with one of the caller's.
#[pyclass(frozen)]
#[derive(Default)]
pub struct Tables {
    engine: Engine<'static>,
    check: Option<Py<PyAny>>,
    threads: Option<NonZeroUsize>,
    memory: Option<usize>,
    /// The caller's rules, which take the place of the file's.
    metric: Option<Metric>,
    alike: Option<Labels>,
}

/// A batch's cells, its shape, and its goal unless each start is followed by its own.
#[derive(FromPyObject)]
struct Batch<'py>(Cells<'py>, Sides, Option<Written>);

impl Tables {
    fn of(file: TableFile) -> Tables {
        Tables { engine: Engine::default().with_file(file), ..Tables::default() }
    }

    fn file(&self) -> PyResult<&TableFile> {
        self.engine.files().first().ok_or_else(|| invalid("the built-in tables have no file"))
    }

    /// The size is the first that the caller names, or that the goal, the table or the question shows, and else 3x3.
    fn goal(&self, size: Option<&str>, goal: Option<Written>, shown: Option<Shape>) -> PyResult<Grid> {
        let shape = match (size, &goal) {
            (None, Some(goal)) => goal.own_shape()?,
            (named, _) => named.map(str::parse).transpose().map_err(invalid)?,
        };
        let shape = shape.or(self.engine.files().first().map(|file| file.goal().shape())).or(shown);
        let shape = shape.or(self.alike.as_ref().and_then(Labels::shape)).unwrap_or(USUAL_SHAPE);
        let goal = goal.map_or_else(|| Ok(self.engine.default_goal(shape)), |goal| goal.goal(shape))?;
        goal.under(&self.rules(shape)).map_err(|error| engine_error(error.into()))
    }

    fn rules(&self, shape: Shape) -> Rules {
        let default = self.engine.default_rules(shape);
        Rules { metric: self.metric.unwrap_or(default.metric), alike: self.alike.clone().or(default.alike) }
    }

    fn copy(&self, py: Python<'_>) -> Tables {
        let check = self.check.as_ref().map(|check| check.clone_ref(py));
        Tables { engine: self.engine.clone(), check, alike: self.alike.clone(), ..*self }
    }

    fn with_boards<T>(&self, batch: Batch<'_>, work: impl FnOnce(Boards<'_>) -> PyResult<T>) -> PyResult<T> {
        let Batch(cells, sides, goal) = batch;
        let shape = shape_of(sides)?;
        let goal = goal.map(|goal| self.goal(None, Some(goal), Some(shape))).transpose()?;
        work(arrays::boards(&cells, shape, goal.as_ref(), &self.rules(shape))?)
    }

    fn pair(&self, board: &Written, goal: Option<Written>, size: Option<&str>) -> PyResult<(Grid, Grid)> {
        let goal = self.goal(size, goal, board.own_shape()?)?;
        Ok((board.board(goal.shape())?, goal))
    }

    /// Runs work that may be long, with the GIL released, until it ends or Ctrl-C comes.
    fn run<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Engine<'_>, &Signals<'_>) -> PyResult<T> + Send,
    ) -> PyResult<T> {
        interruptible(py, self.check.as_ref(), |signals| {
            work(&self.engine.clone().with_watcher(|_| signals.poll()), signals)
        })
    }

    /// Asks about one board. A lookup is done sooner than the GIL is released.
    fn ask<T: Send>(
        &self,
        py: Python<'_>,
        goal: &Grid,
        question: impl FnOnce(&Engine<'_>) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let answer = |engine: &Engine<'_>| question(engine).map_err(engine_error);
        if self.engine.searches(goal.shape()) || !goal.is_plain() {
            self.run(py, |engine, _| answer(engine))
        } else {
            answer(&self.engine)
        }
    }

    /// The values that `add` makes of each reply in turn.
    fn replies<T: Default + Send>(
        &self,
        py: Python<'_>,
        batch: Batch<'_>,
        ask: Ask,
        add: impl Fn(Reply<'_>, &mut T) -> Result<(), TryReserveError> + Sync,
    ) -> PyResult<T> {
        self.with_boards(batch, |boards| {
            self.run(py, |engine, signals| {
                let (mut values, mut added) = (T::default(), Ok(()));
                let answered = engine.answer_whole(boards, ask, |index, reply| {
                    added = add(reply, &mut values);
                    match added {
                        Err(_) => ControlFlow::Break(()),
                        // Boards that are answered at once never reach the watcher.
                        Ok(()) if index.is_multiple_of(POLLED) => signals.poll(),
                        Ok(()) => ControlFlow::Continue(()),
                    }
                });
                added.map_err(|_| arrays::no_room(boards.len()))?;
                answered.map(|()| values).map_err(batch_error)
            })
        })
    }
}

/// A path and a lower bound, neither of which an unsolvable board has, and their metric.
type ShortPath = (Option<String>, Option<u32>, &'static str);

/// The boards between two looks at the signals.
const POLLED: usize = 64;

#[pymethods]
impl Tables {
    #[new]
    fn built_in() -> Tables {
        Tables::default()
    }

    /// The same with these limits. Its tables stay, unless the memory changes.
    fn configured(&self, py: Python<'_>, threads: Option<NonZeroUsize>, memory: Option<usize>) -> Tables {
        let anew = || self.engine.files().iter().cloned().fold(Engine::default(), Engine::with_file);
        let engine = match memory {
            _ if memory == self.memory => self.engine.clone(),
            Some(bytes) => anew().with_memory_limit(bytes),
            None => anew(),
        };
        Tables { engine: engine.with_threads(threads), threads, memory, ..self.copy(py) }
    }

    /// The same tables, whose goals are under these rules.
    fn under(&self, py: Python<'_>, metric: Option<&str>, alike: Option<&str>) -> PyResult<Tables> {
        let metric = metric.map(str::parse).transpose().map_err(invalid)?;
        let alike = alike.map(str::parse).transpose().map_err(|error| engine_error(Error::Rules(error)))?;
        Ok(Tables { metric, alike, ..self.copy(py) })
    }

    /// The metric and the labels of the file.
    fn own_rules(&self) -> PyResult<(&'static str, Option<String>)> {
        let Rules { metric, alike } = self.file()?.goal().rules();
        Ok((metric.name(), alike.map(|labels| labels.to_string())))
    }

    #[staticmethod]
    fn open(path: PathBuf) -> PyResult<Tables> {
        // SAFETY: every call looks at the file first, and the class's docs say not to write to it during one.
        unsafe { TableFile::map(&path) }.map(Tables::of).map_err(|error| match error {
            TableError::Io(error) => file_error(error, &path),
            error => table_error(error),
        })
    }

    fn generate(
        &self,
        py: Python<'_>,
        size: Option<&str>,
        goal: Option<Written>,
        threads: Option<NonZeroUsize>,
    ) -> PyResult<Tables> {
        let goal = self.goal(size, goal, None)?;
        interruptible(py, None, |signals| {
            TableFile::generate(&goal, threads, |_| signals.poll()).map(Tables::of).map_err(engine_error)
        })
    }

    /// The same tables, whose long calls end if `check` raises. It is called as often as signals are handled.
    fn watched(&self, py: Python<'_>, check: Py<PyAny>) -> Tables {
        Tables { check: Some(check), ..self.copy(py) }
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        interruptible(py, self.check.as_ref(), |signals| {
            self.file()?.save_until(&path, || signals.poll()).map_err(|error| file_error(error, &path))
        })
    }

    fn verify(&self, py: Python<'_>) -> PyResult<()> {
        interruptible(py, self.check.as_ref(), |signals| {
            self.file()?.verify(self.threads, |_| signals.poll()).map(drop).map_err(engine_error)
        })
    }

    /// The goal's cells and its sides.
    fn describe(&self, size: Option<&str>, goal: Option<Written>, shown: Option<Sides>) -> PyResult<(Vec<u16>, Sides)> {
        let goal = self.goal(size, goal, shown.map(shape_of).transpose()?)?;
        Ok((goal.cells().into_owned(), sides_of(goal.shape())))
    }

    fn solvable(&self, board: Written, goal: Option<Written>, size: Option<&str>) -> PyResult<bool> {
        self.pair(&board, goal, size).map(|(start, goal)| start.can_reach(&goal))
    }

    fn distance(&self, py: Python<'_>, board: Written, goal: Option<Written>, size: Option<&str>) -> PyResult<i64> {
        let (start, goal) = self.pair(&board, goal, size)?;
        Ok(self.ask(py, &goal, |engine| engine.distance(&start, &goal))?.map_or(-1, i64::from))
    }

    fn solve(
        &self,
        py: Python<'_>,
        board: Written,
        goal: Option<Written>,
        size: Option<&str>,
    ) -> PyResult<Option<String>> {
        let (start, goal) = self.pair(&board, goal, size)?;
        Ok(self.ask(py, &goal, |engine| engine.solve(&start, &goal))?.as_deref().map(letters))
    }

    fn hint(
        &self,
        py: Python<'_>,
        board: Written,
        goal: Option<Written>,
        size: Option<&str>,
    ) -> PyResult<Option<char>> {
        let (start, goal) = self.pair(&board, goal, size)?;
        Ok(self.ask(py, &goal, |engine| engine.hint(&start, &goal))?.map(Move::letter))
    }

    fn bounds(
        &self,
        py: Python<'_>,
        board: Written,
        goal: Option<Written>,
        size: Option<&str>,
        limits: Limits,
    ) -> PyResult<ShortPath> {
        let (start, goal) = self.pair(&board, goal, size)?;
        let found = self.ask(py, &goal, |engine| engine.solve_within(&start, &goal, limit(limits)))?;
        let (path, lower) = found.map(|(path, bounds)| (letters(&path), bounds.lower)).unzip();
        Ok((path, lower, goal.metric().name()))
    }

    fn bounds_many(&self, py: Python<'_>, batch: Batch<'_>, limits: Limits) -> PyResult<Vec<ShortPath>> {
        let ask = Ask::default().with_limit(limit(limits)).with_path(Order::default());
        let metric = self.rules(shape_of(batch.1)?).metric.name();
        let short_path = |reply: Reply<'_>| (reply.path.map(letters), reply.bounds.map(|bounds| bounds.lower), metric);
        self.replies(py, batch, ask, |reply, all: &mut Vec<_>| all.try_reserve(1).map(|()| all.push(short_path(reply))))
    }

    fn check(
        &self,
        py: Python<'_>,
        board: Written,
        solution: &str,
        goal: Option<Written>,
        size: Option<&str>,
        options: grades::Options,
    ) -> PyResult<GradeFields> {
        let rubric = grades::rubric(options)?;
        let (start, goal) = self.pair(&board, goal, size)?;
        Ok(grades::grade(&self.ask(py, &goal, |engine| engine.check(&start, &goal, solution, &rubric))?, &rubric))
    }

    /// The estimate, the distance, the fewest and the most.
    fn nodes(
        &self,
        py: Python<'_>,
        board: Written,
        goal: Option<Written>,
        size: Option<&str>,
        heuristic: &str,
    ) -> PyResult<(u32, i64, Option<u64>, Option<u64>)> {
        let heuristic = heuristic.parse().map_err(|error| invalid(format!("{error}, not {heuristic:?}")))?;
        let (start, goal) = self.pair(&board, goal, size)?;
        let nodes = self.run(py, |engine, _| engine.nodes(&start, &goal, heuristic).map_err(engine_error))?;
        Ok((nodes.estimate, nodes.distance.map_or(-1, i64::from), nodes.fewest, nodes.most))
    }

    fn solvable_many<'py>(&self, py: Python<'py>, batch: Batch<'py>) -> PyResult<Array<'py, bool>> {
        self.with_boards(batch, |boards| {
            filled(py, boards.len(), |flags| py.detach(|| boards.solvable(flags)).map_err(batch_error))
        })
    }

    fn distances<'py>(&self, py: Python<'py>, batch: Batch<'py>) -> PyResult<Array<'py, i32>> {
        self.with_boards(batch, |boards| {
            filled(py, boards.len(), |all: &mut [i32]| {
                self.run(py, |engine, signals| {
                    let each = |first: usize, distances: Distances<'_>| {
                        match distances {
                            Distances::LookedUp(entries) => {
                                all[first..].iter_mut().zip(entries).for_each(|(slot, &entry)| *slot = entry.into());
                            }
                            Distances::Searched(distance) => all[first] = distance,
                        }
                        signals.poll()
                    };
                    engine.distances_in_parts(boards, each).map_err(batch_error)
                })
            })
        })
    }

    /// A line for each board: its path, or `-` if it has none.
    fn solve_many<'py>(&self, py: Python<'py>, batch: Batch<'py>) -> PyResult<Array<'py, u8>> {
        let lines = self.replies(py, batch, Ask::default().with_path(Order::default()), |reply, lines: &mut Vec<_>| {
            let path = reply.path.map_or("-".into(), letters);
            lines.try_reserve(path.len() + 1).map(|()| lines.extend(path.bytes().chain(*b"\n")))
        });
        Ok(PyArray1::from_vec(py, lines?))
    }

    /// Four flags for each board.
    fn optimal_moves<'py>(&self, py: Python<'py>, batch: Batch<'py>) -> PyResult<Array<'py, bool>> {
        // A full table fills the array a block at a time, which is three times as fast as a reply for each board.
        if let Batch(Cells::Narrow(cells), sides, Some(goal)) = &batch
            && let Ok(solver) = self.engine.solver(&self.goal(None, Some(goal.clone()), Some(shape_of(*sides)?))?)
        {
            let cells = cells.as_slice()?;
            return filled(py, 4 * cells.len() / solver.goal().size().cells(), |flags| {
                py.detach(|| solver.best_moves(cells, flags.as_chunks_mut().0)).map_err(batch_error)
            });
        }
        let flags = self.replies(py, batch, Ask::default().with_next_moves(), |reply, flags: &mut Vec<_>| {
            flags.try_reserve(4).map(|()| flags.extend(reply.next_moves.unwrap_or_default()))
        });
        Ok(PyArray1::from_vec(py, flags?))
    }

    /// A distance and four flags for each board.
    fn labels<'py>(&self, py: Python<'py>, batch: Batch<'py>) -> PyResult<(Array<'py, i32>, Array<'py, bool>)> {
        let add = |reply: Reply<'_>, (distances, flags): &mut (Vec<_>, Vec<_>)| {
            distances.try_reserve(1).map(|()| distances.extend(Distances::of(reply).iter()))?;
            flags.try_reserve(4).map(|()| flags.extend(reply.next_moves.unwrap_or_default()))
        };
        let (distances, flags) = self.replies(py, batch, Ask::default().with_next_moves(), add)?;
        Ok((PyArray1::from_vec(py, distances), PyArray1::from_vec(py, flags)))
    }

    fn states<'py>(&self, py: Python<'py>, goal: Written) -> PyResult<Array<'py, u8>> {
        let solver =
            self.engine.solver(&self.goal(None, Some(goal), None)?).map_err(|it| whole_table_error("states", it))?;
        Ok(PyArray1::from_vec(py, py.detach(|| arrays::states(&solver.goal()))?))
    }

    #[staticmethod]
    fn audit(function: &Bound<'_, PyAny>, size: Option<&str>, goal: Option<Written>) -> PyResult<Audit> {
        grades::audit(function, &plain(Tables::default().goal(size, goal, None)?)?)
    }

    /// The boards' cells, and the number in each.
    fn sample<'py>(
        &self,
        py: Python<'py>,
        sample: Sample,
        size: Option<&str>,
        goal: Option<Written>,
    ) -> PyResult<(Array<'py, u16>, usize)> {
        let goal = self.goal(size, goal, None)?;
        let cells = self.run(py, |engine, signals| sample.cells(engine, &goal, signals))?;
        Ok((PyArray1::from_vec(py, cells), goal.shape().cells()))
    }
}

fn letters(path: &[Move]) -> String {
    path.iter().map(|direction| direction.letter()).collect()
}
