//! The Rust player of `bindings/tests/test_agreement.py`, which says what it prints.

use std::{env, error::Error, fs};

use dramaturg_engine::{
    Budget, Card, Deed, MenuKind, Narration, Passage, Phase, Step, Story, Subscription, Value, World,
};

trait Field {
    fn shown(&self) -> String;
}

macro_rules! fields {
    ($($field:expr),*) => { [$($field.shown()),*].concat() };
}

macro_rules! row {
    ($name:expr, $($field:expr),*) => { print!("\n{}{}", $name, fields!($($field),*)) };
}

macro_rules! shown_as {
    ($it:ident: $($($ty:ty),+ => $shown:expr;)*) => {$($(
        impl Field for $ty {
            fn shown(&self) -> String {
                let $it = self;
                $shown
            }
        }
    )+)*};
}

shown_as! { it:
    &str, String, u32, u64, i64 => format!("|{it}");
    bool => u32::from(*it).shown();
    f64 => ((it * 10000.0 + 0.5).floor() as i64).shown();
    Phase, MenuKind => format!("|{it:?}").to_lowercase();
    Deed => fields!(it.subject, it.verb, it.negated, it.words);
    Value => match it {
        Value::Bool(flag) => flag.shown(),
        Value::Number(number) => number.shown(),
        Value::Text(text) => text.shown(),
        Value::List(list) => list.shown(),
        Value::Deed(deed) => deed.shown(),
        _ => "-".shown(),
    };
}

impl<T: Field> Field for Option<T> {
    fn shown(&self) -> String {
        self.as_ref().map_or("-".shown(), T::shown)
    }
}

impl<T: Field> Field for Vec<T> {
    fn shown(&self) -> String {
        self.iter().map(T::shown).collect()
    }
}

fn passage(it: &Passage) {
    row!("passage", it.viewer, it.page, it.minute, it.stage, it.subject, it.expression, it.text);
}

fn cards(name: &str, cards: &[Card]) {
    for card in cards {
        row!(name, card.id, card.name, card.about, card.picture, card.here, card.mood, card.carried_by, card.yours);
        card.impressions.iter().for_each(|it| row!("impression", it.name, it.words, it.value, it.confidence));
        card.feelings.iter().for_each(|it| row!("feeling", it.name, it.words, it.value, it.confidence));
    }
}

/// Gives whether the story is through.
fn play(story: &mut Story, mut menus: u32) -> Result<bool, Box<dyn Error>> {
    loop {
        match story.advance(Budget::through(120)) {
            Step::Witnessed(it) => passage(&it),
            Step::Notice(it) => {
                let subscriptions: Vec<_> = it.subscriptions.iter().map(|id| id.0).collect();
                row!("notice", it.phase, it.stage, it.minute, it.page, it.deed, subscriptions);
                if it.phase == Phase::Pending && story.minute() % 7 == 3 {
                    story.veto(None, "Not now ✋")?;
                }
            }
            Step::Decision(_) if menus == 0 => return Ok(false),
            Step::Decision(it) => {
                menus -= 1;
                row!("menu", it.actor, it.kind, it.prompt, it.sentence, it.can_go_back);
                it.entries
                    .iter()
                    .for_each(|e| row!("entry", e.label, e.about, e.sentence, e.completes, e.verb, e.word));
                match it.kind {
                    MenuKind::Text => story.answer("Zoë 🎭")?,
                    _ => story.choose((story.minute() + story.page_count()) as usize % it.entries.len())?,
                }
            }
            Step::Ended(it) => {
                row!("ending", it.reason, it.minute);
                return Ok(true);
            }
            Step::Failed(runaway) => return Err(runaway.into()),
            _ => return Ok(true),
        }
    }
}

fn review(story: &mut Story, world: &World) -> Result<(), Box<dyn Error>> {
    let names: Vec<_> = world.actors().chain(world.props()).chain(world.stages()).collect();
    row!("world", world.title(), world.id(), world.about(), world.picture(), world.protagonist(), names);
    row!("seed", story.seed());
    let view = story.view(world.protagonist())?;
    row!("view", view.minute);
    cards("you", &[view.you]);
    cards("stage", view.stage.as_slice());
    cards("person", &view.people);
    cards("place", &view.places);
    cards("thing", &view.things);
    view.exits.iter().for_each(|it| row!("exit", it.direction, it.to));
    view.rumours.iter().for_each(|it| row!("rumour", it.text, it.source, it.minute, it.belief));
    view.promises.iter().for_each(|it| row!("promise", it.text, it.yours, it.deadline));
    story.storybook(world.protagonist())?.iter().for_each(passage);
    for it in (0..).map_while(|number| story.page(number)) {
        row!("page", it.page, it.minute, it.subject, it.verb, it.words, it.stage, it.cause, it.witnesses, it.text);
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, compiled, start, menus, save] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: transcript WORLD SEED_OR_SAVE MENUS NEW_SAVE".into());
    };
    let world = World::from_bytes(&fs::read(compiled)?)?;
    let mut story = match start.parse() {
        Ok(seed) => {
            let mut story = Story::new(&world, seed);
            story.set_narration(Narration::Everything);
            story
        }
        Err(_) => Story::load(&world, &fs::read(start)?)?.0,
    };
    story.subscribe(&Subscription::all())?;
    if play(&mut story, menus.parse()?)? {
        review(&mut story, &world)?;
    }
    Ok(fs::write(save, story.save())?)
}
