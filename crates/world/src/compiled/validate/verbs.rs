//! Verbs, roles, initiatives and their options.

use super::declarations::{distinct, is_identifier};
use super::types::{WRONG_TYPE, bounded};
use super::{Checked, Checker, Script, at, minutes, require};
use crate::{
    Aim, Audience, CastMember, Choose, Condition, Effect, Fill, Holder, Inclination, Initiative, Nature, Override,
    Rules, Scene, Socket, Statement, SystemVerb, Type, Verb, VerbOption, limits,
};

/// Each with its sockets' types.
const SYSTEM_VERBS: [(SystemVerb, &[Type]); 13] = [
    (SystemVerb::OnceUponATime, &[]),
    (SystemVerb::TheEnd, &[]),
    (SystemVerb::HourlyPlotpoint, &[]),
    (SystemVerb::DailyPlotpoint, &[]),
    (SystemVerb::TimeAlarm, &[Type::Actor]),
    (SystemVerb::MeetingAlarm, &[Type::Actor, Type::Actor]),
    (SystemVerb::PropAlarm, &[Type::Actor, Type::Prop]),
    (SystemVerb::StageAlarm, &[Type::Actor, Type::Stage]),
    (SystemVerb::DepartFor, &[Type::Stage]),
    (SystemVerb::ArriveAt, &[Type::Stage]),
    (SystemVerb::Prevent, &[Type::Actor, Type::Verb, Type::Text]),
    (SystemVerb::PromiseKept, &[Type::Actor, Type::Actor, Type::Sentence]),
    (SystemVerb::PromiseBroken, &[Type::Actor, Type::Actor, Type::Sentence]),
];

impl<'a> Checker<'a> {
    /// All of a verb but its scripts.
    pub(super) fn signature(&mut self, verb: &Verb) -> Checked {
        let world = self.world;
        require(verb.sockets.len() <= limits::SOCKETS, "there are too many sockets")?;
        distinct(&mut verb.sockets.iter().map(|socket| &socket.name))?;
        for socket in &verb.sockets {
            require(at(&world.socket_names, socket.shared_name.0)?.1 == socket.ty, WRONG_TYPE)?;
        }
        let only = if let Audience::Only(sockets) = &verb.audience { &sockets[..] } else { &[] };
        for &socket in verb.occupies.iter().chain(&verb.present).chain(&verb.absent).chain(only) {
            let ty = &at(&verb.sockets, socket.into())?.ty;
            require(matches!(ty, Type::Actor | Type::Prop | Type::Thing), WRONG_TYPE)?;
        }
        verb.tags.iter().try_for_each(|tag| at(&world.tags, tag.0).map(drop))?;
        verb.notify.iter().try_for_each(|stage| at(&world.stages, stage.0).map(drop))?;
        [verb.prepare, verb.takes, verb.cooldown]
            .into_iter()
            .chain(verb.expires)
            .try_for_each(|span| minutes(span, 0))?;
        bounded(verb.importance)?;

        let has_cast = !verb.sockets.is_empty() && verb.sockets.iter().all(|socket| socket.ty == Type::Actor);
        let is_sound = match &verb.nature {
            Nature::Ordinary => verb.replies.is_empty(),
            _ if world.rules == Rules::Classic => false,
            Nature::System(_) => verb.replies.is_empty(),
            Nature::At(_) | Nature::Every(1..) => verb.sockets.is_empty() && verb.replies.is_empty(),
            Nature::Every(0) => false,
            Nature::Scene(scene) => has_cast && scene.cast.len() == verb.sockets.len(),
            Nature::Reply => has_cast,
            Nature::Thread(thread) => {
                let mut beats = verb.sockets.iter().skip(verb.spoken_sockets().len());
                let has_beats = (1..=verb.sockets.len()).contains(&thread.beats.len());
                has_beats && beats.all(|socket| socket.ty == Type::Event) && verb.replies.is_empty()
            }
            Nature::Act(_) => verb.sockets.is_empty() && verb.replies.is_empty(),
        };
        require(is_sound, "its sockets or its replies do not suit its nature")
    }

    pub(super) fn system_verbs(&self) -> Checked {
        let is_there_once = |(which, types): &(SystemVerb, &[Type])| {
            let mut verbs = self.world.verbs.iter().filter(|verb| verb.nature == Nature::System(*which));
            verbs.next().is_some_and(|verb| verb.sockets.iter().map(|socket| &socket.ty).eq(*types))
                && verbs.next().is_none()
        };
        require(self.world.rules == Rules::Classic || SYSTEM_VERBS.iter().all(is_there_once), "a system verb is amiss")
    }

    pub(super) fn verb(&mut self, verb: &'a Verb) -> Checked {
        self.script.words = &verb.sockets;
        self.lines(&verb.text)?;
        self.templates(verb.choice.iter().chain(&verb.report))?;
        verb.abort.iter().try_for_each(|abort| self.condition(Some(abort)))?;
        self.script.is_reaction = true;
        for (notices, may_prevent) in [(&verb.before, true), (&verb.during, false), (&verb.after, false)] {
            self.script.may_prevent = may_prevent;
            notices.iter().try_for_each(|notice| self.condition(notice.when.as_ref()).and(self.block(&notice.body)))?;
        }
        self.script.is_reaction = verb.nature == Nature::Reply;
        verb.consequences.iter().try_for_each(|block| self.block(block))?;
        self.script.is_reaction = false;
        verb.overrides.iter().try_for_each(|each| self.overriding(each))?;
        self.inclinations(&verb.worth)?;
        for role in &verb.roles {
            require(is_identifier(&role.name.id), "a role has no proper name")?;
            self.site(role.when.as_ref(), &role.statements, &role.options)?;
            self.script.locals.clear();
        }
        verb.replies.iter().try_for_each(|reply| self.option(reply, true))?;
        match &verb.nature {
            Nature::Scene(scene) => self.scene(scene)?,
            Nature::Thread(thread) => self.thread(thread)?,
            Nature::Act(act) => self.condition(act.until.as_ref())?,
            _ => {}
        }
        self.script = Script { chosen: &verb.sockets, has_plan: true, ..Script::default() };
        self.inclinations(&verb.inclinations)
    }

