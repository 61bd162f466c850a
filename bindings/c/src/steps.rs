//! Pulling a story along.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::ptr::null;

use dramaturg as engine;

use crate::arguments::given;
use crate::deciding::{Menu, menu};
use crate::languages::{Span, span};
use crate::notices::{Notice, notice};
use crate::owned::{Arena, Texts, give};
use crate::status::{Status, guard, unheard_of};
use crate::story::{Story, lock};
use crate::travel::{Journey, journey};

/// How far one call may play before it pauses. Leave `events` and `through` zero if you do not use them.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Budget {
    /// Pause once the call has finished so many storyminutes. With 0, the clock stands still.
    pub minutes: u32,
    /// Unless 0, also pause once the call has added so many events, in mid-minute if need be.
    pub events: u32,
    /// Take `minutes` as a minute of the story, and pause once that is through.
    pub through: bool,
}

/// Why the story has stopped for you.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum StepKind {
    /// A player has witnessed something.
    Witnessed,
    /// A human has to choose. You get this again until she has.
    Decision,
    /// An action that you subscribed to has reached a phase.
    Notice,
    /// The budget is spent.
    Paused,
    /// The story is over. You get this from now on.
    Ended,
    /// Under DRAMATURG_TRAVEL_HOST, an actor wants to set out.
    Journey,
}

/// One step of a story. The pointer for its kind is set, and the others are NULL.
#[repr(C)]
pub struct Step {
    pub kind: StepKind,
    pub passage: *const Passage,
    pub menu: *const Menu,
    pub notice: *const Notice,
    pub ending: *const Ending,
    pub journey: *const Journey,
}

/// An event as one player reads it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Passage {
    /// The author's text. Escape it if you show it as markup.
    pub text: *const c_char,
    /// The player's actor.
    pub viewer: *const c_char,
    /// The display name of the stage that she was on, or NULL on the road.
    pub stage: *const c_char,
    /// The actor who did it, or NULL if she could not see him.
    pub subject: *const c_char,
    /// The face that he made, or NULL.
    pub expression: *const c_char,
    /// The newest page of the history book when she was shown it.
    pub page: u32,
    pub minute: u32,
    /// The id of the line that was picked, or NULL for a default text.
    pub line: *const c_char,
    /// What the author has tagged that line with.
    pub tags: Texts,
    /// The text again, with its speakers and its emphasis.
    pub spans: *const *const Span,
    pub span_count: usize,
}

/// How a story ended.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Ending {
    /// The name given to `end`, or one of the engine's, such as "time limit".
    pub reason: *const c_char,
    pub minute: u32,
    /// That name in the reader's language, or NULL if it is one of the engine's.
    pub caption: *const c_char,
}

pub(crate) fn passage(arena: &Arena, passage: &engine::Passage) -> Passage {
    Passage {
        text: arena.text(&passage.text),
        viewer: arena.text(&passage.viewer),
        stage: arena.optional_text(passage.stage.as_deref()),
        subject: arena.optional_text(passage.subject.as_deref()),
        expression: arena.optional_text(passage.expression.as_deref()),
        page: passage.page,
        minute: passage.minute,
        line: arena.optional_text(passage.line.as_deref()),
        tags: arena.texts(&passage.tags),
        spans: arena.each(&passage.spans, span),
        span_count: passage.spans.len(),
    }
}

impl From<Budget> for engine::Budget {
    fn from(Budget { minutes, events, through }: Budget) -> Self {
        let budget = if through { Self::through(minutes) } else { Self::minutes(minutes) };
        if events == 0 { budget } else { budget.or_events(events as usize) }
    }
}

/// Plays on until there is something for you, or the budget is spent. A story that exceeds one of
/// the engine's limits gives DRAMATURG_STATUS_RUNAWAY from then on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dramaturg_story_advance(
    story: *mut Story,
    budget: Budget,
    out: Option<&mut MaybeUninit<*mut Step>>,
) -> Status {
    unsafe { advance(story, budget.into(), out) }
}

/// Like dramaturg_story_advance(), and also pauses once it has taken about so many script steps, in
/// mid-minute if need be. Where a story pauses never changes what happens in it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dramaturg_story_advance_in_steps(
    story: *mut Story,
    budget: Budget,
    steps: u32,
    out: Option<&mut MaybeUninit<*mut Step>>,
) -> Status {
    unsafe { advance(story, engine::Budget::from(budget).or_steps(steps), out) }
}

/// Sets `out` to whether all of the present minute has been played. A budget of steps or events can pause before that.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dramaturg_story_is_minute_over(
    story: *const Story,
    out: Option<&mut MaybeUninit<bool>>,
) -> Status {
    guard(|| {
        given("out", out)?.write(unsafe { lock(story) }?.is_minute_over());
        Ok(())
    })
}

unsafe fn advance(story: *mut Story, budget: engine::Budget, out: Option<&mut MaybeUninit<*mut Step>>) -> Status {
    give(out, |arena| {
        let bare = |kind| Step { kind, passage: null(), menu: null(), notice: null(), ending: null(), journey: null() };
        Ok(match unsafe { lock(story) }?.advance(budget) {
            engine::Step::Witnessed(it) => {
                Step { passage: arena.one(passage(arena, &it)), ..bare(StepKind::Witnessed) }
            }
            engine::Step::Decision(it) => Step { menu: arena.one(menu(arena, &it)?), ..bare(StepKind::Decision) },
            engine::Step::Notice(it) => Step { notice: arena.one(notice(arena, &it)?), ..bare(StepKind::Notice) },
            engine::Step::Journey(it) => Step { journey: arena.one(journey(arena, &it)), ..bare(StepKind::Journey) },
            engine::Step::Paused => bare(StepKind::Paused),
            engine::Step::Ended(it) => {
                let ending = arena.one(Ending {
                    reason: arena.text(&it.reason),
                    minute: it.minute,
                    caption: arena.optional_text(it.caption.as_deref()),
                });
                Step { ending, ..bare(StepKind::Ended) }
            }
            engine::Step::Failed(runaway) => return Err(runaway.into()),
            other => return Err(unheard_of(&other)),
        })
    })
}
