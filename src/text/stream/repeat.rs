//! The fast path for text. Large files repeat one layout, so it learns the layout of a record that the general reader
//! accepted, and answers the records that match it in bulk. Any other record goes back to the general reader.

use std::{
    fs::File,
    io,
    sync::{Arc, mpsc},
    thread,
};

use anyhow::Result;

use super::{Bulk, Reader, Source, field, source::count_line_ends};
use crate::{
    kernel::{Kernel, Layout},
    parallel,
    text::cells::Cells,
};

/// The longest record worth learning: a pair of drawn boxes.
const MAX_STRIDE: usize = 640;
/// The records unpacked at a time, whose cells stay in the level-1 cache.
const BATCH: usize = 1024;
/// The bytes that must have matched, and must remain, for threads to be worth starting.
const THREADED_RUN: u64 = 256 << 10;
/// With more threads than this, memory would grow and reading the file would be the limit anyway.
const MAX_THREADS: usize = 8;
/// A thread reads about this much at a time, so that the text does not push the table out of the level-2 cache.
const PIECE_LEN: usize = 48 << 10;
/// The shares that a thread may be ahead of the output.
const LEAD: usize = 4;

#[derive(Default)]
pub struct Repeat {
    /// Where the record being read began, with the lines skipped before it.
    start: u64,
    /// Its cells so far, from `start`, unless it can't be learned.
    offsets: Option<Vec<usize>>,
    known: Option<Known>,
    bulk: Option<Arc<dyn Bulk>>,
    scratch: Scratch,
    /// The records in a row after which the layout matched nothing.
    misses: u32,
    /// The bytes matched since the layout last failed.
    streak: u64,
}

struct Known {
    layout: Layout,
    lines: u64,
    last_byte: u8,
    ends_in_one_line_board: bool,
}

#[derive(Default)]
struct Scratch {
    text: Vec<u8>,
    cells: Vec<u8>,
    output: Vec<u8>,
}

impl Repeat {
    /// Marks the start of a record.
    pub fn restart(&mut self, source: &Source<'_>) {
        self.start = source.position();
        self.offsets.get_or_insert_default().clear();
    }

    /// Notes the cells of a line of the record, which is at `position`.
    pub fn observe(&mut self, cells: &Cells, line: &[u8], position: u64) {
        match (&mut self.offsets, field::plain_offsets(cells, line)) {
            (Some(offsets), Some(found)) => {
                offsets.extend(found.map(|offset| (position - self.start) as usize + offset))
            }
            _ => self.give_up(),
        }
    }

    /// Rules out learning from the record being read.
    pub fn give_up(&mut self) {
        self.offsets = None;
    }

    /// Answers the matching records that come next. Call it only after a good record. It keeps the text reader's note
    /// of whether the last board was on one line.
    pub fn run(&mut self, reader: &mut Reader<'_>, source: &mut Source<'_>, one_line_board: &mut bool) -> Result<()> {
        if self.answer_window(reader, source)? == 0 {
            // Learning costs more than reading a record, so a file with no steady layout is tried ever more rarely.
            self.misses = self.misses % 1024 + 1;
            let has_learned = self.misses.is_power_of_two() && self.learn(reader, source, *one_line_board);
            if !has_learned || self.answer_window(reader, source)? == 0 {
                return Ok(());
            }
        }
        self.misses = 0;
        *one_line_board = self.known.as_ref().is_some_and(|known| known.ends_in_one_line_board);
        self.answer_file(reader, source)
    }

    fn learn(&mut self, reader: &mut Reader<'_>, source: &Source<'_>, ends_in_one_line_board: bool) -> bool {
        let (Some(offsets), Some(record), Some(size)) = (&self.offsets, source.passed_since(self.start), reader.size)
        else {
            return false;
        };
        let boards = 1 + usize::from(reader.options.pairs);
        let fits = record.len() <= MAX_STRIDE.min(source.window().len()) && offsets.len() == boards * size.cells();
        // Repeated, a record from LF to CR would have its line ends run together.
        if !fits || size.is_large() || matches!(record, [b'\n', .., b'\r']) {
            return false;
        }
        self.bulk = self.bulk.take().or_else(|| reader.sink.bulk());
        if self.bulk.is_some() {
            let (layout, lines) = (Layout::new(field::pattern(record, offsets, size)), count_line_ends(record));
            self.known = Some(Known { layout, lines, last_byte: record[record.len() - 1], ends_in_one_line_board });
        }
        self.bulk.is_some()
    }

