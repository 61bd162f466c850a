//! What she picked is what happens, however the host changes the story around her menus.

use dramaturg_engine::{Budget, Entry, Error, Menu, Step, Story, tooling};

use super::dice::Dice;
use super::host::Host;
use super::{for_worlds, load};

const SHOP: &str = r#"
world "Shop" { protagonist Nell; turns open }
var gold: number = 10
var price: number = 10
stage Hall { }
stage Yard { }
actor Ann { location Hall; dont_move_me }
actor Bob { location Hall; dont_move_me }
actor Cy { location Yard; dont_move_me }
actor Nell { location Hall }
prop cup { owner Nell; carried }
prop pen { owner Nell; carried }
initiative trade when me == Nell and gold >= price { option buy(price) }
initiative mingle when me == Nell {
  let others = each a in here.actors where a != me
  option stab(choose a in others)
  option show(choose a in others, choose p in props where p.owner == me)
  option greet(Ann) when Ann in others
  option greet(choose a in others)
  option dub(choose a in others, ask "Name?" otherwise "Kid")
}
verb buy(cost: number) { choice "buy {cost}"; text "buy {cost}" }
verb stab(foe: actor) { choice "stab {foe}"; text "stab {foe}" }
verb show(other: actor, item: prop) { choice "show {other} {item}"; text "show {other} {item}" }
verb greet(other: actor) { choice "greet {other}"; text "greet {other}" }
verb dub(other: actor, called: text) { choice "dub {other} {called}"; text "dub {other} {called}" }
"#;

fn meddle(story: &mut Story, dice: &mut Dice) {
    while dice.percent(35) {
        match dice.below(4) {
            0 => story.set(dice.pick(&["gold", "price"]), dice.pick(&[0.0, 5.0, 10.0])),
            1 => story.set(dice.pick(&["cup.owner", "pen.owner"]), dice.pick(&["Nell", "Nell", "Cy"])),
            2 => story.set("Nell.location", dice.pick(&["Hall", "Yard"])),
            _ => {
                let actor = dice.pick(&["Ann", "Bob", "Cy"]);
                story.set(&format!("{actor}.dont_move_me"), false).unwrap();
                story.set(&format!("{actor}.location"), dice.pick(&["Hall", "Yard"])).unwrap();
                story.set(&format!("{actor}.dont_move_me"), true)
            }
        }
        .unwrap();
    }
}

#[test]
fn she_does_only_the_sentence_that_she_was_shown() {
    let world = load(SHOP);
    let (mut deeds, mut refusals) = (0, 0);
    for seed in 0..40 {
        let (mut story, mut dice) = (Story::new(&world, seed), Dice::new(seed));
        let mut picked: Option<Entry> = None;
        for _ in 0..100 {
            match story.advance(Budget::minutes(1)) {
                Step::Witnessed(passage) => {
                    let entry = picked.take().filter(|entry| entry.completes).expect("a deed that she did not pick");
                    assert_eq!(passage.text, entry.sentence, "seed {seed}");
                    deeds += 1;
                }
                Step::Decision(menu) => {
                    assert_distinct(&menu);
                    let present = story.glance("Nell").unwrap().people;
                    for absent in ["Ann", "Bob", "Cy"].iter().filter(|&&id| present.iter().all(|card| card.id != id)) {
                        assert!(menu.entries.iter().all(|entry| !entry.sentence.contains(absent)), "seed {seed}");
                    }
                    meddle(&mut story, &mut dice);
                    let index = dice.below(menu.entries.len());
                    picked = match story.choose(index) {
                        Ok(()) => Some(menu.entries[index].clone()),
                        Err(error) => {
                            assert_eq!(error, Error::MenuChanged);
                            refusals += 1;
                            None
                        }
                    };
                    meddle(&mut story, &mut dice);
                    if dice.percent(20) {
                        story = Story::load(&world, &story.save()).unwrap().0;
                    }
                }
                _ => {}
            }
        }
    }
    assert!(deeds > 300 && refusals > 50, "{deeds} deeds and {refusals} refusals");
}

fn assert_distinct(menu: &Menu) {
    for (at, entry) in menu.entries.iter().enumerate() {
        assert!(menu.entries[..at].iter().all(|earlier| earlier.label != entry.label), "{menu:#?}");
        assert_eq!(entry.label_pieces.join("…"), entry.label);
    }
}

#[test]
fn no_two_entries_read_alike_in_any_world() {
    let mut menus = 0;
    for_worlds(
        30,
        |generator| generator,
        |seed, world| {
            let (mut story, mut host) = (Story::new(&tooling::load(world), seed), Host::plain(seed));
            for _ in 0..100 {
                let step = story.advance(Budget::minutes(1));
                if let Step::Decision(menu) = &step {
                    assert_distinct(menu);
                    menus += 1;
                }
                host.answer(&mut story, &step);
            }
        },
    );
    assert!(menus > 100);
}
