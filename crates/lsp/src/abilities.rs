//! What an editor said it can do, and simpler answers for one that cannot.

use serde_json::{Value, json};

use crate::highlight;

#[derive(Clone, Copy, Default)]
#[cfg_attr(target_family = "wasm", expect(dead_code, reason = "only the server hears from an editor"))]
pub(crate) struct Abilities {
    pub(crate) snippets: bool,
    pub(crate) watching: bool,
    pub(crate) prepares_renames: bool,
    nested_outline: bool,
    markdown_hovers: bool,
    markdown_completions: bool,
    markdown_signatures: bool,
}

impl Abilities {
    /// Reads the `capabilities` of `initialize`.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn new(editor: &Value) -> Self {
        let document = &editor["textDocument"];
        let (item, signature) = (&document["completion"]["completionItem"], &document["signatureHelp"]);
        // Formats are listed in the order of preference.
        let prefers_markdown = |formats: &Value| formats[0] == "markdown";
        Self {
            snippets: item["snippetSupport"] == true,
            watching: editor["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"] == true,
            prepares_renames: document["rename"]["prepareSupport"] == true,
            nested_outline: document["documentSymbol"]["hierarchicalDocumentSymbolSupport"] == true,
            markdown_hovers: prefers_markdown(&document["hover"]["contentFormat"]),
            markdown_completions: prefers_markdown(&item["documentationFormat"]),
            markdown_signatures: prefers_markdown(&signature["signatureInformation"]["documentationFormat"]),
        }
    }

    /// The requests that are answered, as `initialize` tells such an editor.
    pub(crate) fn capabilities(self) -> Value {
        let rename = if self.prepares_renames { json!({ "prepareProvider": true }) } else { true.into() };
        json!({
            "completionProvider": { "triggerCharacters": [".", "("] },
            "signatureHelpProvider": { "triggerCharacters": ["(", ","] },
            "hoverProvider": true,
            "documentHighlightProvider": true,
            "definitionProvider": true,
            "referencesProvider": true,
            "renameProvider": rename,
            "documentSymbolProvider": true,
            "documentFormattingProvider": true,
            "codeActionProvider": { "codeActionKinds": ["quickfix"] },
            "semanticTokensProvider": {
                "legend": { "tokenTypes": highlight::TYPES, "tokenModifiers": highlight::MODIFIERS },
                "full": true,
            },
        })
    }

    /// Takes out of an answer about the document at `uri` whatever the editor has not asked for.
    pub(crate) fn adapt(self, method: &str, uri: &Value, answer: &mut Value) {
        match method {
            "textDocument/hover" if !self.markdown_hovers => remove_markdown(answer),
            "textDocument/completion" if !self.markdown_completions => remove_markdown(answer),
            "textDocument/signatureHelp" if !self.markdown_signatures => remove_markdown(answer),
            "textDocument/documentSymbol" if !self.nested_outline => *answer = flattened(answer, uri, None).into(),
            _ => {}
        }
    }
}

fn remove_markdown(answer: &mut Value) {
    match answer {
        Value::Array(items) => items.iter_mut().for_each(remove_markdown),
        Value::Object(fields) => match fields.get("value").and_then(Value::as_str) {
            Some(markdown) if fields.get("kind").is_some_and(|kind| kind == "markdown") => {
                *answer = json!({ "kind": "plaintext", "value": plain(markdown) });
            }
            _ => fields.values_mut().for_each(remove_markdown),
        },
        _ => {}
    }
}

/// Undoes the fences and escapes that `describe` writes. Code spans keep their backticks, as in diagnostics.
fn plain(markdown: &str) -> String {
    let (mut text, mut fenced) = (String::new(), false);
    for line in markdown.split_inclusive('\n') {
        if line.starts_with("```") {
            fenced = !fenced;
            continue;
        }
        let (mut characters, mut in_code) = (line.chars(), false);
        while let Some(c) = characters.next() {
            in_code ^= c == '`';
            text.extend(if c == '\\' && !fenced && !in_code { characters.next() } else { Some(c) });
        }
    }
    text.trim_end().to_owned()
}

/// An outline as a list, in which each entry names the one that holds it.
fn flattened(symbols: &Value, uri: &Value, container: Option<&Value>) -> Vec<Value> {
    let with_children = |symbol: &Value| {
        let location = json!({ "uri": uri, "range": symbol["range"] });
        let mut entry = json!({ "name": symbol["name"], "kind": symbol["kind"], "location": location });
        if let Some(name) = container {
            entry["containerName"] = name.clone();
        }
        [entry].into_iter().chain(flattened(&symbol["children"], uri, Some(&symbol["name"])))
    };
    symbols.as_array().into_iter().flatten().flat_map(with_children).collect()
}
