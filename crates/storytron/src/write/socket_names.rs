//! Names for sockets, which Storytron only numbers.
//!
//! A name comes from the author's note on the socket, else from a role that its actor takes, else from its type.
//! Sockets that one script reads alike form a family with one name: those under a shared role or option, and all
//! those of one number and type if a script reads that socket of an event whose verb it does not know.

use std::collections::BTreeMap;

use indexmap::{IndexMap, IndexSet};

use crate::lower::Function;
use crate::names::{Names, Namespace, identifier, is_member, snake_case};
use crate::sappho::{Kind, Op, Sentence, Token};
use crate::source::{Expr, Form, Item, Piece, Slot};
use crate::stw::Storyworld;

/// A verb, and the index of one of its sockets.
type Key = (usize, usize);

const FILLER: [&str; 10] = ["the", "a", "an", "of", "for", "is", "to", "this", "s", "always"];
/// How many verbs it takes to make a custom of what a socket number means.
const CUSTOM: usize = 8;
const MOST_WORDS: usize = 2;
/// Labels that say nothing about the socket.
const VAGUE: [&str; 8] =
    ["dir_object", "dirobject", "the_dir_object", "this_dir_object", "player", "from", "reactor", "fate"];

fn plain_names(kind: Kind, index: usize) -> &'static [&'static str] {
    match kind {
        Kind::Actor if index == 2 => &["whom"],
        Kind::Actor => &["other", "third_party", "fourth_party"],
        Kind::Prop => &["item", "article", "other_item"],
        Kind::Stage => &["place", "site", "other_place"],
        Kind::Verb => &["deed", "action", "other_deed"],
        Kind::ActorTrait => &["quality", "attribute"],
        Kind::PropTrait => &["feature"],
        Kind::StageTrait => &["aspect"],
        Kind::MoodTrait => &["feeling", "emotion"],
        Kind::Quantifier | Kind::Event => &["degree", "extent", "amount", "measure"],
    }
}

pub(super) struct SocketNames {
    names: BTreeMap<Key, String>,
    /// The notes written so far, each with its socket's name.
    explained: IndexSet<String>,
}

impl SocketNames {
    /// Names every socket, and puts the names into the scripts.
    pub(super) fn choose(
        world: &Storyworld,
        names: &Names,
        verbs: &mut [Vec<Item>],
        functions: &mut [Function],
    ) -> Self {
        let mut each_expr = |visit: &mut dyn FnMut(&mut Expr)| {
            let mut whole = |expr: &mut Expr| expr.visit_mut(&mut |part| visit(part));
            functions.iter_mut().for_each(|function| whole(&mut function.body));
            for item in verbs.iter_mut().flatten() {
                item.each_piece(&mut |piece| {
                    if let Piece::Value(expr) | Piece::Place(expr) = piece {
                        whole(expr);
                    }
                });
            }
        };
        let (mut unknown_verb, mut locals) = (IndexSet::new(), IndexSet::new());
        each_expr(&mut |expr| match &expr.form {
            Form::Socket(Slot { verb: None, index, kind }) => _ = unknown_verb.insert((*index, *kind)),
            Form::Query(query) => _ = locals.insert(query.name.clone()),
            _ => {}
        });
        let usable = |name: &str| !names.top.has(name) && !is_member(name) && !locals.contains(name);
        let names = name_families(world, &families(world, &unknown_verb), &unknown_verb, &usable);
        let chosen = Self { names, explained: IndexSet::new() };
        each_expr(&mut |expr| {
            let Form::Socket(Slot { verb, index, kind }) = expr.form else { return };
            let verb = verb.or_else(|| world.verbs.iter().position(|verb| verb.has(index, kind)));
            let name = verb.map_or("object", |verb| chosen.name(verb, index)).to_owned();
            expr.form = if expr.args.is_empty() { Form::Name(name) } else { Form::Member(name) };
        });
        chosen
    }

    pub(super) fn name(&self, verb: usize, index: usize) -> &str {
        self.names.get(&(verb, index)).map_or(if index == 0 { "subject" } else { "verb" }, String::as_str)
    }

    /// Keeps later top-level names from being hidden by a socket.
    pub(super) fn reserve(&self, top: &mut Namespace) {
        self.names.values().for_each(|name| top.reserve(name));
    }

    /// The author's note on a socket as a comment, unless its name or an earlier comment says as much.
    pub(super) fn explain(&mut self, verb: usize, index: usize, note: &str) -> Option<String> {
        let name = self.name(verb, index);
        let comment = format!("{name}: {}", note.trim());
        let said = note.trim().is_empty() || gist(note).is_some_and(|gist| gist == name);
        (!said && self.explained.insert(comment.clone())).then_some(comment)
    }
}

/// A short note or label as a name: "owner of the goal" gives `goal_owner`.
fn gist(note: &str) -> Option<String> {
    let words = identifier(&snake_case(&note.replace("'s", "")), "unnamed");
    let (head, tail) = words.split_once("_of_").or_else(|| words.split_once("_for_")).unwrap_or((&words, ""));
    let words: Vec<&str> =
        tail.split('_').chain(head.split('_')).filter(|w| !w.is_empty() && !FILLER.contains(w)).collect();
    let name = words.join("_");
    let telling = name.len() > 2 && !words.contains(&"unnamed") && !VAGUE.contains(&name.as_str());
    (words.len() <= MOST_WORDS && telling && dramaturg_syntax::is_name(&name)).then_some(name)
}

