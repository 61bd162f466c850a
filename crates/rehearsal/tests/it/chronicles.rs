//! Values through a story.

use dramaturg_rehearsal::why::{Chronicle, Outcome, Question, Series, SeriesKind, Topic, Web};

use crate::{FLAWED, VILLAGE, book};

fn of(source: &str, actor: Option<&str>) -> Chronicle {
    let book = book(source);
    book.chronicle(&book.record(&Question::default(), None).unwrap(), actor, None).unwrap()
}

fn web(source: &str, measure: &str) -> Web {
    let book = book(source);
    book.web(&book.record(&Question::default(), None).unwrap(), measure, None).unwrap()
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
    let tolls = world.ticks.iter().position(|tick| tick.minute == 100).unwrap() as u32;
    assert_eq!(named(&world, "tolls").steps[..2], [(0, Some(0.0)), (tolls, Some(1.0))]);
    assert_eq!(named(&ada, "Fearful_Angry").steps[1], (tolls, Some(0.8)));
    assert_eq!(named(&ada, "Sad_Happy").steps, [(0, Some(0.0))]);
}

#[test]
fn every_change_in_a_long_story_is_put_down_to_the_event_that_made_it() {
    let book = book(&format!("{}\nplotpoint drip every 1 {{ }}", BELL.replace("300", "10060; idle_limit 20000")));
    let recording = book.record(&Question::default(), None).unwrap();
    let stretches = [Some(0), None].map(|around| book.chronicle(&recording, None, around).unwrap());
    assert_eq!((stretches[0].ticks[0].page, stretches[1].ticks.last().unwrap().minute), (None, 10_060));
    for stretch in &stretches {
        assert!(stretch.ticks[1..].windows(2).all(|pair| pair[0].page.map(|page| page + 1) == pair[1].page));
        let steps = &named(stretch, "tolls").steps;
        assert!(steps.len() > 90);
        for &(tick, _) in steps[1..].iter().step_by(10) {
            let page = Topic::Page(stretch.ticks[tick as usize].page.unwrap());
            assert_eq!(book.explain(&recording, page, None).unwrap().event.unwrap().sentence, "Fate: toll");
        }
    }
}

#[test]
fn a_lie_is_unknown_until_it_is_heard_and_plans_have_their_outcomes() {
    let cole = of(VILLAGE, Some("Cole"));
    let lie = cole.series.iter().find(|series| series.kind == SeriesKind::Belief).unwrap();
    assert_eq!((&*lie.name, lie.steps[0].1, lie.steps[1].1), ("Ada: steal", None, Some(0.6)));
    assert_eq!(lie.tale.as_ref().unwrap().inventor.as_deref(), Some("Bram"));
    assert_eq!(cole.plans[0].sentence, "vow (Bram)");
    assert!(matches!(cole.plans[0].outcome, Outcome::Performed { .. }));
}

#[test]
fn the_web_has_the_ties_that_are_ever_set() {
    assert_eq!(web(VILLAGE, "perceived Timid_Bold").measure, "perceived Timid_Bold");
    let web = web(FLAWED, "no such thing");
    assert_eq!((&*web.measure, &web.actors), ("Liking", &["Ada", "Bram", "Cole"].map(String::from).to_vec()));
    let fondness = web.ties.iter().find(|tie| (tie.from, tie.to) == (1, 0)).unwrap();
    assert_eq!(fondness.steps[0].1, Some(0.5));
    assert!(web.ties.iter().all(|tie| tie.from != 2 && tie.to != 2));
}
