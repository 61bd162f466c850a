//! The compiled world: a [`Storyworld`] as bytes that a game can ship.
//!
//! The file is a mark, a version, a CRC-32 and a body. The body names this crate's fields and
//! variants, so they may be added to but never renamed. docs/saves.md says how.

mod body;
mod nesting;
mod v1;
mod validate;

use crate::{Storyworld, limits};

/// What follows the name is spoilt by anything that takes the file for text.
const NAME: &[u8] = b"\0DRAMATURG";
const CANARY: &[u8] = b"\r\n\x1a\n\x89\xff";

/// The version that is written. Every earlier one is read too.
const VERSION: u32 = 2;

/// Why a compiled world cannot be loaded.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("this is not a compiled world; `dramaturg build` makes one")]
    NotCompiled,
    #[error(
        "the compiled world has been saved or copied as text, which spoils it; copy it as binary, or build it again"
    )]
    TakenForText,
    #[error(
        "the compiled world is in format {0}, and this release reads formats up to {VERSION}; open it with a newer one"
    )]
    TooNew(u32),
    #[error("the compiled world is larger than {} MB", limits::COMPILED_BYTES >> 20)]
    TooLarge,
    #[error(
        "the compiled world unpacks to more than {} MB, or to more than {} entries of lists",
        limits::UNPACKED_BYTES >> 20,
        limits::LIST_ENTRIES
    )]
    HoldsTooMuch,
    #[error("the compiled world uses `{0}`, which this release does not have; open it with a newer one")]
    Unknown(String),
    #[error("the compiled world is damaged: {0}")]
    Damaged(String),
}

impl Refusal {
    fn not_a_world() -> Self {
        Self::Damaged("it does not hold a world".to_owned())
    }

    fn too_deep() -> Self {
        Self::Damaged("it nests too deeply".to_owned())
    }
}

/// For `skip_serializing_if`. A world that leaves a newer field at its default opens in older releases.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Whether the bytes are meant as a compiled world. An editor may have put a byte-order mark first.
pub fn is_compiled(bytes: &[u8]) -> bool {
    bytes.windows(NAME.len()).take(4).any(|window| window == NAME)
}

pub fn write(world: &Storyworld) -> Vec<u8> {
    let body = body::pack(world);
    [NAME, CANARY, &VERSION.to_le_bytes(), &crc32fast::hash(&body).to_le_bytes(), &body].concat()
}

/// Gives a world that keeps every promise that the compiler's do.
pub fn read(bytes: &[u8]) -> Result<Storyworld, Refusal> {
    let damaged = |why: &str| Refusal::Damaged(why.to_owned());
    if !is_compiled(bytes) {
        return Err(Refusal::NotCompiled);
    } else if bytes.len() > limits::COMPILED_BYTES {
        return Err(Refusal::TooLarge);
    }
    let cut_short = || damaged("it is cut short");
    let (mark, rest) = bytes.split_at_checked(NAME.len() + CANARY.len()).ok_or_else(cut_short)?;
    if mark.strip_prefix(NAME) != Some(CANARY) {
        return Err(Refusal::TakenForText);
    }
    let (&version, rest) = rest.split_first_chunk().ok_or_else(cut_short)?;
    let (&checksum, body) = rest.split_first_chunk().ok_or_else(cut_short)?;
    let to_cbor = match u32::from_le_bytes(version) {
        VERSION => body::unpack,
        1 => v1::migrate,
        0 => return Err(damaged("it has no version")),
        newer => return Err(Refusal::TooNew(newer)),
    };
    if u32::from_le_bytes(checksum) != crc32fast::hash(body) {
        return Err(damaged("it has been cut short or changed since it was built"));
    }
    let world = body::decode(&to_cbor(body)?)?;
    validate::world(&world).map(|()| world).map_err(Refusal::Damaged)
}
