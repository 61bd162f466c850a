//! Verbs, roles and options with their scripts translated.

use dramaturg_world::{
    Aim, Binding, CastMember, Choose, Condition, Effect, Fill, Nature, NoticeBlock, Reactors, Spot, Statement, Type,
    VerbId, VerbOption,
};

use crate::raw::{NONE, Raw, TRUE, ToRaw};
use crate::script::TemplateCode;
use crate::script::{BlockCode, Builder, Framed, Leaf, Operand, Selection, Terms};
use crate::script::{State, register};
use crate::watch::{OptionRef, Site};

pub(crate) struct VerbCode {
    /// Whether it has any `before`, `during` or `after` block.
    pub(crate) has_notices: bool,
    /// These three are asked for at every event, and are nearer here than in the verb.
    pub(crate) has_cooldown: bool,
    pub(crate) holds_events: bool,
    pub(crate) hijackable: bool,
    pub(crate) abort: Vec<(Operand, Spot)>,
    pub(crate) before: Vec<NoticeCode>,
    pub(crate) during: Vec<NoticeCode>,
    pub(crate) after: Vec<NoticeCode>,
    pub(crate) roles: Vec<RoleCode>,
    /// Positions in `roles`: of those for Fate, for a witness and for a hearer.
    pub(crate) fate_roles: Box<[usize]>,
    pub(crate) witness_roles: Box<[usize]>,
    pub(crate) hearsay_roles: Box<[usize]>,
    /// Whom the witnesses' roles are for, if each of them names its taker.
    takers: Option<Box<[Leaf]>>,
    /// The inclinations that `on` blocks add to every option for this verb.
    pub(crate) leanings: Option<Framed<Terms>>,
    pub(crate) replies: OptionsCode,
    pub(crate) scene: Option<SceneCode>,
    /// The cost of the conditions and notice blocks above, to one actor.
    pub(crate) steps: usize,
}

pub(crate) struct NoticeCode {
    pub(crate) when: Operand,
    pub(crate) body: BlockCode,
}

pub(crate) struct RoleCode {
    pub(crate) urgent: bool,
    /// For a condition that starts with `me == NAME`, as most do. The body has the rest of it.
    pub(crate) taker: Option<Leaf>,
    pub(crate) body: OptionsCode,
}

impl RoleCode {
    /// What its condition gives for a reactor, who is `me`. `None` if it is for someone else by name.
    #[inline(always)]
    pub(crate) fn test(&self, state: &mut State, reactor: Raw) -> Option<Raw> {
        match self.taker.map_or(reactor, |taker| taker.get(state)) {
            taker if taker == reactor => Some(self.body.when.get(state)),
            NONE => Some(NONE),
            _ => None,
        }
    }
}

impl VerbCode {
    /// The witnesses of the current event whom a role may be open to, as far as names alone can tell.
    #[inline(always)]
    pub(crate) fn concerned(&self, state: &State) -> Concerned {
        let Some(takers) = &self.takers else { return Concerned::ALL };
        let bits = |taker: Raw| if taker == NONE { u64::MAX } else { 1_u64.rotate_left(taker as u32) };
        Concerned(takers.iter().fold(0, |all, taker| all | bits(taker.get(state))))
    }
}

/// A set of actors that may hold too many: those whose numbers differ by 64 share a bit.
#[derive(Clone, Copy)]
pub(crate) struct Concerned(u64);

impl Concerned {
    pub(crate) const ALL: Self = Self(u64::MAX);

    #[inline(always)]
    pub(crate) fn may_hold(self, actor: Raw) -> bool {
        self.0.rotate_right(actor as u32) & 1 != 0
    }
}

/// What a role, an initiative and a scene's replies have in common.
pub(crate) struct OptionsCode {
    pub(crate) site: Site,
    pub(crate) number: usize,
    pub(crate) when: Operand,
    pub(crate) statements: BlockCode,
    /// The `let`s that the options can read. They are in the first local registers.
    pub(crate) lets: Vec<Binding>,
    pub(crate) options: Vec<OptionCode>,
    /// For an initiative: its `cause`, and its want's `until`.
    pub(crate) cause: Option<Operand>,
    pub(crate) until: Option<Operand>,
    /// The cost of the statements and options.
    pub(crate) steps: usize,
}

pub(crate) struct OptionCode {
    pub(crate) number: usize,
    pub(crate) target: Target,
    /// Whether its sentence needs no more checks once the words are in.
    pub(crate) is_plain: bool,
    pub(crate) when: Operand,
    pub(crate) fills: Vec<FillCode>,
    pub(crate) terms: Terms,
    pub(crate) spot: Spot,
    pub(crate) steps: usize,
}

impl OptionCode {
    pub(crate) fn may_plan(&self, verb: Raw) -> bool {
        matches!(self.target, Target::Perform(_)) || matches!(self.target, Target::Verb(own) if own == verb)
    }
}

