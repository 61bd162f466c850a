//! Recordings that earlier releases wrote.

use dramaturg_engine::Story;

use super::{pages, through};
use crate::properties::load;

#[test]
fn a_recording_in_format_1_opens() {
    let world = load(include_str!("../../fixtures/recordings/green.drama"));
    let (mut story, losses) = Story::replay(&world, include_bytes!("../../fixtures/recordings/1.recording")).unwrap();
    assert_eq!((losses.len(), story.minute(), story.replays_until()), (0, 2, Some(10)));
    through(&mut story, 10);
    assert_eq!((story.replays_until(), story.replay_faults()), (None, &[][..]));
    let deeds: Vec<_> = pages(&story).into_iter().map(|page| format!("{} {}", page.subject, page.verb)).collect();
    assert_eq!(deeds, ["Hans strike", "Hans bake", "Pia greet", "Olaf curse"]);
}
