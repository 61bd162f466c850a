//! `run` and `why` on a game's recording, and the tools on a cast that grows.

use dramaturg::{Budget, Control, Deed, Spawn, Step, Story};

use crate::support::Scratch;

const GREEN: &str = include_str!("../worlds/green.drama");

/// A game that starts to record late, and twice forgets. It gives the pages of a blow and of a greeting.
fn recorded() -> (Scratch, u32, u32) {
    let scratch = Scratch::new();
    scratch.write("green.drama", GREEN);
    let mut story = Story::new(&dramaturg::load(scratch.path("green.drama")).unwrap(), 1);
    let through = |story: &mut Story, minute| while story.advance(Budget::through(minute)) != Step::Paused {};
    story.set_control("Pia", Control::Host).unwrap();
    story.record(Deed::new("Hans", "greet", ["Pia".into()])).unwrap();
    through(&mut story, 2);
    story.start_recording().unwrap();
    story.record(Deed::new("Hans", "greet", ["Pia".into()])).unwrap();
    through(&mut story, 4);
    story.forget_before(4).unwrap();
    let olaf = story.spawn(&Spawn::new("Villager").named("Olaf")).unwrap();
    let blow = story.record(Deed::new("Hans", "strike", [olaf.as_str().into()])).unwrap();
    story.record(Deed::new("Hans", "bake", [])).unwrap();
    through(&mut story, 5);
    story.forget_before(5).unwrap();
    story.set(&format!("{olaf}.Angry"), 0.9).unwrap();
    let (offer, greeting) = (story.offers("Pia", Some("Hans")).unwrap().remove(0), story.page_count());
    story.act(&offer).unwrap();
    through(&mut story, 10);
    scratch.write("game.recording", story.recording().unwrap());
    (scratch, blow, greeting)
}

fn ask(scratch: &Scratch, command: &str, options: &str) -> crate::support::Ran {
    let fixed = [command, "green.drama", "--recording", "game.recording"];
    scratch.run(&fixed.into_iter().chain(options.split_whitespace()).collect::<Vec<_>>())
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "no `{part}` in:\n{text}"));
}

#[test]
fn run_tells_a_recording_with_the_games_page_numbers() {
    let (scratch, blow, greeting) = recorded();
    let (blow, greeting) = (format!("page {blow}, minute 4: Hans strikes Olaf."), format!("page {greeting}, minute 5"));
    let told = ask(&scratch, "run", "--all").ok();
    assert_has(&told, &[&blow, &greeting, "Olaf curses Hans.", "[minute 10: end of the recording]"]);
}

#[test]
fn why_says_what_the_game_and_the_player_did() {
    let (scratch, blow, greeting) = recorded();
    let why = |options: String| ask(&scratch, "why", &options).ok();
    assert_has(&why(format!("--page {blow}")), &["Hans strikes Olaf.", "done in the game", "Villager@1.Grudge(Hans)"]);
    assert_has(&why(format!("--page {blow} --actor Villager@1")), &["Took role `struck`"]);
    assert_has(&why(format!("--page {}", blow + 1)), &["spawned as \"Help of Hans\"", "Villager@3.Grudge(Hans)"]);
    assert_has(&why(format!("--page {greeting}")), &["The player chose it from Pia's offers."]);
    // The curse was planned before the game forgot, and uttered after.
    let cause = format!("Olaf reacted to page {blow}");
    assert_has(&why(format!("--page {}", greeting + 1)), &["Olaf: curse (Hans)", &cause]);
    assert_has(&why(format!("--page {blow} --actor Olaf --suppose Villager@1.Angry=0.1")), &["Supposing", "curse"]);
    assert_has(&why("--minute 5".into()), &["The game", "Villager@1.Fearful_Angry"]);
    assert_has(&why("--minute 3 --actor Olaf".into()), &["spawned only later"]);
    assert_has(&ask(&scratch, "why", "--page 0").refused(), &["before the recording"]);
}

#[test]
fn why_lists_what_made_him_angry() {
    let (scratch, blow, _) = recorded();
    let role = format!("Olaf's role `struck`, on page {blow} (Hans: strike (Olaf))");
    assert_has(&ask(&scratch, "why", "--path Villager@1.Angry").ok(), &[&role, "the game"]);
    assert_has(&ask(&scratch, "why", "--path Villager@9.Angry").refused(), &["Villager@9"]);
}

#[test]
fn calls_that_fail_in_an_edited_world_are_reported() {
    let (scratch, ..) = recorded();
    scratch.write("green.drama", GREEN.replace("verb bake", "verb cook"));
    for (command, options) in [("run", ""), ("why", "--minute 4")] {
        let ran = ask(&scratch, command, options);
        assert_has(&ran.err, &["a call failed in minute 4", "bake"]);
        ran.ok();
    }
}

#[test]
fn a_world_whose_scripts_spawn_can_be_rehearsed_mapped_and_formatted() {
    let scratch = Scratch::new();
    let more = "initiative work every 5 when me == Hans { option bake }\n\
        on bake { role hungry when me != subject { feel Angry 0.1; option strike(subject) } }\n";
    scratch.write("green.drama", GREEN).run(&["fmt", "--check", "green.drama"]).ok();
    scratch.write("green.drama", [GREEN, more].concat());
    assert_has(&scratch.run(&["rehearse", "green.drama", "--runs", "2", "--minutes", "20"]).ok(), &["2 stories"]);
    assert_has(&scratch.run(&["map", "green.drama"]).ok(), &["bake"]);
}

#[test]
fn a_wrong_spawn_is_refused() {
    let scratch = Scratch::new();
    for (statement, message) in [
        ("spawn x: Green", "not a kind, actor or prop"),
        ("spawn x: Villager carried_by Pia", "only a prop can be carried"),
        ("spawn x: bread pronouns she", "only an actor"),
        ("spawn x: Hans pronouns thou", "no pronouns"),
        ("spawn x: bread on Green carried_by Pia", "its carrier's stage"),
        ("spawn x: Hans; move x to Green", "`x`"),
    ] {
        scratch.write("green.drama", format!("{GREEN}on greet {{ do {{ {statement} }} }}"));
        let ran = scratch.run(&["check", "green.drama"]);
        assert_eq!(ran.status, 1);
        assert_has(&(ran.out + &ran.err), &[message]);
    }
}