pub(crate) enum Target {
    Nothing,
    Verb(Raw),
    Perform(Operand),
}

pub(crate) struct FillCode {
    pub(crate) socket: Option<u8>,
    /// Where the word goes: its local, and its socket.
    pub(crate) registers: [u8; 2],
    pub(crate) ty: Type,
    /// Whether any word of its type goes in as it is.
    pub(crate) takes_any: bool,
    pub(crate) how: Filling,
    /// Whether it is a word that can be shown before the steps ahead of it are done.
    pub(crate) is_foreseeable: bool,
    pub(crate) spot: Spot,
}

pub(crate) enum Filling {
    Word(Operand),
    Choose { words: Selection, prompt: String, question: Option<Box<TemplateCode>> },
    Ask { prompt: TemplateCode, fallback: Operand },
}

pub(crate) struct SceneCode {
    pub(crate) cast: Vec<CastCode>,
    pub(crate) every: Option<u32>,
    pub(crate) when: Operand,
}

pub(crate) enum CastCode {
    Named(Operand),
    Chosen(Selection),
}

/// Hands out the numbers that observers know sites and options by.
#[derive(Default)]
pub(super) struct Numbering {
    pub(super) sites: Vec<Site>,
    pub(super) options: Vec<OptionRef>,
}

impl Builder<'_> {
    pub(super) fn verb_code(&mut self, id: Raw, numbering: &mut Numbering) -> VerbCode {
        let verb = self.layout.verb(id);
        let (before_all, holds_events) = (self.nodes, self.layout.shape(id).holds_events);
        let roles: Vec<RoleCode> = (0..)
            .zip(&verb.roles)
            .map(|(index, role)| {
                let site = Site::Role { verb: VerbId(id as u32), index };
                let mut taker = None;
                let when = self.on_line(role.name.spot, |builder| {
                    let (name, rest) = builder.role_condition(role.when.as_ref().map(|when| &when.test));
                    taker = name;
                    rest
                });
                let body = self.options_code(site, when, &role.statements, &role.options, numbering);
                RoleCode { urgent: role.urgent, taker, body }
            })
            .collect();
        let open = |closed_to: Reactors, hearsay: bool| {
            let roles = verb.roles.iter().enumerate();
            roles.filter(|(_, role)| role.open_to != closed_to && role.hearsay == hearsay).map(|(at, _)| at).collect()
        };
        let mut notices = |blocks: &[NoticeBlock]| {
            let notice = |block: &NoticeBlock| NoticeCode {
                when: self.when(block.when.as_ref()),
                body: self.block(&block.body),
            };
            blocks.iter().map(notice).collect()
        };
        let witness_roles: Box<[usize]> = open(Reactors::Fate, false);
        VerbCode {
            takers: witness_roles.iter().map(|&at| roles[at].taker).collect(),
            has_notices: !(verb.before.is_empty() && verb.during.is_empty() && verb.after.is_empty()),
            has_cooldown: verb.cooldown > 0,
            holds_events,
            hijackable: verb.hijackable,
            before: notices(&verb.before),
            during: notices(&verb.during),
            after: notices(&verb.after),
            abort: verb.abort.iter().map(|abort| (self.when(Some(abort)), abort.spot)).collect(),
            scene: match &verb.nature {
                Nature::Scene(scene) => Some(self.scene_code(scene)),
                _ => None,
            },
            steps: 5 + self.nodes - before_all - roles.iter().map(|role| role.body.steps).sum::<usize>(),
            roles,
            fate_roles: open(Reactors::Actors, false),
            witness_roles,
            hearsay_roles: open(Reactors::Fate, true),
            replies: self.options_code(
                Site::Replies { verb: VerbId(id as u32) },
                Operand::Constant(TRUE),
                &[],
                &verb.replies,
                numbering,
            ),
            leanings: (!verb.inclinations.is_empty()).then(|| {
                (self.verb, self.planned_verb) = (None, Some(id));
                let leanings = self.framed(&[], |builder| builder.terms(&verb.inclinations));
                self.planned_verb = None;
                leanings
            }),
        }
    }

    pub(super) fn initiative_code(&mut self, index: usize, numbering: &mut Numbering) -> OptionsCode {
        let initiative = &self.layout.world.initiatives[index];
        let site = Site::Initiative { index };
        let when = self.when(initiative.when.as_ref());
        self.options_code(site, when, &initiative.statements, &initiative.options, numbering)
    }

    pub(super) fn when(&mut self, condition: Option<&Condition>) -> Operand {
        let Some(Condition { test, spot }) = condition else { return self.condition(None) };
        self.on_line(*spot, |builder| builder.root(test))
    }

    fn options_code(
        &mut self,
        site: Site,
        when: Operand,
        statements: &[Statement],
        options: &[VerbOption],
        numbering: &mut Numbering,
    ) -> OptionsCode {
        let number = numbering.sites.len();
        if !matches!(site, Site::Replies { .. }) || !options.is_empty() {
            numbering.sites.push(site);
        }
        let lets = statements.iter().filter_map(|statement| match &statement.effect {
            Effect::Let(binding, _) => Some(binding.clone()),
            _ => None,
        });
        let before = self.nodes;
        self.scoped(|builder| {
            let statements = builder.statements(statements);
            let option = |(index, option)| {
                numbering.options.push(OptionRef { site, index });
                builder.scoped(|builder| builder.option_code(option, numbering.options.len() - 1))
            };
            let options = options.iter().enumerate().map(option).collect();
            let initiative =
                if let Site::Initiative { index } = site { builder.layout.world.initiatives.get(index) } else { None };
            let cause = initiative.and_then(|each| each.cause.as_ref()).map(|cause| builder.root(cause));
            let until = initiative.and_then(|each| each.want.as_ref()).map(|want| builder.when(Some(&want.until)));
            let (lets, steps) = (lets.collect(), builder.nodes - before);
            OptionsCode { site, number, when, statements, lets, options, cause, until, steps }
        })
    }

    fn option_code(&mut self, option: &VerbOption, number: usize) -> OptionCode {
        let before = self.nodes;
        let when = self.when(option.when.as_ref());
        self.planned_verb = match option.aim {
            Aim::Verb(verb) => Some(verb.raw()),
            Aim::Nothing | Aim::Perform(_) => None,
        };
        let fills = option.fills.iter().map(|fill| self.fill_code(fill)).collect();
        let target = match &option.aim {
            Aim::Nothing => Target::Nothing,
            Aim::Verb(verb) => Target::Verb(verb.raw()),
            Aim::Perform(sentence) => Target::Perform(self.on_line(option.spot, |builder| builder.root(sentence))),
        };
        let terms = self.terms(&option.inclinations);
        self.planned_verb = None;
        let is_plain = match target {
            Target::Nothing => true,
            Target::Verb(verb) => self.layout.verb(verb).cooldown == 0,
            Target::Perform(_) => false,
        };
        OptionCode { number, target, is_plain, when, fills, terms, spot: option.spot, steps: 10 + self.nodes - before }
    }

    fn fill_code(&mut self, fill: &Fill) -> FillCode {
        let (socket, local, ty, how, spot) = match fill {
            Fill::Word { socket, value, spot } => {
                let declared = self.planned_verb.and_then(|verb| self.layout.verb(verb).sockets.get(*socket as usize));
                let ty = declared.map_or(Type::Bool, |socket| socket.ty.clone());
                (Some(*socket), None, ty, Filling::Word(self.on_line(*spot, |builder| builder.root(value))), *spot)
            }
            Fill::Choose(choose) => {
                let question = choose.question.as_ref().map(|question| Box::new(self.template(question)));
                let words = self.choose_code(choose);
                let (local, how) = (words.register, Filling::Choose { words, prompt: choose.prompt.clone(), question });
                (choose.socket, Some(local), choose.binding.ty.clone(), how, choose.spot)
            }
            Fill::Ask { socket, binding, prompt, fallback, spot } => {
                let how = Filling::Ask { prompt: self.template(prompt), fallback: self.root(fallback) };
                (*socket, Some(self.bind(binding.local)), Type::Text, how, *spot)
            }
        };
        let is_foreseeable = matches!(fill, Fill::Word { value, .. } if !self.draws(value));
        let takes_any = match ty {
            Type::Actor | Type::Thing => self.layout.policy.anyone_fills_sockets,
            Type::Number | Type::BNumber | Type::Event | Type::List(_) => false,
            _ => true,
        };
        let registers = [local, socket.map(|at| register::CHOSEN + at)].map(|at| at.unwrap_or(register::UNREAD));
        FillCode { socket, registers, ty, takes_any, how, is_foreseeable, spot }
    }

    fn choose_code(&mut self, choose: &Choose) -> Selection {
        let selection =
            self.selection(choose.binding.local, &choose.from, choose.acceptable.as_ref(), choose.desirable.as_ref());
        self.choice_on_line(choose.spot, selection)
    }

    fn scene_code(&mut self, scene: &dramaturg_world::Scene) -> SceneCode {
        self.scoped(|builder| {
            let member = |member: &CastMember| match member {
                CastMember::Named(actor) => CastCode::Named(builder.root(actor)),
                CastMember::Chosen(choose) => CastCode::Chosen(builder.choose_code(choose)),
            };
            let cast = scene.cast.iter().map(member).collect();
            SceneCode { cast, every: scene.every, when: builder.when(scene.when.as_ref()) }
        })
    }
}
