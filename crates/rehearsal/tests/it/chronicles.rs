//! Values through a story.

use dramaturg_rehearsal::why::{Chronicle, Outcome, Question, Series, SeriesKind};

use crate::{FLAWED, VILLAGE, book};

fn of(source: &str, actor: Option<&str>) -> Chronicle {
    book(source).chronicle(&Question { actor: actor.map(str::to_owned), ..Question::default() }).unwrap()
}

fn named<'a>(chronicle: &'a Chronicle, name: &str) -> &'a Series {
    chronicle.series.iter().find(|series| series.name == name).unwrap()
}

const BELL: &str = r#"world "Bell" { protagonist Ada; time_limit 300 }
var tolls: number
stage Hall { }
actor Ada { location Hall; dont_move_me }
plotpoint toll every 100 { audience everybody; do { adjust tolls by 1; set Ada.Angry = 0.8 } }"#;

#[test]
fn a_value_is_read_after_each_event_before_a_mood_has_relaxed() {
    let (world, ada) = (of(BELL, None), of(BELL, Some("Ada")));
    let tolls = world.ticks.iter().position(|tick| tick.minute == 100).unwrap();
    assert_eq!(named(&world, "tolls").values[tolls - 1..=tolls], [Some(0.0), Some(1.0)]);
    assert_eq!(named(&ada, "Fearful_Angry").values[tolls], Some(0.8));
    assert_eq!(named(&ada, "Sad_Happy").values, [Some(0.0)]);
}

#[test]
fn a_long_story_is_read_at_intervals_and_at_its_last_event() {
    let world = of(&BELL.replace("every 100", "every 1").replace("300", "1000"), None);
    assert!((300..=402).contains(&world.ticks.len()));
    assert_eq!(world.ticks.last().unwrap().minute, 1000);
    assert!(named(&world, "tolls").values.last().unwrap().unwrap() >= 999.0);
}

#[test]
fn a_lie_is_unknown_until_it_is_heard_and_plans_have_their_outcomes() {
    let cole = of(VILLAGE, Some("Cole"));
    let lie = cole.series.iter().find(|series| series.kind == SeriesKind::Belief).unwrap();
    assert_eq!((&*lie.name, lie.values[0], *lie.values.last().unwrap()), ("Ada: steal", None, Some(0.6)));
    assert_eq!(lie.tale.as_ref().unwrap().inventor.as_deref(), Some("Bram"));
    assert_eq!(cole.plans[0].sentence, "vow (Bram)");
    assert!(matches!(cole.plans[0].outcome, Outcome::Performed { .. }));
}

#[test]
fn the_web_has_the_ties_that_are_ever_set() {
    let web = book(FLAWED).web(&Question::default(), "no such thing").unwrap();
    assert_eq!((&*web.measure, &web.actors), ("Liking", &["Ada", "Bram", "Cole"].map(String::from).to_vec()));
    let fondness = web.ties.iter().find(|tie| (tie.from, tie.to) == (1, 0)).unwrap();
    assert_eq!(fondness.values[0], Some(0.5));
    assert!(web.ties.iter().all(|tie| tie.from != 2 && tie.to != 2));
    assert_eq!(
        book(VILLAGE).web(&Question::default(), "perceived Timid_Bold").unwrap().measure,
        "perceived Timid_Bold"
    );
}
