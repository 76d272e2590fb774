//! Turning or mirroring a puzzle and renaming its tiles changes no distance, so one table serves many goals.

use super::{board::Board, moves::Move, rank, size::Size, turn::Turn};

/// The turn and the renaming that take a user's goal to a table's goal, and every other board along with it.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    /// The size of the user's boards.
    pub size: Size,
    /// For each of the table's cells, the user's cell that lands there.
    pub source: [u8; 16],
    /// For each of the user's tiles, its name in the table.
    pub names: [u8; 16],
    /// For each of the table's cells, the one to which each of the user's moves takes the blank.
    pub targets: [[u8; 4]; 16],
    turn: Turn,
}

impl Frame {
    /// The target of a move that can't be made.
    pub const OFF_BOARD: u8 = u8::MAX;

    /// `None` unless some symmetry puts one goal's blank on the other's.
    pub fn between(goal: &Board, table_goal: &Board) -> Option<Frame> {
        let (size, blank) = (goal.size(), goal.blank());
        let turn = Turn::all().find(|turn| {
            turn.shape(size.shape()) == table_goal.size().shape()
                && turn.cell(size.shape(), blank) == table_goal.blank()
        })?;
        let mut frame = Frame { size, source: [0; 16], names: [0; 16], targets: [[0; 4]; 16], turn };
        for cell in 0..size.cells() {
            let target = |to: Move| {
                size.neighbour(cell, to).map_or(Frame::OFF_BOARD, |next| turn.cell(size.shape(), next) as u8)
            };
            frame.source[turn.cell(size.shape(), cell)] = cell as u8;
            frame.targets[turn.cell(size.shape(), cell)] = Move::ALL.map(target);
        }
        frame.rename(goal, table_goal);
        Some(frame)
    }

    /// The one goal that stands for all those that share a table with `goal`.
    pub fn representative(goal: &Board) -> Board {
        let size = goal.size();
        let upright = if size.rows() <= size.columns() { size } else { size.transposed() };
        let turns = Turn::all().filter(|turn| turn.shape(size.shape()) == upright.shape());
        Board::in_order(upright, turns.map(|turn| turn.cell(size.shape(), goal.blank())).fold(0, usize::max))
    }

    /// Switches to another goal with its blank in the same cell.
    #[inline]
    pub fn rename(&mut self, goal: &Board, table_goal: &Board) {
        for (&cell, &name) in self.source.iter().zip(table_goal.cells()) {
            self.names[usize::from(goal.cells()[usize::from(cell)] & 15)] = name;
        }
    }

    /// The table's rank for the cells of a valid board.
    #[inline(always)]
    pub fn rank(&self, cells: &[u8]) -> u32 {
        rank::unrolled(
            cells,
            #[inline(always)]
            |cells| rank::rank((0..cells.len()).map(|cell| self.tile_at(cells, cell))),
        )
    }

    pub(crate) fn to_table(self, board: &Board) -> Board {
        let is_kept = self.turn.shape(self.size.shape()) == self.size.shape();
        Board::from_fn(if is_kept { self.size } else { self.size.transposed() }, |cell| {
            self.tile_at(board.cells(), cell)
        })
    }

    #[cfg_attr(not(feature = "std"), allow(dead_code, reason = "only listings need it"))]
    pub(crate) fn to_user(self, board: &Board) -> Board {
        let tile_named = |name: u8| self.names.iter().position(|&other| other == name).unwrap_or_default() as u8;
        Board::from_fn(self.size, |cell| tile_named(board.cells()[self.turn.cell(self.size.shape(), cell)]))
    }

    #[inline]
    fn tile_at(&self, cells: &[u8], table_cell: usize) -> u8 {
        self.names[usize::from(cells[usize::from(self.source[table_cell & 15])] & 15)]
    }
}
