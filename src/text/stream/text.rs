//! Plain text, in which a line is a whole board or one row of it.

use anyhow::{Result, bail};

use super::{
    Fault, Origin, Reader, Source,
    reader::{TOO_DEEP, describe},
    repeat::Repeat,
};
use crate::{
    puzzle::{Board, BoardError, Size},
    text::{
        cells::Cells,
        symbols::{self, Class, MAX_DEPTH},
    },
};

/// What a spreadsheet writes for a formula that failed. It stands for a board, so it is no comment.
const SPREADSHEET_ERRORS: [&[u8]; 7] = [b"#N/A", b"#VALUE!", b"#REF!", b"#DIV/0!", b"#NAME?", b"#NUM!", b"#NULL!"];

/// What a line is, before its cells are read.
pub enum Line<'a> {
    /// An empty or rule line.
    Gap,
    Comment,
    End,
    /// Anything else, without its comment.
    Data(&'a [u8]),
}

impl<'a> Line<'a> {
    pub fn classify(line: &'a [u8], reader: &Reader<'_>) -> Line<'a> {
        let hash_is_blank = reader.options.spelling.blank == Some("#");
        let opens_comment = |&at: &usize| {
            let mut after = symbols::chars(&line[at + 1..]).map(|(_, symbol)| symbol);
            if SPREADSHEET_ERRORS.iter().any(|error| line[at..].starts_with(error)) {
                false
            } else if hash_is_blank {
                after.find(|&symbol| symbol != ' ').is_some_and(char::is_alphabetic)
            } else {
                after.next().is_none_or(|symbol| symbol.is_whitespace() || symbol.is_alphabetic())
            }
        };
        let data = &line[..memchr::memchr_iter(b'#', line).find(opens_comment).unwrap_or(line.len())];
        if symbols::is_rule(data) {
            if data.len() < line.len() { Line::Comment } else { Line::Gap }
        } else if trim_separators(data).eq_ignore_ascii_case(b"end") {
            Line::End
        } else {
            Line::Data(data)
        }
    }
}

/// Drops the spaces, quotes and empty fields that a spreadsheet puts around a lone value.
pub fn trim_separators(line: &[u8]) -> &[u8] {
    let is_content = |byte: &u8| !b" \t,;\"".contains(byte);
    line.iter()
        .position(is_content)
        .zip(line.iter().rposition(is_content))
        .map_or(&[], |(first, last)| &line[first..=last])
}

/// Reads on from an `END` line, after which no data may come.
pub fn read_past_end(reader: &mut Reader<'_>, source: &mut Source<'_>) -> Result<()> {
    while let Some(len) = source.next_line(reader.sink)? {
        if let Line::Data(_) = Line::classify(&source.window()[..len], reader) {
            bail!(source.fault(source.line, "there is data after END"));
        }
        source.pass_lines(len, 1);
    }
    Ok(())
}

struct Row {
    tiles: Result<[u8; 6], Fault>,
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

#[derive(Default)]
pub struct Text {
    /// The rows of the board being read.
    rows: Vec<Row>,
    /// The empty and rule lines since the last data.
    gap: u64,
    footing: Footing,
    after_one_line_board: bool,
    repeat: Repeat,
}

impl Text {
    pub fn read(mut self, reader: &mut Reader<'_>, source: &mut Source<'_>) -> Result<()> {
        self.repeat.restart(source);
        while let Some(len) = source.next_line(reader.sink)? {
            let (records, refusals) = (reader.records, reader.refusals);
            match Line::classify(&source.window()[..len], reader) {
                Line::Gap => self.gap(reader, source)?,
                Line::Comment => {}
                Line::End => break,
                Line::Data(data) => self.data(reader, source, data, source.line)?,
            }
            source.pass_lines(len, 1);
            if reader.records > records {
                // Only a good record shows how good ones are written.
                if reader.refusals == refusals && self.rows.is_empty() && reader.is_between_records() {
                    self.repeat.run(reader, source, &mut self.after_one_line_board)?;
                }
                self.repeat.restart(source);
            }
        }
        self.close_board(reader, source, self.rows.len())?;
        read_past_end(reader, source)
    }

