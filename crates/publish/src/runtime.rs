//! The WebAssembly engine, as `cargo xtask runtime` makes it and as a page carries it.

use std::io::Write;

use lzma_rust2::{LzmaOptions, LzmaWriter};

/// What `bindings/wasm` writes into the module.
const RELEASE: &str = concat!("dramaturg runtime ", env!("CARGO_PKG_VERSION"), ";");

/// The module's last section is a custom one that starts with this name, and holds `bindings/unpacker`.
const UNPACKER: &[u8] = b"\x12dramaturg-unpacker";

/// This release's engine, and the small module that unpacks it in a page.
#[derive(Clone, Copy, Debug)]
pub struct Runtime<'a> {
    engine: &'a [u8],
    unpacker: &'a [u8],
}

impl<'a> Runtime<'a> {
    /// Gives nothing unless these are the bytes of this release's runtime.
    pub fn read(bytes: &'a [u8]) -> Option<Self> {
        let mut rest = bytes.strip_prefix(b"\0asm\x01\0\0\0")?;
        loop {
            let (id, content, after) = section(rest)?;
            if let (0, Some(unpacker)) = (id, content.strip_prefix(UNPACKER)) {
                let engine = &bytes[..bytes.len() - rest.len()];
                let is_ours = engine.windows(RELEASE.len()).any(|window| window == RELEASE.as_bytes());
                return is_ours.then_some(Self { engine, unpacker });
            }
            rest = after;
        }
    }

    /// In the zlib format, which a browser's `DecompressionStream` calls "deflate".
    pub(super) fn packed_unpacker(self) -> Vec<u8> {
        miniz_oxide::deflate::compress_to_vec_zlib(self.unpacker, 10)
    }

    /// The engine as a `.lzma` file.
    pub(super) fn packed_engine(self) -> Vec<u8> {
        // Instructions are not aligned, so a byte's position says nothing about it.
        let options = LzmaOptions { lc: 4, pb: 0, ..LzmaOptions::default() };
        let pack = |mut writer: LzmaWriter<Vec<u8>>| writer.write_all(self.engine).and_then(|()| writer.finish());
        let writer = LzmaWriter::new_use_header(Vec::new(), &options, Some(self.engine.len() as u64));
        writer.and_then(pack).expect("writing to memory cannot fail")
    }
}

/// The id and content of the first section, and what follows it. A section's length is in LEB128.
fn section(bytes: &[u8]) -> Option<(u8, &[u8], &[u8])> {
    let (&id, rest) = bytes.split_first()?;
    let (digits, rest) = rest.split_at(rest.iter().take(5).position(|byte| byte & 0x80 == 0)? + 1);
    let length = digits.iter().rev().fold(0, |length, byte| length << 7 | usize::from(byte & 0x7f));
    let (content, after) = rest.split_at_checked(length)?;
    Some((id, content, after))
}
