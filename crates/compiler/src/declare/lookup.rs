//! Finding what a name was declared to be.

use dramaturg_syntax::Token;
use dramaturg_world::{Constant, TraitId, TraitSort, Type, VerbId};

use super::{Global, Meaning, Names, Owner, Quality, SharedSocket, types::with_article};
use crate::{
    codes::Code,
    files::Origin,
    index::SymbolKind,
    report::{Candidate, Report},
};

/// How many of the traits that share a pole are looked at.
const RIVALS: usize = 8;

impl Names {
    /// The top-level declaration that `token` names. If the language has a meaning for the word
    /// too, a world's own declaration does not reach into the libraries.
    pub(crate) fn global(&self, token: &Token, also_built_in: bool, report: &Report) -> Option<&Global> {
        let name = token.name();
        let (global, hidden) = (self.globals.get(&*name)?, self.hidden.get(&*name));
        let rivalled = also_built_in || hidden.is_some();
        if rivalled && report.origin(token) != Origin::Own && report.origin(&global.token) == Origin::Own {
            return hidden;
        }
        Some(global)
    }

    /// The declaration that `token` names, if `pick` takes it; `what` is the sort that it takes.
    pub(crate) fn find<T>(
        &self,
        token: &Token,
        what: &str,
        report: &Report,
        pick: impl Fn(&Meaning) -> Option<T>,
    ) -> Option<T> {
        let Some(global) = self.global(token, false, report) else {
            let message = format!("there is no {what} called `{}`", token.text());
            let candidates = || self.candidates(|meaning| pick(meaning).is_some());
            return report.unknown(Code::UnknownName, token, message, "declare it, or check its spelling", candidates);
        };
        report.refer(token, &global.token);
        let found = pick(&global.meaning);
        if found.is_none() && global.meaning != Meaning::Broken {
            let message =
                format!("`{}` is {}, not {}", token.text(), self.sort_of(&global.meaning), with_article(what));
            report.tell(Code::WrongType, token, message, format!("name {} here", with_article(what)));
        }
        found
    }

    /// What a misspelt name, just reported, probably stands for. The block that it heads is checked
    /// against that, so that the slip hides no errors there.
    pub(crate) fn guess(&self, token: &Token, report: &Report) -> Option<&Meaning> {
        Some(&self.globals.get(&report.offered_for(token)?)?.meaning)
    }

    pub(crate) fn find_verb(&self, token: &Token, report: &Report) -> Option<VerbId> {
        self.find(token, "verb", report, |meaning| match meaning {
            Meaning::Value(Constant::Verb(id)) => Some(*id),
            _ => None,
        })
    }

    pub(crate) fn sort_of(&self, meaning: &Meaning) -> String {
        match meaning {
            Meaning::Value(constant) => Self::type_of(constant).map(|ty| self.describe(&ty)).unwrap_or_default(),
            Meaning::Tag(_) => "a tag".into(),
            Meaning::Kind(_) => "a kind".into(),
            Meaning::Variable(_) | Meaning::Broken => "a variable".into(),
            Meaning::Function(_) => "a function".into(),
            Meaning::Words(_) => "a `words` type".into(),
        }
    }

    pub(crate) fn candidates(&self, wanted: impl Fn(&Meaning) -> bool) -> Vec<Candidate> {
        let globals = self.globals.values().filter(|global| wanted(&global.meaning));
        globals.map(|global| Candidate::declared(&global.token, global.kind)).collect()
    }

    /// The declaration of the trait, mood or relation that has this name or pole.
    pub(crate) fn quality_token(&self, owner: Owner, name: &str) -> Option<&Token> {
        let known = self.qualities(owner);
        let by_pole = || known.by_name.get(&known.poles.get(name)?.first()?.0);
        known.by_name.get(name).or_else(by_pole).map(|(_, token)| token)
    }

    /// The trait, mood or relation that `token` names, and whether it names the low pole.
    /// Whether there is none is for the caller to ask first, and to report.
    pub(crate) fn quality(&self, owner: Owner, token: &Token, report: &Report) -> Option<(Quality, bool)> {
        let (known, name) = (self.qualities(owner), token.name());
        let poles = known.poles.get(&*name).into_iter().flatten().take(RIVALS);
        let named = [(&*name, None)].into_iter().chain(poles.map(|(full, low)| (full.as_str(), Some(*low))));
        let mut found: Vec<_> = named.filter_map(|(full, pole)| Some((known.by_name.get(full)?, pole))).collect();
        // A world's own names must not spoil a library's scripts. After that, a full name comes
        // before a pole, and a trait's pole before a relation's.
        let rank = |((quality, declared), pole): &(&(Quality, Token), Option<bool>)| {
            let is_foreign = report.origin(token) != Origin::Own && report.origin(declared) == Origin::Own;
            (is_foreign, pole.is_some(), matches!(quality, Quality::Relation(_)))
        };
        found.sort_by_key(rank);
        if let [one, other, ..] = &found[..]
            && rank(one) == rank(other)
        {
            let message =
                format!("`{}` is a pole of both `{}` and `{}`", token.text(), one.0.1.text(), other.0.1.text());
            return report.refuse(Code::AmbiguousName, token, message, "write the full name");
        }
        let ((quality, declared), pole) = found.first()?;
        report.refer(token, declared);
        Some((*quality, *pole == Some(true)))
    }

