//! Random calls in any order: no panic, no deed that nobody chose, and one story whatever the budgets.

use dramaturg_engine::tooling::{self, Note, Observer, Probe};
use dramaturg_engine::{
    Budget, Control, Deed, Error, Happening, Offer, Phase, Spawn, Step, Story, Subscription, Travel, Value, World,
};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

use super::{GAME, hamlet, pages};
use crate::properties::compile;

const STAGES: [&str; 5] = ["Green", "Inn", "Mill", "Tower", "Nowhere"];

struct Host {
    dice: SplitMix64,
    /// Every offer that it has seen, however stale.
    offers: Vec<Offer>,
    /// What it has had Pia do.
    chosen: Vec<Deed>,
    successes: u32,
}

impl Host {
    fn new(seed: u64) -> Self {
        Self { dice: SplitMix64::seed_from_u64(seed), offers: Vec::new(), chosen: Vec::new(), successes: 0 }
    }

    fn below(&mut self, count: usize) -> usize {
        (self.dice.next_u64() % count as u64) as usize
    }

    fn actor(&mut self, story: &Story) -> String {
        let at = self.below(story.actors().len() + 1);
        story.actors().nth(at).unwrap_or("Fate").to_owned()
    }

    fn deed(&mut self, story: &Story) -> Deed {
        let (subject, other) = (self.actor(story), Value::Text(self.actor(story)));
        let page = Value::Number(self.below(story.page_count() as usize + 2) as f64);
        match ["strike", "greet", "vow", "tell", "take", "beg"][self.below(6)] {
            "tell" => Deed::new(&subject, "tell", [other, page]),
            "take" => Deed::new(&subject, "take", [story.props().nth(self.below(story.props().len())).unwrap().into()]),
            verb => Deed::new(&subject, verb, [other]),
        }
    }

    /// A call that fails must leave the story as it was.
    fn call(&mut self, story: &mut Story) {
        let before = story.clone();
        match self.try_call(story) {
            Ok(()) => self.successes += 1,
            Err(error) => assert!(self.below(4) > 0 || story.save() == before.save(), "{error}"),
        }
    }

    fn try_call(&mut self, story: &mut Story) -> Result<(), Error> {
        let (actor, stage, deed) = (self.actor(story), STAGES[self.below(5)], self.deed(story));
        match self.below(20) {
            0 | 1 => story.record(&deed).map(|_| self.chosen.push(deed)),
            2 => story.record(Happening::new(deed.clone()).on(stage).seen_by([actor])).map(|_| self.chosen.push(deed)),
            3 => story.give_plan(&deed).map(|()| self.chosen.push(deed)),
            4 | 5 => {
                let toward = [None, Some(&*actor), Some(stage)][self.below(3)];
                story.offers("Pia", toward).map(|offers| self.offers.extend(offers))
            }
            6..=8 if !self.offers.is_empty() => {
                let back = self.below(self.offers.len().min(25));
                let offer = self.offers[self.offers.len() - 1 - back].clone();
                story.act(&offer).map(|()| self.chosen.push(offer.deed))
            }
            9 => story.depart(&actor, stage).map(drop),
            10 => story.arrive(&actor, stage).map(drop),
            11 | 12 => story.journeys().iter().try_for_each(|journey| match journey.is_under_way {
                true => story.arrive(&journey.actor, &journey.to).map(drop),
                false => story.depart(&journey.actor, &journey.to).map(drop),
            }),
            13 => story
                .spawn(&[Spawn::new("Villager").on(stage), Spawn::new("coin").carried_by(&actor)][self.below(2)])
                .map(drop),
            14 => story.set(&format!("{actor}.active"), self.below(4) > 0),
            15 => story.set(&format!("{actor}.location"), stage),
            16 => story.set_travel([Travel::Host, Travel::Story][self.below(2)]),
            17 if self.below(4) == 0 => {
                story.forget_before(story.minute().saturating_sub(self.below(8) as u32)).map(drop)
            }
            17 => story.set(&format!("{actor}.Generous"), self.below(200) as f64 / 100.0 - 1.0),
            18 if self.below(2) == 0 => story.veto_silently(),
            18 => story.veto(Some(&actor), "No."),
            _ if actor == "Greta" => {
                story.set_control(&actor, [Control::Human, Control::Host, Control::Engine][self.below(3)])
            }
            _ => story.choose(self.below(3)),
        }
    }

