//! The studio's core, with its tellings in memory. Each reply tells the page how they have changed, to store them.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use dramaturg_engine::tooling;
use dramaturg_project::{Contents, Project};
use dramaturg_studio::{Draft, Refusal, Storage, Studio};
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "snake_case")]
pub(crate) enum Request {
    /// Like `Edit`, it gives the path of the style sheet if the world compiles. `run` is a random number.
    Start {
        version: Version,
        run: u32,
        tellings: Vec<(String, Telling)>,
    },
    Edit {
        version: Version,
    },
    /// Passed to [`Studio::call`].
    Ask {
        request: String,
        body: String,
    },
    /// Plays so many steps of a rehearsal, and gives whether more are left.
    Rehearse {
        steps: u32,
    },
}

#[derive(Deserialize)]
pub(crate) struct Version {
    /// The project's.
    name: String,
    /// Differs whenever a picture or a style sheet does.
    assets: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Telling {
    time: u64,
    text: String,
}

#[derive(Default)]
struct Tellings {
    kept: BTreeMap<String, Telling>,
    /// Since the last reply. `None` is a removal.
    changes: Vec<(String, Option<Telling>)>,
    /// Keeps its keys apart from another tab's.
    run: u32,
    /// The time for the next telling. It never goes back.
    now: u64,
}

#[derive(Clone, Default)]
struct Shared(Arc<Mutex<Tellings>>);

#[derive(Default)]
pub(crate) struct Host {
    studio: Option<Studio>,
    tellings: Shared,
}

impl Host {
    pub(crate) fn answer(&mut self, request: Request, now: u64, contents: &Contents) -> Result<Json, String> {
        self.tellings.advance_to(now);
        let answer = match request {
            Request::Start { version, run, tellings } => {
                *self.tellings.lock() =
                    Tellings { kept: tellings.into_iter().collect(), changes: Vec::new(), run, now };
                let (draft, compiled) = draft(version, contents);
                self.studio = Some(Studio::new(draft, Box::new(self.tellings.clone()), run));
                compiled
            }
            Request::Edit { version } => {
                let (draft, compiled) = draft(version, contents);
                self.studio()?.edit(draft);
                compiled
            }
            Request::Ask { request, body } => self.studio()?.call(&request, &body).map_err(|Refusal(why)| why)?.into(),
            Request::Rehearse { steps } => {
                let mut left = 1..steps;
                self.studio()?.rehearse_a_slice(&mut || left.next().is_some()).into()
            }
        };
        Ok(json!({ "answer": answer, "tellings": std::mem::take(&mut self.tellings.lock().changes) }))
    }

    fn studio(&self) -> Result<&Studio, &'static str> {
        self.studio.as_ref().ok_or("the studio has not been started")
    }
}

fn draft(Version { name, assets }: Version, contents: &Contents) -> (Draft, Json) {
    let (mut draft, mut compiled) = (Draft { name, ..Draft::default() }, Json::Null);
    let project = Project::in_memory(contents.clone());
    match project.inspect(|project| draft.sources = project.sources_and_catalogues()).and_then(|it| it.load()) {
        Ok(loaded) => {
            compiled = json!({ "style": tooling::storyworld(&loaded.world).style });
            draft.assets = format!("{compiled}{assets}");
            (draft.world, draft.diagnostics) = (Some(loaded.world), loaded.warnings);
        }
        Err(error) => draft.diagnostics = error.diagnostics().to_vec(),
    }
    (draft, compiled)
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Tellings> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn advance_to(&self, now: u64) {
        let mut tellings = self.lock();
        tellings.now = tellings.now.max(now);
    }
}

impl Storage for Shared {
    fn list(&self) -> Result<Vec<(String, u64)>, String> {
        let mut listed: Vec<_> = self.lock().kept.iter().map(|(key, telling)| (key.clone(), telling.time)).collect();
        listed.sort_by_key(|&(_, time)| time);
        Ok(listed)
    }

    fn read(&self, key: &str) -> Result<String, String> {
        Ok(self.lock().kept.get(key).ok_or("that telling is gone")?.text.clone())
    }

    fn add(&mut self, text: &str) -> Result<(String, u64), String> {
        let mut tellings = self.lock();
        let (key, time) = (format!("{}-{:08x}", tellings.now, tellings.run), tellings.now);
        let telling = Telling { time, text: text.to_owned() };
        tellings.now += 1;
        tellings.kept.insert(key.clone(), telling.clone());
        tellings.changes.push((key.clone(), Some(telling)));
        Ok((key, time))
    }

    fn remove(&mut self, key: &str) -> Result<(), String> {
        let mut tellings = self.lock();
        tellings.kept.remove(key);
        tellings.changes.push((key.to_owned(), None));
        Ok(())
    }
}
