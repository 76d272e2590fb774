//! Homework of several boards, with a solution a line.

use std::sync::LazyLock;

use regex_lite::Regex;
use tilebase::{Error, Grid, Reading};

use crate::write::output::counted;

/// The ways to start a line with a number that can be no tile's. Each gives the number and the rest.
static MARKED: LazyLock<[Regex; 2]> = LazyLock::new(|| {
    compiled([
        // `Board 2`, `**Case #2:**`
        r"(?i)^\**(?:board|case|exercise|problem|puzzle|q|question|solution|task)\s*#?(\d{1,7})\b[\s*.):]*(?:[-–]\s)?(.*)$",
        // `2)`, `2:` and `2.`, but not `2.0`
        r"^\**#?(\d{1,7})\**\s*(?:[):]\**(.*)|\.\**(\D.*|))$",
    ])
});
/// The same for what may also be a tile or a move.
static LOOSE: LazyLock<[Regex; 2]> = LazyLock::new(|| {
    compiled([
        // `2 dr`, `#2 - dr` and `(2) dr`, with no other number
        r"^[#(]?(\d{1,7})\)?(?:\s+[-–]\s|[\s,;])(\D*|\s*-1)$",
        // `b)`, `(b)`, `B.`
        r"^\(?([a-zA-Z])[.)](.*)$",
    ])
});

fn compiled(patterns: [&str; 2]) -> [Regex; 2] {
    patterns.map(|pattern| Regex::new(pattern).expect("the pattern is valid"))
}

/// A solution for each board, or why they can't be matched up. Each board is a start and its goal.
pub fn solutions<'t>(text: &'t str, boards: &[[Grid; 2]], reading: Reading) -> Result<Vec<&'t str>, String> {
    let mut lines = Vec::new();
    for line in text.lines().flat_map(|line| line.split('\r')) {
        // A spreadsheet pads its rows with delimiters.
        let line = line.trim_matches(|symbol: char| symbol.is_whitespace() || matches!(symbol, ',' | ';'));
        // `solve` prints an empty line for the goal. Anywhere else, it may as well be spacing as a board left out.
        let is_at_goal = || boards.get(lines.len()).is_some_and(|[start, goal]| start.meets(goal));
        let is_solution = if line.is_empty() { is_at_goal() } else { !is_remark(line) };
        lines.extend(is_solution.then_some(line));
    }
    if lines.len() != boards.len() {
        let found = counted(lines.len() as u64, "solution");
        return Err(format!("it has {found} for {} boards, and needs a line for each", boards.len()));
    }
    let lines = without_numbers(lines)?;
    match shifted(&lines, boards, reading) {
        Some(board) => Err(format!("it solves board {board} a line late, as if under a title; start a title with #")),
        None => Ok(lines),
    }
}

/// The number of a board that the next line solves, below a line that is no solution. A title and a missing solution
/// leave the count right.
fn shifted(lines: &[&str], boards: &[[Grid; 2]], reading: Reading) -> Option<usize> {
    let path = |line: usize, board: usize| reading.path(lines[line], &boards[board][0], &boards[board][1]);
    let solves = |line: usize, board: usize| {
        let [mut start, goal] = boards[board].clone();
        path(line, board).is_ok_and(|path| path.into_iter().all(|it| start.slide(it).is_some()) && start.meets(&goal))
    };
    let title = (0..lines.len()).find(|&line| matches!(path(line, line), Err(Error::UnreadablePath { .. })))?;
    (title + 1..lines.len()).find(|&line| solves(line, line - 1) && !solves(line, line))
}

/// A comment, or the fence of a code block. `#2` is a number.
fn is_remark(line: &str) -> bool {
    let is_comment = line.strip_prefix('#').is_some_and(|rest| !rest.starts_with(char::is_numeric));
    is_comment || line.strip_prefix("```").is_some_and(|language| !language.contains('`'))
}

/// Takes off the numbers of the boards, if every line has its own.
fn without_numbers(lines: Vec<&str>) -> Result<Vec<&str>, String> {
    let any_number = |line| numbered(&MARKED, line).or_else(|| numbered(&LOOSE, line));
    let first = usize::from(!matches!(any_number(lines[0]), Some((0, _))));
    let own = |(place, line)| any_number(line).filter(|&(number, _)| number == place).map(|(_, rest)| rest);
    if let Some(solutions) = (first..).zip(lines.iter().copied()).map(own).collect() {
        return Ok(solutions);
    }
    // `1.` may start the steps of any solution.
    let misplaced = lines.iter().enumerate().find_map(|(index, line)| {
        let (number, _) = numbered(&MARKED, line).filter(|&(number, _)| number > 1 && number != first + index)?;
        Some(format!("its solution {} has the number {number}, and they must be in the boards' order", index + 1))
    });
    misplaced.map_or(Ok(lines), Err)
}

/// The number that a line starts with, where `a` is 1, and the rest.
fn numbered<'t>(patterns: &[Regex; 2], line: &'t str) -> Option<(usize, &'t str)> {
    let (_, [number, rest]) = patterns.iter().find_map(|pattern| pattern.captures(line))?.extract();
    let letter = || ('a'..='z').position(|letter| number.to_lowercase().starts_with(letter)).map(|index| index + 1);
    Some((number.parse().ok().or_else(letter)?, rest))
}
