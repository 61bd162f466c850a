//! What must hold of every story: the tools see the story that the engine tells.

use std::collections::BTreeMap;

use dramaturg_engine::{Budget, Control, Page, Step, Story};
use dramaturg_rehearsal::report::FindingKind;
use dramaturg_rehearsal::why::{Explanation, Method, OriginKind, Outcome, Question, Topic};
use dramaturg_rehearsal::{Inspector, Player, Rehearsal};
use dramaturg_world::bnumber;

use crate::{CELLAR, FLAWED, VILLAGE, book, stories, timeless};

const MINUTES: u32 = 120;

/// A world that uses the libraries, and so nearly all of the language.
const SOCIETY: &str = r#"world "Parlour" { protagonist Ada; turns open; time_limit 12 }
use social, gossip, deals
stage Parlour { }
actor Ada { location Parlour }
actor Bram { location Parlour; Volatile 0.7; Affection Cole -0.7; False 0.8 }
actor Cole { location Parlour; Chatty 0.7 }"#;

const CLASSIC: &str = r#"world "Old Ways" { protagonist Ada; rules classic; time_limit 15 }
stage Hall { }
actor Ada { location Hall }
actor Bram { location Hall }
verb opening(whom: actor) { fate role start { option nudge(Bram) } }
verb nudge(whom: actor) {
  role nudged when me == whom {
    feel Angry 0.2
    option nudge(choose a in actors where a != me) { inclination random() }
    option shrug { inclination -0.6 }
  }
}
verb shrug { }"#;

fn for_each_case(check: impl Fn(&Inspector, Player)) {
    for book in [FLAWED, VILLAGE, SOCIETY, CLASSIC].map(book) {
        [Player::Auto, Player::Random].into_iter().for_each(|player| check(&book, player));
    }
}

/// A story as a host plays it, with no observer.
fn told(book: &Inspector, seed: u64, player: Player) -> (Vec<Page>, String) {
    let mut story = Story::new(book.world(), seed);
    story
        .set_control(book.world().protagonist(), if player == Player::Auto { Control::Auto } else { Control::Random })
        .unwrap();
    let reason = loop {
        match story.advance(Budget::through(MINUTES)) {
            Step::Ended(ending) => break ending.reason,
            Step::Paused => break "stopped".to_owned(),
            step => assert!(matches!(step, Step::Witnessed(_)), "{step:?}"),
        }
    };
    ((0..story.page_count()).filter_map(|page| story.page(page)).collect(), reason)
}

#[test]
fn a_rehearsal_counts_the_stories_that_are_told() {
    for_each_case(|book, player| {
        let report = timeless(book, Rehearsal { player, minutes: MINUTES, ..stories(1, 8) });
        let (mut endings, mut events) = (BTreeMap::new(), 0);
        for (pages, reason) in (1..=8).map(|seed| told(book, seed, player)) {
            *endings.entry(reason).or_insert(0) += 1;
            events += pages.len() as u64;
        }
        assert_eq!((&report.endings, report.events), (&endings, events));
        assert_eq!(report.verbs.iter().map(|verb| verb.performed.times).sum::<u64>(), events);
        assert!(
            report
                .options
                .iter()
                .all(|option| option.taken.times + option.withdrawn.total() <= option.considered.times)
        );
    });
}

#[test]
fn every_page_has_an_explanation_that_adds_up() {
    for_each_case(|book, player| {
        for page in told(book, 2, player).0.into_iter().take(14) {
            let explanation = book
                .why(&Question { seed: 2, player, minutes: MINUTES, page: Some(page.page), ..Question::default() })
                .unwrap();
            assert_eq!(
                serde_json::from_value::<Explanation>(serde_json::to_value(&explanation).unwrap()).unwrap(),
                explanation
            );
            let (event, origin) = (explanation.event.unwrap(), explanation.origin.unwrap());
            assert_eq!(
                (event.minute, event.subject, explanation.causes.first().map(|cause| cause.page)),
                (page.minute, page.subject, page.cause)
            );
            let Some(decision) = origin.deliberation.filter(|_| page.verb != "prevent") else { continue };
            assert_eq!(origin.plan.unwrap().outcome, Outcome::Performed { page: page.page, minute: page.minute });
            let options: Vec<_> = decision.roles.iter().flat_map(|role| &role.options).collect();
            let taken = options.iter().find(|option| option.taken).unwrap();
            assert!(event.sentence.ends_with(&taken.sentence), "{} is not {}", event.sentence, taken.sentence);
            for option in
                options.iter().filter(|option| decision.method == Method::Inclination && option.withdrawn.is_none())
            {
                let sum = option.terms.iter().filter_map(|term| term.amount).reduce(bnumber::add).unwrap_or(0.0);
                assert!(option.inclination == Some(sum) && option.inclination <= taken.inclination);
            }
        }
    });
}

