//! Has the Rust in the embedding guide compiled with the tests.

#[cfg(doctest)]
#[doc = include_str!("../../../docs/embedding.md")]
struct Guide;
