//! An editor that talks to the server through pipes, with a folder of its own.

use std::{
    collections::HashMap,
    fs,
    io::{self, BufRead, BufReader, PipeReader, PipeWriter, Read, Write},
    thread::JoinHandle,
};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};
use tempfile::TempDir;
use url::Url;

pub(crate) struct Editor {
    pub(crate) folder: TempDir,
    pub(crate) texts: HashMap<String, String>,
    /// The last diagnostics that were published for each address.
    pub(crate) marks: HashMap<String, Value>,
    /// The names of the semantic token types.
    pub(crate) legend: Value,
    pub(crate) server: JoinHandle<io::Result<()>>,
    to_server: PipeWriter,
    from_server: BufReader<PipeReader>,
    version: i32,
}

impl Editor {
    /// An editor that can show whatever the server has to give.
    pub(crate) fn new(files: &[(&str, &str)]) -> Self {
        let document = json!({
            "completion": { "completionItem": { "snippetSupport": true, "documentationFormat": ["markdown"] } },
            "documentSymbol": { "hierarchicalDocumentSymbolSupport": true },
            "hover": { "contentFormat": ["markdown", "plaintext"] },
            "signatureHelp": { "signatureInformation": { "documentationFormat": ["markdown"] } },
        });
        Self::able_to(json!({ "textDocument": document }), files)
    }

    /// Writes the files into a world's folder, and starts a server.
    pub(crate) fn able_to(capabilities: Value, files: &[(&str, &str)]) -> Self {
        let folder = TempDir::with_prefix("my café ").unwrap();
        files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        let ((input, to_server), (from_server, output)) = (io::pipe().unwrap(), io::pipe().unwrap());
        let server = std::thread::spawn(move || dramaturg_lsp::serve(BufReader::new(input), output));
        let texts = files.iter().map(|(name, text)| (name.to_string(), text.to_string())).collect();
        let from_server = BufReader::new(from_server);
        let mut editor = Self {
            folder,
            texts,
            marks: HashMap::new(),
            legend: Value::Null,
            server,
            to_server,
            from_server,
            version: 0,
        };
        let mut offered = editor.request("initialize", json!({ "capabilities": capabilities })).unwrap();
        editor.legend = offered["capabilities"]["semanticTokensProvider"]["legend"]["tokenTypes"].take();
        editor.notify("initialized", json!({}));
        editor
    }

    pub(crate) fn uri(&self, name: &str) -> String {
        if name.contains(':') {
            name.into()
        } else {
            Url::from_file_path(self.folder.path().join(name)).unwrap().into()
        }
    }

    pub(crate) fn notify(&mut self, method: &str, params: Value) {
        Message::from(Notification::new(method.into(), params)).write(&mut self.to_server).unwrap();
    }

    /// Sends bytes that need not be a message.
    pub(crate) fn send(&mut self, body: &[u8]) {
        write!(self.to_server, "Content-Length: {}\r\n\r\n", body.len()).unwrap();
        self.to_server.write_all(body).unwrap();
    }

    /// The next message, whatever it is.
    pub(crate) fn receive(&mut self) -> Value {
        let headers: Vec<_> = (&mut self.from_server).lines().map(Result::unwrap).take(2).collect();
        let length = headers[0].strip_prefix("Content-Length: ").unwrap().parse().unwrap();
        serde_json::from_reader((&mut self.from_server).take(length)).unwrap()
    }

    /// Reads one message. It gives a response, or the version that diagnostics are for.
    fn read(&mut self) -> Result<Result<Value, String>, Value> {
        match Message::read(&mut self.from_server).unwrap().unwrap() {
            Message::Response(response) => Ok(response.response_result.map_err(|error| error.message)),
            Message::Notification(mut note) => {
                self.marks.insert(note.params["uri"].as_str().unwrap().into(), note.params["diagnostics"].take());
                Err(note.params["version"].take())
            }
            Message::Request(request) => panic!("{request:?}"),
        }
    }

    pub(crate) fn request(&mut self, method: &str, params: Value) -> Result<Value, String> {
        Message::from(Request::new(1.into(), method.into(), params)).write(&mut self.to_server).unwrap();
        loop {
            if let Ok(response) = self.read() {
                return response;
            }
        }
    }

    /// Waits for the diagnostics of the latest version, and for those sent with them.
    fn settle(&mut self) {
        while self.read() != Err(self.version.into()) {}
        self.request("nothing", Value::Null).unwrap_err();
    }

    pub(crate) fn open(&mut self, name: &str) {
        self.version += 1;
        let document =
            json!({ "uri": self.uri(name), "languageId": "drama", "version": self.version, "text": self.texts[name] });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
        self.settle();
    }

    /// Types `new` over the first `old` in an open file.
    pub(crate) fn replace(&mut self, name: &str, old: &str, new: &str) {
        self.version += 1;
        let range =
            json!({ "start": self.position(name, &format!("^{old}")), "end": self.position(name, &format!("{old}^")) });
        let document = json!({ "uri": self.uri(name), "version": self.version });
        self.notify(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": [{ "range": range, "text": new }] }),
        );
        self.texts.insert(name.into(), self.texts[name].replacen(old, new, 1));
        self.settle();
    }

    /// The position of the `^` in the first match of `pattern`.
    pub(crate) fn position(&self, name: &str, pattern: &str) -> Value {
        let text = &self.texts[name];
        let before = &text[..text.find(&pattern.replace('^', "")).expect(pattern) + pattern.find('^').unwrap()];
        json!({ "line": before.matches('\n').count(), "character": before.rsplit('\n').next().unwrap().encode_utf16().count() })
    }

    /// Asks about the place in a file that `pattern` marks, with any further parameters.
    pub(crate) fn ask(&mut self, method: &str, name: &str, pattern: &str, mut params: Value) -> Result<Value, String> {
        (params["textDocument"], params["position"]) = (json!({ "uri": self.uri(name) }), self.position(name, pattern));
        self.request(&format!("textDocument/{method}"), params)
    }
}
