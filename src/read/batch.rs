//! What the reader hands on: batches of records, with bad records and marks in their places between them.

use std::{borrow::Cow, ops::Range};

use super::{Checked, Fault, Grid, Shape};
use crate::{
    batch::{Boards, Tiles},
    error::Error,
};

/// The room for cells grows by this much at a time. Zeroing more would touch pages that a short input never needs.
const GROWTH: usize = 4096;

/// A record as it was written, so that it can be given back.
#[derive(Clone, Copy, Debug, Default)]
pub struct Origin<'a> {
    pub raw: &'a [u8],
    pub form: Form,
    /// Where it starts. An argument has none.
    pub line: Option<u64>,
}

impl Origin<'_> {
    /// That of plain text, which is not given back.
    #[inline]
    pub fn at(line: impl Into<Option<u64>>) -> Origin<'static> {
        Origin { line: line.into(), ..Origin::default() }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub enum Form {
    /// Plain text, or JSON that is not well formed.
    #[default]
    Text,
    /// Without its line end, and `missing` fields short of the others.
    Csv {
        delimiter: u8,
        missing: u16,
    },
    Json {
        in_array: bool,
    },
}

pub enum Item {
    Batch(Run),
    /// A bad record, in a run that keeps going.
    Refused {
        fault: Fault,
        number: u64,
        kept: Option<usize>,
    },
    Mark(Mark),
}

/// What stands for no record.
pub enum Mark {
    Note(Fault),
    /// The shape of the records that follow. Only annotating needs it.
    Open(Document),
    CloseArray,
    /// The end of the run.
    Stop(Fault),
}

#[derive(Clone, PartialEq)]
pub enum Document {
    Csv { header: Option<Vec<u8>>, delimiter: u8, width: usize },
    JsonLines,
    JsonArray,
}

/// Where a batch is in its [`Reading`].
#[derive(Clone)]
pub struct Run {
    shape: Shape,
    has_goals: bool,
    number: u64,
    /// Among the narrow or the wide tiles, as its shape has them.
    cells: Range<usize>,
    /// `None` if nothing of its records is kept.
    kept: Option<usize>,
}

/// Where a record's text and its answer column are in a [`Reading`].
struct Kept {
    form: Form,
    line: Option<u64>,
    start: u32,
    raw_len: u32,
    answer_len: u32,
}

/// All that was read since it was last cleared. Its buffers are reused, so a record costs no allocation.
#[derive(Default)]
pub struct Reading {
    items: Vec<Item>,
    /// Only the first `filled` are in use. The rest is room, which need not be zeroed again.
    cells: Vec<u8>,
    pub(super) filled: usize,
    /// The tiles of shapes for which a byte is too small.
    wide: Vec<u16>,
    text: Vec<u8>,
    kept: Vec<Kept>,
}

impl Reading {
    pub fn items(&self) -> &[Item] {
        &self.items
    }

    pub fn batch(&self, run: &Run) -> Batch<'_> {
        let Run { shape, has_goals, number, kept, .. } = *run;
        let tiles = if shape.has_one_byte_tiles() { Tiles::Narrow(&self.cells) } else { Tiles::Wide(&self.wide) };
        Batch { shape, has_goals, number, tiles: tiles.slice(run.cells.clone()), reading: self, kept }
    }

    #[inline]
    pub fn origin(&self, kept: Option<usize>) -> Origin<'_> {
        let Some(&Kept { form, line, start, raw_len, .. }) = kept.map(|kept| &self.kept[kept]) else {
            return Origin::default();
        };
        Origin { raw: &self.text[start as usize..][..raw_len as usize], form, line }
    }

    /// The number of tiles.
    #[inline]
    pub(super) fn len(&self) -> usize {
        self.filled + self.wide.len()
    }

    /// Whether it has nothing but batches.
    pub fn is_clean(&self) -> bool {
        self.items.iter().all(|item| matches!(item, Item::Batch(_)))
    }

    pub fn clear(&mut self) {
        self.items.clear();
        self.filled = 0;
        self.wide.clear();
        self.text.clear();
        self.kept.clear();
    }

    pub fn push_mark(&mut self, mark: Mark) {
        self.items.push(Item::Mark(mark));
    }

    pub(super) fn push_refusal(&mut self, fault: Fault, number: u64, is_kept: bool) {
        self.items.push(Item::Refused { fault, number, kept: is_kept.then_some(self.kept.len()) });
    }

    #[inline(always)]
    pub(super) fn push_board(&mut self, board: Checked) {
        match board.large {
            None => {
                // A length that the compiler knows spares a call.
                self.room(Checked::SMALL).copy_from_slice(&board.small.to_le_bytes());
                self.filled += board.shape.cells();
            }
            Some(grid) => self.push_tiles(grid.shape(), grid.tiles()),
        }
    }

    #[inline]
    pub(super) fn push_tiles(&mut self, shape: Shape, tiles: &[u16]) {
        if shape.has_one_byte_tiles() {
            self.room(tiles.len()).iter_mut().zip(tiles).for_each(|(slot, &tile)| *slot = tile as u8);
            self.filled += tiles.len();
        } else {
            self.wide.extend_from_slice(tiles);
        }
    }

    /// Room for `len` more cells.
    #[inline(always)]
    pub(super) fn room(&mut self, len: usize) -> &mut [u8] {
        if self.cells.len() < self.filled + len {
            self.cells.resize(self.filled + len + GROWTH, 0);
        }
        &mut self.cells[self.filled..][..len]
    }

    /// Makes `count` records of the latest tiles, the first of which has this number.
    #[inline(always)]
    pub(super) fn extend_batch(&mut self, count: usize, shape: Shape, has_goals: bool, number: u64, is_kept: bool) {
        let len = (count * shape.cells()) << u8::from(has_goals);
        match self.items.last_mut() {
            Some(Item::Batch(run)) if run.has_goals == has_goals && run.shape == shape => run.cells.end += len,
            _ => {
                let end = if shape.has_one_byte_tiles() { self.filled } else { self.wide.len() };
                let kept = is_kept.then_some(self.kept.len());
                self.items.push(Item::Batch(Run { shape, has_goals, number, cells: end - len..end, kept }));
            }
        }
    }

    /// Keeps the texts of the latest record. Within a batch, either every record's are kept, or none's.
    #[inline]
    pub(super) fn keep(&mut self, Origin { raw, form, line }: Origin<'_>, answer: &[u8]) {
        let start = self.text.len() as u32;
        self.kept.push(Kept { form, line, start, raw_len: raw.len() as u32, answer_len: answer.len() as u32 });
        for text in [raw, answer] {
            if !text.is_empty() {
                self.text.extend_from_slice(text);
            }
        }
    }
}

