//! Playing a range of seeds: on the caller's thread or, with the feature `threads`, on many.

#[cfg_attr(feature = "threads", path = "seeds/threads.rs")]
#[cfg_attr(not(feature = "threads"), path = "seeds/one_thread.rs")]
mod pool;

use std::ops::{ControlFlow, RangeInclusive};

pub(crate) use self::pool::{Pool, share, timed};
use crate::Error;

/// Is called often, on the caller's thread, with how many stories are done and how many there are.
/// `Break` cancels the work.
pub type Progress<'a> = &'a mut dyn FnMut(u64, u64) -> ControlFlow<()>;

/// The seeds of `runs` stories.
pub(crate) fn range(first: u64, runs: u64) -> Result<RangeInclusive<u64>, Error> {
    let rest = runs.checked_sub(1).ok_or_else(|| Error::Invalid("there must be at least one story".to_owned()))?;
    let last = first.checked_add(rest).ok_or_else(|| Error::Invalid(format!("the last seed is {}", u64::MAX)))?;
    Ok(first..=last)
}
