//! Writes the players, and whatever is under way.

use std::borrow::Cow;

use dramaturg_world::Type;

use super::Writer;
use crate::classic;
use crate::cycle::{Action, Browser, Choices, Decision, Occasion, Offer, Pick, Progress, Question};
use crate::data::{Control, Narration, Step, Travel};
use crate::facts::OwnedSentence;
use crate::raw::{Raw, ToRaw};
use crate::save::names::distinct;
use crate::save::picks::{Goal, outlook};
use crate::save::stored;
use crate::standard::{Cue, Turn, TurnStage, Wish};
use crate::story::Position;
use crate::story::Story;
use crate::watch::Site;

/// A player's picks so far, each with the type of word that was asked for, and where they lead.
#[derive(Default)]
pub(super) struct Trail {
    picks: Vec<(Pick, Option<Type>)>,
    sentence: Option<OwnedSentence>,
}

impl Trail {
    /// It is empty if the host has since changed the story so that the picks lead nowhere.
    pub(super) fn of(story: &mut Cow<Story>) -> Self {
        if let Some(Decision { question: Question::Options(Choices { remembered: Some(_), .. }), .. }) =
            story.flow.decision
        {
            let Story { world, state, flow, .. } = story.to_mut();
            flow.decision.take_if(|Decision { actor, question }| match question {
                Question::Options(choices) => {
                    !Browser { program: &world.program, state, actor: *actor }.catch_up(choices)
                }
                _ => false,
            });
        }
        match &story.flow.decision {
            Some(Decision { actor, question: Question::Options(choices) }) if !choices.path.is_empty() => {
                let (actor, choices) = (*actor, choices.clone());
                let Story { world, state, .. } = story.to_mut();
                let runaway = state.machine.runaway.clone();
                let trail = Self::follow(&world.program, state, actor, choices);
                state.machine.runaway = runaway;
                trail.unwrap_or_default()
            }
            _ => Self::default(),
        }
    }

    fn follow(
        program: &crate::program::Program,
        state: &mut crate::script::State,
        actor: Raw,
        mut choices: Choices,
    ) -> Option<Self> {
        let (mut trail, mut wanted) = (Self::default(), None);
        for pick in std::mem::take(&mut choices.path) {
            choices.path.push(pick);
            let next = outlook(program, state, actor, &choices)?;
            trail.picks.push((pick, std::mem::replace(&mut wanted, next.wanted)));
            trail.sentence = next.sentence;
        }
        Some(trail)
    }
}

