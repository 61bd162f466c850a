//! Saves and compiled worlds.

mod compiled;
mod decisions;
mod edits;
mod fixtures;
mod journals;
mod refusals;
mod replies;
mod resuming;
mod rows;

use dramaturg_engine::{Budget, Menu, Step, Story, World};

use crate::properties::load;

const STANDARD: &str = include_str!("../../fixtures/standard.drama");
pub(crate) const DRAMA: &str = include_str!("../../fixtures/drama.drama");
const CLASSIC: &str = include_str!("../../fixtures/classic.drama");

/// A source with each of these replaced throughout.
fn edited(source: &str, edits: &[(&str, &str)]) -> World {
    let edit = |source: String, &(old, new): &(&str, &str)| {
        assert!(source.contains(old), "there is no `{old}`");
        source.replace(old, new)
    };
    load(&edits.iter().fold(source.to_owned(), edit))
}

/// Saves a story and loads it in another world. Gives the losses in words.
fn carry(story: &Story, world: &World) -> (Story, Vec<String>) {
    let (story, losses) = Story::load(world, &story.save()).unwrap();
    (story, losses.iter().map(ToString::to_string).collect())
}

/// Plays until there is a menu, or else until this minute is through.
fn play_through(story: &mut Story, minute: u32) -> Option<Menu> {
    loop {
        match story.advance(Budget::through(minute)) {
            Step::Decision(menu) => return Some(menu),
            Step::Paused | Step::Ended(_) => return None,
            Step::Failed(runaway) => panic!("{runaway}"),
            _ => {}
        }
    }
}

/// The history book from this page on, a line for each.
fn events(story: &Story, first: u32) -> Vec<String> {
    let pages = (first..).map_while(|page| story.page(page));
    pages.map(|page| format!("{} {} {}({})", page.minute, page.subject, page.verb, page.words.join(", "))).collect()
}
