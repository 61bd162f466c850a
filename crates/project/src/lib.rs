//! Turns a WORLD argument into sources, pictures and a world to play.
//!
//! A WORLD is a `.drama` file, a folder or zip of them, a Storytron `.stw` file, a compiled world, or the
//! name of a bundled world. It is untrusted: nothing outside its folder is ever read.
//!
//! This crate is internal to Dramaturg, and its API may change in any release. Games use `dramaturg::load`.

mod archive;
mod bundled;
mod catalogues;
mod compiled;
mod disk;
mod error;
mod files;
mod folder;
mod foreign;
pub mod limits;
mod membership;
mod memory;
mod project;
mod read;
mod storytron;
mod template;

pub use archive::is_archive;
pub use bundled::bundled;
pub use catalogues::LOCALE;
pub use compiled::compiled_files;
pub use error::LoadError;
pub use files::named_files;
pub use folder::{fingerprint, is_source, is_storytron, source_files};
pub use membership::world_of;
pub use memory::Contents;
pub use project::{Loaded, Origin, Project, Unsaved};
pub use read::{read_file, read_source};
pub use template::create;
