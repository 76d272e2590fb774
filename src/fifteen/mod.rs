//! The 15-puzzle: pattern tables, and the search that they bound.
