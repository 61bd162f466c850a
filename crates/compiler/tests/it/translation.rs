//! The ids of texts, the list of them, and the catalogues that translate them.

use dramaturg_compiler::translation::{Line, Provenance, script, update};
use dramaturg_compiler::{Diagnostic, Source, compile_translated};

const QUARREL: &str = r#"world "Quarrel" { protagonist Nell }
kind Staff { }
actor Nell { }; actor Bob : Staff { }; actor Cy : Staff { }
on once_upon_a_time { do { have Bob do grumble(Nell) } }
verb grumble(other: actor) {
  choice "Grumble"
  say "Half past, and no supper, {other.name}!" tags cross
  text "{subject} sighs. {say other}Be quiet.{end}" when other is Staff and ending != "never"
}
"#;

fn source(name: &str, text: &str) -> Source {
    Source { name: name.to_owned(), text: text.to_owned() }
}

fn lines(world: &str) -> Vec<Line> {
    script(&[source("w.drama", world)], &|_| true).unwrap().lines
}

fn id_of(world: &str, words: &str) -> Vec<String> {
    lines(world).into_iter().filter(|line| line.text.contains(words)).map(|line| line.id).collect()
}

fn updated(world: &str, catalogue: &str) -> String {
    let wanted = script(&[source("w.drama", world)], &|_| true).unwrap().wanted("ru", false);
    update(&source("ru.po", catalogue), "Quarrel", "ru", &wanted).unwrap().0
}

fn with_supper(translation: &str) -> String {
    let fresh = updated(QUARREL, "");
    let (before, after) = fresh.split_once("{other.name}!\"\nmsgstr \"\"").unwrap();
    format!("{before}{{other.name}}!\"\nmsgstr \"{translation}\"{after}")
}

fn faults(world: &str, name: &str, catalogue: &str) -> Vec<Diagnostic> {
    compile_translated(&[source("w.drama", world)], &[source(name, catalogue)], &|_| true).diagnostics
}

#[test]
fn ids_never_change() {
    assert_eq!(id_of(QUARREL, "supper"), ["grumble.926002"]);
    assert_eq!(
        id_of(&QUARREL.replace('\n', "\r\n").replace("{other.name}", "{ other.name }"), "supper"),
        id_of(QUARREL, "supper")
    );
}

#[test]
fn a_copy_of_a_line_never_takes_a_stamped_id() {
    let twice =
        |first, second| QUARREL.replace("choice \"Grumble\"", &format!("text \"Hm.\"{first}; text \"Hm.\"{second}"));
    let ids = id_of(&twice(String::new(), String::new()), "Hm.");
    assert_eq!(ids[1], format!("{}-2", ids[0]));
    assert_eq!(id_of(&twice(String::new(), format!(" #{}", ids[0])), "Hm."), [&*ids[1], &*ids[0]]);
    let copied = script(&[source("w.drama", &twice(" #hm".to_owned(), " #hm".to_owned()))], &|_| true).unwrap_err();
    assert_eq!(copied[0].code, "duplicate-name");
}

#[test]
fn a_line_says_who_can_speak_it() {
    let all = lines(QUARREL);
    let own = all.iter().filter(|line| line.kind != "name" && line.provenance == Provenance::World);
    let speech = |line: &Line| {
        Vec::from_iter(line.speech.iter().map(|each| format!("{} {}", each.speakers.join("/"), each.words)))
    };
    let told: Vec<_> =
        own.map(|line| format!("{} {} {:?} {}", line.line, line.kind, speech(line), line.narrated_words)).collect();
    assert_eq!(told, ["6 choice [] 1", "7 say [\"Bob 6\"] 0", "8 text [\"Bob/Cy 2\"] 2"]);
}

#[test]
fn a_librarys_lines_are_listed_unless_they_are_replaced() {
    let count = |on: &str| id_of(&format!("use mud\n{QUARREL}{on}"), "Your hands are empty").len();
    assert_eq!(
        ["", "on inventory { text \"No.\" when now > 1 }", "on inventory { text \"No.\" }"].map(count),
        [1, 1, 0]
    );
}

#[test]
fn wants_threads_and_acts_are_listed() {
    let drama = r#"var fed: bool
        want supper { until fed; inclination 0.5 because "hunger"; report "zzz be fed"; option eat }
        verb eat { do { set fed = true } }
        act evening { text "zzz Dusk." }"#;
    assert_eq!(id_of(&format!("{QUARREL}{drama}"), "zzz").len(), 2);
}

