//! Saves: a story's state by name, so that it outlives edits to its world.
//!
//! `stored` is the format, and `envelope` its bytes. `write` fills it in from a story. `read`
//! starts a new story of the world as it is now, and carries over whatever still fits.
//! docs/saves.md describes the format, and how to add to it.

mod additions;
mod envelope;
mod journal;
mod names;
mod picks;
mod read;
mod recording;
mod stored;
mod v1;
mod write;

use std::fmt;

pub use journal::{Journal, JournalEntry};
pub(crate) use names::{RELATION, sort_name};
pub(crate) use recording::{read_recording, write_recording};

use crate::data::{Error, Loss};
use crate::facts::Numbering;
use crate::raw::Raw;
use crate::story::{Story, World};

pub(crate) fn write(story: &Story) -> Vec<u8> {
    envelope::seal(&write::story(story, None, &mut write::Written::default()))
}

pub(crate) fn read(world: &World, save: &[u8]) -> Result<(Story, Vec<Loss>), Error> {
    let (saved, is_torn) = envelope::open(save)?;
    let (story, mut losses) = read::story(world, &saved, None)?;
    losses.extend(
        is_torn.then(|| Loss { message: "its last addition was cut short, and is left out".to_owned(), count: 1 }),
    );
    Ok((story, losses))
}

/// The story as it would be loaded from a save that lacks what it can forget from before a minute.
pub(crate) fn forget(story: &Story, minute: u32) -> Result<Story, Error> {
    let (saved, pages) = write::without_the_past(story, minute);
    let (mut shorter, _) = read::story(&story.world, &saved, Some(&pages))?;
    let history = &story.state.facts.history;
    let last_gap = (0..history.pages.len() as Raw).rfind(|&page| !pages.contains(page));
    let numbered = last_gap.map_or(0, |page| page + 1).max(history.numbering.kept.len() as Raw);
    *shorter.state.facts.history.numbering = Numbering {
        kept: pages.iter().take_while(|&page| page < numbered).map(|page| history.number_of(page)).collect(),
        forgotten: history.numbering.forgotten + (history.pages.len() - shorter.state.facts.history.pages.len()) as u32,
    };
    keep_serials(story, &mut shorter);
    Ok(shorter)
}

/// No save holds the plans' serial numbers, by which an observer follows them.
fn keep_serials(old: &Story, new: &mut Story) {
    let keep = |(new, old): (&mut crate::facts::Plan, &crate::facts::Plan)| new.serial = old.serial;
    let (plans, flow) = (&mut new.state.facts.plans, &mut new.flow);
    for (actor, waiting) in (0..).zip(old.state.facts.plans.lists.iter()).filter(|(_, list)| !list.is_empty()) {
        plans.of_mut(actor).iter_mut().zip(waiting).for_each(keep);
    }
    flow.chosen.iter_mut().zip(&old.flow.chosen).for_each(keep);
    flow.action.iter_mut().zip(&old.flow.action).for_each(|(new, old)| keep((&mut new.plan, &old.plan)));
    plans.made = plans.made.max(old.state.facts.plans.made);
}

fn damaged(why: impl fmt::Display) -> Error {
    Error::Unreadable(format!("the save is damaged: {why}"))
}

/// Words from a save, fit for a message whatever they hold.
fn quoted(words: &str) -> String {
    let shown = words.chars().take(200).map(|letter| if letter.is_control() { '\u{fffd}' } else { letter });
    format!("`{}`", String::from_iter(shown))
}
