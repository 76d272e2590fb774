//! Words to cells. How text parts into cells depends on its shape and never on the tiles' values, which is what lets
//! the fast path stand in for this code.

use core::ops::Range;

use super::{
    room::{Piece, Room},
    spelling::{Spelling, without_fraction},
    symbols,
    words::Words,
};
use crate::puzzle::{BoardError, Shape, Size};

/// The shape of a board that shows no other.
pub const USUAL_SHAPE: Shape = Size::EIGHT_PUZZLE.shape();

/// The side of the square board that so many cells show by their number alone.
pub fn square_side(count: usize) -> Option<usize> {
    Some(count.isqrt()).filter(|&side| side * side == count && count > USUAL_SHAPE.cells())
}

/// The cells of a line or field, which may be a row, a board, two boards or none of these.
#[cfg_attr(not(feature = "read"), expect(dead_code, reason = "only streams need some of it"))]
pub struct Cells<R> {
    pub(super) kept: R,
    /// It may be more than there is room for.
    pub count: usize,
    /// The first thing that is no cell. It still counts as one.
    pub fault: Option<BoardError>,
    /// The most brackets open at once.
    pub depth: usize,
    /// Whether each character is a cell.
    pub is_packed: bool,
}

impl<R: Room> Cells<R> {
    /// `shape` is `None` while the text may still choose one.
    pub fn read(text: &[u8], spelling: &Spelling<'_>, shape: Option<Shape>) -> Cells<R> {
        let mut words = Words::<R>::split(text, false);
        let has_inner_dash = |word: &Piece| symbols::chars(&text[word.span.clone()]).skip(1).any(|(_, it)| it == '-');
        if words.count > 0 && spelling.blank != Some("-") && words.kept.iter().all(has_inner_dash) {
            words = Words::split(text, true);
        }
        let is_packed = is_packed(text, &words, spelling, shape);
        let mut cells = Cells { kept: R::default(), count: 0, fault: None, depth: words.depth, is_packed };

        if let Some(digits) = hexadecimal(text, &words, shape) {
            digits.for_each(|tile| cells.push(Ok(tile), 0..0, false));
            return Cells { is_packed: true, ..cells };
        }
        let is_open = shape.is_none() && R::IS_ANY_SIZE;
        let drawn = (is_open && !is_packed).then(|| drawn_shape(&words)).flatten();
        let shape = drawn.or(shape).unwrap_or(USUAL_SHAPE);
        // The words may be one row of a square board.
        let largest = if is_open { words.count.saturating_mul(words.count) } else { shape.cells() };
        let is_complete = |count: usize| count == shape.columns() || count == shape.cells();
        let lacks_one =
            words.count + 1 == shape.columns() || words.count + 1 == shape.cells() && !words.ends_in_comma();
        let hole = words.hole().filter(|_| !is_packed && !is_complete(words.count) && lacks_one);
        cells.fault = (words.has_empty_field && hole.is_none()).then_some(BoardError::EmptyCell);
        if is_packed {
            for Piece { span, is_marked, .. } in words.kept.iter() {
                cells.unpack(without_fraction(&text[span.clone()], 1), span.start, *is_marked, spelling, shape);
            }
            cells.count += words.count - words.kept.len();
            return cells;
        }

        // The words become the cells where they are.
        (cells.kept, cells.count) = (words.kept, words.count);
        for Piece { span, tile, .. } in cells.kept.iter_mut() {
            match spelling.tile_up_to(largest, &text[span.clone()], shape) {
                Ok(read) => *tile = read,
                Err(fault) => _ = cells.fault.get_or_insert(fault),
            }
        }
        if let Some(hole) = hole {
            cells.push(Ok(0), 0..0, false);
            cells.kept[hole..].rotate_right(1);
        }
        if let Some(drawn) = drawn {
            let pieces = cells.kept.iter_mut().enumerate();
            pieces.for_each(|(cell, piece)| piece.is_marked = cell.is_multiple_of(drawn.columns()));
        }
        cells
    }

    /// The cells that there is room for, with 0 for any that is faulty.
    pub fn tiles(&self) -> impl Iterator<Item = u16> + Clone {
        self.kept.iter().map(|cell| cell.tile)
    }

    /// Where the cells are in the text, if each is one byte and none is faulty.
    #[cfg(feature = "read")]
    pub fn offsets(&self) -> Option<impl Iterator<Item = usize>> {
        let is_plain = self.fault.is_none() && self.kept.iter().all(|cell| cell.span.len() == 1);
        is_plain.then(|| self.kept.iter().map(|cell| cell.span.start))
    }

    /// The rows and columns of these cells, if marks part them into equal groups of two or more.
    pub fn marked_sides(&self, cells: Range<usize>) -> Option<(usize, usize)> {
        let cells = self.kept.get(cells)?;
        let columns = 1 + cells.get(1..)?.iter().position(|cell| cell.is_marked).filter(|&later| later > 0)?;
        let is_row = |row: &[Piece]| row.len() == columns && row[1..].iter().all(|cell| !cell.is_marked);
        let is_even = cells.chunks(columns).all(is_row) && cells.iter().step_by(columns).skip(1).all(|it| it.is_marked);
        is_even.then_some((cells.len() / columns, columns))
    }

