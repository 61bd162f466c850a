//! The players' own words, in each language.

use std::{collections::BTreeSet, fs, path::Path};

use dramaturg_compiler::{Source, compile_translated};
use dramaturg_sitting::{Prompt, Words, words};

use crate::{Play, YARD, sit, world};

fn yard_in(language: &str) -> dramaturg_engine::World {
    world(&YARD.replacen('{', &format!("{{ language \"{language}\";"), 1))
}

fn source_in(folder: &Path) -> String {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| if path.is_dir() { source_in(&path) } else { fs::read_to_string(path).unwrap() }).collect()
}

#[test]
fn the_players_use_every_key_and_no_other() {
    let folders = ["src", "../publish/src", "../dramaturg/src/cli/commands/play", "../../web/src"];
    let source = folders.map(|folder| source_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder))).concat();
    // A command's key is made from its name.
    let keys: BTreeSet<_> = words::english().map(|(key, ..)| key).filter(|key| !key.starts_with("command.")).collect();
    let sections: BTreeSet<_> = keys.iter().filter_map(|key| key.split('.').next()).collect();
    let is_key = |text: &&str| {
        text.split_once('.').is_some_and(|(section, name)| {
            let is_name = name.chars().all(|c| c.is_ascii_lowercase() || c == '_');
            sections.contains(section) && is_name && !["", "css", "js"].contains(&name)
        })
    };
    let used: BTreeSet<_> = source.split('"').filter(is_key).collect();
    assert_eq!(Vec::from_iter(used.symmetric_difference(&keys)), [&""; 0]);
}

#[test]
fn a_time_agrees_with_its_number() {
    let ago = |language, minutes: [u32; 4]| minutes.map(|minutes| Words::of(&yard_in(language)).ago(minutes));
    assert_eq!(ago("ru", [1, 3, 11, 21]), ["1 минуту назад", "3 минуты назад", "11 минут назад", "21 минуту назад"]);
    assert_eq!(ago("ar", [2, 3, 11, 62]), ["قبل دقيقتين", "قبل 3 دقائق", "قبل 11 دقيقة", "قبل ساعة واحدة ودقيقتين"]);
    assert_eq!(ago("de-AT", [0, 1, 1440, 2880]), ["gerade eben", "vor 1 Minute", "vor 1 Tag", "vor 2 Tagen"]);
    assert_eq!(ago("ja", [0, 1, 65, 1440]), ["たった今", "1分前", "1時間5分前", "1日前"]);
}

#[test]
fn a_language_with_no_words_of_its_own_has_english_ones_with_english_plurals() {
    assert_eq!(Words::of(&yard_in("uk")).ago(21), "21 minutes ago");
}

#[test]
fn the_sittings_own_entries_are_in_the_worlds_language() {
    let mut sitting = sit(&yard_in("fr"), 1);
    let reading = sitting.pick("Attendre qu’il se passe quelque chose").reading();
    assert_eq!(reading.here.company.unwrap().text, "Abe et Bo");
}

#[test]
fn a_change_of_language_at_any_prompt_changes_only_its_words() {
    let catalogue = "msgctxt \"actor.Abe\"\nmsgid \"Abe\"\nmsgstr \"Эйб\"\n";
    let [source, catalogue] = [("w.drama", YARD), ("locale/ru.po", catalogue)]
        .map(|(name, text)| Source { name: name.into(), text: text.into() });
    let compiled = compile_translated(&[source], &[catalogue], &|_| true);
    let world =
        dramaturg_engine::tooling::load(compiled.world.unwrap_or_else(|| panic!("{:#?}", compiled.diagnostics)));
    let mut headings = BTreeSet::new();
    for seed in 0..5 {
        let (mut random, mut sittings) = (fastrand::Rng::with_seed(seed), [sit(&world, seed), sit(&world, seed)]);
        for _ in 0..12 {
            let [english, russian] = &mut sittings;
            russian.set_language("ru").unwrap();
            assert_eq!(russian.reading().here.people[0].name, "Эйб");
            if let Prompt::Menu { question: heading, .. } | Prompt::Over { heading, .. } = russian.prompt() {
                headings.insert(heading.clone());
            }
            russian.set_language("en").unwrap();
            assert_eq!((russian.prompt(), russian.export()), (english.prompt(), english.export()));
            // So that it chooses and undoes in the other language.
            russian.set_language("ru").unwrap();
            let pick = random.usize(..english.prompt().entries().len().max(1));
            for sitting in &mut sittings {
                match sitting.prompt() {
                    Prompt::Text { .. } => sitting.answer(sitting.serial(), "Ho").unwrap(),
                    Prompt::Over { .. } => sitting.undo(sitting.serial()).unwrap(),
                    _ => sitting.choose(sitting.serial(), pick).unwrap(),
                }
                sitting.settle();
            }
            assert_eq!(sittings[1].story().world().language(), "ru");
        }
    }
    assert!(headings.contains("Всё верно?") && headings.contains("Конец"), "{headings:?}");
}
