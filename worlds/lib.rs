//! The folders beside this file, as data inside the program.

use include_dir::{Dir, include_dir};

/// Each bundled world under its name, in the order in which to offer them.
pub static BUNDLED: &[(&str, Dir)] = &[
    ("inquest", include_dir!("$CARGO_MANIFEST_DIR/inquest")),
    ("dream-duel", include_dir!("$CARGO_MANIFEST_DIR/dream-duel")),
    ("north-gate", include_dir!("$CARGO_MANIFEST_DIR/north-gate")),
    ("the-will", include_dir!("$CARGO_MANIFEST_DIR/the-will")),
];

/// What `dramaturg new` writes.
pub static STARTER: Dir = include_dir!("$CARGO_MANIFEST_DIR/starter");
