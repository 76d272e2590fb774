//! What the vector way notes of each move. A *term* is a lane's two halves: an index before the move, and the one after.

use super::batch::BATCH;
use crate::base::lanes::MOST_LANES;

/// Room for a batch's moves along one axis, and a whole vector after the last.
const MOVES: usize = 2 * BATCH + MOST_LANES;

pub type Row = [[u16; 2]; MOVES];

/// A batch's moves along one axis, and their terms.
pub struct Terms {
    /// A byte each for the child and its parent's blank.
    pub moves: [u32; MOVES],
    pub singles: Row,
    /// The pairs at each side of the move, and the one in line with it.
    pub side_pairs: [Row; 2],
    pub end_pair: [Row; 1],
    pub cell_blocks: [Row; 6],
    /// Two across, and two down.
    pub home_pairs: [Row; 4],
    pub home_blocks: [Row; 4],
    /// The moves whose tile enters or leaves its home line: a byte each for the child, the tile and its spot in that
    /// line, and a sign byte, which is 1 if it enters and -1 if it leaves.
    pub crossings: [u32; MOVES],
}

impl Terms {
    const ROW: Row = [[0; 2]; _];
    pub const EMPTY: Terms = Terms {
        moves: [0; _],
        singles: Terms::ROW,
        side_pairs: [Terms::ROW; _],
        end_pair: [Terms::ROW; _],
        cell_blocks: [Terms::ROW; _],
        home_pairs: [Terms::ROW; _],
        home_blocks: [Terms::ROW; _],
        crossings: [0; _],
    };
}
