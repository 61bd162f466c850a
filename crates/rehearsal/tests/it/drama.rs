//! Wants, routines, threads, acts and attention, in every tool.

use dramaturg_rehearsal::map::NodeKind;
use dramaturg_rehearsal::report::{Detail, FindingKind};
use dramaturg_rehearsal::why::{Explanation, OriginKind, Question, SchemingKind};
use dramaturg_rehearsal::{Inspector, Player, Rehearsal, Report};

use crate::{CELLAR, book, stories, timeless};

fn why_deed(cellar: &Inspector, sentence: &str) -> Explanation {
    let mut pages =
        (0..).map(|page| cellar.why(&Question { page: Some(page), ..Question::default() }).expect(sentence));
    pages.find(|each| each.event.as_ref().unwrap().sentence == sentence).unwrap()
}

fn why_minute(cellar: &Inspector, minute: u32, actor: &str) -> Explanation {
    cellar.why(&Question { minute: Some(minute), actor: Some(actor.to_owned()), ..Question::default() }).unwrap()
}

#[test]
fn a_step_is_explained_by_its_scheme() {
    let cellar = book(CELLAR);
    let texts = ["Hugo: beg (Cook)", "Hugo: steal (Cook)"].map(|deed| why_deed(&cellar, deed).to_text(Detail::Brief));
    insta::assert_snapshot!(texts.join("\n\n"));
}

#[test]
fn travel_and_answers_are_part_of_a_scheme() {
    let cellar = book(CELLAR);
    for (deed, want) in [
        ("Hugo: depart for (Kitchen)", "the_key"),
        ("Hugo: arrive at (Kitchen)", "the_key"),
        ("Page: whisper (Cook)", "entry"),
    ] {
        let explanation = why_deed(&cellar, deed);
        assert_eq!(explanation.origin.unwrap().kind, OriginKind::Scheme, "{deed}");
        assert!(explanation.schemes.iter().any(|entry| entry.kind == SchemingKind::Found && entry.want == want));
    }
}

#[test]
fn one_who_did_nothing_shows_what_he_tried() {
    let explanation = why_minute(&book(CELLAR), 15, "Cook");
    let thought = explanation.schemes.last().unwrap().thought.as_ref().unwrap();
    assert_eq!(thought.tried[0].deeds, ["Cook boast"]);
    assert_eq!(thought.too_costly, [("Cook revolt".to_owned(), -0.9)]);
}

#[test]
fn threads_acts_favours_and_routines_are_explained() {
    let cellar = book(CELLAR);
    let origin = |deed| why_deed(&cellar, deed).origin.unwrap();
    let beats = origin("Fate: rebuke (Hugo, Cook)").beats;
    assert_eq!(Vec::from_iter(beats.iter().map(|beat| &beat.sentence)), ["Hugo: steal (Cook)", "Cook: scold (Hugo)"]);
    let storm = origin("Fate: storm");
    assert!(storm.account.contains("`calm`") && storm.inputs[0].to_string() == "key.owner = Hugo", "{storm:?}");
    let scolding = why_deed(&cellar, "Cook: scold (Hugo)").to_text(Detail::Brief);
    assert!(scolding.contains("+0.300  favour of act `storm`, because it has gone far enough"), "{scolding}");
    assert!(origin("Nell: depart for (Kitchen)").account.contains("routine `supper`, from 18:20 to 18:25"));
}

#[test]
fn a_minute_says_what_held_an_actor() {
    let cellar = book(CELLAR);
    let held = |minute, actor| why_minute(&cellar, minute, actor).circumstances.join(" ");
    assert!(held(why_deed(&cellar, "Hugo: steal (Cook)").minute + 1, "Page").contains("held the attention of Page"));
    assert!(held(cellar.minute_at("18:21").unwrap(), "Nell").contains("due at Kitchen for routine `supper`"));
    assert!(held(32, "Hugo").contains("nobody took a turn until minute 35 (18:35)"));
    assert_eq!(why_minute(&cellar, 32, "Hugo").absence, None);
    assert!(cellar.minute_at("25:00").is_err());
}

