//! The API that a game uses. Everything here goes by name, and everything handed out is plain data.

mod deciding;
mod language;
mod notice;
mod page;
pub(crate) mod path;
mod saving;
mod story;
mod view;
mod world;