    pub fn gap(&mut self, reader: &mut Reader<'_>, source: &Source<'_>) -> Result<()> {
        self.gap += 1;
        if self.rows.len() == reader.assumed_size().rows() && self.gap >= self.widest_gap().1 {
            self.close_board(reader, source, self.rows.len())?;
        }
        if self.rows.is_empty() {
            self.footing = Footing::Sure;
        }
        Ok(())
    }

    pub fn data(&mut self, reader: &mut Reader<'_>, source: &Source<'_>, data: &[u8], line: u64) -> Result<()> {
        let (size, cells) = (reader.assumed_size(), reader.cells(data));
        if cells.depth > MAX_DEPTH {
            bail!(source.fault(line, TOO_DEEP));
        }
        let is_row = self.is_row(&cells, size);
        if !is_row {
            self.close_board(reader, source, self.rows.len())?;
        } else if self.rows.len() == size.rows() {
            // The rows run on, so the gap among them was the end of a board that lacks some.
            self.close_board(reader, source, self.widest_gap().0)?;
            self.footing = Footing::Sure;
        }
        let gap = std::mem::take(&mut self.gap);
        if self.footing == Footing::Lost && gap == 0 {
            bail!(lost(source, line));
        }
        self.repeat.observe(&cells, data, source.position());
        if is_row {
            let tiles = row_tiles(&cells, size, reader.size.is_none()).map_err(|cause| source.fault(line, cause));
            self.push_row(reader, source, Row { tiles, line, gap })
        } else {
            let is_whole =
                cells.count > 0 && cells.count.is_multiple_of(size.cells()) || cells.board(reader.size).is_ok();
            self.footing = if is_whole { Footing::Sure } else { Footing::Doubtful };
            self.after_one_line_board = true;
            self.whole_line(reader, data, &cells, &|cause| source.fault(line, cause))
        }
    }

    /// Whether the line is meant as a row, rightly or not.
    fn is_row(&self, cells: &Cells, size: Size) -> bool {
        if cells.marked_shape(0..cells.count).is_some() || cells.count + 1 >= size.cells() {
            false
        } else if !self.rows.is_empty() {
            true
        } else if self.after_one_line_board {
            cells.count == size.columns() && cells.fault.is_none()
        } else {
            cells.count <= size.columns() + 1
        }
    }

    fn whole_line(
        &mut self,
        reader: &mut Reader<'_>,
        data: &[u8],
        cells: &Cells,
        fault: &dyn Fn(&str) -> Fault,
    ) -> Result<()> {
        let is_pair = reader.options.pairs && cells.count == 2 * reader.assumed_size().cells();
        let items = (cells.count > reader.assumed_size().cells() && !is_pair).then(|| list_items(data)).flatten();
        match items.filter(|items| {
            items.clone().next().is_some_and(|first| reader.cells(first).count > reader.size.map_or(6, Size::columns))
        }) {
            Some(mut items) => {
                self.repeat.give_up();
                items.try_for_each(|item| reader.boards(&reader.cells(item), Origin::Text, fault))
            }
            None => reader.boards(cells, Origin::Text, fault),
        }
    }

    fn push_row(&mut self, reader: &mut Reader<'_>, source: &Source<'_>, row: Row) -> Result<()> {
        if let (Err(fault), false) = (&row.tiles, reader.options.keep_going) {
            bail!(fault.clone());
        }
        self.rows.push(row);
        if self.rows.len() == reader.assumed_size().rows() {
            // Unevenly spaced rows may belong to two boards. What follows them will tell.
            let (_, widest) = self.widest_gap();
            if widest == 0 || self.rows.len() > 2 && self.rows[1..].iter().all(|row| row.gap == widest) {
                return self.close_board(reader, source, self.rows.len());
            }
            self.repeat.give_up();
        }
        Ok(())
    }

