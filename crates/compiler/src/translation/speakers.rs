//! Who can speak a line, as far as the source shows, and how many words each says.

use std::collections::{BTreeSet, HashMap};

use dramaturg_syntax::{Kind, Node, Piece, pieces};
use dramaturg_world::Storyworld;
use serde::Serialize;

use super::texts::declaration_of;
use crate::report::Report;

/// What stands for the speakers of a line that the source does not narrow down.
pub const ANYONE: &str = "*";

/// One stretch of speech.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Speech {
    /// The identifiers of the actors who could say it, or just [`ANYONE`].
    pub speakers: Vec<String>,
    /// How many words it has. A placeholder is one, and every branch counts.
    pub words: usize,
}

/// `None` for anyone.
type Actors = Option<BTreeSet<String>>;

pub(super) struct Casting {
    /// The actors that an actor's or a kind's name stands for.
    named: HashMap<String, BTreeSet<String>>,
    /// Who can come to plan each verb.
    subjects: HashMap<String, Actors>,
}

fn both(one: Actors, other: Actors) -> Actors {
    match (one, other) {
        (Some(one), Some(other)) => Some(&one & &other),
        (one, other) => one.or(other),
    }
}

fn either(one: Actors, other: Actors) -> Actors {
    one.zip(other).map(|(one, other)| &one | &other)
}

fn name_of(node: &Node) -> Option<String> {
    Some(node.name()?.name().into_owned())
}

fn bare_name(expr: &Node) -> Option<String> {
    name_of(&expr.unwrapped()).filter(|_| expr.unwrapped().kind() == Kind::Name)
}

/// Chinese and Japanese are counted by the character, as they are paid for.
pub(super) fn count_words(text: &str) -> usize {
    let stands_alone = |c: char| matches!(c, '\u{3041}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}');
    let words = text.split(|c: char| c.is_whitespace() || stands_alone(c) || matches!(c, '—' | '–'));
    words.filter(|word| word.contains(char::is_alphanumeric)).count() + text.matches(stands_alone).count()
}

impl Casting {
    pub(super) fn new(world: &Storyworld, report: &Report) -> Self {
        let mut casting = Self { named: HashMap::new(), subjects: HashMap::new() };
        for actor in &world.actors {
            let kinds = std::iter::successors(actor.kind, |kind| world.kinds[kind.index()].parent);
            for name in kinds.map(|kind| &world.kinds[kind.index()].name).chain([&actor.name]) {
                casting.named.entry(name.id.clone()).or_default().insert(actor.name.id.clone());
            }
        }
        let declarations = report.files.declarations().filter(|node| node.kind() != Kind::Test);
        for node in declarations.flat_map(|node| node.descendants()) {
            let planners = match node.kind() {
                Kind::Have => node.expr().and_then(|actor| casting.actors(&actor)),
                Kind::Option => node.ancestors().map(|above| casting.allowed_by(&above, &["me"])).fold(None, both),
                Kind::Does => None,
                _ => continue,
            };
            if let Some(verb) = name_of(&node) {
                let known = casting.subjects.entry(verb).or_insert(Some(BTreeSet::new()));
                *known = either(known.take(), planners);
            }
        }
        casting
    }

    fn actors(&self, expr: &Node) -> Actors {
        self.named.get(&bare_name(expr)?).cloned()
    }

    /// Whom a node's `when` lets one of these names be.
    fn allowed_by(&self, node: &Node, names: &[&str]) -> Actors {
        self.allowed(&node.clause("when")?, names)
    }

    fn allowed(&self, test: &Node, names: &[&str]) -> Actors {
        let (test, is_it) =
            (test.unwrapped(), |expr: &Node| bare_name(expr).is_some_and(|name| names.contains(&&*name)));
        let sides: Vec<_> = test.exprs().collect();
        match (test.kind(), test.head()?.text(), &sides[..]) {
            (Kind::Binary, "and", [one, other]) => both(self.allowed(one, names), self.allowed(other, names)),
            (Kind::Binary, "or", [one, other]) => either(self.allowed(one, names), self.allowed(other, names)),
            (Kind::Binary, "==", [one, other]) if is_it(one) => self.actors(other),
            (Kind::Binary, "==", [one, other]) if is_it(other) => self.actors(one),
            (Kind::Binary, "in", [one, list]) if is_it(one) && list.kind() == Kind::List => {
                list.exprs().map(|each| self.actors(&each)).reduce(either)?
            }
            (Kind::Is, _, [one]) if is_it(one) && !test.has("not") => self.named.get(&name_of(&test)?).cloned(),
            _ => None,
        }
    }

    /// Whom a name could stand for in a text.
    fn speakers(&self, name: &str, text: &Node) -> Actors {
        let declaration = declaration_of(text);
        let mut cast = declaration.child(Kind::Params).into_iter().flat_map(|cast| cast.nodes());
        let member = |member: Node| {
            member.expr().map_or_else(|| self.named.get(&name_of(&member)?).cloned(), |value| self.actors(&value))
        };
        let is_subject = matches!(name, "subject" | "me");
        let declared = match declaration.kind() {
            Kind::Scene if is_subject && text.ancestors().any(|above| above.kind() == Kind::Reply) => {
                cast.next().and_then(member)
            }
            Kind::Scene => cast.find(|each| name_of(each).as_deref() == Some(name)).and_then(member),
            Kind::Actor | Kind::ActorKind if is_subject => {
                name_of(&declaration).and_then(|holder| self.named.get(&holder).cloned())
            }
            Kind::Verb | Kind::On if is_subject => {
                name_of(&declaration).and_then(|verb| self.subjects.get(&verb)?.clone())
            }
            _ => None,
        };
        let allowed = text.parent().and_then(|line| self.allowed_by(&line, &[name]));
        self.named.get(name).cloned().or_else(|| both(declared, allowed))
    }

    /// A text's stretches of speech, and the number of its other words.
    pub(super) fn speech(&self, text: &Node, is_spoken: bool) -> (Vec<Speech>, usize) {
        let listed = |name: Option<String>| match name.and_then(|name| self.speakers(&name, text)) {
            Some(actors) if !actors.is_empty() => Vec::from_iter(actors),
            _ => vec![ANYONE.to_owned()],
        };
        // Narration comes first. Each open clause knows whose words it holds.
        let mut voices = vec![(Vec::new(), String::new())];
        voices.extend(is_spoken.then(|| (listed(Some("subject".to_owned())), String::new())));
        let (mut voice, mut outer) = (voices.len() - 1, Vec::new());
        for piece in pieces(text) {
            let hole = match piece {
                Piece::Prose(words) | Piece::Forms(words, _) => {
                    voices[voice].1 += &words;
                    continue;
                }
                Piece::Hole(hole) => hole,
                _ => continue,
            };
            match hole.kind() {
                Kind::HoleSay => {
                    outer.push(std::mem::replace(&mut voice, voices.len()));
                    voices.push((listed(hole.expr().as_ref().and_then(bare_name)), String::new()));
                }
                Kind::HoleIf | Kind::HoleFor => outer.push(voice),
                Kind::HoleEnd => voice = outer.pop().unwrap_or(voice),
                Kind::HoleElse => voices[voice].1.push(' '),
                _ => voices[voice].1.push('x'),
            }
        }
        let mut counted = voices.into_iter().map(|(speakers, words)| Speech { speakers, words: count_words(&words) });
        let narrated = counted.next().map_or(0, |narration| narration.words);
        (counted.collect(), narrated)
    }
}
