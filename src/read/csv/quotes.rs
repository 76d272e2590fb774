//! Where a record ends whose quotes hold line ends.
//!
//! `csv-core` never fails, so a quote that closes only by chance would swallow the records after it. A record that goes
//! on past its first line therefore has its quotes checked here.

use crate::read::{Cause, Halt, MAX_RECORD, Window};

/// Remembers how far it has looked.
#[derive(Clone, Copy, Default)]
pub struct Quotes {
    scanned: usize,
    state: Quoting,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Quoting {
    #[default]
    FieldStart,
    Bare,
    Quoted,
    /// Just after a quote within quotes, which either closes them or is doubled.
    Closing,
}

impl Quotes {
    /// The record that starts with `line`.
    pub fn record<'t>(&mut self, line: &[u8], window: &Window<'t>, delimiters: &[u8]) -> Result<&'t [u8], Halt> {
        let text = window.text();
        let Quotes { scanned, mut state } = std::mem::take(self);
        for (at, byte) in text.iter().enumerate().skip(scanned) {
            state = match (state, byte) {
                _ if at > MAX_RECORD => return Err(window.fault(Cause::LongQuote)),
                (Quoting::Quoted, b'"') => Quoting::Closing,
                (Quoting::Quoted, _) | (Quoting::FieldStart | Quoting::Closing, b'"') => Quoting::Quoted,
                (_, b'\n' | b'\r') => return Ok(&text[..at]),
                _ if delimiters.contains(byte) => Quoting::FieldStart,
                (Quoting::Closing, _) if at > line.len() => return Err(window.fault(Cause::StrayQuote)),
                _ => Quoting::Bare,
            };
        }
        match state {
            _ if !window.is_last => {
                *self = Quotes { scanned: text.len(), state };
                Err(Halt::More)
            }
            Quoting::Quoted => Err(window.fault(Cause::OpenQuote)),
            _ => Ok(text),
        }
    }
}
