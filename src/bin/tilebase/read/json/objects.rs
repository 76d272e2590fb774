//! JSON objects, whose fields are treated as columns.

use std::{collections::BTreeMap, ops::Range};

use tilebase::internal::excerpt;

use super::{members::members, usual::Usual, values::unescaped};
use crate::read::{
    assembler::Assembler,
    batch::Origin,
    columns::{self, Columns, MAX_COLUMNS, NoPlan, Plan},
    fault::{Cause, Fault},
    fields::Fields,
    line::is_missing,
    names,
    rules::Rules,
    window::MAX_RECORD,
};

#[derive(Clone)]
pub struct Objects {
    fields: Fields,
    /// The names in the first record.
    names: Vec<String>,
    /// The same, each with its column if that is read.
    columns: BTreeMap<String, Option<usize>>,
    /// `None` if the first record had a field twice, or one inside another.
    usual: Option<Usual>,
    /// For each column that is read, where its value is in the current record; empty if it is missing.
    found: Vec<Range<usize>>,
    /// What is wrong with the current record's fields.
    objection: Option<Box<Cause>>,
    /// Where the current record has a goal in a field that the first record lacked.
    new_goal: Option<Range<usize>>,
}

impl Objects {
    /// Chooses the columns from a first record, `raw`. `text` is that record or its mended copy.
    pub fn new(raw: &[u8], text: &str, rules: &Rules<'_>) -> serde_json::Result<Result<Objects, Cause>> {
        let (names, places): (Vec<String>, Vec<_>) =
            members(text, rules.options)?.into_iter().map(|(name, place)| (name.into(), place)).unzip();
        if names.len() > MAX_COLUMNS {
            return Ok(Err(Cause::TooWide));
        }
        let mut values: Vec<Vec<u8>> = places.iter().map(|place| unescaped(&raw[place.clone()]).into_owned()).collect();
        let is_by_label = !values.is_empty() && values.iter().all(|value| value.starts_with(b"{\"0\":"));
        let is_pandas = hide_pandas_labels(&names, &mut values) || is_by_label;
        let plan = match (Columns { names: &names, values: &values, rules: *rules }).plan() {
            Ok(plan) if is_by_label && plan.board.len() > 1 => return Ok(Err(Cause::PandasJson)),
            Ok(plan) => plan,
            Err(NoPlan::NotFound(Cause::NoBoardColumn(_))) if is_pandas => return Ok(Err(Cause::PandasJson)),
            Err(NoPlan::NotFound(Cause::NoBoardColumn(columns))) if values.iter().any(|value| is_missing(value)) => {
                return Ok(Err(Cause::MissingOrNoColumn(columns)));
            }
            Err(NoPlan::NotFound(cause) | NoPlan::Refused(cause)) => return Ok(Err(cause)),
        };
        let mut columns: BTreeMap<_, _> = names.iter().map(|name| (name.clone(), None)).collect();
        let read = plan.columns().chain(plan.late_goals.iter().copied());
        columns.extend(read.map(|column| (names[column].clone(), Some(column))));
        let may_be_nested = rules.options.named_columns().any(|name| name.replace("..", "").contains('.'));
        let is_usual = columns.len() == names.len() && !may_be_nested && !rules.options.no_shortcuts;
        Ok(Ok(Objects {
            fields: Fields { plan: Plan { rivals: Vec::new(), ..plan }, empty_is_blank: false },
            usual: is_usual.then(|| Usual::new(raw, &places)),
            found: vec![0..0; names.len()],
            names,
            columns,
            objection: None,
            new_goal: None,
        }))
    }

    /// Parses an object, and notes where the fields are that are read.
    pub fn pick(&mut self, text: &str, rules: &Rules<'_>) -> serde_json::Result<()> {
        (self.objection, self.new_goal) = (None, None);
        self.found.fill(0..0);
        let lacks_goal = self.fields.plan.goal.is_none() && !rules.options.has_goal;
        for (name, place) in members(text, rules.options)? {
            let is_goal = || {
                let value = unescaped(text[place.clone()].as_bytes());
                names::is_goal(&name) && !is_missing(&value)
                    || names::mentions_goal(&name) && columns::is_goal(&value, rules)
            };
            let objection = match self.columns.get(&*name) {
                Some(&Some(column)) => {
                    let is_repeated = !std::mem::replace(&mut self.found[column], place).is_empty();
                    is_repeated.then(|| Cause::RepeatedField(excerpt(name.as_bytes())))
                }
                Some(None) => None,
                None if lacks_goal && is_goal() => {
                    (self.new_goal.replace(place).is_some() || rules.options.pairs).then_some(Cause::SecondGoal)
                }
                None => columns::clash(&name, rules),
            };
            self.objection = objection.map(Box::new).or(self.objection.take());
        }
        Ok(())
    }

    /// The same for the object at the start of `text`, if it is a usual one. Returns that object.
    #[inline(always)]
    pub fn pick_usual<'t>(&mut self, text: &'t [u8]) -> Option<&'t [u8]> {
        (self.objection, self.new_goal) = (None, None);
        let len = self.usual.as_ref()?.read(text, |column, place| self.found[column] = place)?;
        (len <= MAX_RECORD).then(|| &text[..len])
    }

    /// Hands on the object that was picked last. If it `is_plain`, it is a usual one with no escape.
    #[inline(always)]
    pub fn hand_on(&mut self, origin: Origin<'_>, is_plain: bool, out: &mut Assembler<'_>) -> Result<(), Fault> {
        if is_plain {
            return self.fields.hand_on(Ok(|column: usize| &origin.raw[self.found[column].clone()]), origin, out);
        }
        self.hand_on_decoded(origin, out)
    }

    fn hand_on_decoded(&mut self, origin: Origin<'_>, out: &mut Assembler<'_>) -> Result<(), Fault> {
        let missing = self.fields.plan.columns().filter(|&column| self.found[column].is_empty()).last();
        let missing = missing.map(|column| Cause::MissingField(excerpt(self.names[column].as_bytes())).into());
        let objection = missing.or(self.objection.take());
        let new_goal = self.new_goal.take();
        let values: Vec<_> = self.found.iter().chain(&new_goal).map(|it| unescaped(&origin.raw[it.clone()])).collect();
        let value = objection.map_or(Ok(|column: usize| &*values[column]), Err);
        if new_goal.is_none() {
            return self.fields.hand_on(value, origin, out);
        }
        let mut fields = self.fields.clone();
        fields.plan.goal = Some(vec![self.found.len()]);
        fields.hand_on(value, origin, out)
    }
}

/// In what pandas writes with `orient="split"`, a list of labels may look like a board.
fn hide_pandas_labels(names: &[String], values: &mut [Vec<u8>]) -> bool {
    let list = |name: &str| names.iter().position(|other| other == name).filter(|&at| values[at].starts_with(b"["));
    let labels: Vec<usize> =
        ["columns", "index"].into_iter().filter_map(list).filter(|_| list("data").is_some()).collect();
    labels.iter().for_each(|&column| values[column].clear());
    !labels.is_empty()
}
