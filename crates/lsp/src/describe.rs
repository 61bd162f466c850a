//! What a name is, in words: for hovering, and beside completions.

use dramaturg_compiler::index::Symbol;
use dramaturg_syntax::{Kind, Node, Piece, pieces, poles};
use gen_lsp_types::{Hover, MarkupContent, MarkupKind};

use crate::{analysis::Analysis, documents::Cursor, keywords};

pub(crate) fn hover(cursor: &Cursor) -> Option<Hover> {
    let analysis = &cursor.analysis;
    let Some(occurrence) = analysis.at(cursor.file, cursor.offset).first() else { return keyword(cursor) };
    let (symbol, spelling) = (analysis.symbol(occurrence), analysis.spelling(&occurrence.site));
    let mut value = format!("````drama\n{}\n````\n\n", signature(analysis, symbol));
    if poles(&symbol.name).is_some_and(|(low, _)| low == spelling) {
        value += &format!("`{spelling}` is its negation. ");
    }
    value += &meaning(analysis, symbol);
    let range = Some(analysis.files[cursor.file].text.range(&occurrence.site.range));
    Some(Hover { contents: markdown(value.trim_end().to_owned()).into(), range })
}

/// The meaning of the word that starts an item.
fn keyword(cursor: &Cursor) -> Option<Hover> {
    let file = &cursor.analysis.files[cursor.file];
    let word = file.tree().token_before(cursor.offset + 1)?;
    let item = word.parent()?;
    let is_head = item.head().as_ref() == Some(&word) && !item.kind().is_expr();
    let is_keyword = is_head && (word.kind() == Kind::Keyword || item.kind() == Kind::Setting) || item.has("role");
    let meaning = keywords::meaning(word.text()).filter(|_| is_keyword)?;
    Some(Hover { contents: markdown(meaning.into()).into(), range: Some(file.text.range(&word.range())) })
}

pub(crate) fn markdown(value: String) -> MarkupContent {
    MarkupContent { kind: MarkupKind::Markdown, value }
}

pub(crate) fn declaration(analysis: &Analysis, symbol: &Symbol) -> Option<Node> {
    analysis.token(symbol.definition.as_ref()?)?.parent()
}

/// The sockets of a verb, or the parameters of a function.
pub(crate) fn parameters(analysis: &Analysis, symbol: &Symbol) -> Vec<Node> {
    declaration(analysis, symbol).and_then(|node| node.child(Kind::Params)).iter().flat_map(Node::nodes).collect()
}

/// An item up to its block or its value, on one line.
pub(crate) fn heading(node: &Node) -> String {
    let is_body =
        |child: &Node| child.kind() == Kind::Block || node.kind() == Kind::Function && child.kind() == Kind::Clause;
    let end = node.nodes().find(is_body).map_or(node.range().end, |body| body.range().start);
    let tokens =
        node.all_tokens().take_while(|token| token.range().start < end).filter(|token| token.kind() != Kind::Comment);
    let source: String = tokens.take(200).map(|token| token.text().to_owned()).collect();
    source.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// How a symbol is declared, with its type.
pub(crate) fn signature(analysis: &Analysis, symbol: &Symbol) -> String {
    let typed = |start: String| symbol.ty.as_ref().map_or(start.clone(), |ty| format!("{start}: {ty}"));
    let Some(node) = declaration(analysis, symbol) else { return typed(symbol.name.clone()) };
    match node.kind() {
        Kind::Function if node.child(Kind::Type).is_none() => typed(heading(&node)),
        Kind::Param | Kind::Let | Kind::For | Kind::Spawn | Kind::Query => typed(symbol.name.clone()),
        Kind::Name => format!("tags {}", symbol.name),
        Kind::WordsMember => {
            let words = node.parent().and_then(|block| block.parent()?.name());
            format!("{}: {}", symbol.name, words.as_ref().map_or("", |words| words.text()))
        }
        _ => heading(&node),
    }
}

/// What the language, the comment above the declaration, and its `about` say, as Markdown.
pub(crate) fn meaning(analysis: &Analysis, symbol: &Symbol) -> String {
    let Some(node) = declaration(analysis, symbol) else { return symbol.meaning.to_owned() };
    let is_about = |item: &Node| item.kind() == Kind::Setting && item.name().is_some_and(|word| word.text() == "about");
    let prose = |piece| if let Piece::Prose(words) = piece { Some(words) } else { None };
    let about =
        node.items().filter(is_about).filter_map(|item| item.expr()).flat_map(|text| pieces(&text)).filter_map(prose);
    let file = symbol.definition.as_ref().map(|site| &analysis.files[site.file]);
    let comment = file.map(|file| comment_above(&file.text.content[..node.range().start]));
    let parts = comment.into_iter().chain(about).filter(|part| !part.is_empty());
    parts.map(|part| inert(&part)).collect::<Vec<_>>().join("\n\n")
}

/// The lines of comment that end `before`, if what follows starts its line.
fn comment_above(before: &str) -> String {
    let Some(above) = before.trim_end_matches([' ', '\t']).strip_suffix('\n') else { return String::new() };
    let mut lines: Vec<_> =
        above.rsplit('\n').map_while(|line| line.trim().strip_prefix("//")).map(str::trim).collect();
    lines.reverse();
    lines.join(" ")
}

/// A writer's words as Markdown in which only `code` is special, so that a world cannot make links or images.
fn inert(text: &str) -> String {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let parts: Vec<_> = text.split('`').collect();
    let mut markdown = String::new();
    for (index, part) in parts.iter().enumerate() {
        if index % 2 == 1 && index + 1 < parts.len() && !part.is_empty() && !markdown.ends_with('`') {
            markdown += &format!("`{part}`");
            continue;
        }
        for c in part.chars() {
            markdown.extend("\\[]<>*_#&~|$:@".contains(c).then_some('\\').into_iter().chain([c]));
        }
    }
    markdown
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_code_spans_stay_special() {
        assert_eq!(super::inert("![a](b) <i>\n`x[0]` `` `[c]"), "!\\[a\\](b) \\<i\\> `x[0]`  \\[c\\]");
    }
}
