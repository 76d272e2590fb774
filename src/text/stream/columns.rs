//! Chooses the board, goal and solution among the columns of a first record.

use std::ops::Range;

use super::{Reader, text::trim_separators};
use crate::{puzzle::Size, text::excerpt};

/// More fields than a spreadsheet has columns would only cost memory.
pub const MAX_COLUMNS: usize = 16_384;
const GOAL_NAMES: [&str; 2] = ["goal", "target"];
/// They matter only where the first record's board is faulty. All but the first often name other things.
const BOARD_NAMES: [&str; 4] = ["board", "state", "puzzle", "start"];

/// Which columns hold what. A board is one column, or one for each cell.
#[derive(Clone, Debug)]
pub struct Plan {
    pub board: Range<usize>,
    pub goal: Option<Range<usize>>,
    pub solution: Option<usize>,
}

impl Plan {
    pub fn columns(&self) -> impl Iterator<Item = usize> {
        self.board.clone().chain(self.goal.clone().unwrap_or_default()).chain(self.solution)
    }
}

pub enum NoPlan {
    /// Nothing shows that this is a record at all.
    NotFound(String),
    /// It is a record, and its columns can't be used.
    Refused(String),
}

pub struct Columns<'a> {
    /// Empty if there is no header.
    pub names: &'a [String],
    pub values: &'a [Vec<u8>],
}

pub fn too_many() -> String {
    format!("the record has more than the limit of {MAX_COLUMNS} fields")
}

pub fn is_goal_name(name: &str) -> bool {
    GOAL_NAMES.iter().any(|goal| name.trim().eq_ignore_ascii_case(goal))
}

/// The error for a field of this name, if annotating would add another.
pub fn clash(name: &str, reader: &Reader<'_>) -> Option<String> {
    let added = reader.options.added_fields.iter().find(|added| name.trim().eq_ignore_ascii_case(added))?;
    Some(format!("there is a field named {added} already; give the new ones a prefix with --field-prefix"))
}

/// The runs of two or more names with one stem and consecutive numbers, with their stems.
pub fn numbered_runs(names: &[String]) -> Vec<(Range<usize>, String)> {
    let split = |name: &String| {
        let name = name.trim().trim_end_matches([']', ')']);
        let stem = name.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
        let number: u32 = name[stem.len()..].parse().ok()?;
        Some((stem.trim_end_matches(|symbol: char| !symbol.is_alphanumeric()).to_lowercase(), u64::from(number)))
    };
    let parts: Vec<_> = names.iter().map(split).collect();
    let groups =
        parts.chunk_by(|first, next| matches!((first, next), (Some(a), Some(b)) if a.0 == b.0 && a.1 + 1 == b.1));
    let mut end = 0;
    let runs = groups.filter_map(|group| {
        end += group.len();
        Some((end - group.len()..end, group[0].clone().filter(|_| group.len() > 1)?.0))
    });
    runs.collect()
}

