//! What holds of every story.

use std::convert::identity;

use dramaturg_engine::tooling::{self, Note, Observer, Probe, TRUE};
use dramaturg_engine::{Budget, Phase, Step, Story, Subscription, Value, World};
use dramaturg_world::{Place, Property, Rules, TraitSort, Type, bnumber};

use super::host::{Host, assert_same_story};
use super::{Generator, for_worlds};

fn told(world: &World, seed: u64) -> Vec<String> {
    let mut host = Host::new(seed);
    let mut story = host.start(world, seed);
    host.play(&mut story, 300, |_, _| {});
    host.log
}

#[test]
fn no_story_panics_and_a_restart_tells_it_again() {
    let mut pages = 0;
    for_worlds(30, identity, |seed, world| {
        let world = tooling::load(world);
        let mut story = Host::plain(0).start(&world, 0);
        Host::plain(0).play(&mut story, 100, |_, _| {});
        pages += story.page_count();
        story.restart(seed);
        let (mut again, mut afresh) = (Host::plain(seed), Host::plain(seed));
        again.play(&mut story, 100, |_, _| {});
        let mut story = afresh.start(&world, seed);
        afresh.play(&mut story, 100, |_, _| {});
        assert_same_story(&again.log, &afresh.log);
    });
    assert!(pages > 600, "too little happens in the generated worlds: {pages} pages");
}

#[test]
fn the_optimised_and_the_unoptimised_world_tell_the_same_story() {
    for_worlds(30, identity, |seed, world| {
        assert_same_story(&told(&tooling::load(world.clone()), seed), &told(&tooling::load_unoptimised(world), seed));
    });
}

#[test]
fn a_compiled_world_is_the_world_that_was_compiled() {
    for_worlds(30, identity, |seed, world| {
        let loaded = World::from_bytes(&tooling::load(world.clone()).to_bytes()).unwrap();
        assert!(*tooling::storyworld(&loaded) == world);
        super::keep_as_seed(&format!("compiled/{seed}"), || loaded.to_bytes());
    });
}

/// Every path to a bnumber.
fn bnumber_paths(world: &World) -> Vec<String> {
    let declared = tooling::storyworld(world);
    let variables = declared.variables.iter().filter(|each| each.ty == Type::BNumber);
    let mut paths: Vec<String> = variables.map(|each| each.name.id.clone()).collect();
    let mut qualities = Vec::new();
    for each in declared.traits.iter().filter(|each| each.is_plain()) {
        let owners: Vec<&str> = match each.sort {
            TraitSort::Actor | TraitSort::Mood => world.actors().collect(),
            TraitSort::Prop => world.props().collect(),
            TraitSort::Stage => world.stages().collect(),
        };
        qualities.extend(owners.iter().map(|owner| format!("{owner}.{}", each.name.id)));
    }
    for (one, other) in world.actors().flat_map(|one| world.actors().map(move |other| (one, other))) {
        paths.push(format!("{one}.Familiarity({other})"));
        qualities.push(format!("{one}.Liking({other})"));
    }
    for (eye, quality) in world.actors().flat_map(|eye| qualities.iter().map(move |quality| (eye, quality))) {
        paths.extend(["perceived", "confidence"].map(|lens| format!("{eye}.{lens}({quality})")));
    }
    [paths, qualities].concat()
}

#[test]
fn bnumbers_stay_in_range() {
    for_worlds(20, identity, |seed, world| {
        let (world, mut host) = (tooling::load(world), Host::new(seed));
        let (paths, mut story, mut calls) = (bnumber_paths(&world), host.start(&world, seed), 0);
        host.play(&mut story, 300, |_, story| {
            calls += 1;
            for path in paths.iter().skip(calls % 20).step_by(20) {
                match story.get(path).unwrap() {
                    Value::Number(value) => assert!((value as f32).abs() <= bnumber::MAX, "{path} is {value}"),
                    other => assert_eq!(other, Value::None),
                }
            }
        });
    });
}

#[derive(Default)]
struct RollCall {
    /// How many events there were while someone was inactive.
    telling_events: usize,
}

impl Observer for RollCall {
    const WANTS_EVERY_REACTOR: bool = true;

