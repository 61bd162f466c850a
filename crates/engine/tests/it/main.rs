//! The engine's tests, through its API.

mod properties;
mod saves;