    /// Gives whether the story has paused.
    fn advance(&mut self, story: &mut Story, budget: Budget) -> bool {
        match story.advance(budget) {
            Step::Decision(menu) => story.choose(self.below(menu.entries.len())).unwrap(),
            Step::Paused => return true,
            Step::Failed(runaway) => panic!("{runaway}"),
            _ => {}
        }
        false
    }
}

fn reloaded(world: &World, story: &Story) -> Story {
    let (loaded, losses) = Story::load(world, &story.save()).unwrap();
    assert_eq!(losses, []);
    loaded
}

#[test]
fn the_budget_and_saves_make_no_difference_to_calls_between_minutes() {
    for seed in 0..16 {
        let play = |steps: u32, saves_every: u32| {
            let ((world, mut story), mut host, mut pauses) = (hamlet(seed), Host::new(seed), 0);
            for minute in 0..50 {
                loop {
                    if !host.advance(&mut story, Budget::through(minute).or_steps(steps)) {
                        continue;
                    }
                    pauses += 1;
                    if pauses % saves_every == 0 {
                        story = reloaded(&world, &story);
                    }
                    // Reactions to the last minute's calls come before the clock moves.
                    if story.minute() == minute && story.is_minute_over() {
                        break;
                    }
                }
                (0..host.below(4)).for_each(|_| host.call(&mut story));
            }
            (pages(&story), pauses)
        };
        let (whole, _) = play(u32::MAX, u32::MAX);
        for (steps, saves_every) in [(1, 211), (400, 23)] {
            let (sliced, pauses) = play(steps, saves_every);
            assert!(pauses > 100 && sliced == whole, "seed {seed}, {steps} steps, {pauses} pauses");
        }
    }
}

struct Onlooker;

impl Observer for Onlooker {
    const WANTS_EVERY_REACTOR: bool = true;
    const WANTS_REASONS: bool = true;

    fn note(&mut self, _: Note, _: &mut Probe) {}
}

#[test]
fn calls_at_any_pause_are_replayed_and_survive_a_save() {
    let (slow, mut successes) = (tooling::load_unoptimised(compile(GAME)), 0);
    for seed in 0..24 {
        let ((world, mut story), mut host) = (hamlet(seed), Host::new(!seed));
        if seed % 2 == 0 {
            story.subscribe(&Subscription::all().tag("hostile").phase(Phase::Pending)).unwrap();
        }
        let mut hers = Vec::new();
        for frame in 0..900 {
            if frame == seed * 3 {
                story.start_recording().unwrap();
            }
            let (steps, first) = (1 << host.below(13), story.page_count());
            host.advance(&mut story, Budget::minutes(2).or_steps(steps));
            hers.extend((first..story.page_count()).filter_map(|page| story.page(page)).map(|page| page.ids.deed));
            if host.below(4) == 0 {
                host.call(&mut story);
            }
            if frame % 150 == 149 {
                let [one, other] = [story.clone(), reloaded(&world, &story)].map(|mut copy| {
                    let (mut host, until) = (Host::new(frame), copy.minute() + 3);
                    while !host.advance(&mut copy, Budget::through(until)) {}
                    pages(&copy)
                });
                assert!(one == other, "seed {seed}, frame {frame}");
            }
        }
        // A `veto` in her name and travel are the game's doing too.
        hers.retain(|deed| {
            deed.subject.as_deref() == Some("Pia") && !["depart_for", "arrive_at", "prevent"].contains(&&*deed.verb)
        });
        assert!(hers.iter().all(|deed| host.chosen.contains(deed)), "seed {seed}");
        successes += host.successes;

        while !host.advance(&mut story, Budget::minutes(1).or_steps(100)) {}
        let recording = story.recording().unwrap();
        for (world, steps) in [(&world, 77), (&slow, u32::MAX)] {
            let (mut replay, _) = Story::replay(world, &recording).unwrap();
            while replay.replays_until().is_some() {
                tooling::advance(&mut replay, Budget::minutes(7).or_steps(steps), &mut Onlooker);
            }
            assert_eq!(replay.replay_faults(), [""; 0], "seed {seed}");
            assert!(pages(&replay) == pages(&story), "seed {seed}");
            // The onlooker has even those line up who have no role to take.
            let [one, other] = [&replay, &story].map(|story| String::from_utf8(reloaded(world, story).save()).unwrap());
            assert_eq!(
                one.lines().zip(other.lines()).skip(1).find(|(one, other)| one != other && !one.starts_with("\"flow")),
                None,
                "seed {seed}"
            );
        }
    }
    assert!(successes > 2000, "{successes}");
}
