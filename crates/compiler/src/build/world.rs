//! The `world` declaration.

use dramaturg_syntax::vocabulary::WorldSetting;
use dramaturg_syntax::{Kind, Node};
use dramaturg_world::{ActorId, Background, Constant, Expr, Op, Rules, Storyworld, Type};

use super::{
    FileExists,
    setting::{Setting, put},
};
use crate::{codes::Code, files::Origin, index::Site, report::Candidate, script::Script};

/// A world with its heading and the names that need no checking, and nothing else yet.
pub(super) fn heading(script: &mut Script, exists: FileExists) -> Storyworld {
    let (names, report) = (script.names, script.report);
    let mut world = Storyworld {
        title: String::new(),
        id: String::new(),
        background: Background::default(),
        style: None,
        protagonist: ActorId::FATE,
        other_protagonists: Vec::new(),
        starts: None,
        attention: report.files.declarations().any(|node| matches!(node.kind(), Kind::Want | Kind::Act)),
        tracks_props: false,
        rules: report.files.rules,
        open_turns: false,
        time_limit: None,
        idle_limit: if script.is_classic() { 10 } else { 1440 },
        files: report.files.all.iter().map(|file| file.name.clone()).collect(),
        traits: Vec::new(),
        relations: Vec::new(),
        variables: Vec::new(),
        word_types: names.word_types.clone(),
        kinds: Vec::new(),
        tags: names.tags.clone(),
        socket_names: names.socket_names.clone(),
        actors: Vec::new(),
        props: Vec::new(),
        stages: Vec::new(),
        verbs: Vec::new(),
        initiatives: Vec::new(),
        routines: Vec::new(),
        endings: Vec::new(),
        functions: Vec::new(),
        procedures: Vec::new(),
        languages: Vec::new(),
        tests: Vec::new(),
    };
    let mut declarations = report.files.declarations().filter(|node| node.kind() == Kind::World);
    let Some(node) = declarations.next() else {
        let file = report.files.all.iter().position(|file| file.origin == Origin::Own).unwrap_or(0);
        let help = "start with `world \"Title\" { protagonist NAME }`";
        report.add(Code::NoWorld, Site { file, range: 0..0 }, "there is no `world` declaration".into(), help, None);
        return world;
    };
    for again in declarations.filter_map(|again| again.head()) {
        let message = format!("the world is already declared {}", report.whereabouts(&node));
        report.tell(Code::DuplicateName, &again, message, "a folder holds one world: keep each in a folder of its own");
    }
    read(script, &node, &mut world, exists);
    world
}

fn read(script: &mut Script, node: &Node, world: &mut Storyworld, exists: FileExists) {
    put(&mut world.title, node.expr().and_then(|title| script.string(&title)));
    world.id = world.title.clone();
    let settings = Setting::all(script, node, "the world's heading");
    let is_named = |word: &str| word == "protagonist" || dramaturg_syntax::nearest(word, ["protagonist"]).is_some();
    if let Some(word) = node.head().filter(|_| !settings.iter().any(|setting| is_named(setting.word.text()))) {
        let help = "name the player's character in it: `protagonist NAME`";
        script.report.tell(Code::NoProtagonist, &word, "the world has no protagonist", help);
    }
    // Every other time of day counts from this one.
    for setting in settings.iter().filter(|setting| setting.word.text() == "starts") {
        script.standard_only(&setting.node, "time of day");
        world.starts = setting.take(script, "18:00").and_then(|[time]| script.time_of_day(time));
        script.names.starts.set(world.starts.unwrap_or(0));
    }
    for setting in settings {
        match WorldSetting::of(setting.word.text()) {
            Some(WorldSetting::Protagonist) => _ = protagonists(script, &setting, world),
            Some(WorldSetting::Starts) => {}
            Some(WorldSetting::Attention) => {
                script.standard_only(&setting.node, "attention");
                put(&mut world.attention, setting.flag(script));
            }
            Some(WorldSetting::Id) => put(&mut world.id, setting.string(script)),
            Some(WorldSetting::About) => put(&mut world.background.about, setting.string(script)),
            Some(WorldSetting::Picture) => world.background.picture = setting.path(script, exists),
            Some(WorldSetting::Language) => check_language(script, &setting),
            Some(WorldSetting::Style) => world.style = setting.path(script, exists),
            Some(WorldSetting::Rules) => {
                _ = setting.only_keyword(script, &[("standard", Rules::Standard), ("classic", Rules::Classic)])
            }
            Some(WorldSetting::Turns) => {
                script.standard_only(&setting.node, "open turns");
                put(&mut world.open_turns, setting.only_keyword(script, &[("open", true)]));
            }
            Some(WorldSetting::TimeLimit) => world.time_limit = setting.minutes(script, 0),
            Some(WorldSetting::IdleLimit) => put(&mut world.idle_limit, setting.minutes(script, 0)),
            None => setting.unknown(script, "a world", || Candidate::keywords(WorldSetting::WORDS)),
        }
    }
    script.names.time_limit.set(world.time_limit);
    if script.is_classic() && script.names.verbs.is_empty() {
        script.report.tell(Code::NotClassic, node, "a classic world has no verb to open its story", "declare one");
    }
}

fn protagonists(script: &mut Script, setting: &Setting, world: &mut Storyworld) -> Option<()> {
    let mut actors = Vec::new();
    for value in &setting.values {
        let Constant::Actor(actor) = script.constant(value, &Type::Actor)? else { return None };
        if actor == ActorId::FATE {
            return script.report.refuse(Code::NoProtagonist, value, "Fate cannot be the protagonist", "name an actor");
        } else if !actors.contains(&actor) {
            actors.push(actor);
        }
    }
    let (&first, others) = actors.split_first().or_else(|| setting.malformed(script, "ACTOR"))?;
    (world.protagonist, world.other_protagonists) = (first, others.to_vec());
    if others.is_empty() {
        script.names.protagonist.get_or_init(|| Expr::Constant(Constant::Actor(first)));
    } else {
        script.standard_only(&setting.node, "choice of protagonist");
        script.names.protagonist.get_or_init(|| Expr::Apply(Op::Protagonist, Vec::new()));
    }
    Some(())
}

/// The language itself is needed sooner, and so is read with the catalogues.
fn check_language(script: &mut Script, setting: &Setting) {
    if let Some(tag) = setting.string(script).filter(|tag| crate::translation::language_tag(tag).is_none()) {
        let (message, help) =
            (format!("`{tag}` is not the tag of a language"), "write one such as \"fr\" or \"pt-BR\"");
        script.report.tell(Code::BadLanguage, &setting.values[0], message, help);
    }
}
