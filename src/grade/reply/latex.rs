//! An answer in LaTeX.

use crate::grade::written::words;

/// Commands that only set their argument in some type.
const WRAPPERS: &str = "boxed text textbf texttt textit textrm mathrm mathbf mathtt mathsf";

/// What another command stands for, given the text after its name.
fn meaning(name: &str, after: &str) -> Option<&'static str> {
    Some(match name {
        "uparrow" => "↑",
        "downarrow" => "↓",
        "leftarrow" => "←",
        "rightarrow" | "to" => "→",
        "Rightarrow" => "⇒",
        "longrightarrow" => "⟶",
        "quad" | "qquad" => " ",
        // These size the bracket after them.
        "left" | "right" if after.starts_with(['(', ')', '[', ']', '\\']) => "",
        _ => return None,
    })
}

/// The text without its mathematical markup. A command that is unknown or never closed stays, and makes it unreadable.
pub fn plain(whole: &str) -> String {
    let mut text = whole;
    let mut plain = String::with_capacity(text.len());
    // For each open brace, whether it is a wrapper's.
    let mut braces = Vec::new();
    while let Some(at) = text.find(['\\', '$', '{', '}']) {
        plain.push_str(&text[..at]);
        let (symbol, rest) = text[at..].split_at(1);
        let (name, after) = words::word(rest);
        let (kept, rest) = match (symbol, meaning(name, after)) {
            ("$", _) => ("", rest),
            ("{", _) => {
                braces.push(false);
                (symbol, rest)
            }
            ("}", _) => (if braces.pop() == Some(true) { "" } else { symbol }, rest),
            _ if WRAPPERS.split(' ').any(|it| it == name) && after.starts_with('{') => {
                braces.push(true);
                ("", &after[1..])
            }
            (_, Some(meaning)) => (meaning, after),
            _ if rest.starts_with([' ', ',', ';', ':', '!', '(', ')', '[', ']']) => (" ", &rest[1..]),
            _ if rest.starts_with('\\') => ("\n", &rest[1..]),
            _ if rest.starts_with(['{', '}', '_']) => ("", rest),
            _ => (symbol, rest),
        };
        plain.push_str(kept);
        text = rest;
    }
    if braces.contains(&true) { whole.into() } else { plain + text }
}
