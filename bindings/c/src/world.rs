//! Opening worlds.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use dramaturg as engine;

use crate::arguments::{array, given, text};
use crate::owned::{Text, Texts, give};
use crate::status::{Failure, Outcome, Status};

/// A storyworld, ready for play. It never changes, and any number of stories can share it.
pub struct World(pub(crate) engine::World);

/// What a world says of itself. Actors, props and stages go by their identifiers in the source.
#[repr(C)]
pub struct WorldInfo {
    pub title: *const c_char,
    /// What saves know the world by.
    pub id: *const c_char,
    pub about: *const c_char,
    /// The cover's path from the world's folder, or NULL.
    pub picture: *const c_char,
    /// The actor whom a new story has a human play.
    pub protagonist: *const c_char,
    pub actors: Texts,
    pub props: Texts,
    pub stages: Texts,
    /// The tags of the languages that it can be read in. The one that it is written in comes first.
    pub languages: Texts,
    /// Those whom a player may pick from, the usual one first.
    pub protagonists: Texts,
}

/// Opens a .drama file, a folder of them, a Storytron .stw file, a compiled world, or the bundled
/// world of that name. If it has errors, dramaturg_last_error() lists them all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dramaturg_world_open(
    path: *const c_char,
    out: Option<&mut MaybeUninit<*mut World>>,
) -> Status {
    give(out, |_| open(unsafe { text("path", path) }?).map(World))
}

#[cfg(feature = "load")]
fn open(path: &str) -> Outcome<engine::World> {
    engine::load(path).map_err(|error| Failure(Status::Unreadable, error.to_string()))
}

#[cfg(not(feature = "load"))]
fn open(path: &str) -> Outcome<engine::World> {
    let cause = "this library was built without the compiler; give a compiled world to dramaturg_world_from_bytes";
    Err(Failure(Status::Unreadable, format!("cannot open `{path}`: {cause}")))
}

/// Reads a world that `dramaturg build` compiled, from memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dramaturg_world_from_bytes(
    bytes: *const u8,
    size: usize,
    out: Option<&mut MaybeUninit<*mut World>>,
) -> Status {
    give(out, |_| Ok(World(engine::World::from_bytes(unsafe { array("bytes", bytes, size) }?)?)))
}

/// Gives the world's title, cast and so on.
#[unsafe(no_mangle)]
pub extern "C" fn dramaturg_world_info(world: Option<&World>, out: Option<&mut MaybeUninit<*mut WorldInfo>>) -> Status {
    give(out, |arena| {
        let World(world) = given("world", world)?;
        Ok(WorldInfo {
            title: arena.text(world.title()),
            id: arena.text(world.id()),
            about: arena.text(world.about()),
            picture: arena.optional_text(world.picture()),
            protagonist: arena.text(world.protagonist()),
            actors: arena.texts(world.actors()),
            props: arena.texts(world.props()),
            stages: arena.texts(world.stages()),
            languages: arena.texts(world.languages()),
            protagonists: arena.texts(world.protagonists()),
        })
    })
}

/// Gives the time of day in a minute of the story, such as "18:05". Its `text` is NULL if the world has no clock.
#[unsafe(no_mangle)]
pub extern "C" fn dramaturg_world_clock(
    world: Option<&World>,
    minute: u32,
    out: Option<&mut MaybeUninit<*mut Text>>,
) -> Status {
    give(out, |arena| Ok(Text { text: arena.optional_text(given("world", world)?.0.clock(minute).as_deref()) }))
}
