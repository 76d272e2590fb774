//! An answer as JSON: an object that holds it, or a list of steps.

use serde_json::{Deserializer, Map, Value};

use super::{latex, prose};
use crate::grade::{
    reading::Reading,
    written::{
        claims::is_claim,
        statistics,
        tokens::{Token, lex},
        words::{self, has_part, is_one_of},
    },
};

type Object = Map<String, Value>;

const ANSWERS: &str = "moves solution answer path";
/// The fields of a step that hold its move,
const MOVES: &str = "tile move direction action";
/// how often it is made,
const RUNS: &str = "count times repeat repeats";
/// its own number,
const NUMBERS: &str = "move step turn number num no index id order";
/// and what follows from it. Any other number might be how often.
const RESULTS: &str =
    "board state grid tile blank from to position row col column cost depth f g h heuristic manhattan remaining";

/// The length of the JSON that `text` starts with, if it ends its line. An object that is broken takes its paragraph.
pub fn line(text: &str) -> Option<usize> {
    let mut values = Deserializer::from_str(text).into_iter::<Value>();
    let Some(Ok(_)) = values.next() else {
        let is_object = text.strip_prefix('{')?.trim_start().starts_with(['"', '\'']);
        return is_object.then(|| prose::paragraph(text).len());
    };
    let rest = text[values.byte_offset()..].trim_start_matches([' ', '\t', '`', '*', '.']);
    (rest.is_empty() || rest.starts_with('\n')).then(|| values.byte_offset())
}

/// The object or list that the text is, in a code block or not.
pub fn parse(text: &str) -> Option<Value> {
    let code = text.trim().trim_matches('`');
    let (language, rest) = words::word(code);
    let code = if language.eq_ignore_ascii_case("json") { rest } else { code };
    let value: Value = serde_json::from_str(code).ok()?;
    (value.is_object() || value.is_array() || value.is_null() && text.contains('`')).then_some(value)
}

pub fn names_answer(value: &Value) -> bool {
    let is_answer = |name: &String| is_one_of(name, ANSWERS) || is_one_of(name, "solvable");
    value.as_object().is_some_and(|object| object.keys().any(is_answer))
}

/// Whether JSON that gives no answer still holds moves or a claim.
pub fn is_torn(text: &str) -> bool {
    prose::has_direction(text) || text.contains('[') || text.contains("solvable") && text.contains("false")
}

/// The text to grade: the answer in JSON, if it has one, and any other text without its LaTeX.
pub fn or_plain(text: &str) -> Option<String> {
    // Python prints a null field as `None`.
    let is_null = || text.trim_start().starts_with('{') && text.contains("None") && !prose::has_direction(text);
    parse(text).map_or_else(|| (!is_null()).then(|| latex::plain(text)), |value| plain(&value))
}

/// The value with its strings unescaped, and of each step only its move.
fn plain(value: &Value) -> Option<String> {
    match value {
        Value::Null => None,
        Value::String(text) => Some(text.clone()),
        Value::Object(object) if names_answer(value) => answer(object),
        // Its one field may still read as a label.
        Value::Object(_) => Some(value.to_string()).filter(|text| !text.contains("null") || prose::has_direction(text)),
        Value::Array(items) => list(items).filter(|text| !text.contains("null") || !is_claim(text)),
        _ => Some(value.to_string()),
    }
}