#[test]
fn a_report_has_wants_threads_and_acts() {
    insta::assert_snapshot!(timeless(&book(CELLAR), stories(1, 4)).to_text(Detail::Brief));
}

#[test]
fn a_want_whose_search_runs_away_is_reported() {
    let loops: String = (0..12).map(|depth| format!("for a{depth} in actors {{ ")).collect();
    let boast = format!("var boasts: number\nverb boast {{ do {{ {loops} adjust boasts by 1 {} }} }}", "} ".repeat(12));
    let endless = CELLAR.replace("verb boast { }", &boast);
    let report = timeless(&book(&endless), Rehearsal { minutes: 3, ..stories(1, 1) });
    let finding = report.findings.iter().find(|finding| finding.kind == FindingKind::RunawayWant).unwrap();
    assert_eq!((&*finding.subject, finding.moment.actor.as_deref()), ("crown", Some("Cook")));
}

#[test]
fn reports_of_wants_merge_exactly_and_only_for_one_protagonist() {
    let hugo = book(CELLAR).played_as("hugo").unwrap();
    let random = |book, seed, runs| timeless(book, Rehearsal { player: Player::Random, ..stories(seed, runs) });
    let (whole, first) = (random(&hugo, 1, 6), random(&hugo, 1, 2));
    let stored = Report::from_json(&serde_json::to_string(&first).unwrap()).unwrap();
    assert_eq!(stored.merge(random(&hugo, 3, 4)).unwrap(), whole);
    assert!(whole.headline().contains("random as Hugo") && whole.replay(1).contains("--as Hugo"));
    assert!(whole.wants[0].met.times > 0 && whole.wants[0].searches() == 0, "he plays by hand in every story");
    let nell = book(CELLAR);
    assert!(first.merge(random(&nell, 3, 1)).unwrap_err().to_string().contains("played as Hugo"));
    assert!(nell.played_as("Cook").is_err());
}

#[test]
fn a_rehearsal_in_slices_is_the_same_rehearsal() {
    let long = "world \"Drip\" { protagonist A; time_limit 2500 }\nactor A { }\nplotpoint drip every 1 { }";
    for world in [book(CELLAR), book(long)] {
        let mut sliced = world.rehearse_in_slices(&stories(5, 3)).unwrap();
        let slices = std::iter::repeat_with(|| sliced.play(&mut || false)).take_while(|is_done| !is_done).count();
        assert!(slices >= 2);
        assert_eq!(sliced.finish(), timeless(&world, stories(5, 3)));
    }
}

#[test]
fn tests_say_whom_to_play_and_speak_of_wants() {
    let cellar = book(CELLAR);
    let results = cellar.test().unwrap();
    assert_eq!(Vec::from_iter(results.iter().map(|result| result.passed())), [true, false, true]);
    assert_eq!(results[1].failures[0].details, ["with seed 1, Hugo.wants(the_key) = false"]);
    assert_eq!(cellar.replay_test(0, None).unwrap().protagonist(), "Hugo");
    let as_hugo = cellar.played_as("Hugo").unwrap().test().unwrap();
    assert!(as_hugo[2].failures[0].replay.ends_with("--as Hugo"));
}

#[test]
fn the_map_has_wants_threads_and_acts() {
    let map = book(CELLAR).map(None).unwrap();
    let kind = |name| map.nodes.iter().find(|node| node.name == name).unwrap().kind;
    assert_eq!(["the_key", "rebuke", "storm"].map(kind), [NodeKind::Want, NodeKind::Thread, NodeKind::Act]);
    let ways = |(from, to): (&str, &str)| {
        let link = map.links.iter().find(|link| (&*map.nodes[link.from].name, &*map.nodes[link.to].name) == (from, to));
        link.map(|link| link.ways.join(", ")).unwrap_or_default()
    };
    let links = [("the_key", "beg"), ("steal", "rebuke"), ("calm", "storm"), ("revolt", "reign"), ("boast", "reign")];
    assert_eq!(links.map(ways), ["the_key", "beat theft", "the next act", "until", ""]);
}
