//! An answer as a JSON object.

use serde_json::{Map, Value};

use crate::grade::written::{has_only_moves, is_claim};

type Object = Map<String, Value>;

const ANSWERS: [&str; 3] = ["moves", "solution", "answer"];

/// The object that the text is, if it has a field that holds an answer.
pub fn object(text: &str) -> Option<Object> {
    let object = serde_json::from_str(text).ok()?;
    ANSWERS.iter().chain(&["solvable"]).any(|name| field(&object, name).is_some()).then_some(object)
}

/// The moves or the claim. There is none in an object that contradicts itself, or only says that there is a solution.
pub fn answer(object: &Object) -> Option<String> {
    // Beside another field, a number is a count.
    let given = ANSWERS.iter().filter_map(|name| field(object, name));
    let given = given.min_by_key(|value| (value.is_null(), value.is_number()));
    let text = match given {
        Some(Value::Object(inner)) => answer(inner)?,
        Some(value) => plain(value),
        None => "null".into(),
    };
    let has_moves = has_only_moves(&text) && !given.is_some_and(Value::is_number) && !is_claim(&text);
    match field(object, "solvable").and_then(Value::as_bool) {
        Some(false) => (!has_moves).then(|| "unsolvable".into()),
        Some(true) if is_claim(&text) => None,
        _ => given.map(|_| text),
    }
}

fn field<'a>(object: &'a Object, name: &str) -> Option<&'a Value> {
    object.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value)
}

/// The value with its strings unescaped, and of each step only its move.
fn plain(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => format!("[{}]", items.iter().map(plain).collect::<Vec<_>>().join(", ")),
        Value::Object(step) => {
            let names = ["tile", "move", "direction", "action"];
            let parts: Vec<String> = names.iter().filter_map(|name| field(step, name)).map(plain).collect();
            if parts.is_empty() { value.to_string() } else { parts.join(" ") }
        }
        _ => value.to_string(),
    }
}
