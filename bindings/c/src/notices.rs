//! Hearing of actions, and stopping them.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use dramaturg as engine;

use crate::arguments::{member, optional_text, text};
use crate::owned::{Arena, tell};
use crate::status::{Outcome, Status, guard, unheard_of};
use crate::story::{Story, lock};
use crate::values::{Deed, deed};

/// How far an action has come.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum Phase {
    /// In a subscription, every phase.
    Any,
    /// It is about to happen, and dramaturg_story_veto() can stop it.
    Pending,
    /// Nothing can stop it now.
    Committed,
    /// It has happened, and had its consequences.
    Done,
    /// It was pending, and has been prevented. A subscription to the pending phase gets this too.
    Cancelled,
}

/// The actions that you want to hear of. What is left NULL or zero matches all.
#[repr(C)]
pub struct Subscription {
    pub verb: *const c_char,
    pub tag: *const c_char,
    /// Actions on this stage, and departures for it.
    pub stage: *const c_char,
    pub phase: MaybeUninit<Phase>,
}

/// An action that has reached a phase.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Notice {
    pub phase: Phase,
    pub minute: u32,
    pub deed: *const Deed,
    /// The identifier of the stage that it takes place on.
    pub stage: *const c_char,
    /// Its page once it is done, else -1.
    pub page: i64,
    /// The subscriptions that it matches. It comes once, however many they are.
    pub subscriptions: *const u32,
    pub subscription_count: usize,
}

pub(crate) fn notice(arena: &Arena, notice: &engine::Notice) -> Outcome<Notice> {
    Ok(Notice {
        phase: match notice.phase {
            engine::Phase::Pending => Phase::Pending,
            engine::Phase::Committed => Phase::Committed,
            engine::Phase::Done => Phase::Done,
            engine::Phase::Cancelled => Phase::Cancelled,
            other => return Err(unheard_of(&other)),
        },
        minute: notice.minute,
        deed: arena.one(deed(arena, &notice.deed)?),
        stage: arena.text(&notice.stage),
        page: notice.page.map_or(-1, i64::from),
        subscriptions: arena.array(notice.subscriptions.iter().map(|id| id.0)),
        subscription_count: notice.subscriptions.len(),
    })
}

impl Subscription {
    unsafe fn read(&self) -> Outcome<engine::Subscription> {
        let all = engine::Subscription::all();
        let mut wanted = match unsafe { member("phase", self.phase, Phase::Cancelled as u32) }? {
            Phase::Any => all,
            Phase::Pending => all.phase(engine::Phase::Pending),
            Phase::Committed => all.phase(engine::Phase::Committed),
            Phase::Done => all.phase(engine::Phase::Done),
            Phase::Cancelled => all.phase(engine::Phase::Cancelled),
        };
        if let Some(verb) = unsafe { optional_text("verb", self.verb) }? {
            wanted = wanted.verb(verb);
        }
        if let Some(tag) = unsafe { optional_text("tag", self.tag) }? {
            wanted = wanted.tag(tag);
        }
        if let Some(stage) = unsafe { optional_text("stage", self.stage) }? {
            wanted = wanted.stage(stage);
        }
        Ok(wanted)
    }
}

/// Has the story stop with a notice for each action that matches. `id`, which may be NULL, is set
/// to the subscription's number. A save does not keep subscriptions.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dramaturg_story_subscribe(
    story: *mut Story,
    subscription: Subscription,
    id: Option<&mut MaybeUninit<u32>>,
) -> Status {
    tell(id, || Ok(unsafe { lock(story) }?.subscribe(&unsafe { subscription.read() }?)?.0))
}

/// Ends a subscription. `found`, which may be NULL, is set to whether there was one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dramaturg_story_unsubscribe(
    story: *mut Story,
    id: u32,
    found: Option<&mut MaybeUninit<bool>>,
) -> Status {
    tell(found, || Ok(unsafe { lock(story) }?.unsubscribe(engine::SubscriptionId(id))))
}

/// Prevents the action whose pending notice has just come. Its subject is told the reason by
/// `blocker`, or by Fate if that is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dramaturg_story_veto(
    story: *mut Story,
    blocker: *const c_char,
    reason: *const c_char,
) -> Status {
    guard(|| {
        let (blocker, reason) = unsafe { (optional_text("blocker", blocker)?, text("reason", reason)?) };
        Ok(unsafe { lock(story) }?.veto(blocker, reason)?)
    })
}

/// Like dramaturg_story_veto(), with no event: nobody reads of it or reacts to it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dramaturg_story_veto_silently(story: *mut Story) -> Status {
    guard(|| Ok(unsafe { lock(story) }?.veto_silently()?))
}
