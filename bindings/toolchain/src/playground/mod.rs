//! What the playground asks for: the editor's analysis, the studio, and projects coming in and going out.

mod studio;

use std::path::Path;

use dramaturg_lsp::Embedded;
use dramaturg_project::{Contents, LoadError, Project, is_archive, is_storytron};
use dramaturg_publish::{Edition, Runtime, elements::wording_element};
use serde::Deserialize;
use serde_json::Value as Json;

use crate::message::{Files, Reply};

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "snake_case")]
pub(crate) enum Request {
    /// A request of the language server protocol.
    Language {
        method: String,
        params: Json,
    },
    /// The text of a library, by its name in angle brackets.
    Library {
        name: String,
    },
    /// `now` is in milliseconds since 1970.
    Studio {
        now: u64,
        request: studio::Request,
    },
    /// The world in the request's files. Like the next two, it gives a name and the files of a project.
    Open,
    Bundled {
        name: String,
    },
    Starter {
        title: String,
        id: String,
    },
    Zip {
        folder: String,
    },
    /// The request's file is the runtime. It gives the page, and the paths of the files that it lacks.
    Publish,
    /// The element from which a page reads the player's words. It is asked for as the site is built.
    Wording,
}

#[derive(Default)]
pub(crate) struct Playground {
    analysis: Option<Embedded>,
    studio: studio::Host,
}

impl Playground {
    pub(crate) fn forget_analysis(&mut self) {
        self.analysis = None;
    }

    pub(crate) fn answer(&mut self, request: Request, files: Files, contents: &Contents) -> Result<Reply, String> {
        match request {
            Request::Language { method, params } => {
                let analysis = self.analysis.get_or_insert_with(|| Embedded::new(contents.clone()));
                analysis.answer(&method, params).map(Reply::of)
            }
            Request::Library { name } => Ok(Reply::of(dramaturg_compiler::library_file(&name))),
            Request::Studio { now, request } => self.studio.answer(request, now, contents).map(Reply::of),
            Request::Open => open(&files).map(|(name, contents)| project(name, &contents)).map_err(in_a_sentence),
            Request::Bundled { name } => {
                let contents = Contents::bundled(&name).ok_or_else(|| format!("there is no world called `{name}`"))?;
                Ok(project(name, &contents))
            }
            Request::Starter { title, id } => Ok(project(title.clone(), &Contents::starter(&title, &id))),
            Request::Zip { folder } => Ok(Reply::default().with(contents.to_zip(&folder))),
            Request::Publish => publish(contents, &files),
            Request::Wording => Ok(Reply::of(wording_element(&Default::default()))),
        }
    }
}

fn project(name: String, contents: &Contents) -> Reply {
    Reply { value: name.into(), files: contents.iter().map(|(path, bytes)| (path.into(), bytes.into())).collect() }
}

fn open(files: &Files) -> Result<(String, Contents), LoadError> {
    if let [(name, bytes)] = &files[..]
        && is_archive(Path::new(name))
    {
        return Contents::from_zip(name, bytes)?.into_world(name);
    }
    let mut contents = Contents::default();
    files.iter().for_each(|(path, bytes)| contents.insert(path, *bytes));
    contents.into_world(files.first().and_then(|(path, _)| path.split('/').next()).unwrap_or_default())
}

fn publish(contents: &Contents, files: &Files) -> Result<Reply, String> {
    let runtime = files.first().and_then(|(_, bytes)| Runtime::read(bytes));
    let runtime = runtime.ok_or("the site's `runtime.wasm.lzma` is damaged, or from another release")?;
    let project = Project::in_memory(contents.clone()).map_err(in_a_sentence)?;
    let world = project.load().map_err(|_| "it has errors. Mend those that the studio lists, and try again")?.world;
    let page = dramaturg_publish::page(&Edition { project, world }, runtime);
    Ok(Reply::of(page.left_out).with(page.html.into_bytes()))
}

/// The first fault, with its advice.
fn in_a_sentence(error: LoadError) -> String {
    let Some(fault) = error.diagnostics().first() else { return error.to_string() };
    let is_placed = is_storytron(Path::new(&fault.file)) && !fault.message.contains(&fault.file);
    let place = if is_placed { format!("in `{}`, line {}, ", fault.file, fault.line) } else { String::new() };
    let help = fault.help.as_ref().map(|help| format!("; {help}")).unwrap_or_default();
    format!("{place}{}{help}", fault.message)
}
