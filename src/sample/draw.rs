use std::ops::RangeInclusive;

/// Which boards a sample is drawn from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Draw {
    /// Uniformly from the solvable boards but the goal.
    Solvable,
    /// Uniformly from the boards that can't reach the goal.
    Unsolvable,
    /// Uniformly from the boards at these distances.
    Distances(RangeInclusive<u32>),
    /// The end of this many random moves from the goal, none of which undoes the one before it.
    Walk(u32),
    /// The same, with each walk's length uniform over these. A range of one length draws as [`Walk`](Draw::Walk) does.
    RangedWalk(RangeInclusive<u32>),
}
