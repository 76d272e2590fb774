//! What the command needs to drive a parser on several threads, to read arguments, and to give records back.

pub use super::{
    arguments::goal,
    batch::{Document, Form, Item, Mark, Origin, Reading},
    fields::estimate,
    options::Flag,
    parser::{Framing, Parser, Progress, Rest},
    reader::{decoded, read_once},
    window::Seam,
};
