//! The engine, and what its owner decides.

use std::{
    fmt,
    num::NonZeroUsize,
    ops::ControlFlow,
    sync::{Arc, atomic::Ordering},
    time::Duration,
};

use super::{file::TableFile, made::Made};
use crate::{
    base::clock::{self, Clock, Timer},
    puzzle::{Grid, Rules, Shape, Size},
    search::Progress,
};

/// Answers questions about boards of any size and any goal, and picks the method for each.
///
/// A board of up to 10 cells is looked up, and one of up to 25 is searched for until it is solved, which for a hard 5x5
/// can take hours. A larger one is answered if it is near its goal: if a search ends within a fixed number of nodes, which
/// takes a few seconds at most. No answer is ever a guess. With a [`Limit`](crate::Limit), every board gets a path and
/// bounds. Only a time limit makes an answer depend on the machine or the threads.
///
/// ```
/// use tilebase::{Draw, Engine, Error, Grid};
///
/// let engine = Engine::default();
/// let goal = Grid::standard("10x10".parse()?);
/// let near = engine.sample(&goal, Draw::Distances(25..=25), 7)?.next().expect("it never ends")?;
/// assert_eq!(engine.distance(&near, &goal)?, Some(25));
///
/// let far = engine.sample(&goal, Draw::Solvable, 7)?.next().expect("it never ends")?;
/// assert!(matches!(engine.solve(&far, &goal), Err(Error::TooFar { .. })));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// An engine makes its tables as it needs them. Threads can share it, and so its tables; its clones share them too, and
/// dropping the last one frees them.
///
/// # Errors
///
/// A question fails with [`WrongShape`](crate::Error::WrongShape) if a board and its goal differ in shape, with
/// [`Stopped`](crate::Error::Stopped) if the [watcher](Engine::with_watcher) breaks, with
/// [`GoalNotServed`](crate::Error::GoalNotServed) if [files](Engine::with_file) were given but none for the goal, and
/// with [`Table`](crate::Error::Table) if a file is damaged or was changed, or there is no memory for a table. Other work
/// that does not fit in memory gives [`OutOfMemory`](crate::Error::OutOfMemory).
#[derive(Clone, Default)]
pub struct Engine<'a> {
    pub(super) files: Vec<TableFile>,
    pub(super) made: Arc<Made>,
    pub(super) threads: Option<NonZeroUsize>,
    clock: Option<Arc<Clock>>,
    watcher: Option<Arc<dyn Fn(Progress) -> ControlFlow<()> + Send + Sync + 'a>>,
}

impl<'a> Engine<'a> {
    /// Adds a table file. From then on no table is made for up to 12 cells, for 4x4 or for a goal that is not plain,
    /// so that no answer comes from one that was not meant.
    #[must_use]
    pub fn with_file(mut self, file: TableFile) -> Engine<'a> {
        self.files.push(file);
        self.free_tables();
        self
    }

    /// Limits each call to this many threads, the calling one included. `None`, the default, allows all cores.
    #[must_use]
    pub fn with_threads(self, threads: Option<NonZeroUsize>) -> Engine<'a> {
        Engine { threads, ..self }
    }

    /// Caps the bytes of its tables, beams and caches. The default is half of what the process may have, by the
    /// machine's memory and the limits of its cgroup or container, or of `ulimit`.
    ///
    /// An exact search goes on with smaller tables, for the same answers: a megabyte is too little for 4x4, 16 are enough
    /// for up to 16 cells, and 64 for any size. An effort whose beam does not fit fails with
    /// [`OutOfMemory`](crate::Error::OutOfMemory). Files and a few megabytes for each thread are not counted.
    #[must_use]
    pub fn with_memory_limit(self, bytes: usize) -> Engine<'a> {
        Engine { made: Arc::new(Made::new(Some(bytes))), ..self }
    }

    /// The bytes that it may take. The system is asked for the default once in a process, when it is first needed.
    pub fn memory_limit(&self) -> usize {
        self.made.memory.limit()
    }

    /// Has every call that is not done at once report to `watcher`, on the calling thread and many times a second.
    /// If it breaks, the call ends with [`Error::Stopped`](crate::Error::Stopped).
    #[must_use]
    pub fn with_watcher<'b>(self, watcher: impl Fn(Progress) -> ControlFlow<()> + Send + Sync + 'b) -> Engine<'b> {
        let Engine { files, made, threads, clock, .. } = self;
        Engine { files, made, threads, clock, watcher: Some(Arc::new(watcher)) }
    }

    /// Has [time limits](crate::Limit::time) read this clock, which gives the time since any fixed moment. It is for
    /// tests, and for `wasm32-unknown-unknown`, where the standard library has none.
    #[must_use]
    pub fn with_clock(self, clock: impl Fn() -> Duration + Send + Sync + 'static) -> Engine<'a> {
        Engine { clock: Some(Arc::new(clock)), ..self }
    }

    /// Lets go of the tables that it has made. It makes them again when it needs them.
    pub fn free_tables(&mut self) {
        self.made = Arc::new(Made::new(self.made.limit));
    }

    /// The files that were added, in order.
    pub fn files(&self) -> &[TableFile] {
        &self.files
    }

    /// The goal to assume for a shape: that of its first file, or else the standard one.
    pub fn default_goal(&self, shape: Shape) -> Grid {
        let mut goals = self.files.iter().map(TableFile::goal);
        goals.find(|goal| goal.shape() == shape).map_or_else(|| Grid::standard(shape), Grid::clone)
    }

    /// The rules to assume for a shape: those of its first file, or else of the first of all, so that no size is silently
    /// counted in another way.
    pub fn default_rules(&self, shape: Shape) -> Rules {
        let goals = || self.files.iter().map(TableFile::goal);
        goals().find(|goal| goal.shape() == shape).or(goals().next()).map(Grid::rules).unwrap_or_default()
    }

    /// Whether answers for this shape take a search, which may be long and starts threads of its own. Otherwise each is
    /// a lookup.
    #[inline]
    pub fn searches(&self, shape: Shape) -> bool {
        self.looked_up(shape).is_none()
    }

    /// The size of a shape whose answers come from a full table.
    #[inline]
    pub(super) fn looked_up(&self, shape: Shape) -> Option<Size> {
        Size::try_from(shape).ok().filter(|size| !size.is_large() || !self.files.is_empty())
    }

    /// About how many nodes its searches with tables have tried, to set beside the figures of other solvers.
    pub fn nodes_searched(&self) -> u64 {
        self.made.patterns.nodes.load(Ordering::Relaxed)
    }

    pub(super) fn timer(&self, time: Duration) -> Timer<'_> {
        Timer::start(self.clock.as_deref().unwrap_or(&clock::system), time)
    }

    pub(super) fn report(&self, progress: Progress) -> ControlFlow<()> {
        self.watcher.as_ref().map_or(ControlFlow::Continue(()), |watcher| watcher(progress))
    }
}

impl fmt::Debug for Engine<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine").field("files", &self.files).field("threads", &self.threads).finish_non_exhaustive()
    }
}
