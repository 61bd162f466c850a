//! Actors, props, stages, and what the actors think of them.

use indexmap::IndexMap;

use super::values::Value;
use super::{Actor, Aspect, Entity, Labels, MOODS, Prop, Sort, Stage};
use crate::refusal::Result;
use crate::sappho::Kind;
use crate::xml::Element;

/// The `<attribute Name="…">` children of an element. Each is taken once, so that leftovers show.
struct Attributes<'a> {
    parent: &'a Element,
    by_name: IndexMap<&'a str, Vec<&'a Element>>,
}

impl<'a> Attributes<'a> {
    fn of(parent: &'a Element) -> Self {
        let mut by_name: IndexMap<&str, Vec<&Element>> = IndexMap::new();
        for element in parent.children.iter().rev().filter(|child| child.name == "attribute") {
            by_name.entry(element.attribute("Name").unwrap_or("")).or_default().push(element);
        }
        Self { parent, by_name }
    }

    fn take(&mut self, name: &str) -> Option<&'a Element> {
        self.by_name.get_mut(name)?.pop()
    }

    fn value(&mut self, name: &str) -> Result<Value<'a>> {
        self.take(name)
            .map(Value::content)
            .ok_or_else(|| self.parent.fault(format!("the attribute `{name}` is missing")))
    }

    fn bnumber(&mut self, name: &str) -> Result<Option<f32>> {
        self.take(name).map(|element| Value::content(element).bnumber()).transpose()
    }

    /// A number for each trait, whose attribute has the trait's label between these two.
    fn each_trait(&mut self, sort: &Sort, before: &str, after: &str) -> Result<Vec<f32>> {
        let names = sort.traits.iter().map(|quality| format!("{before}{}{after}", quality.label));
        names.map(|name| Ok(self.bnumber(&name)?.unwrap_or(0.0))).collect()
    }

    fn texts(&mut self, sort: &Sort) -> Vec<String> {
        sort.text_traits.iter().map(|each| self.take(&each.label).map(|e| e.text.clone()).unwrap_or_default()).collect()
    }

    fn refuse_leftovers(self) -> Result<()> {
        let first =
            self.by_name.into_iter().filter_map(|(name, rest)| Some((*rest.last()?, name))).min_by_key(|(e, _)| e.at);
        first.map_or(Ok(()), |(element, name)| {
            Err(element.fault(format!("the attribute `{name}` is unknown or repeated")))
        })
    }
}

pub(super) fn actors(root: &Element, labels: &Labels, sort: &mut Sort) -> Result<Vec<Actor>> {
    let mut actors = Vec::new();
    for element in root.required("actorSet")?.all("actor") {
        let mut attributes = Attributes::of(element.child("attributes").unwrap_or(element));
        let mut actor = Actor::default();
        let mut entity = Entity { unknown_to: unknown_to(element, labels)?, ..Entity::default() };
        if element.child("attributes").is_some() {
            actor = actor_state(&mut attributes, labels)?;
            entity.about = attributes.take("description").map(|about| about.text.clone()).unwrap_or_default();
            entity.picture = picture(attributes.take("image"))?;
        }
        for (mood, name) in actor.moods.iter_mut().zip(MOODS) {
            *mood = attributes.bnumber(name)?.unwrap_or(0.0);
        }
        entity.values = attributes.each_trait(sort, "", "")?;
        actor.weights = attributes.each_trait(sort, "", "Weight")?;
        actor.accordances = attributes.each_trait(sort, "accord", "")?;
        entity.texts = attributes.texts(sort);
        attributes.refuse_leftovers()?;
        sort.members.push(entity);
        actors.push(actor);
    }
    Ok(actors)
}

fn actor_state(attributes: &mut Attributes, labels: &Labels) -> Result<Actor> {
    // Neither of these has any effect on a story.
    attributes.value("occupiedUntil")?.int()?;
    attributes.value("cBored")?.int()?;
    Ok(Actor {
        inactive: !attributes.value("active")?.bool()?,
        male: !attributes.value("female")?.bool()?,
        dont_move_me: attributes.value("dontMoveMe")?.bool()?,
        unconscious: attributes.value("unconscious")?.bool()?,
        location: attributes.value("location")?.word(labels, Kind::Stage)?,
        spying_on: attributes.value("spyingOn")?.word(labels, Kind::Actor)?,
        spying_until: attributes.value("howLongToSpy")?.int()?,
        target_stage: attributes.value("targetStage")?.word(labels, Kind::Stage)?,
        ..Actor::default()
    })
}

pub(super) fn props(root: &Element, labels: &Labels, sort: &mut Sort) -> Result<Vec<Prop>> {
    things(root.required("propSet")?.all("prop"), labels, sort, |element| {
        Ok(Prop {
            carried: Value::child(element, "carried")?.bool()?,
            visible: Value::child(element, "visible")?.bool()?,
            out_of_play: !Value::child(element, "inPlay")?.bool()?,
            owner: Value::child(element, "owner")?.word(labels, Kind::Actor)?,
            location: Value::child(element, "location")?.word(labels, Kind::Stage)?,
        })
    })
}

