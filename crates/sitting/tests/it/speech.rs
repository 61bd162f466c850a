//! Who speaks, what is stressed, and the faces beside it.

use dramaturg_sitting::{Face, Passage, SpanKind};

use crate::{Play, YARD, sit, world};

/// The passage of a verb that Abe performs with these items.
fn told(items: &str) -> Passage {
    let more =
        format!("verb remark(other: actor) {{ {items} }}\nplotpoint cue at 2 {{ do {{ have Abe do remark(Bo) }} }}");
    sit(&world(&format!("{YARD}{more}")), 1).pick("Wait until something happens").reading().passages.remove(0)
}

#[test]
fn a_line_of_dialogue_is_given_its_speakers_name() {
    let passage = told(r#"say "I am not *asking*.""#);
    assert_eq!(passage.text, "Abe: I am not asking.");
    let spans: Vec<_> = passage.spans.iter().map(|span| (span.kind, span.italic)).collect();
    let speech = SpanKind::Speech;
    assert_eq!(spans, [(SpanKind::Name, false), (speech, false), (speech, true), (speech, false)]);
}

#[test]
fn a_portrait_goes_with_each_change_of_speaker() {
    let passage = told(r#"text "He coughs. {say other}No.{end} {say other}*Never*.{end} {say subject}Quite.{end}""#);
    assert_eq!(passage.speaker.unwrap().id, "Bo");
    let changes = passage.spans.iter().filter_map(|span| Some((&*span.next_speaker.as_ref()?.id, &*span.text)));
    assert_eq!(Vec::from_iter(changes), [("Abe", "Quite.")]);
}

#[test]
fn speech_in_a_later_paragraph_has_its_portrait_there() {
    let passage = told(r#"text "He waits.\n\n{say other}Well?{end}""#);
    let changes = passage.spans.iter().filter_map(|span| Some(&*span.next_speaker.as_ref()?.id));
    assert_eq!((&*passage.speaker.as_ref().unwrap().id, Vec::from_iter(changes)), ("Abe", vec!["Bo"]));
}

#[test]
fn an_expression_is_only_on_the_face_of_whoever_acts() {
    let passage = told(r#"expression "angry"; text "{say subject}Out!{end} {say other}Why?{end}""#);
    let reply = passage.spans.iter().find_map(|span| span.next_speaker.as_ref()).unwrap();
    assert_eq!((passage.speaker.unwrap().face, reply.face), (Some(Face::Angry), None));
}

#[test]
fn a_face_goes_by_the_moods_identifier_and_not_its_name() {
    let source = YARD.replace("actor Abe { ", "mood Furious { name \"happy as a lark\" }\nactor Abe { Furious 0.9; ");
    let abe = sit(&world(&source), 1).reading().here.people.remove(0);
    assert_eq!((abe.mood.as_deref(), abe.face), (Some("happy as a lark"), Some(Face::Angry)));
}
