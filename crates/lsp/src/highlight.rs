//! Semantic tokens. Keywords are contextual, so only the parser can tell them from names.

use dramaturg_compiler::index::SymbolKind;
use dramaturg_syntax::{Kind, Token};
use gen_lsp_types::{Position, SemanticToken, SemanticTokens};

use crate::documents::Cursor;

pub(crate) const TYPES: &[&str] = &[
    "keyword",
    "comment",
    "string",
    "number",
    "operator",
    "macro",
    "enumMember",
    "event",
    "class",
    "property",
    "variable",
    "function",
    "type",
    "parameter",
    "method",
    "namespace",
];
pub(crate) const MODIFIERS: &[&str] = &["declaration", "defaultLibrary"];

/// A token's type, and its modifiers as bits.
fn classify(start: &Cursor, token: &Token) -> Option<(&'static str, u32)> {
    let plain = match token.kind() {
        Kind::Keyword => "keyword",
        Kind::Comment | Kind::Stamp => "comment",
        Kind::OpenQuote | Kind::CloseQuote | Kind::Prose => "string",
        Kind::Number => "number",
        Kind::Operator | Kind::Assign => "operator",
        Kind::Forms | Kind::FormKey | Kind::OpenHole | Kind::CloseHole => "macro",
        Kind::Word => return name(start, token),
        _ => return None,
    };
    Some((plain, 0))
}

fn name(start: &Cursor, token: &Token) -> Option<(&'static str, u32)> {
    let analysis = &start.analysis;
    let Some(occurrence) = analysis.at(start.file, token.range().start).first() else {
        return match token.parent()?.kind() {
            Kind::Setting => Some(("keyword", 0)),
            Kind::Hole | Kind::Tags => Some(("property", 0)),
            _ => None,
        };
    };
    let symbol = analysis.symbol(occurrence);
    let ty = match symbol.kind {
        SymbolKind::Entity | SymbolKind::Word => "enumMember",
        SymbolKind::Verb => "event",
        SymbolKind::Class => "class",
        SymbolKind::Member => "property",
        SymbolKind::Function => "function",
        SymbolKind::Type => "type",
        SymbolKind::Socket => "parameter",
        SymbolKind::Role => "method",
        SymbolKind::Library => "namespace",
        SymbolKind::Keyword => "keyword",
        _ => "variable",
    };
    let is_given = symbol.definition.as_ref().is_none_or(|site| !analysis.files[site.file].is_own);
    Some((ty, u32::from(symbol.definition.as_ref() == Some(&occurrence.site)) | u32::from(is_given) << 1))
}

pub(crate) fn tokens(start: &Cursor) -> SemanticTokens {
    let file = &start.analysis.files[start.file];
    let (mut data, mut last) = (Vec::new(), Position::default());
    for token in file.tree().all_tokens() {
        let Some((ty, token_modifiers_bitset)) = classify(start, &token) else { continue };
        let token_type = (0..).zip(TYPES).find(|(_, known)| **known == ty).map_or(0, |(index, _)| index);
        let mut offset = token.range().start;
        // Not every editor takes a token that spans lines.
        for line in token.text().split(['\n', '\r']) {
            if !line.is_empty() {
                let (at, length) = (file.text.position(offset), line.encode_utf16().count() as u32);
                let delta_start = if at.line == last.line { at.character - last.character } else { at.character };
                data.push(SemanticToken {
                    delta_line: at.line - last.line,
                    delta_start,
                    length,
                    token_type,
                    token_modifiers_bitset,
                });
                last = at;
            }
            offset += line.len() + 1;
        }
    }
    SemanticTokens { result_id: None, data }
}
