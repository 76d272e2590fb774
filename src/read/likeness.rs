//! Whether text that would be passed over holds something like a board.
//!
//! A mistyped board must not vanish into a label, but dates and IDs must stay there. So what counts is a board's number
//! of cells, or one fewer, with at least seven different tiles among them.

use super::{Class, Rules, class, different_tiles, folded, names};

/// Dates and IDs seldom have this many different digits, and a mistyped board seldom has fewer.
pub const VARIETY: usize = 7;

/// Whether any part of the text looks like a board of the input's shape, valid or not, or is one cell short of one.
pub fn holds_board(text: &[u8], rules: &Rules<'_>) -> bool {
    let cells = rules.assumed_shape().cells();
    // Three of four cells are too little to tell by.
    Likeness { rules, variety: if cells > 4 { VARIETY.min(cells - 1) } else { cells } }.is_in(text)
}

/// Whether any part of the text has all the tiles of a board.
pub fn holds_whole_board(text: &[u8], rules: &Rules<'_>) -> bool {
    Likeness { rules, variety: rules.assumed_shape().cells() }.is_in(text)
}

struct Likeness<'a> {
    rules: &'a Rules<'a>,
    /// The fewest different tiles.
    variety: usize,
}

impl Likeness<'_> {
    fn is_in(&self, text: &[u8]) -> bool {
        if text.iter().filter(|byte| byte.is_ascii_digit() || !byte.is_ascii()).count() + 1 < self.variety.min(VARIETY)
        {
            return false;
        }
        let text = folded(text);
        let words = self.words(&text);
        let shape = self.rules.assumed_shape();
        // Named figures, as in `g=123 h=456 f=579`, may be varied by chance, so there only a whole board counts.
        let (whole, values) = (Likeness { variety: shape.cells(), ..*self }, without_names(&words));
        self.has_parted(&words)
            || text.contains('_') && self.has_parted(&words.iter().flat_map(|word| word.split('_')).collect::<Vec<_>>())
            || words.iter().any(|word| self.is_hexadecimal(word))
            || shape.has_one_digit_tiles() && (0..words.len()).any(|at| self.has_packed(&words, at))
            || self.has_packed_rows(&words)
            || values.len() < words.len() && (whole.has_parted(&values) || whole.has_packed_rows(&values))
    }

    fn has_packed_rows(&self, words: &[&str]) -> bool {
        let shape = self.rules.assumed_shape();
        let is_row = |row: &&str| row.len().abs_diff(shape.columns()) <= 1 && row.len() > 1;
        shape.has_one_digit_tiles()
            && words.windows(shape.rows()).any(|rows| rows.iter().all(is_row) && self.is_packed(&rows.concat()))
    }

    /// `:` and `=` are words too. The name of a call, as in `row(1,2,3),row(4,0,6)`, is none.
    fn words<'t>(&self, text: &'t str) -> Vec<&'t str> {
        let dashes_part = self.rules.options.blank != Some("-");
        let ends_word = |symbol| class(symbol) != Class::Word || ":=".contains(symbol) || symbol == '-' && dashes_part;
        let mut words = Vec::new();
        for piece in text.split_inclusive(ends_word) {
            let (word, end) = piece.split_at(piece.trim_end_matches(ends_word).len());
            let is_call = ["(", "[", "{"].contains(&end) && !word.contains(char::is_numeric);
            words.extend([word].into_iter().filter(|word| !word.is_empty() && !is_call));
            words.extend([end].into_iter().filter(|end| [":", "="].contains(end)));
        }
        words
    }

    /// Whether cells follow each other, with at most one other word among them.
    fn has_parted(&self, words: &[&str]) -> bool {
        let shape = self.rules.assumed_shape();
        let tile = |word: &&str| self.rules.options.spelling().tile(word.as_bytes(), shape).ok();
        let tiles: Vec<Option<u16>> = words.iter().map(tile).chain([None]).collect();
        let runs: Vec<Vec<u16>> =
            tiles.split(Option::is_none).map(|run| run.iter().flatten().copied().collect()).collect();
        let is_smaller_board =
            |run: &Vec<u16>| run.len() >= 6 && different_tiles(run.iter().copied(), run.len() - 1) == run.len();
        runs.windows(2).any(|halves| self.is_varied(&halves.concat()))
            || self.rules.shape().is_none() && runs.iter().any(is_smaller_board)
    }

    /// Whether the word at this place, or a number in it, is like a packed board.
    fn has_packed(&self, words: &[&str], at: usize) -> bool {
        let (word, cells) = (words[at].trim_end_matches(['!', '?']), self.rules.assumed_shape().cells());
        let is_start = matches!(words[..at], [.., name, ":" | "="] if names::is_start(name));
        let is_short = word.len() + 1 == cells && self.variety < VARIETY;
        if is_start && (word.len() == cells || is_short) && word.bytes().all(|byte| byte.is_ascii_digit()) {
            return true;
        }
        // A measurement's decimals, or the number of a case, may be varied by chance.
        let is_fraction = word.parse::<f64>().is_ok_and(|number| number.fract() != 0.0);
        let is_case_number = self.variety < VARIETY && words.get(at + 1) == Some(&":");
        let likeness = Likeness { variety: if is_fraction || is_case_number { cells } else { self.variety }, ..*self };
        word.split(|symbol: char| !symbol.is_ascii_digit()).chain([word]).any(|part| likeness.is_packed(part))
    }

    fn is_packed(&self, word: &str) -> bool {
        let shape = self.rules.assumed_shape();
        let tile = |symbol: &str| self.rules.options.spelling().tile(symbol.as_bytes(), shape).ok();
        let tiles: Vec<u16> = word.split_inclusive(|_| true).take(shape.cells() + 2).filter_map(tile).collect();
        match word.chars().count() {
            len if len <= shape.cells() => tiles.len() + 1 >= len && self.is_varied(&tiles),
            // One digit is typed twice.
            len => {
                let is_low = |tile: &u16| usize::from(*tile) < shape.cells();
                len == shape.cells() + 1
                    && self.variety >= VARIETY
                    && tiles.iter().filter(|tile| is_low(tile)).count() == len
                    && different_tiles(tiles.into_iter(), usize::MAX) == shape.cells()
            }
        }
    }

    fn is_hexadecimal(&self, word: &str) -> bool {
        let tiles = || word.chars().filter_map(|symbol| symbol.to_digit(16)).map(|tile| tile as u16);
        self.rules.shape().is_none_or(|shape| shape.cells() == 16)
            && (15..=16).contains(&word.len())
            && different_tiles(tiles(), usize::MAX) >= 14
    }

    fn is_varied(&self, tiles: &[u16]) -> bool {
        let cells = self.rules.assumed_shape().cells();
        // The blank may be written as the largest number.
        let largest = if self.variety < cells { cells } else { cells - 1 };
        // Few digits that are also too few for a board are an ID.
        tiles.len() + usize::from(self.variety >= VARIETY) >= cells
            && different_tiles(tiles.iter().copied(), largest) >= self.variety
    }
}

/// Leaves out each `:` and `=`, and the word before it.
fn without_names<'t>(words: &[&'t str]) -> Vec<&'t str> {
    let is_mark = |at: usize| matches!(words.get(at), Some(&(":" | "=")));
    (0..words.len()).filter(|&at| !is_mark(at) && !is_mark(at + 1)).map(|at| words[at]).collect()
}
