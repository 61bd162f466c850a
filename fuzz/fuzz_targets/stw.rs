//! Storytron files: translated, compiled and played.
#![no_main]

use dramaturg_compiler::Source;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(translation) = dramaturg_storytron::translate(bytes) {
        let sources: Vec<Source> = translation.files.into_iter().map(|(name, text)| Source { name, text }).collect();
        let world = dramaturg_fuzz::compile(&sources).expect("a translation compiles");
        dramaturg_fuzz::play_world(&world);
    }
});
