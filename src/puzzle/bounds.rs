use std::fmt;

/// What is proven of a solvable board's distance. It prints as `LOW..HIGH`, or as one number where the two meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bounds {
    /// No path is shorter than this.
    pub lower: u32,
    /// The length of the shortest path that is known, if any is.
    pub upper: Option<u32>,
}

impl Bounds {
    /// The distance, if the bounds meet.
    #[inline]
    pub fn distance(self) -> Option<u32> {
        self.upper.filter(|&upper| upper == self.lower)
    }

    pub(crate) fn at_least(lower: u32) -> Bounds {
        Bounds { lower, upper: None }
    }

    #[inline]
    pub(crate) fn exactly(distance: u32) -> Bounds {
        Bounds { lower: distance, upper: Some(distance) }
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.distance(), self.upper) {
            (Some(distance), _) => write!(f, "{distance}"),
            (None, Some(upper)) => write!(f, "{}..{upper}", self.lower),
            (None, None) => write!(f, "{}..", self.lower),
        }
    }
}
