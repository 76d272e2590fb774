//! What the trainer needs.

pub use super::{
    cost::{HASH_BITS, Key, NO_MOVE, scramble},
    crew::Crew,
    layout::Node,
    point::{Point, STEPS, point},
    search::{Beam, View},
    weights::{CONFLICT, FINE, SQUARED, STAGES, Stage, for_each_entry},
    window::Window,
};
