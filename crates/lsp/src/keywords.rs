//! Which words of the language can stand at the cursor.

use dramaturg_syntax::vocabulary::{self, OPERATORS, PREFIXES, QUERIES, clause_words, item_words};
use dramaturg_syntax::{Kind, Node, Token};

/// The token before this one, past any spaces.
fn token_before(token: &Token) -> Option<Token> {
    std::iter::successors(token.previous(), Token::previous).find(|token| token.kind() != Kind::Space)
}

/// What the grammar allows in place of an unknown word, besides names.
pub(crate) fn in_place_of(word: &Token) -> Vec<&'static str> {
    let Some(parent) = word.parent() else { return Vec::new() };
    let ends_item = |token: &Token| matches!(token.kind(), Kind::Newline | Kind::OpenBrace | Kind::Semicolon);
    let holder = parent.ancestors().skip(1).find(|above| above.kind() != Kind::Block).map(|holder| holder.kind());
    match (parent.kind(), token_before(word).filter(|token| !ends_item(token)).and_then(|token| token.parent())) {
        (Kind::Error, None) => holder.map(item_words).unwrap_or_default(),
        (Kind::Error, Some(before)) => after(&before),
        (Kind::Name, _) if holder == Some(Kind::Hole) => [PREFIXES, QUERIES, &["say", "for", "else", "end"]].concat(),
        (Kind::Hole, _) => vec!["capital", "lower", "indefinite", "possessive"],
        (Kind::Name, _) if holder != Some(Kind::Setting) => [PREFIXES, QUERIES].concat(),
        (Kind::Option, _) => vec!["nothing", "perform"],
        _ => Vec::new(),
    }
}

/// The words that can go on from the end of `node`.
fn after(node: &Node) -> Vec<&'static str> {
    let around = node.ancestors().take_while(|above| above.kind() != Kind::Block);
    let unused = |above: Node| {
        let question: &[_] = if above.kind() == Kind::Query && above.has("choose") { &["ask"] } else { &[] };
        clause_words(above.kind()).iter().chain(question).filter(move |word| above.clause(word).is_none())
    };
    let ends_value = node.ancestors().find(|above| above.kind() != Kind::Args).is_some_and(|it| it.kind().is_expr());
    around.flat_map(unused).chain(OPERATORS.iter().filter(|_| ends_value)).copied().collect()
}

/// What a word that starts an item is for, as Markdown.
pub(crate) fn meaning(word: &str) -> Option<&'static str> {
    vocabulary::meanings().find(|(known, _)| *known == word).map(|(_, meaning)| meaning)
}
