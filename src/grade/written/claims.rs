//! What says that a board has no solution.

use once_cell::race::OnceBox;

use super::words::{self, is_one_of};

const WORDINGS: &str = "unsolvable, unsolveable, insolvable, insoluble, impossible, unreachable, 无解, no solution, \
    no solutions, no possible solution, no valid solution, no path, not solvable, non solvable, not possible, \
    not reachable, isn t solvable, cannot be solved, can t be solved, solution does not exist, solvable false, \
    solvable no";
/// What may stand before and after a wording, as in "There is no solution for this puzzle".
const AROUND: &str = "the this a given initial goal puzzle board problem configuration state position instance it \
    there s is has for from to solve exists exist possible found sorry";
/// A label with one of these may say that there is no solution, that none was found, or that what follows is none.
const DENIALS: &str = "unsolvable impossible unreachable null none no not cannot never error exception timeout \
    failed failure crash wrong incorrect invalid illegal reverse reversed inverse backward backwards undo scramble \
    shuffle";
/// What programs give for nothing, which may as well be no error as no solution.
const NOTHINGS: &str = "none null -1 -1.0";
/// A label that announces the answer has one of these,
pub const ANSWERS: &str = "solution solutions answer ans path route moves steps actions directions plan sequence \
    result results res output distance length cost depth 答案 结果 路径 解";
/// and no other words but these, or an owner's name.
const QUALIFIERS: &str = "the my our final optimal shortest best minimum minimal min total number num count list of \
    to is found goal puzzle sliding tile blank move step search solver program a astar ida bfs dfs s";

/// The words after each wording that these start with.
fn after_wordings<'a>(
    words: impl Iterator<Item = &'a str> + Clone,
) -> impl Iterator<Item = impl Iterator<Item = &'a str>> {
    static EACH: OnceBox<Vec<Vec<&str>>> = OnceBox::new();
    let each = EACH.get_or_init(|| Box::new(WORDINGS.split(", ").map(|it| it.split(' ').collect()).collect()));
    let first = words.clone().next().unwrap_or_default();
    each.iter().filter(move |wording| wording[0].eq_ignore_ascii_case(first)).filter_map(move |wording| {
        let mut rest = words.clone();
        wording.iter().all(|word| rest.next().is_some_and(|next| next.eq_ignore_ascii_case(word))).then_some(rest)
    })
}

/// Whether the text says so in words.
pub fn is_worded(text: &str) -> bool {
    let mut rest =
        text.split(|symbol| words::is_separator(symbol) || matches!(symbol, ':' | '=')).filter(|it| !it.is_empty());
    while !after_wordings(rest.clone()).any(|mut after| after.all(|word| is_one_of(word, AROUND))) {
        if !rest.next().is_some_and(|word| is_one_of(word, AROUND)) {
            return false;
        }
    }
    true
}

/// Whether the text is a value such as `None`. That is a claim only with no label, or one that announces the answer.
pub fn is_nothing(text: &str) -> bool {
    let is_wrapping = |symbol| symbol != '-' && words::is_separator(symbol);
    let bare = text.trim_matches(is_wrapping);
    let bare = bare.strip_prefix("- ").map_or(bare, |item| item.trim_start_matches(is_wrapping));
    is_one_of(bare, NOTHINGS)
}

/// Whether a text with no label says that there is no solution.
#[cfg(feature = "replies")]
pub fn is_claim(text: &str) -> bool {
    is_worded(text) || is_nothing(text)
}

/// Whether a text has the words of a claim, among any others.
pub fn is_mentioned(text: &str) -> bool {
    let all: Vec<&str> = words::all(text).collect();
    (0..all.len()).any(|start| after_wordings(all[start..].iter().copied()).next().is_some())
}

/// Whether a text may claim that there is no solution, or take back what it stands beside.
pub fn is_denied(text: &str) -> bool {
    let text = text.to_ascii_lowercase().replace("no. of", "").replace("no of", "");
    let is_denial = |word| is_one_of(word, DENIALS) || word == "t" && text.contains(['\'', '’']);
    words::all(&text).any(is_denial) || is_mentioned(&text)
}

pub fn announces_answer(label: &str) -> bool {
    let unowned = ["'s ", "’s "].iter().find_map(|mark| label.split_once(mark)).map_or(label, |(_, rest)| rest);
    let all = || words::all(unowned);
    all().any(|word| is_one_of(word, ANSWERS))
        && all().all(|word| is_one_of(word, ANSWERS) || is_one_of(word, QUALIFIERS))
}
