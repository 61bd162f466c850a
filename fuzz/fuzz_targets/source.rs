//! Source text: through the formatter and the compiler, and then played.
#![no_main]

use dramaturg_compiler::Source;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes).into_owned();
    if let Ok(formatted) = dramaturg_syntax::format(&text) {
        assert_eq!(dramaturg_syntax::format(&formatted).ok().as_ref(), Some(&formatted));
    }
    if let Some(world) = dramaturg_fuzz::compile(&[Source { name: "world.drama".to_owned(), text }]) {
        dramaturg_fuzz::play_world(&world);
    }
});
