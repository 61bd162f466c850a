//! Starting stories, and saying who plays them.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::sync::{Mutex, MutexGuard};

use dramaturg as engine;

use crate::arguments::{given, member, text};
use crate::owned::{Text, give};
use crate::status::{Failure, Outcome, Status, guard};
use crate::world::World;

/// One telling of a world.
pub struct Story(Mutex<engine::Story>);

impl From<engine::Story> for Story {
    fn from(story: engine::Story) -> Self {
        Self(Mutex::new(story))
    }
}

/// A panic poisons the lock, which keeps a half-changed story from being played or saved.
///
/// # Safety
/// `story` is null or outlives `'a`.
pub(crate) unsafe fn lock<'a>(story: *const Story) -> Outcome<MutexGuard<'a, engine::Story>> {
    let broken = |_| Failure(Status::Internal, "an earlier bug in Dramaturg has broken this story".to_owned());
    given("story", unsafe { story.as_ref() })?.0.lock().map_err(broken)
}

/// Who decides for an actor.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum Control {
    /// The actor is one of the cast.
    Engine,
    /// You are given the actor's passages and menus.
    Human,
    /// You are given the actor's passages, and a stand-in decides by inclination.
    Auto,
    /// You are given the actor's passages, and a stand-in picks evenly from each menu.
    Random,
    /// You are given the actor's passages, and act for her through dramaturg_story_offers(). The story never waits.
    Host,
}

/// For whom text is rendered. It makes no difference to what happens.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum Narration {
    /// Nobody, which is fastest.
    Off,
    /// Players, for what they witness. A story starts so.
    Players,
    /// Players, and also every page of the history book.
    Everything,
    /// Players, with only what is said aloud.
    Speech,
}

/// How far a story has come.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Progress {
    pub seed: u64,
    /// The present storyminute. The first is 0.
    pub minute: u32,
    /// How many pages the history book has.
    pub page_count: u32,
}

/// Starts a story, with a human as its protagonist. The same world, seed and choices always give
/// the same story.
#[unsafe(no_mangle)]
pub extern "C" fn dramaturg_story_new(
    world: Option<&World>,
    seed: u64,
    out: Option<&mut MaybeUninit<*mut Story>>,
) -> Status {
    give(out, |_| Ok(engine::Story::new(&given("world", world)?.0, seed).into()))
}

/// Makes a story that goes its own way from here, with the same subscriptions. Keep one to undo.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dramaturg_story_clone(
    story: *const Story,
    out: Option<&mut MaybeUninit<*mut Story>>,
) -> Status {
    give(out, |_| Ok(unsafe { lock(story) }?.clone().into()))
}

/// Fills in your struct.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dramaturg_story_progress(
    story: *const Story,
    out: Option<&mut MaybeUninit<Progress>>,
) -> Status {
    guard(|| {
        let story = unsafe { lock(story) }?;
        given("out", out)?.write(Progress {
            seed: story.seed(),
            minute: story.minute(),
            page_count: story.page_count(),
        });
        Ok(())
    })
}

/// Gives the actor whose story it is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dramaturg_story_protagonist(
    story: *const Story,
    out: Option<&mut MaybeUninit<*mut Text>>,
) -> Status {
    give(out, |arena| Ok(Text { text: arena.text(unsafe { lock(story) }?.protagonist()) }))
}

/// Picks one of the world's protagonists, before the story starts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dramaturg_story_set_protagonist(story: *mut Story, actor: *const c_char) -> Status {
    guard(|| Ok(unsafe { lock(story) }?.set_protagonist(unsafe { text("actor", actor) }?)?))
}

/// Says who decides for an actor from now on, a pending decision included.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dramaturg_story_set_control(
    story: *mut Story,
    actor: *const c_char,
    control: MaybeUninit<Control>,
) -> Status {
    guard(|| {
        let control = match unsafe { member("control", control, Control::Host as u32) }? {
            Control::Engine => engine::Control::Engine,
            Control::Human => engine::Control::Human,
            Control::Auto => engine::Control::Auto,
            Control::Random => engine::Control::Random,
            Control::Host => engine::Control::Host,
        };
        Ok(unsafe { lock(story) }?.set_control(unsafe { text("actor", actor) }?, control)?)
    })
}

/// Says for whom text is rendered from now on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dramaturg_story_set_narration(story: *mut Story, narration: MaybeUninit<Narration>) -> Status {
    guard(|| {
        let narration = match unsafe { member("narration", narration, Narration::Speech as u32) }? {
            Narration::Off => engine::Narration::Off,
            Narration::Players => engine::Narration::Players,
            Narration::Everything => engine::Narration::Everything,
            Narration::Speech => engine::Narration::Speech,
        };
        unsafe { lock(story) }?.set_narration(narration);
        Ok(())
    })
}

#[cfg(all(test, feature = "load"))]
mod tests {
    use super::*;

    #[test]
    fn a_story_is_refused_after_a_panic() {
        let world = engine::load("inquest").unwrap();
        let story = Story::from(engine::Story::new(&world, 1));
        let ask = || unsafe { dramaturg_story_progress(&story, Some(&mut MaybeUninit::uninit())) };
        assert_eq!(ask(), Status::Ok);
        guard(|| unsafe { lock(&story) }.map(|_held| panic!("in the middle of a turn")));
        assert_eq!(ask(), Status::Internal);
    }
}
