//! A village game with no screen. It owns the clock, the map and the cast, and the story is its social layer.

use std::collections::BTreeMap;

use dramaturg::{Budget, Control, Deed, Error, Journey, Narration, Pronouns, Spawn, Step, Story, Travel, World};

use crate::meter::{Call, Meter};

pub(crate) const DAY: u32 = 24 * 60;
const VILLAGERS: usize = 200;
/// About a quarter of a millisecond.
const STEPS: u32 = 100_000;
const PLAYER: &str = "Stranger";
const FIRST_NAMES: [&str; 16] = [
    "Ada", "Bram", "Cora", "Dirk", "Edda", "Finn", "Greta", "Hans", "Ilse", "Jory", "Katrin", "Lars", "Mina", "Nils",
    "Orla", "Piet",
];
const SURNAMES: [&str; 13] =
    ["Ash", "Birch", "Cole", "Dunn", "Elder", "Frost", "Gale", "Hay", "Ives", "Judd", "Kemp", "Lark", "Moss"];

pub(crate) struct Game {
    pub(crate) story: Story,
    pub(crate) meter: Meter,
    /// What the player has heard since it was last emptied.
    pub(crate) bubbles: Vec<String>,
    dice: fastrand::Rng,
    living: Vec<String>,
    /// By the minute of arrival.
    walkers: BTreeMap<u32, Vec<Journey>>,
}

impl Game {
    pub(crate) fn new(world: &World, seed: u64) -> Result<Self, Error> {
        let mut story = Story::new(world, seed);
        story.set_control(PLAYER, Control::Host)?;
        story.set_travel(Travel::Host)?;
        story.set_narration(Narration::Speech);
        let (meter, dice) = (Meter::default(), fastrand::Rng::with_seed(seed));
        let mut game = Self { story, meter, bubbles: Vec::new(), dice, living: Vec::new(), walkers: BTreeMap::new() };
        for stage in world.stages().collect::<Vec<_>>().into_iter().cycle().take(VILLAGERS) {
            game.add_villager(stage)?;
        }
        Ok(game)
    }

    fn add_villager(&mut self, stage: &str) -> Result<String, Error> {
        let (first, surname) = (self.dice.usize(..FIRST_NAMES.len()), SURNAMES[self.dice.usize(..SURNAMES.len())]);
        let spawn = Spawn::new("Villager").named(&format!("{} {surname}", FIRST_NAMES[first])).on(stage);
        let id = self.story.spawn(&spawn.pronouns(if first % 2 == 0 { Pronouns::She } else { Pronouns::He }))?;
        for name in ["Honest", "Chatty", "Volatile"] {
            self.story.set(&format!("{id}.{name}"), self.dice.f64() * 1.4 - 0.7)?;
        }
        self.story.set(&format!("{id}.Devout"), self.dice.u8(..10) == 0)?;
        self.living.push(id.clone());
        Ok(id)
    }

    /// One minute of the game's clock. A game with a screen would make one call of `advance` in a frame.
    pub(crate) fn play(&mut self, minute: u32) -> Result<(), Error> {
        loop {
            let step = self.meter.time(Call::Advance, || self.story.advance(Budget::through(minute).or_steps(STEPS)));
            match step {
                Step::Paused if self.story.minute() == minute && self.story.is_minute_over() => break,
                Step::Paused => self.meter.note_full_call(),
                Step::Journey(journey) => self.walk(journey, minute)?,
                Step::Witnessed(passage) => {
                    let speaker = passage.spans.first().and_then(|span| span.speaker.as_deref()).unwrap_or(PLAYER);
                    self.bubbles.push(format!("{}: {}", self.story.name(speaker)?, passage.text));
                }
                Step::Failed(runaway) => return Err(Error::Invalid(runaway.message)),
                Step::Ended(ending) => return Err(Error::Invalid(format!("the story has ended: {}", ending.reason))),
                _ => {}
            }
        }
        for Journey { actor, to, .. } in self.walkers.remove(&minute).unwrap_or_default() {
            self.meter.time(Call::Other, || self.story.arrive(&actor, &to))?;
        }
        match minute % (DAY / 4) {
            100 => self.birth(),
            170 => self.death(),
            _ if minute % 120 == 20 => self.fight(),
            _ if minute.is_multiple_of(5) => self.talk(),
            _ => Ok(()),
        }?;
        if minute > 0 && minute.is_multiple_of(DAY) {
            self.meter.time(Call::Forget, || self.story.forget_before(minute - DAY))?;
        }
        Ok(())
    }

    fn walk(&mut self, journey: Journey, minute: u32) -> Result<(), Error> {
        self.meter.time(Call::Other, || self.story.depart(&journey.actor, &journey.to))?;
        self.walkers.entry(minute + self.dice.u32(2..10)).or_default().push(journey);
        Ok(())
    }

    /// Two villagers who are with the player, if there are two.
    fn neighbours(&mut self) -> Result<Option<[String; 2]>, Error> {
        let mut people = self.story.glance(PLAYER)?.people;
        self.dice.shuffle(&mut people);
        Ok(people.pop().zip(people.pop()).map(|(one, other)| [one.id, other.id]))
    }

    fn record(&mut self, deed: Deed) -> Result<(), Error> {
        self.meter.time(Call::Other, || self.story.record(deed)).map(drop)
    }

    fn fight(&mut self) -> Result<(), Error> {
        let Some([one, other]) = self.neighbours()? else { return Ok(()) };
        self.record(Deed::new(&one, "strike", [other.as_str().into()]))?;
        self.record(Deed::new(&other, "strike", [one.as_str().into()]))
    }

    fn birth(&mut self) -> Result<(), Error> {
        let (Some([parent, _]), Some(stage)) = (self.neighbours()?, self.story.glance(PLAYER)?.stage) else {
            return Ok(());
        };
        let child = self.add_villager(&stage.id)?;
        self.record(Deed::new(&parent, "give_birth", [child.as_str().into()]))
    }

    fn death(&mut self) -> Result<(), Error> {
        let is_walking = |id: &String| self.walkers.values().flatten().any(|journey| journey.actor == *id);
        let Some(eldest) = self.living.iter().position(|id| !is_walking(id)) else { return Ok(()) };
        let eldest = self.living.remove(eldest);
        self.record(Deed::new(&eldest, "die", []))
    }

    /// The player says something to someone, and answers him if she can.
    fn talk(&mut self) -> Result<(), Error> {
        let Some([other, _]) = self.neighbours()? else { return Ok(()) };
        let offers = self.meter.time(Call::Offers, || self.story.offers(PLAYER, Some(&other)))?;
        let Some(offer) = offers.iter().find(|offer| offer.is_reply).or(self.dice.choice(&offers)) else {
            return Ok(());
        };
        self.bubbles.push(format!("> {}", offer.label));
        self.meter.time(Call::Other, || self.story.act(offer))
    }
}
