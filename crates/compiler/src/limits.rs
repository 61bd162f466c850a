//! What the compiler refuses, besides what `dramaturg_world::limits` rules out.

/// It also bounds a chain of includes.
pub use dramaturg_world::limits::CHAIN;

/// Bytes of source in all of a world's files.
pub const SOURCE_BYTES: usize = 16 << 20;

/// Bytes of source that `include`, `on` and kinds may repeat, all together.
pub const REPEATED_BYTES: usize = 32 << 20;

/// Diagnostics from one check. A last one says that more were left out.
pub const DIAGNOSTICS: usize = 1000;
