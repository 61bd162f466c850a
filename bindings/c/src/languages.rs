//! Speech and emphasis, and the language that a story is read in.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use dramaturg as engine;

use crate::arguments::text;
use crate::owned::{Arena, Text, give};
use crate::status::{Status, guard};
use crate::story::{Story, lock};

/// How a span is stressed.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum Emphasis {
    None,
    Italic,
    Bold,
    BoldItalic,
}

/// A stretch of text that has one speaker and one emphasis throughout.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Span {
    pub text: *const c_char,
    /// The actor who says it, or NULL for narration. Quotation marks are narration.
    pub speaker: *const c_char,
    pub emphasis: Emphasis,
}

/// The language that a story is read in.
#[repr(C)]
pub struct Language {
    /// Such as "de".
    pub tag: *const c_char,
    /// What it calls itself, such as "Deutsch".
    pub name: *const c_char,
    /// The world's title and description in it.
    pub title: *const c_char,
    pub about: *const c_char,
    pub right_to_left: bool,
}

pub(crate) fn span(arena: &Arena, it: &engine::Span) -> Span {
    let emphasis = match it.emphasis {
        None => Emphasis::None,
        Some(engine::Emphasis::Bold) => Emphasis::Bold,
        Some(engine::Emphasis::BoldItalic) => Emphasis::BoldItalic,
        Some(_) => Emphasis::Italic,
    };
    Span { text: arena.text(&it.text), speaker: arena.optional_text(it.speaker.as_deref()), emphasis }
}

/// Goes on in the nearest of the world's languages. The storybook and a pending menu are worded anew.
/// Nothing that happens depends on it, and no save holds it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dramaturg_story_set_language(story: *mut Story, tag: *const c_char) -> Status {
    guard(|| Ok(unsafe { lock(story) }?.set_language(unsafe { text("tag", tag) }?)?))
}

/// Gives the language that the story is read in.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dramaturg_story_language(
    story: *const Story,
    out: Option<&mut MaybeUninit<*mut Language>>,
) -> Status {
    give(out, |arena| {
        let world = unsafe { lock(story) }?.world().clone();
        Ok(Language {
            tag: arena.text(world.language()),
            name: arena.text(world.language_name()),
            title: arena.text(world.title()),
            about: arena.text(world.about()),
            right_to_left: world.is_right_to_left(),
        })
    })
}

/// Gives what an actor is called in that language, as for a span's speaker.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dramaturg_story_name(
    story: *const Story,
    actor: *const c_char,
    out: Option<&mut MaybeUninit<*mut Text>>,
) -> Status {
    give(out, |arena| Ok(Text { text: arena.text(&unsafe { lock(story) }?.name(unsafe { text("actor", actor) }?)?) }))
}
