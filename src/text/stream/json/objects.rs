//! JSON objects, whose fields are treated as columns.

use std::{borrow::Cow, ops::Range};

use anyhow::Result;

use super::framing::{Framed, members, unescaped, value_len};
use crate::{
    puzzle::Board,
    text::{
        excerpt,
        stream::{
            Fault, Origin, Reader,
            columns::{self, Columns, MAX_COLUMNS, NoPlan},
            field::Fields,
        },
    },
};

pub struct Objects {
    fields: Fields,
    /// The first record's fields, which most records repeat, and the text after its last value.
    usual: (Vec<Member>, Vec<u8>),
    /// The name of each field in the plan, with its column.
    wanted: Vec<(String, usize)>,
    /// For each column in the plan, where its value is in the current record; empty if it is missing.
    found: Vec<Range<usize>>,
    /// What is wrong with the current record's fields.
    objection: Option<String>,
    /// The current record's board, if it is known already.
    recognised: Option<Board>,
}

struct Member {
    /// As written.
    name: Vec<u8>,
    /// All the text between the value before and this one.
    lead: Vec<u8>,
    /// If it is in the plan.
    column: Option<usize>,
}

impl Objects {
    /// Chooses the columns from a first record that is well formed.
    pub fn new(reader: &Reader<'_>, raw: &[u8]) -> Result<Objects, String> {
        let (mut usual, mut values, mut end) = (Vec::new(), Vec::new(), 0);
        let collect = |name: &[u8], value: Range<usize>| {
            if usual.len() <= MAX_COLUMNS {
                usual.push(Member { name: name.to_vec(), lead: raw[end..value.start].to_vec(), column: None });
                end = value.end;
                values.push(unescaped(&raw[value]).into_owned());
            }
        };
        members(raw, collect).map_err(|error| error.to_string())?;
        if usual.len() > MAX_COLUMNS {
            return Err(columns::too_many());
        }
        let names: Vec<String> = usual.iter().map(|member| decode_name(&member.name)).collect();
        let plan = Columns { names: &names, values: &values }.plan(reader);
        let plan = plan.map_err(|(NoPlan::NotFound(cause) | NoPlan::Refused(cause))| cause)?;

        let wanted: Vec<_> = plan.columns().map(|column| (names[column].clone(), column)).collect();
        for (member, name) in usual.iter_mut().zip(&names) {
            member.column = column_named(&wanted, name);
        }
        let (usual, found) = ((usual, raw[end..].to_vec()), vec![0..0; names.len()]);
        Ok(Objects { fields: Fields::new(plan, false), usual, wanted, found, objection: None, recognised: None })
    }

    /// Parses the object at the start of `text`, and notes where its wanted fields are.
    #[inline]
    pub fn pick(&mut self, reader: &Reader<'_>, text: &[u8]) -> Framed {
        (self.objection, self.recognised) = (None, None);
        self.pick_usual(reader, text).map_or_else(|| self.pick_any(reader, text), Ok)
    }

    /// Where all but the values is as in the first record, only they need parsing.
    #[inline]
    fn pick_usual(&mut self, reader: &Reader<'_>, text: &[u8]) -> Option<usize> {
        self.wanted.iter().for_each(|&(_, column)| self.found[column] = 0..0);
        let ((members, tail), mut end) = (&self.usual, 0);
        for member in members {
            let value = text[end..].strip_prefix(&member.lead[..]).filter(|it| it.first() > Some(&b' '))?;
            let start = end + member.lead.len();
            if let (true, [b'"' | b'[', ..]) = (member.column == Some(self.fields.plan.board.start), value) {
                // A string or array with the last one's shape, and a valid board in it, is well formed too.
                self.recognised =
                    value.get(..self.fields.usual_len()).and_then(|it| self.fields.usual_board(reader, it));
            }
            let is_recognised = member.column.is_some() && self.recognised.is_some();
            end = start + if is_recognised { self.fields.usual_len() } else { value_len(value).ok()? };
            if let Some(column) = member.column {
                std::mem::replace(&mut self.found[column], start..end).is_empty().then_some(())?;
            }
        }
        text[end..].starts_with(tail).then_some(end + tail.len())
    }

    fn pick_any(&mut self, reader: &Reader<'_>, text: &[u8]) -> Framed {
        self.recognised = None;
        self.wanted.iter().for_each(|&(_, column)| self.found[column] = 0..0);
        members(text, |name, value| {
            // Decoding a name is slow, and so is a long search.
            let column = match self.usual.0.iter().take(32).find(|member| member.name == name) {
                Some(member) => member.column,
                None => self.unusual_column(reader, &decode_name(name)),
            };
            if let Some(column) = column
                && !std::mem::replace(&mut self.found[column], value).is_empty()
            {
                self.objection = Some(format!("the field {} appears twice", excerpt(decode_name(name).as_bytes())));
            }
        })
    }

    fn unusual_column(&mut self, reader: &Reader<'_>, name: &str) -> Option<usize> {
        let column = column_named(&self.wanted, name);
        let would_be_goal = self.fields.plan.goal.is_none() && !reader.options.has_goal && columns::is_goal_name(name);
        if column.is_none() && would_be_goal {
            self.objection =
                Some(format!("this record has a field {}, which the first one lacks", excerpt(name.as_bytes())));
        } else if let Some(clash) = columns::clash(name, reader) {
            self.objection = Some(clash);
        }
        column
    }

    /// Hands on the object that was last picked.
    #[inline]
    pub fn hand_on(&mut self, reader: &mut Reader<'_>, raw: &[u8], fault: &dyn Fn(&str) -> Fault) -> Result<()> {
        let value = |column: usize| &raw[self.found[column].clone()];
        if let Some(start) = self.recognised {
            return reader.lone_start(start, Origin::Json { raw });
        }
        let mut decoded: Vec<(usize, Vec<u8>)> = Vec::new();
        for (name, column) in &self.wanted {
            match unescaped(value(*column)) {
                Cow::Owned(text) => decoded.push((*column, text)),
                Cow::Borrowed([]) => {
                    self.objection = Some(format!("the field {} is missing", excerpt(name.as_bytes())))
                }
                Cow::Borrowed(_) => {}
            }
        }
        let field = |column: usize| decoded.iter().find(|it| it.0 == column).map_or_else(|| value(column), |it| &it.1);
        self.fields
            .hand_on(reader, self.objection.take().map_or(Ok(field), Err), Origin::Json { raw }, |cause| fault(&cause))
    }
}

fn column_named(wanted: &[(String, usize)], name: &str) -> Option<usize> {
    wanted.iter().find(|(wanted, _)| wanted == name).map(|&(_, column)| column)
}

fn decode_name(written: &[u8]) -> String {
    let written = String::from_utf8_lossy(written);
    serde_json::from_str(&written).unwrap_or_else(|_| written.into_owned())
}
