//! What the reader hands on: batches of records, with bad records and marks in their places between them.

use std::ops::Range;

use tilebase::Size;

use super::{fault::Fault, tiles::Tiles};

/// The room for cells grows by this much at a time. Zeroing more would touch pages that a short input never needs.
const GROWTH: usize = 4096;

/// A record as it was written, so that it can be given back.
#[derive(Clone, Copy, Debug, Default)]
pub struct Origin<'a> {
    pub raw: &'a [u8],
    pub form: Form,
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
        kept: usize,
    },
    Mark(Mark),
}

/// What stands for no record.
pub enum Mark {
    /// The name of the input that follows.
    Input(String),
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
pub struct Run {
    size: Size,
    has_goals: bool,
    number: u64,
    cells: Range<usize>,
    kept: usize,
}

/// Where a record's text and its answer column are in a [`Reading`].
struct Kept {
    form: Form,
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
    text: Vec<u8>,
    kept: Vec<Kept>,
}

impl Reading {
    pub fn items(&self) -> &[Item] {
        &self.items
    }

    pub fn batch(&self, run: &Run) -> Batch<'_> {
        let Run { size, has_goals, number, kept, .. } = *run;
        Batch { size, has_goals, number, cells: &self.cells[run.cells.clone()], reading: self, kept }
    }

    pub fn origin(&self, kept: usize) -> Origin<'_> {
        let origin =
            |kept: &Kept| Origin { raw: &self.text[kept.start as usize..][..kept.raw_len as usize], form: kept.form };
        self.kept.get(kept).map(origin).unwrap_or_default()
    }

    /// Whether it has nothing but batches.
    pub fn is_clean(&self) -> bool {
        self.items.iter().all(|item| matches!(item, Item::Batch(_)))
    }

    pub fn clear(&mut self) {
        self.items.clear();
        self.filled = 0;
        self.text.clear();
        self.kept.clear();
    }

    pub fn push_mark(&mut self, mark: Mark) {
        self.items.push(Item::Mark(mark));
    }

    pub(super) fn push_refusal(&mut self, fault: Fault, number: u64) {
        self.items.push(Item::Refused { fault, number, kept: self.kept.len() });
    }

    #[inline(always)]
    pub(super) fn push_board(&mut self, board: Tiles) {
        // A length that the compiler knows spares a call.
        self.room(16).copy_from_slice(&board.cells.to_le_bytes());
        self.filled += board.size.cells();
    }

    /// Room for `len` more cells.
    #[inline(always)]
    pub(super) fn room(&mut self, len: usize) -> &mut [u8] {
        if self.cells.len() < self.filled + len {
            self.cells.resize(self.filled + len + GROWTH, 0);
        }
        &mut self.cells[self.filled..][..len]
    }

    /// Makes records of the cells from `start` on, the first of which has this number.
    #[inline]
    pub(super) fn extend_batch(&mut self, start: usize, size: Size, has_goals: bool, number: u64) {
        let cells = start..self.filled;
        match self.items.last_mut() {
            Some(Item::Batch(run)) if run.has_goals == has_goals => run.cells.end = cells.end,
            _ => self.items.push(Item::Batch(Run { size, has_goals, number, cells, kept: self.kept.len() })),
        }
    }

    /// Keeps the texts of the latest record. Either every record's are kept, or none's.
    #[inline]
    pub(super) fn keep(&mut self, Origin { raw, form }: Origin<'_>, answer: &[u8]) {
        let start = self.text.len() as u32;
        self.kept.push(Kept { form, start, raw_len: raw.len() as u32, answer_len: answer.len() as u32 });
        self.text.extend_from_slice(raw);
        self.text.extend_from_slice(answer);
    }
}

/// Records that follow each other. Their cells may be unchecked, so whatever answers them must validate them.
#[derive(Clone, Copy)]
pub struct Batch<'a> {
    pub size: Size,
    /// Whether each start's cells are followed by those of its goal.
    pub has_goals: bool,
    /// Of the first record, counted from 1 over the whole run.
    pub number: u64,
    pub cells: &'a [u8],
    reading: &'a Reading,
    kept: usize,
}

impl<'a> Batch<'a> {
    #[inline]
    pub fn len(&self) -> usize {
        self.cells.len() / self.record_len()
    }

    /// The records in order, in batches of at most `len`.
    pub fn pieces(self, len: usize) -> impl Iterator<Item = Batch<'a>> {
        let pieces = (0..).step_by(len).zip(self.cells.chunks(len * self.record_len()));
        pieces.map(move |(first, cells)| Batch {
            number: self.number + first as u64,
            cells,
            kept: self.kept + first,
            ..self
        })
    }

    #[inline]
    pub fn start(&self, index: usize) -> &'a [u8] {
        &self.cells[index * self.record_len()..][..self.size.cells()]
    }

    #[inline]
    pub fn goal(&self, index: usize) -> Option<&'a [u8]> {
        self.has_goals.then(|| &self.cells[index * self.record_len() + self.size.cells()..][..self.size.cells()])
    }

    #[inline]
    pub fn origin(&self, index: usize) -> Origin<'a> {
        self.reading.origin(self.kept + index)
    }

    /// The text of the answer column, if one was asked for.
    #[inline]
    pub fn answer(&self, index: usize) -> &'a [u8] {
        let text = |kept: &Kept| &self.reading.text[(kept.start + kept.raw_len) as usize..][..kept.answer_len as usize];
        self.reading.kept.get(self.kept + index).map_or(&[], text)
    }

    #[inline]
    fn record_len(&self) -> usize {
        self.size.cells() << u8::from(self.has_goals)
    }
}
