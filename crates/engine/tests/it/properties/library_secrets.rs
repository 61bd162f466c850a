//! In worlds that use the libraries, a player's menus and passages hold nothing that her actor does not know.

use dramaturg_engine::{Budget, Menu, MenuKind, Step, Story, Value, World};

use super::dice::Dice;

/// What Nell starts out unaware of.
const UNKNOWN: [&str; 5] = ["Spider", "Shadow", "Lair", "garrotte", "locket"];

/// The stagehand acts just before Nell in every minute. What he does then depends on `trial`.
const WORLD: &str = r#"
world "Secrets" { protagonist Nell; turns open; time_limit 150 }

stage Hall { exit north Yard; exit east Lair }
stage Yard { at 0, 1; exit south Hall; exit north Field }
stage Field { at 0, 2; exit south Yard }
stage Lair { at 1, 0; exit west Hall; door_open false; DOOR }
stage Wings { at 50, 50 }

actor Ann { location Hall; Chatty 0.7; False 0.6; Affection Nell -0.2; Affection Bob -0.5; Affection Spider -0.6 }
actor Bob { location Hall; Volatile 0.6; Affection Ann -0.4; Affection Nell 0.5 }
actor Cy { location Yard; Honest 0.5; Affection Nell -0.3; Affection Bob 0.5 }
actor Spider { location Wings; dont_move_me; Affection Nell -0.9; Affection Ann -0.9 }
actor Shadow { location Hall; spying_on Nell; Affection Bob 0.9 }
actor Stagehand { location Wings; dont_move_me }
actor Dee { location Hall; dont_move_me; Affection Nell 0.2 }
actor Nell { male false; location Hall; Affection Bob 0.4; unaware_of Spider, Shadow, Lair, garrotte, locket }

prop garrotte { owner Shadow; carried }
prop cloak { owner Shadow; carried }
prop locket { owner Nell; carried; visible false }
prop purse { owner Ann; carried; visible false }
prop pear { owner Bob; carried }
prop lamp { location Hall }

words sort { no_trial, control, all_secrets, all_but_faces }
var trial: sort = no_trial

on once_upon_a_time { do { have Stagehand do shift } }

verb shift {
  audience under_the_hood
  do {
    have subject do shift
    if trial == control { have Dee do muse }
    if trial in [all_secrets, all_but_faces] { have Dee do curse(Nell); change_secrets() }
    set trial = no_trial
  }
}

verb muse { audience mental_state }
verb curse(victim: actor) { tags hostile; audience mental_state; present nobody; importance 0.5 }
verb pay(creditor: actor) { choice "Pay {creditor}"; worth 0.5 when me == creditor }

fn change_secrets() {
  for a in actors where a != Nell and a != Stagehand {
    let is_here = a in Nell.location.actors
    set a.Honest = random()
    set a.Chatty = random()
    set a.Volatile = -1  // so that what he hears leaves his mood, which she can see, as it was
    promise a does pay(Nell) to Stagehand within 30
    if not is_here { move a to if a.location == Field then Wings else if Nell.location == Field then Yard else Field }
    // How a hearer takes a remark shows in his face.
    if not is_here or trial == all_secrets {
      for b in actors where b != a {
        set a.Affection(b) = random()
        set a.Trust(b) = random()
        set a.Dominance(b) = random()
      }
      for e in history where e.verb is newsworthy {
        if chance(0.5) { reveal e to a from e.subject } else { reveal e to a }
      }
      set a.knows(locket) = false
      set a.knows(pear) = is_here
    }
  }
  set purse.owner = Bob
  if Nell.location == Hall { set Field.door_open = false }
}
"#;

fn world_with(libraries: &str) -> World {
    let door = if libraries.contains("mud") { "Has_Door; Door_Key garrotte" } else { "" };
    super::load(&format!("use {libraries}\n{}", WORLD.replace("DOOR", door)))
}