pub(super) fn stages(root: &Element, labels: &Labels, sort: &mut Sort) -> Result<Vec<Stage>> {
    things(root.required("stageSet")?.all("stage"), labels, sort, |element| {
        let coordinate = |name| Value::child(element, name)?.bnumber();
        let feelings = in_order(element.list("unwelcoming_Homey").iter(), labels.of(Kind::Actor));
        Ok(Stage {
            closed: !Value::child(element, "doorOpen")?.bool()?,
            owner: Value::child(element, "owner")?.word(labels, Kind::Actor)?,
            position: [coordinate("xCoord")?, coordinate("yCoord")?],
            homeliness: feelings.map(|(actor, e)| Ok((actor, Value::content(e).bnumber()?))).collect::<Result<_>>()?,
        })
    })
}

/// Props or stages, after the built-in one at index 0.
fn things<'a, T: Default>(
    elements: impl Iterator<Item = &'a Element>,
    labels: &Labels,
    sort: &mut Sort,
    read: impl Fn(&Element) -> Result<T>,
) -> Result<Vec<T>> {
    let mut things = vec![T::default()];
    sort.members.push(Entity { values: vec![0.0; sort.traits.len()], ..Entity::default() });
    for element in elements {
        let mut attributes = Attributes::of(element);
        sort.members.push(Entity {
            about: element.text_of("description"),
            picture: picture(element.child("image"))?,
            values: attributes.each_trait(sort, "", "")?,
            texts: attributes.texts(sort),
            unknown_to: unknown_to(element, labels)?,
        });
        things.push(read(element)?);
    }
    Ok(things)
}

fn picture(element: Option<&Element>) -> Result<Option<String>> {
    let Some(element) = element.filter(|element| !element.text.trim().is_empty()) else { return Ok(None) };
    let name = element.text.trim();
    if name.contains(['/', '\\', ':']) || name.contains(char::is_control) || name.chars().all(|c| c == '.' || c == ' ')
    {
        let fault = element.fault(format!("the picture `{name}` reaches outside the world's folder"));
        return Err(fault.help("a picture is a plain file name, found in the folder NAME_rsc beside NAME.stw"));
    }
    Ok(Some(name.to_owned()))
}

fn unknown_to(element: &Element, labels: &Labels) -> Result<Vec<usize>> {
    let mut strangers = Vec::new();
    for (actor, entry) in in_order(element.list("knowsMe").iter(), labels.of(Kind::Actor)) {
        if !Value::content(entry).bool()? {
            strangers.push(actor);
        }
    }
    Ok(strangers)
}

/// Entries with the index that each one's label has. As in Storytron, one that is unknown or out of order ends them.
fn in_order<'a>(
    entries: impl Iterator<Item = &'a Element>,
    labels: &[String],
) -> impl Iterator<Item = (usize, &'a Element)> {
    let mut rest = labels.iter().enumerate();
    entries.map_while(move |entry| Some((rest.find(|(_, label)| entry.attribute("Label") == Some(label))?.0, entry)))
}

pub(super) fn perceptions(root: &Element, labels: &Labels, actors: &mut [Actor]) -> Result<()> {
    let blocks = root.required("pValueSet")?.all("pValues");
    for ((block, actor), label) in blocks.zip(actors).zip(labels.of(Kind::Actor)) {
        if block.attribute("OfWhom") != Some(label) {
            continue;
        }
        for (name, kinds) in ["AboutWhom", "AboutWhat", "AboutWhere"].into_iter().zip(Kind::ENTITIES) {
            let mut read = 0;
            for (target, element) in in_order(block.all(name), labels.of(kinds.0)) {
                view(element, labels.of(kinds.1), kinds.0, target, actor)?;
                read += 1;
            }
            if read < block.all(name).count() {
                break;
            }
        }
    }
    Ok(())
}

/// What one actor thinks of one target.
fn view(element: &Element, traits: &[String], kind: Kind, target: usize, actor: &mut Actor) -> Result<()> {
    let mut attributes = Attributes::of(element);
    for (prefix, table) in [("p", &mut actor.perceptions), ("c", &mut actor.confidences)] {
        for (quality, label) in traits.iter().enumerate() {
            let value = attributes.bnumber(&format!("{prefix}{label}"))?;
            table.extend(value.map(|value| (Aspect { kind, quality, target }, value)));
        }
    }
    if kind != Kind::Actor {
        return Ok(());
    }
    actor.debts.extend(attributes.bnumber("debt_Grace")?.map(|value| (target, value)));
    actor.kinships.extend(attributes.bnumber("stranger_Kin")?.map(|value| (target, value)));
    attributes.refuse_leftovers()
}
