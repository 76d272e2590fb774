//! A board whose brackets close in a later line, as NumPy and PyTorch print it: a row a line, and long lists wrapped.

use super::{Halt, Labelled, MAX_RECORD, Rules, Shape, Window};

/// The lines of such a board, with spaces for their ends, if a valid one starts in the `line` where the window stands.
pub fn board(line: &[u8], window: &Window<'_>, rules: &Rules<'_>) -> Result<Option<Vec<u8>>, Halt> {
    let Some(open) = memchr::memrchr(b'[', line) else { return Ok(None) };
    let is_open = !line[open..].contains(&b']');
    // At a known shape, rows that have a line each are read one by one.
    let starts_matrix = line[..open].trim_ascii_end().ends_with(b"[") && (is_open || rules.shape().is_none());
    if !is_open && !starts_matrix {
        return Ok(None);
    }
    let (cells, whole) = (rules.cells(&line[open..]), rules.cells(line));
    let is_complete = |shape: Shape| whole.fault.is_none() && [shape.columns(), shape.cells()].contains(&whole.count);
    if rules.shape().is_some_and(is_complete) || cells.fault.is_some() || rules.board(&cells).is_ok() || cells.count < 2
    {
        return Ok(None);
    }
    let is_long = cells.count > 4 && cells.count != rules.assumed_shape().columns();
    let flat = if is_open && is_long { closed(open, 1, window, rules)? } else { None };
    if flat.is_none() && starts_matrix { closed(open, 2, window, rules) } else { Ok(flat) }
}

/// The board that ends where `depth` brackets have closed, of which the innermost opens at `open`.
fn closed(open: usize, depth: usize, window: &Window<'_>, rules: &Rules<'_>) -> Result<Option<Vec<u8>>, Halt> {
    let text = &window.text()[..window.text().len().min(MAX_RECORD)];
    let mut level = depth - 1;
    let last = memchr::memchr2_iter(b'[', b']', &text[open..]).map(|at| open + at).find(|&at| {
        level = if text[at] == b'[' { level + 1 } else { level - 1 };
        level == 0 || level > depth
    });
    let end = match last.and_then(|at| Some(at + memchr::memchr2(b'\n', b'\r', &text[at..])?)) {
        None if text.len() == MAX_RECORD => return Ok(None),
        None if !window.is_last => return Err(Halt::More),
        end => end.unwrap_or(text.len()),
    };
    let joined: Vec<u8> = text[..end].iter().map(|&byte| if b"\n\r".contains(&byte) { b' ' } else { byte }).collect();
    Ok(Some(joined).filter(|joined| rules.board(&Labelled::split(joined, rules).cells).is_ok()))
}
