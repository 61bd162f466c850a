//! A game in charge of a story.

mod calls;
mod random_hosts;
mod recordings;
mod spawning;

use dramaturg_engine::{Budget, Control, Deed, Page, Step, Story, World};

use crate::properties::load;

const GAME: &str = include_str!("../../fixtures/game.drama");

fn hamlet(seed: u64) -> (World, Story) {
    let world = load(GAME);
    let mut story = Story::new(&world, seed);
    story.set_control("Pia", Control::Host).unwrap();
    (world, story)
}

/// All that the story gives until a minute is through.
fn through(story: &mut Story, minute: u32) -> Vec<Step> {
    let steps = std::iter::repeat_with(|| story.advance(Budget::through(minute)));
    let steps = steps.take_while(|step| *step != Step::Paused);
    steps
        .inspect(|step| assert!(!matches!(step, Step::Decision(_) | Step::Ended(_) | Step::Failed(_)), "{step:?}"))
        .collect()
}

fn deed(subject: &str, verb: &str, word: &str) -> Deed {
    Deed::new(subject, verb, [word.into()])
}

fn pages(story: &Story) -> Vec<Page> {
    (0..story.page_count()).filter_map(|page| story.page(page)).collect()
}