impl Writer<'_> {
    pub(super) fn players(&mut self) -> Vec<stored::Player> {
        let (flow, since) = (&self.story.flow, self.kept.as_ref().map_or(0, |kept| kept.minute));
        let players = flow.players.iter().map(|(&actor, player)| {
            let earlier = self.earlier.and_then(|earlier| earlier.flow.players.get(&actor));
            let (read, shown) =
                earlier.map_or((0, 0), |earlier| (earlier.storybook.passages.len(), earlier.line_uses.shown));
            let mut lines: Vec<_> = player.line_uses.last.iter().filter(|&(_, &when)| when > shown).collect();
            lines.sort_unstable_by_key(|&(_, &shown)| shown);
            stored::Player {
                actor: self.actor(actor),
                control: match flow.control(actor) {
                    Control::Engine => stored::Control::Engine,
                    Control::Human => stored::Control::Human,
                    Control::Auto => stored::Control::Auto,
                    Control::Random => stored::Control::Random,
                    Control::Host => stored::Control::Host,
                },
                storybook: player
                    .storybook
                    .passages
                    .iter_from(read)
                    .filter(|each| each.minute >= since)
                    .map(|each| self.passage(each))
                    .collect(),
                lines_seen: lines.into_iter().map(|(&(verb, line), _)| (self.verb(verb), line)).collect(),
                replies: player.replies.iter().map(|offer| self.offer(offer)).collect(),
            }
        });
        players.collect()
    }

    pub(super) fn narration(&self) -> stored::Narration {
        match self.story.flow.narration {
            Narration::Off => stored::Narration::Off,
            Narration::Players => stored::Narration::Players,
            Narration::Everything => stored::Narration::Everything,
            Narration::Speech => stored::Narration::Speech,
        }
    }

    pub(super) fn unread(&self) -> Vec<stored::Name> {
        let reader =
            |step: &Step| if let Step::Witnessed(passage) = step { Some(passage.viewer.clone()) } else { None };
        self.story.flow.outbox.iter().filter_map(reader).collect()
    }

    pub(super) fn flow(&mut self, trail: &Trail) -> stored::Flow {
        let (flow, state) = (&self.story.flow, self.state);
        let tellings = state.facts.knowledge.tellings.iter().map(|telling| {
            let (event, teller) = (self.value(&Type::Event, telling.event), self.actor_if_any(telling.teller));
            stored::Telling {
                event,
                hearer: self.actor(telling.hearer),
                teller,
                cause: self.page_if_any(telling.cause),
            }
        });
        stored::Flow {
            tellings: tellings.collect(),
            recorded: flow.recorded.iter().filter_map(|&page| self.page_if_any(page)).collect(),
            chosen: flow.chosen.iter().map(|plan| self.plan(plan)).collect(),
            action: flow.action.as_ref().map(|action| self.action(action)),
            reacting: self.page_if_any(flow.reacting_to).map(|page| (page, self.actor_list(&flow.reactors))),
            awaiting_reply: self.page_if_any(flow.awaiting_reply),
            decision: flow.decision.as_ref().map(|each| (self.actor(each.actor), self.question(&each.question, trail))),
            dice_before: match &flow.decision {
                Some(Decision { question: Question::Options(choices), .. }) => {
                    choices.dice_before.as_ref().map(|dice| dice.state())
                }
                _ => None,
            },
            cause: self.page_if_any(state.facts.under_way),
            unannounced: flow.unannounced || flow.outbox.iter().any(|step| matches!(step, Step::Notice(_))),
            events_this_minute: flow.events_this_minute,
            minute_over: flow.minute_over,
            closing: flow.closing,
            over: flow.over,
            failure: crate::cycle::failure(state).map(|runaway| runaway.message),
        }
    }

    fn action(&mut self, action: &Action) -> stored::Action {
        let progress = match action.progress {
            Progress::Pending(next) => stored::Progress::Pending(next as u32),
            Progress::Prevented { blocker, reason } => {
                stored::Progress::Prevented { blocker: self.actor(blocker), reason: self.value(&Type::Text, reason) }
            }
            Progress::Cancelled => stored::Progress::Cancelled,
            Progress::Committed => stored::Progress::Committed,
        };
        stored::Action {
            plan: self.plan(&action.plan),
            stage: self.stage(action.stage),
            notified: self.actor_list(&action.notified),
            progress,
        }
    }

    fn question(&mut self, question: &Question, trail: &Trail) -> stored::Question {
        match *question {
            Question::Prevent { reason } => {
                stored::Question::Prevent { reason: self.value(&Type::Text, reason), answer: None }
            }
            Question::Answered { reason, prevents } => {
                stored::Question::Prevent { reason: self.value(&Type::Text, reason), answer: Some(prevents) }
            }
            Question::Options(Choices { ref offers, occasion, .. }) => {
                let occasion = match occasion {
                    Occasion::Reaction { hijacks, urgent } => stored::Occasion::Reaction { hijacks, urgent },
                    Occasion::Initiative => stored::Occasion::Initiative,
                    Occasion::OpenTurn | Occasion::FreeAction => stored::Occasion::OpenTurn,
                    Occasion::Reply => stored::Occasion::Reply,
                };
                let picks = trail.picks.iter().map(|(pick, wanted)| match (*pick, wanted) {
                    (Pick::Wait, _) => stored::Pick::Wait,
                    (Pick::Option { offer, index }, _) => self.option(offer, offers[offer].site, index, trail),
                    (Pick::Word(word), Some(ty)) => stored::Pick::Word(self.value(ty, word)),
                    (Pick::Word(_) | Pick::Fallback, _) => stored::Pick::Fallback,
                });
                let picks = picks.collect();
                stored::Question::Options {
                    occasion,
                    offers: offers.iter().map(|offer| self.offer(offer)).collect(),
                    picks,
                }
            }
        }
    }

    fn option(&mut self, offer: usize, site: Site, index: usize, trail: &Trail) -> stored::Pick {
        let options = site.options(self.world);
        let goal = Goal::of(&options[index]);
        let ordinal = options[..index].iter().filter(|&option| Goal::of(option) == goal).count();
        let aim = match goal {
            Goal::Nothing => "nothing".to_owned(),
            Goal::Perform => "perform".to_owned(),
            Goal::Verb(verb) => self.value(&Type::Verb, verb),
        };
        let sentence = trail.sentence.as_ref().map(|sentence| self.deed(sentence.borrow()));
        stored::Pick::Option { offer: offer as u32, aim, ordinal: ordinal as u32, sentence }
    }

    fn offer(&mut self, offer: &Offer) -> stored::Offer {
        let site = match offer.site {
            Site::Role { verb, index } => {
                let mut roles = distinct(self.world.verbs[verb.index()].roles.iter().map(|role| &role.name.id));
                stored::Site::Role { verb: self.verb(verb.raw()), role: roles.swap_remove(index) }
            }
            Site::Replies { verb } => stored::Site::Replies(self.verb(verb.raw())),
            Site::Initiative { index } => stored::Site::Initiative(self.initiatives[index].clone()),
        };
        let bindings = &self.story.world.program.options_at(offer.site).lets;
        let values = bindings.iter().zip(&offer.lets).map(|(binding, &value)| self.value(&binding.ty, value));
        stored::Offer {
            site,
            lets: distinct(bindings.iter().map(|binding| &binding.name)).into_iter().zip(values).collect(),
            event: self.value(&Type::Event, offer.event),
            teller: self.actor_if_any(offer.teller),
            cause: self.page_if_any(offer.cause),
            age: self.state.facts.now - offer.minute,
        }
    }

    pub(super) fn schedule(&mut self) -> stored::Schedule {
        match &self.story.position {
            Position::Standard(standard) => {
                let shunned = standard.shunned.iter().filter(|&(_, &until)| until > self.state.facts.now);
                let shunned = shunned.map(|(&(actor, stage), &until)| (self.actor(actor), self.stage(stage), until));
                stored::Schedule::Standard(stored::Standard {
                    shunned: shunned.collect(),
                    last_actor: standard.next_actor.checked_sub(1).map(|actor| self.actor(actor)),
                    considered: standard
                        .considered
                        .iter()
                        .map(|&(actor, want)| (self.actor(actor), self.want(want)))
                        .collect(),
                    travel_by_host: standard.travel == Travel::Host,
                    wishes: standard.wishes.iter().map(|(&actor, wish)| self.wish(actor, wish)).collect(),
                    next: self.step(standard.cue),
                    agenda: standard.agenda.iter().map(|plan| self.plan(plan)).collect(),
                    last_activity: standard.last_activity,
                    quiet_plotpoints: standard.quiet_plotpoints.iter().map(|&verb| self.verb(verb)).collect(),
                    plotpoint: standard
                        .plotpoint
                        .as_ref()
                        .map(|(verb, before)| (self.verb(*verb), *before != Some(self.state.facts.revision()))),
                })
            }
            Position::Classic(classic) => stored::Schedule::Classic(stored::Classic {
                started: classic.cue != classic::Cue::Opening,
                pass: match classic.cue {
                    classic::Cue::Plans(pass) => {
                        Some((self.actor(pass.actor), pass.next as u32, pass.did_physical, pass.last_was_physical))
                    }
                    classic::Cue::Opening | classic::Cue::Start => None,
                },
                idle: classic.idle,
                player_idle: classic.player_idle,
                subject_perceives: classic.subject_perceives,
            }),
        }
    }

    fn wish(&self, actor: Raw, wish: &Wish) -> stored::Wish {
        let [from, to, goal] = [wish.from, wish.to, wish.goal].map(|stage| self.stage(stage));
        stored::Wish {
            actor: self.actor(actor),
            from,
            to,
            goal,
            cause: self.page_if_any(wish.cause),
            minute: wish.minute,
        }
    }

    fn step(&self, cue: Cue) -> stored::Step {
        match cue {
            Cue::Plotpoints => stored::Step::Plotpoints,
            Cue::TimeAlarms => stored::Step::TimeAlarms,
            Cue::OpeningScene => stored::Step::OpeningScene,
            Cue::FatesTurn => stored::Step::FatesTurn,
            Cue::FatesPlans => stored::Step::FatesPlans,
            Cue::Turn(Turn { actor, stage, menus }) => match stage {
                TurnStage::Start => {
                    let is_anyone_left = (actor as usize) < self.state.facts.cast.actors.len();
                    stored::Step::Turn(is_anyone_left.then(|| self.actor(actor)))
                }
                TurnStage::Picked => stored::Step::Picked { actor: self.actor(actor), menus },
                TurnStage::Acted { verb, pages_before } => {
                    stored::Step::Acted { actor: self.actor(actor), menus, verb: self.verb(verb), pages: pages_before }
                }
            },
            Cue::Wants => stored::Step::Wants,
            Cue::Appointments => stored::Step::Appointments,
            Cue::Fulfilment => stored::Step::Fulfilment,
            Cue::Travel => stored::Step::Travel,
            Cue::Meetings => stored::Step::Meetings,
            Cue::Promises => stored::Step::Promises,
            Cue::PromiseNews => stored::Step::PromiseNews,
            Cue::Scene => stored::Step::Scene,
            Cue::TheEnd => stored::Step::TheEnd,
            Cue::Curtain => stored::Step::Curtain,
        }
    }
}
