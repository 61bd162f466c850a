//! The engine's tests, through its API.

mod host;
mod properties;
mod rules;
mod saves;
