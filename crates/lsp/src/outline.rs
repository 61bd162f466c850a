//! A file's declarations, with the roles, options and replies inside them.

use dramaturg_syntax::{Kind, Node};
use gen_lsp_types::{DocumentSymbol, SymbolKind};

use crate::{analysis::File, describe::heading};

pub(crate) fn outline(file: &File) -> Vec<DocumentSymbol> {
    file.tree().nodes().filter_map(|node| entry(file, &node)).collect()
}

fn entry(file: &File, node: &Node) -> Option<DocumentSymbol> {
    let kind = match node.kind() {
        Kind::World => SymbolKind::Package,
        Kind::Actor | Kind::Stage | Kind::Prop => SymbolKind::Object,
        Kind::ActorKind => SymbolKind::Class,
        Kind::Trait | Kind::Mood | Kind::Relation => SymbolKind::Property,
        Kind::Var => SymbolKind::Variable,
        Kind::Words => SymbolKind::Enum,
        Kind::WordsMember => SymbolKind::EnumMember,
        Kind::Verb
        | Kind::Plotpoint
        | Kind::Scene
        | Kind::Thread
        | Kind::Act
        | Kind::On
        | Kind::Override
        | Kind::Ending => SymbolKind::Event,
        Kind::Role | Kind::Extend | Kind::Initiative | Kind::Want | Kind::Routine | Kind::Options => SymbolKind::Method,
        Kind::Option | Kind::Reply => SymbolKind::Field,
        Kind::Function | Kind::Test => SymbolKind::Function,
        _ => return None,
    };
    let label = node.name().map(|name| name.range()).or_else(|| Some(node.expr()?.range()));
    let label = label.or_else(|| Some(node.tokens().last()?.range()))?;
    let name = file.text.content[label.clone()].split_whitespace().collect::<Vec<_>>().join(" ");
    let children = node.items().filter_map(|item| entry(file, &item)).collect();
    let (range, selection) = (file.text.range(&node.range()), file.text.range(&label));
    Some(DocumentSymbol::new(name, Some(heading(node)), kind, None, None, range, selection, Some(children)))
}
