use super::reading::Reading;

/// How to grade a solution. Start from the default or from a [`Reading`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Rubric {
    /// How the moves are written.
    pub reading: Reading,
}

impl From<Reading> for Rubric {
    fn from(reading: Reading) -> Rubric {
        Rubric { reading }
    }
}
