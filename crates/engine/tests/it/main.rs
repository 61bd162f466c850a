//! The engine's tests, through its API.

mod host;
mod menus;
mod properties;
mod rules;
mod saves;
