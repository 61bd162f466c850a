//! Verbs, and the pools of roles and options that they link to.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::dictionary::Version;
use super::scripts::{Scripts, Within};
use super::values::{Value, optional};
use super::{Category, Presence, Role, SOCKETS, Socket, SocketChoice, Verb, VerbOption, Witnesses};
use crate::limits;
use crate::refusal::Result;
use crate::sappho::{Kind, Op, Token, Type};
use crate::xml::Element;

/// The format sets no limit to a role's label, which only becomes its identifier.
const LONGEST_ROLE_NAME: usize = 60;

/// The categories that hold verbs, and every `<verb>` in order.
pub(super) fn gather(root: &Element, version: Version) -> Result<(Vec<Category>, Vec<&Element>)> {
    let set = root.child("categorySet").or_else(|| root.child("verbSet"));
    let mut found = Vec::new();
    gather_in(set.map_or_else(|| root.required("categorySet"), Ok)?, &mut found);
    if version == Version::WithOk
        && let Some(ok) = found.iter().position(|(_, verb)| verb.attribute("Label") == Some("OK"))
    {
        found.remove(ok);
    }
    let mut categories: Vec<Category> = Vec::new();
    for run in found.chunk_by(|one, other| one.0.at == other.0.at) {
        let start = categories.last().map_or(0, |last| last.verbs.end);
        let label = run[0].0.attribute("Label").unwrap_or("verbs").to_owned();
        categories.push(Category { label, verbs: start..start + run.len() });
    }
    Ok((categories, found.into_iter().map(|(_, verb)| verb).collect()))
}

fn gather_in<'a>(category: &'a Element, found: &mut Vec<(&'a Element, &'a Element)>) {
    // Storytron skips a sub-category that follows a verb.
    let before_verbs = category.children.iter().take_while(|child| child.name != "verb");
    before_verbs.filter(|child| child.name == "category").for_each(|child| gather_in(child, found));
    found.extend(category.all("verb").map(|verb| (category, verb)));
}

pub(super) fn verbs(elements: &[&Element], root: &Element, scripts: &mut Scripts) -> Result<Vec<Verb>> {
    let pool = root.required("roleSet")?.all("role").count();
    let mut links = 0;
    let read = |element: &&Element| {
        links += element.all("rolelink").count();
        limits::ROLE_LINKS.check(links, element.at)?;
        verb(element, pool, scripts)
    };
    elements.iter().map(read).collect()
}

fn verb(element: &Element, roles: usize, scripts: &mut Scripts) -> Result<Verb> {
    let audiences = [
        ("ANYBODY_ON_STAGE", Witnesses::OnStage),
        ("EVERYBODY_EVERYWHERE", Witnesses::Everybody),
        ("SUBJECT_ONLY", Witnesses::SubjectOnly),
        ("NOBODY_AT_ALL", Witnesses::Nobody),
        ("CUSTOM_SPEC", Witnesses::Custom),
    ];
    let child = |name| Value::child(element, name);
    let link = |link: &Element| {
        Ok((
            link.attribute("Label").unwrap_or("").chars().take(LONGEST_ROLE_NAME).collect(),
            Value::attribute(link, "Index")?.index(roles, "role")?,
        ))
    };
    let abort =
        element.child("abort").map(|script| scripts.rooted(script, "AbortIf", Type::Boolean, Within::default()));
    Ok(Verb {
        about: element.text_of("description"),
        expression: element.text_of("expression"),
        witnesses: optional(Value::attribute(element, "Witnesses"), Witnesses::OnStage, |v| v.one_of(&audiences))?,
        hijackable: optional(child("hijackable"), false, Value::bool)?,
        occupies_object: optional(child("occupiesDirObject"), true, Value::bool)?,
        prepare: optional(child("timeToPrepare"), 1, Value::int)?,
        takes: optional(child("timeToExecute"), 1, Value::int)?,
        importance: optional(child("trivial_Momentous"), 0.0, Value::bnumber)?,
        abort: abort.transpose()?,
        sockets: sockets(element, scripts)?,
        consequences: element.all("script").map(|script| scripts.procedure(script)).collect::<Result<_>>()?,
        roles: element.all("rolelink").map(link).collect::<Result<_>>()?,
    })
}

fn sockets(verb: &Element, scripts: &mut Scripts) -> Result<BTreeMap<usize, Socket>> {
    let mut sockets =
        BTreeMap::from([(0, plain_socket(Kind::Actor, verb, scripts)), (1, plain_socket(Kind::Verb, verb, scripts))]);
    for element in verb.all("socket") {
        let index = Value::attribute(element, "Index")?.index(SOCKETS, "socket")?;
        sockets.insert(index, socket(element, index, scripts)?);
    }
    Ok(sockets)
}

fn plain_socket(kind: Kind, element: &Element, scripts: &Scripts) -> Socket {
    let suffix = element.attribute("Suffix").unwrap_or("").to_owned();
    Socket {
        kind,
        visible: true,
        witness: true,
        presence: Presence::Required,
        note: element.attribute("Notes").unwrap_or("").to_owned(),
        text: scripts.implied("TheName", vec![], element.at),
        suffix: Token::new(Op::Text(suffix), Type::Text, vec![], element.at),
    }
}

