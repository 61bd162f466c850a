//! Compiled worlds: validated and played. The checksum is put right, or little would get past it.
#![no_main]

use dramaturg_engine::World;

const CHECKSUM: std::ops::Range<usize> = 20..24;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut bytes = bytes.to_vec();
    if let Some(checksum) = bytes.get(CHECKSUM.end..).map(crc32fast::hash) {
        bytes[CHECKSUM].copy_from_slice(&checksum.to_le_bytes());
    }
    if let Ok(world) = World::from_bytes(&bytes) {
        dramaturg_fuzz::play_world(&world);
    }
});
