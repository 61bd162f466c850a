//! The top level of a file: its version, its traits, and the order in which the rest is read.

use super::scripts::Scripts;
use super::values::{Value, label, optional};
use super::{FIXED_TRAITS, Labels, MOODS, QUANTIFIERS, Sort, Storyworld, Trait, entities, verbs};
use crate::limits::{self, Limit};
use crate::refusal::Result;
use crate::sappho::{Kind, Op, Operators, Type};
use crate::xml::Element;

/// The versions that we read.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Version {
    /// 0.937, the last to have the verb `OK`.
    WithOk,
    /// 0.938, the last whose pronouns take no argument.
    BarePronouns,
    /// 0.939.
    Current,
}

pub(crate) fn read(root: &Element) -> Result<Storyworld> {
    let version = version(root)?;
    refuse_siboot(root)?;
    let idle_limit = optional(Value::attribute(root, "inactivityTimeout"), 10, Value::int)?;
    if !(10..=100).contains(&idle_limit) {
        return Err(root.fault(format!("`inactivityTimeout` is {idle_limit}, and must be from 10 to 100")));
    }
    root.required("outerTraits")?;
    root.required("propTraits")?;
    let mut sorts = [
        sort(root, "outerTraits", "actorTextTraits", &FIXED_TRAITS)?,
        sort(root, "propTraits", "propTextTraits", &[])?,
        sort(root, "stageTraits", "stageTextTraits", &[])?,
    ];
    let (categories, verb_elements) = verbs::gather(root, version)?;
    let labels = labels(root, &sorts, &verb_elements)?;

    let mut actors = entities::actors(root, &labels, &mut sorts[Kind::Actor as usize])?;
    let props = entities::props(root, &labels, &mut sorts[Kind::Prop as usize])?;
    let stages = entities::stages(root, &labels, &mut sorts[Kind::Stage as usize])?;
    entities::perceptions(root, &labels, &mut actors)?;

    let mut scripts = Scripts::new(&labels, operators(&sorts), version);
    let operators = scripts.custom_operators(root)?;
    let verbs = verbs::verbs(&verb_elements, root, &mut scripts)?;
    let (roles, options) = verbs::pools(root, &verbs, &mut scripts)?;
    let copyright = root.text_of("copyright");
    Ok(Storyworld {
        copyright,
        idle_limit,
        labels,
        sorts,
        actors,
        props,
        stages,
        operators,
        categories,
        verbs,
        roles,
        options,
    })
}

fn version(root: &Element) -> Result<Version> {
    let element = root.required("dictionaryVersion")?;
    match element.required_attribute("Label")? {
        "0.937" => Ok(Version::WithOk),
        "0.938" => Ok(Version::BarePronouns),
        "0.939" => Ok(Version::Current),
        old if old.parse().is_ok_and(|number: f64| number < 0.937) => Err(element
            .fault(format!("version {old} of the format is older than 0.937, the oldest that Dramaturg reads"))
            .help("open the world in Storytron's editor, SWAT, and save it again")),
        other => Err(element
            .fault(format!("`{other}` is not a known version of the format"))
            .help("Dramaturg reads versions 0.937 to 0.939")),
    }
}

/// The Siboot fork's files also call themselves 0.939.
fn refuse_siboot(root: &Element) -> Result<()> {
    fn find<'a>(element: &'a Element, name: &str) -> Option<&'a Element> {
        if element.name == name { Some(element) } else { element.children.iter().find_map(|child| find(child, name)) }
    }
    let cannot_spy = |actor: &&Element| {
        let attributes = actor.list("attributes");
        !attributes.is_empty() && attributes.iter().all(|each| each.attribute("Name") != Some("spyingOn"))
    };
    let actors = root.list("actorSet");
    let sign = match find(root, "expressionMagnitude") {
        Some(element) => Some((element, "a verb has an `expressionMagnitude`")),
        None => {
            actors.first().filter(|_| actors.iter().all(|a| cannot_spy(&a))).map(|a| (a, "no actor has `spyingOn`"))
        }
    };
    sign.map_or(Ok(()), |(element, sign)| {
        Err(element
            .fault(format!("this file is in the Siboot dialect ({sign}), which Dramaturg does not read"))
            .help("the Siboot fork has rules of its own; only that fork can run it"))
    })
}

