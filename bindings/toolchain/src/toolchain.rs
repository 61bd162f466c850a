//! The project that an instance holds, and compiling it.

use dramaturg_project::{Contents, Project};
use serde::Deserialize;
use serde_json::json;

use crate::message::{Files, Reply};

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "snake_case")]
pub(crate) enum Request {
    /// The request's files are added, or replace those of their paths.
    Change { removed: Vec<String> },
    /// Gives the diagnostics and, if there are no errors, the compiled world.
    Compile,
    #[cfg(feature = "playground")]
    #[serde(untagged)]
    Playground(crate::playground::Request),
}

#[derive(Default)]
pub(crate) struct Toolchain {
    contents: Contents,
    #[cfg(feature = "playground")]
    playground: crate::playground::Playground,
}

impl Toolchain {
    pub(crate) fn answer(&mut self, request: Request, files: Files) -> Result<Reply, String> {
        match request {
            Request::Change { removed } => {
                removed.iter().for_each(|path| self.contents.remove(path));
                files.into_iter().for_each(|(path, bytes)| self.contents.insert(&path, bytes));
                #[cfg(feature = "playground")]
                self.playground.forget_analysis();
                Ok(Reply::default())
            }
            Request::Compile => {
                Ok(match Project::in_memory(self.contents.clone()).and_then(|project| project.load()) {
                    Ok(loaded) => Reply::of(json!({ "diagnostics": loaded.warnings })).with(loaded.world.to_bytes()),
                    Err(error) => Reply::of(json!({ "diagnostics": error.diagnostics(), "report": error.to_string() })),
                })
            }
            #[cfg(feature = "playground")]
            Request::Playground(request) => self.playground.answer(request, files, &self.contents),
        }
    }
}
