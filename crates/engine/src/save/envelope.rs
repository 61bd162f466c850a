//! A save's bytes: JSON in printable ASCII, with a version and a checksum. Records of the same form
//! may follow, each with what has changed since the one before.
//!
//! Every other character is written as an escape. So a reader can skip all other bytes, and
//! line ends, byte-order marks and encodings make no difference.

use std::io;

use serde::{Deserialize, Serialize};
use serde_json::ser::Formatter;
use serde_json::value::RawValue;

use super::{additions, damaged, quoted, stored, v1};
use crate::data::Error;

/// The version that is written. Every earlier one is read too.
const VERSION: u64 = 2;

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
    dramaturg_save: u64,
    checksum: u32,
    #[serde(borrow)]
    story: &'a RawValue,
}

/// JSON in printable ASCII.
pub(super) fn to_ascii(value: &impl Serialize) -> Vec<u8> {
    let mut json = Vec::new();
    let mut serializer = serde_json::Serializer::with_formatter(&mut json, Lines::default());
    value.serialize(&mut serializer).expect("the stored types are plain data");
    json
}

pub(super) fn printable(bytes: &[u8]) -> String {
    bytes.iter().filter(|byte| matches!(byte, b' '..=b'~')).map(|&byte| char::from(byte)).collect()
}

pub(super) fn seal(story: &stored::Story) -> Vec<u8> {
    let body = to_ascii(story);
    let heading = format!("{{{MARK}:{VERSION},\"checksum\":{},\"story\":", checksum(&body));
    [heading.as_bytes(), &body, b"}\n"].concat()
}

/// Gives also whether the last record was left unfinished, as by a crash, and so is not in the story.
pub(super) fn open(bytes: &[u8]) -> Result<(stored::Story, bool), Error> {
    let text = printable(bytes);
    if super::recording::is_recording(&text) {
        return Err(Error::Unreadable("this is a recording, not a save".to_owned()));
    }
    if !text.contains(MARK) {
        let what =
            if dramaturg_world::compiled::is_compiled(bytes) { "a compiled world, not a" } else { "not a Dramaturg" };
        return Err(Error::Unreadable(format!("this is {what} save")));
    }
    let mut rest = &*text;
    let (mut story, mut later, mut is_torn) = (read(unwrap(&mut rest)?)?, Vec::new(), false);
    while !rest.trim_start().is_empty() && !is_torn {
        match unwrap(&mut rest) {
            Ok(record) => later.push(read(record)?),
            Err(_) if is_last_record(rest) => is_torn = true,
            Err(error) => return Err(error),
        }
    }
    additions::apply(&mut story, later);
    Ok((story, is_torn))
}

/// Whether the text is one record, or the start of one.
fn is_last_record(text: &str) -> bool {
    let text = text.trim().strip_prefix('{').unwrap_or("!");
    MARK.starts_with(text) || text.strip_prefix(MARK).is_some_and(|rest| !rest.contains(&format!("{MARK}:")))
}

fn malformed(error: serde_json::Error) -> Error {
    let message = error.to_string();
    match error.is_eof() {
        true => damaged("it is cut short"),
        false if message.starts_with("unknown ") => Error::Unreadable(format!(
            "the save holds what this release does not know; open it with a newer one: {}",
            quoted(&message)
        )),
        false => damaged(quoted(&message)),
    }
}

/// Takes the first record off the text, if it is sound.
fn unwrap<'a>(text: &mut &'a str) -> Result<Envelope<'a>, Error> {
    let first = serde_json::Deserializer::from_str(text).into_iter::<Heading>().next();
    match first.ok_or_else(|| damaged("it is cut short"))?.map_err(malformed)?.dramaturg_save {
        1..=VERSION => {}
        0 => return Err(damaged("it has no version")),
        newer => {
            return Err(Error::Unreadable(format!(
                "the save is in format {newer}, and this release reads formats up to {VERSION}; open it with a newer one"
            )));
        }
    }
    let mut records = serde_json::Deserializer::from_str(text).into_iter::<Envelope>();
    let envelope = records.next().ok_or_else(|| damaged("it is cut short"))?.map_err(malformed)?;
    if envelope.checksum != checksum(envelope.story.get().as_bytes()) {
        return Err(damaged("it has been changed since it was written"));
    }
    *text = &text[records.byte_offset()..];
    Ok(envelope)
}

fn read(record: Envelope) -> Result<stored::Story, Error> {
    match record.dramaturg_save {
        1 => serde_json::from_str(record.story.get()).map(v1::upgrade).and_then(serde_json::from_value),
        _ => serde_json::from_str(record.story.get()),
    }
    .map_err(malformed)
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
