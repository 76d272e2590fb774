//! Boards that are given as command-line arguments, whole or cell by cell.

use std::ffi::OsString;

use super::{
    assembler::Assembler,
    batch::Origin,
    fault::{Cause, Fault},
    label::Labelled,
    rules::Rules,
};

/// How many of the first arguments make a valid board, or both boards of a pair.
pub fn board_len(arguments: &[OsString], rules: &Rules<'_>) -> Option<usize> {
    let fifteen = rules.at(tilebase::Size::FIFTEEN_PUZZLE);
    let of_fifteen = if rules.size().is_none() { bare_len(arguments, &fifteen) } else { 0 };
    [1, bare_len(arguments, rules), of_fifteen].into_iter().find(|&count| {
        let text = joined(&arguments[..count]);
        let cells = Labelled::split(&text, rules).cells;
        rules.board(&cells).is_ok() || rules.options.pairs && rules.pair(&cells).is_ok()
    })
}

/// How many of the first arguments are bare cells, or rows, of one board.
pub fn bare_len(arguments: &[OsString], rules: &Rules<'_>) -> usize {
    let size = rules.assumed_size();
    let run_of = |width: usize| {
        let is_part = |argument: &&OsString| {
            let text = argument.as_encoded_bytes();
            let part = rules.cells(text);
            part.count == width && part.fault.is_none() || width == 1 && text.len() == 1 && text != b"-"
        };
        arguments.iter().take(size.cells() / width).take_while(is_part).count()
    };
    run_of(1).max(run_of(size.columns()))
}

/// Hands on the arguments as one record, good or bad.
pub fn read(arguments: &[OsString], out: &mut Assembler<'_>) -> Result<(), Fault> {
    let text = joined(arguments);
    let labelled = Labelled::split(&text, &out.rules);
    if let Some(flag) = out.options().field_flags().next() {
        let board = out.rules.board(&labelled.cells);
        return Err(board.map_or_else(Cause::Board, |_| Cause::NoFields(flag)).at(None));
    }
    if labelled.is_goal() {
        out.expect_goal(None)?;
    }
    out.boards(labelled.rest, &labelled.cells, Origin::default(), None)
}

fn joined(arguments: &[OsString]) -> Vec<u8> {
    arguments.iter().map(|argument| argument.as_encoded_bytes()).collect::<Vec<_>>().join(&b' ')
}
