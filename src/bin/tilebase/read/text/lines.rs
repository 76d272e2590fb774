//! Tells what each line of plain text is.

use tilebase::{
    Size,
    internal::{Cells, Class, MAX_DEPTH, chars, class},
};

use super::grid::Grid;
use crate::read::{
    assembler::Assembler,
    batch::Origin,
    fault::{Cause, Fault},
    label::{self, Labelled},
    line::{Line, is_missing},
    plain::{Plainly, Row},
    rules::{Rules, is_marked},
    stride::{Stride, Trail},
    tiles::Tiles,
    window::{Seam, Window},
};

#[derive(Clone)]
pub struct Text {
    grid: Grid,
    stride: Stride,
    /// What the first row would be in 4x4, where an empty cell would be its blank.
    first_row_of_fifteen: Option<Row>,
}

impl Text {
    /// `is_list` says whether the first board is on one line.
    pub fn new(is_list: bool) -> Text {
        Text { grid: Grid::new(is_list), stride: Stride::default(), first_row_of_fifteen: None }
    }

    /// All that the next line's meaning depends on, unless a board is under way.
    #[inline]
    pub fn rest(&self) -> Option<bool> {
        self.grid.is_at_rest().then_some(self.grid.is_list)
    }

    pub fn seam(&self) -> Seam {
        self.stride.seam
    }

    /// Returns whether it has come to an `END` line.
    pub fn read(&mut self, window: &mut Window<'_>, out: &mut Assembler<'_>, checks: bool) -> Result<bool, Fault> {
        let mut trail = Trail::default();
        loop {
            self.stride.follow(&mut trail, self.rest(), window, out, checks);
            if out.is_full() {
                return Ok(false);
            }
            let Some(line) = window.line()? else { return Ok(false) };
            let number = window.cursor.line;
            match out.rules.plainly(line) {
                Some(Plainly::Board(board)) => {
                    self.grid.lone_line(true, number, out)?;
                    self.grid.is_list = true;
                    out.board(Ok(board), Origin::default())?;
                }
                Some(Plainly::Row(tiles)) => self.grid.row(Ok(tiles), number, out)?,
                None if self.any_line(line, number, out)? => return Ok(true),
                None => {}
            }
            window.pass_line(line.len());
        }
    }

    pub fn finish(&mut self, out: &mut Assembler<'_>) -> Result<(), Fault> {
        self.grid.close(out)
    }

    #[inline(never)]
    fn any_line(&mut self, line: &[u8], number: u64, out: &mut Assembler<'_>) -> Result<bool, Fault> {
        let is_between_boards = self.grid.rows() == 0;
        let is_docstring = matches!(line.trim_ascii(), b"\"\"\"" | b"'''");
        match Line::classify(line, &out.options().spelling) {
            Line::End => return Ok(true),
            Line::Comment => {}
            Line::Dash if is_docstring => self.grid.gap(out)?,
            Line::Dash if is_between_boards && self.grid.is_list => self.missing(number, out)?,
            Line::Gap | Line::Dash => self.grid.gap(out)?,
            Line::Data(data) if is_between_boards && is_missing(data) => self.missing(number, out)?,
            Line::Data(data) => self.data(data, number, out)?,
        }
        Ok(false)
    }

    fn missing(&mut self, line: u64, out: &mut Assembler<'_>) -> Result<(), Fault> {
        self.grid.lone_line(false, line, out)?;
        out.board(Err(Cause::Missing.at(line)), Origin::default())
    }

    fn data(&mut self, data: &[u8], line: u64, out: &mut Assembler<'_>) -> Result<(), Fault> {
        let labelled = Labelled::split(data, &out.rules);
        let Labelled { label, rest, cells } = &labelled;
        if cells.depth > MAX_DEPTH {
            return Err(Cause::TooDeep.at(line));
        }
        if (cells.fault.is_some() || labelled.is_goal())
            && let Some(boards) = Labelled::start_and_goal(data, &out.rules)
        {
            return self.labelled_pair(boards, line, out);
        }
        let is_label_line = label.is_empty()
            && cells.fault.is_some()
            && (!self.grid.is_list || out.options().pairs && label::announces_half(data))
            && label::is_label_line(data, cells, &out.rules);
        let is_goal = if is_label_line { label::announces_goal(data) } else { labelled.is_goal() };
        if is_label_line || is_goal {
            self.grid.label(out)?;
        }
        if is_goal {
            out.expect_goal(Some(line))?;
        }
        if is_label_line {
            return Ok(());
        }

        self.look_for_fifteen(rest, cells, out);
        let rules = out.rules;
        let is_list = cells.fault.is_some() && !listed_boards(rest, &rules).is_empty();
        if is_list || !self.is_row(cells, rules.assumed_size()) || !label.is_empty() && !rules.is_row(cells) {
            return self.lone_line(rest, cells, line, out);
        }
        if !label.is_empty() && !labelled.is_of_row() {
            self.grid.label(out)?;
            self.grid.may_lose_first_row = !labelled.is_of_board();
        }
        self.grid.row(row(rest, cells, &rules).map_err(|cause| cause.at(line)), line, out)
    }

