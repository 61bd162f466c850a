//! A journal's file is always a save of its story, and an addition costs what has happened.

use std::convert::identity;

use dramaturg_engine::{Control, Journal, JournalEntry, Story, World, tooling};

use super::{CLASSIC, STANDARD, play_through};
use crate::properties::dice::Dice;
use crate::properties::host::{Host, assert_same_story};
use crate::properties::{for_worlds, load};

/// Gives whether it was an addition.
fn write(file: &mut Vec<u8>, entry: JournalEntry) -> bool {
    match entry {
        JournalEntry::Whole(bytes) => *file = bytes,
        JournalEntry::Append(bytes) => {
            file.extend(bytes);
            return true;
        }
    }
    false
}

/// Plays, and now and then goes back to an earlier point, with a record at most steps. Gives the number of additions.
fn assert_keeps_up(world: &World, seed: u64) -> usize {
    let (mut host, mut dice, mut journal) = (Host::new(seed), Dice::new(seed), Journal::default());
    let (mut story, mut file, mut additions) = (host.start(world, seed), Vec::new(), 0);
    let mut earlier = vec![story.clone()];
    for round in 0..12 {
        if dice.percent(25) {
            story = dice.pick(&earlier);
        }
        host.play(&mut story, 1 + dice.below(20), |_, story| {
            if dice.percent(50) {
                additions += usize::from(write(&mut file, journal.record(story)));
            }
        });
        write(&mut file, journal.record(&story));
        earlier.push(story.clone());
        let logs = [&file, &story.save()].map(|save| {
            let ((mut story, losses), mut host) = (Story::load(world, save).unwrap(), Host::plain(round));
            assert_eq!(losses, []);
            host.play(&mut story, 25, |_, _| {});
            host.log
        });
        assert_same_story(&logs[0], &logs[1]);
    }
    additions
}

#[test]
fn the_file_goes_on_as_a_whole_save_would() {
    let mut additions = 0;
    for_worlds(16, identity, |seed, world| additions += assert_keeps_up(&tooling::load(world), seed));
    for (seed, source) in (0..6).zip([STANDARD, CLASSIC].iter().cycle()) {
        additions += assert_keeps_up(&load(source), seed);
    }
    assert!(additions > 500, "{additions}");
}

const TALK: &str = r#"
use social, gossip, deals
world "Talk" { protagonist Ann; turns open }
stage Hall { }
stage Yard { at 2, 0 }
kind Guest { location Hall; Chatty 0.5 }
actor Ann : Guest { }
actor Bo : Guest { False 0.8; Affection Cy -0.6 }
actor Cy : Guest { }
actor Di : Guest { }
"#;

fn talk() -> (World, Story) {
    let world = load(TALK);
    let mut story = Story::new(&world, 1);
    story.set_control("Ann", Control::Random).unwrap();
    (world, story)
}

#[test]
fn an_addition_is_no_larger_in_a_long_story() {
    let (world, mut story) = talk();
    let sizes = [100, 4000].map(|minute| {
        play_through(&mut story, minute);
        let (mut journal, mut file) = (Journal::default(), Vec::new());
        write(&mut file, journal.record(&story));
        let whole = file.len();
        for later in 1..=30 {
            play_through(&mut story, minute + later);
            assert!(write(&mut file, journal.record(&story)));
        }
        let loaded = Story::load(&world, &file).unwrap().0;
        assert_eq!((loaded.view("Ann"), loaded.storybook("Ann")), (story.view("Ann"), story.storybook("Ann")));
        file.len() - whole
    });
    assert!(sizes[1] < 2 * sizes[0], "{sizes:?}");
}

#[test]
fn an_addition_that_is_cut_short_is_left_out_and_one_that_is_damaged_is_refused() {
    let ((world, mut story), mut journal, mut file) = (talk(), Journal::default(), Vec::new());
    let ends = [10, 11, 12].map(|minute| {
        play_through(&mut story, minute);
        write(&mut file, journal.record(&story));
        file.len()
    });
    for length in (ends[1] + 1..ends[2] - 1).step_by(13) {
        let (story, losses) = Story::load(&world, &[&file[..length], &[0; 9]].concat()).unwrap();
        assert_eq!((story.minute(), losses.len()), (11, 1));
    }
    file.remove(ends[0] + 100);
    assert!(Story::load(&world, &file).is_err());
}
