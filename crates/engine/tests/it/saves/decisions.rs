//! A pending choice never resumes as the wrong option.

use dramaturg_engine::{Menu, Story};

use super::{carry, edited, events, play_through};
use crate::properties::load;

const TO_BOB: &str = "option give(choose p in props, Bob)";
const TO_CY: &str = "option give(choose p in props, Cy)";

const GIFTS: &str = r#"
world "Gifts" { protagonist Ann }
stage Hall { }
actor Ann { location Hall }; actor Bob { location Hall }; actor Cy { location Hall }
prop ring { }; prop coin { }; prop key { }
on once_upon_a_time {
  role giver when me == Ann {
    let friend = Bob
    option greet(friend)
    option give(choose p in props, Bob)
    option give(choose p in props, Cy)
  }
}
verb greet(whom: actor) { }
verb give(gift: prop, taker: actor) { }
"#;

const ASKED_AGAIN: &str = "what `Ann` had picked is no longer on offer, and will be asked again";

/// Makes these picks, saves, and goes on in the edited world until a menu or the end of minute 1.
fn resumed(picks: &[usize], edits: &[(&str, &str)]) -> (Vec<String>, Option<Menu>, Vec<String>) {
    let mut story = Story::new(&load(GIFTS), 1);
    play_through(&mut story, 1).unwrap();
    for &pick in picks {
        play_through(&mut story, 1).unwrap();
        story.choose(pick).unwrap();
    }
    let (mut story, losses) = carry(&story, &edited(GIFTS, edits));
    let menu = play_through(&mut story, 1);
    (losses, menu, events(&story, 1))
}

fn labels(menu: Option<Menu>) -> Vec<String> {
    menu.unwrap().entries.into_iter().map(|entry| entry.label).collect()
}

#[test]
fn picks_follow_their_option_and_their_word_wherever_those_move() {
    let edits = [
        ("option greet(friend)", "option nothing; option greet(Cy); option greet(friend)"),
        ("prop ring { }; prop coin { }", "prop coin { }; prop axe { }; prop ring { }"),
        ("role giver", "role other when me == Bob { }\nrole donor was giver"),
    ];
    assert_eq!(resumed(&[2, 1], &edits), (vec![], None, vec!["1 Ann give(coin, Cy)".to_owned()]));
    let (_, menu, _) = resumed(&[2], &edits);
    assert_eq!(menu.unwrap().sentence, "Give … Cy");
}

#[test]
fn she_is_asked_again_if_her_picks_would_now_mean_something_else() {
    let swapped = [(TO_BOB, "SWAP"), (TO_CY, TO_BOB), ("SWAP", TO_CY)];
    type Edits<'a> = &'a [(&'a str, &'a str)];
    let cases: [(&[usize], Edits); 6] = [
        (&[1], &swapped),
        (&[1, 0], &swapped),
        (&[0], &[("greet(friend)", "greet(Cy)")]),
        (&[2], &[(TO_CY, "")]),
        (&[2], &[(TO_CY, "option give(choose p in props, Cy) when false")]),
        (&[1, 0], &[("p in props, Bob", "p in [coin, key], Bob")]),
    ];
    for (picks, edits) in cases {
        let (losses, menu, events) = resumed(picks, edits);
        assert_eq!(losses, [ASKED_AGAIN], "{edits:?}");
        assert!(events.is_empty() && !menu.unwrap().can_go_back, "{edits:?}");
    }
}

#[test]
fn a_let_keeps_its_value_and_a_new_one_is_worked_out() {
    let edits =
        [("let friend = Bob", "let rival = Cy; let friend = Ann"), (TO_BOB, "option greet(rival)"), (TO_CY, "")];
    assert_eq!(labels(resumed(&[], &edits).1), ["Greet Bob", "Greet Cy"]);
}

#[test]
fn a_decision_goes_with_its_role() {
    let (losses, menu, events) = resumed(&[1], &[("role giver", "role other")]);
    assert_eq!(losses, ["the role `giver` no longer exists", "the decision that `Ann` was making was dropped"]);
    assert!(menu.is_none() && events.is_empty());
}

#[test]
fn a_player_whose_actor_is_gone_goes_on_as_the_protagonist() {
    let turn = ("verb greet", "initiative idle { option greet(me) { inclination -0.5 } }\nverb greet");
    let (losses, menu, _) = resumed(&[], &[("Ann", "Eve"), turn]);
    assert_eq!(losses, ["the actor `Ann` no longer exists", "the storybook of `Ann` was dropped"]);
    assert_eq!(menu.unwrap().actor, "Eve");
}
