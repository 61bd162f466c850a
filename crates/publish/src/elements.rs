//! What a page needs for the player to run in it, whether it is published or served.

use base64::prelude::{BASE64_STANDARD, Engine};
use dramaturg_protocol::sitting::Wording;
use dramaturg_sitting::Words;
use sha2::{Digest, Sha256};

/// The player's modules import one another by names that start with this, since a relative path means
/// nothing inside a published page.
pub const MODULE_PREFIX: &str = "#web/";

/// An element that holds JSON for a page's scripts.
pub(crate) fn data_element(id: &str, data: &impl serde::Serialize) -> String {
    // Only a `<` can end a script element early, and in JSON it occurs only in strings.
    let json = serde_json::json!(data).to_string().replace('<', r"\u003c");
    format!(r#"<script type="application/json" id="{id}">{json}</script>"#)
}

/// The words that a page has before any sitting has given it others.
pub fn wording_element(words: &Words) -> String {
    data_element("wording", &Wording::from(words))
}

/// What a content security policy needs in order to allow one inline element.
pub fn hash_source(text: &str) -> String {
    format!("'sha256-{}'", BASE64_STANDARD.encode(Sha256::digest(text)))
}
