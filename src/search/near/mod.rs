//! Exact answers for boards near their goal, at any size and with no table. `docs/any-size.md` explains the method.

mod backend;
mod bound;
mod search;

pub use backend::Near;
pub use bound::lower_bound;
pub use search::{Advance, Budget, NearSearch};
