//! What a goal asks for, if that is not just its own tiles in the fewest single moves.

use super::metric::Metric;

/// The class of the cells that may hold any tile which the goal does not name.
pub const ANY: u16 = u16::MAX;

#[derive(PartialEq, Eq, Hash)]
pub struct Terms {
    pub metric: Metric,
    /// The class of each tile: 0 for a blank that is named, [`ANY`] for what is not, and else from 1 up, in the order
    /// of their first cells. A board meets the goal if each cell has a tile of the same class as the goal has there.
    pub classes: Box<[u16]>,
    /// Whether boards of both parities meet it.
    pub has_both_parities: bool,
}
