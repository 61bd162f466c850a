//! The protocol: its life cycle, and the notifications that go each way.

use std::{
    collections::{HashMap, HashSet},
    io::{self, BufRead, Write},
    path::PathBuf,
    sync::mpsc,
};

use gen_lsp_types::{self as lsp, Notification as _, PublishDiagnosticsNotification, PublishDiagnosticsParams};
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde_json::{Value, from_value, json};

use crate::{diagnostics, highlight, requests::route, workspace::Workspace};

/// What the editor said it can do.
#[derive(Clone, Copy, Default)]
pub(crate) struct Abilities {
    pub(crate) snippets: bool,
    watching: bool,
}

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
        while let Some(message) = Message::read(&mut input).transpose() {
            let failed = message.is_err();
            if sender.send(message).is_err() || failed {
                break;
            }
        }
    });
    let mut server = Server::default();
    loop {
        // Checking waits for a pause, so that a burst of keystrokes costs one check.
        let next = match inbox.try_recv() {
            Err(mpsc::TryRecvError::Empty) if !server.workspace.stale.is_empty() => None,
            Ok(message) => Some(message?),
            Err(_) => match inbox.recv() {
                Ok(message) => Some(message?),
                Err(_) => break,
            },
        };
        match next {
            None => server.publish(),
            Some(Message::Request(request)) => server.answer(request),
            Some(Message::Notification(note)) if note.method == "exit" => break,
            Some(Message::Notification(note)) => server.take(note),
            Some(Message::Response(_)) => {}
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
            (method, Some(abilities)) => route(&mut self.workspace, abilities, method, request.params),
        };
        self.outbox.push(Message::Response(match answer {
            Ok(result) => Response::new_ok(request.id, result),
            Err((code, message)) => Response::new_err(request.id, code as i32, message),
        }));
    }

    fn initialize(&mut self, editor: &Value) -> Value {
        self.abilities = Some(Abilities {
            snippets: editor["textDocument"]["completion"]["completionItem"]["snippetSupport"] == true,
            watching: editor["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"] == true,
        });
        json!({
            "serverInfo": { "name": "dramaturg", "version": env!("CARGO_PKG_VERSION") },
            "capabilities": {
                "textDocumentSync": { "openClose": true, "change": lsp::TextDocumentSyncKind::Incremental, "save": true },
                "completionProvider": { "triggerCharacters": [".", "("] },
                "signatureHelpProvider": { "triggerCharacters": ["(", ","] },
                "hoverProvider": true,
                "documentHighlightProvider": true,
                "definitionProvider": true,
                "referencesProvider": true,
                "renameProvider": { "prepareProvider": true },
                "documentSymbolProvider": true,
                "documentFormattingProvider": true,
                "codeActionProvider": { "codeActionKinds": ["quickfix"] },
                "semanticTokensProvider": {
                    "legend": { "tokenTypes": highlight::TYPES, "tokenModifiers": highlight::MODIFIERS },
                    "full": true,
                },
            },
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
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => return workspace.reload(),
            "initialized" if abilities.watching => {
                let files = json!({ "watchers": [{ "globPattern": "**/*.{drama,svg,png,jpg,jpeg,gif,webp,css}" }] });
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