    fn overriding(&mut self, each: &Override) -> Checked {
        match each.holder {
            Holder::Actor(actor) => at(&self.world.actors, actor.0).map(drop)?,
            Holder::Kind(kind) => at(&self.world.kinds, kind.0).map(drop)?,
        }
        minutes(each.takes.unwrap_or(0), 0)?;
        self.lines(&each.text)?;
        self.templates(&each.choice)?;
        self.script.may_proceed = true;
        each.consequences.iter().try_for_each(|block| self.block(block))?;
        self.script.may_proceed = false;
        Ok(())
    }

    fn scene(&mut self, scene: &Scene) -> Checked {
        for member in &scene.cast {
            match member {
                CastMember::Named(actor) => self.expr_of(actor, Type::Actor)?,
                CastMember::Chosen(choose) => {
                    require(choose.binding.ty == Type::Actor, WRONG_TYPE)?;
                    self.choose(choose)?;
                    self.script.locals.clear();
                }
            }
        }
        self.condition(scene.when.as_ref())
    }

    pub(super) fn initiative(&mut self, initiative: &Initiative) -> Checked {
        minutes(initiative.every, 1)?;
        let only_lets = initiative.statements.iter().all(|each| matches!(each.effect, Effect::Let(..)));
        require(only_lets, "there is a statement other than `let`")?;
        self.site(initiative.when.as_ref(), &initiative.statements, &initiative.options)?;
        self.optional(initiative.cause.as_ref(), Type::Event)?;
        initiative.want.iter().try_for_each(|want| self.want(want))
    }

    /// A role or an initiative. Its `let`s stay in scope.
    fn site(&mut self, when: Option<&Condition>, statements: &[Statement], options: &[VerbOption]) -> Checked {
        self.condition(when)?;
        self.script.is_reaction = true;
        self.statements(statements)?;
        self.script.is_reaction = false;
        options.iter().try_for_each(|option| self.option(option, false))
    }

    fn option(&mut self, option: &VerbOption, is_reply: bool) -> Checked {
        self.condition(option.when.as_ref())?;
        let verb = if let Aim::Verb(verb) = option.aim { Some(at(&self.world.verbs, verb.0)?) } else { None };
        let may_be_planned = match verb.map(|verb| &verb.nature) {
            None | Some(Nature::Ordinary | Nature::System(SystemVerb::DepartFor)) => !is_reply,
            Some(nature) => is_reply && *nature == Nature::Reply,
        };
        require(may_be_planned, "an option is for a verb that cannot be planned there")?;

        let (sockets, outer) = (verb.map_or(&[][..], |verb| &verb.sockets), self.script.locals.len());
        (self.script.chosen, self.script.has_plan) = (sockets, true);
        let mut filled = 0;
        for fill in &option.fills {
            if let Some(socket) = self.fill(fill, sockets)? {
                require(usize::from(socket) == filled, "an option fills its sockets out of order")?;
                filled += 1;
            }
        }
        require(filled == sockets.len(), "an option leaves a socket open")?;
        if let Aim::Perform(sentence) = &option.aim {
            self.expr_of(sentence, Type::Sentence)?;
        }
        self.inclinations(&option.inclinations)?;
        (self.script.chosen, self.script.has_plan) = (&[], false);
        self.script.locals.truncate(outer);
        Ok(())
    }

    /// Gives the socket that the step fills, if it fills one.
    fn fill(&mut self, fill: &Fill, sockets: &[Socket]) -> Checked<Option<u8>> {
        let (socket, ty) = match fill {
            Fill::Word { socket, value, .. } => (Some(*socket), self.expr(value)?),
            Fill::Choose(choose) => (choose.socket, self.choose(choose).and(self.ty(&choose.binding.ty))?),
            Fill::Ask { socket, binding, prompt, fallback, .. } => {
                require(binding.ty == Type::Text, WRONG_TYPE)?;
                self.template(prompt)?;
                self.expr_of(fallback, Type::Text)?;
                self.bind_named(binding)?;
                (*socket, Type::Text.into())
            }
        };
        socket.into_iter().try_for_each(|socket| ty.fits(&self.ty(&at(sockets, socket.into())?.ty)?))?;
        Ok(socket)
    }

    /// Its local stays in scope.
    fn choose(&mut self, choose: &Choose) -> Checked {
        self.expr_of(&choose.from, self.ty(&choose.binding.ty)?.list())?;
        self.templates(&choose.question)?;
        self.bind_named(&choose.binding)?;
        self.optional(choose.acceptable.as_ref(), Type::Bool)?;
        choose.desirable.iter().try_for_each(|score| self.expr(score)?.numeric().map(drop))
    }

    pub(super) fn inclinations(&mut self, lines: &[Inclination]) -> Checked {
        lines.iter().try_for_each(|line| {
            self.expr_of(&line.amount, Type::BNumber)?;
            self.optional(line.when.as_ref(), Type::Bool)?;
            self.templates(&line.because)
        })
    }
}
