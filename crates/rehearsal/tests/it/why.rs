//! Explanations.

use std::collections::BTreeMap;

use dramaturg_rehearsal::Inspector;
use dramaturg_rehearsal::report::Detail;
use dramaturg_rehearsal::why::{Choice, Deliberation, Explanation, Method, OriginKind, Outcome, Question};

use crate::{FLAWED, HOSTILE, VILLAGE, book};

fn about(page: u32, actor: Option<&str>) -> Question {
    Question { page: Some(page), actor: actor.map(str::to_owned), ..Question::default() }
}

/// The first page of seed 1 whose sentence starts so.
fn first(book: &Inspector, sentence: &str) -> Explanation {
    let mut pages = (0..).map(|page| book.why(&about(page, None)).unwrap());
    pages.find(|explanation| explanation.event.as_ref().unwrap().sentence.starts_with(sentence)).unwrap()
}

fn winner(deliberation: &Deliberation) -> &str {
    &deliberation.roles.iter().flat_map(|role| &role.options).find(|option| option.taken).unwrap().sentence
}

#[test]
fn a_decision_term_by_term() {
    insta::assert_snapshot!(first(&book(VILLAGE), "Bram: slander").to_text(Detail::Brief));
}

#[test]
fn a_reply_to_a_lie() {
    insta::assert_snapshot!(first(&book(VILLAGE), "Cole: vow").to_text(Detail::Brief));
}

#[test]
fn events_that_nobody_decided_on() {
    let book = book(VILLAGE);
    let events = [
        "Fate: once",
        "Bram: depart",
        "Bram: arrive",
        "Warden: prevent",
        "Fate: promise broken",
        "Fate: alone",
        "Ada: \"Sit",
        "Fate: time alarm",
        "Fate: the end",
    ];
    let explanations = events.map(|sentence| first(&book, sentence));
    use OriginKind::*;
    let kinds = explanations.each_ref().map(|each| each.origin.as_ref().unwrap().kind);
    assert_eq!(kinds, [Schedule, Travel, Travel, Prevention, Promise, Scene, Decision, Alarm, Ending]);
    let origin = |each: Explanation| {
        each.to_text(Detail::Brief).split("\n\n").find(|part| part.starts_with("How it came")).unwrap().to_owned()
    };
    insta::assert_snapshot!(explanations.map(origin).join("\n"));
}

#[test]
fn why_an_actor_did_not_react() {
    let book = book(VILLAGE);
    let absence = |actor| book.why(&about(1, Some(actor))).unwrap().absence;
    assert_eq!(absence("Cole").unwrap(), "Cole did not witness it: Cole was at Mill, and it happened at Green.");
    assert_eq!(absence("Eli").unwrap(), "Eli did not witness it: Eli was unconscious.");
    assert_eq!(absence("Fate").unwrap(), "Fate knows of it, but `tease` has no role for her.");
    assert_eq!(absence("Bram"), None);
}

#[test]
fn an_actor_is_found_however_the_name_is_typed() {
    let book = book(VILLAGE);
    for name in ["Dot", " dot ", "OLD DOT", "old_dot"] {
        assert_eq!(book.why(&about(1, Some(name))).unwrap().actor.unwrap(), "Old Dot");
    }
    assert!(
        book.why(&about(1, Some("Zed")))
            .unwrap_err()
            .to_string()
            .starts_with("there is no actor called `Zed`; there are Fate, Ada")
    );
}

#[test]
fn a_plan_that_waits_for_ever() {
    let book = book(&FLAWED.replace("summon(Cole) { inclination random() }", "summon(Cole) { inclination 1 }"));
    let question = Question { minute: Some(50), actor: Some("Bram".to_owned()), ..Question::default() };
    insta::assert_snapshot!(book.why(&question).unwrap().to_text(Detail::Brief));
}

#[test]
fn what_became_of_a_plan() {
    let fate_of = |verb_items: &str, extra: &str| {
        let world = FLAWED.replace("summon(Cole) { inclination random() }", "summon(Cole) { inclination 1 }");
        let world = world.replace(
            "verb summon(servant: actor) { }",
            &format!("verb summon(servant: actor) {{ {verb_items} }}\n{extra}"),
        );
        book(&world).why(&about(0, Some("Bram"))).unwrap().deliberations[0].plans[0].outcome.clone()
    };
    let dropped = |reason: &str, minute| Outcome::Dropped { reason: reason.to_owned(), minute };
    assert_eq!(fate_of("present nobody", ""), Outcome::Performed { page: 1, minute: 1 });
    assert_eq!(fate_of("expires 5", ""), dropped("it `expires` 5 minutes after it is due", 6));
    assert_eq!(fate_of("present nobody; abort when true", ""), dropped("its `abort when` held (w.drama:32)", 1));
    assert_eq!(
        fate_of("present nobody; before { prevent }", ""),
        Outcome::Prevented { by: "Ada".to_owned(), minute: 1 }
    );
    assert_eq!(fate_of("", "plotpoint never_mind at 7 { do { cancel Bram } }"), dropped("a script cancelled it", 7));
}

