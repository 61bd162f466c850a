//! The `world` declaration.

use dramaturg_syntax::vocabulary::WorldSetting;
use dramaturg_syntax::{Kind, Node};
use dramaturg_world::{ActorId, Background, Constant, Rules, Storyworld};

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
        endings: Vec::new(),
        functions: Vec::new(),
        procedures: Vec::new(),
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
    for setting in settings {
        match WorldSetting::of(setting.word.text()) {
            Some(WorldSetting::Protagonist) => put(&mut world.protagonist, protagonist(script, &setting)),
            Some(WorldSetting::Id) => put(&mut world.id, setting.string(script)),
            Some(WorldSetting::About) => put(&mut world.background.about, setting.string(script)),
            Some(WorldSetting::Picture) => world.background.picture = setting.path(script, exists),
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
    if script.is_classic() && script.names.verbs.is_empty() {
        script.report.tell(Code::NotClassic, node, "a classic world has no verb to open its story", "declare one");
    }
}

fn protagonist(script: &mut Script, setting: &Setting) -> Option<ActorId> {
    let actor = setting.actor(script)?;
    if actor == ActorId::FATE {
        return script.report.refuse(
            Code::NoProtagonist,
            &setting.node,
            "Fate cannot be the protagonist",
            "name an actor",
        );
    }
    script.names.protagonist.get_or_init(|| Constant::Actor(actor));
    Some(actor)
}
