//! The protocol: its life cycle, and the notifications that go each way.

use std::{
    collections::{HashMap, HashSet},
    io::{self, BufRead, Write},
    path::PathBuf,
    sync::mpsc::{self, RecvTimeoutError},
    time::{Duration, Instant},
};

use gen_lsp_types::{self as lsp, Notification as _, PublishDiagnosticsNotification, PublishDiagnosticsParams};
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde_json::{Value, from_value, json};

use crate::{abilities::Abilities, diagnostics, documents::Documents, requests::route, wire, workspace::Workspace};

/// How long an idle server waits before it looks at the disk. Many editors watch nothing, or only one folder.
const LOOK_INTERVAL: Duration = Duration::from_secs(1);

/// In a large folder, it waits so many times as long as looking took.
const REST_FACTOR: u32 = 50;

#[derive(Default)]
struct Server {
    workspace: Workspace,
    /// `None` until `initialize`.
    abilities: Option<Abilities>,
    shutting_down: bool,
    /// The files of each world that show diagnostics, which must be cleared when they have none.
    marked: HashMap<PathBuf, HashSet<lsp::Uri>>,
    outbox: Vec<Message>,
}

/// Serves one editor until it says `exit`. It is an error if it leaves without `shutdown`.
pub fn serve(mut input: impl BufRead + Send + 'static, mut output: impl Write) -> io::Result<()> {
    let (sender, inbox) = mpsc::channel();
    std::thread::spawn(move || {
        while let Some(message) = wire::read(&mut input).transpose() {
            let failed = message.is_err();
            if sender.send(message).is_err() || failed {
                break;
            }
        }
    });
    let (mut server, mut interval) = (Server::default(), LOOK_INTERVAL);
    loop {
        // Checking waits for a pause, so that a burst of keystrokes costs one check.
        let must_check = !server.workspace.stale.is_empty();
        match inbox.recv_timeout(if must_check { Duration::ZERO } else { interval }) {
            Ok(message) => match message? {
                Ok(Message::Request(request)) => server.answer(request),
                Ok(Message::Notification(note)) if note.method == "exit" => break,
                Ok(Message::Notification(note)) => server.take(note),
                Ok(Message::Response(_)) => {}
                Err(fault) => wire::refuse(&mut output, &fault)?,
            },
            Err(RecvTimeoutError::Timeout) if must_check => server.publish(),
            Err(RecvTimeoutError::Timeout) => {
                let start = Instant::now();
                server.workspace.look_at_disk();
                interval = LOOK_INTERVAL.max(start.elapsed() * REST_FACTOR);
            }
            Err(RecvTimeoutError::Disconnected) => break,
        }
        server.outbox.drain(..).try_for_each(|message| message.write(&mut output))?;
    }
    if server.shutting_down { Ok(()) } else { Err(io::Error::other("the editor left without asking to shut down")) }
}

impl Server {
    fn answer(&mut self, request: Request) {
        let answer = match (request.method.as_str(), self.abilities) {
            ("initialize", None) => Ok(self.initialize(&request.params["capabilities"])),
            (_, None) => Err((ErrorCode::ServerNotInitialized, "send `initialize` first".into())),
            (method, _) if method == "initialize" || self.shutting_down => {
                Err((ErrorCode::InvalidRequest, format!("it is too late for `{method}`")))
            }
            ("shutdown", _) => {
                (self.shutting_down, self.workspace) = (true, Workspace::default());
                Ok(Value::Null)
            }
            (method, Some(abilities)) => {
                let uri = request.params["textDocument"]["uri"].clone();
                route(&mut self.workspace, abilities, method, request.params).map(|mut answer| {
                    abilities.adapt(method, &uri, &mut answer);
                    answer
                })
            }
        };
        self.outbox.push(Message::Response(match answer {
            Ok(result) => Response::new_ok(request.id, result),
            Err((code, message)) => Response::new_err(request.id, code as i32, message),
        }));
    }

    fn initialize(&mut self, editor: &Value) -> Value {
        let mut capabilities = self.abilities.insert(Abilities::new(editor)).capabilities();
        capabilities["textDocumentSync"] =
            json!({ "openClose": true, "change": lsp::TextDocumentSyncKind::Incremental, "save": true });
        json!({
            "serverInfo": { "name": "dramaturg", "version": env!("CARGO_PKG_VERSION") },
            "capabilities": capabilities,
        })
    }

    fn take(&mut self, note: Notification) {
        let Some(abilities) = self.abilities.filter(|_| !self.shutting_down) else { return };
        let workspace = &mut self.workspace;
        let taken = match note.method.as_str() {
            "textDocument/didOpen" => from_value(note.params).map(|opened: lsp::DidOpenTextDocumentParams| {
                workspace.open(opened.text_document.uri, opened.text_document.version, opened.text_document.text);
            }),
            "textDocument/didChange" => from_value(note.params).map(|edit: lsp::DidChangeTextDocumentParams| {
                let document = edit.text_document;
                workspace.change(&document.text_document_identifier.uri, document.version, edit.content_changes);
            }),
            "textDocument/didClose" => from_value(note.params)
                .map(|closed: lsp::DidCloseTextDocumentParams| workspace.close(&closed.text_document.uri)),
            "textDocument/didSave" => return workspace.reload(),
            "workspace/didChangeWatchedFiles" => from_value(note.params)
                .map(|told: lsp::DidChangeWatchedFilesParams| workspace.hear_of(told.changes.iter().map(|it| &it.uri))),
            "initialized" if abilities.watching => {
                // A picture may have any name, and a folder that is deleted may be reported without its files.
                let files = json!({ "watchers": [{ "globPattern": "**/*" }] });
                let watch =
                    json!({ "id": "files", "method": "workspace/didChangeWatchedFiles", "registerOptions": files });
                let request =
                    Request::new(0.into(), "client/registerCapability".into(), json!({ "registrations": [watch] }));
                return self.outbox.push(request.into());
            }
            _ => return,
        };
        if let Err(error) = taken {
            let complaint = json!({ "type": lsp::MessageType::Error, "message": format!("{}: {error}", note.method) });
            self.outbox.push(Notification::new("window/logMessage".into(), complaint).into());
        }
    }

    /// Sends the diagnostics of every world that has changed.
    fn publish(&mut self) {
        let (mut cleared, mut reports) = (HashSet::new(), Vec::new());
        for world in std::mem::take(&mut self.workspace.stale) {
            cleared.extend(self.marked.remove(&world).into_iter().flatten());
            let Some(analysis) = self.workspace.analysis(&world) else { continue };
            let found = diagnostics::by_file(&self.workspace, &analysis);
            let marked = found.iter().filter(|file| !file.diagnostics.is_empty()).map(|file| file.uri.clone());
            self.marked.insert(world, marked.collect());
            reports.extend(found);
        }
        reports.iter().for_each(|report| _ = cleared.remove(&report.uri));
        let empty =
            cleared.into_iter().map(|uri| PublishDiagnosticsParams { uri, version: None, diagnostics: Vec::new() });
        let method = PublishDiagnosticsNotification::METHOD.as_str();
        self.outbox.extend(empty.chain(reports).map(|report| Notification::new(method.into(), report).into()));
    }
}
