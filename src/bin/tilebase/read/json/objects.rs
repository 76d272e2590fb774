//! JSON objects, whose fields are treated as columns.

use std::{borrow::Cow, collections::BTreeMap, fmt, ops::Range};

use serde::{
    Deserialize,
    de::{Deserializer, IgnoredAny, MapAccess, Visitor},
};
use serde_json::value::RawValue;
use tilebase::internal::excerpt;

use super::{usual::Usual, values::unescaped};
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
    /// The names in the first record, each with its column if it is in the plan.
    first: Vec<(String, Option<usize>)>,
    /// `None` if the first record had a field twice.
    usual: Option<Usual>,
    /// The columns in the plan.
    wanted: BTreeMap<String, usize>,
    /// For each column in the plan, where its value is in the current record; empty if it is missing.
    found: Vec<Range<usize>>,
    /// What is wrong with the current record's fields.
    objection: Option<Box<Cause>>,
}

impl Objects {
    /// Chooses the columns from a first record, `raw`. `text` is that record or its mended copy.
    pub fn new(raw: &[u8], text: &str, rules: &Rules<'_>) -> serde_json::Result<Result<Objects, Cause>> {
        let mut all = All::default();
        parse(text, &mut all)?;
        let All { names, places } = all;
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
        let wanted: BTreeMap<_, _> = plan.columns().map(|column| (names[column].clone(), column)).collect();
        let found = vec![0..0; names.len()];
        let columns: Vec<Option<usize>> = names.iter().map(|name| wanted.get(name).copied()).collect();
        let has_repeat = columns.iter().enumerate().any(|(index, column)| column.is_some_and(|column| column != index));
        let usual = (!has_repeat && !rules.options.no_shortcuts).then(|| Usual::new(raw, &places));
        let first = names.into_iter().zip(columns).collect();
        Ok(Ok(Objects {
            fields: Fields { plan: Plan { rivals: Vec::new(), ..plan }, empty_is_blank: false },
            first,
            usual,
            wanted,
            found,
            objection: None,
        }))
    }

    /// Parses an object, and notes where its wanted fields are.
    pub fn pick(&mut self, text: &str, rules: &Rules<'_>) -> serde_json::Result<()> {
        self.objection = None;
        self.found.fill(0..0);
        parse(text, &mut Wanted { objects: self, rules })
    }

    /// The same for the object at the start of `text`, if it is a usual one. Returns that object.
    #[inline(always)]
    pub fn pick_usual<'t>(&mut self, text: &'t [u8]) -> Option<&'t [u8]> {
        self.objection = None;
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
        let missing = missing.map(|column| Cause::MissingField(excerpt(self.first[column].0.as_bytes())).into());
        let objection = missing.or(self.objection.take());
        let values: Vec<_> = self.found.iter().map(|place| unescaped(&origin.raw[place.clone()])).collect();
        let value = |column: usize| &*values[column];
        self.fields.hand_on(objection.map_or(Ok(value), Err), origin, out)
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

/// What becomes of an object's members.
trait Members {
    /// A column for the member of this name and place, if its value is wanted.
    fn column(&mut self, index: usize, name: &str) -> Option<usize>;
    fn value(&mut self, column: usize, place: Range<usize>);
}

#[derive(Default)]
struct All {
    names: Vec<String>,
    places: Vec<Range<usize>>,
}

impl Members for All {
    fn column(&mut self, index: usize, name: &str) -> Option<usize> {
        (index <= MAX_COLUMNS).then(|| self.names.push(name.into())).map(|()| index)
    }

    fn value(&mut self, _column: usize, place: Range<usize>) {
        self.places.push(place);
    }
}

struct Wanted<'a> {
    objects: &'a mut Objects,
    rules: &'a Rules<'a>,
}

impl Members for Wanted<'_> {
    fn column(&mut self, index: usize, name: &str) -> Option<usize> {
        match self.objects.first.get(index) {
            Some((known, column)) if known == name => *column,
            _ => self.unusual_column(name),
        }
    }

    fn value(&mut self, column: usize, place: Range<usize>) {
        if !std::mem::replace(&mut self.objects.found[column], place).is_empty() {
            self.objects.objection =
                Some(Cause::RepeatedField(excerpt(self.objects.first[column].0.as_bytes())).into());
        }
    }
}

impl Wanted<'_> {
    fn unusual_column(&mut self, name: &str) -> Option<usize> {
        let objects = &mut *self.objects;
        let column = objects.wanted.get(name).copied();
        let could_add_goal = objects.fields.plan.goal.is_none() && !self.rules.options.has_goal;
        if column.is_none() && could_add_goal && names::is_goal(name) && !objects.first.iter().any(|it| it.0 == name) {
            objects.objection = Some(Cause::LateGoal(excerpt(name.as_bytes())).into());
        } else if let Some(clash) = columns::clash(name, self.rules) {
            objects.objection = Some(clash.into());
        }
        column
    }
}

fn parse(text: &str, members: &mut impl Members) -> serde_json::Result<()> {
    let mut deserializer = serde_json::Deserializer::from_str(text);
    deserializer.deserialize_map(Object { text, members })?;
    deserializer.end()
}

struct Object<'a, M> {
    text: &'a str,
    members: &'a mut M,
}

/// Borrowed, unless it has escapes.
#[derive(Deserialize)]
struct Name<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'a, M: Members> Visitor<'a> for Object<'a, M> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<(), A::Error> {
        let mut index = 0;
        while let Some(Name(name)) = map.next_key()? {
            if let Some(column) = self.members.column(index, &name) {
                let value = map.next_value::<&RawValue>()?.get();
                let start = value.as_ptr().addr() - self.text.as_ptr().addr();
                self.members.value(column, start..start + value.len());
            } else {
                map.next_value::<IgnoredAny>()?;
            }
            index += 1;
        }
        Ok(())
    }
}
