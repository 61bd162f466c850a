//! How much a storyworld may hold.

use crate::refusal::{Fault, Result};

/// The most of something that a file may have.
#[derive(Clone, Copy)]
pub(crate) struct Limit(usize, &'static str);

impl Limit {
    pub(crate) fn check(self, count: usize, at: usize) -> Result<()> {
        let Self(most, what) = self;
        if count > most { Err(Fault::new(at, format!("there are more than {most} {what}"))) } else { Ok(()) }
    }
}

// The format's own limits.
pub(crate) const ACTORS: Limit = Limit(100, "actors");
pub(crate) const PROPS: Limit = Limit(150, "props");
pub(crate) const STAGES: Limit = Limit(80, "stages");
pub(crate) const VERBS: Limit = Limit(500, "verbs");
pub(crate) const ROLE_LINKS: Limit = Limit(2_500, "role links");
pub(crate) const OPTION_LINKS: Limit = Limit(10_000, "option links");
pub(crate) const NUMERIC_TRAITS: Limit = Limit(30, "numeric traits of one kind");
pub(crate) const TEXT_TRAITS: Limit = Limit(20, "text traits of one kind");
pub(crate) const PARAMETERS: Limit = Limit(15, "parameters to this custom operator");
pub(crate) const TOKENS: Limit = Limit(500_000, "tokens in the scripts");
pub(crate) const LABEL: Limit = Limit(40, "characters in this label");
pub(crate) const TEXT_TRAIT_LABEL: Limit = Limit(100, "characters in this label");
pub(crate) const LOOPS: Limit = Limit(8, "loops inside one another");

// Ours, which keep a hostile file from exhausting the stack or the memory.
pub(crate) const BYTES: Limit = Limit(64_000_000, "bytes in the file");
pub(crate) const ELEMENTS: Limit = Limit(2_000_000, "XML elements");
pub(crate) const ATTRIBUTES: Limit = Limit(32, "attributes on this element");
pub(crate) const NESTING: Limit = Limit(100, "levels of nesting here");
pub(crate) const CUSTOM_OPERATORS: Limit = Limit(2_000, "custom operators");
pub(crate) const EXPANSION: Limit =
    Limit(1_000_000, "tokens once every shared role and option is counted at each of its links");