    /// Reads nothing more: waiting for a whole record of this layout could stall a conversation.
    fn answer_window(&mut self, reader: &mut Reader<'_>, source: &mut Source<'_>) -> Result<usize> {
        let (Some(known), Some(bulk)) = (&self.known, &self.bulk) else { return Ok(0) };
        let Scratch { cells, output, .. } = &mut self.scratch;
        let stride = known.layout.pattern.stride();
        output.clear();
        let records = answer(&known.layout, bulk.as_ref(), source.window(), cells, output);
        let reached_end = records == source.window().len() / stride;
        self.streak = if reached_end { self.streak + (records * stride) as u64 } else { 0 };
        reader.sink.answered(output)?;
        reader.records += records as u64;
        source.advance(records * stride, records as u64 * known.lines);
        Ok(records)
    }

    /// In a file, a fixed stride tells where every later record is, so threads can each read and answer their own.
    fn answer_file(&mut self, reader: &mut Reader<'_>, source: &mut Source<'_>) -> Result<()> {
        let (Some(known), Some(bulk), Some((file, len))) = (&self.known, &self.bulk, source.file()) else {
            return Ok(());
        };
        let start = source.position();
        if self.streak.min(len.saturating_sub(start)) < THREADED_RUN {
            return Ok(());
        }
        let threads = reader.options.threads.unwrap_or_else(parallel::all_cores).get().min(MAX_THREADS);
        let (layout, bulk, stride) = (&known.layout, bulk.as_ref(), known.layout.pattern.stride());
        let (piece, share) = ((PIECE_LEN / stride).next_power_of_two(), bulk.share());
        let position = |record: usize| start + record as u64 * stride as u64;
        let answer_share = |index: usize, Scratch { text, cells, .. }: &mut Scratch| {
            let (mut answered, mut output) = (0, Vec::with_capacity(4 * share));
            while answered < share {
                text.resize(piece.min(share - answered) * stride, 0);
                // After a failed read, the general reader reads the same bytes and reports it.
                let read = read_at(file, text, position(index * share + answered)).unwrap_or(0);
                let records = answer(layout, bulk, &text[..read], cells, &mut output);
                answered += records;
                if records * stride < text.len() {
                    break;
                }
            }
            (answered, output)
        };

        let records = thread::scope(|scope| -> Result<u64> {
            let start_helper = |first: usize| {
                let (sender, receiver) = mpsc::sync_channel(LEAD);
                let work = move || {
                    let mut scratch = Scratch::default();
                    (first..).step_by(threads).try_for_each(|index| sender.send(answer_share(index, &mut scratch)))
                };
                (first > 0 && thread::Builder::new().spawn_scoped(scope, work).is_ok()).then_some(receiver)
            };
            let helpers: Vec<_> = (0..threads).map(start_helper).collect();
            let mut records = 0;
            for index in 0.. {
                let from_helper = helpers[index % threads].as_ref().and_then(|helper| helper.recv().ok());
                let (answered, output) = from_helper.unwrap_or_else(|| answer_share(index, &mut self.scratch));
                reader.sink.answered(&output)?;
                reader.sink.pause(position(index * share), Some(len))?;
                records += answered as u64;
                if answered < share {
                    break;
                }
            }
            Ok(records)
        })?;
        self.streak = 0;
        reader.records += records;
        source.skip(records * stride as u64, records * known.lines, known.last_byte)
    }
}

/// Answers the records at the start of `text` that match the layout and are valid, and returns their number.
fn answer(layout: &Layout, bulk: &dyn Bulk, text: &[u8], cells: &mut Vec<u8>, output: &mut Vec<u8>) -> usize {
    let pattern = &layout.pattern;
    cells.resize(BATCH * pattern.cells() + Layout::SLACK, 0);
    let mut records = 0;
    for batch in text.chunks(BATCH * pattern.stride()) {
        let unpacked = Kernel::best().unpack(layout, batch, cells);
        let answered = bulk.answer(&cells[..unpacked * pattern.cells()], output);
        records += answered;
        if answered < BATCH {
            break;
        }
    }
    records
}

#[cfg(unix)]
fn read_at(file: &File, buffer: &mut [u8], position: u64) -> io::Result<usize> {
    std::os::unix::fs::FileExt::read_at(file, buffer, position)
}

/// Elsewhere, a positioned read moves the file's own position.
#[cfg(not(unix))]
fn read_at(_file: &File, _buffer: &mut [u8], _position: u64) -> io::Result<usize> {
    Err(io::ErrorKind::Unsupported.into())
}
