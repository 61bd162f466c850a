//! What the compiler refuses, besides what `dramaturg_world::limits` rules out.

/// Bytes of source in all of a world's files.
pub const SOURCE_BYTES: usize = 16 << 20;

/// Bytes of source that `include`, `on` and kinds may repeat, all together.
pub const REPEATED_BYTES: usize = 32 << 20;

/// The length of a chain of functions that call each other, of kinds, or of includes.
pub const CHAIN: usize = 100;

/// Diagnostics from one check. A last one says that more were left out.
pub const DIAGNOSTICS: usize = 1000;
