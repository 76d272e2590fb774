//! What a line above the first record can be.

use serde::de::IgnoredAny;

use super::sniff::names;
use crate::{
    puzzle::Size,
    text::{
        cells::Cells,
        stream::{Reader, columns, csv::DELIMITERS, source::MAX_RECORD},
        symbols,
    },
};

/// A line of consecutive numbers, one for each cell, which could be a header.
pub enum Numbered {
    /// After an empty first field, as pandas writes above its index. No record looks like that.
    AfterIndex,
    /// Just `0,1,2` and so on, which pandas writes and which is a board too.
    LikeBoard,
    Otherwise,
}

pub fn numbered_header(line: &[u8], size: Size) -> Option<Numbered> {
    let pandas: Vec<String> = (0..size.cells()).map(|column| column.to_string()).collect();
    DELIMITERS.into_iter().filter(|delimiter| line.contains(delimiter)).find_map(|delimiter| {
        let names = names(line, delimiter);
        let (run, _) = columns::numbered_runs(&names)
            .into_iter()
            .find(|(run, stem)| run.len() == size.cells() && stem.is_empty())?;
        Some(match (delimiter, names.split_first()) {
            (b',', Some((index, _))) if index.is_empty() && run.start == 1 => Numbered::AfterIndex,
            (b'|', _) => Numbered::Otherwise,
            (_, Some((index, rest))) if names == pandas || index.is_empty() && rest == pandas => Numbered::LikeBoard,
            _ => Numbered::Otherwise,
        })
    })
}

/// Whether the cells are those of a board or, under `--pairs`, of two, valid or not.
pub fn is_whole(cells: &Cells, reader: &Reader<'_>) -> bool {
    let size = reader.assumed_size();
    let is_pair = reader.options.pairs && (cells.count == 2 * size.cells() || reader.pair(cells).is_ok());
    cells.fault.is_none() && (cells.count == size.cells() || cells.board(reader.size).is_ok() || is_pair)
}

pub fn is_json(line: &[u8], reader: &Reader<'_>) -> bool {
    let mut significant = line.iter().filter(|byte| !byte.is_ascii_whitespace()).copied();
    match [significant.next(), significant.next(), significant.next()] {
        [Some(b'{'), Some(b'"') | None, _] | [Some(b'['), None, _] | [Some(b'['), Some(b'{'), Some(b'"') | None] => {
            true
        }
        [Some(b'[' | b'{'), ..] if line.len() > MAX_RECORD => true,
        // Python's and NumPy's prints are text, and so is a line of JSON that text can read, which is faster.
        [Some(b'['), second, third] => {
            let (cells, size) = (reader.cells(line), reader.assumed_size());
            let is_row = cells.count == size.columns() && cells.fault.is_none();
            match serde_json::from_slice::<IgnoredAny>(line) {
                Err(error) if !error.is_eof() => false,
                _ if [second, third] == [Some(b'['); 2] => true,
                Ok(_) => !is_row && (reader.options.needs_fields().is_some() || !is_whole(&cells, reader)),
                Err(_) => !is_row && cells.count != size.cells(),
            }
        }
        _ => false,
    }
}

/// A title has no digit, or two letters in a row and too few different digits to hide a board.
pub fn is_title(line: &[u8], cells: &Cells) -> bool {
    let folded: String = symbols::chars(line).map(|(_, symbol)| symbol).collect();
    let is_column_name = |field: &&str| {
        let field = field.trim_matches([' ', '"', ']', ')']);
        let short_numbers = field.split(|symbol: char| !symbol.is_ascii_digit()).all(|number| number.len() <= 2);
        field.starts_with(char::is_alphabetic)
            && short_numbers
            && (1..=3).contains(&field.matches(char::is_numeric).count())
    };
    let is_delimiter = |symbol: char| DELIMITERS.map(char::from).contains(&symbol);
    let is_delimited = folded.contains(is_delimiter);
    let parts = folded.split(|symbol: char| if is_delimited { is_delimiter(symbol) } else { symbol == ' ' });
    let has_column_names = parts.clone().filter(is_column_name).count() > 2;
    let rest: String = parts.filter(|part| !has_column_names || !is_column_name(part)).collect();

    let digits = ('0'..='9').filter(|&digit| rest.contains(digit)).count();
    let has_word =
        folded.chars().zip(folded.chars().skip(1)).any(|(first, next)| first.is_alphabetic() && next.is_alphabetic());
    let is_text = !line.contains(&0) && cells.depth <= symbols::MAX_DEPTH;
    is_text && (digits == 0 || has_word && digits < 7 && cells.fault.is_some())
}