/// Records of one shape that follow each other in the input.
#[derive(Clone, Copy)]
pub struct Batch<'a> {
    /// That of all its boards and goals.
    pub shape: Shape,
    /// Whether each record has a goal of its own, whose tiles follow those of its start.
    pub has_goals: bool,
    /// That of the first record, counted from 1. Bad records count too.
    pub number: u64,
    /// One board after another: narrow for up to 256 cells, and else wide.
    pub tiles: Tiles<'a>,
    reading: &'a Reading,
    kept: Option<usize>,
}

impl<'a> Batch<'a> {
    /// The number of records.
    #[inline]
    #[allow(clippy::len_without_is_empty, reason = "it never is")]
    pub fn len(&self) -> usize {
        self.tiles.count() / self.record_len()
    }

    /// The records as a question for an engine. `goal` is for those that have none of their own.
    ///
    /// # Errors
    ///
    /// If that goal is needed and has another shape.
    pub fn boards(&self, goal: &'a Grid) -> Result<Boards<'a>, Error> {
        match goal.shape() {
            _ if self.has_goals => Boards::pairs(self.tiles, self.shape),
            expected if expected != self.shape => Err(Error::WrongShape { expected, found: self.shape }),
            _ => Boards::new(self.tiles, goal),
        }
    }

    /// The records in order, in batches of at most `len`.
    #[doc(hidden)]
    pub fn pieces(self, len: usize) -> impl Iterator<Item = Batch<'a>> {
        (0..self.len()).step_by(len).map(move |first| Batch {
            number: self.number + first as u64,
            tiles: self.tiles.slice(first * self.record_len()..self.len().min(first + len) * self.record_len()),
            kept: self.kept.map(|kept| kept + first),
            ..self
        })
    }

    /// The board of a record. It panics if there is none of this index.
    #[inline]
    pub fn start(&self, index: usize) -> Tiles<'a> {
        self.board(index * self.record_len())
    }

    /// Its own goal, if it has one.
    #[inline]
    pub fn goal(&self, index: usize) -> Option<Tiles<'a>> {
        self.has_goals.then(|| self.board(index * self.record_len() + self.shape.cells()))
    }

    #[doc(hidden)]
    #[inline]
    pub fn origin(&self, index: usize) -> Origin<'a> {
        self.reading.origin(self.kept.map(|kept| kept + index))
    }

    /// The text of the answer column, if one was asked for.
    #[doc(hidden)]
    #[inline]
    pub fn answer(&self, index: usize) -> &'a [u8] {
        &self.reading.text[self.answer_span(index)]
    }

    /// The same as text, with U+FFFD for bad bytes. To check all the answers at once is faster than to check each.
    #[doc(hidden)]
    pub fn answer_texts(self) -> impl Fn(usize) -> Cow<'a, str> {
        let first = self.answer_span(0).start;
        let all = str::from_utf8(&self.reading.text[first..self.answer_span(self.len() - 1).end]).unwrap_or_default();
        move |index| {
            let Range { start, end } = self.answer_span(index);
            all.get(start - first..end - first).map_or_else(|| String::from_utf8_lossy(self.answer(index)), Cow::from)
        }
    }

    #[inline]
    fn answer_span(&self, index: usize) -> Range<usize> {
        let Some(kept) = self.kept.map(|kept| &self.reading.kept[kept + index]) else { return 0..0 };
        let start = (kept.start + kept.raw_len) as usize;
        start..start + kept.answer_len as usize
    }

    #[inline]
    fn board(&self, first: usize) -> Tiles<'a> {
        self.tiles.slice(first..first + self.shape.cells())
    }

    #[inline]
    fn record_len(&self) -> usize {
        self.shape.cells() << u8::from(self.has_goals)
    }
}