#[test]
fn a_humans_story_is_told_from_her_choices() {
    let book = book(VILLAGE);
    let with = |choices: &[usize], page| {
        book.why(&Question { choices: Some(choices.iter().copied().map(Choice::Entry).collect()), ..about(page, None) })
    };
    let decision = with(&[0, 1], 1).unwrap().origin.unwrap().deliberation.unwrap();
    assert_eq!((winner(&decision), decision.method), ("tease (Old Dot)", Method::Menu));
    assert_eq!(with(&[1], 1).unwrap().event.unwrap().sentence, "Ada: wave");
    assert!(with(&[0], 1).unwrap_err().to_string().starts_with("this story has no page 1"));
    assert!(with(&[0, 9], 1).unwrap_err().to_string().starts_with("choice 2 does not fit"));
}

#[test]
fn an_open_turn_weighs_waiting_replies_with_the_initiatives() {
    let world = r#"world "Porch" { protagonist Ada; turns open; time_limit 3 }
stage Porch { }
actor Bram { location Porch }
actor Ada { location Porch }
plotpoint knock at 1 { do { have Bram do greet(Ada) } }
initiative idling { option whittle { inclination -0.2 because "there is no hurry" } }
verb whittle { }
verb nod { }
verb greet(friend: actor) { role greeted when me == friend { option nod { inclination 0.4 } } }"#;
    let book = book(world);
    let page = first(&book, "Bram: greet");
    assert_eq!(page.origin.unwrap().kind, OriginKind::Order);
    insta::assert_snapshot!(book.why(&about(page.event.unwrap().page, Some("Ada"))).unwrap().to_text(Detail::Brief));
}

#[test]
fn supposing_other_inputs_changes_the_decision() {
    let (book, question) = (book(VILLAGE), about(1, Some("Bram")));
    let actual = book.why(&question).unwrap().deliberations.remove(0);
    let supposing = |values: &[(&str, f64)]| {
        let values: BTreeMap<_, _> = values.iter().map(|&(path, value)| (path.to_owned(), value)).collect();
        book.reconsider(&question, actual.id, &values)
    };
    let inputs = actual
        .roles
        .iter()
        .flat_map(|role| &role.options)
        .flat_map(|option| &option.terms)
        .flat_map(|term| &term.inputs);
    let as_they_are: Vec<_> = inputs.map(|input| (input.path.as_str(), input.value.unwrap())).collect();
    assert!(as_they_are.contains(&("Bram.Liking(Ada)", 0.2)), "{as_they_are:?}");
    assert_eq!(supposing(&as_they_are).unwrap().roles, actual.roles);

    assert!(winner(&actual).starts_with("slander"));
    // The second is read through a `let`, and the third picks the word.
    assert_eq!(winner(&supposing(&[("Bram.Fearful", 0.9)]).unwrap()), "complain (Cole)");
    assert_eq!(
        winner(&supposing(&[("Bram.Liking(Ada)", 0.95), ("Bram.Liking(Dot)", 0.5)]).unwrap()),
        "complain (Old Dot)"
    );
    for wrong in [("Bram.Angry", 2.0), ("Bram.location", 1.0), ("Bram.Wings", 0.0), ("Bram.Angry", f64::NAN)] {
        assert!(supposing(&[wrong]).is_err(), "{wrong:?}");
    }
}

#[test]
fn a_long_chain_keeps_its_first_cause() {
    let world = FLAWED
        .replace("rounds == 20", "rounds == 500")
        .replace("toast(Ada) { inclination random() }", "toast(Ada) { inclination 1 }");
    let explanation = book(&world).why(&about(300, None)).unwrap();
    let toasts_before = explanation.causes.len() as u32 - 1 + explanation.causes_omitted;
    // Four of the 299 pages between are hourly plotpoints.
    assert_eq!((explanation.causes.last().unwrap().page, toasts_before), (0, 295));
}

#[test]
fn a_worlds_text_cannot_forge_a_line() {
    let text = first(&book(HOSTILE), "<b>Ada").to_text(Detail::Full);
    assert!(text.contains("forged") && text.lines().all(|line| !line.starts_with("forged")), "{text}");
}
