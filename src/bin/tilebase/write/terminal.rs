//! What only a terminal gets. `console` drops colour elsewhere, and under `NO_COLOR`.

use std::{
    io::{self, IsTerminal},
    ops::ControlFlow,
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
