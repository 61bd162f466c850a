//! A world that is read in a translation.

use dramaturg_compiler::{Source, compile_translated, translation};
use dramaturg_engine::{Budget, Error, Menu, Step, Story, World, tooling};

use crate::wording::{marked, passages};

const GATE: &str = r#"
world "The Gate" { protagonist Ann; turns open }
trait Spoor: text
stage Yard { about "Cobbles." }
actor Ann { male false; location Yard }
actor Bo { location Yard; Spoor "boot marks"; Angry 0.9 }
prop key { location Yard }
var note: text
fn thing(item: prop): text = if viewer.knows(item) then "the {item}" else "something"
on once_upon_a_time {
  text "{Bo} {show/shows} {Ann} {thing(key)}. {Yard.about} {Bo.Spoor}."
  do { set note = "{Bo} was *here*" }
}
initiative idle when me == Ann { option read; option leave }
verb read { choice "Read"; text "It says {note}." }
verb leave { choice "Leave"; text "{subject} {go/goes} with {[Bo, Ann]}."; do { if Bo.Spoor == "boot marks" { end "gone" } } }
"#;

const GERMAN: &[(&str, &str)] = &[
    ("The Gate", "Das Tor"),
    ("Yard", "der Hof {forms: he}"),
    ("Cobbles.", "Pflaster."),
    ("key", "der Schlüssel {forms: he|accusative=den Schlüssel}"),
    ("boot marks", "Stiefelspuren"),
    ("the {item}", "{item}"),
    (
        "{Bo} {show/shows} {Ann} {thing(key)}. {Yard.about} {Bo.Spoor}.",
        "{Bo} zeigt {Ann as dative} {thing(key) as accusative}; {key.they} liegt {Yard: he=im|other=in der} Hof. {Yard.about} {Bo.Spoor}.",
    ),
    ("{Bo} was *here*", "{Bo} war *hier*"),
    ("It says {note}.", "Da steht: {note}."),
    ("Read", "los"),
    ("Leave", "los"),
    ("gone", "fort"),
];

fn translated(source: &str, language: &str, pairs: &[(&str, &str)]) -> World {
    let sources = [Source { name: "world.drama".to_owned(), text: source.to_owned() }];
    let mut wanted = translation::script(&sources, &|_| true).unwrap().wanted(language, false);
    for (original, translation) in pairs {
        let entry =
            wanted.iter_mut().find(|each| each.text == *original).unwrap_or_else(|| panic!("no entry for {original}"));
        (entry.suggestion, entry.is_supplied) = ((*translation).to_owned(), false);
    }
    let empty = Source { name: format!("{language}.po"), text: String::new() };
    let catalogue = Source { text: translation::update(&empty, "", language, &wanted).unwrap().0, ..empty };
    let compiled = compile_translated(&sources, &[catalogue], &|_| true);
    tooling::load(compiled.world.unwrap_or_else(|| panic!("{:#?}", compiled.diagnostics)))
}

fn next_menu(story: &mut Story) -> Menu {
    (0..50)
        .find_map(|_| if let Step::Decision(menu) = story.advance(Budget::minutes(5)) { Some(menu) } else { None })
        .unwrap()
}

fn last_read(story: &Story) -> String {
    marked(story.storybook("Ann").unwrap().last().unwrap())
}

#[test]
fn the_language_changes_in_mid_story_and_a_save_goes_on_in_any() {
    let world = translated(GATE, "de", GERMAN);
    let mut story = Story::new(&world, 1);
    next_menu(&mut story);
    assert_eq!(last_read(&story), "Bo shows you the key. Cobbles. Boot marks.");
    let (loaded, _) = Story::load(&world.in_language("de").unwrap(), &story.save()).unwrap();
    story.set_language("de_AT.UTF-8").unwrap();
    for mut story in [loaded, story] {
        assert_eq!(last_read(&story), "Bo zeigt dir den Schlüssel; er liegt im Hof. Pflaster. Stiefelspuren.");
        assert_eq!(
            (story.world().title(), story.storybook("Ann").unwrap()[0].stage.as_deref()),
            ("Das Tor", Some("der Hof"))
        );
        let bo = &story.view("Ann").unwrap().people[0];
        assert_eq!((bo.mood.as_deref(), bo.mood_id.as_deref()), (Some("wütend"), Some("Angry")));
        let menu = next_menu(&mut story);
        assert_eq!(Vec::from_iter(menu.entries.iter().map(|entry| &entry.label)), ["Los", "Los (2)", "Warten"]);
        story.choose(0).unwrap();
        next_menu(&mut story);
        assert_eq!(last_read(&story), "Da steht: Bo war _hier_.");
        assert_eq!(story.get("note").unwrap(), "Bo was *here*".into());
    }
}

#[test]
fn a_menu_can_be_answered_in_another_language_than_it_was_given_in() {
    let mut story = Story::new(&translated(GATE, "de", GERMAN), 1);
    next_menu(&mut story);
    story.set("Bo.Happy", 0.1).unwrap();
    story.set_language("de").unwrap();
    story.choose(1).unwrap();
    let ending = (0..9)
        .find_map(|_| if let Step::Ended(ending) = story.advance(Budget::minutes(5)) { Some(ending) } else { None });
    assert_eq!(
        ending.map(|ending| (ending.reason, ending.caption)),
        Some(("gone".to_owned(), Some("fort".to_owned())))
    );
    // It has no translation, so its "you" and its "and" are the original's too.
    assert_eq!(last_read(&story), "You go with Bo and you.");
}

#[test]
fn a_language_that_the_world_lacks_is_refused_by_name() {
    let world = translated(GATE, "he", &[]);
    assert_eq!(
        world.in_language("de").err(),
        Some(Error::Invalid("the world is not in the language `de`; it has en, he".into()))
    );
    assert_eq!([&world, &world.in_language("HE").unwrap()].map(World::is_right_to_left), [false, true]);
}

#[test]
fn a_translation_shares_its_originals_random_numbers_and_cannot_stop_the_story() {
    let source = r#"world "W" { protagonist A }; actor A { }
        fn more(t: text): text = "{t}{t}{t}{t}{t}{t}{t}{t}{t}{t}"
        on once_upon_a_time { text "a {floor(unbound(random()) * 1e6)}" }
        plotpoint later at 1 { text "Short." }"#;
    let pairs = [
        ("a {floor(unbound(random()) * 1e6)}", "{if chance(0)}{end}b {floor(unbound(random()) * 1e6)}"),
        ("Short.", "{more(more(more(more(more(more(A.name))))))}"),
    ];
    let world = translated(source, "de", &pairs);
    let (english, german) = (passages(&world, 2), passages(&world.in_language("de").unwrap(), 2));
    assert_eq!(german[0].text, english[0].text.replace('a', "b"));
    assert_eq!(german[1].text, "Short.");
}

#[test]
fn a_world_in_another_language_translates_the_engine_and_its_libraries() {
    let source = r#"use mud
        world "W" { protagonist A; language "pl" }; stage S { }; actor A { location S }
        on once_upon_a_time { text "{A as dative}!"; do { have A do inventory } }"#;
    let pairs = [
        ("you {forms: their=your|themself=yourself}", "ty {forms: dative=tobie}"),
        ("Your hands are empty, and so are your pockets.", "Nic nie masz."),
    ];
    let read = passages(&translated(source, "pl", &pairs), 2);
    assert_eq!([&read[0].text, &read[1].text], ["Tobie!", "Nic nie masz."]);
}
