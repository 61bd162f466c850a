//! Options, with their inclinations, and the blocks that hold them.

use dramaturg_syntax::{Kind, Node};
use dramaturg_world::{Aim, Block, Inclination, Type, VerbOption};

use super::{Givens, Planned, Script};
use crate::{codes::Code, declare::Layers, index::SymbolKind, limits, report::Candidate};

impl<'a> Script<'a> {
    /// Adds the statements and options in the block of a role, an `extend`, an initiative or a want.
    pub(crate) fn reaction(&mut self, node: &Node, statements: &mut Block, options: &mut Vec<VerbOption>) {
        for item in node.items() {
            match item.kind() {
                Kind::Option | Kind::Include => self.offer(&item, options, &mut Vec::new()),
                Kind::Without if node.kind() == Kind::Extend => {}
                Kind::Cause => {}
                Kind::Until | Kind::Inclination | Kind::Report | Kind::Do | Kind::Setting
                    if node.kind() == Kind::Want => {}
                kind if kind.is_statement()
                    && kind != Kind::Let
                    && matches!(node.kind(), Kind::Initiative | Kind::Want) =>
                {
                    let message = format!("{} holds no statement but `let`", self.place);
                    self.report.tell(
                        Code::Misplaced,
                        &item,
                        message,
                        "put this in the `do` of the verb that is planned",
                    );
                }
                _ => statements.extend(self.statement(&item)),
            }
        }
    }

    /// The shared role or options that an `include` names.
    pub(crate) fn included(&self, item: &Node, shared: &'a Layers<Node>, what: &str) -> Option<&'a Node> {
        let token = item.name()?;
        let Some(node) = shared.get(&token, self.report) else {
            let message = format!("there is no shared {what} called `{}`", token.text());
            let help = "a verb includes a top-level `role`, and a role includes top-level `options`";
            return self.report.unknown(Code::UnknownName, &token, message, help, || {
                shared
                    .visible()
                    .into_values()
                    .filter_map(Node::name)
                    .map(|name| Candidate::declared(&name, SymbolKind::Role))
                    .collect()
            });
        };
        self.report.refer(&token, &node.name()?);
        self.names.usage.borrow_mut().included.insert(node.clone());
        self.report.afford(node.range().len(), item).then_some(node)
    }

    /// Adds an option, or the options of an `include`. `open` lists the includes under way.
    fn offer(&mut self, item: &Node, options: &mut Vec<VerbOption>, open: &mut Vec<&'a Node>) {
        if item.kind() == Kind::Option {
            let (givens, planned) = (self.givens, self.planned);
            options.extend(self.scoped(|script| script.option(item)));
            (self.givens, self.planned) = (givens, planned);
            return;
        }
        if item.kind() != Kind::Include {
            return self.misplaced(item, "shared options");
        }
        let Some(shared) = self.included(item, &self.names.shared_options, "set of options") else { return };
        if open.contains(&shared) {
            return self.report.tell(Code::Circular, item, "these options include themselves", "remove this `include`");
        } else if open.len() == limits::CHAIN {
            let message = format!("includes are nested more than {} deep", limits::CHAIN);
            return self.report.tell(Code::TooDeep, item, message, "include them side by side");
        }
        open.push(shared);
        let (names, report) = (self.names, self.report);
        let user = self.verb.map_or(self.place, |verb| &names.verbs[verb.index()].name.id);
        report.for_verb(user, || shared.items().for_each(|inner| self.offer(&inner, options, open)));
        open.pop();
    }

    fn option(&mut self, node: &Node) -> Option<VerbOption> {
        let (when, outer) = (self.when(node), self.givens);
        self.givens = outer | Givens::PLAN | Givens::INVENT;
        let aim = if node.has("nothing") {
            Some(Aim::Nothing)
        } else if node.has("perform") {
            node.expr().and_then(|sentence| self.word(&sentence, &Type::Sentence, "deed", true)).map(Aim::Perform)
        } else {
            self.aim(node)
        };
        let fills = std::mem::take(&mut self.fills);
        self.givens = if aim == Some(Aim::Nothing) { outer } else { outer | Givens::PLAN };
        let mut inclinations = Vec::new();
        for item in node.items() {
            match item.kind() {
                Kind::Inclination => inclinations.extend(self.inclination(&item)),
                _ => self.misplaced(&item, "an option, which holds only `inclination` lines"),
            }
        }
        Some(VerbOption { aim: aim?, when, fills, inclinations, spot: self.report.spot(node) })
    }

    fn aim(&mut self, node: &Node) -> Option<Aim> {
        let token = node.name()?;
        let verb = self.plannable(&token).or_else(|| self.skim(node))?;
        let sockets = &self.names.verbs[verb.index()].sockets;
        let words = self.match_arguments(node, &token, sockets).unwrap_or_default();
        if let Some(position) = words.iter().position(Option::is_none) {
            self.missing_argument::<()>(&token, sockets, position);
        }
        for (position, word) in words.iter().enumerate() {
            self.planned = Some(Planned { verb, filled: Some(position) });
            word.as_ref().and_then(|word| self.fill(word, position as u8, &sockets[position]));
        }
        self.planned = Some(Planned { verb, filled: Some(sockets.len()) });
        Some(Aim::Verb(verb))
    }

    /// An `inclination`, a `worth` or a `favour` line.
    pub(crate) fn inclination(&mut self, node: &Node) -> Option<Inclination> {
        let amount = self.check_some(node.expr().or_else(|| node.clause("by")), &Type::BNumber);
        let when = self.test(node, "when");
        let because = node.clause("because").and_then(|reason| self.wording(&reason));
        Some(Inclination { amount: amount?, when, because, spot: self.report.spot(node) })
    }
}
