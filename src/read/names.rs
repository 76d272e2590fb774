//! What the name of a column, or a label, says about its board.

use std::collections::BTreeMap;

use super::Shape;
use crate::puzzle::tiles::NAMED_GOALS;

const GOALS: [&str; 2] = ["goal", "target"];
/// These name a goal if a board comes with them.
const GOAL_WORDS: [&str; 3] = ["goal", "target", "final"];
/// These do so only in a pair.
const ENDS: [&str; 3] = ["end", "finish", "solved"];
const STARTS: [&str; 6] = ["start", "initial", "init", "before", "begin", "scrambled"];
const BOARDS: [&str; 11] =
    ["board", "state", "puzzle", "grid", "tiles", "configuration", "config", "position", "layout", "matrix", "cells"];
/// After one of these, as in "Moves to the goal", the word names no board.
const LINKS: [&str; 8] = ["to", "from", "and", "with", "for", "towards", "find", "reach"];
/// After "goal", as in "Goal for puzzle 1", these still speak of the board.
const SEQUELS: [&str; 7] = ["is", "for", "of", "standard", "blank", "snail", "was"];

/// In lower case. `goal_state`, `Goal State` and `goalState` have the same words.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut after_lower_case = false;
    for symbol in name.chars() {
        if after_lower_case && symbol.is_uppercase() {
            spaced.push(' ');
        }
        after_lower_case = symbol.is_lowercase();
        spaced.extend(symbol.to_lowercase());
    }
    spaced.split(|symbol: char| !symbol.is_alphabetic()).filter(|word| !word.is_empty()).map(String::from).collect()
}

/// Whether the name is one of `kinds`, perhaps beside a word for a board, and nothing else.
fn is_just(name: &str, kinds: &[&str]) -> bool {
    let letters = words(name).concat();
    let beside = |kind: &&str| letters.strip_prefix(kind).or_else(|| letters.strip_suffix(kind));
    kinds.iter().filter_map(beside).any(|rest| rest.is_empty() || BOARDS.contains(&rest))
}

/// `goal` or `target`, which is never the board.
pub fn is_exactly_goal(name: &str) -> bool {
    GOALS.iter().any(|goal| is_same(name, goal))
}

/// A name that means a goal whatever its column holds, such as `Goal State`.
pub fn is_goal(name: &str) -> bool {
    is_just(name, &GOALS) && !name.contains(|symbol: char| symbol.is_ascii_digit())
}

/// A name that means a goal if a board comes with it, such as `int my_goal_array[3][3] =`.
pub fn mentions_goal(name: &str) -> bool {
    mentions(name, &GOAL_WORDS)
}

fn mentions(name: &str, kinds: &[&str]) -> bool {
    is_just(name, kinds) || words_after(name, kinds).is_some()
}

fn words_after(text: &str, kinds: &[&str]) -> Option<Vec<String>> {
    let mut words = words(text);
    let found = words.iter().position(|word| kinds.contains(&word.as_str()) || LINKS.contains(&word.as_str()))?;
    kinds.contains(&words[found].as_str()).then(|| words.split_off(found + 1))
}

/// What a name says of its board. Of two boards, the one that comes first in this order is the start.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub enum Role {
    Start,
    Board,
    #[default]
    Unnamed,
    Goal,
}

impl Role {
    /// That of a name which comes with a board. Only in `pairs` is there any but the goal.
    pub fn of(name: &str, pairs: bool) -> Role {
        match pairs {
            _ if mentions_goal(name) => Role::Goal,
            true if mentions(name, &STARTS) => Role::Start,
            true if mentions(name, &ENDS) => Role::Goal,
            true if mentions(name, &["board"]) && !name.contains(char::is_numeric) => Role::Board,
            _ => Role::Unnamed,
        }
    }

    /// That of text which may be prose, so that it counts only if it is nothing but a name, such as `## Goal state`.
    pub fn of_heading(text: &str, pairs: bool) -> Role {
        let known = [&GOAL_WORDS[..], &ENDS, &STARTS, &BOARDS, &["the", "case"]].concat();
        let is_name = words(text).iter().all(|word| known.contains(&word.as_str())) || is_just(text, &known);
        if is_name && !text.contains([',', ';', '|']) { Role::of(text, pairs) } else { Role::Unnamed }
    }