    fn labelled_pair(&mut self, boards: [Labelled<'_>; 2], line: u64, out: &mut Assembler<'_>) -> Result<(), Fault> {
        self.grid.label(out)?;
        if !out.options().pairs {
            return Err(Cause::LabelledGoal.at(line));
        }
        out.finish_pair(Some(line))?;
        self.grid.is_list = true;
        boards.iter().try_for_each(|Labelled { rest, cells, .. }| {
            let board = out.rules.board(cells).map_err(|error| out.rules.cause(error, rest).at(line));
            out.board(board.map(Tiles::from), Origin::default())
        })
    }

    /// A first row of four cells sets the size. If one of them is empty, the second row shows it.
    fn look_for_fifteen(&mut self, text: &[u8], cells: &Cells, out: &mut Assembler<'_>) {
        let fifteen = Size::FIFTEEN_PUZZLE;
        match (self.grid.rows(), self.first_row_of_fifteen) {
            _ if out.rules.size().is_some() => {}
            (0, _) if out.rules.starts_fifteen(cells) => out.settle(fifteen),
            (0, _) => {
                let rules = out.rules.at(fifteen);
                self.first_row_of_fifteen = row(text, &rules.cells(text), &rules).ok();
            }
            (1, Some(first)) if out.rules.starts_fifteen(cells) => {
                out.settle(fifteen);
                self.grid.replace_first_row(first);
            }
            _ => {}
        }
    }

    /// Whether the line is meant as a row, rightly or not.
    fn is_row(&self, cells: &Cells, size: Size) -> bool {
        if is_marked(cells) || cells.count + 1 >= size.cells() {
            false
        } else if self.grid.rows() > 0 {
            true
        } else if self.grid.is_list {
            cells.count == size.columns() && cells.fault.is_none()
        } else {
            cells.count <= size.columns() + 1
        }
    }

    fn lone_line(&mut self, text: &[u8], cells: &Cells, line: u64, out: &mut Assembler<'_>) -> Result<(), Fault> {
        let rules = out.rules;
        let size = rules.assumed_size();
        let is_valid = rules.board(cells).is_ok();
        self.grid.lone_line(is_valid || cells.count > 0 && cells.count.is_multiple_of(size.cells()), line, out)?;
        self.grid.is_list = true;

        let is_pair = rules.options.pairs && cells.count == 2 * size.cells();
        let items = if is_valid || is_pair { Vec::new() } else { listed_boards(text, &rules) };
        if !items.is_empty() {
            return items
                .iter()
                .try_for_each(|item| out.boards(item, &out.rules.cells(item), Origin::default(), Some(line)));
        }
        // These are too few, or too high, to be a whole board of any size.
        let is_too_high = cells.tiles().iter().any(|&tile| usize::from(tile) > cells.count.max(size.cells()));
        let is_wide_row = matches!(cells.count, 5 | 7)
            || matches!(cells.count, 6 | 8 | 10..=15)
                && (is_too_high || cells.count == 6 && !cells.tiles().contains(&0));
        if rules.size().is_none() && cells.fault.is_none() && is_wide_row && !cells.is_packed && !is_marked(cells) {
            let cause = Cause::RowLength { size, found: cells.count, size_is_open: true };
            return out.board(Err(cause.at(line)), Origin::default());
        }
        out.boards(text, cells, Origin::default(), Some(line))
    }
}

fn row(text: &[u8], cells: &Cells, rules: &Rules<'_>) -> Result<Row, Cause> {
    let size = rules.assumed_size();
    match cells.fault {
        Some(error) => Err(rules.cause(error, text)),
        None if cells.count == size.columns() => {
            Ok(cells.tiles().iter().rev().fold(0, |row, &tile| row << 8 | Row::from(tile)))
        }
        None => Err(Cause::RowLength { size, found: cells.count, size_is_open: rules.size().is_none() }),
    }
}

/// The items of a line that is one bracketed list of boards, such as `[(1, 2, ...), (8, 6, ...)]`.
fn listed_boards<'t>(line: &'t [u8], rules: &Rules<'_>) -> Vec<&'t [u8]> {
    let [first, inside @ .., last] = line.trim_ascii() else { return Vec::new() };
    if class(char::from(*first)) != Class::Open || class(char::from(*last)) != Class::Close {
        return Vec::new();
    }
    let mut items = Vec::new();
    let (mut start, mut depth) = (0, 0);
    for (at, symbol) in chars(inside) {
        depth += isize::from(class(symbol) == Class::Open) - isize::from(class(symbol) == Class::Close);
        if depth == 0 && inside[at] == b',' {
            items.push(&inside[start..at]);
            start = at + 1;
        }
    }
    items.push(&inside[start..]);
    items.retain(|item| !item.trim_ascii().is_empty());
    if items.iter().all(|item| rules.fits_row(&rules.cells(item))) { Vec::new() } else { items }
}
