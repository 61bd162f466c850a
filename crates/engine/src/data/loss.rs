//! What a save has lost to edits of its world.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Something in a save for which its world no longer has a place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Loss {
    /// What was lost, such as "the actor `Tom` no longer exists".
    pub message: String,
    /// How many losses read the same. At least 1.
    pub count: usize,
}

impl fmt::Display for Loss {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.count {
            1 => formatter.write_str(&self.message),
            count => write!(formatter, "{} ({count} times)", self.message),
        }
    }
}
