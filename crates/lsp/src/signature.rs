//! The sockets of the verb, or the parameters of the function, whose words are being typed.

use dramaturg_syntax::{Kind, Node};
use serde_json::{Value, json};

use crate::{describe, documents::Cursor};

pub(crate) fn help(cursor: &Cursor) -> Option<Value> {
    let analysis = &cursor.analysis;
    let file = &analysis.files[cursor.file];
    let typed = file.text.content[..cursor.offset].trim_end().len();
    let is_open =
        |args: &Node| args.tokens().all(|token| token.kind() != Kind::CloseParen || token.range().end > typed);
    let args =
        file.tree().token_before(typed)?.parent()?.ancestors().find(|it| it.kind() == Kind::Args && is_open(it))?;
    let callee = analysis.symbol(analysis.at(cursor.file, args.parent()?.name()?.range().start).first()?);
    let parameters = describe::parameters(analysis, callee);

    let commas = args.tokens().filter(|token| token.kind() == Kind::Comma && token.range().end <= typed).count();
    let label = args.nodes().nth(commas).and_then(|argument| argument.name());
    let is_labelled =
        |parameter: &Node| parameter.name().zip(label.as_ref()).is_some_and(|(a, b)| a.name() == b.name());
    let parts: Vec<_> = parameters.iter().map(|parameter| json!({ "label": describe::heading(parameter) })).collect();
    let signature = json!({
        "label": describe::signature(analysis, callee),
        "documentation": describe::markdown(describe::meaning(analysis, callee)),
        "parameters": parts,
    });
    Some(
        json!({ "signatures": [signature], "activeParameter": parameters.iter().position(is_labelled).unwrap_or(commas) }),
    )
}
