//! JSON objects, whose fields are treated as columns.

use std::{collections::BTreeMap, ops::Range};

use super::{
    members::{inner_members, members},
    usual::Usual,
    values::unescaped,
};
use crate::read::{
    Assembler, Cause, Columns, Fault, Fields, MAX_COLUMNS, MAX_RECORD, NoPlan, Origin, Plan, Rules, Sides, clash,
    excerpt, is_missing, names,
};

#[derive(Clone)]
pub struct Objects {
    fields: Fields,
    /// The names in the first record.
    names: Vec<String>,
    /// The same, each with its column.
    columns: BTreeMap<String, usize>,
    /// `None` if the first record had a field twice, or one inside another.
    usual: Option<Usual>,
    /// For each column, where its value is in the current record; empty if it is missing.
    found: Vec<Range<usize>>,
    /// What is wrong with the current record's fields.
    objection: Option<Box<Cause>>,
    /// The current record's fields that the first one lacked, and those of its inner objects.
    others: Vec<(String, Range<usize>)>,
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
        let columns: BTreeMap<_, _> =
            (0..names.len()).chain(plan.columns()).map(|at| (names[at].clone(), at)).collect();
        let has_goal_object = plan.late_goals.iter().any(|&column| values[column].contains(&b'{'));
        let may_be_nested = rules.options.columns().any(|(_, name)| name.replace("..", "").contains('.'));
        let is_usual =
            columns.len() == names.len() && !has_goal_object && !may_be_nested && !rules.options.no_shortcuts;
        Ok(Ok(Objects {
            fields: Fields { plan: Plan { rivals: Vec::new(), ..plan }, empty_is_blank: false },
            usual: is_usual.then(|| Usual::new(raw, &places)),
            found: vec![0..0; names.len()],
            names,
            columns,
            objection: None,
            others: Vec::new(),
        }))
    }

    /// Parses an object, and notes where the fields are that are read.
    pub fn pick(&mut self, text: &str, rules: &Rules<'_>) -> serde_json::Result<()> {
        self.objection = None;
        self.others.clear();
        self.found.fill(0..0);
        for (name, place) in members(text, rules.options)? {
            let (plan, column) = (&self.fields.plan, self.columns.get(&*name).copied());
            let is_read = |column: usize| plan.columns().any(|read| read == column);
            if text[place.clone()].contains('{') && !column.is_some_and(is_read) {
                inner_members(&name, text, place.clone(), &mut self.others);
            }
            let objection = match column {
                Some(column) if self.found[column].is_empty() => {
                    self.found[column] = place;
                    None
                }
                Some(column) if is_read(column) || plan.late_goals.contains(&column) => {
                    Some(Cause::RepeatedField(excerpt(name.as_bytes())))
                }
                _ => {
                    self.others.push((name.to_string(), place));
                    clash(&name, rules)
                }
            };
            self.objection = objection.map(Box::new).or(self.objection.take());
        }
        Ok(())
    }

    /// The same for the object at the start of `text`, if it is a usual one. Returns that object.
    #[inline(always)]
    pub fn pick_usual<'t>(&mut self, text: &'t [u8]) -> Option<&'t [u8]> {
        self.objection = None;
        self.others.clear();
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
        let places = self.found.iter().chain(self.others.iter().map(|(_, place)| place));
        let values: Vec<_> = places.map(|place| unescaped(&origin.raw[place.clone()])).collect();
        let value = objection.map_or(Ok(|column: usize| &*values[column]), Err);
        if self.others.is_empty() {
            return self.fields.hand_on(value, origin, out);
        }
        let (mut fields, options) = (self.fields.clone(), out.options());
        let names: Vec<String> = self.names.iter().chain(self.others.iter().map(|(name, _)| name)).cloned().collect();
        let plan = &mut fields.plan;
        plan.sides.extend(Sides::among(&names));
        for (column, name) in names.iter().enumerate().skip(self.names.len()).filter(|_| options.seeks_goal()) {
            let key = name.rsplit('.').next().unwrap_or_default();
            if names::is_goal(name) && !is_missing(&values[column]) && plan.goal.is_none() && !options.pairs {
                plan.goal = Some(vec![column]);
            } else if names::mentions_goal(name) || names::mentions_goal(key) {
                plan.late_goals.push(column);
            }
        }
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