fn sort(root: &Element, numeric: &str, texts: &str, fixed: &[&str]) -> Result<Sort> {
    let declared = |element: &Element, limit: Limit| {
        let visible = numeric != "outerTraits" || element.attribute("visible").is_none_or(|value| value == "true");
        Ok(Trait { label: label(element, limit)?, about: element.text.clone(), visible })
    };
    let hidden = |label: &&str| Trait { label: (*label).to_owned(), about: String::new(), visible: false };
    let mut sort = Sort { traits: fixed.iter().map(hidden).collect(), ..Sort::default() };
    for element in root.list(numeric) {
        let quality = declared(element, limits::LABEL)?;
        if !fixed.contains(&quality.label.as_str()) {
            sort.traits.push(quality);
            limits::NUMERIC_TRAITS.check(sort.traits.len(), element.at)?;
        }
    }
    for element in root.list(texts) {
        sort.text_traits.push(declared(element, limits::TEXT_TRAIT_LABEL)?);
        limits::TEXT_TRAITS.check(sort.text_traits.len(), element.at)?;
    }
    Ok(sort)
}

fn labels(root: &Element, sorts: &[Sort; 3], verbs: &[&Element]) -> Result<Labels> {
    let mut labels = Labels::default();
    let lists = [
        (Kind::Actor, None, root.required("actorSet")?.all("actor").collect(), limits::ACTORS),
        (Kind::Prop, Some("nothing"), root.required("propSet")?.all("prop").collect(), limits::PROPS),
        (Kind::Stage, Some("nowhere"), root.required("stageSet")?.all("stage").collect(), limits::STAGES),
        (Kind::Verb, None, verbs.to_vec(), limits::VERBS),
    ];
    for (kind, built_in, elements, limit) in lists {
        let list = &mut labels.0[kind as usize];
        list.extend(built_in.map(str::to_owned));
        for element in elements {
            list.push(label(element, limits::LABEL)?);
            limit.check(list.len(), element.at)?;
        }
    }
    if labels.of(Kind::Actor).len() < 2 {
        return Err(root.required("actorSet")?.fault("a storyworld needs two actors: Fate, then the protagonist"));
    }
    if verbs.is_empty() {
        return Err(root.fault("a storyworld needs a verb to open its story"));
    }
    for (sort, (_, kind)) in sorts.iter().zip(Kind::ENTITIES) {
        labels.0[kind as usize] = sort.traits.iter().map(|quality| quality.label.clone()).collect();
    }
    labels.0[Kind::MoodTrait as usize] = MOODS.map(str::to_owned).into();
    labels.0[Kind::Quantifier as usize] = QUANTIFIERS.map(str::to_owned).into();
    Ok(labels)
}

/// The built-in operators and those of the traits, added in the order that settles a clash of names.
fn operators(sorts: &[Sort; 3]) -> Operators {
    let mut operators = Operators::built_in();
    let [actors, props, stages] = Kind::ENTITIES;
    for (index, label) in FIXED_TRAITS.into_iter().enumerate() {
        operators.add_trait(actors, index, label);
    }
    for (kinds, first) in [(props, 0), (stages, 0), (actors, FIXED_TRAITS.len())] {
        let (owner, sort) = (kinds.0, &sorts[kinds.0 as usize]);
        for (index, quality) in sort.traits.iter().enumerate().skip(first) {
            operators.add_trait(kinds, index, &quality.label);
        }
        for (index, quality) in sort.text_traits.iter().enumerate() {
            operators.add(&quality.label, Op::TextTrait(owner, index), &[Type::Word(owner)], Type::Text);
        }
    }
    operators
}
