//! Gathers rows into boards, and keeps track of whether it is known where the next board starts.
//!
//! Rows carry no sign of their place, so one lost row would misalign every later board, and 1 in 84 of those would
//! look valid. So after a bad board, only a gap or a label shows where the next one starts, and without one the run
//! stops. Gaps inside a board are allowed, as in a drawn box. If they are uneven, the board may be the ends of two, and
//! it is held until what follows it tells.

use crate::read::{Assembler, BoardError, Cause, Checked, Fault, Origin, Shape};

#[derive(Clone)]
struct Placed {
    fault: Option<Fault>,
    line: u64,
    /// The empty and rule lines just above.
    gap: u64,
}

/// Whether the next row is known to start a board.
#[derive(Clone, Copy, Default, PartialEq)]
enum Footing {
    #[default]
    Sure,
    /// After a bad line that may have been a row.
    Doubtful,
    /// After a bad board of several lines.
    Lost,
}

#[derive(Clone, Default)]
pub struct Rows {
    rows: Vec<Placed>,
    /// Those of the rows, with zeros for a faulty one.
    tiles: Vec<u16>,
    /// The empty and rule lines since the last data.
    gap: u64,
    footing: Footing,
    /// Whether the first row has a label, and so may be no row but a line such as `Scores: 1, 2, 3`.
    pub may_lose_first_row: bool,
    /// Whether the latest board was on one line.
    pub is_list: bool,
}

impl Rows {
    pub fn new(is_list: bool) -> Rows {
        Rows { is_list, ..Rows::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Whether a board is under way.
    pub fn lacks_some(&self, shape: Shape) -> bool {
        (1..shape.rows()).contains(&self.rows.len())
    }

    pub fn is_at_rest(&self) -> bool {
        self.rows.is_empty() && self.footing == Footing::Sure
    }

    pub fn gap(&mut self, out: &mut Assembler<'_>) -> Result<(), Fault> {
        self.gap += 1;
        if self.rows.len() == out.rules.assumed_shape().rows() && self.gap >= self.widest_gap().1 {
            self.close(out)?;
        }
        if self.rows.is_empty() {
            self.footing = Footing::Sure;
        }
        Ok(())
    }

    /// Takes a label, which ends any board.
    pub fn label(&mut self, out: &mut Assembler<'_>) -> Result<(), Fault> {
        self.close(out)?;
        self.footing = Footing::Sure;
        Ok(())
    }

    /// Makes way for a line that is a record in itself. Unless it `is_whole`, it may have been meant as a row.
    #[inline]
    pub fn lone_line(&mut self, is_whole: bool, line: u64, out: &mut Assembler<'_>) -> Result<(), Fault> {
        self.close(out)?;
        self.take_gap(line)?;
        self.footing = if is_whole { Footing::Sure } else { Footing::Doubtful };
        Ok(())
    }

    #[inline]
    pub fn row(&mut self, tiles: Result<&[u16], Fault>, line: u64, out: &mut Assembler<'_>) -> Result<(), Fault> {
        let shape = out.rules.assumed_shape();
        let height = shape.rows();
        if self.rows.len() == height {
            // The rows run on, so the gap among them was the end of a board that lacks some.
            self.close_rows(self.widest_gap().0, out)?;
            self.footing = Footing::Sure;
        }
        let gap = self.take_gap(line)?;
        if let (Err(fault), false) = (&tiles, out.options().keep_going) {
            return Err(out.with_doubt(fault.clone()));
        }
        self.tiles.extend_from_slice(tiles.as_ref().map_or(&[0; Shape::MAX_SIDE][..shape.columns()], |tiles| tiles));
        self.rows.push(Placed { fault: tiles.err(), line, gap });
        if self.rows.len() == height
            && std::mem::take(&mut self.may_lose_first_row)
            && assemble(&self.rows, &self.tiles, shape).is_err()
        {
            self.rows.remove(0);
            self.tiles.drain(..shape.columns());
        }
        if self.rows.len() == height && self.is_evenly_spaced() { self.close(out) } else { Ok(()) }
    }

    /// Hands on the rows so far as one board, good or bad.
    #[inline]
    pub fn close(&mut self, out: &mut Assembler<'_>) -> Result<(), Fault> {
        if self.rows.is_empty() { Ok(()) } else { self.close_rows(self.rows.len(), out) }
    }

    fn close_rows(&mut self, count: usize, out: &mut Assembler<'_>) -> Result<(), Fault> {
        if self.footing == Footing::Doubtful && count > 1 {
            return Err(Cause::LostRows.at(self.rows[0].line));
        }
        let (shape, origin) = (out.rules.assumed_shape(), Origin::at(self.rows[0].line));
        let board = assemble(&self.rows[..count], &self.tiles, shape);
        self.tiles.drain(..count * shape.columns());
        self.rows.drain(..count);
        self.may_lose_first_row = false;
        self.is_list &= count == 1;
        self.footing = if board.is_err() && count > 1 { Footing::Lost } else { Footing::Sure };
        out.board(board, origin)
    }

    #[inline]
    fn take_gap(&mut self, line: u64) -> Result<u64, Fault> {
        match std::mem::take(&mut self.gap) {
            0 if self.footing == Footing::Lost => Err(Cause::LostRows.at(line)),
            gap => Ok(gap),
        }
    }

    fn is_evenly_spaced(&self) -> bool {
        let first = self.rows[1].gap;
        (first == 0 || self.rows.len() > 2) && self.rows[2..].iter().all(|row| row.gap == first)
    }

    /// The first row after the widest gap within the board, and that gap.
    fn widest_gap(&self) -> (usize, u64) {
        let gaps = self.rows.iter().map(|row| row.gap).enumerate().skip(1);
        gaps.rev().max_by_key(|&(_, gap)| gap).unwrap_or_default()
    }
}

fn assemble(rows: &[Placed], tiles: &[u16], shape: Shape) -> Result<Checked, Fault> {
    if let Some(fault) = rows.iter().find_map(|row| row.fault.as_ref()) {
        return Err(fault.clone());
    }
    if rows.len() < shape.rows() {
        let is_board =
            Shape::new(rows.len(), shape.columns()).is_ok_and(|it| Checked::new(it, &tiles[..it.cells()]).is_ok());
        return Err(Cause::RowCount { shape, found: rows.len(), is_board }.at(rows[rows.len() - 1].line));
    }
    Checked::new(shape, tiles).map_err(|error| {
        let culprit = match error {
            BoardError::Repeated { tile, .. } => tiles.iter().rposition(|&other| other == tile),
            _ => tiles.iter().position(|&tile| usize::from(tile) >= shape.cells()),
        };
        Cause::Board(error).at(rows[culprit.unwrap_or(0) / shape.columns()].line)
    })
}
