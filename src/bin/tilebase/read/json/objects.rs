//! JSON objects, whose fields are treated as columns.

use std::{borrow::Cow, fmt, ops::Range};

use serde::{
    Deserialize,
    de::{Deserializer, IgnoredAny, MapAccess, Visitor},
};
use serde_json::value::RawValue;
use tilebase::internal::excerpt;

use super::values::unescaped;
use crate::read::{
    assembler::Assembler,
    batch::Origin,
    columns::{self, Columns, MAX_COLUMNS, NoPlan},
    fault::{Cause, Fault},
    fields::Fields,
    line::is_missing,
    names,
    rules::Rules,
};

#[derive(Clone)]
pub struct Objects {
    fields: Fields,
    /// The names in the first record, each with its column if it is in the plan.
    usual: Vec<(String, Option<usize>)>,
    /// The name of each column in the plan.
    wanted: Vec<(String, usize)>,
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
        let All { mut names, places } = all;
        if names.len() > MAX_COLUMNS {
            return Ok(Err(Cause::TooWide));
        }
        let mut values: Vec<Vec<u8>> = places.into_iter().map(|place| unescaped(&raw[place]).into_owned()).collect();
        let is_split = hide_pandas_labels(&names, &mut values);
        let plan = match (Columns { names: &names, values: &values, rules: *rules }).plan() {
            Ok(plan) => plan,
            Err(NoPlan::NotFound(Cause::NoBoardColumn(_))) if is_split => return Ok(Err(Cause::SplitJson)),
            Err(NoPlan::NotFound(Cause::NoBoardColumn(columns))) if values.iter().any(|value| is_missing(value)) => {
                return Ok(Err(Cause::MissingOrNoColumn(columns)));
            }
            Err(NoPlan::NotFound(cause) | NoPlan::Refused(cause)) => return Ok(Err(cause)),
        };
        let wanted: Vec<_> = plan.columns().map(|column| (names[column].clone(), column)).collect();
        let found = vec![0..0; names.len()];
        let usual = names
            .drain(..)
            .map(|name| (column_named(&wanted, &name), name))
            .map(|(column, name)| (name, column))
            .collect();
        Ok(Ok(Objects { fields: Fields { plan, empty_is_blank: false }, usual, wanted, found, objection: None }))
    }

    /// Parses the object at the start of `text`, notes where its wanted fields are, and returns its length.
    #[inline]
    pub fn pick(&mut self, text: &str, rules: &Rules<'_>) -> serde_json::Result<usize> {
        self.objection = None;
        self.wanted.iter().for_each(|&(_, column)| self.found[column] = 0..0);
        parse(text, &mut Wanted { objects: self, rules })
    }

    /// Hands on the object that was picked last.
    #[inline]
    pub fn hand_on(&mut self, origin: Origin<'_>, line: u64, out: &mut Assembler<'_>) -> Result<(), Fault> {
        let value = |column: usize| &origin.raw[self.found[column].clone()];
        let mut objection = self.objection.take();
        let mut decoded: Vec<(usize, Vec<u8>)> = Vec::new();
        for (name, column) in &self.wanted {
            match unescaped(value(*column)) {
                Cow::Owned(text) => decoded.push((*column, text)),
                Cow::Borrowed([]) => objection = Some(Cause::MissingField(excerpt(name.as_bytes())).into()),
                Cow::Borrowed(_) => {}
            }
        }
        let field = |column: usize| decoded.iter().find(|it| it.0 == column).map_or_else(|| value(column), |it| &it.1);
        self.fields.hand_on(objection.map_or(Ok(field), Err), origin, line, out)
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

fn column_named(wanted: &[(String, usize)], name: &str) -> Option<usize> {
    wanted.iter().find(|(wanted, _)| wanted == name).map(|&(_, column)| column)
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
    #[inline]
    fn column(&mut self, index: usize, name: &str) -> Option<usize> {
        match self.objects.usual.get(index) {
            Some((usual, column)) if usual == name => *column,
            _ => self.unusual_column(name),
        }
    }

    #[inline]
    fn value(&mut self, column: usize, place: Range<usize>) {
        if !std::mem::replace(&mut self.objects.found[column], place).is_empty() {
            self.objects.objection =
                Some(Cause::RepeatedField(excerpt(self.objects.usual[column].0.as_bytes())).into());
        }
    }
}

impl Wanted<'_> {
    fn unusual_column(&mut self, name: &str) -> Option<usize> {
        let objects = &mut *self.objects;
        let column = column_named(&objects.wanted, name);
        let could_add_goal = objects.fields.plan.goal.is_none() && !self.rules.options.has_goal;
        if column.is_none() && could_add_goal && names::is_goal(name) && !objects.usual.iter().any(|it| it.0 == name) {
            objects.objection = Some(Cause::LateGoal(excerpt(name.as_bytes())).into());
        } else if let Some(clash) = columns::clash(name, self.rules) {
            objects.objection = Some(clash.into());
        }
        column
    }
}

#[inline]
fn parse(text: &str, members: &mut impl Members) -> serde_json::Result<usize> {
    let mut deserializer = serde_json::Deserializer::from_str(text);
    deserializer.deserialize_map(Object { text, members })?;
    Ok(deserializer.into_iter::<IgnoredAny>().byte_offset())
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

    #[inline]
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
