//! What a game does with a story: menus, control, notices, plans and state.

use dramaturg_engine::{Budget, Control, Deed, Menu, Phase, Step, Story, Subscription, Value};

use crate::properties::load;

const FAIR: &str = r#"
world "Fair" { protagonist Ann }
trait Mean_Kind hidden
trait Height
var gifts: number
stage Green { }
stage Tent { }
kind Still { location Green; dont_move_me }
actor Ann : Still { unaware_of Seer }
actor Bo : Still { Height 0.7; Mean_Kind -0.9; perceives Ann.Mean_Kind 0.5 }
actor Cy : Still { }
actor Seer { location Tent; dont_move_me }
prop Pie { owner Ann; carried }
prop Pear { owner Ann; carried }

plotpoint bell at 1 {
  role giver when me == Ann {
    option give(choose a in [Bo, Cy] where false, Pie)
    option give(choose a in me.location.actors where a != me, choose p in props where plan.to == Bo or p == Pear)
  }
}
verb give(to: actor, gift: prop) {
  tags kind_deed
  choice "Give {to} {gift}"
  do { adjust gifts by 1 }
  role receiver when me == to { option thank; option shrug }
}
verb thank { }
verb shrug { }
"#;

fn next(story: &mut Story) -> Step {
    loop {
        match story.advance(Budget::through(10)) {
            Step::Witnessed(_) => {}
            step => return step,
        }
    }
}

fn menu(story: &mut Story) -> Menu {
    match next(story) {
        Step::Decision(menu) => menu,
        other => panic!("{other:?}"),
    }
}

fn labels(menu: &Menu) -> Vec<&str> {
    menu.entries.iter().map(|entry| entry.label.as_str()).collect()
}

fn last_deed(story: &Story) -> String {
    let page = story.page(story.page_count() - 1).unwrap();
    format!("{} {} {}", page.subject, page.verb, page.words.join(" ")).trim_end().to_owned()
}

/// A story that nobody plays, at minute 0, in which Bo is about to give Cy the pie.
fn unattended() -> Story {
    let mut story = Story::new(&load(&FAIR.replace("at 1", "at 99")), 1);
    story.set_control("Ann", Control::Engine).unwrap();
    story.give_plan(&Deed::new("Bo", "give", ["Cy".into(), "Pie".into()])).unwrap();
    story
}

#[test]
fn a_reply_is_built_word_by_word_from_what_can_be_completed() {
    let mut story = Story::new(&load(FAIR), 1);
    assert_eq!(labels(&menu(&mut story)), ["Give … …"]);
    story.choose(0).unwrap();
    let whom = menu(&mut story);
    assert_eq!(labels(&whom), ["Bo", "Cy"]);
    assert_eq!([whom.entries[0].completes, whom.entries[1].completes], [false, true]);
    assert_eq!(whom.entries[1].sentence, "Give Cy Pear");
    story.choose(0).unwrap();
    assert_eq!(labels(&menu(&mut story)), ["Pie", "Pear"]);
    assert!(story.choose(2).is_err());
    assert!(story.back());
    assert_eq!(menu(&mut story), whom);
}

#[test]
fn any_actor_can_be_a_humans() {
    let mut story = unattended();
    story.set_control("Cy", Control::Human).unwrap();
    let reply = menu(&mut story);
    assert_eq!((reply.actor.as_str(), labels(&reply)), ("Cy", vec!["Thank", "Shrug"]));
    story.choose(1).unwrap();
    assert_eq!(next(&mut story), Step::Paused);
    assert_eq!(last_deed(&story), "Cy shrug");
}

#[test]
fn a_subscriber_hears_three_notices_of_what_it_asked_for() {
    let mut story = unattended();
    story.subscribe(&Subscription::all().tag("kind_deed").stage("Green")).unwrap();
    story.subscribe(&Subscription::all().verb("thank").stage("Tent")).unwrap();
    let mut heard = Vec::new();
    while let Step::Notice(notice) = next(&mut story) {
        heard.push((notice.phase, notice.deed.verb, notice.page, story.get("gifts").unwrap()));
    }
    let give = |phase, page, gifts| (phase, "give".to_owned(), page, Value::Number(gifts));
    assert_eq!(
        heard,
        [give(Phase::Pending, None, 0.0), give(Phase::Committed, None, 0.0), give(Phase::Done, Some(1), 1.0)]
    );
}

#[test]
fn a_veto_cancels_a_pending_action_and_nothing_later() {
    let mut story = unattended();
    assert!(story.veto(None, "Too soon.").is_err());
    story.subscribe(&Subscription::all().verb("give").phase(Phase::Pending)).unwrap();
    assert!(matches!(next(&mut story), Step::Notice(notice) if notice.phase == Phase::Pending));
    story.veto(Some("Ann"), "Mine.").unwrap();
    assert!(matches!(next(&mut story), Step::Notice(notice) if notice.phase == Phase::Cancelled));
    assert_eq!(next(&mut story), Step::Paused);
    assert_eq!(
        (last_deed(&story), story.get("gifts").unwrap()),
        ("Ann prevent Bo give Mine.".into(), Value::Number(0.0))
    );
}

#[test]
fn a_budget_pauses_and_changes_nothing() {
    let (mut whole, mut stepwise) = (unattended(), unattended());
    next(&mut whole);
    let mut pauses = 0;
    while stepwise.minute() < 10 {
        pauses += u32::from(stepwise.advance(Budget::minutes(1).or_events(1)) == Step::Paused);
    }
    assert!(pauses > 10);
    let pages = |story: &Story| (0..story.page_count()).map(|page| story.page(page)).collect::<Vec<_>>();
    assert_eq!(pages(&stepwise), pages(&whole));
}

#[test]
fn state_is_read_and_written_by_path() {
    let mut story = unattended();
    story.set("Bo.Sad", 0.25).unwrap();
    story.set("Pie.owner", "Cy").unwrap();
    assert_eq!(story.get("Bo.Sad_Happy").unwrap(), Value::Number(-0.25));
    assert_eq!(story.get("Pie.owner").unwrap(), "Cy".into());
    assert_eq!(story.get("Bo.perceived(Ann.Kind)").unwrap(), Value::Number(0.5));
    assert!(story.get("Bo.Tall").is_err() && story.set("gifts", "many").is_err());
    assert!(story.give_plan(&Deed::new("Bo", "give", ["Fate".into(), "Pie".into()])).is_err());
}

#[test]
fn a_view_words_impressions_and_leaves_out_strangers() {
    let mut story = unattended();
    story.set("Ann.Familiarity(Bo)", 0.3).unwrap();
    let view = story.view("Ann").unwrap();
    let bo = view.people.iter().find(|card| card.id == "Bo").unwrap();
    assert_eq!(bo.impressions.iter().map(|each| &each.words).collect::<Vec<_>>(), ["quite mean", "Height: very high"]);
    assert!(view.people.iter().all(|card| card.id != "Seer"));
}

#[test]
fn a_classic_preview_does_not_guess_at_a_word_yet_to_be_chosen() {
    let source = r#"
        world "Old" { protagonist Ann; rules classic }
        actor Ann { }
        verb opening { audience everybody; role player when me == Ann { option hum(choose q in [tiny, huge]) } }
        verb hum(how: quantifier) { text "{subject} hum {if bnumber(how) > 0}loudly{else}softly{end}." }
    "#;
    let mut story = Story::new(&load(source), 1);
    assert_eq!(menu(&mut story).entries[0].sentence, "You hum ….");
    story.choose(0).unwrap();
    assert_eq!(menu(&mut story).entries[1].sentence, "You hum loudly.");
}
