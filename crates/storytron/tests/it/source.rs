//! How the source reads.

use dramaturg_storytron::{translate, translate_named};

use crate::fixture::{Stw, harbour};

#[track_caller]
fn says(world: &Stw, expected: &str) {
    let source = world.source();
    assert!(source.contains(expected), "no `{expected}` in: {}", &source[source.find("verb begin").unwrap()..]);
}

/// A world in which everyone may answer `nod` with `nod`, choosing its actor by these scripts.
fn choosing(acceptable: &str, desirable: &str) -> Stw {
    Stw::new().verb("nod", &[(2, "Actor")]).role("all", "true", &[]).option(
        "nod",
        "true",
        "0.0",
        &[(acceptable, desirable)],
    )
}

#[test]
fn a_whole_project() {
    let project = translate_named(harbour().xml().as_bytes(), "Harbour", &|_| true).unwrap();
    assert_eq!(project.pictures, [("pictures/ring.png".to_owned(), "ring.png".to_owned())]);
    assert_eq!(harbour().try_compile().err(), None);
    project.files.iter().for_each(|(_, text)| assert_eq!(dramaturg_syntax::format(text).as_ref(), Ok(text)));
    insta::assert_snapshot!(
        project.files.iter().map(|(path, text)| format!("==== {path}\n{text}")).collect::<String>()
    );
}

#[test]
fn a_missing_picture_is_left_out() {
    let project = translate_named(harbour().xml().as_bytes(), "Harbour", &|_| false).unwrap();
    assert!(project.pictures.is_empty() && project.files.iter().all(|(_, text)| !text.contains("picture")));
}

#[test]
fn a_loop_for_one_word_is_that_word_unless_it_could_fail_to_list_it() {
    let loop_for_subject = choosing("AllActorsWho(AreSameActor(CandidateActor, ThisSubject))", "0.5");
    says(&loop_for_subject, "option nod(subject)");
    says(&loop_for_subject.clone().consequence("SetActive(Actor:Bob, false)"), "option nod(if_active(subject))");
    let fate_nods = loop_for_subject.role("Fate", "FatesRole", &[]).option(
        "nod",
        "true",
        "0.0",
        &[("Actor2Group(Actor:Ann)", "0.0")],
    );
    says(&fate_nods, "option nod(if_active(subject))");
    let either = "AllActorsWho(OR(AreSameActor(CandidateActor, Actor:Bob), AreSameActor(CandidateActor, Actor:Ann)))";
    says(&choosing(either, "0.0"), "option nod(choose a in [Ann, Bob])");
    says(&choosing("Actor2Group(ThisSubject)", "Random"), "option nod(choose a in [subject] by random())");
}

#[test]
fn conditions_read_as_a_person_would_write_them() {
    let condition = |script, expected: &str| says(&Stw::new().role("one", script, &[]), &format!("{expected} {{ }}"));
    condition("NOT(AreSameActor(Actor:Bob, ReactingActor))", "role one when me != Bob");
    condition("NOT(TopGreaterThanBottom[Number](#5, StoryTime))", "role one when now >= 5");
    condition("AND3(ReactingActorIsAWitness, NOT(Female(ReactingActor)), true)", "role one when me.male");
    condition("AND(FatesRole, StoryIsOver)", "fate role one when ended");
    condition("PermitFateToReact", "any role one");
    condition(
        "TopLessThanBottom[BNumber](BInverse(Mean_Kind(ThisSubject)), BSum(0.5, 0.25))",
        "subject.Mean < 0.5 + 0.25",
    );
    condition("TopLessThanBottom[BNumber](0.7, BSum(0.5, 0.5))", "bnumber(0.7) < 0.5 + 0.5");
}

#[test]
fn sockets_are_named_from_notes_and_roles() {
    let noted =
        Stw::new().verb("sell", &[]).with("<socket Index=\"3\" Type=\"Actor\" Notes=\"the owner of the shop\"/>");
    says(&noted, "verb sell(shop_owner: actor)");
    let hit = Stw::new().verb("hit", &[(2, "Actor")]).role("Victim", "AreSameActor(ReactingActor, ThisDirObject)", &[]);
    says(&hit, "role victim when me == victim");
    let clash = hit.verb("drop", &[]).with("<socket Index=\"2\" Type=\"Prop\" Notes=\"victim\"/>");
    says(&clash, "verb drop(victim_3: prop)");
}

#[test]
fn labels_become_identifiers_that_clash_with_nothing() {
    let labels = ["if", "Ann", "2nd go!", "2nd go?", "", "blend3", "north", "привет"];
    let world = labels.iter().fold(Stw::new(), |world, label| world.verb(label, &[]));
    for heading in
        ["if_verb { name \"if\"", "Ann_verb {", "verb_2nd_go {", "verb_2nd_go_verb {", "blend3_verb {", "привет {"]
    {
        says(&world, &format!("verb {heading}"));
    }
}

#[test]
fn shared_roles_and_options_are_written_once() {
    let grudge = "BSum(PMean_Kind(ReactingActor, ThisSubject), CMean_Kind(ReactingActor, ThisSubject))";
    let world =
        Stw::new().role("Critic", "true", &[]).option("jeer", "true", grudge, &[]).option("begin", "true", grudge, &[]);
    let world =
        world.verb("jeer", &[]).link_role("Critic", 0).verb("sulk", &[]).role("Friend", "Female(ThisSubject)", &[]);
    let source = world.link_option(0).link_option(1).source();
    assert_eq!(source.matches("include critic").count(), 2, "{source}");
    assert_eq!(source.matches("include jeer_or_more").count(), 2, "{source}");
    assert_eq!(source.matches("option jeer").count(), 1, "{source}");
}

#[test]
fn a_copied_formula_becomes_a_function_named_by_its_note() {
    let bored = |verb: &str| {
        format!("Number2BNumber(CountEvents(MainClauseIs(ReactingActor, Verb:{verb}, ThisSubject))){{Boredom}}")
    };
    let verbs = ["nod", "wave", "bow", "grin", "wink"];
    let offer = |world: Stw, verb: &&str| {
        world.option(verb, "true", &format!("BInverse({})", bored(verb)), &[("Actor2Group(ThisSubject)", "0.0")])
    };
    let world = verbs.iter().fold(Stw::new().role("all", "true", &[]), offer);
    let source = verbs.iter().fold(world, |world, verb| world.verb(verb, &[(2, "Actor")])).source();
    assert_eq!(source.matches("count e in history").count(), 1, "{source}");
    assert!(source.contains("boredom(wink)"), "{source}");
}

#[test]
fn an_authors_words_stay_text() {
    let world = Stw::new().consequence("SetScore(0.5{one\nend\u{1b}})").text(1, "Verb", "'say \"{end}\" \\'", "''");
    says(&world, r#"text "{subject} say \"\{end\}\" \\""#);
    let files = translate(world.xml().as_bytes()).unwrap().files;
    assert!(files.iter().any(|(_, text)| text.contains("// one\n    // end\n")), "{files:?}");
}
