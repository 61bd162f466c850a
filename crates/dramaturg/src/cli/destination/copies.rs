//! The pictures that `build` copies to `FILE.files`.
//!
//! A copy looks like any other picture, so a record in the folder says which files `build` wrote.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use dramaturg_project::{Origin, Project, compiled_files, limits, named_files, read_file};
use serde::{Deserialize, Serialize};

use super::{
    Insistence, cannot_write, holds_something,
    links::{self, Target},
    refusal, replace_whole,
};

const RECORD: &str = ".dramaturg-copies";

#[derive(Default, Serialize, Deserialize)]
struct Record {
    /// By a file's path in the folder, the CRC-32 of each content that `build` may have left there.
    copied: BTreeMap<String, BTreeSet<u32>>,
}

/// Copies that have been found to replace nothing but earlier ones.
pub(crate) struct Copies<'a> {
    project: &'a Project,
    pub(crate) folder: PathBuf,
    /// Each path that the source gives, with the file that is written for it.
    files: Vec<(String, PathBuf)>,
    record: Record,
    record_file: PathBuf,
}

impl<'a> Copies<'a> {
    /// Looks at the place of each of a project's files, beside the compiled world `out`. It writes nothing.
    pub(crate) fn new(project: &'a Project, paths: Vec<String>, out: &Path, insistence: Insistence) -> Result<Self> {
        let folder = compiled_files(out);
        let (record_file, old) = look(&folder.join(RECORD))?;
        let record = old.as_ref().and_then(|old| serde_json::from_slice::<Record>(old).ok());
        let is_foreign = old.is_some() && record.is_none();
        ensure!(!is_foreign || insistence.force, refusal(&folder.join(RECORD), &record_file, "a record of copies"));
        let unrecorded = if record.is_none() { named_by_earlier_world(out) } else { BTreeSet::new() };

        let mut copies = Self { project, folder, files: Vec::new(), record: record.unwrap_or_default(), record_file };
        for path in paths {
            let Some(new) = project.file(&path) else { continue };
            let place = copies.folder.join(&path);
            let (real, old) = look(&place)?;
            let recorded = copies.record.copied.remove(&path).unwrap_or_default();
            let is_linked = place.ancestors().take_while(|it| it.starts_with(&copies.folder)).any(Path::is_symlink);
            let mut contents = BTreeSet::from([crc32fast::hash(&new)]);
            if let Some(old) = old {
                let checksum = crc32fast::hash(&old);
                if recorded.contains(&checksum) || !is_linked && (old == new || unrecorded.contains(&path)) {
                    // It stays there if the build is cut short.
                    contents.insert(checksum);
                } else if old == new {
                    // It may be the original, which a later build must not take for a copy.
                    continue;
                } else {
                    ensure!(insistence.force, refusal(&place, &real, "a copy that `build` made"));
                }
            }
            copies.record.copied.insert(path.clone(), contents);
            copies.files.push((path, real));
        }
        Ok(copies)
    }

    /// Writes them, and gives their number.
    pub(crate) fn write(&self) -> Result<usize> {
        if !self.files.is_empty() {
            write(&self.record_file, &serde_json::to_vec_pretty(&self.record)?)?;
        }
        for (path, real) in &self.files {
            write(real, &self.project.file(path).with_context(|| format!("cannot read `{path}`"))?)?;
        }
        Ok(self.files.len())
    }
}

/// The file that a path leads to, and what it holds, if anything. One that cannot be read holds no bytes.
fn look(path: &Path) -> Result<(PathBuf, Option<Vec<u8>>)> {
    let Target::File(real) = links::follow(path).with_context(|| cannot_write(path))? else {
        bail!("{}: it is not an ordinary file", cannot_write(path));
    };
    let held = holds_something(&real).with_context(|| cannot_write(path))?;
    let content = held.then(|| read_file(&real, limits::PICTURE_BYTES).unwrap_or_default());
    Ok((real, content))
}

/// The first release kept no record. Its copies are those that the compiled world beside them names.
fn named_by_earlier_world(out: &Path) -> BTreeSet<String> {
    let earlier = Project::open(out).ok().filter(|project| project.origin() == Origin::Compiled);
    earlier.and_then(|project| project.load().ok()).iter().flat_map(|loaded| named_files(&loaded.world)).collect()
}

fn write(file: &Path, bytes: &[u8]) -> Result<()> {
    file.parent().map_or(Ok(()), fs::create_dir_all).with_context(|| cannot_write(file))?;
    replace_whole(file, bytes)
}
