//! A Storytron file as a project.

use std::path::Path;

use dramaturg_compiler::Source;
use dramaturg_storytron::{Refusal, translate_named};

use crate::{LoadError, disk::Disk, files::Files, folder, foreign, limits, read_file};

/// Translates the file in memory. Its pictures stay where Storytron keeps them, in `NAME_rsc`.
pub(crate) fn open(path: &Path) -> Result<(Vec<Source>, Files), LoadError> {
    let bytes = read_file(path, limits::WORLD_FILE_BYTES)?;
    let (home, stem) = (folder::holding(path), path.file_stem().unwrap_or_default().to_string_lossy());
    let disk = Disk::new(home).starting_in(&format!("{stem}_rsc"));
    let has_picture = |name: &str| disk.find(name).is_some();
    let translation = translate_named(&bytes, &stem, &has_picture).map_err(|refusal| refused(path, &bytes, refusal))?;
    let source = |(name, text)| Source { name: path.join::<String>(name).display().to_string(), text };
    let pictures = translation.pictures.into_iter().collect();
    Ok((translation.files.into_iter().map(source).collect(), Files::Renamed(disk, pictures)))
}

pub(crate) fn refused(path: &Path, bytes: &[u8], refusal: Refusal) -> LoadError {
    foreign::refuse_binary(path, bytes).err().unwrap_or_else(|| placed(path, bytes, refusal))
}

fn placed(path: &Path, bytes: &[u8], refusal: Refusal) -> LoadError {
    let text = encoding_rs::UTF_8.decode(bytes).0.into_owned();
    let start: usize = text.split_inclusive('\n').take(refusal.line.saturating_sub(1)).map(str::len).sum();
    let at = start + text[start..].chars().take(refusal.column.saturating_sub(1)).map(char::len_utf8).sum::<usize>();
    let source = Source { name: path.display().to_string(), text };
    let mut fault = dramaturg_compiler::Diagnostic::error("bad-storytron", refusal.message, &source, at..at);
    fault.help = refusal.help;
    LoadError { diagnostics: vec![fault], sources: vec![source] }
}