    /// Whether the second of two boards is the start. `None` if both are named as the start, or both as the goal.
    pub fn is_after(self, second: Role) -> Option<bool> {
        (self != second || matches!(self, Role::Board | Role::Unnamed)).then_some(self > second)
    }
}

/// Words that speak of one board and nothing else, unlike "Goal distance" or "Solved in 4 moves".
pub fn describes_board(text: &str) -> bool {
    let goes_on = |kinds: &[&str], may_end: bool, sequels: &[&str]| {
        let is_sequel = |word: &String| BOARDS.iter().chain(sequels).any(|known| word == known);
        is_just(text, kinds) || words_after(text, kinds).is_some_and(|rest| rest.first().map_or(may_end, is_sequel))
    };
    goes_on(&GOALS, true, &SEQUELS)
        || goes_on(&[&GOAL_WORDS[..], &ENDS, &STARTS, &["board"]].concat(), text.contains(':'), &[])
}

/// What stands before and after the first word for a goal, without any words such as "state is". `text` is lower case.
pub fn around_goal(text: &str) -> Option<(&str, &str)> {
    let (at, word) = GOAL_WORDS.iter().filter_map(|word| Some((text.find(word)?, word))).min()?;
    let mut rest = &text[at + word.len()..];
    loop {
        rest = rest.trim_start_matches([' ', '_', '\t', ',', ';', '*']);
        match BOARDS.iter().chain(&GOAL_WORDS).chain(&["is", "the", "->"]).find_map(|word| rest.strip_prefix(word)) {
            Some(shorter) => rest = shorter,
            None => return Some((&text[..at], rest)),
        }
    }
}

/// Whether a value is the name of a goal, or nearly: `blank_first`, `snail goal` or `snial`.
pub fn resembles_goal_name(value: &str) -> bool {
    let value: Vec<String> = words(value);
    let letters = value.concat();
    let lacking = |from: &str, to: &str| from.chars().filter(|&letter| !to.contains(letter)).count();
    NAMED_GOALS.iter().map(|name| name.replace('-', "")).any(|name| {
        let is_mistyped = letters.len().abs_diff(name.len()) <= 1
            && letters.starts_with(&name[..1])
            && lacking(&letters, &name).max(lacking(&name, &letters)) <= 1;
        is_mistyped || letters.trim_start_matches("the").starts_with(&name) && value.len() <= 3
    })
}

pub fn is_start(name: &str) -> bool {
    is_just(name, &STARTS)
}

/// Whether the words name a goal and then a start, as a header of pairs may.
pub fn puts_goal_first(text: &str) -> bool {
    let rest = words_after(text, &[GOAL_WORDS, ENDS].concat()).unwrap_or_default();
    rest.iter().take_while(|word| !LINKS.contains(&word.as_str())).any(|word| STARTS.contains(&word.as_str()))
}

/// Whether any word of the name is one for a board.
pub fn mentions_board(name: &str) -> bool {
    is_board(name) || mentions_goal(name) || words(name).iter().any(|word| is_board(word))
}

/// A name such as `board` or `Initial State`.
pub fn is_board(name: &str) -> bool {
    is_just(name, &STARTS) || is_just(name, &BOARDS)
}

/// Letter case, outer spaces and the `#` of a header don't count.
pub fn is_same(first: &str, second: &str) -> bool {
    let bare = |name: &str| {
        let name = name.trim();
        name.strip_prefix('#').filter(|rest| !rest.is_empty()).unwrap_or(name).trim().to_lowercase()
    };
    bare(first) == bare(second)
}

/// Columns with one stem and numbers, in their numbers' order.
pub struct Group {
    pub stem: String,
    pub columns: Vec<usize>,
}