/// Plays to her next menu, and gives what she read on the way.
fn next_menu(story: &mut Story) -> (Vec<String>, Option<Menu>) {
    let mut read = Vec::new();
    loop {
        match story.advance(Budget::minutes(1)) {
            Step::Witnessed(passage) => read.push(passage.text),
            Step::Decision(menu) => return (read, Some(menu)),
            Step::Ended(_) => return (read, None),
            Step::Failed(runaway) => panic!("{runaway}"),
            _ => {}
        }
    }
}

/// Every entry of a turn's menu, each followed through its words to the passage that tells of it.
fn explore(story: &Story, menu: &Menu, dice: &mut Dice, with_passages: bool) -> Vec<String> {
    let mut seen = vec![format!("{menu:?}")];
    for first in (0..menu.entries.len()).filter(|&at| menu.entries[at].verb.is_some()) {
        let (mut story, mut menu, mut pick) = (story.clone(), menu.clone(), first);
        story.advance(Budget::minutes(1));
        loop {
            story.choose(pick).unwrap();
            let is_whole = menu.entries[pick].completes;
            match story.advance(Budget::minutes(1).or_events(1)) {
                Step::Decision(next) if !is_whole => menu = next,
                Step::Witnessed(passage) if with_passages && passage.subject.as_deref() == Some("Nell") => {
                    break seen.push(passage.text);
                }
                _ => break,
            }
            seen.push(format!("{menu:?}"));
            pick = dice.below(menu.entries.len());
        }
    }
    seen
}

/// What she can be shown at her next turn, once the stagehand has held this trial.
fn shown_after(story: &Story, trial: &str, seed: u64, with_passages: bool) -> Vec<String> {
    let mut story = story.clone();
    story.set("trial", trial).unwrap();
    match next_menu(&mut story) {
        (_, Some(menu)) if menu.kind == MenuKind::Turn && story.minute() > 0 => {
            explore(&story, &menu, &mut Dice::new(seed), with_passages)
        }
        _ => Vec::new(),
    }
}

fn assert_names_only_the_known(story: &Story, shown: &[String]) {
    for name in UNKNOWN.iter().filter(|name| story.get(&format!("Nell.knows({name})")).unwrap() == Value::Bool(false)) {
        assert_eq!(shown.iter().find(|text| text.contains(name)), None, "she is shown {name}");
    }
    assert_eq!(shown.iter().find(|text| text.contains("cloak")), None, "she is shown what a spy carries");
}

fn keeps_secrets(libraries: &str) {
    let world = world_with(libraries);
    for seed in 0..2 {
        let (mut story, mut dice, mut compared) = (Story::new(&world, seed), Dice::new(seed), 0);
        while let (mut shown, Some(menu)) = next_menu(&mut story) {
            shown.push(format!("{menu:?}"));
            assert_names_only_the_known(&story, &shown);
            let waits = menu.kind == MenuKind::Turn && dice.percent(60);
            story.choose(if waits { menu.entries.len() - 1 } else { dice.below(menu.entries.len()) }).unwrap();
            if waits && dice.percent(12) {
                for (trial, with_passages) in [("all_secrets", false), ("all_but_faces", true)] {
                    let [plain, changed] =
                        ["control", trial].map(|trial| shown_after(&story, trial, seed, with_passages));
                    for (plain, changed) in plain.iter().zip(&changed) {
                        assert_eq!(plain, changed, "seed {seed}, minute {}, {trial}", story.minute());
                    }
                    assert_eq!(plain.len(), changed.len());
                    compared += plain.len();
                }
            }
        }
        assert!(compared > 20, "seed {seed} has compared only {compared}");
    }
}

#[test]
fn social_keeps_secrets() {
    keeps_secrets("social");
}

#[test]
fn gossip_keeps_secrets() {
    keeps_secrets("gossip");
}

#[test]
fn deals_keeps_secrets() {
    keeps_secrets("deals");
}

#[test]
fn mud_keeps_secrets() {
    keeps_secrets("mud");
}

#[test]
fn together_they_keep_secrets() {
    keeps_secrets("social, gossip, deals, mud");
}
