//! Boards from the fields of CSV and JSON records.

use super::{
    Fault, Origin, Puzzle, Reader,
    columns::Plan,
    reader::{TOO_DEEP, describe},
    text::trim_separators,
};
use crate::{
    kernel::Pattern,
    puzzle::{Board, MAX_CELLS, Size},
    text::{cells::Cells, symbols::MAX_DEPTH},
};

/// Where the cells are in `text`, if any other board written at those offsets would read the same way.
pub fn plain_offsets(cells: &Cells, text: &[u8]) -> Option<impl Iterator<Item = usize>> {
    // Other blanks, such as `#` and `-`, mean different things in different places.
    let is_plain = |offset: usize| text[offset].is_ascii_alphanumeric() || b"_.*".contains(&text[offset]);
    (cells.fault.is_none() && cells.offsets()?.all(is_plain)).then(|| cells.offsets())?
}

/// The pattern of a record whose cells are at these offsets. Its blank is whichever byte is not a tile's digit.
pub fn pattern(record: &[u8], offsets: &[usize], size: Size) -> Pattern {
    let digits = b'0'..b'0' + size.cells() as u8;
    let blank = offsets.iter().map(|&offset| record[offset]).find(|byte| !digits.contains(byte));
    Pattern::new(record, offsets, blank.unwrap_or(b'0'))
}

/// Reads the boards of one column, which mostly share one spelling.
#[derive(Default)]
pub struct Column {
    latest: Pattern,
}

impl Column {
    /// The board, if it is valid and spelled like the last one.
    #[inline(always)]
    pub fn recognise(&self, text: &[u8], size: Option<Size>) -> Option<Board> {
        let mut tiles = [0; MAX_CELLS];
        let size = size.filter(|_| self.latest.unpack(text, &mut tiles))?;
        Board::checked(size, &tiles[..self.latest.cells()])
    }

    /// Remembers the spelling of a valid board.
    pub fn learn(&mut self, cells: &Cells, text: &[u8], size: Size) {
        if let Some(offsets) = plain_offsets(cells, text) {
            self.latest = pattern(text, &offsets.collect::<Vec<usize>>(), size);
        }
    }

    #[inline]
    fn board(&mut self, reader: &Reader<'_>, text: &[u8], size: Option<Size>) -> Result<Board, String> {
        if let Some(board) = self.recognise(text, size) {
            return Ok(board);
        }
        let cells = Cells::read(text, &reader.options.spelling, size);
        if cells.depth > MAX_DEPTH {
            return Err(TOO_DEEP.into());
        }
        cells.board(size).inspect(|board| self.learn(&cells, text, board.size())).map_err(describe)
    }
}

/// Reads records by a plan.
pub struct Fields {
    pub plan: Plan,
    /// Whether an empty field of a board that has a column for each cell is the blank, as in a tab-separated grid.
    empty_is_blank: bool,
    columns: [Column; 2],
}

impl Fields {
    pub fn new(plan: Plan, empty_is_blank: bool) -> Fields {
        Fields { plan, empty_is_blank, columns: Default::default() }
    }

    /// The board of the commonest record: one that holds nothing else of ours, and is spelled like the last.
    #[inline(always)]
    pub fn usual_board(&self, reader: &Reader<'_>, text: &[u8]) -> Option<Board> {
        let is_alone = self.plan.goal.is_none() && self.plan.solution.is_none() && !reader.options.pairs;
        self.columns[0].recognise(text, reader.size.filter(|_| is_alone))
    }

    /// The length of the last board's text.
    pub fn usual_len(&self) -> usize {
        self.columns[0].latest.stride()
    }

    /// Hands any record to the reader. `field` gives the text of each column in the plan, unless the record is malformed.
    #[inline(never)]
    pub fn hand_on<'t>(
        &mut self,
        reader: &mut Reader<'_>,
        field: Result<impl Fn(usize) -> &'t [u8], String>,
        origin: Origin<'_>,
        fault: impl FnOnce(String) -> Fault,
    ) -> anyhow::Result<()> {
        let puzzle = field.and_then(|field| self.puzzle(reader, &field)).map_err(fault);
        if reader.options.pairs && self.plan.goal.is_none() {
            reader.board(puzzle.map(|puzzle| puzzle.start), origin)
        } else {
            reader.puzzle(puzzle, origin)
        }
    }

    #[inline]
    fn puzzle<'t>(&mut self, reader: &Reader<'_>, field: &impl Fn(usize) -> &'t [u8]) -> Result<Puzzle<'t>, String> {
        let board = self.plan.board.clone();
        let start = match board.len() {
            1 => self.columns[0].board(reader, field(board.start), reader.size)?,
            _ => self.board_of_cells(reader, board.map(field), reader.assumed_size())?,
        };
        let goal = self.plan.goal.clone().map(|goal| match goal.len() {
            1 => self.columns[1].board(reader, field(goal.start), Some(start.size())).or_else(|cause| {
                str::from_utf8(trim_separators(field(goal.start)))
                    .ok()
                    .and_then(|name| Board::named(name, start.size()))
                    .ok_or(cause)
            }),
            _ => self.board_of_cells(reader, goal.map(field), start.size()),
        });
        let goal =
            goal.transpose().map_err(|cause| format!("in the goal: {cause} (--goal sets one goal for all records)"))?;
        Ok(Puzzle { start, goal, solution: self.plan.solution.map_or(b"", field) })
    }

    #[inline]
    fn board_of_cells<'t>(
        &self,
        reader: &Reader<'_>,
        fields: impl Iterator<Item = &'t [u8]>,
        size: Size,
    ) -> Result<Board, String> {
        let mut tiles = [0; MAX_CELLS];
        for (tile, field) in tiles.iter_mut().zip(fields) {
            *tile = match field {
                [digit @ b'0'..=b'9'] if reader.options.spelling.blank.is_none() => digit - b'0',
                _ if self.empty_is_blank && field.trim_ascii().is_empty() => 0,
                _ => reader.options.spelling.tile(trim_separators(field), size).map_err(describe)?,
            };
        }
        Board::new(size, &tiles[..size.cells()]).map_err(describe)
    }
}
