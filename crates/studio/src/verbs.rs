//! The map of verbs, laid out for the page to paint.

use dramaturg_rehearsal::{
    Report,
    map::{Drawing, Map},
};
use serde::{Deserialize, Serialize};

use crate::{Build, Refusal};

/// A page that paints more links than this is slow, and nobody could read it.
const MOST_LINKS: usize = 3000;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct VerbsQuery {
    /// The verb whose neighbours are to be shown. A name that the world lacks gives the whole map.
    focus: String,
    libraries: bool,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Verbs {
    names: Vec<String>,
    /// Whether all its verbs come from libraries, which are then shown unasked.
    has_only_libraries: bool,
    /// Nothing if there is too much for one picture.
    picture: Option<(Map, Drawing)>,
}

impl Build {
    /// It is weighted by the report, if that is of this version of the world.
    pub(crate) fn verbs(
        &self,
        VerbsQuery { focus, libraries }: VerbsQuery,
        report: Option<&Report>,
    ) -> Result<Verbs, Refusal> {
        let whole = self.inspector.map(report).or_else(|_| self.inspector.map(None))?;
        let names: Vec<_> = whole.nodes.iter().map(|node| node.name.clone()).collect();
        let has_only_libraries = !whole.nodes.iter().any(|node| node.own);
        let map = match names.contains(&focus) {
            true => whole.around(&focus, 1)?,
            false if libraries || has_only_libraries => whole,
            false => whole.own(),
        };
        let drawing = (map.links.len() <= MOST_LINKS).then(|| map.draw().ok()).flatten();
        Ok(Verbs { names, has_only_libraries, picture: drawing.map(|drawing| (map, drawing)) })
    }
}
