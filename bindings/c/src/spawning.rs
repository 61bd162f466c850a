//! Actors and props that are made as the story runs.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use dramaturg as engine;

use crate::arguments::{member, optional_text, text};
use crate::owned::{Text, Texts, give};
use crate::status::{Outcome, Status};
use crate::story::{Story, lock};

/// How text refers to an actor.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum Pronouns {
    /// Those of his kind.
    Usual,
    He,
    She,
    They,
    It,
}

/// An actor or a prop to be made. What is left NULL or zero is as its kind has it.
#[repr(C)]
pub struct Spawn {
    /// A kind, or an actor or a prop that the world declares. It cannot be NULL.
    pub kind: *const c_char,
    /// Its display name.
    pub name: *const c_char,
    pub pronouns: MaybeUninit<Pronouns>,
    pub stage: *const c_char,
    /// The actor who owns and carries a prop.
    pub carrier: *const c_char,
}

impl Spawn {
    unsafe fn read(&self) -> Outcome<engine::Spawn> {
        unsafe {
            let spawn = engine::Spawn::new(text("kind", self.kind)?);
            let spawn = optional_text("name", self.name)?.into_iter().fold(spawn, engine::Spawn::named);
            let spawn = optional_text("stage", self.stage)?.into_iter().fold(spawn, engine::Spawn::on);
            let spawn = optional_text("carrier", self.carrier)?.into_iter().fold(spawn, engine::Spawn::carried_by);
            Ok(match member("pronouns", self.pronouns, Pronouns::It as u32)? {
                Pronouns::Usual => spawn,
                Pronouns::He => spawn.pronouns(engine::Pronouns::He),
                Pronouns::She => spawn.pronouns(engine::Pronouns::She),
                Pronouns::They => spawn.pronouns(engine::Pronouns::They),
                Pronouns::It => spawn.pronouns(engine::Pronouns::It),
            })
        }
    }
}

/// Makes an actor or a prop, and gives its identifier, such as "Villager@17". No event tells of it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dramaturg_story_spawn(
    story: *mut Story,
    spawn: Spawn,
    out: Option<&mut MaybeUninit<*mut Text>>,
) -> Status {
    give(out, |arena| Ok(Text { text: arena.text(&unsafe { lock(story)?.spawn(&spawn.read()?) }?) }))
}

/// Gives every actor but Fate: the world's, and then those that were spawned.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dramaturg_story_actors(
    story: *const Story,
    out: Option<&mut MaybeUninit<*mut Texts>>,
) -> Status {
    give(out, |arena| Ok(arena.texts(unsafe { lock(story) }?.actors())))
}

/// Gives every prop: the world's, and then those that were spawned.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dramaturg_story_props(
    story: *const Story,
    out: Option<&mut MaybeUninit<*mut Texts>>,
) -> Status {
    give(out, |arena| Ok(arena.texts(unsafe { lock(story) }?.props())))
}
