//! A game's loop around a story: it shows events, answers menus, hears notices and vetoes an action.
//!
//! Run it with `cargo run --example gate`.

use dramaturg::{Budget, Phase, Step, Story, Subscription, Value};

const TOLL: f64 = 2.0;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let world = dramaturg::load(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/gate.drama"))?;
    let mut story = Story::new(&world, 7);
    story.set("Keeper.Tired", 0.6)?;
    story.subscribe(&Subscription::all().verb("pass_the_gate"))?;

    loop {
        // A game would call this once a frame, with a budget that suits its clock.
        match story.advance(Budget::minutes(60)) {
            Step::Witnessed(passage) => println!("{passage}"),
            Step::Decision(menu) => {
                let labels: Vec<_> = menu.entries.iter().map(|entry| entry.label.as_str()).collect();
                println!("  {} {labels:?} > {}", menu.prompt, labels[0]);
                story.choose(0)?;
            }
            Step::Notice(notice) => match notice.phase {
                Phase::Pending if matches!(story.get("coins")?, Value::Number(paid) if paid < TOLL) => {
                    story.veto(Some("Keeper"), "The toll is two coins.")?;
                }
                Phase::Cancelled => println!("  (the game rattles the bar)"),
                Phase::Committed => println!("  (the game raises the bar)"),
                _ => {}
            },
            Step::Ended(ending) => {
                println!("The end: {}, in minute {}.", ending.reason, ending.minute);
                return Ok(());
            }
            Step::Failed(runaway) => return Err(runaway.into()),
            _ => {}
        }
    }
}
