//! A verb's items that are plain values: its timing, who must be there, and who sees it.

use std::collections::HashSet;

use dramaturg_syntax::vocabulary::VerbSetting;
use dramaturg_syntax::{Kind, Token};
use dramaturg_world::{Audience, Constant, Nature, Type};

use super::{
    setting::{Setting, put, word_of},
    verbs::Draft,
};
use crate::{codes::Code, index::SymbolKind, report::Candidate};

const AUDIENCES: &[(&str, Audience)] = &[
    ("stage", Audience::Stage),
    ("everybody", Audience::Everybody),
    ("cheek_by_jowl", Audience::CheekByJowl),
    ("mental_state", Audience::MentalState),
    ("under_the_hood", Audience::UnderTheHood),
    ("within", Audience::Within(0)),
    ("only", Audience::Only(Vec::new())),
];

/// A block's first line of a list replaces the list, and its later lines add to it.
fn relist<T>(list: &mut Vec<T>, given: Vec<T>, is_first: bool) {
    if is_first {
        list.clear();
    }
    list.extend(given);
}

impl Draft<'_> {
    pub(super) fn header(&mut self, settings: &[Setting]) {
        let mut seen = HashSet::new();
        for setting in settings {
            let (script, verb, is_first) = (&mut self.script, &mut self.verb, seen.insert(setting.word.text()));
            match VerbSetting::of(setting.word.text()) {
                _ if setting.describes(script, &mut verb.name, &mut verb.about) => {}
                Some(VerbSetting::Was) if verb.nature == Nature::Reply => match &setting.values[..] {
                    labels @ [_, ..] if labels.iter().all(|label| label.kind() == Kind::Text) => {
                        verb.name.was.extend(labels.iter().map(super::scenes::label));
                    }
                    _ => _ = setting.malformed::<()>(script, "\"OLD LABEL\""),
                },
                Some(VerbSetting::Tags) if verb.nature == Nature::Reply => script.misplaced(&setting.node, "a reply"),
                // Tags are gathered beforehand, so only their form is left to check.
                Some(VerbSetting::Tags | VerbSetting::Was) => _ = setting.words(script),
                Some(VerbSetting::Expression) => verb.expression = setting.string(script),
                Some(VerbSetting::Prepare) => put(&mut verb.prepare, setting.minutes(script, 0)),
                Some(VerbSetting::Takes) => put(&mut verb.takes, setting.minutes(script, 0)),
                Some(VerbSetting::Expires) => verb.expires = setting.minutes(script, 0),
                Some(VerbSetting::Cooldown) => put(&mut verb.cooldown, setting.minutes(script, 0)),
                Some(VerbSetting::Importance) => {
                    put(&mut verb.importance, setting.take(script, "BNUMBER").and_then(|[n]| script.bnumber(n)));
                }
                Some(VerbSetting::Hijackable) => put(&mut verb.hijackable, setting.flag(script)),
                Some(VerbSetting::Alone) => put(&mut verb.alone, setting.flag(script)),
                Some(VerbSetting::Witnessed) => put(&mut verb.witnessed, setting.flag(script)),
                Some(VerbSetting::Notify) => {
                    setting.words(script);
                    let stage = |value| {
                        if let Constant::Stage(id) = script.constant(value, &Type::Stage)? { Some(id) } else { None }
                    };
                    relist(&mut verb.notify, setting.values.iter().filter_map(stage).collect(), is_first);
                }
                Some(VerbSetting::Audience) => {
                    let audience = self.audience(setting);
                    put(&mut self.verb.audience, audience);
                }
                Some(VerbSetting::Present) => {
                    let sockets = self.sockets(&setting.words(&self.script), true);
                    relist(self.present.get_or_insert_default(), sockets, is_first);
                }
                Some(VerbSetting::Absent) => {
                    let sockets = self.sockets(&setting.words(&self.script), true);
                    relist(&mut self.verb.absent, sockets, is_first);
                }
                Some(VerbSetting::Occupies) => {
                    let sockets = self.sockets(&setting.words(&self.script), false);
                    relist(&mut self.verb.occupies, sockets, is_first);
                }
                // The first two are applied above, and the parser has reported any other word.
                Some(VerbSetting::Name | VerbSetting::About) | None => {}
            }
        }
    }

    fn audience(&mut self, setting: &Setting) -> Option<Audience> {
        match setting.keyword(&self.script, 0, AUDIENCES)? {
            Audience::Within(_) => {
                let [_, minutes] = setting.take(&self.script, "within MINUTES")?;
                self.script.minutes(minutes, 0).map(Audience::Within)
            }
            Audience::Only(_) => {
                let words: Option<Vec<_>> = setting.values[1..].iter().map(word_of).collect();
                let words = words
                    .filter(|words| !words.is_empty())
                    .or_else(|| setting.malformed(&self.script, "only SOCKET, …"))?;
                Some(Audience::Only(self.sockets(&words, false)))
            }
            audience => setting.take::<1>(&self.script, "WORD").map(|_| audience),
        }
    }

    /// The positions of the sockets that `words` name. They hold actors, or things if `props` too.
    fn sockets(&self, words: &[Token], props: bool) -> Vec<u8> {
        let mut positions: Vec<_> =
            words.iter().filter_map(|word| self.socket(word, props)).map(|at| at as u8).collect();
        let mut seen = HashSet::new();
        positions.retain(|position| seen.insert(*position));
        positions
    }

    fn socket(&self, word: &Token, props: bool) -> Option<usize> {
        let (names, report) = (self.script.names, self.script.report);
        let sockets = &names.verbs[self.id.index()].sockets;
        let Some(position) = sockets.iter().position(|socket| socket.name == word.name()) else {
            return match word.text() {
                "object" => self.verb.actor_socket(0),
                "indirect" => self.verb.actor_socket(1),
                "subject" | "nobody" => None,
                name => {
                    let message = format!("`{}` has no socket called `{name}`", self.verb.name.id);
                    report.unknown(
                        Code::UnknownName,
                        word,
                        message,
                        "name one of the verb's sockets, or `nobody`",
                        || {
                            let declared =
                                sockets.iter().map(|socket| Candidate::declared(&socket.token, SymbolKind::Socket));
                            declared.chain(Candidate::keywords(&["nobody", "object", "indirect"])).collect()
                        },
                    )
                }
            };
        };
        report.refer(word, &sockets[position].token);
        match sockets[position].ty.as_ref()? {
            Type::Actor | Type::Thing => Some(position),
            Type::Prop if props => Some(position),
            other => {
                let wanted = if props { "an actor or a prop" } else { "an actor" };
                let message = format!("`{}` is {}, but {wanted} is wanted here", word.text(), names.describe(other));
                report.refuse(Code::WrongType, word, message, "name another socket")
            }
        }
    }
}
