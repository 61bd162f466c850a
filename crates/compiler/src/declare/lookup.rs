//! Finding what a name was declared to be.

use dramaturg_syntax::Token;
use dramaturg_world::{Constant, TagId, VerbId};

use super::{Meaning, Names, SharedSocket, Slot, types::with_article};
use crate::{
    codes::Code,
    files::Origin,
    report::{Candidate, Report},
};

impl Names {
    /// The tag that `token` names in a `tags` item, where nothing else can hide one.
    pub(crate) fn tag(&self, token: &Token, report: &Report) -> Option<(TagId, &Token)> {
        self.globals.all(token, report).find_map(|global| match global.meaning {
            Meaning::Tag(id) => Some((id, &global.token)),
            _ => None,
        })
    }

    /// The declaration that `token` names, if `pick` takes it; `what` is the sort that it takes.
    pub(crate) fn find<T>(
        &self,
        token: &Token,
        what: &str,
        report: &Report,
        pick: impl Fn(&Meaning) -> Option<T>,
    ) -> Option<T> {
        let Some(global) = self.globals.get(token, report) else {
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
        Some(&self.globals.by_name(&report.offered_for(token)?)?.meaning)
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
        let globals = self.globals.visible().into_values().filter(|global| wanted(&global.meaning));
        globals.map(|global| Candidate::declared(&global.token, global.kind)).collect()
    }

    /// Up to two sockets that `token` could name, of whichever verb. A world's own hide the
    /// libraries', and both hide the system verbs', which would take names such as `to` from them.
    pub(crate) fn sockets_called(&self, token: &Token, report: &Report) -> Vec<&SharedSocket> {
        let Some(alike) = self.shared_sockets.get(&*token.name()) else { return Vec::new() };
        let declared_in = |origin: Origin| -> Vec<_> {
            let earliest = alike.iter().take_while(|socket| origin == Origin::Own || socket.origins != [Origin::Own]);
            earliest.filter(|socket| socket.origins.contains(&origin)).take(2).collect()
        };
        let origins =
            [Origin::Own, Origin::Library, Origin::BuiltIn].into_iter().skip(usize::from(!report.is_own(token)));
        origins.map(declared_in).find(|found| !found.is_empty()).unwrap_or_default()
    }

    /// Whether `token` is in a library, and names a socket of another type than this one of the world's.
    pub(crate) fn means_other_socket(&self, token: &Token, slot: &Slot, report: &Report) -> bool {
        !report.is_own(token) && report.is_own(&slot.token) && {
            let meant = self.sockets_called(token, report);
            !meant.is_empty() && meant.iter().all(|socket| Some(&socket.ty) != slot.ty.as_ref())
        }
    }

    /// The sockets that `token` names, of whichever verb. Whether there are none is for the
    /// caller to ask first, and to report.
    pub(crate) fn shared_socket(&self, token: &Token, report: &Report) -> Option<&SharedSocket> {
        let alike = self.sockets_called(token, report);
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
