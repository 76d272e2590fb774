//! Finds the answer in a reply that has prose around it.

mod json;
mod latex;
mod places;

use regex_lite::Regex;

/// Finds the solution in a reply, such as a language model's. `docs/grading.md` gives the rules.
///
/// It drops `<think>` blocks. The default then takes the first of these that exists: the last `<answer>` element, the
/// last `\boxed{}`, what follows the last `Answer` label, the last code block, and the whole reply.
#[derive(Clone, Debug, Default)]
pub struct Extractor {
    pattern: Option<Regex>,
}

/// A pattern that is no regular expression, or has no group.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ExtractorError(String);

impl Extractor {
    /// One that takes the first group of every match of a regular expression, in order.
    ///
    /// # Errors
    ///
    /// If the pattern is not valid, or has no group.
    pub fn with_pattern(pattern: &str) -> Result<Extractor, ExtractorError> {
        let pattern = Regex::new(pattern).map_err(|error| ExtractorError(error.to_string()))?;
        if pattern.captures_len() < 2 {
            return Err(ExtractorError("the pattern needs a group in parentheses around the moves".into()));
        }
        Ok(Extractor { pattern: Some(pattern) })
    }

    /// The text to grade, unless the reply has no answer.
    pub(super) fn answer(&self, reply: &str) -> Option<String> {
        // These are what is left of a reply that never came.
        if ["null", "None"].contains(&reply.trim()) {
            return None;
        }
        let reply = places::without_thoughts(reply).replace("\r\n", "\n").replace('\r', "\n");
        let taken = match &self.pattern {
            Some(pattern) => {
                let groups = pattern.captures_iter(&reply).filter_map(|found| found.iter().skip(1).flatten().next());
                let groups: Vec<&str> = groups.map(|group| group.as_str().trim()).collect();
                (!groups.is_empty()).then(|| groups.join(", "))?
            }
            None => usual_place(&reply)?.to_owned(),
        };
        match json::object(places::unfenced(&taken)) {
            Some(object) => json::answer(&object),
            None => Some(latex::plain(&taken)),
        }
    }
}

fn usual_place(reply: &str) -> Option<&str> {
    // A label in one of an object's strings is not the reply's.
    let is_object = || json::object(places::unfenced(reply)).is_some();
    places::element(reply).or_else(|| latex::boxed(reply)).or_else(|| {
        let labelled = places::labelled(reply).filter(|_| !is_object());
        let is_filled = |text: &&str| text.contains(|it: char| it.is_alphanumeric() || it == '[' || !it.is_ascii());
        Some(labelled.or_else(|| places::code_block(reply)).unwrap_or(reply)).filter(is_filled)
    })
}
