//! What a limit leaves proven of a distance, as fields.

use tilebase::Bounds;

use super::report::Value;

pub const FIELDS: [&str; 3] = ["length", "lower", "distance"];

/// A value for each of the [`FIELDS`]. An unsolvable board has no bounds.
pub fn values(bounds: Option<Bounds>) -> [Value<'static>; 3] {
    let number = |number: Option<u32>| number.map_or(Value::Null, |number| Value::Number(number.into()));
    [number(bounds.and_then(|bounds| bounds.upper)), number(bounds.map(|bounds| bounds.lower)), Value::known(bounds)]
}