/// Whether the name has a row's number and then a column's, or the other way round, or does not say.
fn has_row_first(name: &str) -> Option<bool> {
    let is_row = |before: &str| match words(before).pop()?.as_str() {
        "r" | "row" | "y" => Some(true),
        "c" | "col" | "column" | "x" => Some(false),
        _ => None,
    };
    let mut before_numbers = name.split(|symbol: char| symbol.is_ascii_digit()).filter(|text| !text.is_empty());
    let (first, second) = (is_row(before_numbers.next()?)?, is_row(before_numbers.next()?)?);
    (first != second).then_some(first)
}

/// `c7`, `tile [7]`, `r2c1` or `c1r2` as its letters and its numbers, the row's first.
fn numbered(name: &str) -> Option<(String, Vec<u32>)> {
    let name = name.trim();
    let digits = name.split(|symbol: char| !symbol.is_ascii_digit()).filter(|digits| !digits.is_empty());
    let mut numbers: Vec<u32> = digits.map(str::parse).collect::<Result<_, _>>().ok()?;
    if numbers.len() == 2 && has_row_first(name) == Some(false) {
        numbers.reverse();
    }
    let stem = name.chars().filter(|symbol| symbol.is_alphabetic()).flat_map(char::to_lowercase).collect();
    (!numbers.is_empty()).then_some((stem, numbers))
}

/// The shape that the names of a board's cells show, if each has two numbers.
pub fn shape_of_cells(names: &[String], columns: &[usize]) -> Option<Shape> {
    let numbers = |&column: &usize| <[u32; 2]>::try_from(numbered(names.get(column)?)?.1).ok();
    let cells: Vec<[u32; 2]> = columns.iter().map(numbers).collect::<Option<_>>()?;
    let [first, second] = cells.first_chunk()?;
    let row = usize::from(first[0] != second[0]);
    let width = cells.iter().take_while(|cell| cell[row] == first[row]).count();
    Shape::new(cells.len() / width, width).ok().filter(|shape| shape.cells() == cells.len())
}

/// The runs of two or more neighbouring names with one stem and consecutive numbers.
pub fn runs(names: &[String]) -> Vec<Group> {
    let ends_in_number = |name: &str| name.trim_end_matches([' ', ']', ')']).ends_with(|it: char| it.is_ascii_digit());
    let parts: Vec<_> = names.iter().map(|name| numbered(name).filter(|_| ends_in_number(name))).enumerate().collect();
    let follows = |first: &[u32], next: &[u32]| match (first.split_last(), next.split_last()) {
        (Some((&first, before)), Some((&next, same))) => before == same && first.checked_add(1) == Some(next),
        _ => false,
    };
    let runs = parts.chunk_by(
        |(_, first), (_, next)| matches!((first, next), (Some(a), Some(b)) if a.0 == b.0 && follows(&a.1, &b.1)),
    );
    let groups = runs.filter(|run| run.len() > 1).filter_map(|run| {
        Some(Group { stem: run[0].1.clone()?.0, columns: run.iter().map(|&(column, _)| column).collect() })
    });
    groups.collect()
}

/// All the columns of each stem, wherever they stand. Two numbers give an order only if one is named as the row's.
pub fn families(names: &[String]) -> Vec<Group> {
    let mut families: BTreeMap<String, Vec<(Vec<u32>, usize)>> = BTreeMap::new();
    for (column, name) in names.iter().enumerate().filter(|(_, name)| !name.trim().starts_with(['[', '(', '{'])) {
        if let Some((stem, numbers)) = numbered(name)
            .filter(|(stem, numbers)| numbers.len() == 1 || stem.starts_with('r') || has_row_first(name).is_some())
        {
            families.entry(stem).or_default().push((numbers, column));
        }
    }
    let group = |(stem, mut members): (String, Vec<(Vec<u32>, usize)>)| {
        members.sort();
        let is_ordered = members.windows(2).all(|pair| pair[0].0 != pair[1].0);
        is_ordered.then(|| Group { stem, columns: members.into_iter().map(|(_, column)| column).collect() })
    };
    families.into_iter().filter_map(group).collect()
}
