//! The 15-puzzle.