/// Every socket, in the groups that must share a name. Those read without a known verb come first.
fn families(world: &Storyworld, unknown_verb: &IndexSet<(usize, Kind)>) -> Vec<Vec<Key>> {
    let mut leaders: IndexMap<Key, Key> = IndexMap::new();
    let leader =
        |leaders: &IndexMap<Key, Key>, key| std::iter::successors(Some(key), |key| leaders.get(key).copied()).last();
    let mut first_seen: IndexMap<(Option<usize>, usize, Kind), Key> = IndexMap::new();
    let mut join = |script: Option<usize>, (verb, index): Key, kind| {
        let first = *first_seen.entry((script, index, kind)).or_insert((verb, index));
        if let (Some(one), Some(other)) = (leader(&leaders, first), leader(&leaders, (verb, index)))
            && one != other
        {
            leaders.insert(one.max(other), one.min(other));
        }
    };
    for (index, verb) in world.verbs.iter().enumerate() {
        for (socket, _) in verb.words().filter(|(socket, it)| unknown_verb.contains(&(*socket, it.kind))) {
            join(None, (index, socket), verb.sockets[&socket].kind);
        }
        for role in verb.roles.iter().map(|(_, role)| &world.roles[role]) {
            // A script's place in the file tells it from every other.
            for script in role.scripts().chain(role.options.iter().flat_map(|option| world.options[option].scripts())) {
                script.visit(&mut |token| {
                    let Op::Socket(Sentence::This, socket) = token.op else { return };
                    verb.sockets
                        .get(&socket)
                        .into_iter()
                        .for_each(|it| join(Some(script.at), (index, socket), it.kind));
                });
            }
        }
    }
    let mut families: BTreeMap<(bool, Option<Key>), Vec<Key>> = BTreeMap::new();
    for (index, verb) in world.verbs.iter().enumerate() {
        for (socket, it) in verb.words() {
            let is_local = !unknown_verb.contains(&(socket, it.kind));
            families.entry((is_local, leader(&leaders, (index, socket)))).or_default().push((index, socket));
        }
    }
    let mut families: Vec<_> = families.into_iter().collect();
    families.sort_by_key(|((is_local, _), family)| {
        (*is_local, std::cmp::Reverse(if *is_local { 0 } else { family.len() }), family[0].1)
    });
    families.into_iter().map(|(_, family)| family).collect()
}

fn name_families(
    world: &Storyworld,
    families: &[Vec<Key>],
    unknown_verb: &IndexSet<(usize, Kind)>,
    usable: &dyn Fn(&str) -> bool,
) -> BTreeMap<Key, String> {
    let hints: IndexMap<Key, String> =
        families.iter().flatten().filter_map(|key| Some((*key, hint(world, *key)?))).collect();
    let mut named: BTreeMap<Key, String> = BTreeMap::new();
    // The kind of each name so far, or `None` if no other family may have it.
    let mut kinds: IndexMap<String, Option<Kind>> = IndexMap::new();
    for family in families {
        let (verb, index) = family[0];
        let kind = world.verbs[verb].sockets[&index].kind;
        let exclusive = unknown_verb.contains(&(index, kind));
        // Authors keep one meaning to a number, and do not note it every time.
        let alike = || (0..world.verbs.len()).filter(|v| world.verbs[*v].has(index, kind)).map(|v| (v, index));
        let suggested = suggestion(&hints, family.iter().copied())
            .or_else(|| suggestion(&hints, alike()).filter(|_| alike().count() >= CUSTOM));
        let plain = plain_names(kind, index);
        let numbered = (index + 1..).map(|number| format!("{}_{number}", plain[0]));
        let mut offers = suggested
            .into_iter()
            .flat_map(|name| [name.clone(), format!("{name}_{}", index + 1)])
            .chain(plain.iter().map(|n| (*n).to_owned()))
            .chain(numbered);
        let in_verb =
            |name: &String, verb: usize| named.range((verb, 0)..(verb + 1, 0)).any(|(_, other)| other == name);
        let free = |name: &String| {
            usable(name)
                && kinds.get(name).is_none_or(|other| !exclusive && *other == Some(kind))
                && !family.iter().any(|(verb, _)| in_verb(name, *verb))
        };
        let name = offers.find(free).unwrap_or_default();
        kinds.insert(name.clone(), (!exclusive).then_some(kind));
        named.extend(family.iter().map(|key| (*key, name.clone())));
    }
    named
}

/// The name that the author's words suggest for most of these sockets.
fn suggestion(hints: &IndexMap<Key, String>, sockets: impl Iterator<Item = Key>) -> Option<String> {
    let (mut votes, mut count) = (IndexMap::<&String, usize>::new(), 0);
    for key in sockets {
        count += 1;
        hints.get(&key).into_iter().for_each(|hint| *votes.entry(hint).or_default() += 1);
    }
    votes.into_iter().find(|(_, votes)| 2 * votes > count).map(|(hint, _)| hint.clone())
}

fn hint(world: &Storyworld, (verb, index): Key) -> Option<String> {
    match (world.labels.of(Kind::Verb)[verb].as_str(), index) {
        ("depart for" | "arrive at", 2) => return Some("destination".to_owned()),
        ("depart for" | "arrive at", 3) => return Some("origin".to_owned()),
        _ => {}
    }
    let verb = &world.verbs[verb];
    let is_its_actor = |test: &Token| {
        let sides = [Op::Socket(Sentence::This, index)];
        test.op == Op::Same
            && test.args.iter().any(|side| sides.contains(&side.op))
            && test.args.iter().any(|side| side.label() == "ReactingActor")
    };
    let is_an_actor =
        |name: &String| world.labels.of(Kind::Actor).iter().any(|actor| gist(actor).as_ref() == Some(name));
    let roles = verb.roles.iter().filter(|(_, role)| world.roles[role].condition.as_ref().is_some_and(is_its_actor));
    let labels = [&verb.sockets[&index].note].into_iter().chain(roles.map(|(label, _)| label));
    labels.filter_map(|label| gist(label)).find(|name| !is_an_actor(name))
}
