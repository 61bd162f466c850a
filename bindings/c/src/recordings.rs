//! Recording a game's calls, and replaying them.

use std::mem::MaybeUninit;
use std::ptr::null;

use dramaturg as engine;

use crate::arguments::{array, given};
use crate::owned::{Arena, Texts, give};
use crate::saves::give_opened;
use crate::status::{Status, guard};
use crate::story::{Story, lock};
use crate::world::World;

/// A save, and the calls made since. It is ASCII with a NUL after its last byte.
#[repr(C)]
pub struct Recording {
    /// NULL if nothing is being recorded.
    pub bytes: *const u8,
    pub size: usize,
}

/// How a replay is going.
#[repr(C)]
pub struct ReplayStatus {
    /// The minute in which the recording ends, or -1 if it has ended or none is being replayed.
    pub until: i64,
    /// Why recorded calls have failed, as they can in an edited world. It has the first hundred.
    pub faults: Texts,
}

fn recording(arena: &Arena, bytes: Option<Vec<u8>>) -> Recording {
    bytes.map_or(Recording { bytes: null(), size: 0 }, |it| Recording { bytes: arena.bytes(&it), size: it.len() })
}

/// Keeps a save, and from now on every call that can change what happens. It replaces any earlier recording.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dramaturg_story_start_recording(story: *mut Story) -> Status {
    guard(|| Ok(unsafe { lock(story) }?.start_recording()?))
}

/// Gives all that has been recorded so far. `dramaturg why --recording` opens it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dramaturg_story_recording(
    story: *const Story,
    out: Option<&mut MaybeUninit<*mut Recording>>,
) -> Status {
    give(out, |arena| Ok(recording(arena, unsafe { lock(story) }?.recording())))
}

/// Ends the recording, and gives it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dramaturg_story_stop_recording(
    story: *mut Story,
    out: Option<&mut MaybeUninit<*mut Recording>>,
) -> Status {
    give(out, |arena| Ok(recording(arena, unsafe { lock(story) }?.stop_recording())))
}

/// Like dramaturg_story_load(), from the start of a recording. As the story advances it makes the recorded calls by
/// itself, and pauses once where they end. Any call of yours that changes it ends the replay.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dramaturg_story_replay(
    world: Option<&World>,
    bytes: *const u8,
    size: usize,
    out: Option<&mut MaybeUninit<*mut Story>>,
    losses: Option<&mut MaybeUninit<*mut Texts>>,
) -> Status {
    give_opened(out, losses, || {
        Ok(engine::Story::replay(&given("world", world)?.0, unsafe { array("bytes", bytes, size) }?)?)
    })
}

/// Gives where a replay ends, and its faults so far.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dramaturg_story_replay_status(
    story: *const Story,
    out: Option<&mut MaybeUninit<*mut ReplayStatus>>,
) -> Status {
    give(out, |arena| {
        let story = unsafe { lock(story) }?;
        Ok(ReplayStatus {
            until: story.replays_until().map_or(-1, i64::from),
            faults: arena.texts(story.replay_faults()),
        })
    })
}
