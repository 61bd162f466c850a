//! What a request needs to know of the files, whether they are on disk or in memory.

use std::rc::Rc;

use dramaturg_compiler::index::Site;
use gen_lsp_types::{Location, TextDocumentPositionParams, Uri};

use crate::analysis::Analysis;

/// A place in a world.
pub(crate) struct Cursor {
    pub(crate) analysis: Rc<Analysis>,
    pub(crate) file: usize,
    pub(crate) offset: usize,
}

pub(crate) trait Documents {
    /// The start of an open document. A library is seen as part of any world that uses it.
    fn document(&mut self, uri: &Uri) -> Option<Cursor>;

    /// The address of a file by its name in an analysis, and its version if it is open.
    fn address(&self, name: &str) -> Option<(Uri, Option<i32>)>;

    /// Takes in whatever has changed on disk.
    fn reload(&mut self) {}

    fn cursor(&mut self, place: &TextDocumentPositionParams) -> Option<Cursor> {
        let start = self.document(&place.text_document.uri)?;
        Some(Cursor { offset: start.analysis.files[start.file].text.offset(place.position), ..start })
    }

    fn location(&self, analysis: &Analysis, site: &Site) -> Option<Location> {
        let file = &analysis.files[site.file];
        Some(Location::new(self.address(&file.name)?.0, file.text.range(&site.range)))
    }
}
