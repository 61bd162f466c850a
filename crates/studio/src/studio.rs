//! The one way in: a request by name, and its reply as JSON.

use std::{ops::ControlFlow, sync::Mutex};

use dramaturg_protocol::{Failure, reply};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{Draft, Refusal, Storage, lock, questions::Questions, rehearsals::Rehearsals, session::Session};

/// One world's studio. Any number of threads may call it, and it starts none.
pub struct Studio {
    session: Mutex<Session>,
    rehearsals: Rehearsals,
}

/// A request of the player in one of the open pages, each of which makes up a number for itself.
#[derive(Deserialize)]
struct Play {
    page: u32,
    request: serde_json::Value,
}

impl Studio {
    /// `run` is a random number. The story is the one that was played last, if any was.
    pub fn new(draft: Draft, storage: Box<dyn Storage>, run: u32) -> Self {
        Self { session: Mutex::new(Session::new(draft, storage, run)), rehearsals: Rehearsals::default() }
    }

    /// Takes a new save of the world and, if it compiled, replays the story in it.
    pub fn edit(&self, draft: Draft) {
        lock(&self.session).edit(draft);
    }

    /// Answers a request from a page. The `body` and the answer are JSON.
    ///
    /// `rehearse` only asks for a rehearsal. The host then calls [`rehearse`](Self::rehearse) or
    /// [`rehearse_a_slice`](Self::rehearse_a_slice).
    pub fn call(&self, request: &str, body: &str) -> Result<String, Refusal> {
        let session = || lock(&self.session);
        match request {
            "status" => json(session().status(self.rehearsals.status())),
            "draft" => json(session().draft()),
            "source" => json(session().source(&read(body)?)?),
            "play" => {
                let Play { page, request } = read(body)?;
                let request = serde_json::from_value(request).map_err(Failure::from);
                Ok(reply(request.and_then(|request| session().play(page, request))))
            }
            "start" => session().start(read(body)?).and_then(json),
            "resume" => session().resume(read(body)?).and_then(json),
            "rewind" => session().rewind(read(body)?).and_then(json),
            "language" => session().set_language(read(body)?).and_then(json),
            "tellings" => json(session().tellings()),
            "delete" => session().delete(read(body)?).and_then(json),
            "timeline" => json(session().timeline(&read(body)?)?),
            "threads" => json(session().threads()?),
            "why" => json(self.questions()?.why(read(body)?)?),
            "suppose" => json(self.questions()?.suppose(read(body)?)?),
            "chronicle" => json(self.questions()?.chronicle(read(body)?)?),
            "relationships" => json(self.questions()?.relationships(read(body)?)?),
            "verbs" => {
                let build = session().build()?;
                json(build.verbs(read(body)?, self.rehearsals.last().as_deref())?)
            }
            "tests" => json(session().build()?.inspector.tests().len()),
            "test" => {
                // As `dramaturg test` runs it, whomever she is playing.
                let build = session().build()?.as_ref().clone().played_as(None);
                json(build.inspector.run_test(read(body)?, 0, &mut |_, _| ControlFlow::Continue(()))?)
            }
            "rehearse" => {
                let build = session().build()?;
                self.rehearsals.ask_for(&build, read(body)?).and_then(json)
            }
            "stop_rehearsal" => {
                self.rehearsals.stop();
                json(())
            }
            "rehearsal" => json(self.rehearsals.summary()?),
            "report" => json(self.report_page().ok_or("there has been no rehearsal yet")?),
            _ => Err(format!("the studio knows no request called `{request}`").into()),
        }
    }

    /// The last rehearsal, as the page that `rehearse --html` writes.
    pub fn report_page(&self) -> Option<String> {
        Some(self.rehearsals.last()?.to_html())
    }

    /// Plays the rehearsal that was asked for, if any, until it is done or stopped. It takes a thread of its own.
    pub fn rehearse(&self) {
        self.rehearsals.play_whole();
    }

    /// For a host with one thread: plays that rehearsal while `has_time` says so. Gives whether more is left.
    pub fn rehearse_a_slice(&self, has_time: &mut dyn FnMut() -> bool) -> bool {
        self.rehearsals.play_slice(has_time)
    }

    /// The session is not held while they are answered.
    fn questions(&self) -> Result<Questions, Refusal> {
        lock(&self.session).questions()
    }
}

fn read<T: DeserializeOwned>(body: &str) -> Result<T, Refusal> {
    Ok(serde_json::from_str(body)?)
}

fn json(answer: impl Serialize) -> Result<String, Refusal> {
    Ok(serde_json::to_string(&answer)?)
}
