//! The line on a terminal that follows a long search.

use std::{
    sync::{Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressFinish};
use tilebase::{Bounds, Limit, Progress, Shape, TableFile};

use crate::signals;

/// A line that says how far a search has come, once it has taken long enough to wonder.
pub struct SearchLine {
    state: Mutex<SearchState>,
}

#[derive(Default)]
struct SearchState {
    /// Whether a file was given, or the usual one would not serve.
    needs_no_file: bool,
    /// The shape being searched, if a table file would make that faster.
    wants_file: Option<Shape>,
    /// Whether each board is searched to the end, which may take hours, and its line then cleared.
    is_whole: bool,
    /// Whether the line leaves out what would answer sooner.
    has_no_advice: bool,
    bounds: Option<Bounds>,
    /// When the search was first heard of.
    since: Option<Instant>,
    line: Option<ProgressBar>,
}

impl SearchLine {
    const PATIENCE: Duration = Duration::from_millis(700);

    pub fn new(has_file: bool) -> SearchLine {
        SearchLine { state: Mutex::new(SearchState { needs_no_file: has_file, ..SearchState::default() }) }
    }

    pub fn advise_no_file(&self) {
        self.state().needs_no_file = true;
    }

    /// Says that the searches from now on are bounded, as those for a grade or a sample are.
    pub fn begin(&self, shape: Shape) {
        let mut state = self.state();
        state.wants_file =
            Some(shape).filter(|&shape| !state.needs_no_file && shape.cells() <= Shape::FIFTEEN_PUZZLE.cells());
        state.is_whole = false;
    }

    /// Says that they go on to the end, where the shape and the limit allow that.
    pub fn begin_whole(&self, shape: Shape, limit: Limit) {
        if limit.takes_bounds() {
            return self.begin(shape);
        }
        let (mut state, is_served) = (self.state(), TableFile::exists_for(shape));
        (state.wants_file, state.is_whole) = (Some(shape).filter(|_| !state.needs_no_file && is_served), is_served);
    }

    /// For a command that takes no limit, or that no table makes faster.
    pub fn give_no_advice(&self) {
        self.state().has_no_advice = true;
    }

    pub fn show(&self, progress: Progress) {
        let SearchState { wants_file, is_whole, has_no_advice, bounds, since, line, .. } = &mut *self.state();
        if let Progress::Bounded { bounds: latest, .. } = progress {
            // One search may take over from another, and start lower.
            *bounds = Some(Bounds {
                lower: bounds.filter(|_| *is_whole).map_or(0, |it| it.lower).max(latest.lower),
                ..latest
            });
        }
        if since.get_or_insert_with(Instant::now).elapsed() < SearchLine::PATIENCE {
            return;
        }
        signals::note_bounds(bounds.filter(|_| *is_whole));
        let news = match (progress, *bounds) {
            (Progress::Bounded { .. }, Some(bounds)) => format!("searching: {}", signals::in_words(bounds)),
            (Progress::Solving { percent, .. }, _) => {
                *wants_file = None;
                format!("finding a short path: {percent}%")
            }
            (Progress::Generating { done, total }, _) => {
                let percent = (done * 100 / total.max(1)) as usize;
                format!("making larger tables: {:░<25} {percent}%", "█".repeat(percent / 4))
            }
            _ => return,
        };
        let hint = wants_file
            .map(|shape| format!("\n  faster with --table FILE, from: tilebase generate --size {shape} -o FILE"));
        let shortcut = if *is_whole {
            "\n  --time-limit or --effort 0 to 9 answers sooner, with a short path and bounds"
        } else {
            ""
        };
        // Like any bar, it is hidden unless standard error is a terminal.
        let line = line.get_or_insert_with(|| ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear));
        line.set_message(if *has_no_advice { news } else { news + &hint.unwrap_or_default() + shortcut });
        line.tick();
    }

    pub fn clear(&self) {
        let mut state = self.state();
        (state.bounds, state.since, state.line) = (None, None, None);
        signals::note_bounds(None);
    }

    fn state(&self) -> MutexGuard<'_, SearchState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
