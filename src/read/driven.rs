//! What the command needs to drive a parser on several threads, to read arguments, and to give records back.

pub use super::{
    arguments::goal,
    batch::{Document, Form, Item, Mark, Origin, Reading},
    options::Flag,
    parser::{Framing, Guess, Parser},
    reader::{decoded, read_once},
    value::estimate,
    window::Seam,
};
