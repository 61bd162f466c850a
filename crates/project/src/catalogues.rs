//! A world's translations: the `.po` files in its `locale` folder.

use std::{fs, path::Path};

use dramaturg_compiler::Source;

use crate::{LoadError, files::Files, folder, limits, read};

/// The folder that holds them, inside the world's own.
pub const LOCALE: &str = "locale";

fn is_catalogue(path: &Path) -> bool {
    folder::has_extension(path, "po") && path.file_name().is_some_and(|name| !folder::is_hidden(name))
}

pub(crate) fn read(files: &Files) -> Result<Vec<Source>, LoadError> {
    match files {
        Files::Embedded(world) => {
            let held = world.get_dir(LOCALE).into_iter().flat_map(|locale| locale.files());
            let held = held.filter(|file| is_catalogue(file.path()));
            held.map(|file| read::decode(file.path().display().to_string(), file.contents())).collect()
        }
        Files::Memory(contents) => {
            contents.texts(|path| is_catalogue(path) && path.parent() == Some(LOCALE.as_ref()), limits::CATALOGUE_BYTES)
        }
        Files::Folder(disk) | Files::Renamed(disk, _) => on_disk(&disk.folder),
    }
}

fn on_disk(world: &Path) -> Result<Vec<Source>, LoadError> {
    let locale = world.join(LOCALE);
    if !locale.is_dir() {
        return Ok(Vec::new());
    }
    let entries = fs::read_dir(&locale).map_err(|cause| LoadError::unreadable(&locale, cause))?;
    let paths = entries.take(limits::FOLDER_ENTRIES).flatten().map(|entry| entry.path());
    let mut paths: Vec<_> = paths.filter(|path| is_catalogue(path) && !path.is_dir()).collect();
    paths.sort_by_cached_key(|path| folder::order(path));
    let root = fs::canonicalize(world).map_err(|cause| LoadError::unreadable(world, cause))?;
    let (mut catalogues, mut bytes) = (Vec::new(), 0);
    for path in paths {
        if !fs::canonicalize(&path).map_err(|cause| LoadError::unreadable(&path, cause))?.starts_with(&root) {
            let message = format!("`{}` is a link to a file outside the world's folder", path.display());
            return Err(LoadError::about(&path, "unreadable-file", message, Some("copy the file into the folder")));
        }
        bytes += fs::metadata(&path).map_or(0, |metadata| metadata.len());
        if bytes > limits::CATALOGUE_BYTES {
            return Err(read::too_large(&locale, limits::CATALOGUE_BYTES));
        }
        catalogues.push(read::read_source(&path)?);
    }
    Ok(catalogues)
}