    /// The first row after the widest gap within the board, and that gap.
    fn widest_gap(&self) -> (usize, u64) {
        let gaps = self.rows.iter().map(|row| row.gap).enumerate().skip(1);
        gaps.rev().max_by_key(|&(_, gap)| gap).unwrap_or_default()
    }

    /// Hands on the first `count` rows as one board, good or bad.
    fn close_board(&mut self, reader: &mut Reader<'_>, source: &Source<'_>, count: usize) -> Result<()> {
        if count == 0 {
            return Ok(());
        }
        let size = reader.assumed_size();
        if self.footing == Footing::Doubtful && count > 1 {
            bail!(lost(source, self.rows[0].line));
        }
        let board = assemble(&self.rows[..count], size, source);
        self.rows.drain(..count);
        self.after_one_line_board &= count == 1;
        self.footing = if board.is_err() && count > 1 { Footing::Lost } else { Footing::Sure };
        reader.board(board, Origin::Text)
    }
}

/// With a row missing, 1 in 84 of the misaligned boards after it would look valid.
fn lost(source: &Source<'_>, line: u64) -> Fault {
    source.fault(line, "stopped, since after a bad board only an empty or rule line shows where the next one starts")
}

fn row_tiles(cells: &Cells, size: Size, size_is_open: bool) -> Result<[u8; 6], String> {
    if let Some(fault) = cells.fault {
        return Err(describe(fault));
    }
    if cells.count == size.columns() {
        return Ok(std::array::from_fn(|column| cells.tiles().get(column).copied().unwrap_or(0)));
    }
    let hint = match cells.count {
        2 if size_is_open => "; for another size, give --size",
        4 if size_is_open => "; for 2x4 or 3x4, give --size (4x4 is too large)",
        _ => "",
    };
    let (columns, found) = (size.columns(), cells.count);
    Err(format!("expected a row of {columns} cells or a whole {size} board, found {found}{hint}"))
}

fn assemble(rows: &[Row], size: Size, source: &Source<'_>) -> Result<Board, Fault> {
    let mut tiles = [0; 12];
    for (row, tiles) in rows.iter().zip(tiles.chunks_mut(size.columns())) {
        tiles.copy_from_slice(&row.tiles.clone()?[..size.columns()]);
    }
    if rows.len() < size.rows() {
        let cause = format!("the board ends here, with {} of its {} rows", rows.len(), size.rows());
        return Err(source.fault(rows[rows.len() - 1].line, cause));
    }
    let tiles = &tiles[..size.cells()];
    Board::new(size, tiles).map_err(|error| {
        let culprit = match error {
            BoardError::Repeated { tile, .. } => tiles.iter().rposition(|&other| other == tile),
            _ => tiles.iter().position(|&tile| usize::from(tile) >= size.cells()),
        };
        source.fault(rows[culprit.unwrap_or(0) / size.columns()].line, describe(error))
    })
}

/// The items of a line that is one bracketed list, such as `[(1, 2, ...), (8, 6, ...)]`.
fn list_items(line: &[u8]) -> Option<impl Iterator<Item = &[u8]> + Clone> {
    let class = |byte: u8| symbols::class(char::from(byte));
    let (&first, rest) = line.trim_ascii().split_first()?;
    let (&last, inside) = rest.split_last()?;
    let commas_outside_brackets = symbols::chars(inside).scan(0isize, |depth, (at, symbol)| {
        *depth +=
            isize::from(symbols::class(symbol) == Class::Open) - isize::from(symbols::class(symbol) == Class::Close);
        Some((*depth == 0 && inside[at] == b',').then_some(at))
    });
    let ends = commas_outside_brackets.flatten().chain([inside.len()]);
    let items = ends.scan(0, |start, end| Some(&inside[std::mem::replace(start, end + 1)..end]));
    (class(first) == Class::Open && class(last) == Class::Close)
        .then_some(items.filter(|item| !item.trim_ascii().is_empty()))
}
