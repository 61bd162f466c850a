//! The same answers for an editor that holds one world in memory, and has no thread or disk to lend.

use std::rc::Rc;

use dramaturg_project::{Contents, Project};
use gen_lsp_types::Uri;
use serde_json::{Value, json};

use crate::{
    abilities::Abilities,
    analysis::Analysis,
    diagnostics,
    documents::{Cursor, Documents},
    requests::route,
};

/// One version of a world, checked. A file's address is its path, and a library's is its name in angle brackets.
pub struct Embedded(Rc<Analysis>);

impl Embedded {
    pub fn new(contents: Contents) -> Self {
        Self(Rc::new(match Project::in_memory(contents) {
            Ok(project) => Analysis::new(project.sources().to_vec(), Some(&project), None),
            Err(unreadable) => {
                Analysis { diagnostics: unreadable.diagnostics().to_vec(), ..Analysis::new(Vec::new(), None, None) }
            }
        }))
    }

    /// Answers a request of the protocol, in plain text. `dramaturg/diagnostics` gives what a server would publish.
    pub fn answer(&mut self, method: &str, params: Value) -> Result<Value, String> {
        let (abilities, uri) = (Abilities::default(), params["textDocument"]["uri"].clone());
        let mut answer = match method {
            "initialize" => json!({ "capabilities": abilities.capabilities() }),
            "dramaturg/diagnostics" => json!(diagnostics::by_file(self, &self.0)),
            _ => route(self, abilities, method, params).map_err(|(_, reason)| reason)?,
        };
        abilities.adapt(method, &uri, &mut answer);
        Ok(answer)
    }
}

impl Documents for Embedded {
    fn document(&mut self, uri: &Uri) -> Option<Cursor> {
        Some(Cursor { file: self.0.file_named(&uri.0)?, analysis: self.0.clone(), offset: 0 })
    }

    fn address(&self, name: &str) -> Option<(Uri, Option<i32>)> {
        Some((name.to_owned().into(), None))
    }
}
