//! The tree as a flat list of things to print, each with what may come before it.

use rowan::NodeOrToken;

use crate::{Kind, Node, Token, words};

/// What stands between an atom and the one before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    Nothing,
    #[default]
    Space,
    Semicolon,
    Line,
    BlankLine,
}

/// Where an atom goes if it starts a line: so many columns in from the line of an earlier atom.
#[derive(Clone, Copy, Default)]
pub(super) struct Margin {
    pub(super) anchor: Option<usize>,
    pub(super) columns: usize,
    /// Straight under the anchor instead, if that starts its line: `else` under `if`.
    pub(super) aligns: bool,
}

/// A place where a long line may be broken.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct BreakPoint {
    /// The lowest is broken first.
    pub(super) rank: usize,
    /// Those of one group are all broken together. Without one, the line is filled.
    pub(super) group: Option<usize>,
}

/// A token, a comment or a whole text.
pub(super) struct Atom {
    pub(super) text: String,
    pub(super) kind: Kind,
    pub(super) gap: Gap,
    pub(super) margin: Margin,
    pub(super) break_point: Option<BreakPoint>,
}

/// What a node takes from those around it.
#[derive(Clone, Copy)]
struct Context {
    /// For the lines that continue it.
    margin: Margin,
    rank: usize,
    group: usize,
}

#[derive(Default)]
struct Lister {
    atoms: Vec<Atom>,
    /// Line breaks since the last atom.
    breaks: usize,
    /// Comments since the last atom, each with the line breaks before it.
    comments: Vec<(usize, String)>,
    /// What the next atom gets, if something above it has decided.
    gap: Gap,
    margin: Option<Margin>,
    starts_item: bool,
    break_point: Option<BreakPoint>,
    groups: usize,
}

pub(super) fn list(file: &Node) -> Vec<Atom> {
    let mut lister = Lister::default();
    lister.items(file, Margin::default(), 0);
    lister.comments(Margin::default());
    lister.atoms
}

fn is_multiline(node: &Node) -> bool {
    node.all_tokens().any(|token| token.text().contains(['\n', '\r']))
}

/// Operators that chain without parentheses share a class.
fn class(node: &Node) -> Option<&'static str> {
    let operator = node.head().filter(|_| node.kind() == Kind::Binary)?;
    let classes =
        [("and", "and"), ("or", "or"), ("otherwise", "otherwise"), ("+", "+"), ("-", "+"), ("*", "*"), ("/", "*")];
    classes.iter().find(|(sign, _)| *sign == operator.text()).map(|(_, class)| *class)
}

impl Lister {
    fn new_group(&mut self) -> usize {
        self.groups += 1;
        self.groups
    }

    fn trivia(&mut self, token: &Token) {
        match token.kind() {
            Kind::Newline => self.breaks += 1,
            Kind::Comment => self.comments.push((std::mem::take(&mut self.breaks), token.text().trim_end().to_owned())),
            _ => {}
        }
    }

    /// The gap that the writer's line breaks call for.
    fn written_gap(&self, breaks: usize) -> Gap {
        match breaks {
            0 => Gap::Nothing,
            _ if breaks == 1 || self.after_opening() => Gap::Line,
            _ => Gap::BlankLine,
        }
    }

    fn after_opening(&self) -> bool {
        let is_trailing = |atom: &&Atom| atom.kind == Kind::Comment && atom.gap < Gap::Line;
        self.atoms.iter().rfind(|atom| !is_trailing(atom)).is_some_and(|atom| atom.kind == Kind::OpenBrace)
    }

    fn comments(&mut self, margin: Margin) {
        for (breaks, text) in std::mem::take(&mut self.comments) {
            self.atoms.push(Atom {
                text,
                kind: Kind::Comment,
                gap: self.written_gap(breaks),
                margin,
                break_point: None,
            });
        }
    }

    fn push(&mut self, text: String, kind: Kind, margin: Margin) {
        let starts_item = std::mem::take(&mut self.starts_item);
        let margin = self.margin.take().unwrap_or(margin);
        self.comments(margin);
        let written = self.written_gap(self.breaks).min(if starts_item { Gap::BlankLine } else { Gap::Line });
        let gap = std::mem::take(&mut self.gap).max(written);
        self.breaks = 0;
        self.atoms.push(Atom { text, kind, gap, margin, break_point: self.break_point.take() });
    }

    /// A margin that is anchored at the next token, which comes after any comments that wait.
    fn margin_from_here(&self, columns: usize) -> Margin {
        Margin { anchor: Some(self.atoms.len() + self.comments.len()), columns, aligns: false }
    }

