//! Saving and loading.

use std::mem::MaybeUninit;
use std::ptr::null_mut;

use dramaturg as engine;

use crate::arguments::{array, given};
use crate::owned::{Texts, give, own};
use crate::status::{Outcome, Status};
use crate::story::{Story, lock};
use crate::world::World;

/// A saved story. It is ASCII with a NUL after its last byte, so it can be kept as a string.
#[repr(C)]
pub struct Save {
    pub bytes: *const u8,
    pub size: usize,
}

/// Saves a story at any point, in the middle of a decision too. Every binding, and `dramaturg play`,
/// opens the result.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dramaturg_story_save(story: *const Story, out: Option<&mut MaybeUninit<*mut Save>>) -> Status {
    give(out, |arena| {
        let bytes = unsafe { lock(story) }?.save();
        Ok(Save { bytes: arena.bytes(&bytes), size: bytes.len() })
    })
}

/// Goes on from a save, without its subscriptions. `losses`, which may be NULL, is given a line for
/// each thing in the save that the world no longer has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dramaturg_story_load(
    world: Option<&World>,
    bytes: *const u8,
    size: usize,
    out: Option<&mut MaybeUninit<*mut Story>>,
    losses: Option<&mut MaybeUninit<*mut Texts>>,
) -> Status {
    give_opened(out, losses, || {
        Ok(engine::Story::load(&given("world", world)?.0, unsafe { array("bytes", bytes, size) }?)?)
    })
}

pub(crate) fn give_opened(
    out: Option<&mut MaybeUninit<*mut Story>>,
    losses: Option<&mut MaybeUninit<*mut Texts>>,
    open: impl FnOnce() -> Outcome<(engine::Story, Vec<engine::Loss>)>,
) -> Status {
    let losses = losses.map(|losses| losses.write(null_mut()));
    give(out, |_| {
        let (story, lost) = open()?;
        if let Some(losses) = losses {
            *losses = own(|arena| Ok(arena.texts(lost.iter().map(ToString::to_string))))?;
        }
        Ok(story.into())
    })
}
