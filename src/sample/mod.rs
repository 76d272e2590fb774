//! Random boards with no full table. `docs/samples.md` specifies the streams, which must never change.

mod census;
mod draw;
mod seen;
mod shuffle;
mod stream;
mod walks;

pub use draw::Draw;
pub use seen::Seen;
pub use stream::{Candidate, Judge, Judged, Stream};
