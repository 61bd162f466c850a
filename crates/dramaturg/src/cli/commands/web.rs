//! `dramaturg play --web`.

use std::path::Path;

use anyhow::{Result, bail};

/// Plays in the browser. The arguments are those of `play`, each `None` if it was left out.
pub(crate) fn play(_world: Option<&Path>, _seed: Option<u64>, _save: Option<&Path>) -> Result<()> {
    bail!("`play --web` is not built yet")
}