#[test]
fn a_broken_catalogue_is_reported_at_its_line() {
    for (translation, message) in [
        ("{autre.name}", "autre"),
        ("{if now > 1}a", "has no `{end}`"),
        ("{other", "never closed"),
        ("{other: few=a}", "never fits `few`"),
        ("{me}", "no `me`"),
        ("a {forms: masculine}", "`masculine` is not"),
        ("a \"b\" c", "one pair of quotes"),
        ("a \\{", "backslash"),
    ] {
        let catalogue = with_supper(translation);
        let line =
            catalogue.lines().position(|line| line.starts_with("msgstr") && line.contains(translation)).unwrap() + 1;
        let found = faults(QUARREL, "ru.po", &catalogue).into_iter().find(Diagnostic::is_error).expect(translation);
        assert_eq!((found.code, &*found.file, found.line), ("bad-translation", "ru.po", line), "{translation}");
        assert!(found.message.contains(message), "{}", found.message);
    }
    for (catalogue, line) in [
        ("msgid \"a\"\nmsgstr \"b", 2),
        ("msgid \"a\"\n", 1),
        ("\n<<<<<<< HEAD\n", 2),
        ("msgid \"a\"\nmsgstr \"\"\nmsgid \"a\"\nmsgstr \"\"", 4),
    ] {
        assert_eq!(
            faults(QUARREL, "ru.po", catalogue).iter().find(|each| each.is_error()).map(|each| each.line),
            Some(line)
        );
        assert!(update(&source("ru.po", catalogue), "", "ru", &[]).is_err());
    }
}

#[test]
fn what_is_missing_fuzzy_or_stale_is_counted() {
    let missing = |world: &str, catalogue: &str| faults(world, "ru.po", catalogue).pop().unwrap().message;
    let catalogue = with_supper("Ужина нет!");
    assert_eq!(missing(QUARREL, &catalogue), "7 of 8 texts have no translation into `ru`");
    let reworded = QUARREL.replace("Half past", "Gone eight");
    for catalogue in [&updated(&reworded, &catalogue), &catalogue] {
        assert_eq!(missing(&reworded, catalogue), "8 of 8 texts have no translation into `ru`");
    }
}

#[test]
fn updating_never_loses_a_translation() {
    let catalogue = with_supper("Ужина нет!").replace("#. Speech, which", "# Ask the author.\n#. Speech, which");
    assert_eq!(updated(QUARREL, &catalogue), catalogue);
    let entry =
        |catalogue: &str| catalogue.split("\n\n").find(|entry| entry.contains("Ужина нет!")).unwrap().to_owned();

    let reworded = entry(&updated(&QUARREL.replace("Half past", "Gone eight"), &catalogue));
    for part in ["# Ask the author.", "#, fuzzy", "#. Was: Half past", "msgid \"Gone eight"] {
        assert!(reworded.contains(part), "{reworded}");
    }
    let moved = entry(&updated(&QUARREL.replace("grumble", "moan"), &catalogue));
    assert!(moved.contains("msgctxt \"moan.") && !moved.contains("fuzzy"), "{moved}");

    let without = updated(&QUARREL.replace("  say ", "  // "), &catalogue);
    assert!(entry(&without).contains("#~ msgstr"));
    assert_eq!(updated(QUARREL, &without), catalogue);
}

#[test]
fn the_shipped_catalogues_are_sound_and_have_every_built_in_word() {
    let world = script(&[source("w.drama", QUARREL)], &|_| true).unwrap();
    for language in ["ar", "de", "es", "fr", "ja", "ru"] {
        let own = world.lines.iter().filter(|line| line.provenance == Provenance::World).count();
        assert_eq!(world.wanted(language, false).iter().filter(|each| !each.is_supplied).count(), own, "{language}");
        let name = format!("{language}.po");
        let (all, _) = update(&source(&name, ""), "", language, &world.wanted(language, true)).unwrap();
        let found: Vec<_> = faults(QUARREL, &name, &all).into_iter().map(|each| each.message).collect();
        assert_eq!(found, [format!("{own} of {own} texts have no translation into `{language}`")]);
    }
}
