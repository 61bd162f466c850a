//! Loops, groups and history searches, as queries.

use super::values::event;
use super::{Candidate, Lowering, Place, Scope, untranslatable};
use crate::limits;
use crate::refusal::Result;
use crate::sappho::{Kind, Needs, Op, Sentence, Token, Type};
use crate::source::{Expr, Form};

/// The score below which `PickBest…` takes nothing.
const LEAST_SCORE: f32 = -0.9999;

fn collection(kind: Kind) -> Expr {
    let name = match kind {
        Kind::Event => "history".to_owned(),
        _ => format!("{}s", kind.keyword()),
    };
    Expr::name(&name, Type::Group(kind))
}

impl Lowering<'_> {
    /// A local name that hides nothing.
    pub(super) fn fresh(&self, stem: &str, scope: &Scope) -> String {
        let locals = || scope.candidates.iter().map(|candidate| &candidate.local).chain(&scope.parameters);
        let taken = |name: &String| self.names.top.has(name) || locals().any(|l| l.form == Form::Local(name.clone()));
        let numbered = (2..).map(|number| format!("{stem}{number}"));
        [stem.to_owned()].into_iter().chain(numbered).find(|name| !taken(name)).unwrap_or_default()
    }

    /// A new candidate, and the scope in which it is bound.
    pub(super) fn enter(&self, kind: Kind, token: &Token, scope: &Scope) -> Result<(Expr, Scope)> {
        limits::LOOPS.check(scope.candidates.len() + 1, token.at)?;
        let stem = if kind.keyword().ends_with("trait") { "t" } else { &kind.keyword()[..1] };
        let local = Expr::local(&self.fresh(stem, scope), Type::Word(kind));
        let mut inner = scope.clone();
        inner.candidates.push(Candidate { local: local.clone(), verbs: None });
        Ok((local, inner))
    }

    /// Enters a loop whose first argument is its test, and lowers that.
    fn enter_tested(&mut self, kind: Kind, token: &Token, scope: &Scope) -> Result<(Expr, Scope, Expr)> {
        let (member, mut inner) = self.enter(kind, token, scope)?;
        if let Some(candidate) = inner.candidates.last_mut()
            && kind == Kind::Event
            && !self.needs(token).any(Needs::DRAWS)
        {
            candidate.verbs = verbs_allowed(&token.args[0]);
        }
        let mut test = self.test(&token.args[0], &inner)?;
        if kind == Kind::Event && test.form == Form::Infix("and") && !test.draws {
            test.args.sort_by_key(|part| clause_order(part, &member));
        }
        Ok((member, inner, test))
    }

    /// The test, for stages only of those whose door is open.
    fn if_open(&self, member: &Expr, test: Expr) -> Expr {
        let flag = self.listing.flag(Kind::Stage).filter(|_| member.ty == Type::Word(Kind::Stage));
        Expr::all(flag.map(|flag| member.clone().member(flag, Type::Boolean)).into_iter().chain([test]))
    }

    pub(super) fn all(&mut self, kind: Kind, token: &Token, scope: &Scope) -> Result<Expr> {
        if let Some(word) = self.known_word(kind, &token.args[0], scope)? {
            return Ok(Expr::list(kind, vec![word]));
        }
        let (member, _, mut test) = self.enter_tested(kind, token, scope)?;
        let mut within = collection(kind);
        let confined = test.confines(&member).filter(|_| !test.draws);
        if let Some((words, exact)) = &confined
            && words.iter().all(|word| word.word().is_some_and(|index| self.listing.always_lists(kind, index)))
        {
            let mut words: Vec<Expr> = words.iter().map(|word| Expr { notes: vec![], ..(*word).clone() }).collect();
            words.sort_by_key(Expr::word);
            words.dedup_by_key(|word| word.word());
            let words = Expr::list(kind, words);
            return Ok(if *exact {
                words.noted(test.into_notes())
            } else {
                Expr::query("each", &member, words, test, None)
            });
        }
        let may_be_first = confined.is_none_or(|(words, _)| words.iter().any(|word| word.word() == Some(0)));
        if kind.skips_first() && (test.draws || kind == Kind::Verb && may_be_first) {
            // The original tests the stand-in at index 0 too, and draws for it, before it leaves it out.
            let first = self.word(kind, 0);
            if kind != Kind::Verb {
                within = Expr::list(kind, vec![first.clone()]).arithmetic("+", within);
            }
            test = Expr::all([test, member.clone().differs(first)]);
        }
        Ok(match self.if_open(&member, test) {
            test if test.truth() == Some(true) => within.noted(test.notes),
            test => Expr::query("each", &member, within, test, None),
        })
    }

    /// The word that a loop looks for, if its test only says "the candidate is this one".
    fn known_word(&mut self, kind: Kind, test: &Token, scope: &Scope) -> Result<Option<Expr>> {
        let is_candidate = |side: &Token| side.op == Op::Candidate && side.ty == Type::Word(kind);
        let this_one = match (&test.args[..], scope.situation.socket) {
            ([one, other] | [other, one], _) if test.op == Op::Same && is_candidate(one) => other.clone(),
            (_, Some(index)) if test.label() == "SameAsThisOne" => {
                Token::new(Op::Socket(Sentence::This, index), Type::Word(kind), vec![], test.at)
            }
            _ => return Ok(None),
        };
        if self.needs(&this_one).any(Needs::CANDIDATE | Needs::DRAWS | Needs::SOCKET) {
            return Ok(None);
        }
        let word = self.value(&this_one, scope)?;
        // An empty list and a list of `none` differ once they are joined to others or leave a function.
        let stands_alone = !scope.situation.in_function && self.depth == 1;
        let filter = match kind {
            _ if self.listing.is_listed(&this_one, scope.situation) => None,
            Kind::Actor => Some("if_active"),
            Kind::Prop => Some("if_in_play"),
            Kind::Stage => Some("if_open"),
            _ => return Ok(None),
        };
        let word = match filter {
            Some(filter) => Expr::call(filter, word.ty, vec![word]).failing(true),
            None => word,
        };
        Ok((stands_alone || !word.fallible).then(|| word.noted(test.notes.iter().cloned())))
    }

    pub(super) fn pick_best(&mut self, kind: Kind, token: &Token, scope: &Scope) -> Result<Expr> {
        let (member, inner, mut test) = self.enter_tested(kind, token, scope)?;
        let within = if kind == Kind::Actor { Expr::name("cast", Type::Group(kind)) } else { collection(kind) };
        let mut score = self.value(&token.args[1], &inner)?.or_else(Expr::number(0.0, Type::BNumber));
        if let Some(constant) = score.literal() {
            let test = Expr::all([test, Expr::boolean(constant > LEAST_SCORE)]);
            return Ok(Expr::query("first", &member, within, test, None).noted(score.notes));
        }
        if score.draws && test.truth() != Some(true) {
            // The original scores a candidate that fails the test too, but not one whose test is poisoned.
            let verdict = self.value(&token.args[0], &inner)?;
            score = self.with_value(verdict, "passed", &inner, |passed| {
                let scored = Expr::call("score_if", Type::BNumber, vec![passed.clone(), score]).failing(true);
                let skipped = Expr::call("score_if", Type::BNumber, vec![passed.clone(), Expr::number(0.0, scored.ty)]);
                Expr::conditional(passed.clone().exists(), scored, skipped)
            });
            test = Expr::boolean(true);
        }
        let sure = test.truth() == Some(true) && !score.fallible && !kind.skips_first();
        let sure = sure && (kind == Kind::Event || !self.world.labels.of(kind).is_empty());
        Ok(Expr { fallible: !sure, ..Expr::query("best", &member, within, test, Some(score)) })
    }

    /// The `@` loops.
    pub(super) fn total(&mut self, kind: Kind, token: &Token, scope: &Scope) -> Result<Expr> {
        let (member, inner, test) = self.enter_tested(kind, token, scope)?;
        let verbs = inner.candidates.last().and_then(|candidate| candidate.verbs.as_ref());
        let mut test = self.if_open(&member, test);
        if kind == Kind::Event && verbs.is_none_or(|verbs| verbs.contains(&0)) {
            let later = member.clone().member("page", Type::Number).compare(">", Expr::number(0.0, Type::Number));
            test = Expr::all([later, test]);
        }
        let tally = |test| Expr::query("count", &member, collection(kind), test, None);
        let Some(term) = token.args.get(1) else { return Ok(tally(test)) };
        let term = self.value(term, &inner)?;
        if matches!(token.op, Op::Sum(_)) {
            return Ok(Expr::query("sum", &member, collection(kind), test, Some(term)));
        }
        // A test that draws must run once for each member, so its list is kept.
        let passing = Expr::query("each", &member, collection(kind), test, None);
        Ok(self.with_value(passing, "group", scope, |group| {
            let sum = Expr::query("sum", &member, group.clone(), Expr::boolean(true), Some(term));
            let count = Expr::query("count", &member, group.clone(), Expr::boolean(true), None);
            Expr::call("mixed_quotient", Type::BNumber, vec![sum, count]).failing(true)
        }))
    }

    pub(super) fn search(&mut self, token: &Token, scope: &Scope) -> Result<Expr> {
        let (page, _, test) = self.enter_tested(Kind::Event, token, scope)?;
        let history = || collection(Kind::Event);
        // A plan that is being tested for abort is not in the history yet.
        let newest = match scope.situation.place {
            Place::Abort => Expr::query("last", &page, history(), Expr::boolean(true), None),
            _ => event(),
        };
        let chain = newest.member("causes", Type::Group(Kind::Event));
        let draws = test.draws;
        let query = |word, within| Expr::query(word, &page, within, test, None);
        Ok(match token.label() {
            "EventHappened" if draws => query("last", history()).exists(),
            "EventHappened" => query("any", history()),
            "LookUpEvent" => query("last", history()),
            "CountEvents" => query("count", history()),
            "ElapsedTimeSince" => {
                let then = query("last", history()).member("minute", token.ty).or_else(Expr::number(0.0, token.ty));
                Expr::name("now", token.ty).arithmetic("-", then)
            }
            "CausalEventHappened" => query("any", chain),
            "LookUpCausalEvent" => query("first", chain),
            "CountCausalEvents" => query("count", chain),
            _ => return Err(untranslatable(token)),
        })
    }
}

