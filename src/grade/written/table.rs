//! A table of steps, in Markdown or with tabs. Its header says which columns to read.

use super::{
    tokens::{Token, lex},
    words::{self, Word, is_one_of},
};
use crate::grade::reading::Reading;

const STEPS: &str = "step steps turn no nr number n";
const MOVES: &str = "direction dir action movement";
const BOARDS: &str = "board state grid configuration puzzle result";
const NOTES: &str = "note notes comment description explanation reason reasoning position distance";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Column {
    Step,
    /// Moves, and the word for whose they are if the header has it.
    Moves(&'static str),
    Tile,
    Board,
    Note,
}

impl Column {
    fn named(name: &str) -> Option<Column> {
        let has = |names| words::all(name).any(|word| is_one_of(word, names));
        let has_word = |kind| words::all(name).any(|word| Word::of(word) == Some(kind));
        let is_known = |word| Word::of(word).is_some() || [MOVES, STEPS, "of"].iter().any(|it| is_one_of(word, it));
        Some(match () {
            () if has(NOTES) => Column::Note,
            () if has(BOARDS) => Column::Board,
            () if !words::all(name).all(is_known) => return None,
            () if has_word(Word::Blank) => Column::Moves("blank "),
            () if has_word(Word::Tile) && has(MOVES) => Column::Moves("tile "),
            () if has_word(Word::Tile) => Column::Tile,
            () if has(STEPS) || name.contains('#') || name.trim().is_empty() => Column::Step,
            () => Column::Moves(""),
        })
    }
}

fn cells(line: &str) -> impl Iterator<Item = &str> {
    let line = line.trim_matches(' ');
    let line = line.strip_prefix('|').unwrap_or(line);
    line.strip_suffix('|').unwrap_or(line).split(['|', '\t'])
}

/// The tokens of the cells to read, each led by what its column says of it, if the text is a table whose columns are
/// all known.
pub fn tokens(text: &str, reading: Reading) -> Option<Vec<Token<'_>>> {
    let mut lines =
        text.split(['\n', '\r']).filter(|line| line.contains(char::is_alphanumeric) || words::has_arrow(line));
    let header = lines.next().filter(|line| line.contains(['|', '\t']) && !words::has_arrow(line))?;
    let columns = to_read(&cells(header).map(Column::named).collect::<Option<Vec<_>>>()?, reading);
    let mut tokens = Vec::new();
    for (index, line) in lines.enumerate() {
        if cells(line).count() != columns.len() {
            return None;
        }
        let row = || columns.iter().zip(cells(line)).filter(|(column, _)| **column != Column::Note);
        // A first row may be there only to show the start.
        let is_start =
            |cell| words::all(cell).all(|it| is_one_of(it, "0 start initial state")) && !words::has_arrow(cell);
        if index == 0 && row().all(|(_, cell)| is_start(cell)) {
            continue;
        }
        let mut has_move = false;
        for (column, cell) in row() {
            let pieces: &[&str] = match column {
                Column::Step if cell.trim().parse::<usize>().is_ok() => &["step ", cell.trim(), ": "],
                // A second such column is a remark on the first.
                Column::Moves(mover) if std::mem::replace(&mut has_move, true) => &["(", mover, cell, ")|"],
                Column::Moves(mover) => &[mover, cell, "|"],
                Column::Tile => &["tile ", cell, "|"],
                _ => &[cell, "|"],
            };
            tokens.extend(pieces.iter().flat_map(|&piece| lex(piece)));
        }
        tokens.push(Token::Sign('\n'));
    }
    Some(tokens).filter(|tokens| !tokens.is_empty())
}

/// Turns each column that would only say the moves again into a note.
fn to_read(columns: &[Column], reading: Reading) -> Vec<Column> {
    let tile = columns.iter().position(|&column| column == Column::Tile);
    let moves = columns.iter().position(|column| matches!(column, Column::Moves(_)));
    // Only a direction that follows its tile is taken for that tile's.
    let are_apart =
        tile.zip(moves).is_some_and(|(tile, moves)| moves < tile || columns[moves] == Column::Moves("blank "));
    let is_read = |column| match column {
        Column::Board => tile.or(moves).is_none(),
        Column::Tile => !are_apart || reading == Reading::Numbers,
        Column::Moves(_) => !are_apart || reading != Reading::Numbers,
        Column::Step | Column::Note => true,
    };
    columns.iter().map(|&column| if is_read(column) { column } else { Column::Note }).collect()
}
