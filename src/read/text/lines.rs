//! Tells what each line of plain text is.

use super::rows::Rows;
use crate::read::{
    Assembler, Cause, Cells, Checked, Class, Fault, Halt, Labelled, Line, MAX_DEPTH, Numbers, Origin, Plainly, Role,
    Rules, Shape, Stride, Trail, Window, chars, class, count_line_ends, first_row, folded, is_marked, is_missing,
    label, wrapped,
};

#[derive(Clone)]
pub struct Text {
    pub rows: Rows,
    pub stride: Stride,
    /// Whether the latest data was a size line.
    is_announced: bool,
    /// Whether any has come.
    has_size_line: bool,
}

impl Text {
    /// `is_list` says whether the first board is on one line, and `is_announced` whether its size has come.
    pub fn new(is_list: bool, is_announced: bool, has_size_line: bool) -> Text {
        Text { rows: Rows::new(is_list), stride: Stride::default(), is_announced, has_size_line }
    }

    /// All that the next line's meaning depends on, unless a board is under way.
    #[inline]
    pub fn rest(&self) -> Option<bool> {
        self.rows.is_at_rest().then_some(self.rows.is_list)
    }

    pub fn read(&mut self, window: &mut Window<'_>, out: &mut Assembler<'_>) -> Result<(), Halt> {
        let mut trail = Trail::default();
        loop {
            self.stride.follow(&mut trail, self.rest(), window, out);
            if out.is_full() {
                return Ok(());
            }
            let (line, number) = (window.line()?, window.cursor.line);
            let mut len = line.len();
            match out.rules.plainly(line).filter(|_| !out.options().any_size) {
                Some(Plainly::Board(board)) => {
                    self.rows.lone_line(true, number, out)?;
                    self.rows.is_list = true;
                    out.board(Ok(board), Origin::at(number))?;
                }
                Some(Plainly::Row(row)) => {
                    self.rows.row(Ok(&row.map(u16::from)[..out.rules.assumed_shape().columns()]), number, out)?;
                }
                None => {
                    len = self.any_line(line, window, out)?;
                    window.cursor.line += count_line_ends(&window.text()[line.len()..len]);
                }
            }
            window.pass_line(len);
        }
    }

    /// Returns the length of what it took, which is more than the line if a board wraps.
    #[inline(never)]
    fn any_line(&mut self, line: &[u8], window: &Window<'_>, out: &mut Assembler<'_>) -> Result<usize, Halt> {
        let (number, is_between_boards, options) = (window.cursor.line, self.rows.is_empty(), out.options());
        let kind = Line::classify(line, &out.rules);
        if let Line::Data(data) = kind {
            if options.any_size && self.size_line(data, number, out)? {
                return Ok(line.len());
            }
            if is_between_boards && let Some(shape) = first_row::shown(data, window, None, &out.rules)? {
                out.rules.settle(shape);
            }
            if let Some(joined) = wrapped::board(line, window, &out.rules)?
                && let Line::Data(data) = Line::classify(&joined, &out.rules)
            {
                self.data(&joined, data, number, out)?;
                return Ok(joined.len());
            }
        }
        match kind {
            // Under a start, it is the label of the goal.
            Line::End => {
                self.rows.label(out)?;
                if out.is_between_records() {
                    return Err(Halt::End);
                }
                out.name_next(Role::Goal, Some(number))?;
            }
            Line::Comment => {
                if options.pairs && Role::of_heading(&folded(line), true) != Role::Unnamed {
                    self.rows.label(out)?;
                }
                out.remark(line, 0, number)?;
            }
            Line::Dash if matches!(line.trim_ascii(), b"\"\"\"" | b"'''") => self.rows.gap(out)?,
            Line::Dash if is_between_boards && self.rows.is_list => self.missing(number, out)?,
            Line::Gap | Line::Dash => self.rows.gap(out)?,
            Line::Data(data) if is_between_boards && is_missing(data) => self.missing(number, out)?,
            Line::Data(data) => self.data(line, data, number, out)?,
        }
        Ok(line.len())
    }

    fn missing(&mut self, line: u64, out: &mut Assembler<'_>) -> Result<(), Fault> {
        self.rows.lone_line(false, line, out)?;
        out.board(Err(Cause::Missing.at(line)), Origin::default())
    }

