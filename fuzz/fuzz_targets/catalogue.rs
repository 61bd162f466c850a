//! A `.po` file for the tutorial's world: brought up to date, compiled, and then played.
#![no_main]

use dramaturg_compiler::{Source, compile_translated, translation};
use dramaturg_engine::{World, tooling};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = include_str!("../../crates/dramaturg/tests/worlds/ferry/ferry.drama").to_owned();
    let sources = [Source { name: "world.drama".to_owned(), text }];
    let catalogue = Source { name: "ru.po".to_owned(), text: String::from_utf8_lossy(bytes).into_owned() };
    let wanted = translation::script(&sources, &|_| true).unwrap().wanted("ru", false);
    if let Ok((text, _)) = translation::update(&catalogue, "", "ru", &wanted) {
        translation::update(&Source { text, ..catalogue.clone() }, "", "ru", &wanted).expect("what it writes, it reads");
    }
    if let Some(world) = compile_translated(&sources, &[catalogue], &|_| true).world {
        let world = World::from_bytes(&tooling::load(world).to_bytes()).expect("the compiler's world is sound");
        dramaturg_fuzz::play_world(&world.in_language("ru").unwrap());
    }
});