fn socket(element: &Element, index: usize, scripts: &mut Scripts) -> Result<Socket> {
    let kind = match (index, element.required_attribute("Type")?) {
        (1, _) => Kind::Verb,
        (0, _) | (_, "Subject" | "DirObject") => Kind::Actor,
        (_, label) => Kind::parse(label)
            .filter(|kind| *kind != Kind::Event)
            .ok_or_else(|| element.fault(format!("`{label}` is not a type that a socket can have")))?,
    };
    let presences =
        [("REQUIRED", Presence::Required), ("NOT_REQUIRED", Presence::Anywhere), ("ABSENT", Presence::Absent)];
    let attribute = |name| Value::attribute(element, name);
    let mut socket = Socket {
        visible: optional(attribute("Visible"), true, Value::bool)?,
        witness: optional(attribute("Witness"), true, Value::bool)?,
        presence: optional(attribute("Presence"), Presence::Required, |value| value.one_of(&presences))?,
        ..plain_socket(kind, element, scripts)
    };
    if index == 0 {
        socket.text = scripts.implied("NominativePronoun", vec![scripts.actor_in(0, element.at)], element.at);
    }
    let within = Within { socket: Some((index, kind)), ..Within::default() };
    for script in &element.children {
        if script.name == "suffix" {
            socket.suffix = scripts.rooted(script, "WordsocketText", Type::Text, within)?;
        } else if script.name == "script" {
            socket.text = scripts.rooted(script, "WordsocketText", Type::Text, within)?;
            // Storytron does not read a suffix that comes after the text.
            break;
        }
    }
    Ok(socket)
}

type Pools = (BTreeMap<usize, Role>, BTreeMap<usize, VerbOption>);

/// The roles and options that the verbs reach. The rest never run, and no editor shows them.
pub(super) fn pools(root: &Element, verbs: &[Verb], scripts: &mut Scripts) -> Result<Pools> {
    let role_pool: Vec<&Element> = root.required("roleSet")?.all("role").collect();
    let option_pool: Vec<&Element> = root.required("optionSet")?.all("option").collect();
    let (mut roles, mut options, mut links) = (BTreeMap::new(), BTreeMap::new(), 0);
    for (_, index) in verbs.iter().flat_map(|verb| &verb.roles) {
        let Entry::Vacant(entry) = roles.entry(*index) else { continue };
        links += role_pool[*index].all("optionlink").count();
        limits::OPTION_LINKS.check(links, role_pool[*index].at)?;
        for linked in &entry.insert(role(role_pool[*index], &option_pool, scripts)?).options {
            if let Entry::Vacant(entry) = options.entry(*linked) {
                entry.insert(option(option_pool[*linked], verbs, scripts)?);
            }
        }
    }
    Ok((roles, options))
}

fn role(element: &Element, pool: &[&Element], scripts: &mut Scripts) -> Result<Role> {
    let mut options = Vec::new();
    for link in element.all("optionlink") {
        let index = Value::attribute(link, "Index")?.index(pool.len(), "option");
        let leads_to_ok = index.as_ref().map_or(true, |index| pool[*index].attribute("Label") == Some("OK"));
        if !(scripts.version == Version::WithOk && leads_to_ok) {
            options.push(index?);
        }
    }
    let condition = element.child("assumeRoleIf");
    Ok(Role {
        condition: condition
            .map(|c| scripts.rooted(c, "AssumeRoleIf", Type::Boolean, Within::default()))
            .transpose()?,
        reactions: element.all("script").map(|script| scripts.procedure(script)).collect::<Result<_>>()?,
        options,
    })
}

fn option(element: &Element, verbs: &[Verb], scripts: &mut Scripts) -> Result<VerbOption> {
    let verb = Value::attribute(element, "Label")?.word(scripts.labels, Kind::Verb)?;
    let label = &scripts.labels.of(Kind::Verb)[verb];
    let mut specs = BTreeMap::new();
    for spec in element.all("socketSpecs") {
        let index = Value::attribute(spec, "Index")?.index(SOCKETS, "socket")?;
        if !verbs[verb].sockets.contains_key(&index) {
            return Err(spec.fault(format!("this option fills socket {index}, which the verb `{label}` lacks")));
        }
        specs.insert(index, spec);
    }
    let mut script = |script, root: &str, ty| scripts.rooted(script, root, ty, Within::default());
    let mut sockets = Vec::new();
    for (index, &Socket { kind, .. }) in verbs[verb].words() {
        let found: Vec<&Element> = specs.get(&index).iter().flat_map(|spec| spec.all("script")).collect();
        let [acceptable, desirable] = found[..] else {
            return Err(element.fault(format!("this option needs two scripts for socket {index} of `{label}`")));
        };
        let acceptable = script(acceptable, &format!("Acceptable{kind:?}s"), Type::Group(kind))?;
        sockets.push(SocketChoice {
            index,
            kind,
            acceptable,
            desirable: script(desirable, "Desirable", Type::BNumber)?,
        });
    }
    Ok(VerbOption {
        verb,
        acceptable: script(element.required("acceptable")?, "OptionAcceptable", Type::Boolean)?,
        desirable: script(element.required("desirable")?, "Desirable", Type::BNumber)?,
        sockets,
    })
}
