//! Reading the tree.

use std::{borrow::Cow, ops::Range};

use rowan::NodeOrToken;

use crate::{Kind, kind::Drama, nfc};

/// A node of the tree. It is cheap to clone, and equal only to itself.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Node(pub(crate) rowan::SyntaxNode<Drama>);

/// A token of the tree.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Token(pub(crate) rowan::SyntaxToken<Drama>);

impl std::fmt::Debug for Node {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

impl std::fmt::Display for Node {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

impl Node {
    /// What it is.
    pub fn kind(&self) -> Kind {
        self.0.kind()
    }

    /// The bytes that it covers.
    pub fn range(&self) -> Range<usize> {
        self.0.text_range().into()
    }

    /// The node that holds it.
    pub fn parent(&self) -> Option<Node> {
        self.0.parent().map(Node)
    }

    /// It and every node that holds it, innermost first.
    pub fn ancestors(&self) -> impl Iterator<Item = Node> + use<> {
        self.0.ancestors().map(Node)
    }

    /// The file that holds it.
    pub fn root(&self) -> Node {
        Node(self.0.ancestors().last().unwrap_or_else(|| self.0.clone()))
    }

    /// The expression inside any parentheses around it.
    pub fn unwrapped(&self) -> Node {
        let inner = |node: &Node| (node.kind() == Kind::Paren).then(|| node.expr()).flatten();
        std::iter::successors(Some(self.clone()), inner).last().unwrap_or_else(|| self.clone())
    }

    /// The nodes directly inside it.
    pub fn nodes(&self) -> impl Iterator<Item = Node> + use<> {
        self.0.children().map(Node)
    }

    /// It and every node inside it, in source order.
    pub fn descendants(&self) -> impl Iterator<Item = Node> + use<> {
        self.0.descendants().map(Node)
    }

    /// The tokens directly inside it, without spaces and comments.
    pub fn tokens(&self) -> impl Iterator<Item = Token> + use<> {
        let tokens = self.0.children_with_tokens().filter_map(NodeOrToken::into_token);
        tokens.filter(|token| !token.kind().is_trivia()).map(Token)
    }

    /// Every token inside it at any depth, spaces and comments too.
    pub fn all_tokens(&self) -> impl Iterator<Item = Token> + use<> {
        self.0.descendants_with_tokens().filter_map(NodeOrToken::into_token).map(Token)
    }

    /// The first node of this kind directly inside it.
    pub fn child(&self, kind: Kind) -> Option<Node> {
        self.nodes().find(|node| node.kind() == kind)
    }

    /// The expressions directly inside it.
    pub fn exprs(&self) -> impl Iterator<Item = Node> + use<> {
        self.nodes().filter(|node| node.kind().is_expr())
    }

    /// The first expression directly inside it.
    pub fn expr(&self) -> Option<Node> {
        self.exprs().next()
    }

    /// The names directly inside it.
    pub fn names(&self) -> impl Iterator<Item = Token> + use<> {
        self.tokens().filter(|token| token.kind() == Kind::Word)
    }

    /// The first name directly inside it: what a declaration declares.
    pub fn name(&self) -> Option<Token> {
        self.names().next()
    }

    /// The first token directly inside it: an item's keyword, or an operator.
    pub fn head(&self) -> Option<Token> {
        self.tokens().next()
    }

    /// The given keyword, if it is directly inside it.
    pub fn keyword(&self, word: &str) -> Option<Token> {
        self.tokens().find(|token| token.kind() == Kind::Keyword && token.text() == word)
    }

    /// Whether the given keyword is directly inside it.
    pub fn has(&self, word: &str) -> bool {
        self.keyword(word).is_some()
    }

    /// The expression of its clause that starts with `word`, such as `when` or `=`.
    pub fn clause(&self, word: &str) -> Option<Node> {
        let starts = |node: &Node| node.head().is_some_and(|head| head.text() == word);
        self.nodes().find(|node| node.kind() == Kind::Clause && starts(node))?.expr()
    }

    /// The items of its block, without any that the parser skipped.
    pub fn items(&self) -> impl Iterator<Item = Node> + use<> {
        let items = self.child(Kind::Block).into_iter().flat_map(|block| block.nodes());
        items.filter(|item| item.kind() != Kind::Error)
    }

    /// The token that holds the byte before `offset`.
    pub fn token_before(&self, offset: usize) -> Option<Token> {
        let range = self.range();
        let offset = (range.start < offset && offset <= range.end).then_some(offset)?;
        self.0.token_at_offset(offset.try_into().ok()?).left_biased().map(Token)
    }
}

impl Token {
    /// What it is.
    pub fn kind(&self) -> Kind {
        self.0.kind()
    }

    /// The bytes that it covers.
    pub fn range(&self) -> Range<usize> {
        self.0.text_range().into()
    }

    /// Its text, as the source spells it.
    pub fn text(&self) -> &str {
        self.0.text()
    }

    /// Its text in the form in which names are compared.
    pub fn name(&self) -> Cow<'_, str> {
        nfc(self.text())
    }

    /// The node that holds it.
    pub fn parent(&self) -> Option<Node> {
        self.0.parent().map(Node)
    }

    /// The token before it, which may be a space or a comment.
    pub fn previous(&self) -> Option<Token> {
        let root = self.0.parent_ancestors().last()?;
        Node(root).token_before(self.range().start)
    }
}
