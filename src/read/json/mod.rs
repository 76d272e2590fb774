//! JSON and JSON Lines. `serde_json` reads each record; only the punctuation between records is read here, so that an
//! array can be of any length.

mod members;
mod objects;
mod records;
mod usual;
mod values;

pub use records::{Json, Stage};
