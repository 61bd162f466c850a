//! The body of version 2: a world as CBOR with named fields, packed in the zlib format.

use minicbor::{Decoder, data::Type};
use miniz_oxide::inflate::TINFLStatus;
use serde::Deserialize;

use super::{Refusal, nesting};
use crate::{Storyworld, limits};

/// Higher levels take much longer over a large cast, and gain little.
const PACKING_LEVEL: u8 = 6;

pub(super) fn pack(world: &Storyworld) -> Vec<u8> {
    let cbor = minicbor_serde::to_vec(world).expect("a world is plain data");
    miniz_oxide::deflate::compress_to_vec_zlib(&cbor, PACKING_LEVEL)
}

pub(super) fn unpack(body: &[u8]) -> Result<Vec<u8>, Refusal> {
    let unpacked = miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(body, limits::UNPACKED_BYTES);
    let cbor = unpacked.map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => Refusal::HoldsTooMuch,
        _ => Refusal::not_a_world(),
    })?;
    match list_entries(&cbor) {
        Some(entries) if entries > limits::LIST_ENTRIES => Err(Refusal::HoldsTooMuch),
        Some(_) => Ok(cbor),
        None => Err(Refusal::not_a_world()),
    }
}

/// An entry of one byte can take fifty in memory, so they are counted before any is built.
fn list_entries(cbor: &[u8]) -> Option<u64> {
    let (mut decoder, mut entries) = (Decoder::new(cbor), 0_u64);
    while decoder.position() < cbor.len() {
        match decoder.datatype().ok()? {
            Type::Array | Type::ArrayIndef => entries = entries.saturating_add(decoder.array().ok()??),
            Type::Map | Type::MapIndef => _ = decoder.map().ok()??,
            Type::String => _ = decoder.str().ok()?,
            Type::Tag => return None,
            _ => decoder.skip().ok()?,
        }
    }
    Some(entries)
}

pub(super) fn decode(cbor: &[u8]) -> Result<Storyworld, Refusal> {
    let mut deserializer = minicbor_serde::Deserializer::new(cbor);
    let world = Storyworld::deserialize(&mut deserializer).map_err(|error| refusal(&error.to_string()))?;
    if deserializer.decoder().position() == cbor.len() { Ok(world) } else { Err(Refusal::not_a_world()) }
}

/// Serde tells what went wrong only in words.
fn refusal(message: &str) -> Refusal {
    let unknown = ["unknown field `", "unknown variant `"].iter().find_map(|start| message.split_once(start));
    match unknown {
        Some((_, rest)) => Refusal::Unknown(
            rest.chars().take_while(char::is_ascii_graphic).take_while(|c| *c != '`').take(50).collect(),
        ),
        None if message.contains(nesting::TOO_DEEP) => Refusal::too_deep(),
        None => Refusal::not_a_world(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn packed(cbor: &[u8]) -> Vec<u8> {
        miniz_oxide::deflate::compress_to_vec_zlib(cbor, 1)
    }

    #[test]
    fn a_field_of_a_later_release_is_named_and_never_passed_over() {
        assert_eq!(decode(b"\xa1\x67weather\xf5"), Err(Refusal::Unknown("weather".to_owned())));
        assert_eq!(decode(b"\xa1\x65rules\x64Epic"), Err(Refusal::Unknown("Epic".to_owned())));
    }

    #[test]
    fn lists_are_counted_before_they_are_built() {
        assert_eq!(unpack(&packed(b"\x9a\x02\x00\x00\x01")), Err(Refusal::HoldsTooMuch));
        // One of no stated length could not be counted.
        assert_eq!(unpack(&packed(b"\x9f\x80\xff")), Err(Refusal::not_a_world()));
    }
}
