//! Acting for a player whom the story never waits for.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use dramaturg as engine;

use crate::arguments::{bad, optional_text, text};
use crate::owned::{Arena, give};
use crate::status::{Outcome, Status, guard};
use crate::story::{Story, lock};
use crate::values::{Deed, deed};

/// A whole sentence that an actor under DRAMATURG_CONTROL_HOST could do now.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Offer {
    /// What her menu shows.
    pub label: *const c_char,
    /// The author's help for the verb. It may be empty.
    pub about: *const c_char,
    pub deed: *const Deed,
    /// Whether it answers something that has just happened, and so will lapse.
    pub is_reply: bool,
    /// The page that it follows from, or -1.
    pub cause: i64,
    /// The minute in which it was offered.
    pub minute: u32,
    /// What dramaturg_story_act() takes. A copy will do, so the offer need not be kept. Its form may change.
    pub token: *const c_char,
}

/// The replies that wait for an actor, newest first, and then her initiatives.
#[repr(C)]
pub struct Offers {
    pub offers: *const *const Offer,
    pub offer_count: usize,
}

fn offer(arena: &Arena, it: &engine::Offer) -> Outcome<*const Offer> {
    Ok(arena.one(Offer {
        label: arena.text(&it.label),
        about: arena.text(&it.about),
        deed: arena.one(deed(arena, &it.deed)?),
        is_reply: it.is_reply,
        cause: it.cause.map_or(-1, i64::from),
        minute: it.minute,
        token: arena.text(&serde_json::json!(it).to_string()),
    }))
}

/// Gives what an actor under DRAMATURG_CONTROL_HOST could do now, and changes nothing. Unless `toward` is NULL, it gives
/// only what is done to that actor, prop or stage, or answers him.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dramaturg_story_offers(
    story: *const Story,
    actor: *const c_char,
    toward: *const c_char,
    out: Option<&mut MaybeUninit<*mut Offers>>,
) -> Status {
    give(out, |arena| {
        let offers = unsafe { lock(story)?.offers(text("actor", actor)?, optional_text("toward", toward)?) }?;
        let offers = offers.iter().map(|it| offer(arena, it)).collect::<Outcome<Vec<_>>>()?;
        Ok(Offers { offer_count: offers.len(), offers: arena.array(offers) })
    })
}

/// Has its subject do what was offered, when the story next advances. If that can no longer be done, it gives
/// DRAMATURG_STATUS_OFFER_WITHDRAWN.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dramaturg_story_act(story: *mut Story, token: *const c_char) -> Status {
    guard(|| {
        let offer =
            serde_json::from_str(unsafe { text("token", token) }?).map_err(|_| bad("token", "is not an offer's"))?;
        Ok(unsafe { lock(story) }?.act(&offer)?)
    })
}
