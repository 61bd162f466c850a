//! The folder in which `play` keeps one world's saves.

use std::{cmp::Reverse, env, fs, path::PathBuf, time::SystemTime};

use anyhow::{Context, Result, ensure};
use directories::ProjectDirs;
use dramaturg_syntax::nfc;

use super::wording::ago;
use crate::output;

/// The save that is written after each choice.
pub(super) const AUTOSAVE: &str = "autosave";

/// Where the autosave goes when another story takes its place.
const SET_ASIDE: &str = "earlier autosave";

const EXTENSION: &str = "save";

/// In characters. At four bytes each, a name still fits every file system.
const LONGEST_NAME: usize = 50;

#[derive(Clone)]
pub(super) struct Shelf {
    folder: Option<PathBuf>,
}

/// A save on the shelf.
pub(super) struct Slot {
    pub(super) name: String,
    written: SystemTime,
}

impl Shelf {
    /// Where the saves of all worlds go, if this user has such a place.
    pub(super) fn home() -> Option<PathBuf> {
        let chosen = env::var_os("DRAMATURG_SAVES").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        chosen.or_else(|| Some(ProjectDirs::from("", "", "dramaturg")?.data_dir().join("saves")))
    }

    pub(super) fn new(home: Option<PathBuf>, world_id: &str) -> Self {
        Self { folder: home.map(|home| home.join(folder_name(&nfc(world_id)))) }
    }

    /// The file of a save. Names differ only where a person would say so: not in case or spacing.
    pub(super) fn path(&self, name: &str) -> Result<PathBuf> {
        let name = nfc(name).split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
        ensure!(!name.is_empty(), "a save needs a name");
        ensure!(name.chars().count() <= LONGEST_NAME, "a save's name may have at most {LONGEST_NAME} characters");
        let allowed = |c: char| !c.is_control() && !r#"/\:*?"<>|"#.contains(c);
        ensure!(
            name.chars().all(allowed) && !name.starts_with('.'),
            r#"a save's name cannot start with a dot or hold any of / \ : * ? " < > |"#
        );
        let folder = self.folder.as_ref().context("there is no folder for saves: set DRAMATURG_SAVES to one")?;
        Ok(folder.join(format!("{name}.{EXTENSION}")))
    }

    /// The file of a save that exists.
    pub(super) fn find(&self, name: &str) -> Result<PathBuf> {
        ensure!(self.has(name), "there is no save called “{name}”");
        self.path(name)
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.path(name).is_ok_and(|path| path.is_file())
    }

    pub(super) fn write(&self, name: &str, save: &[u8]) -> Result<()> {
        let path = self.path(name)?;
        if let Some(folder) = &self.folder {
            fs::create_dir_all(folder).with_context(|| format!("cannot make `{}`", folder.display()))?;
        }
        output::write_file(&path, save)
    }

    /// Keeps the autosave under another name. A copy, so that there is an autosave at every moment.
    pub(super) fn set_autosave_aside(&self) -> Result<()> {
        if self.has(AUTOSAVE) { self.write(SET_ASIDE, &fs::read(self.path(AUTOSAVE)?)?) } else { Ok(()) }
    }

    /// The saves, newest first.
    pub(super) fn slots(&self) -> Vec<Slot> {
        let entries = self.folder.iter().flat_map(fs::read_dir).flatten().flatten();
        let slot = |entry: fs::DirEntry| {
            let name = entry.file_name().to_str()?.strip_suffix(EXTENSION)?.strip_suffix('.')?.to_owned();
            Some(Slot { name, written: entry.metadata().ok()?.modified().ok()? })
        };
        let mut slots: Vec<_> = entries.filter_map(slot).filter(|slot| self.has(&slot.name)).collect();
        slots.sort_by_key(|slot| (Reverse(slot.written), slot.name.clone()));
        slots
    }
}

impl Slot {
    /// The name, and how long ago it was saved.
    pub(super) fn label(&self) -> String {
        let minutes = self.written.elapsed().unwrap_or_default().as_secs() / 60;
        format!("{} ({})", output::safe(&self.name), ago(minutes as u32))
    }
}

/// A world's id may be any text, so its folder is a readable part of it and a hash of the whole.
/// Saves are found by this name, which therefore never changes: the hash is 32-bit FNV-1a.
fn folder_name(id: &str) -> String {
    let hash = id.bytes().fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    let words: Vec<_> = id.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let readable: String = words.join("-").to_lowercase().chars().take(40).collect();
    if readable.is_empty() { format!("{hash:08x}") } else { format!("{readable}-{hash:08x}") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_worlds_id_cannot_lead_out_of_the_shelf() {
        assert_eq!(folder_name("foobar"), "foobar-bf9cf968");
        assert!(folder_name("../../The Inn").starts_with("the-inn-"));
        assert_ne!(folder_name("a/b"), folder_name("a b"));
    }

    #[test]
    fn names_ignore_case_spacing_and_unicode_form() {
        let shelf = Shelf::new(Some("home".into()), "Inn");
        assert_eq!(shelf.path(" Au  Cafe\u{301} ").unwrap(), shelf.path("au café").unwrap());
        for name in ["", "../up", ".hidden", "a\\b", &"x".repeat(51)] {
            assert!(shelf.path(name).is_err(), "{name}");
        }
    }
}
