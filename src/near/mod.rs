//! Exact answers for boards near their goal, at any size and with no table. `docs/any-size.md` explains the method.

mod batch;
mod bound;
mod search;

pub use batch::{Report, in_order};
pub use bound::lower_bound;
pub use search::{Advance, Budget, NearSearch};
