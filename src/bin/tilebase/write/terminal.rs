//! What only a terminal gets. `console` drops colour elsewhere, and under `NO_COLOR`.

use std::io::{self, IsTerminal};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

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