    fn note(&mut self, note: Note, probe: &mut Probe) {
        let is_active = |actor| probe.read(&Place::Property(Property::Active), &[actor]) == TRUE;
        match note {
            Note::Happened { page, .. } => {
                let event = probe.event(page).unwrap();
                // Once an action is committed nothing stops it, not even what its `during` blocks do.
                let is_committed = !probe.world().verbs[event.verb as usize].during.is_empty();
                assert!(is_active(event.subject) || is_committed, "the subject of page {page}");
                assert!(
                    probe.actors().filter(|&actor| probe.witnessed(actor, page)).all(is_active),
                    "a witness of page {page}"
                );
                self.telling_events += usize::from(!(0..probe.world().actors.len() as u64).all(is_active));
            }
            // The classic rules have a subject react to his own deed, whatever it has done to him.
            Note::Reacts { actor, event }
                if probe.world().rules == Rules::Standard || probe.event(event).unwrap().subject != actor =>
            {
                assert!(is_active(actor) || actor == tooling::FATE, "a reactor to {event}");
            }
            Note::Idles { actor } => assert!(is_active(actor)),
            _ => {}
        }
    }
}

#[test]
fn the_inactive_never_act_or_witness() {
    let mut roll_call = RollCall::default();
    for_worlds(30, identity, |seed, world| {
        let mut host = Host::plain(seed);
        let mut story = host.start(&tooling::load(world), seed);
        for _ in 0..300 {
            let step = tooling::advance(&mut story, Budget::minutes(1).or_events(1), &mut roll_call);
            host.answer(&mut story, &step);
        }
    });
    assert!(roll_call.telling_events > 100);
}

/// All of the story's state that an action could have changed.
fn traces(story: &Story) -> Vec<serde_json::Value> {
    let mut saved: serde_json::Value = serde_json::from_slice(&story.save()).unwrap();
    // One who is kept from leaving gives up on where he was going.
    saved["story"]["actors"].as_array_mut().unwrap().iter_mut().for_each(|actor| drop(actor["target_stage"].take()));
    let parts = [
        "ended",
        "variables",
        "actors",
        "props",
        "stages",
        "qualities",
        "pages",
        "hearings",
        "promises",
        "time_alarms",
        "meeting_alarms",
    ];
    parts.iter().map(|part| saved["story"][part].clone()).collect()
}

#[test]
fn a_prevented_action_leaves_no_trace() {
    let mut prevented = 0;
    for_worlds(15, Generator::with_pure_objections, |seed, world| {
        let mut host = Host::plain(seed);
        let mut story = host.start(&tooling::load(world), seed);
        story.subscribe(&Subscription::all().phase(Phase::Pending)).unwrap();
        let mut before = story.clone();
        for _ in 0..300 {
            let step = story.advance(Budget::minutes(1).or_events(1));
            match &step {
                Step::Notice(notice) if notice.phase == Phase::Pending => before = story.clone(),
                Step::Notice(_) => {
                    assert_eq!(traces(&before), traces(&story));
                    prevented += 1;
                }
                _ => {}
            }
            host.answer(&mut story, &step);
        }
    });
    assert!(prevented > 20);
}

#[test]
fn one_who_drops_out_during_the_pending_notice_does_not_act() {
    let events_with = |objection: &str| {
        let world = super::load(&format!(
            r#"world "Out" {{ protagonist Ann; time_limit 1 }}
            stage Hall {{ }}; actor Ann {{ location Hall }}; actor Bob {{ location Hall }}; actor Cy {{ location Hall }}
            on once_upon_a_time {{ do {{ have Bob do wave }} }}
            verb wave {{ before when me == Cy {{ {objection} }} }}"#
        ));
        let mut story = Story::new(&world, 1);
        Host::plain(1).play(&mut story, 20, |_, _| {});
        let pages = (1..story.page_count() - 1).map(|page| story.page(page).unwrap());
        Vec::from_iter(pages.map(|page| format!("{} {}", page.subject, page.verb)))
    };
    assert_eq!(events_with("set Ann.active = false"), ["Bob wave"]);
    assert!(events_with("set Bob.active = false").is_empty());
    assert_eq!(events_with("set me.active = false; prevent"), ["Fate prevent"]);
}

#[test]
fn a_choice_reads_its_words_through_any_function() {
    let world = super::compile(
        r#"world "Menu" { protagonist Ann }
        stage Hall { }; actor Ann { location Hall }; actor Bob { location Hall }
        fn addressee(): actor = whom
        fn doer(of: event): actor = of.subject
        initiative idle { option greet(Bob) }
        verb greet(whom: actor) { choice "Greet {addressee()} {doer(event)}" }"#,
    );
    for world in [tooling::load(world.clone()), tooling::load_unoptimised(world)] {
        let Step::Decision(menu) = Story::new(&world, 1).advance(Budget::minutes(1)) else { panic!("no menu") };
        assert_eq!(menu.entries[0].label, "Greet Bob …");
    }
}