    /// The names and poles of an owner's traits, moods and relations, each fitting if `fits` says so.
    pub(crate) fn quality_candidates(&self, owner: Owner, fits: impl Fn(Quality, &Type) -> bool) -> Vec<Candidate> {
        let known = self.qualities(owner);
        let poles = known.poles.iter().filter(|(_, full)| full.len() == 1).map(|(pole, full)| (pole, &full[0].0));
        let candidate = |(name, full): (&String, &String)| {
            let (quality, token) = known.by_name.get(full)?;
            let ty = match quality {
                Quality::Trait(id) => &self.traits[id.index()].1.ty,
                Quality::Relation(id) => &self.relations[id.index()].1.ty,
                Quality::Broken => return None,
            };
            let (name, fits, ty) = (name.clone(), fits(*quality, ty), Some(self.spell(ty)));
            Some(Candidate { name, fits, ty, ..Candidate::declared(token, SymbolKind::Member) })
        };
        known.by_name.keys().map(|name| (name, name)).chain(poles).filter_map(candidate).collect()
    }

    /// The trait that `token` names, which must be a bnumber of this sort without a key.
    pub(crate) fn plain_trait(&self, token: &Token, sort: TraitSort, report: &Report) -> Option<(TraitId, bool)> {
        let (owner, ty) = (Owner::of_sort(sort), Type::Trait(sort));
        let plain = |quality| match quality {
            Quality::Trait(id) => {
                Some(id).filter(|id| self.traits[id.index()].1.is_plain() && self.traits[id.index()].1.sort == sort)
            }
            _ => None,
        };
        if self.quality_token(owner, &token.name()).is_none() {
            let message = format!("there is no {} called `{}`", self.spell(&ty), token.text());
            return report.unknown(Code::UnknownName, token, message, "declare it, or check its spelling", || {
                let all = self.quality_candidates(owner, |quality, _| plain(quality).is_some());
                all.into_iter().filter(|candidate| candidate.fits).collect()
            });
        }
        let (quality, low) = self.quality(owner, token, report).filter(|found| found.0 != Quality::Broken)?;
        let help = match sort {
            TraitSort::Mood => "name a mood, such as `Angry`; anything else is changed with `adjust`",
            _ => "only a bnumber trait without a key will do here",
        };
        let refuse = || {
            report.refuse(
                Code::WrongType,
                token,
                format!("`{}` cannot stand for {}", token.text(), self.describe(&ty)),
                help,
            )
        };
        plain(quality).map(|id| (id, low)).or_else(refuse)
    }

    /// The sockets that `token` names, of whichever verb. Whether there are none is for the
    /// caller to ask first, and to report.
    pub(crate) fn shared_socket(&self, token: &Token, report: &Report) -> Option<&SharedSocket> {
        let mut alike: Vec<_> = self.shared_sockets.get(&*token.name())?.iter().take(3).collect();
        // The system verbs are in every world, and must not take names such as `to` and `what` from it.
        let is_system =
            |socket: &SharedSocket| socket.tokens.last().is_some_and(|it| report.origin(it) == Origin::BuiltIn);
        if report.origin(token) == Origin::Own && !alike.iter().all(|socket| is_system(socket)) {
            alike.retain(|socket| !is_system(socket));
        }
        // A world's own verbs must not spoil a library's scripts.
        if report.origin(token) != Origin::Own
            && alike.get(1).is_some_and(|other| report.origin(&other.tokens[0]) == Origin::Own)
        {
            alike.truncate(1);
        }
        if let [one, other, ..] = alike[..] {
            let said = |socket: &SharedSocket| {
                format!("{} {}", self.describe(&socket.ty), report.whereabouts(&socket.tokens[0]))
            };
            let message = format!("the socket `{}` is {}, but {}", token.text(), said(one), said(other));
            return report.refuse(Code::AmbiguousName, token, message, "rename one of them, or test with `matches`");
        }
        let socket = alike.first()?;
        if report.is_indexing() && report.afford(socket.tokens.len(), token) {
            socket.tokens.iter().for_each(|declared| report.refer(token, declared));
        }
        Some(socket)
    }
}
