//! Labels from text.

use std::{collections::HashMap, str::FromStr};

use super::symbols::{Class, chars, class};
use crate::puzzle::{Labels, RulesError, Shape, rules::Labelling};

impl FromStr for Labels {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Labels, RulesError> {
        if let Some(name) = Labels::NAMES.iter().position(|name| text.trim().eq_ignore_ascii_case(name)) {
            return Ok(Labels(Labelling::Named(name)));
        }
        let text: String = chars(text.as_bytes()).map(|(_, symbol)| symbol).collect();
        let ends_row = |symbol| symbol == '|' || matches!(class(symbol), Class::RowMark | Class::Close);
        let mut rows: Vec<Vec<&str>> = text.split(ends_row).map(words).filter(|row| !row.is_empty()).collect();
        if rows.iter().all(|row| row.len() == 1) {
            rows.iter_mut().for_each(|row| *row = row[0].split_inclusive(|_| true).collect());
        }
        let shape = match &rows[..] {
            [first, _, ..] if rows.iter().all(|row| row.len() == first.len()) => {
                Some(Shape::new(rows.len(), first.len()).or(Err(RulesError::Labels))?)
            }
            [only] if only.contains(&"0") && only.len() <= Shape::MAX_SIDE.pow(2) => None,
            _ => return Err(RulesError::Labels),
        };
        let mut numbers = HashMap::from([("0", 0)]);
        let number = |word| {
            let next = numbers.len() as u16;
            *numbers.entry(word).or_insert(next)
        };
        Ok(Labels(Labelling::Cells(rows.concat().into_iter().map(number).collect(), shape)))
    }
}

fn words(row: &str) -> Vec<&str> {
    row.split(|symbol| class(symbol) != Class::Word).filter(|word| !word.is_empty()).collect()
}
