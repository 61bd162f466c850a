//! A save's bytes: JSON in printable ASCII, with a version and a checksum.
//!
//! Every other character is written as an escape. So a reader can skip all other bytes, and
//! line ends, byte-order marks and encodings make no difference.

use std::io;

use serde::{Deserialize, Serialize};
use serde_json::ser::Formatter;
use serde_json::value::RawValue;

use super::{damaged, quoted, stored};
use crate::Error;

/// The version that is written. Every earlier one is read too.
const VERSION: u64 = 1;

/// The key that every version of the format starts with.
const MARK: &str = "\"dramaturg_save\"";

/// What all versions have in common.
#[derive(Deserialize)]
struct Heading {
    dramaturg_save: u64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Envelope<'a> {
    #[serde(rename = "dramaturg_save")]
    _version: u64,
    checksum: u32,
    #[serde(borrow)]
    story: &'a RawValue,
}

pub(super) fn seal(story: &stored::Story) -> Vec<u8> {
    let mut body = Vec::new();
    story
        .serialize(&mut serde_json::Serializer::with_formatter(&mut body, Lines::default()))
        .expect("the stored types are plain data");
    let heading = format!("{{{MARK}:{VERSION},\"checksum\":{},\"story\":", checksum(&body));
    [heading.as_bytes(), &body, b"}\n"].concat()
}

pub(super) fn open(bytes: &[u8]) -> Result<stored::Story, Error> {
    let text: String = bytes.iter().filter(|byte| matches!(byte, b' '..=b'~')).map(|&byte| char::from(byte)).collect();
    let malformed = |error: serde_json::Error| match error.is_eof() {
        true => damaged("it is cut short"),
        false => damaged(quoted(&error.to_string())),
    };
    if !text.contains(MARK) {
        let what = if crate::World::is_compiled(bytes) { "a compiled world, not a" } else { "not a Dramaturg" };
        return Err(Error::Unreadable(format!("this is {what} save")));
    }
    match serde_json::from_str::<Heading>(&text).map_err(malformed)?.dramaturg_save {
        VERSION => {}
        0 => return Err(damaged("it has no version")),
        newer => {
            return Err(Error::Unreadable(format!(
                "the save is in format {newer}, and this release reads formats up to {VERSION}; open it with a newer one"
            )));
        }
    }
    let envelope: Envelope = serde_json::from_str(&text).map_err(malformed)?;
    if envelope.checksum != checksum(envelope.story.get().as_bytes()) {
        return Err(damaged("it has been changed since it was written"));
    }
    serde_json::from_str(envelope.story.get()).map_err(malformed)
}

/// The CRC-32 of JSON without the white space between its tokens.
fn checksum(json: &[u8]) -> u32 {
    let (mut in_string, mut escaped) = (false, false);
    let mut is_layout = |byte: &u8| {
        in_string ^= *byte == b'"' && !escaped;
        escaped = *byte == b'\\' && !escaped;
        !in_string && byte.is_ascii_whitespace()
    };
    let mut hasher = crc32fast::Hasher::new();
    json.split(&mut is_layout).for_each(|run| hasher.update(run));
    hasher.finalize()
}

/// Writes ASCII, with a line for each part of the story and for each entry of its lists.
#[derive(Default)]
struct Lines {
    depth: u32,
}

impl Lines {
    fn separate<W: ?Sized + io::Write>(writer: &mut W, first: bool, breaks: bool) -> io::Result<()> {
        writer.write_all(&b",\n"[usize::from(first)..1 + usize::from(breaks)])
    }
}

impl Formatter for Lines {
    fn write_string_fragment<W: ?Sized + io::Write>(&mut self, writer: &mut W, fragment: &str) -> io::Result<()> {
        fragment.encode_utf16().try_for_each(|unit| match unit {
            ..0x7f => writer.write_all(&[unit as u8]),
            _ => write!(writer, "\\u{unit:04x}"),
        })
    }

    fn begin_array<W: ?Sized + io::Write>(&mut self, writer: &mut W) -> io::Result<()> {
        self.depth += 1;
        writer.write_all(b"[")
    }

    fn end_array<W: ?Sized + io::Write>(&mut self, writer: &mut W) -> io::Result<()> {
        self.depth -= 1;
        writer.write_all(b"]")
    }

    fn begin_object<W: ?Sized + io::Write>(&mut self, writer: &mut W) -> io::Result<()> {
        self.depth += 1;
        writer.write_all(b"{")
    }

    fn end_object<W: ?Sized + io::Write>(&mut self, writer: &mut W) -> io::Result<()> {
        self.depth -= 1;
        writer.write_all(b"}")
    }

    fn begin_array_value<W: ?Sized + io::Write>(&mut self, writer: &mut W, first: bool) -> io::Result<()> {
        Self::separate(writer, first, self.depth == 2)
    }

    fn begin_object_key<W: ?Sized + io::Write>(&mut self, writer: &mut W, first: bool) -> io::Result<()> {
        Self::separate(writer, first, self.depth == 1)
    }
}
