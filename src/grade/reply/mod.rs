//! Finds the answer in a reply that has prose around it.

mod extent;
mod json;
mod latex;
mod marks;
mod places;
mod prose;

use regex_lite::Regex;

use super::{
    reading::Reading,
    written::{self, Task},
};

/// Finds the solution in a reply, such as a language model's. `docs/grading.md` gives the rules.
///
/// It drops `<think>` blocks. The default then takes the last answer, whether an `<answer>` element, a `\boxed{}`, a
/// label, a code block or a line of JSON marks it, or else the whole reply.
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
    pub(super) fn answer(&self, reply: &str, reading: Reading, task: Task<'_>) -> Option<String> {
        // These are what is left of a reply that never came.
        if ["null", "None"].contains(&reply.trim()) {
            return None;
        }
        let reply = marks::without_thoughts(reply).replace("\r\n", "\n").replace('\r', "\n");
        let answer = match &self.pattern {
            Some(pattern) => {
                let groups = pattern.captures_iter(&reply).filter_map(|found| found.iter().skip(1).flatten().next());
                let groups: Vec<&str> = groups.map(|group| group.as_str().trim()).collect();
                json::or_plain(&(!groups.is_empty()).then(|| groups.join(", "))?)?
            }
            None => places::last(&reply, reading, task)
                .unwrap_or_else(|| json::or_plain(&reply).filter(|_| places::is_filled(&reply)))?,
        };
        // Replies echo the goal.
        written::boards_in(&answer, task).is_none_or(|(_, count)| count > 1).then_some(answer)
    }
}
