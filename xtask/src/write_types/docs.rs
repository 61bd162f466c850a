//! Rust's doc comments, for readers in another language.

use std::sync::LazyLock;

use regex::{Captures, Regex};

/// Turns rustdoc's links, such as ``[`Story::back`](crate::Story::back)``, into plain code: `Story.back`.
pub(crate) fn without_links(text: &str) -> String {
    static LINK: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\[(`[^`]+`)\](\([^)]*\))?").expect("it is valid"));
    LINK.replace_all(text, |link: &Captures| link[1].replace("::", ".")).into_owned()
}
