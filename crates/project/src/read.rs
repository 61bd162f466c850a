//! Files to bytes and bytes to text, within limits.

use std::{
    fs::{self, File},
    io::Read,
    path::Path,
};

use dramaturg_compiler::{Diagnostic, Source};

use crate::{LoadError, foreign, is_source, limits};

/// Reads an ordinary file of at most `most` bytes.
pub fn read_file(path: &Path, most: u64) -> Result<Vec<u8>, LoadError> {
    let unreadable = |cause| LoadError::unreadable(path, cause);
    let metadata = fs::metadata(path).map_err(unreadable)?;
    // Opening a pipe or a device could wait for ever.
    if !metadata.is_file() {
        return Err(LoadError::unreadable(path, "it is not an ordinary file"));
    }
    if metadata.len() > most {
        return Err(too_large(path, most));
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes)).map_err(unreadable)?;
    Ok(bytes)
}

pub(crate) fn too_large(path: &Path, most: u64) -> LoadError {
    let message = format!("`{}` is over the limit of {} MB", path.display(), most / 1_000_000);
    LoadError::about(path, "too-large", message, None)
}

/// Reads one source file: UTF-8, or UTF-16 with a byte-order mark. The mark is not part of the text.
pub fn read_source(path: &Path) -> Result<Source, LoadError> {
    let bytes = read_file(path, limits::SOURCE_BYTES)?;
    if is_source(path) {
        foreign::refuse_other_formats(path, &bytes)?;
    } else {
        foreign::refuse_binary(path, &bytes)?;
    }
    decode(path.display().to_string(), &bytes)
}

pub(crate) fn decode(name: String, bytes: &[u8]) -> Result<Source, LoadError> {
    let (text, encoding, malformed) = encoding_rs::UTF_8.decode(bytes);
    let source = Source { name, text: text.into_owned() };
    match source.text.find(char::REPLACEMENT_CHARACTER) {
        Some(at) if malformed => {
            let message = format!("this file has a byte that is not {} text", encoding.name());
            let range = at..at + char::REPLACEMENT_CHARACTER.len_utf8();
            let fault = Diagnostic::error("bad-encoding", message, &source, range)
                .with_help("open the file in your editor, and save it again with the encoding UTF-8");
            Err(LoadError { diagnostics: vec![fault], sources: vec![source] })
        }
        _ => Ok(source),
    }
}