/// The moves or the claim. There is none in an object that contradicts itself, or only says that there is a solution.
fn answer(object: &Object) -> Option<String> {
    let fields = || ANSWERS.split(' ').filter_map(|name| field(object, name));
    // Beside another field, a number is a count.
    let is_count = |value: &Value| number(value).is_some() && fields().count() > 1;
    let read: Vec<_> = fields().filter(|it| !it.is_null() && !is_count(it)).map(|it| (it, plain(it))).collect();
    let (given, text) = read.iter().min_by_key(|(value, _)| value.is_number()).cloned().unzip();
    let of_word = |word| lex(word).map_while(|it| if let Token::Direction(to, _) = it { Some(to) } else { None });
    let directions = |text| words::all(text).flat_map(of_word).collect::<Vec<_>>();
    let texts = read.iter().flat_map(|(_, text)| text).filter(|text| prose::is_only_moves(text));
    let (text, mut paths) = (text.flatten(), texts.map(|text| directions(text)).filter(|path| !path.is_empty()));
    if paths.next().is_some_and(|first| paths.any(|other| other != first)) {
        return None;
    }
    let has_moves = text.as_ref().is_some_and(|text| prose::is_only_moves(text) && !is_claim(text));
    match field(object, "solvable").and_then(Value::as_bool) {
        Some(false) => (!has_moves || given.is_some_and(Value::is_number)).then(|| "unsolvable".into()),
        solvable if is_claim(text.as_ref()?) => text.filter(|_| solvable.is_none()),
        _ => {
            let others = object.iter().filter(|&(_, value)| Some(value) != given);
            let lines = others.filter_map(|(name, value)| Some(format!("{name}: {}\n", number(value)?)));
            let is_count = |line: &String| statistics::read(line, Reading::Blank, 0).is_some_and(|it| !it.is_empty());
            Some(lines.filter(is_count).chain(text).collect())
        }
    }
}

fn field<'a>(object: &'a Object, name: &str) -> Option<&'a Value> {
    object.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value)
}

/// A number that is not negative, in quotes or not.
fn number(value: &Value) -> Option<f64> {
    let quoted = value.as_str().filter(|text| text.len() < 4).and_then(|text| text.parse::<u16>().ok());
    value.as_f64().or(quoted.map(f64::from)).filter(|&number| number >= 0.0)
}

fn list(items: &[Value]) -> Option<String> {
    let numbers = || items.iter().map(|item| number(field(item.as_object()?, "move")?));
    let is_numbered_by_move = (0..=1).any(|first| numbers().zip(first..).all(|(it, own)| it == Some(own.into())));
    let mut texts = Vec::new();
    for (index, item) in items.iter().enumerate() {
        match item {
            Value::Object(fields) => match step(fields, index, is_numbered_by_move)? {
                // A first or last step may be there only to show its board.
                text if text.is_empty() => (index == 0 || index + 1 == items.len()).then_some(())?,
                text => texts.push(text),
            },
            Value::Null => texts.push("null".into()),
            _ => texts.push(plain(item)?),
        }
    }
    (texts.is_empty() == items.is_empty()).then(|| format!("[{}]", texts.join(", ")))
}

/// A step's move, which is empty if it is null.
fn step(fields: &Object, index: usize, is_numbered_by_move: bool) -> Option<String> {
    let mut times = None;
    for (name, value) in fields.iter().filter(|(name, value)| !is_one_of(name, MOVES) && !value.is_null()) {
        if has_part(name, RUNS) {
            times.replace(number(value)?).is_none().then_some(())?;
        } else if let Some(number) = number(value) {
            let is_own = has_part(name, NUMBERS) && [index, index + 1].contains(&(number as usize));
            (is_own || has_part(name, RESULTS)).then_some(())?;
        }
    }
    let given = |name: &str| field(fields, name).filter(|_| name != "move" || !is_numbered_by_move);
    let parts: Vec<&Value> = MOVES.split(' ').filter_map(given).collect();
    let is_stray = parts.len() > 1 && given("move").and_then(number).is_some();
    let hides_move = || index > 0 || fields.values().filter_map(Value::as_str).any(prose::has_direction);
    if is_stray || parts.is_empty() && hides_move() {
        return None;
    }
    let mut text = String::new();
    for part in parts.into_iter().filter(|part| !part.is_null()) {
        let part = plain(part)?;
        // A second direction is a remark on the first.
        let is_remark = prose::has_direction(&text) && prose::has_direction(&part);
        text = if is_remark { format!("{text} ({part})") } else { format!("{text} {part}") };
    }
    let text = text.trim();
    let Some(times) = times.filter(|&times| times != 1.0) else { return Some(text.into()) };
    let is_run = matches!(lex(text).collect::<Vec<_>>()[..], [Token::Direction(..)]) && times.fract() == 0.0;
    is_run.then(|| format!("{text}{times}"))
}
