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
        let (symbol, len) = char_at(text, offset)?;
        offset += len;
        Some((offset - len, symbol))
    })
}

/// One of the [`chars`], and its length.
#[inline(always)]
pub fn char_at(text: &[u8], offset: usize) -> Option<(char, usize)> {
    let &first = text.get(offset)?;
    Some(if first.is_ascii() { (char::from(first), 1) } else { decode(&text[offset..]) })
}

#[inline(never)]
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
    // The `match` alone would compile to a jump.
    const OF_ASCII: &[Class; 128] = &{
        let (mut classes, mut byte) = ([Class::Word; 128], 0);
        while byte < 128 {
            classes[byte] = class_by_match(byte as u8 as char);
            byte += 1;
        }
        classes
    };
    if symbol.is_ascii() { OF_ASCII[symbol as usize] } else { Class::Word }
}

const fn class_by_match(symbol: char) -> Class {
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

/// The classes that a text has.
#[derive(Clone, Copy)]
pub struct Classes(u8);

impl Classes {
    pub fn of(text: &[u8]) -> Classes {
        static OF_BYTE: [u8; 256] = {
            let (mut bits, mut byte) = ([0; 256], 0);
            while byte < 256 {
                bits[byte] = 1 << class(byte as u8 as char) as u8;
                byte += 1;
            }
            bits
        };
        Classes(match text.is_ascii() {
            true => text.iter().fold(0, |bits, &byte| bits | OF_BYTE[usize::from(byte)]),
            false => chars(text).fold(0, |bits, (_, symbol)| bits | 1 << class(symbol) as u8),
        })
    }

    pub fn has(self, class: Class) -> bool {
        self.0 >> class as u8 & 1 == 1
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
