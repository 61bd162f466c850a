//! What the parts of a world are called in reports.

use dramaturg_engine::tooling::{OptionRef, Raw, Site};
use dramaturg_world::{Aim, Expr, Initiative, Nature, Spot, Statement, Storyworld, Verb, VerbId, VerbOption, Want};
use serde::{Deserialize, Serialize};

use crate::report::RoleKind;

/// Who performs a verb, and on what occasion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum VerbKind {
    Verb,
    System,
    Plotpoint,
    Scene,
    Reply,
    Thread,
    Act,
}

impl VerbKind {
    pub(crate) fn of(verb: &Verb) -> Self {
        match verb.nature {
            Nature::Ordinary => Self::Verb,
            Nature::System(_) => Self::System,
            Nature::At(_) | Nature::Every(_) => Self::Plotpoint,
            Nature::Thread(_) => Self::Thread,
            Nature::Act(_) => Self::Act,
            Nature::Scene(_) => Self::Scene,
            Nature::Reply => Self::Reply,
        }
    }
}

/// Whether the world's author declared it.
pub(crate) fn is_own(verb: &Verb) -> bool {
    !verb.from_library && VerbKind::of(verb) != VerbKind::System
}

/// The verb that an option plans, unless that is known only as the story runs.
pub(crate) fn aim_of(option: &VerbOption) -> Option<VerbId> {
    match &option.aim {
        Aim::Verb(verb) => Some(*verb),
        Aim::Perform(Expr::Sentence(does)) => Some(does.verb),
        Aim::Perform(_) | Aim::Nothing => None,
    }
}

/// A reply's label in quotes, unless it brings its own.
pub(crate) fn reply_label(reply: &Verb) -> String {
    let label = &reply.name.display;
    if label.starts_with(['"', '“', '‘', '«', '„']) { label.clone() } else { format!("\"{label}\"") }
}

/// What follows `option` in the source, without its words.
pub(crate) fn option_name(world: &Storyworld, option: &VerbOption) -> String {
    match aim_of(option).map(|verb| &world.verbs[verb.index()]) {
        Some(verb) if verb.nature == Nature::Reply => reply_label(verb),
        Some(verb) => verb.name.id.clone(),
        None if option.aim == Aim::Nothing => "nothing".to_owned(),
        None => "perform".to_owned(),
    }
}

/// The verb whose events a site answers.
pub(crate) fn verb_of(site: Site) -> Option<VerbId> {
    match site {
        Site::Role { verb, .. } | Site::Replies { verb } => Some(verb),
        Site::Initiative { .. } => None,
    }
}

/// A site's own name, and where it is declared.
pub(crate) fn site_name(world: &Storyworld, site: Site) -> (&str, Spot) {
    let name = match site {
        Site::Role { verb, index } => &world.verbs[verb.index()].roles[index].name,
        Site::Initiative { index } => &world.initiatives[index].name,
        Site::Replies { verb } => return ("replies", world.verbs[verb.index()].name.spot),
    };
    (&name.id, name.spot)
}

/// "role `target` of `insult`".
pub(crate) fn site_title(world: &Storyworld, site: Site) -> String {
    let (name, _) = site_name(world, site);
    match site {
        Site::Role { verb, .. } => format!("role `{name}` of `{}`", world.verbs[verb.index()].name.id),
        Site::Replies { verb } => format!("scene `{}`", world.verbs[verb.index()].name.id),
        Site::Initiative { .. } => RoleKind::of(world, site).title(name),
    }
}

/// "option `walk_out` in role `target` of `insult`".
pub(crate) fn option_title(world: &Storyworld, option: OptionRef) -> String {
    format!("option `{}` in {}", option_name(world, option.get(world)), site_title(world, option.site))
}

/// The `when` of a role or an initiative.
pub(crate) fn condition_of(world: &Storyworld, site: Site) -> Option<&dramaturg_world::Condition> {
    match site {
        Site::Role { verb, index } => world.verbs[verb.index()].roles[index].when.as_ref(),
        Site::Initiative { index } => world.initiatives[index].when.as_ref(),
        Site::Replies { .. } => None,
    }
}

/// The statements that come before a site's options.
pub(crate) fn statements_of(world: &Storyworld, site: Site) -> &[Statement] {
    match site {
        Site::Role { verb, index } => &world.verbs[verb.index()].roles[index].statements,
        Site::Initiative { index } => &world.initiatives[index].statements,
        Site::Replies { .. } => &[],
    }
}

/// A want by its number in the engine's notes: its position among the initiatives, and its two parts.
pub(crate) fn want_at(world: &Storyworld, number: Raw) -> (usize, &Initiative, &Want) {
    let (at, want) = world.wants().nth(number as usize).expect("the engine numbers the world's own wants");
    (at, &world.initiatives[at], want)
}
