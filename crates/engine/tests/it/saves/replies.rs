//! A scene's reply keeps its identity when its world is edited.

use dramaturg_engine::Story;
use dramaturg_world::replies;

use super::{carry, events, play_through};
use crate::properties::{compile, load};

const RUN: &str = r#"reply "Run, now" { text "You run." }"#;
const HIDE: &str = r#"reply "Hide" { do { end "hidden" } }"#;
const WAIT: &str = r#"reply "Say nothing""#;

fn source(replies: &[&str]) -> String {
    let heading = "world \"Raid\" { protagonist Ann }; stage Hall { }; actor Ann { location Hall; dont_move_me }";
    format!("{heading}\nscene raid with Ann {{\n{}\n}}", replies.join("\n"))
}

/// The label that each old reply has now, or `-`. Without `bodies`, as from a save of the first release.
fn followed(old: &[&str], new: &[&str], bodies: bool) -> String {
    let (mut records, now) = (replies::records(&compile(&source(old))), compile(&source(new)));
    records.iter_mut().for_each(|record| record.body = record.body.filter(|_| bodies));
    let found = replies::follow(&records, &now);
    let label = |record: &replies::Record| found.get(&record.id).map_or("-", |id| &now.verbs[id.index()].name.id[5..]);
    records.iter().map(label).collect::<Vec<_>>().join("|")
}

#[test]
fn labels_and_order_are_enough_for_most_edits() {
    let cases: [(&[&str], &str); 8] = [
        (&[WAIT, "reply \"Fight\"", HIDE, RUN], "Run, now|Hide|Say nothing"),
        (&[HIDE, "reply \"Fight\"", "reply \"run now!\"", WAIT], "run now!|Hide|Say nothing"),
        (&[&RUN.replace("Run, now", "Flee"), HIDE, WAIT], "Flee|Hide|Say nothing"),
        (&[HIDE, WAIT, &RUN.replace("Run, now", "Flee")], "Flee|Hide|Say nothing"),
        (&[&RUN.replace("Run, now", "Flee"), HIDE, "reply \"Keep quiet\""], "Flee|Hide|Keep quiet"),
        (
            &["reply \"Say nothing at all\"", HIDE, &RUN.replace("now", "right now")],
            "Run, right now|Hide|Say nothing at all",
        ),
        (&[HIDE, WAIT], "-|Hide|Say nothing"),
        (&["reply \"Run, now\"", "reply \"Flee\" { was \"Run, now\" }", HIDE, WAIT], "Flee|Hide|Say nothing"),
    ];
    for (new, expected) in cases {
        for bodies in [true, false] {
            assert_eq!(followed(&[RUN, HIDE, WAIT], new, bodies), expected, "{new:?} {bodies}");
        }
    }
}

#[test]
fn what_a_reply_says_and_does_settles_the_rest_and_doubt_is_never_a_guess() {
    let (flee, duck) = (RUN.replace("Run, now", "Flee"), HIDE.replace("Hide", "Duck"));
    let (swapped, added) = ([&*duck, &flee], ["reply \"Fight\"", &flee, HIDE]);
    assert_eq!(followed(&[RUN, HIDE], &swapped, true), "Flee|Duck");
    assert_eq!(followed(&[RUN, HIDE], &swapped, false), "-|-");
    assert_eq!(followed(&[RUN, HIDE], &added, true), "Flee|Hide");
    assert_eq!(followed(&[RUN, HIDE], &added, false), "-|Hide");
    assert_eq!(followed(&[RUN, HIDE], &[RUN, "reply \"Fight\" { text \"Ow.\"; do { end } }"], true), "Run, now|-");
    let twin = RUN.replace("You run", "You limp");
    assert_eq!(followed(&[RUN, &twin], &[&twin, RUN], true), "Run, now#2|Run, now");
}

#[test]
fn a_save_keeps_a_reworded_reply_in_its_history_and_in_a_pending_choice() {
    let nested =
        |outer: &str, inner: &str| format!("reply \"{outer}\" {{ {HIDE}; reply \"{inner}\" {{ text \"Ha.\" }} }}");
    let mut story = Story::new(&load(&source(&[RUN, &nested("Talk", "Lie")])), 1);
    for _ in 0..2 {
        play_through(&mut story, 5).unwrap();
        story.choose(1).unwrap();
    }
    let (mut story, losses) = carry(&story, &load(&source(&[&nested("Parley", "Bluff"), "reply \"Fight\"", RUN])));
    assert_eq!(losses, [""; 0]);
    assert!(play_through(&mut story, 5).is_none());
    assert_eq!(events(&story, 2), ["0 Ann Parley()", "0 Ann Bluff()"]);
}
