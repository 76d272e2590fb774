//! Columns as flags and messages name them.

use std::collections::BTreeSet;

use super::{Columns, NoPlan, Place};
use crate::read::{Cause, Flag, excerpt, names};

impl Columns<'_> {
    /// The columns that `NAME` or `FIRST..LAST` stands for.
    pub(super) fn find(&self, flag: Flag, wanted: &str) -> Result<Place, NoPlan> {
        if let Some(column) = self.position(wanted) {
            let is_repeated = self.names.iter().filter(|name| names::is_same(name, wanted)).count() > 1
                && wanted.parse::<usize>().is_err();
            return if is_repeated { Err(NoPlan::Refused(Cause::RepeatedName(flag))) } else { Ok(vec![column]) };
        }
        let (first, last) = self.ends(wanted).ok_or_else(|| self.unknown(flag, wanted))?;
        let shape = self.rules.assumed_shape();
        let place: Place = (first..=last).collect();
        let is_meant = |columns: &Place| {
            let has_ends = columns.first() == Some(&first) && columns.last() == Some(&last);
            has_ends || place.len() == columns.len() && columns.iter().all(|column| (first..=last).contains(column))
        };
        match self.groups().into_iter().map(|group| group.columns).find(is_meant) {
            Some(numbered) => Ok(numbered),
            None if [1, shape.cells()].contains(&place.len()) => Ok(place),
            None => Err(NoPlan::Refused(Cause::RangeLength { flag, found: place.len(), shape })),
        }
    }

    pub(super) fn ends(&self, range: &str) -> Option<(usize, usize)> {
        range.split_once("..").and_then(|(first, last)| self.position(first).zip(self.position(last)))
    }

    /// The column of this name, or else of this number.
    pub(super) fn position(&self, wanted: &str) -> Option<usize> {
        let number = |text: &str| text.trim().parse::<usize>().ok();
        let by_number = || number(wanted)?.checked_sub(1).filter(|&it| it < self.values.len());
        // Numbers that repeat are no names, but the cells of a bad first record.
        let mut seen = BTreeSet::new();
        let has_names =
            number(wanted).is_none() || self.names.iter().filter_map(|name| number(name)).all(|it| seen.insert(it));
        self.names.iter().position(|name| has_names && names::is_same(name, wanted)).or_else(by_number)
    }

    pub(super) fn unknown(&self, flag: Flag, wanted: &str) -> NoPlan {
        NoPlan::NotFound(Cause::NoSuchColumn { flag, wanted: excerpt(wanted.as_bytes()), columns: self.list_all() })
    }

    pub(super) fn list_all(&self) -> String {
        self.list(&self.each().collect::<Vec<_>>(), ", ")
    }

    pub(super) fn list(&self, places: &[Place], separator: &str) -> String {
        const SHOWN: usize = 12;
        let name = |column: usize| match self.names.get(column).filter(|name| !name.is_empty()) {
            Some(name) => excerpt(name.trim().as_bytes()),
            None => format!("column {}", column + 1),
        };
        let describe = |place: &Place| match place[..] {
            [first, .., last] => format!("{}..{}", name(first), name(last)),
            _ => name(place[0]),
        };
        let more = (places.len() > SHOWN).then(|| format!("{} more", places.len() - SHOWN));
        let list: Vec<String> = places.iter().take(SHOWN).map(describe).chain(more).collect();
        if list.is_empty() { "an empty record".into() } else { list.join(separator) }
    }
}