    /// A file, or a block whose items have the margin `inner`.
    fn items(&mut self, block: &Node, inner: Margin, rank: usize) {
        let (is_file, group) = (block.kind() == Kind::File, Some(self.new_group()));
        let (spread, outer) = (is_file || is_multiline(block), Margin { columns: 0, ..inner });
        let edge = if spread { Gap::Line } else { Gap::Space };
        let (mut before, mut is_empty) = (edge, true);
        for part in block.0.children_with_tokens() {
            match part {
                NodeOrToken::Node(item) => {
                    let is_filled = spread || item.kind() == Kind::WordsMember && !is_empty;
                    let break_point =
                        BreakPoint { rank: rank + usize::from(is_filled), group: group.filter(|_| !is_filled) };
                    (self.gap, self.margin, self.break_point, self.starts_item) =
                        (before, Some(inner), Some(break_point), true);
                    self.item(&Node(item), rank + 3);
                    (before, is_empty) = (Gap::Semicolon, false);
                }
                NodeOrToken::Token(token) => match token.kind() {
                    Kind::OpenBrace => self.push("{".into(), Kind::OpenBrace, outer),
                    Kind::CloseBrace => {
                        let is_bare = is_empty && self.comments.is_empty();
                        self.comments(inner);
                        (self.breaks, self.gap) = (0, if is_bare { Gap::Space } else { edge });
                        self.break_point = (!is_bare).then_some(BreakPoint { rank, group });
                        self.push("}".into(), Kind::CloseBrace, outer);
                    }
                    Kind::Comma => {
                        (self.gap, before) = (Gap::Nothing, Gap::Space);
                        self.push(",".into(), Kind::Comma, inner);
                    }
                    _ => self.trivia(&Token(token)),
                },
            }
        }
    }

    fn item(&mut self, item: &Node, rank: usize) {
        // A heading's later lines stand further in than the block under it.
        let columns = if item.child(Kind::Block).is_some() { 4 } else { 2 };
        let margin = self.margin_from_here(columns);
        let group = self.new_group();
        self.parts(item, Context { margin, rank: rank + 2, group });
    }

    fn node(&mut self, node: &Node, parent: &Node, context: Context) {
        let continues_chain = class(node).is_some() && class(node) == class(parent)
            || node.kind() == Kind::IfThen && parent.has("else") && parent.kind() == Kind::Clause;
        if node.kind() != Kind::Block {
            self.margin.get_or_insert(context.margin);
        }
        let deeper = Context { rank: context.rank + 3, group: self.new_group(), ..context };
        match node.kind() {
            Kind::Text => self.push(node.to_string(), Kind::Text, context.margin),
            Kind::Block => self.items(node, Margin { columns: 2, ..context.margin }, context.rank - 2),
            Kind::If => self.item(node, context.rank),
            Kind::Clause => {
                let word = node.head();
                let word = word.as_ref().map_or("", Token::text);
                if word == "else" {
                    self.margin = Some(Margin { aligns: true, ..context.margin });
                }
                if word == "then" {
                    self.break_point = Some(BreakPoint { rank: context.rank + 1, group: None });
                } else if words::joins_lines(word) || word == "ask" {
                    self.break_point = Some(BreakPoint { rank: context.rank, group: Some(context.group) });
                }
                self.parts(node, context);
            }
            _ if continues_chain => self.parts(node, context),
            Kind::Args | Kind::Params | Kind::List | Kind::Paren | Kind::Query | Kind::IfThen => {
                let is_in_heading = context.margin.columns == 4 && node.kind() != Kind::Params;
                let margin = self.margin_from_here(if is_in_heading { 4 } else { 2 });
                self.parts(node, Context { margin, ..deeper });
            }
            _ => self.parts(node, deeper),
        }
    }

    fn parts(&mut self, node: &Node, context: Context) {
        let mut touching = false;
        for part in node.0.children_with_tokens() {
            match &part {
                NodeOrToken::Node(child) => {
                    let is_key = child.kind() == Kind::Paren && node.kind() == Kind::Setting && touching;
                    let has_brackets =
                        matches!(child.kind(), Kind::Args | Kind::Key | Kind::Params) && node.kind() != Kind::Scene;
                    if is_key || has_brackets {
                        self.gap = Gap::Nothing;
                    }
                    self.node(&Node(child.clone()), node, context);
                }
                NodeOrToken::Token(token) if token.kind().is_trivia() => self.trivia(&Token(token.clone())),
                NodeOrToken::Token(token) => self.token(&Token(token.clone()), node, context),
            }
            touching = !part.kind().is_trivia();
        }
    }

    fn token(&mut self, token: &Token, parent: &Node, context: Context) {
        let (kind, text, mut margin) = (token.kind(), token.text(), context.margin);
        match kind {
            Kind::CloseParen | Kind::CloseBracket => {
                self.comments(margin);
                (self.gap, margin.columns) = (Gap::Nothing, 0);
            }
            Kind::Comma | Kind::Dot => self.gap = Gap::Nothing,
            Kind::Colon if !matches!(parent.kind(), Kind::Actor | Kind::ActorKind) => self.gap = Gap::Nothing,
            Kind::Keyword if parent.kind() == Kind::Binary && words::joins_lines(text) => {
                self.break_point = Some(BreakPoint { rank: context.rank, group: Some(context.group) });
            }
            Kind::Keyword if parent.kind() == Kind::If && text == "else" => margin.columns = 0,
            _ => {}
        }
        self.push(text.to_owned(), kind, margin);
        match kind {
            Kind::OpenParen | Kind::OpenBracket | Kind::Dot => self.gap = Gap::Nothing,
            Kind::Operator if parent.kind() == Kind::Unary => self.gap = Gap::Nothing,
            Kind::Operator | Kind::Comma | Kind::Assign => {
                self.break_point = Some(BreakPoint { rank: context.rank, group: None })
            }
            _ => {}
        }
    }
}
