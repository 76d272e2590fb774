//! The names in an object, and where their values are.

use std::{borrow::Cow, fmt, ops::Range};

use serde::{
    Deserialize,
    de::{Deserializer, MapAccess, Visitor},
};
use serde_json::value::RawValue;

use crate::read::{names, options::Options};

/// An inner object that a flag's dotted name leads into stands as its members, with names such as `env.grid`.
pub fn members<'t>(text: &'t str, options: &Options<'_>) -> serde_json::Result<Vec<(Cow<'t, str>, Range<usize>)>> {
    let mut members = parse(text)?;
    for wanted in options.named_columns() {
        for (dot, _) in wanted.match_indices('.') {
            let named = |name: &str| members.iter().position(|member| names::is_same(&member.0, name));
            let outer = named(&wanted[..dot]).filter(|&at| members[at].1.starts_with('{') && named(wanted).is_none());
            if let Some((name, object)) = outer.map(|at| members.remove(at)) {
                members.extend(parse(object)?.into_iter().map(|(key, value)| (format!("{name}.{key}").into(), value)));
            }
        }
    }
    let start = |value: &str| value.as_ptr().addr() - text.as_ptr().addr();
    Ok(members.into_iter().map(|(name, value)| (name, start(value)..start(value) + value.len())).collect())
}

fn parse(text: &str) -> serde_json::Result<Vec<(Cow<'_, str>, &str)>> {
    let mut deserializer = serde_json::Deserializer::from_str(text);
    let members = deserializer.deserialize_map(Object)?;
    deserializer.end().map(|()| members)
}

/// Unlike a map, it keeps the order, and a name that comes twice.
struct Object;

/// Borrowed, unless it has escapes.
#[derive(Deserialize)]
struct Name<'t>(#[serde(borrow)] Cow<'t, str>);

impl<'t> Visitor<'t> for Object {
    type Value = Vec<(Cow<'t, str>, &'t str)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'t>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut members = Vec::new();
        while let Some((Name(name), value)) = map.next_entry::<_, &RawValue>()? {
            members.push((name, value.get()));
        }
        Ok(members)
    }
}
