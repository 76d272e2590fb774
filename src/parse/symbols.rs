//! What each character means.

/// The most brackets that may be open at once.
pub const MAX_DEPTH: usize = 32;

/// What a character does to the words around it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Class {
    /// Part of a cell.
    Word,
    /// Spaces and quotes, which only end a word.
    Space,
    /// Two in a row leave a cell empty.
    Comma,
    /// A tab or a bar. The space between two of them may be the blank.
    Wall,
    /// `/` and `;`, which may mark rows.
    RowMark,
    /// An opening bracket, which may mark a row too.
    Open,
    /// A closing one.
    Close,
}

/// The characters of `text` with their offsets. Look-alikes become ASCII, and bad bytes become U+FFFD.
#[inline]
pub fn chars(text: &[u8]) -> impl Iterator<Item = (usize, char)> + Clone {
    let mut offset = 0;
    core::iter::from_fn(move || {
        let &first = text.get(offset)?;
        let (symbol, len) = if first.is_ascii() { (char::from(first), 1) } else { decode(&text[offset..]) };
        offset += len;
        Some((offset - len, symbol))
    })
}

fn decode(text: &[u8]) -> (char, usize) {
    match text[..text.len().min(4)].utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next()) {
        Some(symbol) => (fold(symbol), symbol.len_utf8()),
        None => (char::REPLACEMENT_CHARACTER, 1),
    }
}

fn fold(symbol: char) -> char {
    match symbol {
        '！'..='～' => char::from((symbol as u32 - 0xFEE0) as u8),
        '、' => ',',
        '【' | '〔' => '[',
        '】' | '〕' => ']',
        '“' | '”' | '„' | '‘' | '’' | '«' | '»' | '「' | '」' => '"',
        '‐'..='―' | '−' => '-',
        '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' => '|',
        // The rest of the box-drawing block makes rules.
        '─'..='╿' => '+',
        '\u{FEFF}' | '\u{200B}' => ' ',
        _ if symbol.is_whitespace() => ' ',
        _ => symbol,
    }
}

/// What a character that [`chars`] gives does to the words around it.
#[inline]
pub const fn class(symbol: char) -> Class {
    match symbol {
        ' ' | '"' | '\'' | '`' | '\x0B' | '\x0C' => Class::Space,
        ',' => Class::Comma,
        '\t' | '|' => Class::Wall,
        '/' | ';' | '\n' | '\r' => Class::RowMark,
        '[' | '(' | '{' | '<' => Class::Open,
        ']' | ')' | '}' | '>' => Class::Close,
        _ => Class::Word,
    }
}

/// Whether a line holds no cell: it is empty, a rule, empty fields, or only opens or only closes brackets.
///
/// `[]` is a board with nothing in it, and `...` stands for boards left out, so neither may be skipped.
#[inline]
pub fn is_rule(line: &[u8]) -> bool {
    let (mut opened, mut closed) = (0, 0);
    for (_, symbol) in chars(line) {
        match class(symbol) {
            Class::Word if !matches!(symbol, '-' | '+' | '=' | '_' | '*' | '~' | ':' | '#' | '\x1A') => return false,
            Class::Open => opened += 1,
            Class::Close => closed += 1,
            _ => {}
        }
    }
    opened.min(closed) == 0 && opened <= MAX_DEPTH
}

/// Whether the text could be one cell.
#[cfg(feature = "cli")]
pub fn is_word(text: &str) -> bool {
    !text.is_empty() && chars(text.as_bytes()).all(|(_, symbol)| class(symbol) == Class::Word)
}
