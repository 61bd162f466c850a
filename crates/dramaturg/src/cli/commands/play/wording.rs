//! Small turns of phrase.

use crate::output::{counted, safe};

/// A world's text as one safe line.
pub(super) fn line(text: &str) -> String {
    safe(text).split(['\n', ' ']).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// A name such as "the forge", as a heading.
pub(super) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub(super) fn ago(minutes: u32) -> String {
    if minutes == 0 { "just now".to_owned() } else { format!("{} ago", span(minutes)) }
}

/// A length of time, in the largest unit of which it has two.
pub(super) fn span(minutes: u32) -> String {
    let minutes = minutes as usize;
    match minutes {
        0..120 => counted(minutes, "minute"),
        120..2880 => counted(minutes / 60, "hour"),
        _ => counted(minutes / 1440, "day"),
    }
}
