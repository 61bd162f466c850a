//! Finding the trait, mood or relation that a name or a pole stands for.

use dramaturg_syntax::{Kind, Token};
use dramaturg_world::{TraitId, TraitSort, Type};

use super::{Names, Owner, Quality};
use crate::{
    codes::Code,
    files::Origin,
    index::SymbolKind,
    report::{Candidate, Report},
};

/// How many of the traits that share a pole are looked at.
const RIVALS: usize = 8;

/// Something that a name could stand for.
struct Match<'a> {
    quality: Quality,
    declared: &'a Token,
    /// For a pole, whether it is the low one.
    pole: Option<bool>,
}

/// Whether a key or another party comes with the name at `token`.
fn has_operand(token: &Token) -> bool {
    token.parent().is_some_and(|node| match node.kind() {
        Kind::Setting => node.exprs().count() > 1,
        _ => node.child(Kind::Args).is_some(),
    })
}

impl Names {
    /// The type of its values, and that of its key or other party.
    pub(crate) fn quality_types(&self, quality: Quality) -> Option<(&Type, Option<Type>)> {
        match quality {
            Quality::Trait(id) => {
                let declared = &self.traits[id.index()].1;
                Some((&declared.ty, declared.key.map(Type::Word)))
            }
            Quality::Relation(id) => Some((&self.relations[id.index()].1.ty, Some(id.toward()))),
            Quality::Broken => None,
        }
    }

    /// What `token` could stand for, best first.
    fn matches(&self, owner: Owner, token: &Token, report: &Report) -> Vec<Match<'_>> {
        let (known, name) = (self.qualities(owner), token.name());
        let layers = [(&known.declared.own, &known.poles.own), (&known.declared.bundled, &known.poles.bundled)];
        let [mut own, mut found] = layers.map(|(by_name, poles)| {
            let poles = poles.get(&*name).into_iter().flatten().take(RIVALS);
            let named = [(&*name, None)].into_iter().chain(poles.map(|(full, low)| (full.as_str(), Some(*low))));
            let found = named.filter_map(|(full, pole)| {
                by_name.get(full).map(|(quality, declared)| Match { quality: *quality, declared, pole })
            });
            found.collect::<Vec<_>>()
        });
        if !own.is_empty() && report.is_own(token) {
            // The pole of a trait `Doubt_Trust` cannot be meant in `a.Trust(b)`, so there it hides nothing.
            let could_be_meant = |each: &Match| {
                each.pole.is_none()
                    || self.quality_types(each.quality).is_none_or(|(_, key)| key.is_some() == has_operand(token))
            };
            let is_built_in = |each: &Match| report.origin(each.declared) != Origin::Library;
            if own.iter().any(could_be_meant) || found.iter().all(is_built_in) {
                found.retain(is_built_in);
                found.append(&mut own);
            }
        }
        found.sort_by_key(Match::rank);
        found
    }

    /// The trait, mood or relation that `token` names, with its declaration. It reports nothing.
    pub(crate) fn known_quality(&self, owner: Owner, token: &Token, report: &Report) -> Option<(Quality, &Token)> {
        self.matches(owner, token, report).first().map(|best| (best.quality, best.declared))
    }

    /// The declaration of the trait, mood or relation that has this name or pole.
    pub(crate) fn quality_token(&self, owner: Owner, token: &Token, report: &Report) -> Option<&Token> {
        self.known_quality(owner, token, report).map(|(_, declared)| declared)
    }

    /// The trait, mood or relation that `token` names, and whether it names the low pole.
    /// Whether there is none is for the caller to ask first, and to report.
    pub(crate) fn quality(&self, owner: Owner, token: &Token, report: &Report) -> Option<(Quality, bool)> {
        let found = self.matches(owner, token, report);
        if let [one, other, ..] = &found[..]
            && one.rank() == other.rank()
        {
            let (one, other) = (one.declared.text(), other.declared.text());
            let message = format!("`{}` is a pole of both `{one}` and `{other}`", token.text());
            return report.refuse(Code::AmbiguousName, token, message, "write the full name");
        }
        let best = found.first()?;
        report.refer(token, best.declared);
        Some((best.quality, best.pole == Some(true)))
    }

    /// The names and poles of an owner's traits, moods and relations, each fitting if `fits` says so.
    pub(crate) fn quality_candidates(&self, owner: Owner, fits: impl Fn(Quality, &Type) -> bool) -> Vec<Candidate> {
        let known = self.qualities(owner);
        let poles = known.poles.visible().into_iter().filter(|(_, full)| full.len() == 1);
        let candidate = |(name, full): (&String, &String)| {
            let (quality, token) = known.declared.by_name(full)?;
            let (ty, _) = self.quality_types(*quality)?;
            let (name, fits, ty) = (name.clone(), fits(*quality, ty), Some(self.spell(ty)));
            Some(Candidate { name, fits, ty, ..Candidate::declared(token, SymbolKind::Member) })
        };
        let names = known.declared.visible().into_keys().map(|name| (name, name));
        names.chain(poles.map(|(pole, full)| (pole, &full[0].0))).filter_map(candidate).collect()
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
        if self.quality_token(owner, token, report).is_none() {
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
}

impl Match<'_> {
    /// A full name comes before a pole, and a trait's pole before a relation's.
    fn rank(&self) -> (bool, bool) {
        (self.pole.is_some(), matches!(self.quality, Quality::Relation(_)))
    }
}
