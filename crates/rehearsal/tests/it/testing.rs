//! The tests that authors write.

use dramaturg_rehearsal::why::Question;

use crate::{FLAWED, VILLAGE, book};

fn results(world: &str, tests: &str) -> String {
    book(&format!("{world}\n{tests}")).test().unwrap().iter().map(ToString::to_string).collect()
}

#[track_caller]
fn passes(world: &str, tests: &str) {
    let results = results(world, tests);
    assert!(results.lines().all(|line| line.starts_with("ok")) && !results.is_empty(), "{results}");
}

#[test]
fn steps_do_what_they_say() {
    passes(
        VILLAGE,
        r#"test "a sentence" { choose tease(Dot); expect Dot.Angry > 0 and Bram.Angry == 0 }
        test "an open word" { choose tease; play 1; expect Bram.Angry > 0 and now == 1 }
        test "labels" { choose "tease …"; choose "OLD DOT"; play until Dot.Angry > 0; expect now == 1 }
        test "a reply" { choose wave; choose "Go home"; expect now == 11 and played(alone) }
        test "a setting" { do { set Bram.Timid = 0.5 }; choose tease(Bram); play 5; expect Bram.Angry == 0 }
        test "the stand-in" { play to the end; expect ending == "time limit" and Bram.Angry > 0 }"#,
    );
}

#[test]
fn a_player_can_type_and_prevent() {
    let world = r#"world "Gate" { protagonist Ada }
        var said: text
        stage Yard { }
        actor Ada { location Yard }
        actor Bram { location Yard }
        on once_upon_a_time { role speaker when me == Ada { option say(ask "What?" otherwise "Hm") } }
        verb say(line: text) { do { set said = line; have Bram do bolt } }
        verb bolt { before { prevent }; do { end "gone" } }"#;
    passes(
        world,
        r#"test "in the sentence" { choose say("Halt"); choose "Stop Bram"; expect said == "Halt" and not ended }
        test "by hand" { choose "Say …"; choose "Go on"; choose "Let it happen"; expect said == "Go on" and ended }
        test "the suggestion" { choose say; expect said == "Hm" }"#,
    );
}

#[test]
fn a_failing_step_says_what_there_was_instead() {
    insta::assert_snapshot!(results(
        VILLAGE,
        r#"test "Ada's menu" { choose steal }
test "a word" { choose tease(Cole) }
test "a label" { choose "Dance" }
test "a value" { seed 4; choose tease(Bram); expect Bram.Liking(Ada) > 0.5 }
test "in vain" { play until Eli.Angry > 0 }
test "too late" { play to the end; choose wave }"#
    ));
}

#[test]
fn true_claims_pass() {
    passes(
        FLAWED,
        r#"test "all" over 60 stories { always ended; never rounds > 20; sometimes rounds == 20; odds ending == "drunk" between 0.2 and 0.5 }
        test "cut short" over 5 stories { minutes 3; never ended; odds now == 3 between 1 and 1 }
        test "set up" over 30 stories { do { set rounds = 19 }; never ending == "drunk" and now > 1 }"#,
    );
}

#[test]
fn a_false_claim_names_a_story_against_it() {
    insta::assert_snapshot!(results(
        FLAWED,
        r#"test "wishes" over 30 stories {
  always ending == "drunk"
  never rounds == 20
  sometimes ending == "encore"
  odds ending == "drunk" between 0.9 and 1
  odds ending == "stalled" between 0 and 0.1
  uses every verb
}"#
    ));
}

#[test]
fn a_runaway_fails_either_sort_of_test() {
    let world = r#"world "Echo" { protagonist Ada }
        actor Ada { }
        var echo: text = "ha"
        on once_upon_a_time { do { for a in quantifiers { for b in quantifiers { set echo = "{echo}{echo}" } } } }"#;
    let results = results(world, "test \"one\" { play 1 }\ntest \"many\" over 3 stories { always true }");
    assert_eq!((results.matches("FAILED").count(), results.matches("a text grew past").count()), (2, 2), "{results}");
}

#[test]
fn a_replay_and_an_explanation_have_the_tests_own_story() {
    let book = book(&format!(
        "{VILLAGE}\ntest \"Dot\" {{ choose tease(Dot); play until Dot.Angry > 0; do {{ have Dot do wave }}; play 2 }}"
    ));
    let story = book.replay_test(book.find_test(" dOt").unwrap(), None).unwrap();
    assert_eq!(story.page(1).unwrap().text.unwrap(), "You tease Old Dot.");
    for page in 0..story.page_count() {
        let event =
            book.why(&Question { test: Some(0), page: Some(page), ..Question::default() }).unwrap().event.unwrap();
        assert_eq!((event.minute, event.subject), story.page(page).map(|page| (page.minute, page.subject)).unwrap());
    }
}

#[test]
fn the_example_in_the_manual_passes() {
    let manual = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/testing.md")).unwrap();
    passes(manual.split("```").nth(1).unwrap().trim_start_matches("drama"), "");
}

#[test]
fn nothing_is_judged_on_a_story_that_was_cut_off_unasked() {
    let world = r#"world "Long" { protagonist Nell }
        var broke: bool
        stage Shop { }
        actor Nell { location Shop }
        on once_upon_a_time { role idle when me == Nell { option borrow } }
        verb borrow { prepare 20000 }
        plotpoint ruin at 10100 { do { set broke = true } }
        plotpoint close at 30000 { }"#;
    for claim in ["never broke", "always not broke", "sometimes broke", "odds broke between 0 and 0.5"] {
        let results = results(world, &format!("test \"solvent\" over 1 stories {{ {claim} }}"));
        assert!(results.starts_with("FAILED") && results.contains("give `minutes N`"), "{results}");
    }
    assert!(results(world, "test \"a step\" { choose borrow; expect broke }").contains("put `play N`"));
    passes(world, "test \"asked\" over 1 stories { minutes 10080; never broke }");
}

#[test]
fn a_verb_that_is_only_lied_about_need_not_happen() {
    let world = r#"world "Lies" { protagonist Ada; time_limit 3 }
        stage Yard { }
        actor Ada { location Yard }
        on once_upon_a_time { role liar when me == Ada { option fib(invent Ada does fly) } }
        verb fib(news: event) { }
        verb fly { }"#;
    passes(world, "test \"all\" over 9 stories { player auto; uses every verb }");
}
