//! A grade as a line of text, or as fields.

use std::fmt::{self, Write};

use tilebase::{Bounds, Grade, Reading, Rubric};

use crate::write::{bounds, output::Text, report::Value};

pub const HINT: &str = "; it works with --moves ";
const NAMES: [&str; 12] = [
    "verdict",
    "length",
    "distance",
    "mistake",
    "hint",
    "moves",
    "remaining",
    "steps",
    "lower",
    "upper",
    "remaining_lower",
    "remaining_upper",
];

/// Whether the flags ask for each field.
fn wanted(rubric: &Rubric) -> [bool; NAMES.len()] {
    let (is_auto, bounds) = (rubric.reading == Reading::Auto, rubric.limit().takes_bounds());
    [true, true, true, true, true, is_auto, rubric.reply.is_some(), rubric.steps, bounds, bounds, bounds, bounds]
}

pub fn names(rubric: &Rubric) -> Vec<&'static str> {
    NAMES.into_iter().zip(wanted(rubric)).filter_map(|(name, is_wanted)| is_wanted.then_some(name)).collect()
}

/// Hands `write` a value for each of the [`names`].
#[inline]
pub fn with_values(grade: &Grade, rubric: &Rubric, write: impl FnOnce(&[Value<'_>])) {
    let number = |number: Option<usize>| number.map_or(Value::Null, |number| Value::Number(number as i64));
    let name = |reading: Option<Reading>| reading.map_or(Value::Null, |reading| Value::Word(reading.name().as_bytes()));
    let steps = steps(grade, rubric);
    let [[upper, lower, _], [remaining_upper, remaining_lower, _]] =
        [grade.distance, grade.remaining].map(bounds::values);
    let mut values = [
        Value::Word(grade.verdict.name().as_bytes()),
        number(grade.length),
        Value::known(grade.distance),
        number(grade.mistake),
        name(grade.works_as),
        name(grade.read_as),
        Value::known(grade.remaining),
        steps.as_deref().map_or(Value::Null, Value::Json),
        lower,
        upper,
        remaining_lower,
        remaining_upper,
    ];
    let mut kept = 0;
    for (index, is_wanted) in wanted(rubric).into_iter().enumerate() {
        values[kept] = values[index];
        kept += usize::from(is_wanted);
    }
    write(&values[..kept]);
}

#[inline]
pub fn push_line(grade: &Grade, rubric: &Rubric, bytes: &mut Vec<u8>) -> fmt::Result {
    let text = &mut Text(bytes);
    grade.write(text)?;
    if let Some(reading) = grade.works_as {
        write!(text, "{HINT}{reading}")?;
    }
    if let Some(steps) = steps(grade, rubric) {
        write!(text, "; steps {steps}")?;
    }
    text.write_char('\n')
}

/// The distance after each move as a JSON array, if that is wanted and the solution is moves.
#[inline(always)]
fn steps(grade: &Grade, rubric: &Rubric) -> Option<String> {
    let known = |bounds: &Option<Bounds>| bounds.map_or(Some(-1), |bounds| bounds.distance().map(i64::from));
    let distances: Vec<_> = grade.length.filter(|_| rubric.steps).map(|_| grade.steps.iter().map(known).collect())?;
    serde_json::to_string(&distances).ok()
}
