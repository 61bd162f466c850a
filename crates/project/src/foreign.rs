//! Telling a file of another sort from source, so that it gets one message instead of hundreds.

use std::path::Path;

use dramaturg_engine::World;
use dramaturg_syntax::{Kind, parse};

use crate::LoadError;

/// How much of a file's start is looked at.
const SAMPLE_BYTES: usize = 4096;

const WHAT_A_WORLD_IS: &str =
    "a world is a `.drama` file, a folder of them, a Storytron `.stw` file or a compiled world";
const SAVE_AS_TEXT: &str = "if it holds source, save it again as plain text in UTF-8";

/// Refuses a file that starts as no source can.
pub(crate) fn refuse_other_formats(path: &Path, bytes: &[u8]) -> Result<(), LoadError> {
    let sample = sample(bytes);
    let found = binary_format(sample).or_else(|| text_format(&encoding_rs::UTF_8.decode(sample).0));
    found.map_or(Ok(()), |(what, help)| Err(refusal(path, &format!("it is {what}"), help)))
}

/// Refuses a picture, an archive or the like, where any text is wanted.
pub(crate) fn refuse_binary(path: &Path, bytes: &[u8]) -> Result<(), LoadError> {
    binary_format(sample(bytes)).map_or(Ok(()), |(what, _)| Err(LoadError::unreadable(path, format!("it is {what}"))))
}

/// Refuses a file that is not named like source, unless it declares a world.
pub(crate) fn refuse_other_text(path: &Path, bytes: &[u8]) -> Result<(), LoadError> {
    refuse_other_formats(path, bytes)?;
    let tree = parse(&encoding_rs::UTF_8.decode(bytes).0).root();
    // Prose may well have a line that starts with the word.
    let declared = tree.nodes().any(|node| node.kind() == Kind::World && node.child(Kind::Block).is_some());
    if declared { Ok(()) } else { Err(refusal(path, "it declares no `world`", WHAT_A_WORLD_IS)) }
}

fn sample(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.len().min(SAMPLE_BYTES)]
}

fn refusal(path: &Path, cause: &str, help: &str) -> LoadError {
    let message = format!("`{}` is not Dramaturg source: {cause}", path.display());
    LoadError::about(path, "foreign-file", message, Some(help))
}

/// What the file is, and the advice for it.
type Format = (String, &'static str);

fn binary_format(sample: &[u8]) -> Option<Format> {
    if World::is_compiled(sample) {
        return Some(("a compiled world".to_owned(), "give it a name that ends otherwise, such as `.world`"));
    }
    let (text, _, _) = encoding_rs::UTF_8.decode(sample);
    let odd = text.chars().filter(|c| c.is_control() && !c.is_whitespace()).count();
    // Source may hold a stray control code, and some signatures are two plain letters.
    if odd * 50 <= text.len() {
        return None;
    }
    Some(match infer::get(sample) {
        Some(known) if known.matcher_type() == infer::MatcherType::Image => ("a picture".to_owned(), WHAT_A_WORLD_IS),
        Some(known) => (format!("a `.{}` file", known.extension()), SAVE_AS_TEXT),
        None => ("not text".to_owned(), SAVE_AS_TEXT),
    })
}

fn text_format(text: &str) -> Option<Format> {
    let start: String = text.chars().filter(|c| !c.is_whitespace()).take(20).collect();
    let (what, help) = match start.as_bytes() {
        _ if start.starts_with("{\"dramaturg_save\"") => ("a save", "name its world, and give the save to `--load`"),
        _ if start.starts_with("{\\rtf") => ("rich text", SAVE_AS_TEXT),
        _ if start.starts_with("%PDF") => ("a PDF document", WHAT_A_WORLD_IS),
        [b'{' | b'[', b'"' | b'{', ..] => ("JSON", WHAT_A_WORLD_IS),
        [b'<', b'?' | b'!' | b'a'..=b'z' | b'A'..=b'Z', ..] => ("XML or HTML", WHAT_A_WORLD_IS),
        _ => return None,
    };
    Some((what.to_owned(), help))
}
