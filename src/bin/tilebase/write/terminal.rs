//! What only a terminal gets. `console` drops colour elsewhere, and under `NO_COLOR`.

use std::{
    io::{self, IsTerminal},
    sync::{Mutex, PoisonError},
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use tilebase::Progress;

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

/// Shows a 4x4 table's progress on a bar.
pub fn show_generating(bar: &ProgressBar, progress: Progress) {
    if let Progress::Generating { done, total } = progress {
        bar.set_length(total);
        bar.set_position(done);
    }
}

/// A line that says how far a search has come, once it has taken long enough to wonder.
pub struct SearchLine {
    has_file: bool,
    /// When the search was first heard of, and the line if it is shown.
    state: Mutex<Option<(Instant, Option<ProgressBar>)>>,
}

impl SearchLine {
    const PATIENCE: Duration = Duration::from_millis(700);

    pub fn new(has_file: bool) -> SearchLine {
        SearchLine { has_file, state: Mutex::new(None) }
    }

    pub fn show(&self, progress: Progress) {
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let (since, line) = state.get_or_insert_with(|| (Instant::now(), None));
        if since.elapsed() < SearchLine::PATIENCE {
            return;
        }
        let news = match progress {
            Progress::Searching { bound, .. } => format!("searching: at least {bound} moves"),
            Progress::Generating { done, total } => format!("making larger tables: {}%", done * 100 / total.max(1)),
            _ => return,
        };
        let hint =
            if self.has_file { "" } else { "\n  faster with --table FILE, from: tilebase generate --size 4x4 -o FILE" };
        // Like any bar, it is hidden unless standard error is a terminal.
        let line = line.get_or_insert_with(|| ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear));
        line.set_message(news + hint);
        line.tick();
    }

    pub fn clear(&self) {
        *self.state.lock().unwrap_or_else(PoisonError::into_inner) = None;
    }
}
