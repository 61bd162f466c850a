//! A host that plays at random, through as much of the API as it can.

use dramaturg_engine::{Budget, Control, MenuKind, Narration, Phase, Step, Story, Subscription, World, tooling};

use super::dice::Dice;

pub(crate) struct Host {
    dice: Dice,
    subscribes: bool,
    /// Whether it also changes the story from outside.
    meddles: bool,
    /// Every step that it was given, and what it has read.
    pub(crate) log: Vec<String>,
}

impl Host {
    pub(crate) fn new(seed: u64) -> Self {
        Self {
            dice: Dice::new(!seed),
            subscribes: seed.is_multiple_of(2),
            meddles: seed.is_multiple_of(3),
            log: Vec::new(),
        }
    }

    /// One that only answers menus.
    pub(crate) fn plain(seed: u64) -> Self {
        Self { subscribes: false, meddles: false, ..Self::new(seed) }
    }

    pub(crate) fn start(&mut self, world: &World, seed: u64) -> Story {
        let mut story = Story::new(world, seed);
        story.set_narration(Narration::Everything);
        self.subscribe(&mut story);
        story
    }

    pub(crate) fn subscribe(&self, story: &mut Story) {
        if self.subscribes {
            story.subscribe(&Subscription::all()).unwrap();
        }
    }

    /// Takes at most so many steps, and calls `between` whenever it has control.
    pub(crate) fn play(&mut self, story: &mut Story, steps: usize, mut between: impl FnMut(&Self, &mut Story)) {
        between(self, story);
        for _ in 0..steps {
            let step = story.advance(Budget::minutes(1).or_events(1));
            self.log.push(format!("{step:?}"));
            between(self, story);
            if let Step::Decision(_) = step {
                assert_eq!(story.advance(Budget::minutes(1)), step, "a menu comes again until it is answered");
            }
            if matches!(step, Step::Ended(_) | Step::Failed(_)) {
                break;
            } else if self.answer(story, &step) | self.meddle(story) {
                between(self, story);
            }
        }
        self.log.extend((0..story.page_count()).map(|page| format!("{:?}", story.page(page))));
        self.log.push(serde_json::to_string(&tooling::closing(story, "")).unwrap());
        let protagonist = story.world().protagonist().to_owned();
        self.log.push(format!("{:?}", story.view(&protagonist)));
        self.log.push(format!("{:?}", story.storybook(&protagonist)));
    }

    /// Gives whether there was anything to answer.
    pub(crate) fn answer(&mut self, story: &mut Story, step: &Step) -> bool {
        match step {
            Step::Decision(menu) if menu.can_go_back && self.dice.percent(15) => assert!(story.back()),
            Step::Decision(menu) if menu.kind == MenuKind::Text && self.dice.percent(50) => {
                story.answer("Ça va?").unwrap()
            }
            Step::Decision(menu) => story.choose(self.dice.below(menu.entries.len())).unwrap(),
            Step::Notice(notice) if notice.phase == Phase::Pending && self.dice.percent(10) => {
                story.veto(None, "not now").unwrap();
            }
            _ => return false,
        }
        true
    }

    fn meddle(&mut self, story: &mut Story) -> bool {
        if !self.meddles || !self.dice.percent(8) {
            return false;
        }
        let world = story.world().clone();
        let actor = self.dice.pick(&Vec::from_iter(world.actors()));
        match self.dice.below(5) {
            0 => story.set(&format!("{actor}.active"), self.dice.percent(70)).unwrap(),
            1 => story.set(&format!("{actor}.Happy"), 0.5).unwrap(),
            2 => {
                let moved = story.set(&format!("{actor}.location"), world.stages().last().unwrap_or("Nowhere"));
                assert!(moved.is_ok() || story.get(&format!("{actor}.dont_move_me")) == Ok(true.into()));
            }
            3 => self.log.push(format!("{:?}", story.view(actor))),
            _ => {
                let control = self.dice.pick(&[Control::Engine, Control::Human, Control::Auto, Control::Random]);
                story.set_control(actor, control).unwrap();
            }
        }
        true
    }
}

/// Fails at the first line in which two logs differ.
#[track_caller]
pub(crate) fn assert_same_story(one: &[String], other: &[String]) {
    for (at, (one, other)) in one.iter().zip(other).enumerate() {
        assert_eq!(one, other, "line {at}");
    }
    assert_eq!(one.len(), other.len());
}