    /// `data` is the `text` without any comment.
    fn data(&mut self, text: &[u8], data: &[u8], line: u64, out: &mut Assembler<'_>) -> Result<(), Fault> {
        out.remark(text, data.len(), line)?;
        let labelled = Labelled::split(data, &out.rules);
        let Labelled { label, rest, cells, .. } = &labelled;
        if cells.depth > MAX_DEPTH {
            return Err(Cause::TooDeep.at(line));
        }
        if (cells.fault.is_some() || labelled.role != Role::Unnamed)
            && let Some(boards) = Labelled::start_and_goal(data, &out.rules)
        {
            return self.labelled_pair(boards, line, out);
        }
        let is_label_line = label.is_empty()
            && cells.fault.is_some()
            && (!self.rows.is_list || out.options().pairs && label::announces_half(data, &out.rules))
            && label::is_label_line(data, cells, &out.rules);
        if is_label_line || labelled.is_goal() || labelled.role != Role::Unnamed && !labelled.is_of_row() {
            self.rows.label(out)?;
        }
        if is_label_line {
            out.remark(data, 0, line)?;
            return out.name_next(label::announced(data, &out.rules), Some(line));
        }
        out.label(&labelled, Some(line))?;

        let rules = out.rules;
        let is_list = cells.fault.is_some() && !listed_boards(rest, &rules).is_empty();
        if is_list || !self.is_row(cells, rules.assumed_shape()) || !label.is_empty() && !rules.is_row(cells) {
            return self.lone_line(rest, cells, line, out);
        }
        if !label.is_empty() && !labelled.is_of_row() {
            self.rows.label(out)?;
            self.rows.may_lose_first_row = !labelled.is_of_board();
        }
        let tiles: Vec<u16> = cells.tiles().collect();
        let (shape, found, size_is_open) = (rules.assumed_shape(), cells.count, rules.shape().is_none());
        let may_differ = self.rows.is_empty() && found > 1 && rules.has_own_size();
        let row = match cells.fault {
            Some(error) => Err(rules.cause(error, rest)),
            None if found == shape.columns() => Ok(&tiles[..]),
            None => Err(Cause::RowLength { shape, found, size_is_open, may_differ }),
        };
        self.rows.row(row.map_err(|cause| cause.at(line)), line, out)
    }

    fn labelled_pair(&mut self, boards: [Labelled<'_>; 2], line: u64, out: &mut Assembler<'_>) -> Result<(), Fault> {
        self.rows.label(out)?;
        if !out.options().pairs {
            return Err(Cause::LabelledGoal.at(line));
        }
        out.finish_pair(Some(line))?;
        self.rows.is_list = true;
        boards.iter().try_for_each(|Labelled { rest, cells, role, .. }| {
            out.name_next(*role, Some(line))?;
            let board = out.rules.board(cells).map_err(|error| out.rules.cause(error, rest).at(line));
            out.board(board.map(Checked::from), Origin::at(line))
        })
    }

    /// Takes the line if it is the size of the board under it.
    fn size_line(&mut self, data: &[u8], number: u64, out: &mut Assembler<'_>) -> Result<bool, Fault> {
        if !self.has_size_line && !self.is_announced && self.rows.is_empty() {
            out.reopen();
        }
        let (shape, cells) = (out.rules.assumed_shape(), out.rules.cells(data));
        let is_due = std::mem::take(&mut self.is_announced) || self.rows.lacks_some(shape);
        let (rows, columns) = match Numbers::of(data) {
            _ if out.rules.board(&cells).is_ok() || is_due && cells.count == shape.columns() => {
                return Ok(false);
            }
            Some(Numbers::One(digits)) => digits.parse().map(|side| (side, side)).unwrap_or_default(),
            Some(Numbers::Sides(rows, columns)) => (rows, columns),
            None => return Ok(false),
        };
        self.rows.label(out)?;
        (self.is_announced, self.has_size_line) = (true, true);
        out.rules = out.rules.at(Shape::new(rows, columns).map_err(|error| Cause::SizeLine(error).at(number))?);
        Ok(true)
    }

    /// Whether the line is meant as a row, rightly or not.
    fn is_row(&self, cells: &Cells, shape: Shape) -> bool {
        if is_marked(cells) || cells.count + 1 >= shape.cells() {
            false
        } else if !self.rows.is_empty() {
            true
        } else if self.rows.is_list {
            cells.count == shape.columns() && cells.fault.is_none()
        } else {
            cells.count <= shape.columns() + 1
        }
    }

    fn lone_line(&mut self, text: &[u8], cells: &Cells, line: u64, out: &mut Assembler<'_>) -> Result<(), Fault> {
        let rules = out.rules;
        let shape = rules.assumed_shape();
        let is_valid = rules.board(cells).is_ok();
        self.rows.lone_line(is_valid || cells.count > 0 && cells.count.is_multiple_of(shape.cells()), line, out)?;
        self.rows.is_list = true;

        let is_pair = rules.options.pairs && cells.count == 2 * shape.cells();
        let items = if is_valid || is_pair { Vec::new() } else { listed_boards(text, &rules) };
        if !items.is_empty() {
            return items.iter().try_for_each(|item| out.boards(item, &out.rules.cells(item), Origin::at(line)));
        }
        out.boards(text, cells, Origin::at(line))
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
