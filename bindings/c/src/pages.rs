//! What has happened: the history book, and a player's storybook.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use dramaturg as engine;

use crate::arguments::{array, given, optional_text, text};
use crate::languages::{Span, span};
use crate::owned::{Texts, give, tell};
use crate::status::{Failure, Outcome, Status};
use crate::steps::{Passage, passage};
use crate::story::{Story, lock};
use crate::values::{Deed, deed};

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
    /// The same event by identifiers, which tell namesakes apart.
    pub ids: *const PageIds,
}

/// An event by identifiers.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PageIds {
    pub deed: *const Deed,
    pub stage: *const c_char,
    pub witnesses: Texts,
}

/// All that a player has been shown, oldest first.
#[repr(C)]
pub struct Storybook {
    pub passages: *const *const Passage,
    pub passage_count: usize,
}

/// Gives a page of the history book. The first is 0. One that has been forgotten is DRAMATURG_STATUS_INVALID.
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
            ids: arena.one(PageIds {
                deed: arena.one(deed(arena, &page.ids.deed)?),
                stage: arena.text(&page.ids.stage),
                witnesses: arena.texts(&page.ids.witnesses),
            }),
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

/// Enters a deed that has been done in the game, with its consequences. Nobody can prevent it. With NULL for `stage` it
/// happens where its subject is, and with NULL for `witnesses` before the audience that its verb has. `page`, which may
/// be NULL, is set to its page.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dramaturg_story_record(
    story: *mut Story,
    deed: Option<&Deed>,
    stage: *const c_char,
    witnesses: Option<&Texts>,
    page: Option<&mut MaybeUninit<u32>>,
) -> Status {
    tell(page, || unsafe {
        let mut happening = engine::Happening::new(given("deed", deed)?.read(0)?);
        if let Some(stage) = optional_text("stage", stage)? {
            happening = happening.on(stage);
        }
        if let Some(witnesses) = witnesses {
            let each = array("witnesses", witnesses.items, witnesses.count)?.iter();
            happening = happening.seen_by(each.map(|&it| text("witness", it)).collect::<Outcome<Vec<_>>>()?);
        }
        Ok(lock(story)?.record(happening)?)
    })
}

/// Drops the pages and passages from before a minute, but for those that something still refers to. No page changes
/// its number. `dropped`, which may be NULL, is set to how many pages went.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dramaturg_story_forget_before(
    story: *mut Story,
    minute: u32,
    dropped: Option<&mut MaybeUninit<u32>>,
) -> Status {
    tell(dropped, || Ok(unsafe { lock(story) }?.forget_before(minute)?))
}
