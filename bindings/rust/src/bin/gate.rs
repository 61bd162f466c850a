//! A game that ships a compiled world. Give it the path of what `dramaturg build` makes of `gate.drama`.

use dramaturg_engine::{Budget, Phase, Step, Story, Subscription, Value, World};

const TOLL: f64 = 2.0;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args_os().nth(1).unwrap_or("gate.world".into());
    let mut story = Story::new(&World::from_bytes(&std::fs::read(path)?)?, 7);
    story.subscribe(&Subscription::all().verb("pass_the_gate"))?;

    loop {
        // A game would do this in each frame until the story pauses, with a budget that suits its clock.
        match story.advance(Budget::minutes(60)) {
            Step::Witnessed(passage) => println!("{passage}"),
            Step::Decision(menu) => {
                println!("  > {}", menu.entries[0].label);
                story.choose(0)?;
            }
            Step::Notice(notice) => match (notice.phase, story.get("coins")?) {
                (Phase::Pending, Value::Number(..TOLL)) => story.veto(Some("Keeper"), "The toll is two coins.")?,
                (Phase::Cancelled, _) => println!("  (the game rattles the bar)"),
                (Phase::Committed, _) => println!("  (the game raises the bar)"),
                _ => {}
            },
            Step::Ended(ending) => {
                println!("The end: {}.", ending.reason);
                return Ok(());
            }
            Step::Failed(runaway) => return Err(runaway.into()),
            _ => {}
        }
    }
}
