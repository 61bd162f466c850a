//! What a world may not exceed. The compiler refuses more, so the engine can rely on these.

/// Sockets of one verb, which is also the cast of one scene.
pub const SOCKETS: usize = 16;

/// Local names (parameters, `let`s, loop and query names) in scope at one point of a script.
pub const LOCALS: usize = 100;

/// Levels of nesting in one script, counting expressions, statements and text together.
pub const NESTING: usize = 250;

/// Actors in a world, and likewise props, stages and verbs.
pub const CAST: usize = 100_000;

/// Trait and mood values of all actors, props and stages together, one for each key.
pub const TRAIT_VALUES: usize = 10_000_000;

/// A trait counts as having at least so many owners, since each key has tables of its own.
pub const LEAST_OWNERS: usize = 100;

/// Lists inside lists, in one type.
pub const LIST_NESTING: usize = 16;

/// The length of a chain of functions that call each other, and likewise of procedures or kinds.
pub const CHAIN: usize = 100;

/// The largest number of minutes in a declaration (`takes`, `time_limit`, `at`, …).
pub const MINUTES: u32 = 10_000_000;

/// Bytes in a compiled world.
pub const COMPILED_BYTES: usize = 32 << 20;

/// Bytes in a compiled world once it is unpacked. Its fields' names make it up to eight times its data.
pub const UNPACKED_BYTES: usize = 8 * COMPILED_BYTES;

/// Entries in all the lists of a compiled world together.
pub const LIST_ENTRIES: u64 = COMPILED_BYTES as u64;

/// Deeds in one scheme.
pub const SCHEME_STEPS: u32 = 20;

/// Languages of one world.
pub const LANGUAGES: usize = 100;
