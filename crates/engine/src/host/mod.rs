//! The API that a game uses. Everything here goes by name, and everything handed out is plain data.

mod deciding;
mod declarations;
mod game;
mod language;
mod notice;
mod page;
pub(crate) mod path;
mod recording;
mod saving;
mod spawning;
mod story;
mod view;
mod world;

pub(crate) use story::advance;