/// The verbs to which a test confines its candidate event.
fn verbs_allowed(test: &Token) -> Option<Vec<usize>> {
    let is_its_verb = |side: &Token| side.label() == "PastVerb" && side.args[0].op == Op::Candidate;
    let constant = |verb: &Token| if let Op::Word(index) = verb.op { Some(vec![index]) } else { None };
    match (test.label(), &test.args[..]) {
        ("MainClauseIs", [_, verb, _]) => constant(verb),
        (_, [one, other] | [other, one]) if test.op == Op::Same && is_its_verb(one) => constant(other),
        ("AND" | "AND3" | "AND4", parts) => parts.iter().find_map(verbs_allowed),
        ("OR" | "OR3" | "OR4", parts) => {
            let mut verbs = parts.iter().map(verbs_allowed).collect::<Option<Vec<_>>>()?.concat();
            verbs.sort_unstable();
            verbs.dedup();
            Some(verbs)
        }
        _ => None,
    }
}

/// Searches read alike, and repeated ones can be seen to be, when each starts with the verb, subject and object.
fn clause_order(test: &Expr, page: &Expr) -> usize {
    let about =
        |name: &&str| test.form == Form::Infix("==") && test.args[0].same(&page.clone().member(name, test.args[0].ty));
    ["verb", "subject", "object"].iter().position(about).unwrap_or(usize::MAX)
}
