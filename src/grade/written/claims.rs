//! What says that a board has no solution.

use super::words::{self, is_one_of};

const WORDINGS: [&[&str]; 22] = [
    &["unsolvable"],
    &["unsolveable"],
    &["insolvable"],
    &["insoluble"],
    &["impossible"],
    &["unreachable"],
    &["无解"],
    &["no", "solution"],
    &["no", "solutions"],
    &["no", "possible", "solution"],
    &["no", "valid", "solution"],
    &["no", "path"],
    &["not", "solvable"],
    &["non", "solvable"],
    &["not", "possible"],
    &["not", "reachable"],
    &["isn", "t", "solvable"],
    &["cannot", "be", "solved"],
    &["can", "t", "be", "solved"],
    &["solution", "does", "not", "exist"],
    &["solvable", "false"],
    &["solvable", "no"],
];
/// What may stand before and after a wording, as in "There is no solution for this puzzle".
const AROUND: &[&str] = &[
    "the",
    "this",
    "a",
    "given",
    "initial",
    "goal",
    "puzzle",
    "board",
    "problem",
    "configuration",
    "state",
    "position",
    "instance",
    "it",
    "there",
    "s",
    "is",
    "has",
    "for",
    "from",
    "to",
    "solve",
    "exists",
    "exist",
    "possible",
    "found",
    "sorry",
];

/// A label with one of these may say that there is no solution, that none was found, or that what follows is none.
const DENIALS: [&str; 28] = [
    "unsolvable",
    "impossible",
    "unreachable",
    "null",
    "none",
    "no",
    "not",
    "cannot",
    "never",
    "t",
    "error",
    "exception",
    "timeout",
    "failed",
    "failure",
    "crash",
    "wrong",
    "incorrect",
    "invalid",
    "illegal",
    "reverse",
    "reversed",
    "inverse",
    "backward",
    "backwards",
    "undo",
    "scramble",
    "shuffle",
];

/// What programs give for nothing, which may as well be no error as no solution.
const NOTHINGS: [&str; 4] = ["none", "null", "-1", "-1.0"];
/// A label that announces the answer has one of these,
const ANSWERS: &[&str] = &[
    "solution",
    "solutions",
    "answer",
    "ans",
    "path",
    "route",
    "moves",
    "steps",
    "actions",
    "directions",
    "plan",
    "sequence",
    "result",
    "results",
    "res",
    "output",
    "distance",
    "length",
    "cost",
    "depth",
    "答案",
    "结果",
    "路径",
    "解",
];
/// and no other words but these, or an owner's name.
const QUALIFIERS: &[&str] = &[
    "the", "my", "our", "final", "optimal", "shortest", "best", "minimum", "minimal", "min", "total", "number", "num",
    "count", "list", "of", "to", "is", "found", "goal", "puzzle", "sliding", "tile", "blank", "move", "step", "search",
    "solver", "program", "a", "astar", "ida", "bfs", "dfs", "s",
];

/// Whether the text says so in words.
pub fn is_worded(text: &str) -> bool {
    let mut rest =
        text.split(|symbol| words::is_separator(symbol) || matches!(symbol, ':' | '=')).filter(|it| !it.is_empty());
    loop {
        let starts_here = |wording: &&[&str]| {
            let mut rest = rest.clone();
            wording.iter().all(|word| rest.next().is_some_and(|next| next.eq_ignore_ascii_case(word)))
                && rest.all(|word| is_one_of(word, AROUND))
        };
        let Some(first) = rest.clone().next() else { return false };
        if WORDINGS.iter().filter(|wording| first.eq_ignore_ascii_case(wording[0])).any(starts_here) {
            return true;
        }
        if !is_one_of(first, AROUND) {
            return false;
        }
        rest.next();
    }
}

/// Whether the text is a value such as `None`. That is a claim only with no label, or one that announces the answer.
pub fn is_nothing(text: &str) -> bool {
    let is_wrapping = |symbol| symbol != '-' && words::is_separator(symbol);
    let bare = text.trim_matches(is_wrapping);
    let bare = bare.strip_prefix("- ").map_or(bare, |item| item.trim_start_matches(is_wrapping));
    is_one_of(bare, &NOTHINGS)
}

/// Whether a text with no label says that there is no solution.
#[cfg(feature = "replies")]
pub fn is_claim(text: &str) -> bool {
    is_worded(text) || is_nothing(text)
}

/// Whether a text has the words of a claim, among any others.
pub fn is_mentioned(text: &str) -> bool {
    let all: Vec<&str> = words::all(text).collect();
    let is_at = |wording: &[&str], here: &[&str]| wording.iter().zip(here).all(|(a, b)| a.eq_ignore_ascii_case(b));
    WORDINGS.iter().any(|wording| all.windows(wording.len()).any(|here| is_at(wording, here)))
}

/// Whether a text may claim that there is no solution, or take back what it stands beside.
pub fn is_denied(text: &str) -> bool {
    let text = text.to_ascii_lowercase().replace("no. of", "").replace("no of", "");
    words::all(&text).any(|word| DENIALS.contains(&word) && (word != "t" || text.contains(['\'', '’'])))
        || is_mentioned(&text)
}

/// Whether a name has a word for an answer, among any others.
pub fn names_answer(name: &str) -> bool {
    words::parts(name).any(|word| is_one_of(word, ANSWERS))
}

pub fn announces_answer(label: &str) -> bool {
    let unowned = ["'s ", "’s "].iter().find_map(|mark| label.split_once(mark)).map_or(label, |(_, rest)| rest);
    let all = || words::all(unowned);
    all().any(|word| is_one_of(word, ANSWERS))
        && all().all(|word| is_one_of(word, ANSWERS) || is_one_of(word, QUALIFIERS))
}
