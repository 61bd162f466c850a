//! What a menu shows, and what a pick from it means.

use dramaturg_engine::{Budget, Error, Menu, Step, Story, View};

use crate::properties::load;

const HALL: &str = r#"
world "Hall" { protagonist Nell; turns open }
var gold: number = 10
stage Hall { }
stage Yard { }
actor Ann { location Hall }
actor Bob { location Hall }
actor Nell { location Hall }
verb stab(foe: actor) { }
"#;

fn start(more: &str) -> (Story, Menu) {
    let mut story = Story::new(&load(&format!("{HALL}{more}")), 1);
    let menu = menu(&mut story);
    (story, menu)
}

fn menu(story: &mut Story) -> Menu {
    loop {
        match story.advance(Budget::through(50)) {
            Step::Decision(menu) => return menu,
            Step::Witnessed(_) => {}
            other => panic!("{other:?}"),
        }
    }
}

fn labels(menu: &Menu) -> Vec<&str> {
    menu.entries.iter().map(|entry| entry.label.as_str()).collect()
}

fn pick(story: &mut Story, label: &str) -> Menu {
    let index = labels(&menu(story)).iter().position(|each| *each == label).unwrap();
    story.choose(index).unwrap();
    menu(story)
}

const BUY: &str = "initiative act when me == Nell { option buy when gold >= 10; option stab(Bob) }\nverb buy { }";

#[test]
fn an_entry_that_is_gone_is_refused_and_the_others_keep_their_places() {
    let (mut story, _) = start(BUY);
    story.set("gold", 0.0).unwrap();
    assert_eq!(story.choose(0), Err(Error::MenuChanged));
    story.choose(1).unwrap();
    assert!(matches!(story.advance(Budget::minutes(1)), Step::Witnessed(passage) if passage.text == "You stab Bob."));
}

#[test]
fn a_menu_is_answered_once_unless_the_pick_is_taken_back() {
    let (mut story, _) = start(BUY);
    story.choose(0).unwrap();
    assert_eq!(story.choose(0), Err(Error::MenuChanged));
    assert!(story.back());
    assert_eq!(story.choose(1), Ok(()));
}

#[test]
fn the_last_word_left_is_not_chosen_for_her() {
    let (mut story, _) = start("initiative act when me == Nell { option stab(choose a in here.actors where a != me) }");
    assert_eq!(labels(&pick(&mut story, "Stab …")), ["Ann", "Bob"]);
    story.set("Ann.location", "Yard").unwrap();
    assert_eq!(labels(&menu(&mut story)), ["Stab Bob", "Wait"]);
}

#[test]
fn one_deed_is_offered_once_and_deeds_that_read_alike_are_told_apart() {
    let (_, menu) = start(
        r#"actor Shade { location Yard }
        initiative act when me == Nell {
          option stab(Bob)
          option stab(choose a in actors where a == Bob)
          option lend(Ann); option lend(Bob)
          option draw(1); option draw(2)
          option dawdle
        }
        verb lend(other: actor) { choice "Lend a little" }
        verb draw(card: number) { choice "Draw" }
        verb dawdle { choice "Wait" }"#,
    );
    let expected = ["Stab Bob", "Lend a little (Ann)", "Lend a little (Bob)", "Draw", "Draw (2)", "Wait (2)", "Wait"];
    assert_eq!(labels(&menu), expected);
    assert_eq!(
        Vec::from_iter(menu.entries.iter().map(|entry| entry.waits)),
        [false, false, false, false, false, false, true]
    );
}

#[test]
fn blanks_are_data_and_a_second_person_is_asked_for_by_her_part() {
    let (mut story, first) = start(
        r#"initiative act when me == Nell { option muse(choose a in actors, choose b in actors) }
        verb muse(hearer: actor, topic: actor) { choice "Say “Well… maybe” to {hearer} of {topic}" }"#,
    );
    assert_eq!(first.entries[0].label_pieces, ["Say “Well… maybe” to ", " of ", ""]);
    assert_eq!(pick(&mut story, &first.entries[0].label).prompt, "Who?");
    let last = pick(&mut story, "Ann");
    assert_eq!((&*last.prompt, last.sentence_pieces.len()), ("Which topic?", 2));
}

#[test]
fn looking_about_costs_her_no_turn_no_reply_and_no_plan() {
    let (mut story, _) = start(
        r#"on once_upon_a_time { do { have Bob do jeer(Nell) } }
        initiative act when me == Nell { option look; option brew }
        verb look { takes 0 }
        verb brew { prepare 3 }
        verb jeer(butt: actor) { role mocked when me == butt { option stab(subject) } }"#,
    );
    for _ in 0..30 {
        assert_eq!(labels(&pick(&mut story, "Look")), ["Stab Bob", "Look", "Brew", "Wait"]);
    }
    assert_eq!(story.minute(), 0);
    assert_eq!(labels(&pick(&mut story, "Brew")), ["Look", "Brew", "Wait"]);
    for label in ["Look", "Wait", "Wait", "Wait"] {
        pick(&mut story, label);
    }
    assert_eq!(story.storybook("Nell").unwrap().last().unwrap().text, "You brew.");
}

#[test]
fn she_has_impressions_of_hidden_traits_only_on_grounds() {
    let (mut story, _) = start(
        "trait Innocent_Guilty hidden\nprop trait Pure_Poisoned hidden
        actor Butler { location Hall; Guilty 0.9 }\nprop wine { location Hall; Poisoned 0.9 }",
    );
    let words = |view: View| -> Vec<String> {
        let cards = view.people.into_iter().chain(view.things);
        cards.flat_map(|card| card.impressions).map(|impression| impression.words).collect()
    };
    story.set("Nell.Familiarity(Butler)", 0.1).unwrap();
    assert_eq!(words(story.view("Nell").unwrap()), [""; 0]);
    story.set("Nell.Familiarity(Butler)", 0.5).unwrap();
    story.set("Nell.perceived(wine.Poisoned)", 0.2).unwrap();
    assert_eq!(words(story.view("Nell").unwrap()), ["quite guilty", "slightly poisoned"]);
}

#[test]
fn a_broken_promise_stays_in_her_view() {
    let (mut story, _) = start("on once_upon_a_time { do { promise Bob does stab(Ann) to Nell within 1 } }");
    assert_eq!(story.view("Nell").unwrap().broken_promises, []);
    pick(&mut story, "Wait");
    pick(&mut story, "Wait");
    let view = story.view("Nell").unwrap();
    assert_eq!((view.promises.len(), &*view.broken_promises[0].text), (0, "Bob had promised you to stab Ann."));
}

#[test]
fn a_choose_asks_its_own_question() {
    let (mut story, _) = start(
        r#"initiative gossip when me == Nell {
             option tell(choose a in [Ann, Bob] ask "Whom do you tell?", choose b in [Ann, Bob] ask "What of, to {a}?")
           }
           verb tell(hearer: actor, topic: actor) { choice "Tell" }"#,
    );
    assert_eq!(pick(&mut story, "Tell").prompt, "Whom do you tell?");
    assert_eq!(pick(&mut story, "Bob").prompt, "What of, to Bob?");
}