    /// The rows and columns that these cells show by their marks or their number, be they valid or not.
    pub fn sides(&self, cells: Range<usize>, shape: Option<Shape>) -> Result<(usize, usize), BoardError> {
        let (shape, found) = (shape.unwrap_or(USUAL_SHAPE), cells.len());
        let is_low = |tile: u16| !R::IS_ANY_SIZE || usize::from(tile) <= shape.cells();
        let is_two_boards = found == 2 * shape.cells() && self.tiles().all(is_low);
        let counted = match found == shape.cells() {
            true => Some((shape.rows(), shape.columns())),
            false => square_side(found).map(|side| (side, side)),
        };
        self.marked_sides(cells).or(counted).filter(|_| !is_two_boards).ok_or(BoardError::CellCount { shape, found })
    }

    fn unpack(&mut self, word: &[u8], offset: usize, mut is_marked: bool, spelling: &Spelling<'_>, shape: Shape) {
        let count = shape.cells();
        let one_short = word.len() + 1 == count && (1..count as u8).all(|it| word.contains(&(b'0' + it)));
        if one_short && spelling.leading_zero {
            self.push(Ok(0), 0..0, core::mem::take(&mut is_marked));
        } else if one_short && shape == USUAL_SHAPE {
            self.fault.get_or_insert(BoardError::EightDigits);
        }
        let starts = symbols::chars(word).map(|(at, _)| at);
        for (start, end) in starts.clone().zip(starts.skip(1).chain([word.len()])) {
            let tile = spelling.tile_up_to(count, &word[start..end], shape);
            self.push(tile, offset + start..offset + end, core::mem::take(&mut is_marked));
        }
    }

    #[inline]
    fn push(&mut self, tile: Result<u16, BoardError>, span: Range<usize>, is_marked: bool) {
        self.fault = self.fault.or(tile.err());
        self.kept.keep(Piece { span, is_marked, tile: tile.unwrap_or(0), ..Piece::default() });
        self.count += 1;
    }
}

/// The tiles of a word of 16 hexadecimal digits. Unless the shape is given, it must be too varied for a hash.
fn hexadecimal<R: Room>(text: &[u8], words: &Words<R>, shape: Option<Shape>) -> Option<impl Iterator<Item = u16>> {
    let [word] = &words.kept[..] else { return None };
    let word = &text[word.span.clone()];
    let word = Some(word.strip_prefix(b"0x").unwrap_or(word)).filter(|word| R::IS_ANY_SIZE && word.len() == 16)?;
    let tiles = word.iter().filter_map(|&byte| char::from(byte).to_digit(16)).map(|tile| tile as u16);
    let different = tiles.clone().fold(0_u16, |seen, tile| seen | 1 << tile).count_ones();
    let fits = shape.map_or(different > 12, |shape| shape.cells() == 16 && word.iter().any(u8::is_ascii_alphabetic));
    (fits && tiles.clone().count() == 16).then_some(tiles)
}

/// The shape of a grid or box whose one empty cell completes it.
fn drawn_shape(words: &Words<impl Room>) -> Option<Shape> {
    let (rows, columns) = match words.extent {
        (1, _) if words.ends_in_comma() => return None,
        (1, _) => square_side(words.count + 1).map(|side| (side, side))?,
        extent => extent,
    };
    Shape::new(rows, columns).ok().filter(|shape| words.hole().is_some() && shape.cells() == words.count + 1)
}

/// Whether each character is a cell: the words are one row or board, a board's rows, or whole boards.
fn is_packed(text: &[u8], words: &Words<impl Room>, spelling: &Spelling<'_>, shape: Option<Shape>) -> bool {
    let assumed = shape.unwrap_or(USUAL_SHAPE);
    let all = || words.kept.iter().map(|word| &text[word.span.clone()]);
    let Some(first) = all().next().filter(|_| assumed.has_one_digit_tiles()) else { return false };
    if words.count == 1 {
        // `None` or `-1` alone is one blank.
        return first.iter().all(u8::is_ascii_digit) || spelling.tile_up_to(0, first, assumed) != Ok(0);
    }
    let width = symbols::chars(first).count();
    if width < 2
        || all().any(|word| symbols::chars(word).count() != width)
        || all().all(|word| word.len() < 6 && without_fraction(word, 0) != word)
    {
        return false;
    }
    let each_marked = words.kept[1..].iter().all(|word| word.is_marked);
    width == assumed.cells()
        || width == assumed.columns() && [assumed.rows(), 2 * assumed.rows()].contains(&words.count)
        || each_marked && (shape.is_none() || words.count != assumed.columns()) && width * words.count <= 10
}
