//! What only a terminal gets. `console` drops colour elsewhere, and under `NO_COLOR`.

use std::{
    io::{self, IsTerminal},
    ops::ControlFlow,
    sync::{Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use tilebase::{Progress, Shape, TableFile};

/// The columns that output may fill.
pub fn width() -> usize {
    let from_environment = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
    let from_terminal = || console::Term::stdout().size_checked().map(|(_, columns)| columns.into());
    from_environment.or_else(from_terminal).unwrap_or(80)
}

/// A bar on standard error that clears itself when dropped, and is hidden unless that is a terminal.
pub fn progress_bar(len: u64, is_worthwhile: bool) -> ProgressBar {
    if !is_worthwhile || !io::stderr().is_terminal() {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template("{msg} {wide_bar:.cyan} {percent:>3}%");
    ProgressBar::new(len).with_style(style.expect("the template is valid")).with_finish(ProgressFinish::AndClear)
}

/// The bar of a table that is being generated or proved. It appears only if that takes long enough to see.
pub struct TableBar {
    verb: &'static str,
    since: Instant,
    bar: Option<ProgressBar>,
}

impl TableBar {
    const PATIENCE: Duration = Duration::from_millis(100);

    pub fn new(verb: &'static str) -> TableBar {
        TableBar { verb, since: Instant::now(), bar: None }
    }

    pub fn show(&mut self, progress: Progress) -> ControlFlow<()> {
        if let Progress::Generating { done, total } = progress
            && self.since.elapsed() > TableBar::PATIENCE
        {
            self.bar.get_or_insert_with(|| progress_bar(total, true).with_message(self.verb)).set_position(done);
        }
        ControlFlow::Continue(())
    }

    pub fn rename(&self, verb: &'static str) {
        self.bar.iter().for_each(|bar| bar.set_message(verb));
    }
}

/// A line that says how far a search has come, once it has taken long enough to wonder.
pub struct SearchLine {
    has_file: bool,
    state: Mutex<SearchState>,
}

#[derive(Default)]
struct SearchState {
    /// The shape being searched, if a table file would make that faster.
    wants_file: Option<Shape>,
    /// When the search was first heard of.
    since: Option<Instant>,
    line: Option<ProgressBar>,
}

impl SearchLine {
    const PATIENCE: Duration = Duration::from_millis(700);

    pub fn new(has_file: bool) -> SearchLine {
        SearchLine { has_file, state: Mutex::default() }
    }

    /// Says what the searches from now on are for.
    pub fn begin(&self, shape: Shape) {
        self.state().wants_file = Some(shape).filter(|&shape| !self.has_file && TableFile::exists_for(shape));
    }

    pub fn show(&self, progress: Progress) {
        let SearchState { wants_file, since, line } = &mut *self.state();
        if since.get_or_insert_with(Instant::now).elapsed() < SearchLine::PATIENCE {
            return;
        }
        let news = match progress {
            Progress::Bounded { bounds, .. } => format!("searching: at least {} moves", bounds.lower),
            Progress::Solving { percent, .. } => {
                *wants_file = None;
                format!("finding a short path: {percent}%")
            }
            Progress::Generating { done, total } => format!("making larger tables: {}%", done * 100 / total.max(1)),
            _ => return,
        };
        let hint = wants_file
            .map(|shape| format!("\n  faster with --table FILE, from: tilebase generate --size {shape} -o FILE"));
        // Like any bar, it is hidden unless standard error is a terminal.
        let line = line.get_or_insert_with(|| ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear));
        line.set_message(news + &hint.unwrap_or_default());
        line.tick();
    }

    pub fn clear(&self) {
        let mut state = self.state();
        (state.since, state.line) = (None, None);
    }

    fn state(&self) -> MutexGuard<'_, SearchState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
