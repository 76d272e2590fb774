//! The board in a field, or else what to tell the user about text that is none.

use super::{
    BoardError, Cause, Cells, Checked, Class, Grid, Hint, Labelled, MAX_DEPTH, Plainly, Rules, Shape, Spelling, class,
    different_tiles, folded, holds_board, is_marked, is_missing, square_side, trim_separators,
};

impl Rules<'_> {
    /// The board that is all of a field.
    #[inline(always)]
    pub fn field(&self, text: &[u8]) -> Result<Checked, Box<Cause>> {
        match self.plainly(text) {
            Some(Plainly::Board(board)) => Ok(board),
            _ => Ok(self.any_field(text)?.into()),
        }
    }

    #[inline(never)]
    fn any_field(&self, text: &[u8]) -> Result<Grid, Cause> {
        let cells = self.cells(text);
        if cells.depth > MAX_DEPTH {
            return Err(Cause::TooDeep);
        }
        let board = if self.options.any_size { self.lone_board(&cells) } else { self.board(&cells) };
        board.map_err(|error| self.cause(error, text))
    }

    /// A goal of the settled shape, which may be given by its name.
    #[inline(always)]
    pub fn goal(&self, text: &[u8]) -> Result<Checked, Box<Cause>> {
        if let Some(goal) = self.options.open_goal {
            let is_same = self.lone_board(&self.options.goal_cells(text)).is_ok_and(|it| it.cells() == goal.cells());
            return if is_same { Ok(goal.to_board().into()) } else { Err(Cause::NotTheTables.into()) };
        }
        let named = || Grid::named(str::from_utf8(trim_separators(text)).ok()?, self.assumed_shape());
        self.field(text).or_else(|cause| named().map(Checked::from).ok_or(cause))
    }

    /// Why the text is no board or row, and what may mend it.
    #[cold]
    pub fn cause(&self, error: BoardError, text: &[u8]) -> Cause {
        let (cells, open, hint) = (self.cells(text), self.open(), self.hint(error, text));
        let lacking = self.assumed_shape().cells().saturating_sub(cells.count);
        let [is_count, is_range] =
            [matches!(error, BoardError::CellCount { .. }), matches!(error, BoardError::OutOfRange { .. })];
        let is_miscounted = (is_count || is_range && lacking > 0) && matches!(hint, None | Some(Hint::WriteBlank));
        let is_other_size = (is_count || is_range || matches!(error, BoardError::Shape { .. }))
            && open.lone_board(&open.cells(text)).is_ok();
        match (uneven_rows(&cells).filter(|_| is_miscounted), hint, square_side(cells.count + 1)) {
            (Some(cause), ..) => cause,
            _ if is_missing(text) => Cause::Missing,
            _ if is_other_size && self.has_own_size() => Cause::Hinted(error, Hint::AnySize),
            (_, Some(hint), _) => Cause::Hinted(error, hint),
            (.., Some(side)) if is_count && self.shape().is_none() => Cause::OneShort(side),
            (.., None) if is_count && self.has_own_size() && cells.count > 3 && lacking > 1 => {
                Cause::Hinted(error, Hint::AnySize)
            }
            _ => Cause::Board(error),
        }
    }

    fn hint(&self, error: BoardError, text: &[u8]) -> Option<Hint> {
        let is_board = |word: &[u8]| self.board(&self.cells(word)).is_ok();
        let digits = text.iter().filter(|byte| byte.is_ascii_digit()).count();
        Some(match error {
            BoardError::Symbol { found: '#' } if text.trim_ascii_start().starts_with(b"##") => Hint::BoardInHeading,
            BoardError::Symbol { found } if self.could_be_blank(found, text) => Hint::NameBlank,
            BoardError::Symbol { found: 'e' | 'E' } if folded(text).trim().parse::<f64>().is_ok() => Hint::Float,
            BoardError::Symbol { .. } if holds_board(Labelled::split_anyway(text, self).label, self) => {
                Hint::BoardInLabel
            }
            BoardError::OutOfRange { shape, .. } if self.could_be_later_row(shape, text) => Hint::Rows(shape.cells()),
            BoardError::OutOfRange { .. } if text.split(u8::is_ascii_whitespace).any(is_board) => Hint::Column,
            BoardError::OutOfRange { shape, .. } if digits + 1 == shape.cells() => Hint::WriteBlank,
            _ => return self.board_among(&self.cells(text)),
        })
    }

    /// The columns of a valid board that has a few numbers beside it, such as an index or a distance.
    pub fn board_among(&self, cells: &Cells) -> Option<Hint> {
        const MOST_LABELS: usize = 3;
        if !matches!(cells.fault, None | Some(BoardError::OutOfRange { .. })) {
            return None;
        }
        let shape = self.shape().or_else(|| Shape::new(cells.count.isqrt(), cells.count.isqrt()).ok())?;
        let labels = cells.count.checked_sub(shape.cells()).filter(|labels| (1..=MOST_LABELS).contains(labels))?;
        let tiles: Vec<u16> = cells.tiles().collect();
        let is_board =
            |&first: &usize| tiles.get(first..first + shape.cells()).is_some_and(|it| Grid::new(shape, it).is_ok());
        let first =
            (0..=labels).find(is_board).filter(|_| !cells.is_packed && !is_marked(cells) && shape.cells() > 4)?;
        Some(Hint::Columns(first + 1, first + shape.cells()))
    }

    /// Whether a line that has the cells of a board of this shape has mostly tiles of a larger one.
    fn could_be_later_row(&self, shape: Shape, text: &[u8]) -> bool {
        let (cells, side) = (self.cells(text), shape.cells());
        let is_high = |tile: &u16| (side..side * side).contains(&usize::from(*tile));
        self.options.size.is_none()
            && side <= Shape::MAX_SIDE
            && cells.count == side
            && cells.tiles().filter(is_high).count() > side / 4
    }

    /// Whether naming the symbol, or the word around it, as the blank would make the text a board or a row.
    fn could_be_blank(&self, symbol: char, text: &[u8]) -> bool {
        let folded = folded(text);
        let word = folded.split(|other| class(other) != Class::Word).find(|word| word.contains(symbol));
        let helps = |blank: &str| {
            let cells = Cells::read(text, &Spelling { blank: Some(blank), ..self.options.spelling() }, self.shape());
            let is_row = self.is_row(&cells) && different_tiles(cells.tiles(), usize::MAX) == cells.count;
            is_row || self.is_valid(&cells)
        };
        let can_be_typed = !symbol.is_control() && symbol != char::REPLACEMENT_CHARACTER;
        can_be_typed && (helps(&symbol.to_string()) || word.is_some_and(helps))
    }
}

/// Names a marked row whose length is not that of most rows.
fn uneven_rows(cells: &Cells) -> Option<Cause> {
    let lengths = cells.row_lengths();
    let mut sorted = lengths.clone();
    sorted.sort_unstable();
    let expected = *sorted.get(sorted.len() / 2).filter(|&&usual| usual > 1)?;
    let row = lengths.iter().position(|&len| len != expected)?;
    Some(Cause::UnevenRows { row: row + 1, found: lengths[row], expected })
}
