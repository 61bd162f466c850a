//! Travel, for a game that walks people itself.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use dramaturg as engine;

use crate::arguments::{member, text};
use crate::owned::{Arena, give, tell};
use crate::status::{Status, guard};
use crate::story::{Story, lock};

/// Who takes actors from stage to stage.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum Travel {
    /// The story does, in the time that the distance takes. A story starts so.
    Story,
    /// You are given a journey, and say when the traveller departs and arrives.
    Host,
}

/// One leg of an actor's travel, by identifiers.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Journey {
    pub actor: *const c_char,
    pub from: *const c_char,
    /// The next stage on his way.
    pub to: *const c_char,
    /// Where he is bound for. It is `to`, unless exits lead him through other stages.
    pub goal: *const c_char,
    /// Whether he has departed, and has yet to arrive.
    pub is_under_way: bool,
}

/// Everyone who is waiting to set out or is on the road.
#[repr(C)]
pub struct Journeys {
    pub journeys: *const *const Journey,
    pub journey_count: usize,
}

pub(crate) fn journey(arena: &Arena, it: &engine::Journey) -> Journey {
    Journey {
        actor: arena.text(&it.actor),
        from: arena.text(&it.from),
        to: arena.text(&it.to),
        goal: arena.text(&it.goal),
        is_under_way: it.is_under_way,
    }
}

/// Says who takes actors from stage to stage from now on. A save keeps it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dramaturg_story_set_travel(story: *mut Story, travel: MaybeUninit<Travel>) -> Status {
    guard(|| {
        let travel = match unsafe { member("travel", travel, Travel::Host as u32) }? {
            Travel::Story => engine::Travel::Story,
            Travel::Host => engine::Travel::Host,
        };
        Ok(unsafe { lock(story) }?.set_travel(travel)?)
    })
}

/// Gives the present journeys, as a game needs after a load.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dramaturg_story_journeys(
    story: *const Story,
    out: Option<&mut MaybeUninit<*mut Journeys>>,
) -> Status {
    give(out, |arena| {
        let journeys = unsafe { lock(story) }?.journeys();
        Ok(Journeys { journeys: arena.each(&journeys, journey), journey_count: journeys.len() })
    })
}

/// Records that an actor has left his stage for another. `page`, which may be NULL, is set to the page.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dramaturg_story_depart(
    story: *mut Story,
    actor: *const c_char,
    to: *const c_char,
    page: Option<&mut MaybeUninit<u32>>,
) -> Status {
    tell(page, || unsafe { Ok(lock(story)?.depart(text("actor", actor)?, text("to", to)?)?) })
}

/// Records that an actor who was on the road has come to a stage. `page`, which may be NULL, is set to the page.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dramaturg_story_arrive(
    story: *mut Story,
    actor: *const c_char,
    at: *const c_char,
    page: Option<&mut MaybeUninit<u32>>,
) -> Status {
    tell(page, || unsafe { Ok(lock(story)?.arrive(text("actor", actor)?, text("at", at)?)?) })
}
