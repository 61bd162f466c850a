//! Verbs: each with its own items, then those of every `on` that reaches it, then its overrides.

use std::collections::{HashMap, HashSet};

use dramaturg_syntax::{Kind, Node};
use dramaturg_world::{
    ActorId, Audience, Constant, Holder, KindId, Name, Nature, NoticeBlock, Override, Socket, SystemVerb, Template,
    Verb, VerbId,
};

use super::{
    additions::{Additions, added_inclination},
    roles::RoleScope,
    scenes,
    setting::Setting,
};
use crate::{
    codes::Code,
    declare::{Meaning, name_of},
    files::Origin,
    script::{Givens, Script},
};

/// A verb being put together.
pub(super) struct Draft<'a> {
    /// For the values in its header, and to start its scripts from.
    pub(super) script: Script<'a>,
    /// The declared verb whose sockets it has: for a reply, the scene.
    pub(super) id: VerbId,
    pub(super) verb: Verb,
    pub(super) present: Option<Vec<u8>>,
    /// One for each role.
    pub(super) role_scopes: Vec<RoleScope>,
    /// How many of its replies have each label.
    pub(super) labels: HashMap<String, usize>,
    /// The items that its lines, its `choice` and its `report` come from.
    wordings: Vec<(Kind, Node)>,
}

pub(super) fn build(script: &mut Script) -> Vec<Verb> {
    let names = script.names;
    let additions = Additions::new(script);
    let (mut verbs, mut replies) = (Vec::new(), Vec::new());
    for (index, head) in names.verbs.iter().enumerate() {
        let id = VerbId(index as u32);
        let nature = scenes::nature(script, id);
        let mut draft = Draft::new(script, id, head.name.clone(), nature);
        draft.add(&head.node, &mut replies);
        additions.apply(&mut draft, &head.node, &mut replies);
        verbs.push(draft.finish());
    }
    let holders = (0..).map(|index| Holder::Kind(KindId(index))).zip(&names.kinds);
    for (holder, node) in holders.chain((0..).map(|index| Holder::Actor(ActorId(index))).zip(&names.actors)) {
        add_overrides(script, holder, node, &mut verbs);
    }
    verbs.extend(replies);
    verbs
}

impl<'a> Draft<'a> {
    pub(super) fn new(outer: &Script<'a>, id: VerbId, name: Name, nature: Nature) -> Self {
        let (names, report, head) = (outer.names, outer.report, &outer.names.verbs[id.index()]);
        let socket = |slot: &crate::declare::Slot| {
            let shared =
                names.shared_sockets.get(&slot.name)?.iter().find(|shared| Some(&shared.ty) == slot.ty.as_ref())?;
            let name = match slot.token.parent().filter(|parent| parent.kind() == Kind::Param) {
                Some(parameter) => name_of(&parameter, report),
                None => Name {
                    id: slot.name.clone(),
                    display: slot.name.replace('_', " "),
                    was: Vec::new(),
                    spot: name.spot,
                    from_library: name.from_library,
                },
            };
            Some(Socket { name, shared_name: shared.id, ty: shared.ty.clone() })
        };
        let sockets = head.sockets.iter().filter_map(socket).collect();
        let audience = match nature {
            Nature::At(_) | Nature::Every(_) | Nature::Act(_) => Audience::Everybody,
            Nature::Thread(_) => Audience::FateAlone,
            Nature::System(
                SystemVerb::TimeAlarm | SystemVerb::MeetingAlarm | SystemVerb::PropAlarm | SystemVerb::StageAlarm,
            ) => Audience::FateAlone,
            _ => Audience::Stage,
        };
        let verb = Verb {
            name,
            about: String::new(),
            from_library: report.origin(&head.node) == Origin::Library,
            sockets,
            tags: Vec::new(),
            expression: None,
            text: Vec::new(),
            choice: None,
            report: None,
            prepare: 1,
            takes: u32::from(nature == Nature::Ordinary),
            expires: None,
            cooldown: 0,
            importance: 0.0,
            hijackable: false,
            occupies: Vec::new(),
            present: Vec::new(),
            absent: Vec::new(),
            alone: false,
            witnessed: false,
            audience,
            notify: Vec::new(),
            abort: Vec::new(),
            before: Vec::new(),
            during: Vec::new(),
            consequences: Vec::new(),
            after: Vec::new(),
            roles: Vec::new(),
            inclinations: Vec::new(),
            worth: Vec::new(),
            overrides: Vec::new(),
            replies: Vec::new(),
            reply_body: None,
            nature,
        };
        Self {
            script: Script::declaration(names, report),
            id,
            verb,
            present: None,
            role_scopes: Vec::new(),
            labels: HashMap::new(),
            wordings: Vec::new(),
        }
    }

