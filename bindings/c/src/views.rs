//! What one actor knows.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::ptr::null;

use dramaturg as engine;

use crate::arguments::text;
use crate::owned::{Arena, Texts, give};
use crate::status::Status;
use crate::story::{Story, lock};

/// The world as one actor knows it. It holds nothing that she could not know.
#[repr(C)]
pub struct View {
    pub minute: u32,
    pub you: *const Card,
    /// Where she is, or NULL on the road.
    pub stage: *const Card,
    pub exits: *const *const Exit,
    pub exit_count: usize,
    pub people: *const *const Card,
    pub person_count: usize,
    pub places: *const *const Card,
    pub place_count: usize,
    pub things: *const *const Card,
    pub thing_count: usize,
    /// What she has been told, oldest first. Truth and lies look alike.
    pub rumours: *const *const Rumour,
    pub rumour_count: usize,
    /// The promises that she has made or been made, and takes to be open.
    pub promises: *const *const Pledge,
    pub promise_count: usize,
    /// Those that she knows to have been broken, oldest first.
    pub broken_promises: *const *const Pledge,
    pub broken_promise_count: usize,
    /// The time of day, such as "18:05", or NULL if the world has no clock.
    pub clock: *const c_char,
    /// What she wants, in words.
    pub wants: Texts,
}

/// An actor, a prop or a stage.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Card {
    pub id: *const c_char,
    pub name: *const c_char,
    pub about: *const c_char,
    /// A path from the world's folder, or NULL. For an actor in sight, the portrait for his mood.
    pub picture: *const c_char,
    /// The strongest mood of an actor in sight, such as "angry", or NULL.
    pub mood: *const c_char,
    /// The display name of whoever carries a prop in sight, or NULL.
    pub carried_by: *const c_char,
    /// Its traits as she perceives them.
    pub impressions: *const *const Impression,
    pub impression_count: usize,
    /// Her own relations toward it.
    pub feelings: *const *const Impression,
    pub feeling_count: usize,
    /// Whether she can see it now.
    pub here: bool,
    /// Whether it is a prop that she carries.
    pub yours: bool,
    /// The pole of that mood as the source spells it, such as "Angry", or NULL.
    pub mood_id: *const c_char,
    /// The identifier of the actor whom `carried_by` names, or NULL.
    pub carrier_id: *const c_char,
}

/// One trait or relation, as an actor has it in mind.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Impression {
    pub name: *const c_char,
    /// Such as "very honest".
    pub words: *const c_char,
    /// From -1 to 1, or a plain number for a hidden count.
    pub value: f64,
    /// From -1 to 1.
    pub confidence: f64,
    /// The identifier of the trait or relation.
    pub id: *const c_char,
    /// Whether `value` is a plain number.
    pub is_count: bool,
}

/// A way out of a stage.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Exit {
    pub direction: *const c_char,
    /// The display name of the stage that it leads to, or NULL if she does not know it.
    pub to: *const c_char,
    /// The identifier of that stage, or NULL.
    pub to_id: *const c_char,
}

/// Something that an actor was told.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Rumour {
    pub text: *const c_char,
    /// The display name of the teller.
    pub source: *const c_char,
    /// From -1 to 1.
    pub belief: f64,
    pub minute: u32,
    /// The identifier of the teller.
    pub source_id: *const c_char,
}

/// A promise.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Pledge {
    pub text: *const c_char,
    /// The minute by which it is to be kept, or -1.
    pub deadline: i64,
    /// Whether she is the one bound.
    pub yours: bool,
}

fn view(arena: &Arena, view: &engine::View) -> View {
    View {
        minute: view.minute,
        you: arena.one(card(arena, &view.you)),
        stage: view.stage.as_ref().map_or(null(), |stage| arena.one(card(arena, stage))),
        exits: arena.each(&view.exits, exit),
        exit_count: view.exits.len(),
        people: arena.each(&view.people, card),
        person_count: view.people.len(),
        places: arena.each(&view.places, card),
        place_count: view.places.len(),
        things: arena.each(&view.things, card),
        thing_count: view.things.len(),
        rumours: arena.each(&view.rumours, rumour),
        rumour_count: view.rumours.len(),
        promises: arena.each(&view.promises, pledge),
        promise_count: view.promises.len(),
        broken_promises: arena.each(&view.broken_promises, pledge),
        broken_promise_count: view.broken_promises.len(),
        clock: arena.optional_text(view.clock.as_deref()),
        wants: arena.texts(&view.wants),
    }
}

fn card(arena: &Arena, card: &engine::Card) -> Card {
    Card {
        id: arena.text(&card.id),
        name: arena.text(&card.name),
        about: arena.text(&card.about),
        picture: arena.optional_text(card.picture.as_deref()),
        mood: arena.optional_text(card.mood.as_deref()),
        carried_by: arena.optional_text(card.carried_by.as_deref()),
        impressions: arena.each(&card.impressions, impression),
        impression_count: card.impressions.len(),
        feelings: arena.each(&card.feelings, impression),
        feeling_count: card.feelings.len(),
        here: card.here,
        yours: card.yours,
        mood_id: arena.optional_text(card.mood_id.as_deref()),
        carrier_id: arena.optional_text(card.carrier_id.as_deref()),
    }
}

fn impression(arena: &Arena, it: &engine::Impression) -> Impression {
    Impression {
        name: arena.text(&it.name),
        words: arena.text(&it.words),
        value: it.value,
        confidence: it.confidence,
        id: arena.text(&it.id),
        is_count: it.is_count,
    }
}

fn exit(arena: &Arena, it: &engine::Exit) -> Exit {
    Exit {
        direction: arena.text(&it.direction),
        to: arena.optional_text(it.to.as_deref()),
        to_id: arena.optional_text(it.to_id.as_deref()),
    }
}

fn rumour(arena: &Arena, it: &engine::Rumour) -> Rumour {
    Rumour {
        text: arena.text(&it.text),
        source: arena.text(&it.source),
        belief: it.belief,
        minute: it.minute,
        source_id: arena.text(&it.source_id),
    }
}

fn pledge(arena: &Arena, it: &engine::Pledge) -> Pledge {
    Pledge { text: arena.text(&it.text), deadline: it.deadline.map_or(-1, i64::from), yours: it.yours }
}

/// Gives what an actor knows now: all that her player's screen may show.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dramaturg_story_view(
    story: *const Story,
    actor: *const c_char,
    out: Option<&mut MaybeUninit<*mut View>>,
) -> Status {
    give(out, |arena| Ok(view(arena, &unsafe { lock(story) }?.view(unsafe { text("actor", actor) }?)?)))
}

/// Gives a view with only the people and things in sight, and no places, rumours or promises. Its
/// cost does not grow with the cast or the story.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dramaturg_story_glance(
    story: *const Story,
    actor: *const c_char,
    out: Option<&mut MaybeUninit<*mut View>>,
) -> Status {
    give(out, |arena| Ok(view(arena, &unsafe { lock(story) }?.glance(unsafe { text("actor", actor) }?)?)))
}