impl Columns<'_> {
    pub fn plan(&self, reader: &Reader<'_>) -> Result<Plan, NoPlan> {
        let (options, size) = (reader.options, reader.assumed_size());
        let mut goals = self.named_goals(size);
        let board = options.column.map(|wanted| self.find("--column", wanted, size)).transpose()?;
        let goal = options.goal_column.map(|wanted| self.find("--goal-column", wanted, size)).transpose()?;
        let solution = options
            .solution_column
            .map(|wanted| self.position(wanted).ok_or_else(|| self.unknown("--solution-column", wanted)));
        let solution = solution.transpose()?;

        let is_free = |columns: &Range<usize>| {
            !goals.contains(columns) && goal.as_ref() != Some(columns) && solution != Some(columns.start)
        };
        let mut boards = board.map_or_else(|| self.candidates(reader, &is_free), |board| vec![board]);
        goals.retain(|columns| !options.has_goal && !boards.contains(columns));
        if let Some(goal) = goal {
            goals = vec![goal];
        } else if options.pairs && goals.is_empty() && boards.len() == 2 {
            goals.extend(boards.pop());
        }

        let refused = |cause: String| Err(NoPlan::Refused(cause));
        match (&boards[..], &goals[..]) {
            ([], _) => Err(self.no_candidate()),
            ([board], [] | [_]) => match self.names.iter().find_map(|name| clash(name, reader)) {
                Some(cause) => refused(cause),
                None => Ok(Plan { board: board.clone(), goal: goals.pop(), solution }),
            },
            ([_], _) => refused(format!("the goal could be {}; choose with --goal-column", self.list(&goals, " or "))),
            _ => refused(format!(
                "the board could be {}; choose with --column, and any goal with --goal-column or --pairs",
                self.list(&boards, " or ")
            )),
        }
    }

    fn named_goals(&self, size: Size) -> Vec<Range<usize>> {
        let single = self.each().filter(|it| self.names.get(it.start).is_some_and(|name| is_goal_name(name)));
        let runs = numbered_runs(self.names).into_iter();
        single
            .chain(runs.filter(|(run, stem)| run.len() == size.cells() && is_goal_name(stem)).map(|it| it.0))
            .collect()
    }

    /// The likeliest kind of candidate that there is. The fallbacks let a bad first record be refused like any other.
    fn candidates(&self, reader: &Reader<'_>, is_free: &dyn Fn(&Range<usize>) -> bool) -> Vec<Range<usize>> {
        let size = reader.assumed_size();
        let cells = |column: &Range<usize>| reader.cells(self.values.get(column.start).map_or(&[], Vec::as_slice));
        // With at most this many cells wrong or missing.
        let resembles_board = |column: &Range<usize>, faults: usize| {
            let cells = cells(column);
            let different = (0..=size.cells() as u8).filter(|tile| cells.tiles().contains(tile)).count();
            different + faults >= size.cells() && cells.count.abs_diff(size.cells()) <= 1
        };
        let is_fifteen_puzzle =
            |column: &Range<usize>| cells(column).count == 16 && cells(column).tiles().contains(&15);
        let is_named = |column: &Range<usize>, known: &[&str]| {
            let name =
                self.names.get(column.start).filter(|_| self.names.len() == self.values.len() && self.names.len() > 1);
            name.is_some_and(|name| known.iter().any(|known| same_name(name, known)))
        };
        let runs = numbered_runs(self.names).into_iter().map(|(run, _)| run).filter(|run| run.len() == size.cells());
        let is_cell = |value: &Vec<u8>| {
            let word = trim_separators(value);
            word.is_empty() || reader.options.spelling.tile(word, size).is_ok()
        };
        let filled = self.values.iter().rposition(|value| !value.trim_ascii().is_empty()).map_or(0, |last| last + 1);
        let whole_record = Some(0..filled).filter(|_| filled == size.cells() && self.values.iter().all(is_cell));

        let valid = self.each().filter(|column| cells(column).board(reader.size).is_ok());
        let mut found: Vec<Range<usize>> = runs.chain(valid).filter(is_free).collect();
        if !found.is_empty() {
            // If the real board is faulty here, the one valid column may be another board of the record.
            let is_sure = found.iter().any(|column| column.len() > 1 || is_named(column, &BOARD_NAMES[..1]));
            let is_rival = |column: &Range<usize>| resembles_board(column, 1) || is_named(column, &BOARD_NAMES[..1]);
            let rivals: Vec<_> =
                self.each().filter(|it| !is_sure && is_free(it) && is_rival(it) && !found.contains(it)).collect();
            found.extend(rivals);
            found.sort_by_key(|columns| columns.start);
            return found;
        }
        let fallbacks: [&mut dyn Iterator<Item = Range<usize>>; 3] = [
            &mut whole_record.into_iter(),
            &mut self.each().filter(|column| resembles_board(column, 2) || is_fifteen_puzzle(column)),
            &mut self.each().filter(|column| is_named(column, &BOARD_NAMES)),
        ];
        let mut kinds = fallbacks.into_iter().map(|kind| kind.filter(is_free).collect::<Vec<_>>());
        kinds.find(|found| !found.is_empty()).unwrap_or_default()
    }

    pub fn has_valid_board(&self, plan: &Plan, reader: &Reader<'_>) -> bool {
        self.values
            .get(plan.board.clone())
            .is_some_and(|values| reader.cells(&values.join(&b' ')).board(reader.size).is_ok())
    }

    fn no_candidate(&self) -> NoPlan {
        let large = numbered_runs(self.names)
            .into_iter()
            .map(|(run, _)| run.len())
            .find(|&len| len >= 16 && len.isqrt().pow(2) == len);
        match large.and_then(|len| Size::new(len.isqrt(), len.isqrt()).err()) {
            Some(error) => NoPlan::Refused(error.to_string()),
            None => NoPlan::NotFound(format!(
                "found no board in {}; choose with --column NAME or --column FIRST..LAST, or give --size",
                self.list(&self.each().collect::<Vec<_>>(), ", ")
            )),
        }
    }

    /// The columns that `NAME` or `FIRST..LAST` stands for.
    fn find(&self, flag: &str, wanted: &str, size: Size) -> Result<Range<usize>, NoPlan> {
        let ends = self.position(wanted).map(|column| (column, column)).or_else(|| {
            let (first, last) = wanted.split_once("..")?;
            self.position(first).zip(self.position(last))
        });
        let columns = ends.map(|(first, last)| first..last + 1).ok_or_else(|| self.unknown(flag, wanted))?;
        let is_repeated = |name: &String| self.names.iter().filter(|other| same_name(other, name)).count() > 1;
        if self.names.get(columns.start).is_some_and(|name| same_name(name, wanted) && is_repeated(name)) {
            Err(NoPlan::Refused(format!("several columns have that name; give {flag} a column's number, from 1")))
        } else if [1, size.cells()].contains(&columns.len()) {
            Ok(columns)
        } else {
            let (found, cells) = (columns.len(), size.cells());
            Err(NoPlan::Refused(format!(
                "the range of {flag} has {found} columns, but a {size} board has {cells} cells"
            )))
        }
    }

    /// The column of this name, or else of this number.
    fn position(&self, wanted: &str) -> Option<usize> {
        let by_number =
            || wanted.trim().parse::<usize>().ok()?.checked_sub(1).filter(|&column| column < self.values.len());
        self.names.iter().position(|name| same_name(name, wanted)).or_else(by_number)
    }

    fn unknown(&self, flag: &str, wanted: &str) -> NoPlan {
        let columns = self.list(&self.each().collect::<Vec<_>>(), ", ");
        NoPlan::NotFound(format!("no column is named {} for {flag}; there is {columns}", excerpt(wanted.as_bytes())))
    }

    fn each(&self) -> impl Iterator<Item = Range<usize>> + use<> {
        (0..self.names.len().max(self.values.len())).map(|column| column..column + 1)
    }

    fn list(&self, candidates: &[Range<usize>], separator: &str) -> String {
        const SHOWN: usize = 12;
        let name = |column: usize| match self.names.get(column).filter(|name| !name.is_empty()) {
            Some(name) => excerpt(name.trim().as_bytes()),
            None => format!("column {}", column + 1),
        };
        let describe = |columns: &Range<usize>| match columns.len() {
            1 => name(columns.start),
            _ => format!("{}..{}", name(columns.start), name(columns.end - 1)),
        };
        let more = (candidates.len() > SHOWN).then(|| format!("{} more", candidates.len() - SHOWN));
        let list: Vec<String> = candidates.iter().take(SHOWN).map(describe).chain(more).collect();
        if list.is_empty() { "an empty record".into() } else { list.join(separator) }
    }
}

fn same_name(first: &str, second: &str) -> bool {
    first.trim().to_lowercase() == second.trim().to_lowercase()
}
