//! Input of a known layout, read as `scanf` would: cell after cell, however they are spread over lines.

use super::{
    Assembler, BoardError, Cause, Checked, Class, Fault, Halt, MAX_COUNT_DIGITS, Origin, Plainly, Shape, Stride, Trail,
    Window, class, excerpt, folded,
};

#[derive(Clone)]
pub struct Scan {
    /// Whether the number of cases is still to come.
    needs_count: bool,
    tiles: Vec<u16>,
    last_line: u64,
    pub stride: Stride,
}

impl Scan {
    pub fn new(is_counted: bool) -> Scan {
        Scan { needs_count: is_counted, tiles: Vec::new(), last_line: 1, stride: Stride::default() }
    }

    pub fn is_at_rest(&self) -> bool {
        !self.needs_count && self.tiles.is_empty()
    }

    pub fn read(&mut self, window: &mut Window<'_>, out: &mut Assembler<'_>) -> Result<(), Halt> {
        let shape = out.rules.assumed_shape();
        let mut trail = Trail::default();
        loop {
            self.stride.follow(&mut trail, self.is_at_rest().then_some(false), window, out);
            if out.is_full() {
                return Ok(());
            }
            let (line, number) = (window.line()?, window.cursor.line);
            let is_row_start = !self.needs_count && self.tiles.len() + shape.columns() <= shape.cells();
            match out.rules.plainly(line) {
                Some(Plainly::Board(board)) if self.is_at_rest() => out.board(Ok(board), Origin::at(number))?,
                Some(Plainly::Row(row)) if is_row_start => {
                    self.tiles.extend_from_slice(&row.map(u16::from)[..shape.columns()]);
                    self.end_word(shape, number, out)?;
                }
                _ => self.any_line(line, number, out)?,
            }
            window.pass_line(line.len());
        }
    }

    pub fn finish(&self, shape: Shape) -> Result<(), Fault> {
        match self.tiles.len() {
            0 => Ok(()),
            found => Err(Cause::Board(BoardError::CellCount { shape, found }).at(self.last_line)),
        }
    }

    fn any_line(&mut self, line: &[u8], number: u64, out: &mut Assembler<'_>) -> Result<(), Fault> {
        let shape = out.rules.assumed_shape();
        let folded = folded(line);
        for word in folded.split(|symbol| class(symbol) != Class::Word).filter(|word| !word.is_empty()) {
            if std::mem::take(&mut self.needs_count) {
                let count = word.parse().ok().filter(|_| word.len() <= MAX_COUNT_DIGITS);
                out.stated.count =
                    Some((count.ok_or_else(|| Cause::NoCount(excerpt(word.as_bytes())).at(number))?, number));
                continue;
            }
            for cell in word.split_inclusive(|_| shape.has_one_digit_tiles()) {
                let tile = out.options().spelling().tile(cell.as_bytes(), shape);
                self.tiles.push(tile.map_err(|error| Cause::Board(error).at(number))?);
            }
            self.end_word(shape, number, out)?;
        }
        Ok(())
    }

    #[inline]
    fn end_word(&mut self, shape: Shape, line: u64, out: &mut Assembler<'_>) -> Result<(), Fault> {
        self.last_line = line;
        if self.tiles.len() >= shape.cells() {
            let board = Checked::new(shape, &self.tiles).map_err(|error| Cause::Board(error).at(line))?;
            self.tiles.clear();
            out.board(Ok(board), Origin::at(line))?;
        }
        Ok(())
    }
}
