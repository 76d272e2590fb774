//! What the opening comes to.

use crate::read::{Csv, Document, Fault, Rules, Stated};

pub struct Start<'a> {
    pub format: Format,
    pub rules: Rules<'a>,
    pub stated: Stated,
    pub has_size_line: bool,
    /// What the lines above the framer's first one turn out to be, in their order.
    pub above: Vec<Above>,
}

pub enum Format {
    /// Text whose first board is on one line.
    List,
    /// Text whose first board has a line for each row.
    Grids,
    Csv(Box<Csv>),
    Json,
    /// An `END` line has come first.
    Ended,
}

#[derive(Clone)]
pub enum Above {
    Note(Fault),
    Refused(Fault),
    Stop(Fault),
    Header(Document),
    /// A record that looked like a title or a comment, with its line.
    Record(Vec<u8>, u64),
}
