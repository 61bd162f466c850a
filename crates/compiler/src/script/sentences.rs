//! Sentences, lies, and the choices that may stand for their words in an option.

use dramaturg_syntax::{Kind, Node, Token};
use dramaturg_world::{Binding, Choose, Does, Expr, Fill, Nature, Op, SystemVerb, Type, VerbId};

use super::{Givens, LocalName, Script, Typed, apply, expressions::QueryParts};
use crate::{codes::Code, declare::Slot};

fn is_choice(node: &Node) -> bool {
    node.kind() == Kind::Query && node.has("choose")
}

impl Script<'_> {
    /// The verb that `token` names, if an actor can plan it.
    pub(super) fn plannable(&self, token: &Token) -> Option<VerbId> {
        let verb = self.names.find_verb(token, self.report)?;
        let head = &self.names.verbs[verb.index()];
        let help = match (&head.nature, head.node.kind()) {
            (Nature::Ordinary, Kind::Verb) | (Nature::System(SystemVerb::DepartFor), _) => return Some(verb),
            (Nature::System(SystemVerb::TheEnd), _) => "end the story with the statement `end`",
            (Nature::System(SystemVerb::ArriveAt), _) => "plan `depart_for`, and the arrival follows",
            (Nature::System(SystemVerb::Prevent), _) => "write `prevent` in a `before` block",
            _ => "Fate performs it by herself when its time comes; declare a `verb` for what is planned",
        };
        self.report.refuse(Code::FateVerb, token, format!("nobody can plan `{}`", token.text()), help)
    }

    pub(super) fn note_deed(&self, verb: VerbId) {
        if self.deeds_count {
            self.names.usage.borrow_mut().deeds.push((self.verb, verb));
        }
    }

    /// Whether it is the word `anyone`, with no other meaning given to it.
    pub(crate) fn is_anyone(&self, node: &Node) -> bool {
        let name = node.name().filter(|name| node.kind() == Kind::Name && name.text() == "anyone");
        name.is_some_and(|name| !self.is_bound("anyone") && self.names.globals.get(&name, self.report).is_none())
    }

    /// `SUBJECT does VERB(…)`. With `choosing`, its words may be choices of the option around it.
    pub(super) fn does(&mut self, node: &Node, choosing: bool) -> Option<Typed> {
        let subject = node.expr()?;
        let is_open = self.is_anyone(&subject);
        let subject =
            if is_open { Some(None) } else { self.word(&subject, &Type::Actor, "subject", choosing).map(Some) };
        let (verb, words) = self.deed(node, choosing)?;
        let does = Does { subject: subject?, negated: node.has("not"), verb, words };
        Some(Typed::new(Expr::Sentence(Box::new(does)), Type::Sentence))
    }

    /// `VERB(…)`, with the sockets that it leaves out open.
    pub(crate) fn deed(&mut self, node: &Node, choosing: bool) -> Option<(VerbId, Vec<Option<Expr>>)> {
        let token = node.name()?;
        let verb = self.names.find_verb(&token, self.report)?;
        self.note_deed(verb);
        let sockets = &self.names.verbs[verb.index()].sockets;
        let mut words = Vec::new();
        for (word, socket) in self.match_arguments(node, &token, sockets)?.iter().zip(sockets) {
            words
                .push(word.as_ref().map_or(Some(None), |word| self.word_of_sentence(word, socket, choosing).map(Some)));
        }
        Some((verb, words.into_iter().collect::<Option<_>>()?))
    }

    fn word_of_sentence(&mut self, node: &Node, socket: &Slot, choosing: bool) -> Option<Expr> {
        let want = socket.ty.as_ref()?;
        match self.choice_or_value(node, want, &socket.name, choosing)? {
            Typed { expr, ty: Type::Sentence } if *want == Type::Event => Some(apply(Op::Pattern, expr)),
            typed => self.coerce(typed, want, node),
        }
    }

    pub(super) fn invent(&mut self, node: &Node, choosing: bool) -> Option<Typed> {
        let sentence = self.word(&node.expr()?, &Type::Sentence, "tale", choosing);
        self.need(Givens::INVENT, &node.head()?)?;
        Some(Typed::new(apply(Op::Invent, sentence?), Type::Event))
    }

    pub(super) fn word(&mut self, node: &Node, want: &Type, prompt: &str, choosing: bool) -> Option<Expr> {
        let typed = self.choice_or_value(node, want, prompt, choosing)?;
        self.coerce(typed, want, node)
    }

    /// A choice becomes a step of the option, and its local name stands for it.
    fn choice_or_value(&mut self, node: &Node, want: &Type, prompt: &str, choosing: bool) -> Option<Typed> {
        let node = node.unwrapped();
        let fill = match node.kind() {
            Kind::Does if choosing => return self.does(&node, true),
            Kind::Invent if choosing => return self.invent(&node, true),
            Kind::Ask if choosing => self.ask(&node, prompt)?,
            _ if choosing && is_choice(&node) => Fill::Choose(self.choose(&node, want, prompt)?),
            _ => return self.infer(&node, Some(want)),
        };
        let (Fill::Choose(Choose { binding, .. }) | Fill::Ask { binding, .. }) = &fill else { return None };
        let typed = Typed::new(Expr::Local(binding.local), binding.ty.clone());
        self.fills.push(fill);
        Some(typed)
    }

    pub(crate) fn choose(&mut self, node: &Node, want: &Type, prompt: &str) -> Option<Choose> {
        let outer = self.locals.len();
        // It is asked before there is a word, so the word's name is not yet in scope.
        let question = node.clause("ask").and_then(|question| self.template(&question));
        let parts = self.query_parts(node, Some(want).filter(|want| **want != Type::Thing));
        self.locals.iter_mut().skip(outer).for_each(|local| local.is_earlier_choice = true);
        let QueryParts { binding, from, filter, score } = parts?;
        let (prompt, spot) = (prompt.to_owned(), self.report.spot(node));
        Some(Choose {
            socket: None,
            prompt,
            question,
            binding,
            from,
            acceptable: filter,
            desirable: score.map(|score| score.expr),
            spot,
        })
    }

    fn ask(&mut self, node: &Node, name: &str) -> Option<Fill> {
        let prompt = self.template(&node.expr()?);
        let fallback = self.check_some(node.clause("otherwise"), &Type::Text)?;
        let binding = Binding { local: self.names.fresh_local(), name: name.to_owned(), ty: Type::Text };
        // It has no name that a script could write, but counts toward the limit.
        self.within_limits((0, 1), node)?;
        let slot = Slot { name: String::new(), token: node.head()?, ty: None };
        self.locals.push(LocalName { slot, local: binding.local, is_earlier_choice: true });
        Some(Fill::Ask { socket: None, binding, prompt: prompt?, fallback, spot: self.report.spot(node) })
    }

    /// Adds the steps that fill one socket of an option.
    pub(super) fn fill(&mut self, node: &Node, position: u8, socket: &Slot) -> Option<()> {
        let value = self.word(node, socket.ty.as_ref()?, &socket.name, true)?;
        let is_whole = is_choice(&node.unwrapped()) || node.unwrapped().kind() == Kind::Ask;
        match self.fills.last_mut() {
            Some(Fill::Choose(Choose { socket, .. }) | Fill::Ask { socket, .. })
                if is_whole && matches!(value, Expr::Local(_)) =>
            {
                *socket = Some(position);
            }
            _ => {
                self.within_limits((super::expressions::measure(&value).0, 0), node)?;
                self.fills.push(Fill::Word { socket: position, value, spot: self.report.spot(node) });
            }
        }
        Some(())
    }
}
