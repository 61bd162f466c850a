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

// The body of version 2 is packed, so it is changed while it is unpacked.
libfuzzer_sys::fuzz_mutator!(|bytes: &mut [u8], size: usize, most: usize, _seed: u32| {
    let unpack = |body| miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(body, 1 << 20).ok();
    let Some(mut body) = bytes.get(CHECKSUM.end..size).and_then(unpack) else {
        return libfuzzer_sys::fuzzer_mutate(bytes, size, most);
    };
    let length = body.len();
    body.resize(length + 64, 0);
    let length = libfuzzer_sys::fuzzer_mutate(&mut body, length, length + 64);
    let packed = miniz_oxide::deflate::compress_to_vec_zlib(&body[..length], 1);
    let end = CHECKSUM.end + packed.len();
    if end > most {
        return size.min(most);
    }
    bytes[CHECKSUM.end..end].copy_from_slice(&packed);
    end
});
