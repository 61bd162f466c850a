//! A world's folder as a zip. It is read into memory, and nothing of it is ever written to disk.

use std::{
    fmt,
    io::{Cursor, Read, Write},
    path::Path,
};

use zip::{CompressionMethod, ZipArchive, ZipWriter, result::ZipError, write::SimpleFileOptions};

use crate::{Contents, LoadError, folder, limits, memory::is_clutter};

/// Whether a path ends in `.zip`, in any letter case.
pub fn is_archive(path: &Path) -> bool {
    folder::has_extension(path, "zip")
}

fn refusal(name: &str, code: &'static str, fault: impl fmt::Display, help: &str) -> LoadError {
    LoadError::about(Path::new(name), code, format!("`{name}` {fault}"), Some(help))
}

fn unreadable(name: &str, cause: ZipError) -> LoadError {
    match cause {
        ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) | ZipError::InvalidPassword => {
            let fault = "has a password, or an unusual kind of compression";
            refusal(name, "unreadable-file", fault, "unzip it, and open the folder")
        }
        _ => refusal(name, "unreadable-file", "is damaged, or is not a zip", "get another copy of it"),
    }
}

/// Whether unzipping it could write outside the folder, on any system.
fn leads_out(path: &str) -> bool {
    path.starts_with('/') || path.split('/').any(|part| part == "..") || path.as_bytes().get(1) == Some(&b':')
}

impl Contents {
    /// Reads a zip, which messages call `name`. Its limits are checked before anything is unpacked.
    pub fn from_zip(name: &str, bytes: &[u8]) -> Result<Self, LoadError> {
        let damaged = |cause| unreadable(name, cause);
        let too_large = |fault: String| refusal(name, "too-large", fault, "leave out what the world does not use");
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        let (mut wanted, mut total) = (Vec::new(), 0_u64);
        for at in 0..archive.len() {
            let entry = archive.by_index_raw(at).map_err(damaged)?;
            // macOS writes UTF-8 without saying so, and Windows has written backslashes.
            let path = match str::from_utf8(entry.name_raw()) {
                Ok(path) => path.replace('\\', "/"),
                Err(_) => entry.name().replace('\\', "/"),
            };
            if leads_out(&path) || entry.is_symlink() && !is_clutter(&path) {
                let fault = format!("holds `{}`, which leads out of it", path.escape_debug());
                return Err(refusal(name, "unreadable-file", fault, "zip the world's own folder, without links"));
            }
            if !path.ends_with('/') && !is_clutter(&path) {
                total = total.saturating_add(entry.size());
                wanted.push((at, path));
            }
        }
        if wanted.len() > limits::ARCHIVE_FILES {
            return Err(too_large(format!("holds more than {} files", limits::ARCHIVE_FILES)));
        }
        if total > limits::ARCHIVE_BYTES {
            return Err(too_large(format!("unpacks to more than {} MB", limits::ARCHIVE_BYTES / 1_000_000)));
        }

        let mut contents = Self::default();
        for (at, path) in wanted {
            let entry = archive.by_index(at).map_err(damaged)?;
            let (size, mut bytes) = (entry.size(), Vec::new());
            // One byte more, both to reach the checksum and to catch an entry that understates its size.
            entry.take(size + 1).read_to_end(&mut bytes).map_err(|cause| damaged(cause.into()))?;
            if bytes.len() as u64 != size {
                return Err(damaged(ZipError::InvalidArchive("wrong size".into())));
            }
            if contents.get(&path).is_some() {
                let fault = format!("holds `{}` twice", path.escape_debug());
                return Err(refusal(name, "unreadable-file", fault, "unzip it, and open the folder"));
            }
            contents.insert(&path, bytes);
        }
        Ok(contents)
    }

    /// A zip with all the files inside one folder of this name.
    pub fn to_zip(&self, folder: &str) -> Vec<u8> {
        let options = SimpleFileOptions::default().compression_method(CompressionMethod::Deflated);
        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        let written = self.iter().try_for_each(|(path, bytes)| {
            writer.start_file(format!("{folder}/{path}"), options)?;
            Ok(writer.write_all(bytes)?)
        });
        written.and_then(|()| writer.finish()).expect("distinct paths can be written to memory").into_inner()
    }
}
