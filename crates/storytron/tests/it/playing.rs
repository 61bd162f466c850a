//! Plays a fixture's translation.

use dramaturg_engine::{Budget, Control, Narration, Step, Story, Value, tooling};

use crate::fixture::Stw;

pub(crate) struct Told {
    /// Each event's subject, verb and words.
    pub events: Vec<String>,
    pub texts: Vec<String>,
    /// What `SetScore` last stored.
    pub score: Option<f32>,
}

pub(crate) fn tell(world: &Stw, seed: u64) -> Told {
    let world = tooling::load(world.try_compile().unwrap_or_else(|errors| panic!("{errors}")));
    let mut story = Story::new(&world, seed);
    story.set_control(world.protagonist(), Control::Random).unwrap();
    story.set_narration(Narration::Everything);
    loop {
        match story.advance(Budget::through(100)) {
            Step::Ended(_) => break,
            Step::Witnessed(_) => {}
            other => panic!("the story did not end: {other:?}"),
        }
    }
    let pages = || (0..story.page_count()).filter_map(|page| story.page(page));
    Told {
        events: pages().map(|page| [vec![page.subject, page.verb], page.words].concat().join(" ")).collect(),
        texts: pages().map(|page| page.text.unwrap_or_default()).collect(),
        score: if let Ok(Value::Number(score)) = story.get("score") { Some(score as f32) } else { None },
    }
}