    /// Whether it comes of someone's plan, rather than by itself.
    pub(super) fn is_planned(&self) -> bool {
        matches!(self.verb.nature, Nature::Ordinary | Nature::System(SystemVerb::DepartFor))
    }

    /// A script of this verb. In a reply, the one who picked it is always `me`.
    pub(super) fn script(&self, place: &'static str, givens: Givens) -> Script<'a> {
        self.script.of_verb(
            self.id,
            place,
            if self.verb.nature == Nature::Reply { givens | Givens::ME } else { givens },
        )
    }

    /// Adds the items of the verb's own block, or of an `on`.
    pub(super) fn add(&mut self, node: &Node, replies: &mut Vec<Verb>) {
        let is_addition = node.kind() == Kind::On;
        self.header(&Setting::among(&self.script, node));
        if is_addition && node.items().any(|item| item.kind() == Kind::TextLine) {
            self.make_way_for_text(node);
        }
        crate::lints::repeated_items(node, self.script.report);
        let mut firsts = 0;
        for item in node.items() {
            if matches!(item.kind(), Kind::TextLine | Kind::Choice | Kind::Report) {
                self.note_wording(item.kind(), &item);
            }
            match item.kind() {
                Kind::Setting | Kind::Beat | Kind::Unless | Kind::Favour => {}
                Kind::TextLine => {
                    self.verb.text.extend(self.script("a verb's `text`", Givens::VIEWER).text_line(&item))
                }
                Kind::Choice => self.verb.choice = choice(&self.script, self.id, &item),
                Kind::Report => {
                    self.verb.report =
                        item.expr().and_then(|text| self.script("a `report`", Givens::VIEWER).template(&text));
                }
                Kind::Abort => self.verb.abort.extend(self.script("`abort when`", Givens::NONE).when(&item)),
                Kind::Worth => self.verb.worth.extend(self.script("a `worth` line", Givens::ME).inclination(&item)),
                Kind::Do => self.verb.consequences.push(self.script("a `do`", Givens::NONE).block(&item)),
                Kind::Before | Kind::During | Kind::After => self.notice(&item),
                Kind::Role | Kind::Include => self.role(&item, &mut firsts),
                Kind::Extend => self.extend(&item),
                Kind::Inclination if is_addition => {
                    self.verb.inclinations.extend(added_inclination(&self.script, &item, Some(self.id)));
                }
                Kind::Inclination if node.kind() == Kind::Reply => {}
                Kind::Reply if matches!(self.verb.nature, Nature::Scene(_) | Nature::Reply) => {
                    self.reply(&item, replies);
                }
                _ => self.script.misplaced(&item, if is_addition { "an `on`" } else { "a verb" }),
            }
        }
    }

    /// Lines that a world or a library gives to a verb from elsewhere replace those from elsewhere. If they all have a
    /// `when`, they only come before them.
    fn make_way_for_text(&mut self, node: &Node) {
        let report = self.script.report;
        if report.is_own(&self.script.names.verbs[self.id.index()].node) {
            return;
        }
        let layer_of = |node: &Node| (!report.is_own(node)).then(|| report.files.index_of(node));
        let is_foreign = |(kind, line): &(Kind, Node)| *kind == Kind::TextLine && layer_of(line) != layer_of(node);
        let foreign: HashSet<_> =
            self.wordings.iter().filter(|each| is_foreign(each)).map(|(_, line)| report.spot(line)).collect();
        if node.items().all(|item| item.kind() != Kind::TextLine || item.clause("when").is_some()) {
            self.verb.text.iter_mut().filter(|line| foreign.contains(&line.spot)).for_each(|line| line.rank += 1);
        } else {
            self.wordings.extract_if(.., |each| is_foreign(each)).for_each(|(_, line)| report.texts.withdraw(&line));
            self.verb.text.retain(|line| !foreign.contains(&line.spot));
        }
    }

    /// A later `choice` or `report` replaces an earlier one, which no player will then meet.
    pub(super) fn note_wording(&mut self, kind: Kind, item: &Node) {
        if kind != Kind::TextLine
            && let Some(earlier) = self.wordings.iter().position(|(each, _)| *each == kind)
        {
            self.script.report.texts.withdraw(&self.wordings.remove(earlier).1);
        }
        self.wordings.push((kind, item.clone()));
    }

    fn notice(&mut self, item: &Node) {
        let mut script = self.script("a notice", Givens::ME);
        script.may_prevent = item.kind() == Kind::Before;
        if script.may_prevent && !self.is_planned() && !script.report.is_checking_shared_source() {
            let message = format!("nobody can prevent `{}`, so this never runs", self.verb.name.id);
            let word = item.head().map_or_else(|| script.report.site(item), |word| script.report.site(&word));
            script.report.add(Code::NoEffect, word, message, "write `during` or `after`", None);
        }
        let block = NoticeBlock { when: script.when(item), body: script.block(item) };
        match item.kind() {
            Kind::Before => self.verb.before.push(block),
            Kind::During => self.verb.during.push(block),
            _ => self.verb.after.push(block),
        }
    }

    pub(super) fn finish(mut self) -> Verb {
        let roles = self.verb.roles.iter().zip(self.role_scopes.iter().map(|scope| &scope.node));
        crate::lints::hidden_roles(roles, self.script.report);
        let object = self.verb.actor_socket(0).map(|position| position as u8);
        let by_default =
            object.filter(|object| self.verb.nature == Nature::Ordinary && !self.verb.absent.contains(object));
        self.verb.present = self.present.unwrap_or_else(|| by_default.into_iter().collect());
        self.verb
    }
}

fn choice(script: &Script, verb: VerbId, item: &Node) -> Option<Template> {
    script.of_verb(verb, "a `choice`", Givens::ME | Givens::VIEWER).template(&item.expr()?)
}

fn overridden(script: &Script, block: &Node) -> Option<VerbId> {
    let token = block.name()?;
    script.names.find_verb(&token, script.report).or_else(|| match script.names.guess(&token, script.report)? {
        Meaning::Value(Constant::Verb(verb)) => Some(*verb),
        _ => None,
    })
}

fn add_overrides(script: &mut Script, holder: Holder, node: &Node, verbs: &mut [Verb]) {
    let mut seen = HashSet::new();
    for block in node.items().filter(|item| item.kind() == Kind::Override) {
        let Some(verb) = overridden(script, &block) else { continue };
        if !seen.insert(verb) {
            script.report.tell(
                Code::DuplicateName,
                &block,
                "this verb is already overridden here",
                "join the two blocks",
            );
        }
        let mut each = Override { holder, text: Vec::new(), choice: None, takes: None, consequences: Vec::new() };
        for item in block.items() {
            match (item.kind(), Setting::new(&item)) {
                (Kind::TextLine, _) => {
                    each.text.extend(script.of_verb(verb, "a verb's `text`", Givens::VIEWER).text_line(&item))
                }
                (Kind::Choice, _) => each.choice = choice(script, verb, &item),
                (Kind::Do, _) => {
                    let mut inner = script.of_verb(verb, "a `do`", Givens::NONE);
                    inner.may_proceed = true;
                    each.consequences.push(inner.block(&item));
                }
                (_, Some(setting)) if setting.word.text() == "takes" => each.takes = setting.minutes(script, 0),
                _ => script.misplaced(&item, "an override, which holds `text`, `choice`, `takes` and `do`"),
            }
        }
        verbs[verb.index()].overrides.push(each);
    }
}