#[test]
fn a_findings_replay_shows_what_was_found() {
    for_each_case(|book, player| {
        let report = timeless(book, Rehearsal { player, minutes: MINUTES, ..stories(1, 8) });
        for finding in report.findings.iter().filter(|finding| finding.replay.starts_with("dramaturg why")).take(20) {
            let moment = finding.moment.clone();
            let minute = moment.page.is_none().then_some(moment.minute);
            let question = Question {
                seed: moment.seed,
                player,
                minutes: MINUTES,
                page: moment.page,
                minute,
                actor: moment.actor.as_deref().map(str::to_owned),
                ..Question::default()
            };
            let shown = serde_json::to_string(&book.why(&question).unwrap()).unwrap();
            if matches!(finding.kind, FindingKind::None | FindingKind::UnusedOption) {
                let line = finding.line.as_ref().unwrap();
                assert!(shown.contains(&format!("\"file\":\"{}\",\"line\":{},", line.file, line.line)), "{finding:?}");
            }
        }
    });
}

/// A test's story has no snapshots, so it is always played from its start.
#[test]
fn an_explanation_from_a_snapshot_is_the_one_from_the_start() {
    let cellar = &CELLAR[..CELLAR.find("test \"").unwrap()];
    for world in [VILLAGE, &SOCIETY.replace("time_limit 12", "time_limit 40"), CLASSIC, cellar] {
        let book = book(&format!("{world}\ntest \"same\" over 1 stories {{ player random; minutes 40 }}"));
        let question = Question { seed: 3, player: Player::Random, minutes: 40, ..Question::default() };
        let whole = book.record(&Question { test: Some(0), ..question.clone() }, None).unwrap();
        let shorter = book.record(&Question { minutes: 25, ..question.clone() }, None).unwrap();
        let extended = book.record(&question, Some(shorter)).unwrap();
        for topic in (0..60).step_by(5).map(Topic::Page).chain([Topic::Minute(14), Topic::Minute(33)]) {
            assert_eq!(book.explain(&extended, topic, None).ok(), book.explain(&whole, topic, None).ok(), "{topic:?}");
        }
    }
}

#[test]
fn an_old_alarm_or_promise_is_traced_back_from_a_snapshot() {
    let source = r#"world "Debts" { protagonist Ada; time_limit 300 }
stage Hall { }
actor Ada { location Hall }
actor Bram { location Hall }
verb repay(lender: actor) { }
plotpoint drip every 1 { }
plotpoint loan at 100 { do { alarm Ada in 150; promise Ada does repay(Bram) to Bram within 160 } }"#;
    let book = book(source);
    let recording = book.record(&Question::default(), None).unwrap();
    let origins = (245..275).filter_map(|page| book.explain(&recording, Topic::Page(page), None).unwrap().origin);
    let traced = origins.filter(|origin| origin.account.contains("(Fate: loan)"));
    assert_eq!(Vec::from_iter(traced.map(|origin| origin.kind)), [OriginKind::Alarm, OriginKind::Promise]);
}

#[test]
fn counting_the_cost_of_lines_changes_no_story() {
    for_each_case(|book, player| {
        let profiled = Inspector::new(&dramaturg_engine::tooling::profiled(book.world()), "w.drama");
        assert_eq!(told(&profiled, 5, player), told(book, 5, player));
    });
}
