//! Ways to write a board of any size.

use tilebase::Grid;

/// What stands before a board, between its cells, between its rows, and after it.
pub type Spelling = [&'static str; 4];

pub const MARKED: [Spelling; 6] = [
    ["", " ", "/", "\n"],
    ["", ",", ";", "\r\n"],
    ["[[", ", ", "], [", "]]\n"],
    ["board = [[", ", ", "], [", "]]\n"],
    ["7,\"", " ", "\n", "\",easy\n"],
    ["{\"id\": 1, \"tiles\": [[", ",", "],[", "]]}\n"],
];
pub const FLAT: [Spelling; 5] = [
    ["", " ", " ", "\n"],
    ["", ",", ",", "\n"],
    ["Case 1: (", ", ", ", ", ")\n"],
    ["ann;", " ", " ", "\n"],
    ["{\"board\": [", ", ", ", ", "], \"cost\": 4}\n"],
];
pub const ROWS: [Spelling; 8] = [
    ["", " ", "\n", "\n"],
    ["", "  ", " \r\n", "\r\n\r\n"],
    ["", ",", "\n", "\n\n"],
    ["", "\t", "\r", "\r"],
    ["+---+\n| ", " | ", " |\n+---+\n| ", " |\n+---+\n"],
    ["[[", " ", "]\n [", "]]\n"],
    ["[", ", ", "]\n[", "]\n\n"],
    ["a = np.array([[", ", ", "],\n  [", "]])\n"],
];

pub fn spell(grid: &Grid, [before, cells, rows, after]: Spelling) -> String {
    let tiles: Vec<String> = grid.tiles().iter().map(u16::to_string).collect();
    let lines: Vec<String> = tiles.chunks(grid.shape().columns()).map(|row| row.join(cells)).collect();
    [before, &lines.join(rows), after].concat()
}

pub fn spell_all(grids: &[Grid], spelling: Spelling) -> String {
    grids.iter().map(|grid| spell(grid, spelling)).collect()
}
