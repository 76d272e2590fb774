//! A flat list of cells that is too long for one line, as NumPy and PyTorch print it.

use super::{
    label::Labelled,
    rules::Rules,
    window::{MAX_RECORD, Window},
};

pub enum Wrapped {
    No,
    /// The list's end must come first.
    NotYet,
    /// The lines of a valid board, with spaces for their ends.
    Board(Vec<u8>),
}

/// `line` is the one where the window stands.
pub fn board(line: &[u8], window: &Window<'_>, rules: &Rules<'_>) -> Wrapped {
    let Some(open) = memchr::memrchr2(b'[', b']', line).filter(|&at| line[at] == b'[') else { return Wrapped::No };
    let cells = rules.cells(&line[open..]);
    if cells.count <= rules.assumed_shape().columns() + 1 || cells.fault.is_some() || rules.board(&cells).is_ok() {
        return Wrapped::No;
    }
    let text = &window.text()[..window.text().len().min(MAX_RECORD)];
    let bracket = memchr::memchr2(b'[', b']', &text[line.len()..]).map(|at| line.len() + at);
    let end = match bracket.and_then(|at| Some(at + memchr::memchr2(b'\n', b'\r', &text[at..])?)) {
        None if text.len() == MAX_RECORD => return Wrapped::No,
        None if !window.is_last => return Wrapped::NotYet,
        end => end.unwrap_or(text.len()),
    };
    let joined: Vec<u8> = text[..end].iter().map(|&byte| if b"\n\r".contains(&byte) { b' ' } else { byte }).collect();
    if rules.board(&Labelled::split(&joined, rules).cells).is_ok() { Wrapped::Board(joined) } else { Wrapped::No }
}
