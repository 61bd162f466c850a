//! Neither a translation nor the language that it is read in changes what happens.

use std::convert::identity;

use dramaturg_compiler::{Source, compile_translated, translation};
use dramaturg_engine::{Budget, Control, Narration, Step, Story, World, tooling};

use super::dice::Dice;
use super::host::{Host, assert_same_story};
use super::{Generator, for_worlds};

/// A catalogue whose lines read more than their originals, draw random numbers, say nothing, or are all alike.
fn meddlesome(sources: &[Source], language: &str, dice: &mut Dice) -> Source {
    let script = translation::script(sources, &|_| true).unwrap();
    let mut wanted = script.wanted(language, false);
    wanted.retain(|each| !each.is_supplied);
    for each in &mut wanted {
        let kind = &script.lines.iter().find(|line| line.id == each.id).unwrap().kind;
        let (is_template, text) = (matches!(&**kind, "text" | "say" | "choice" | "report"), &each.text);
        each.suggestion = match dice.below(6) {
            0 => String::new(),
            1 if is_template => "то же".to_owned(),
            2 if is_template => "{if chance(0.5)} {end}".to_owned(),
            _ if is_template => format!("{{random()}} {text} {{each a in actors where chance(0.5)}} {{subject.name}}"),
            _ => format!("ж{text}"),
        };
    }
    let empty = Source { name: format!("{language}.po"), text: String::new() };
    Source { text: translation::update(&empty, "", language, &wanted).unwrap().0, ..empty }
}

/// Plays in the languages in turn, and gives the host's log and the save.
fn told(world: &World, seed: u64, languages: &[&str]) -> (Vec<String>, Story) {
    let mut host = Host::new(seed);
    let mut story = host.start(world, seed);
    host.play(&mut story, 150, |host, story| {
        // The host checks that a menu comes again as it was.
        if !host.log.last().is_some_and(|step| step.starts_with("Decision")) {
            story.set_language(languages[host.log.len() / 3 % languages.len()]).unwrap();
        }
    });
    (host.log, story)
}

#[test]
fn the_language_never_changes_what_happens() {
    let mut reworded = 0;
    for_worlds(12, identity, |seed, plain| {
        let sources = [Source { name: "world.drama".to_owned(), text: Generator::new(seed).source() }];
        let catalogues = ["ru", "ar"].map(|language| meddlesome(&sources, language, &mut Dice::new(seed)));
        let compiled = compile_translated(&sources, &catalogues, &|_| true);
        let errors: Vec<_> = compiled.diagnostics.iter().filter(|each| each.is_error()).collect();
        let world = tooling::load(compiled.world.clone().unwrap_or_else(|| panic!("{errors:#?}")));
        let world = World::from_bytes(&world.to_bytes()).unwrap();

        let (english, in_english) = told(&world, seed, &["en"]);
        assert_same_story(&told(&tooling::load(plain), seed, &["en"]).0, &english);
        let (mixed, mut story) = told(&world, seed, &["ru", "ar", "en"]);
        assert!(story.save() == in_english.save(), "the saves differ");
        reworded += english.iter().zip(&mixed).filter(|(english, mixed)| english != mixed).count();

        let (loaded, _) = Story::load(&world.in_language("ar").unwrap(), &in_english.save()).unwrap();
        story.set_language("ar").unwrap();
        assert_eq!(story.storybook(world.protagonist()), loaded.storybook(world.protagonist()));
        assert!((0..story.page_count()).all(|page| story.page(page) == loaded.page(page)));
    });
    assert!(reworded > 100, "too little is translated: {reworded} steps");
}

#[test]
fn nor_does_whether_anyone_reads() {
    for_worlds(12, identity, |seed, world| {
        let world = tooling::load(world);
        let closing = |narration| {
            let mut story = Story::new(&world, seed);
            story.set_control(world.protagonist(), Control::Auto).unwrap();
            story.set_narration(narration);
            while matches!(story.advance(Budget::through(30)), Step::Witnessed(_)) {}
            serde_json::to_string(&tooling::closing(&story, "")).unwrap()
        };
        assert_eq!(closing(Narration::Off), closing(Narration::Everything));
    });
}
