//! First lines of numbers: a size, a count, or the header that pandas gives columns without names.

use crate::read::{DELIMITERS, Numbers, Rules, Shape, names, split, square_side};

/// What a line of one number turns out to be.
#[derive(PartialEq)]
pub enum Lone {
    PackedRow,
    Side,
    Count,
}

/// `next` is the next line of data, if there is one.
pub fn meaning(digits: &str, next: Option<&[u8]>, rules: &Rules<'_>) -> Lone {
    let shape = rules.assumed_shape();
    let Some((text, next)) = next.map(|text| (text, rules.cells(text))) else { return Lone::Count };
    let number = digits.parse().unwrap_or(0);
    if rules.options.any_size && number > 1 {
        // `123` is no side but a packed row.
        let is_side =
            |digits: &str| !digits.starts_with('0') && (digits.len() < 3 || digits.len() != number || digits == "100");
        return match Numbers::of(text) {
            Some(Numbers::One(digits)) if is_side(&digits) => Lone::Count,
            Some(Numbers::Sides(rows, columns))
                if number > 2 || rows.max(columns) > 3 || text.contains(&b'x') && rows.min(columns) > 1 =>
            {
                Lone::Count
            }
            _ => Lone::Side,
        };
    }
    if next.count == shape.cells() || rules.is_whole(&next) {
        return Lone::Count;
    }
    if digits.len() == shape.columns() && shape.has_one_digit_tiles() && next.count == shape.columns() && next.is_packed
    {
        return Lone::PackedRow;
    }
    // At its own size, a row may have an empty cell.
    let at_side =
        Shape::new(number, number).ok().filter(|_| number > shape.columns()).map(|shape| rules.at(shape).cells(text));
    let is_row =
        [Some(&next), at_side.as_ref()].into_iter().flatten().any(|row| row.count == number && row.fault.is_none());
    let is_row_of_run = rules.shape().is_some_and(|shape| shape.columns() == number && shape.rows() != number);
    if is_row && number > 1 && !is_row_of_run { Lone::Side } else { Lone::Count }
}

/// A line of consecutive numbers, which could be a header.
#[derive(PartialEq)]
pub enum Numbered {
    /// One for each cell after an empty first field, as pandas writes above its index, or `| 0 |`. No record looks like that.
    AfterIndex,
    /// Just `0,1,2` and so on, one for each cell, which pandas writes and which is a board too.
    LikeBoard,
    /// The same with more or fewer, as this delimiter parts them.
    OtherLength(u8),
    /// One for each cell, among other fields.
    Among,
}

pub fn numbered_header(line: &[u8], rules: &Rules<'_>) -> Option<Numbered> {
    let is_cell_count = |count: usize| {
        count == rules.assumed_shape().cells() || square_side(count).is_some() && rules.shape().is_none()
    };
    DELIMITERS.into_iter().filter(|delimiter| line.contains(delimiter)).find_map(|delimiter| {
        let inside = line.trim_ascii().strip_prefix(b"|").and_then(|rest| rest.strip_suffix(b"|"));
        let (is_markdown, names) = (delimiter == b'|', split(inside.unwrap_or(line), delimiter));
        let names: Vec<String> = names
            .iter()
            .map(|name| String::from_utf8_lossy(if is_markdown { name.trim_ascii() } else { name }).into())
            .collect();
        let has_index = names.first().is_some_and(String::is_empty);
        let numbers = &names[usize::from(has_index)..];
        let is_pandas = (0..).zip(numbers).all(|(number, name)| *name == number.to_string());
        match names::runs(&names).into_iter().find(|run| run.stem.is_empty() && is_cell_count(run.columns.len())) {
            Some(run) if (is_pandas || delimiter == b',') && has_index && run.columns[0] == 1 => {
                Some(Numbered::AfterIndex)
            }
            Some(_) => Some(if is_pandas { Numbered::LikeBoard } else { Numbered::Among }),
            None if is_markdown && names == ["0"] => Some(Numbered::AfterIndex),
            None => (is_pandas && names.len() > 1).then_some(Numbered::OtherLength(delimiter)),
        }
    })
}
