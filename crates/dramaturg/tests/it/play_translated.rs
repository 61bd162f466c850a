//! `dramaturg play --language`, through a pipe.

use crate::support::Scratch;

const WELL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../server/tests/well");

fn play(scratch: &Scratch, language: &str, lines: &[&str]) -> String {
    scratch.run_typing(&["play", WELL, "--language", language], &(lines.join("\n") + "\n")).ok()
}

#[test]
fn speech_is_named_and_emphasis_is_marked() {
    let out = play(&Scratch::new(), "en", &["pour", "omar", "yes"]);
    assert!(out.contains("\nOmar: That water is _mine_.\n") && out.contains("Omar drinks it _all_."), "{out}");
}

#[test]
fn no_english_is_left_and_the_english_commands_still_work() {
    let looking = ["help", "people", "places", "things", "events", "rumours", "promises", "here", "story", "about"];
    let erring = ["99", "/??", "back", "undo", "save", "save ../1", "load 5", "people 77"];
    let acting = ["1", "0", "1", "1", "1", "3", "4", "save 1", "save 1", "2", "saves", "delete 1", "2", "restart", "2"];
    for language in ["ru", "ar", "ja"] {
        let scratch = Scratch::new();
        let out = play(&scratch, language, &[&looking[..], &erring, &acting[..6]].concat())
            + &play(&scratch, language, &[&["1"], &acting[7..]].concat());
        let out = out.replace("Zoë", "");
        assert_eq!(out.lines().find(|line| line.contains(|c: char| c.is_ascii_alphabetic())), None);
        assert!(out.lines().count() > 150, "{out}");
    }
}

#[test]
fn a_command_a_number_and_an_autosave_are_typed_in_her_own_language() {
    let same = |language, typed: [&str; 4]| {
        let english = ["/people", "1", "0", "undo"];
        assert_eq!(play(&Scratch::new(), language, &typed), play(&Scratch::new(), language, &english));
    };
    same("ru", ["ЛЮДИ", "1", "назад", "/отмена"]);
    same("ja", ["／人物", "１", "０", "取り消し"]);
    same("ar", ["اشخاص", "١", "رجوع", "تراجع"]);
    let out = play(&Scratch::new(), "ru", &["3", "загрузить автосохранение 1", "сохранить Автосохранение 7"]);
    assert!(
        out.contains("Загружено сохранение «автосохранение 1»") && out.contains("занято автосохранениями"),
        "{out}"
    );
}

#[test]
fn a_story_goes_on_in_another_language() {
    let scratch = Scratch::new();
    play(&scratch, "en", &["pour", "omar", "yes"]);
    let out = play(&scratch, "ru", &["1", "история"]);
    assert!(out.contains("Омар: Эта вода _моя_.") && out.contains("Омар выпивает _всё_."), "{out}");
}

#[test]
fn a_catalogue_supplies_the_players_words_in_any_other_language() {
    let out = play(&Scratch::new(), "pl", &["3", "3", "ludzie"]);
    assert!(out.contains("Czekaj, aż coś się stanie") && out.contains("Nadia (ty)"), "{out}");
    assert!(out.contains("Type help for the commands."), "{out}");
}

#[test]
fn a_language_that_the_world_lacks_is_refused() {
    let refusal = Scratch::new().run(&["play", WELL, "--language", "xx"]).refused();
    assert!(refusal.contains("xx") && refusal.contains("ru"), "{refusal}");
}
