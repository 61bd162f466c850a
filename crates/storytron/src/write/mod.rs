//! The project: which declarations it has, and in which files.

mod cast;
mod formula_names;
mod notes;
mod perceptions;
mod repeats;
mod sharing;
mod socket_names;
mod verbs;
mod world;

use std::collections::BTreeSet;

use crate::Translation;
use crate::lower::{Function, Lowering};
use crate::names::{identifier, snake_case};
use crate::refusal::Result;
use crate::sappho::Kind;
use crate::source::{Item, print, quote};
use crate::stw::Storyworld;
use socket_names::SocketNames;

/// The folder of a project that holds its pictures.
const PICTURES: &str = "pictures";

pub(crate) fn project(world: &Storyworld, title: &str, has_picture: &dyn Fn(&str) -> bool) -> Result<Translation> {
    let mut lowering = Lowering::new(world)?;
    let mut bodies =
        (0..world.verbs.len()).map(|verb| verbs::scripts(&mut lowering, verb)).collect::<Result<Vec<_>>>()?;
    lowering.unused_operators()?;
    let mut functions = std::mem::take(&mut lowering.functions);
    let mut sockets = SocketNames::choose(world, &lowering.names, &mut bodies, &mut functions);
    sockets.reserve(&mut lowering.names.top);
    let mut shared = sharing::share(&mut bodies);
    let mut formulas = Vec::new();
    for item in bodies.iter_mut().flatten().chain(&mut shared) {
        formula_names::formulas(item, "", &mut formulas);
    }
    let repeated = repeats::extract(&mut formulas, &mut lowering.names.top);
    functions.extend(repeated);

    let mut files = Vec::new();
    let mut add = |path: String, mut items: Vec<Item>| {
        notes::drop_echoes(&mut items);
        files.extend((!items.is_empty()).then(|| (path, print(&items))));
    };
    let (mut beside_verbs, general): (Vec<Function>, _) = functions.into_iter().partition(|each| each.home.is_some());
    add("functions.drama".to_owned(), general.into_iter().map(Function::into_item).collect());
    add("shared.drama".to_owned(), shared);
    let mut bodies = bodies.into_iter();
    let digits = world.categories.len().to_string().len().max(2);
    for (number, category) in (1..).zip(&world.categories) {
        let mut items = Vec::new();
        for (verb, body) in category.verbs.clone().zip(&mut bodies) {
            items.push(verbs::declaration(&lowering, &mut sockets, verb, body));
            items.extend(beside_verbs.extract_if(.., |each| each.home == Some(verb)).map(Function::into_item));
        }
        let name: String = identifier(&snake_case(&category.label), "verbs").chars().take(40).collect();
        add(format!("verbs/{number:0digits$}-{}.drama", name.replace('_', "-")), items);
    }

    let mut cast = cast::Cast::new(&mut lowering, has_picture);
    add("cast.drama".to_owned(), cast.declarations(Kind::Actor));
    add("props.drama".to_owned(), cast.declarations(Kind::Prop));
    add("stages.drama".to_owned(), cast.declarations(Kind::Stage));
    let pictures: BTreeSet<String> = cast.pictures;
    add("world.drama".to_owned(), world::declarations(&lowering, title));
    files.sort();
    Ok(Translation { files, pictures: pictures.into_iter().map(|name| (format!("{PICTURES}/{name}"), name)).collect() })
}

/// `name "…"`, if the identifier does not already give that display name.
fn display_name(label: &str, displayed: &str) -> Option<Item> {
    (label != displayed).then(|| Item::new(format!("name {}", quote(label))))
}

/// `about "…"`, over several lines if the text has them. Storytron showed descriptions as HTML, which authors used
/// for paragraphs and emphasis.
fn about(text: &str) -> Option<Item> {
    let breaks =
        ["<p></p>", "<p>", "</p>", "<br>", "<br/>"].iter().fold(text.to_owned(), |all, tag| all.replace(tag, "\n"));
    let text = ["<i>", "</i>", "<b>", "</b>"].iter().fold(breaks, |all, tag| all.replace(tag, ""));
    let mut lines: Vec<String> = text.trim().lines().map(|line| quote(line.trim())).collect();
    lines.dedup_by(|one, other| one == other && one == "\"\"");
    let indented = |line: &String| format!("  {}", &line[1..line.len() - 1]).trim_end().to_owned() + "\n";
    match &lines[..] {
        [] => None,
        [line] => Some(Item::new(format!("about {line}"))),
        _ => Some(Item::new(format!("about \"\"\"\n{}  \"\"\"", lines.iter().map(indented).collect::<String>()))),
    }
}
