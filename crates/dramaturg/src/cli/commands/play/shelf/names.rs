//! The names of a shelf's folder and files.

use anyhow::{Result, ensure};
use dramaturg_sitting::{Words, folded_name};

/// Stands for the newest autosave. Each has a file of this name and a number.
pub(super) const AUTOSAVE: &str = "autosave";

/// Stands for the autosave before the newest, unless release 0.1 left a file of this name.
pub(super) const EARLIER_AUTOSAVE: &str = "earlier autosave";

/// The key of the file `autosave.save`, which release 0.1 wrote. No other file's name has a colon.
const OLD_AUTOSAVE: &str = "autosave: old";

/// In characters. At four bytes each, a name still fits every file system.
const LONGEST_NAME: usize = 50;

const FORBIDDEN: &str = r#"/ \ : * ? " < > |"#;

pub(super) fn key_of(stem: &str) -> &str {
    if stem == AUTOSAVE { OLD_AUTOSAVE } else { stem }
}

pub(super) fn stem_of(key: &str) -> &str {
    if key == OLD_AUTOSAVE { AUTOSAVE } else { key }
}

pub(super) fn autosave_number(key: &str) -> Option<u32> {
    key.strip_prefix(AUTOSAVE)?.strip_prefix(' ')?.parse().ok()
}

pub(super) fn is_autosave(key: &str) -> bool {
    [OLD_AUTOSAVE, EARLIER_AUTOSAVE].contains(&key) || autosave_number(key).is_some()
}

/// What a save is called in her language. Either this or its key will load it.
pub(crate) fn shown_name(key: &str, words: &Words) -> String {
    let worded = |number: u32| words.fill("terminal.autosave", &[("number", (&number.to_string()).into())]);
    autosave_number(key).map_or(key.to_owned(), worded)
}

/// Whether a name is that of an autosave, in her language.
fn is_shown_autosave(key: &str, words: &Words) -> bool {
    let digits: String = key.chars().filter(char::is_ascii_digit).collect();
    !digits.is_empty() && folded_name(&shown_name(&format!("{AUTOSAVE} {digits}"), words)) == key
}

/// The key for a new save of this name. It is a file's name on every platform, so that a shelf can be moved.
pub(super) fn new_key(name: &str, words: &Words) -> Result<String> {
    let key = folded_name(name);
    let fillers = [("name", name.into()), ("most", LONGEST_NAME.into()), ("signs", FORBIDDEN.into())];
    let refusal = |key| words.fill(key, &fillers);
    ensure!(key.chars().count() <= LONGEST_NAME, refusal("saves.name_too_long"));
    let allowed = |c: char| c == ' ' || !c.is_control() && !FORBIDDEN.contains(c);
    ensure!(key.chars().all(allowed) && !key.starts_with('.'), refusal("terminal.bad_name"));
    ensure!(!is_device(&key), refusal("terminal.device_name"));
    ensure!(!is_autosave(key_of(&key)) && !is_shown_autosave(&key, words), refusal("terminal.autosave_name"));
    Ok(key)
}

/// Windows takes these for devices whatever extension follows.
fn is_device(key: &str) -> bool {
    let base = key.split('.').next().unwrap_or(key).trim_end();
    let port = base.strip_prefix("com").or(base.strip_prefix("lpt"));
    ["con", "prn", "aux", "nul", "conin$", "conout$"].contains(&base)
        || port.is_some_and(|digit| digit.chars().count() == 1 && "0123456789¹²³".contains(digit))
}

/// A world's id may be any text, so its folder is a readable part of it and a hash of the whole.
/// Saves are found by this name, which therefore never changes: the hash is 32-bit FNV-1a.
pub(super) fn folder_name(id: &str) -> String {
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
        assert_eq!(new_key(" Au  Cafe\u{301} ", &Words::default()).unwrap(), "au café");
    }

    #[test]
    fn a_name_is_a_plain_file_on_every_platform() {
        let devices = ["nul", "CON", "Aux.old", "prn .1", "com1", "LPT²", "conout$"];
        for name in devices.into_iter().chain(["../up", ".hidden", "a\\b", "Autosave", "autosave 3", &"x".repeat(51)]) {
            assert!(new_key(name, &Words::default()).is_err(), "{name}");
        }
        for name in ["null", "con man", "com", "com10", "autosaved"] {
            assert!(new_key(name, &Words::default()).is_ok(), "{name}");
        }
    }
}
