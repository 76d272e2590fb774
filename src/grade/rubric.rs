use super::reading::Reading;
#[cfg(feature = "replies")]
use super::reply::Extractor;

/// How to grade a solution. Start from the default or from a [`Reading`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Rubric {
    /// How the moves are written.
    pub reading: Reading,
    /// Whether to find the distance after each move, for [`Grade::steps`](super::Grade::steps).
    pub steps: bool,
    /// If given, an [`Engine`](crate::Engine) grades by the bounds [at this effort](crate::Ask::with_effort), so that a
    /// shorter path of its own proves a solution suboptimal.
    pub effort: Option<u8>,
    /// What finds the solution, if the text is a reply with prose around it.
    #[cfg(feature = "replies")]
    pub reply: Option<Extractor>,
}

impl From<Reading> for Rubric {
    fn from(reading: Reading) -> Rubric {
        Rubric { reading, ..Rubric::default() }
    }
}
