//! What has happened: the history book, and a player's storybook.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use crate::arguments::text;
use crate::languages::{Span, span};
use crate::owned::{Texts, give};
use crate::status::{Failure, Status};
use crate::steps::{Passage, passage};
use crate::story::{Story, lock};

/// One event of the history book, by display names. It may hold what no player knows.
#[repr(C)]
pub struct Page {
    pub page: u32,
    pub minute: u32,
    /// The page that prompted it, or -1.
    pub cause: i64,
    pub subject: *const c_char,
    pub verb: *const c_char,
    pub words: Texts,
    pub stage: *const c_char,
    pub witnesses: Texts,
    /// As the protagonist would read it. NULL unless it was played under DRAMATURG_NARRATION_EVERYTHING.
    pub text: *const c_char,
    /// The id of the line that was picked, or NULL for a default text.
    pub line: *const c_char,
    /// What the author has tagged that line with.
    pub tags: Texts,
    /// The text again, with its speakers and its emphasis.
    pub spans: *const *const Span,
    pub span_count: usize,
}

/// All that a player has been shown, oldest first.
#[repr(C)]
pub struct Storybook {
    pub passages: *const *const Passage,
    pub passage_count: usize,
}

/// Gives a page of the history book. The first is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dramaturg_story_page(
    story: *const Story,
    number: u32,
    out: Option<&mut MaybeUninit<*mut Page>>,
) -> Status {
    give(out, |arena| {
        let missing = || Failure(Status::Invalid, format!("the history book has no page {number}"));
        let page = unsafe { lock(story) }?.page(number).ok_or_else(missing)?;
        Ok(Page {
            page: page.page,
            minute: page.minute,
            cause: page.cause.map_or(-1, i64::from),
            subject: arena.text(&page.subject),
            verb: arena.text(&page.verb),
            words: arena.texts(&page.words),
            stage: arena.text(&page.stage),
            witnesses: arena.texts(&page.witnesses),
            text: arena.optional_text(page.text.as_deref()),
            line: arena.optional_text(page.line.as_deref()),
            tags: arena.texts(&page.tags),
            spans: arena.each(&page.spans, span),
            span_count: page.spans.len(),
        })
    })
}

/// Gives all that an actor has been shown as a player's. Use it to refill the screen after a load.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dramaturg_story_storybook(
    story: *const Story,
    actor: *const c_char,
    out: Option<&mut MaybeUninit<*mut Storybook>>,
) -> Status {
    give(out, |arena| {
        let story = unsafe { lock(story) }?;
        let passages = story.storybook(unsafe { text("actor", actor) }?)?;
        Ok(Storybook { passages: arena.each(passages, passage), passage_count: passages.len() })
    })
}
