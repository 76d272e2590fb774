//! What the reader hands on.

use std::sync::Arc;

use anyhow::Result;

use crate::puzzle::Board;

/// One question.
#[derive(Clone, Copy, Debug)]
pub struct Puzzle<'a> {
    /// The board to answer for.
    pub start: Board,
    /// The record's own goal, if it has one.
    pub goal: Option<Board>,
    /// The text of the solution column, if one was asked for.
    pub solution: &'a [u8],
}

/// A record as it was written, so that it can be given back.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "the variants' docs cover them")]
pub enum Origin<'a> {
    /// Plain text, or JSON that is not well formed.
    Text,
    /// A CSV record without its line end, which has `missing` fields fewer than the others.
    Csv { raw: &'a [u8], delimiter: u8, missing: usize },
    /// A JSON value.
    Json { raw: &'a [u8] },
}

/// What is wrong with the input, and where.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{place}: {cause}")]
pub struct Fault {
    /// The file and line, or the argument.
    pub place: String,
    /// It never starts with the user's text, which a spreadsheet could take for a formula.
    pub cause: String,
}

/// Takes the records in input order. An error from it ends the run.
pub trait Sink {
    /// Answers a record.
    fn puzzle(&mut self, puzzle: &Puzzle<'_>, origin: Origin<'_>) -> Result<()>;

    /// Takes a bad record in its place, if the run is to keep going.
    fn refused(&mut self, fault: &Fault, origin: Origin<'_>) -> Result<()>;

    /// Takes a remark that stands for no record.
    fn note(&mut self, _note: &Fault) -> Result<()> {
        Ok(())
    }

    /// Takes the header of the CSV records that follow.
    fn header(&mut self, _raw: &[u8], _delimiter: u8) -> Result<()> {
        Ok(())
    }

    /// Learns that a JSON array of records opens or closes.
    fn array(&mut self, _opens: bool) -> Result<()> {
        Ok(())
    }

    /// Learns how far the reader is into a file of known length, just before it may wait for more input.
    fn pause(&mut self, _position: u64, _len: Option<u64>) -> Result<()> {
        Ok(())
    }

    /// A way to answer many records at once. It is asked for only after a record was answered.
    fn bulk(&mut self) -> Option<Arc<dyn Bulk>> {
        None
    }

    /// Takes the output of the [`Bulk`].
    fn answered(&mut self, _output: &[u8]) -> Result<()> {
        Ok(())
    }
}

/// Answers records in batches, on any thread, just as its [`Sink`] would one by one.
pub trait Bulk: Send + Sync {
    /// Appends the answers for records whose cells follow each other, unvalidated, and returns their number. It stops
    /// at one that it can't answer, which then goes the ordinary way and gets its error there.
    fn answer(&self, cells: &[u8], output: &mut Vec<u8>) -> usize;

    /// How many records a thread takes at a time: enough to be worth handing over, with little output held.
    fn share(&self) -> usize;
}
