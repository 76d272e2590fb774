//! Makes a solution's moves. Nothing here needs a distance.

use crate::puzzle::{Board, Move, Size};

/// One move of a solution.
#[derive(Clone, Copy)]
pub enum Step {
    /// The blank goes this way.
    Blank(Move),
    /// This tile goes into the blank.
    Tile(u8),
    /// The blank goes this way, and must meet this tile there.
    Both(Move, u8),
    /// A change from one board to the next that no move makes.
    Jump,
}

/// A solution's moves.
pub enum Steps<'a> {
    /// Nothing but `u`, `d`, `l` and `r`, in either case. That is what programs write, so it is not even copied.
    Letters {
        letters: &'a [u8],
        are_tiles: bool,
    },
    Listed(Vec<Step>),
}

/// The index in [`Move::ALL`] that each byte is the letter of, or else 4.
static LETTERS: [u8; 256] = {
    let mut letters = [4; 256];
    let mut index = 0;
    while index < 4 {
        let letter = Move::ALL[index].letter();
        letters[letter as usize] = index as u8;
        letters[letter.to_ascii_uppercase() as usize] = index as u8;
        index += 1;
    }
    letters
};

impl<'a> Steps<'a> {
    /// The moves of a text that has only their letters.
    pub fn from_letters(text: &'a str, are_tiles: bool) -> Option<Steps<'a>> {
        let letters = text.as_bytes().trim_ascii();
        letters.iter().all(|&letter| LETTERS[usize::from(letter)] < 4).then_some(Steps::Letters { letters, are_tiles })
    }

    pub fn len(&self) -> usize {
        match self {
            Steps::Letters { letters, .. } => letters.len(),
            Steps::Listed(steps) => steps.len(),
        }
    }

    /// Makes the first `count` moves, or those before an illegal one.
    pub fn replay(&self, start: &Board, count: usize) -> Replay {
        let mut replay = Replay::new(start);
        match self {
            Steps::Letters { letters, are_tiles } => {
                for &letter in &letters[..count] {
                    let index = LETTERS[usize::from(letter)] ^ u8::from(*are_tiles);
                    if !replay.slide(Move::ALL[usize::from(index & 3)]) {
                        break;
                    }
                }
            }
            Steps::Listed(steps) => {
                for &step in &steps[..count] {
                    if !replay.make(step) {
                        break;
                    }
                }
            }
        }
        replay
    }
}

/// A board on its way. It keeps the blank's row and column, so a move takes no search, division or choice of branch.
pub struct Replay {
    size: Size,
    /// Room for the cells of any board.
    cells: [u8; size_of::<Board>()],
    row: usize,
    column: usize,
    /// The number of moves made.
    pub made: usize,
}

impl Replay {
    fn new(start: &Board) -> Replay {
        let size = start.size();
        let (row, column) = size.row_and_column(start.blank());
        let mut cells = [0; size_of::<Board>()];
        cells[..size.cells()].copy_from_slice(start.cells());
        Replay { size, cells, row, column, made: 0 }
    }

    pub fn is_at(&self, board: &Board) -> bool {
        self.cells[..self.size.cells()] == *board.cells()
    }

    pub fn board(&self) -> Board {
        Board::new(self.size, &self.cells[..self.size.cells()]).expect("moves keep a board valid")
    }

    /// Makes the move if it is legal.
    fn make(&mut self, step: Step) -> bool {
        let meets = |direction, tile| self.beside(direction).is_some_and(|place| self.cells[self.cell(place)] == tile);
        let direction = match step {
            Step::Blank(direction) => Some(direction),
            Step::Tile(tile) => Move::ALL.into_iter().find(|&direction| meets(direction, tile)),
            Step::Both(direction, tile) if meets(direction, tile) => Some(direction),
            Step::Both(..) | Step::Jump => None,
        };
        direction.is_some_and(|direction| self.slide(direction))
    }

    #[inline]
    fn slide(&mut self, direction: Move) -> bool {
        let Some(place) = self.beside(direction) else { return false };
        let (blank, target) = (self.cell((self.row, self.column)), self.cell(place));
        self.cells[blank] = self.cells[target];
        self.cells[target] = 0;
        (self.row, self.column) = place;
        self.made += 1;
        true
    }

    #[inline]
    fn beside(&self, direction: Move) -> Option<(usize, usize)> {
        static OFFSETS: [(isize, isize); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];
        let (down, right) = OFFSETS[direction as usize];
        let row = self.row.wrapping_add_signed(down);
        let column = self.column.wrapping_add_signed(right);
        (row < self.size.rows() && column < self.size.columns()).then_some((row, column))
    }

    #[inline]
    fn cell(&self, (row, column): (usize, usize)) -> usize {
        row * self.size.columns() + column
    }
}
