use super::{grid::Grid, moves::Move};

/// 128 bits that stand for a board in a set, since a board may take 20 KB. They are the exclusive or of a number for each
/// tile in its cell, so a move changes only two of those.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Fingerprint([u64; 2]);

impl Fingerprint {
    pub fn of(board: &Grid) -> Fingerprint {
        Fingerprint([0; 2]).with_tiles(board, 0)
    }

    /// That of a board with this goal.
    pub fn with_goal(self, goal: &Grid) -> Fingerprint {
        let first_cell = (goal.shape().columns() << 1 | goal.metric() as usize) << u16::BITS;
        let classes = (1 << 30..).zip(goal.tiles()).filter(|_| !goal.is_plain());
        classes.fold(self.with_tiles(goal, first_cell), |sum, (cell, &tile)| sum.with(cell, goal.class(tile)))
    }

    /// Makes a move on the board whose fingerprint this is, unless it would leave the board.
    #[inline]
    pub fn slide(self, board: &mut Grid, direction: Move) -> Option<Fingerprint> {
        let blank = board.blank();
        let tile = board.slide(direction)?;
        Some(self.with(blank, tile).with(board.blank(), tile))
    }

    fn with_tiles(self, board: &Grid, first_cell: usize) -> Fingerprint {
        let tiles = (first_cell..).zip(board.tiles()).filter(|&(_, &tile)| tile != 0);
        tiles.fold(self, |sum, (cell, &tile)| sum.with(cell, tile))
    }

    #[inline]
    fn with(self, cell: usize, tile: u16) -> Fingerprint {
        const ODD: u128 = 0x9E37_79B9_7F4A_7C15_F39C_C060_5CED_C835;
        let place = (cell as u128) << u16::BITS | u128::from(tile);
        let bits = (0..3).fold(place, |bits, _| (bits ^ bits >> 64).wrapping_mul(ODD));
        Fingerprint([self.0[0] ^ bits as u64, self.0[1] ^ (bits >> 64) as u64])
    }
}
