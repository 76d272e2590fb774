//! Limits as the Python half hands them over, once it has checked them.

use std::time::Duration;

use tilebase::Limit;

/// The effort and the seconds.
pub type Limits = (Option<u8>, Option<f64>);

pub fn limit((effort, seconds): Limits) -> Limit {
    let limit = effort.map_or_else(Limit::default, Limit::effort);
    seconds.map_or(limit, |seconds| limit.with_time(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)))
}
