//! A line above the first record, and what it must hold to be the header.

use super::numbers::numbered_header;
use crate::read::{Csv, DELIMITERS, Group, Role, Rules, SPACES, folded, is_missing, names, split};

/// Only this much of a name is looked at, so that no header makes each line under it slow.
const MAX_NAME: usize = 100;

/// A line that is the header if CSV records follow. It is split only once, however many lines are tried against it.
#[derive(Clone)]
pub struct Header {
    pub text: Vec<u8>,
    pub line: u64,
    /// For each of the delimiters, and then for spaces.
    pub names: Vec<Vec<String>>,
    /// Whether its words number a board's cells in another order than they stand in, or in rows that make no square.
    pub reorders_cells: bool,
    /// Whether one of its words is a goal's name, which plain text would not put in its place.
    pub places_goal: bool,
}

impl Header {
    pub fn new(text: &[u8], line: u64, rules: &Rules<'_>) -> Header {
        let names = |delimiter: u8| -> Vec<String> {
            let text = if delimiter == SPACES { text.strip_prefix(b"#").unwrap_or(text) } else { text };
            let name = |name: &Vec<u8>| String::from_utf8_lossy(&name[..name.len().min(MAX_NAME)]).into_owned();
            split(text, delimiter).iter().map(name).collect()
        };
        let (words, pairs) = (names(SPACES), rules.options.pairs);
        let is_oblong =
            |it: &Group| names::shape_of_cells(&words, &it.columns).is_some_and(|it| it.rows() != it.columns());
        let reorders_cells =
            names::families(&words).iter().any(|it| has_cells(it, rules) && !it.columns.is_sorted() || is_oblong(it));
        let roles: Vec<Role> = words.iter().map(|word| Role::of_heading(word, pairs)).collect();
        let goal = words.iter().zip(&roles).position(|(word, &role)| names::is_goal(word) || role == Role::Goal);
        let places_goal = goal.is_some_and(|goal| !pairs || (goal, words.len()) != (1, 2))
            || matches!(roles[..], [first, second] if first > second);
        let names = DELIMITERS.into_iter().map(names).chain([words]).collect();
        Header { text: text.to_vec(), line, names, reorders_cells, places_goal }
    }

    /// The most fields that a delimiter other than spaces gives.
    pub fn width(&self) -> usize {
        self.names[..DELIMITERS.len()].iter().map(Vec::len).max().unwrap_or(1)
    }

    /// Whether it surely is a header, and the line under it is not one too.
    pub fn has_board_column(&self, next: &[u8], rules: &Rules<'_>) -> bool {
        let is_board = |name: &String| if self.width() > 1 { names::is_same(name, "board") } else { name == "board" };
        let has_board = self.names[..DELIMITERS.len()].iter().flatten().any(is_board);
        let next = Header::new(next, self.line, rules);
        has_board
            && rules.options.header != Some(false)
            && next.width() <= self.width()
            && !next.names_a_board(true, rules)
    }

    /// Whether it names a board column, a goal column or the column in a flag, perhaps with spaces between its names.
    pub fn names_a_board(&self, may_be_spaced: bool, rules: &Rules<'_>) -> bool {
        let is_known = |name: &String| names::is_board(name) || names::is_goal(name) || is_in_flag(name, rules);
        let names_one = |names: &Vec<String>| {
            names.iter().any(is_known) || names::families(names).iter().any(|group| has_cells(group, rules))
        };
        self.names[..DELIMITERS.len() + usize::from(may_be_spaced)].iter().any(names_one)
    }
}

/// Whether a line is just the name of a list's one column, such as `state`.
pub fn is_lone_name(line: &[u8]) -> bool {
    let name = folded(line);
    names::is_board(&name) && !name.contains(|it: char| it.is_numeric() || ":=".contains(it))
}

/// Whether a line has the fields of the record, and names the board's column.
pub fn names_column(line: &[u8], record: &[u8], csv: &Csv, rules: &Rules<'_>) -> bool {
    let names: Vec<String> = split(line, csv.delimiter()).iter().map(|name| folded(name)).collect();
    let is_named = |&column: &usize| {
        names.get(column).is_some_and(|it| {
            names::is_board(it) || names::mentions_board(it) && !it.contains(' ') || is_in_flag(it, rules)
        })
    };
    let is_family =
        |group: &Group| group.columns.iter().all(|it| csv.plan().board.contains(it)) && has_cells(group, rules);
    let fields = split(record, csv.delimiter()).len();
    names.len() >= fields
        && (names.len() == 1 || names.iter().skip(1).any(|name| !name.trim().is_empty()))
        && (csv.delimiter() != SPACES || names.len() == fields)
        && (csv.plan().board.iter().any(is_named) || names::families(&names).iter().any(is_family))
}

/// What a line holds where the records under it have their boards.
#[derive(PartialEq)]
pub enum Heading {
    /// A name for a board, numbered names for its cells, or the name in a flag.
    Board,
    /// Other words, or nothing.
    Other,
    /// Digits or a missing value, so the line is a record.
    Value,
}

/// `record` is a good one.
pub fn heading(line: &[u8], record: &[u8], csv: &Csv, rules: &Rules<'_>) -> Heading {
    let (fields, columns) = (split(line, csv.delimiter()), &csv.plan().board);
    let names: Vec<String> = columns.iter().filter_map(|&column| fields.get(column)).map(|it| folded(it)).collect();
    // Prose lines up with a record only by chance, so there a few digits show nothing.
    let values = split(record, csv.delimiter());
    let is_spaced = |fields: &[Vec<u8>]| fields.get(columns[0]).is_some_and(|field| field.starts_with(b" "));
    let is_aligned =
        fields.len() == values.len() && csv.delimiter() != SPACES && is_spaced(&fields) <= is_spaced(&values);
    let least_digits = if is_aligned || columns.len() > 1 { 1 } else { csv.plan().shape.cells().min(9) / 2 + 1 };
    let is_value = |name: &&String| {
        let [digits, letters] = [char::is_numeric, char::is_alphabetic].map(|kind| name.matches(kind).count());
        let cells = rules.cells(name.as_bytes());
        let is_name = letters > 0 && (digits <= 2 * letters || name.starts_with(char::is_alphabetic) && digits <= 5);
        (!name.trim().is_empty() || is_aligned && rules.options.header == Some(false))
            && is_missing(name.as_bytes())
            && (is_aligned || fields.len() > 1)
            || digits >= least_digits && (!is_name || cells.fault.is_none() && cells.count > 3)
    };
    let is_numbered = names == ["0"] || numbered_header(line, rules).is_some();
    if is_numbered || names.iter().any(|name| is_in_flag(name, rules)) {
        Heading::Board
    } else if 2 * names.iter().filter(is_value).count() > columns.len() {
        Heading::Value
    } else if names
        .iter()
        .any(|name| names::mentions_board(name) || columns.len() > 1 && name.contains(char::is_numeric))
    {
        Heading::Board
    } else {
        Heading::Other
    }
}

fn is_in_flag(name: &str, rules: &Rules<'_>) -> bool {
    let mut wanted = rules.options.columns().flat_map(|(_, wanted)| wanted.split("..").chain([wanted]));
    wanted.any(|wanted| names::is_same(name, wanted) && wanted.trim().parse::<usize>().is_err())
}

fn has_cells(group: &Group, rules: &Rules<'_>) -> bool {
    !group.stem.is_empty() && group.columns.len() >= rules.assumed_shape().cells()
}
