//! Which function answers which request.

use gen_lsp_types as lsp;
use lsp_server::ErrorCode;
use serde_json::{Value, from_value, json};

use crate::{
    abilities::Abilities, completion, describe, diagnostics, documents::Documents, highlight, navigation, outline,
    rename, signature,
};

type Answer = Result<Value, (ErrorCode, String)>;

fn invalid(error: serde_json::Error) -> (ErrorCode, String) {
    (ErrorCode::InvalidParams, error.to_string())
}

pub(crate) fn route(workspace: &mut dyn Documents, abilities: Abilities, method: &str, params: Value) -> Answer {
    fn call<R: lsp::Request>(params: Value, answer: impl FnOnce(R::Params) -> Result<R::Result, String>) -> Answer {
        let params = from_value(params).map_err(invalid)?;
        answer(params).map(|result| json!(result)).map_err(|reason| (ErrorCode::RequestFailed, reason))
    }
    match method {
        "textDocument/completion" => call::<lsp::CompletionRequest>(params, |asked| {
            let cursor = workspace.cursor(&asked.text_document_position_params);
            Ok(cursor.map(|cursor| completion::offer(&cursor, abilities).unwrap_or_default().into()))
        }),
        "textDocument/hover" => call::<lsp::HoverRequest>(params, |asked| {
            Ok(workspace.cursor(&asked.text_document_position_params).and_then(|cursor| describe::hover(&cursor)))
        }),
        "textDocument/signatureHelp" => {
            let place = from_value(params).map_err(invalid)?;
            Ok(json!(workspace.cursor(&place).and_then(|cursor| signature::help(&cursor))))
        }
        "textDocument/documentHighlight" => call::<lsp::DocumentHighlightRequest>(params, |asked| {
            Ok(workspace.cursor(&asked.text_document_position_params).map(|cursor| navigation::highlights(&cursor)))
        }),
        "textDocument/definition" => call::<lsp::DefinitionRequest>(params, |asked| {
            let cursor = workspace.cursor(&asked.text_document_position_params);
            Ok(cursor.map(|cursor| lsp::Definition::from(navigation::definitions(workspace, &cursor)).into()))
        }),
        "textDocument/references" => call::<lsp::ReferencesRequest>(params, |asked| {
            let cursor = workspace.cursor(&asked.text_document_position_params);
            Ok(cursor.map(|cursor| navigation::references(workspace, &cursor, asked.context.include_declaration)))
        }),
        "textDocument/prepareRename" => call::<lsp::PrepareRenameRequest>(params, |asked| {
            workspace.cursor(&asked.text_document_position_params).map(|cursor| rename::prepare(&cursor)).transpose()
        }),
        "textDocument/rename" => call::<lsp::RenameRequest>(params, |asked| {
            // Edits to a file that has changed on disk unnoticed would land in the wrong places.
            workspace.reload();
            let cursor = workspace.cursor(&asked.text_document_position_params);
            cursor.map(|cursor| rename::rename(workspace, &cursor, &asked.new_name)).transpose()
        }),
        "textDocument/documentSymbol" => call::<lsp::DocumentSymbolRequest>(params, |asked| {
            Ok(workspace
                .document(&asked.text_document.uri)
                .map(|start| outline::outline(&start.analysis.files[start.file]).into()))
        }),
        "textDocument/formatting" => call::<lsp::DocumentFormattingRequest>(params, |asked| {
            Ok(workspace.document(&asked.text_document.uri).and_then(|start| {
                let text = &start.analysis.files[start.file].text;
                // It may stand for something that the editor could not send, and must not be written over that.
                if text.content.contains(char::REPLACEMENT_CHARACTER) {
                    return None;
                }
                let laid_out =
                    dramaturg_syntax::format(&text.content).ok().filter(|laid_out| *laid_out != text.content)?;
                Some(vec![lsp::TextEdit::new(text.range(&(0..text.content.len())), laid_out)])
            }))
        }),
        "textDocument/codeAction" => call::<lsp::CodeActionRequest>(params, |asked| {
            Ok(workspace.document(&asked.text_document.uri).map(|start| diagnostics::quick_fixes(&start, &asked)))
        }),
        "textDocument/semanticTokens/full" => call::<lsp::SemanticTokensRequest>(params, |asked| {
            Ok(workspace.document(&asked.text_document.uri).map(|start| highlight::tokens(&start)))
        }),
        _ => Err((ErrorCode::MethodNotFound, format!("`{method}` is not supported"))),
    }
}
