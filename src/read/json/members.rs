//! The names in an object, and where their values are.

use std::{borrow::Cow, fmt, ops::Range};

use serde::{
    Deserialize,
    de::{Deserializer, MapAccess, Visitor},
};
use serde_json::value::RawValue;

use crate::read::{ReadOptions, may_state, names};

/// An inner object that a flag's dotted name leads into stands as its members, with names such as `env.grid`.
pub fn members<'t>(text: &'t str, options: &ReadOptions<'_>) -> serde_json::Result<Vec<(Cow<'t, str>, Range<usize>)>> {
    let mut members = parse(text)?;
    for (_, wanted) in options.columns() {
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

/// Adds the members of the objects within the value at `place`, at any depth, if they may state a shape or a goal.
pub fn inner_members(name: &str, text: &str, place: Range<usize>, found: &mut Vec<(String, Range<usize>)>) {
    let value = &text[place];
    let members = match value.as_bytes() {
        bytes if !bytes.contains(&b'{') || !may_state(bytes) && !names::mentions_goal(name) => return,
        [b'{', ..] => parse(value).unwrap_or_default(),
        _ => {
            let items: Vec<&RawValue> = serde_json::from_str(value).unwrap_or_default();
            items.iter().enumerate().map(|(index, item)| (index.to_string().into(), item.get())).collect()
        }
    };
    for (key, inner) in members {
        let start = inner.as_ptr().addr() - text.as_ptr().addr();
        // Only so much of the way there is kept, so that a long name is not copied for each member.
        let name = format!("{}.{key}", &name[name.ceil_char_boundary(name.len().saturating_sub(100))..]);
        inner_members(&name, text, start..start + inner.len(), found);
        if !inner.contains('{') {
            found.push((name, start..start + inner.len()));
        }
    }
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
