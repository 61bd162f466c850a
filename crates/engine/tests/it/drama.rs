//! What holds of schemes in every story, and the calls that go with wants, threads and the day.

use dramaturg_engine::tooling::{self, Note, Observer, Outcome, Probe, Reasoning};
use dramaturg_engine::{Budget, Control, Journal, JournalEntry, Step, Story, World};

use crate::properties::{compile, load};
use crate::saves::DRAMA;

/// Plays to the end, and gives the last save. `at_pause` may swap the story for another.
fn play(world: &World, seed: u64, budget: Budget, mut at_pause: impl FnMut(&mut Story)) -> Vec<u8> {
    let mut story = Story::new(world, seed);
    story.set_control("Ada", Control::Auto).unwrap();
    loop {
        match story.advance(budget) {
            Step::Ended(_) => return story.save(),
            Step::Paused => at_pause(&mut story),
            Step::Witnessed(_) => {}
            other => panic!("{other:?}"),
        }
    }
}

fn pages(world: &World, save: &[u8]) -> Vec<dramaturg_engine::Page> {
    let (story, _) = Story::load(world, save).unwrap();
    (0..).map_while(|page| story.page(page)).collect()
}

#[test]
fn a_search_comes_to_the_same_however_it_is_interrupted() {
    let (world, slow) = (load(DRAMA), tooling::load_unoptimised(compile(DRAMA)));
    for seed in 0..12 {
        let straight = pages(&world, &play(&world, seed, Budget::minutes(1000), |_| panic!("it paused")));
        let mut pauses = 0;
        let sliced = play(&world, seed, Budget::minutes(1000).or_steps(300), |story| {
            pauses += 1;
            if pauses % 97 == 0 {
                *story = Story::load(&world, &story.save()).unwrap().0;
            }
        });
        assert!(pauses > 20, "it paused {pauses} times");
        assert_eq!(straight, pages(&world, &sliced), "seed {seed}");
        assert_eq!(straight, pages(&world, &play(&slow, seed, Budget::minutes(1000), |_| {})), "seed {seed}");
    }
}

#[test]
fn a_journal_holds_all_that_a_whole_save_does() {
    let world = load(DRAMA);
    let (mut journal, mut file, mut additions) = (Journal::default(), Vec::new(), 0);
    play(&world, 3, Budget::minutes(1), |story| {
        match journal.record(story) {
            JournalEntry::Whole(bytes) => file = bytes,
            JournalEntry::Append(bytes) => (file, additions) = ([&file[..], &bytes].concat(), additions + 1),
        }
        let reloaded = |save: &[u8]| Story::load(&world, save).unwrap().0.save();
        assert!(reloaded(&file) == reloaded(&story.save()), "minute {}", story.minute());
    });
    assert!(additions > 50);
}

#[derive(Default)]
struct Searches(Vec<(u32, Outcome, u32)>);

impl Observer for Searches {
    fn reasoned(&mut self, reasoning: &Reasoning, probe: &mut Probe) {
        self.0.push((probe.now(), reasoning.outcome, reasoning.imagined));
    }

    fn note(&mut self, _: Note, _: &mut Probe) {}
}

/// The searches in an hour of a world where Bob has one want, and the events that really happen.
fn searches(declarations: &str) -> (Vec<(u32, Outcome, u32)>, u32) {
    let cast =
        "world \"W\" { protagonist Ann }\nstage Hall { }\nactor Ann { location Hall }\nactor Bob { location Hall }\n";
    let (mut story, mut searches) = (Story::new(&load(&[cast, declarations].concat()), 1), Searches::default());
    story.set_control("Ann", Control::Auto).unwrap();
    assert_eq!(tooling::advance(&mut story, Budget::through(59), &mut searches), Step::Paused);
    (searches.0, story.page_count() - 1)
}

#[test]
fn a_hopeless_want_costs_a_bounded_amount_and_rests() {
    let (searches, events) = searches(
        "var total: number\nvar done: bool\nverb add(n: number) { do { set total = 7 * total + n } }
         want more when me == Bob { until done; inclination 0.9; option add(choose n in [1, 2, 3, 4, 5, 6]) }",
    );
    assert_eq!((searches, events), (vec![(0, Outcome::GaveUp, 1000), (30, Outcome::GaveUp, 1000)], 0));
}

#[test]
fn a_runaway_in_imagination_does_not_stop_the_story() {
    let loops = "for a in quantifiers { ".repeat(9) + "adjust total by 1" + &" }".repeat(9);
    let (searches, events) = searches(&format!(
        "var total: number\nverb churn {{ do {{ {loops} }} }}
         want more when me == Bob {{ until total > 0; inclination 0.9; option churn }}"
    ));
    assert_eq!((searches, events), (vec![(0, Outcome::Runaway, 1), (30, Outcome::Runaway, 1)], 0));
}

#[test]
fn imagining_draws_no_dice_and_sends_no_notice() {
    let idle =
        DRAMA.replace("inclination 0.6\n", "inclination 0.001\n").replace("inclination 0.7\n", "inclination 0.001\n");
    let hopeless = DRAMA.replace("until pearl.owner == me", "until triumphs < 0");
    let told = |source: &str| {
        let world = load(source);
        pages(&world, &play(&world, 5, Budget::minutes(1000), |_| {}))
    };
    assert_eq!(told(&idle), told(&hopeless));
}

#[test]
fn a_player_picks_a_protagonist_and_reads_her_own_wants() {
    let world = load(DRAMA);
    assert_eq!(Vec::from_iter(world.protagonists()), ["Ada", "Ben"]);
    assert_eq!(world.clock(135).as_deref(), Some("00:05"));
    let mut story = Story::new(&world, 1);
    assert_eq!(story.view("Ada").unwrap().wants, ["have the pearl"]);
    assert!(story.set_protagonist("Cyril").is_err());
    story.set_protagonist("Ben").unwrap();
    let menu = std::iter::repeat_with(|| story.advance(Budget::minutes(5))).find_map(|step| match step {
        Step::Decision(menu) => Some(menu),
        _ => None,
    });
    assert_eq!(menu.unwrap().actor, "Ben");
    assert!(story.set_protagonist("Ada").is_err());
    let (mut loaded, _) = Story::load(&world, &story.save()).unwrap();
    assert_eq!((loaded.protagonist(), loaded.view("Ben").unwrap().clock.as_deref()), ("Ben", Some("21:50")));
    loaded.restart(2);
    assert_eq!(loaded.protagonist(), "Ben");
}
