//! What is not a whole save of this world is refused, and what is one opens in any text form.

use dramaturg_engine::{Control, Error, Step, Story, World};
use serde_json::{Value, json};

use super::{CLASSIC, STANDARD, edited, play_through};
use crate::properties::load;

fn saved(world: &World) -> String {
    let mut story = Story::new(world, 1);
    story.set_control("Ilse", Control::Random).unwrap();
    play_through(&mut story, 9);
    String::from_utf8(story.save()).unwrap()
}

/// A save of this story, with the right checksum.
pub(super) fn sealed(story: &Value) -> String {
    let story = story.to_string().replace('ë', "\\u00eb").replace(|letter: char| !letter.is_ascii(), "");
    format!("{{\"dramaturg_save\":2,\"checksum\":{},\"story\":{story}}}", crc32fast::hash(story.as_bytes()))
}

#[track_caller]
pub(super) fn refusal(world: &World, save: impl AsRef<[u8]>) -> String {
    match Story::load(world, save.as_ref()) {
        Err(Error::Unreadable(message)) => message,
        other => panic!("{other:?}"),
    }
}

#[test]
fn each_kind_of_stranger_is_named() {
    let world = load(STANDARD);
    let save = saved(&world);
    assert_eq!(refusal(&load(CLASSIC), &save), "the save is of another world: `The Toll House`, not `The Old Ferry`");
    let other_rules = edited(CLASSIC, &[("The Old Ferry", "The Toll House")]);
    assert_eq!(refusal(&other_rules, &save), "the save was made under other rules than the world has now");
    assert_eq!(
        refusal(&world, r#"{"dramaturg_save":3,"all":"new"}"#),
        "the save is in format 3, and this release reads formats up to 2; open it with a newer one"
    );
    assert_eq!(refusal(&world, ""), "this is not a Dramaturg save");
    assert_eq!(refusal(&world, world.to_bytes()), "this is a compiled world, not a save");
    for (old, new) in [("\"minute\":9", "\"minute\":8"), ("pay first", "payfirst")] {
        assert!(save.contains(old));
        assert_eq!(
            refusal(&world, save.replace(old, new)),
            "the save is damaged: it has been changed since it was written"
        );
    }
    for length in (20..save.len() - 2).step_by(197) {
        assert_eq!(refusal(&world, &save[..length]), "the save is damaged: it is cut short");
    }
    assert!(refusal(&world, format!("{{\"dramaturg_save\":1,\"story\":{}", "[".repeat(1_000_000))).contains("damaged"));
}

#[test]
fn a_field_that_a_later_release_has_added_is_not_dropped_in_silence() {
    let world = load(STANDARD);
    let mut story = serde_json::from_str::<Value>(&saved(&world)).unwrap()["story"].take();
    story["actors"][1]["wants"] = json!([]);
    assert!(refusal(&world, sealed(&story)).contains("open it with a newer one"));
}

#[test]
fn a_world_with_an_id_can_change_its_title() {
    let retitled = edited(STANDARD, &[("\"The Toll House\" {", "\"Tolls\" { id \"The Toll House\";")]);
    assert!(Story::load(&retitled, saved(&load(STANDARD)).as_bytes()).is_ok());
}

#[test]
fn a_text_editor_does_it_no_harm() {
    let world = load(STANDARD);
    let save = saved(&world);
    assert!(save.is_ascii() && save.contains("Zo\\u00eb"));
    let forms: [Vec<u8>; 5] = [
        format!("\u{feff}{}", save.replace('\n', "\r\n")).into(),
        save.replace('\n', "\r").into(),
        save.replace('\n', " \n\n\t  ").into(),
        save.trim_end().into(),
        format!("\u{feff}{save}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for form in forms {
        assert_eq!(Story::load(&world, &form).unwrap().0.save(), save.as_bytes());
    }
}

#[test]
fn an_impossible_state_is_refused_whatever_the_checksum() {
    let world = load(STANDARD);
    let story = serde_json::from_str::<Value>(&saved(&world)).unwrap()["story"].take();
    assert!(Story::load(&world, sealed(&story).as_bytes()).is_ok());
    let cases = [
        ("/minute", json!(3), "has happened in the future"),
        ("/minute", json!(4_000_000_000u32), "past the last"),
        ("/pages/2/cause", json!(2), "follows from a later one"),
        ("/pages/3/minute", json!(0), "out of order"),
        ("/pages/1/audience", json!(99), "has no audience"),
        ("/pages/1/deed/words", json!([]), "too few or too many words"),
        ("/audiences/0", json!(["Oren", "Oren"]), "in one list twice"),
        ("/audiences/0", json!(["Fate"]), "Fate is a witness"),
        ("/actors/0/active", json!(false), "Fate is not herself"),
        ("/actors/1/name", json!("Oren"), "lists a name twice"),
        ("/actors/1/location", json!("\u{1b}[2J"), "`\u{fffd}[2J`, which it does not list"),
        ("/actors/1/occupied_until", json!(u32::MAX), "too far in the future"),
        ("/variables/0/1", json!("NaN"), "of no type"),
        ("/variables/3/1", json!("page:999"), "a page that it does not hold"),
        ("/shared/0", json!({"list": ["shared:0"]}), "a value that it does not hold"),
        ("/hearings/0/belief", json!("1.5"), "not a bnumber"),
        ("/numbering", json!([[3, 2], 5]), "numbered out of order"),
        ("/flow/decision", json!(["Fate", {"prevent": {"reason": "none"}}]), "Fate is asked"),
        ("/schedule/standard/next", json!({"picked": {"actor": "Ilse", "menus": 255}}), "a turn that cannot be"),
        ("/unread", json!(["Oren"]), "in no storybook"),
    ];
    for (pointer, value, why) in cases {
        let mut story = story.clone();
        let (parent, key) = pointer.rsplit_once('/').unwrap();
        match (story.pointer_mut(parent).unwrap(), key.parse::<usize>()) {
            (list, Ok(at)) => list[at] = value,
            (fields, Err(_)) => fields[key] = value,
        }
        let message = refusal(&world, sealed(&story));
        assert!(message.starts_with("the save is damaged: ") && message.contains(why), "{pointer}: {message}");
    }
}

#[test]
fn a_story_that_has_idled_for_ever_ends_and_saves_again() {
    let world = load(CLASSIC);
    let start = serde_json::from_slice::<Value>(&Story::new(&world, 1).save()).unwrap()["story"].take();
    for (counter, most) in [("idle", u64::MAX), ("player_idle", u32::MAX.into())] {
        let mut story = start.clone();
        story["schedule"]["classic"][counter] = json!(most);
        let (mut story, _) = Story::load(&world, sealed(&story).as_bytes()).unwrap();
        story.set_control(world.protagonist(), Control::Auto).unwrap();
        play_through(&mut story, 30);
        let (mut story, _) = Story::load(&world, &story.save()).unwrap();
        let step = story.advance(dramaturg_engine::Budget::minutes(1));
        assert!(matches!(&step, Step::Ended(ending) if ending.reason == "inactivity"), "{counter}: {step:?}");
    }
}

#[test]
fn a_story_that_ran_away_stays_stopped() {
    let world = edited(
        STANDARD,
        &[(
            "do { alarm Oren in 9;",
            "do { for a in [cast, cast, cast, cast, cast] { for b in a { set password = \"{password}{password}\" } };",
        )],
    );
    let failure = |story: &mut Story| loop {
        if let Step::Failed(runaway) = story.advance(dramaturg_engine::Budget::minutes(1)) {
            break runaway;
        }
    };
    let mut story = Story::new(&world, 1);
    let runaway = failure(&mut story);
    assert_eq!(failure(&mut Story::load(&world, &story.save()).unwrap().0), runaway);
}
