//! Reads a pending decision. Her picks stand only if they lead to the sentence that they led to.

use dramaturg_world::{Effect, Type, VerbId};

use super::Reader;
use crate::collections::Map;
use crate::cycle::{Asking, Choices, Decision, Occasion, Offer, Pick, Progress, Question};
use crate::facts::Sentence;
use crate::raw::{FATE, NONE, Raw, some};
use crate::save::names::distinct;
use crate::save::picks::{Goal, Outlook, outlook};
use crate::save::stored;
use crate::script::register;
use crate::watch::Site;

impl Reader<'_> {
    pub(super) fn decision(&mut self, name: &str, saved: &stored::Question) -> Option<Decision> {
        let actor = self.names.actors.find(name)?;
        self.report.require(actor != FATE, "Fate is asked to decide in it")?;
        let question = match saved {
            stored::Question::Prevent { reason, answer } => {
                let (reason, action) = (self.reason(reason), self.flow.action.as_ref());
                action.filter(|action| matches!(action.progress, Progress::Pending(_))).map(|_| match *answer {
                    Some(prevents) => Question::Answered { reason, prevents },
                    None => Question::Prevent { reason },
                })
            }
            stored::Question::Options { occasion, offers, picks } => {
                self.report.require(self.saved.flow.action.is_none(), "more is under way in it than can be")?;
                self.choices(actor, *occasion, offers, picks).map(Question::Options)
            }
        };
        let question = question.or_else(|| self.report.lose("the decision that {} was making was dropped", name))?;
        Some(Decision { actor, question })
    }

    fn choices(
        &mut self,
        actor: Raw,
        occasion: stored::Occasion,
        offers: &[stored::Offer],
        picks: &[stored::Pick],
    ) -> Option<Choices> {
        let occasion = match occasion {
            stored::Occasion::Reaction { hijacks, urgent } => Occasion::Reaction { hijacks, urgent },
            stored::Occasion::Initiative => Occasion::Initiative,
            stored::Occasion::OpenTurn => Occasion::OpenTurn,
            stored::Occasion::Reply => Occasion::Reply,
        };
        let (mut choices, mut positions) = (Choices::new(Vec::new(), occasion), Vec::new());
        choices.dice_before = self.saved.flow.dice_before.map(crate::dice::Dice::new);
        for offer in offers {
            let offer = self.offer(actor, offer).filter(|offer| self.suits(occasion, offer));
            positions.push(offer.is_some().then_some(choices.offers.len()));
            choices.offers.extend(offer);
        }
        if choices.offers.is_empty() && !occasion.allows_waiting() {
            return None;
        }
        if !picks.is_empty()
            && self.report.check().is_ok()
            && self.follow(actor, &mut choices, picks, &positions).is_none()
        {
            choices.path.clear();
            let name = &self.state.facts.cast.profile(actor).name.id;
            self.report.lose::<()>("what {} had picked is no longer on offer, and will be asked again", name);
        }
        Some(choices)
    }

    fn suits(&self, occasion: Occasion, offer: &Offer) -> bool {
        match (occasion, offer.site) {
            (Occasion::Reaction { hijacks, .. }, Site::Role { .. }) => !hijacks || offer.cause != NONE,
            (Occasion::Reply, Site::Replies { .. }) => offer.cause == offer.event && self.can_be_answered(offer.cause),
            (Occasion::Initiative, Site::Initiative { .. }) => true,
            (Occasion::OpenTurn, Site::Role { .. } | Site::Initiative { .. }) => true,
            _ => false,
        }
    }

    /// Makes her picks again, as a host would. `positions` says where each stored offer is now.
    fn follow(
        &mut self,
        actor: Raw,
        choices: &mut Choices,
        picks: &[stored::Pick],
        positions: &[Option<usize>],
    ) -> Option<()> {
        let mut ahead: Option<Outlook> = None;
        let mut expected = None;
        for pick in picks {
            let pick = match (pick, &ahead) {
                (stored::Pick::Wait, None) if choices.occasion.allows_waiting() => Pick::Wait,
                (stored::Pick::Option { offer, aim, ordinal, sentence }, None) => {
                    expected = sentence.as_ref();
                    let offer = (*positions.get(*offer as usize)?)?;
                    Pick::Option { offer, index: self.option(choices.offers[offer].site, aim, *ordinal)? }
                }
                (stored::Pick::Fallback, Some(Outlook { asking: Asking::Text { .. }, .. })) => Pick::Fallback,
                (
                    stored::Pick::Word(word),
                    Some(Outlook { asking: Asking::Entry { step: Some(step), .. } | Asking::Text { step }, .. }),
                ) => {
                    let Some(&Pick::Option { offer, index }) = choices.path.first() else { return None };
                    let option = &self.program.options_at(choices.offers[offer].site).options[index];
                    Pick::Word(some(self.value(&option.fills[*step].ty, word)?)?)
                }
                _ => return None,
            };
            choices.path.push(pick);
            ahead = Some(outlook(self.program, self.state, actor, choices)?);
        }
        let expected =
            expected.map_or(Some(None), |deed| self.deed(deed, true).filter(|words| !words.has_gaps).map(Some))?;
        let found = ahead?.sentence;
        let found: Option<Sentence> = found.as_ref().map(|sentence| sentence.borrow());
        (found == expected.as_ref().map(|words| words.sentence())).then_some(())
    }

    /// The position of an option, given what it plans and how many like it come before.
    fn option(&mut self, site: Site, aim: &str, ordinal: u32) -> Option<usize> {
        let goal = match aim {
            "nothing" => Goal::Nothing,
            "perform" => Goal::Perform,
            verb => Goal::Verb(self.value(&Type::Verb, verb)?),
        };
        let alike = site.options(self.world).iter().enumerate().filter(|(_, option)| Goal::of(option) == goal);
        alike.map(|(index, _)| index).nth(ordinal as usize)
    }

    pub(super) fn offer(&mut self, actor: Raw, saved: &stored::Offer) -> Option<Offer> {
        let names = self.names;
        let (site, verb) = match &saved.site {
            stored::Site::Role { verb, role } => {
                let verb = names.verbs.find(verb)?;
                let index = names.verb_parts.get(&verb)?.roles.find(role)? as usize;
                (Site::Role { verb: VerbId(verb as u32), index }, Some(verb))
            }
            stored::Site::Replies(verb) => {
                names.verbs.find(verb).map(|verb| (Site::Replies { verb: VerbId(verb as u32) }, Some(verb)))?
            }
            stored::Site::Initiative(name) => {
                (Site::Initiative { index: names.initiatives.find(name)? as usize }, None)
            }
        };
        let event = if verb.is_some() { self.known_event(&saved.event)? } else { NONE };
        let is_its_own = self.state.facts.history.event(event).map(|record| record.verb) == verb;
        self.report.require(is_its_own, "a role in it is for another verb than its event's")?;
        let (teller, cause) = (self.actor_if_any(saved.teller.as_ref()), self.page_if_any(saved.cause));
        let mut offer =
            Offer { site, event, teller, cause, lets: Vec::new(), minute: self.saved.minute.saturating_sub(saved.age) };
        self.report.check().ok()?;
        self.lets(actor, &mut offer, &saved.lets);
        Some(offer)
    }

    /// A `let` that the save lacks, or that has another type now, is worked out afresh.
    fn lets(&mut self, actor: Raw, offer: &mut Offer, saved: &[(stored::Name, stored::Value)]) {
        let body = self.program.options_at(offer.site);
        let statements = match offer.site {
            Site::Role { verb, index } => &self.world.verbs[verb.index()].roles[index].statements[..],
            Site::Initiative { index } => &self.world.initiatives[index].statements[..],
            Site::Replies { .. } => &[],
        };
        let positions = (0..statements.len()).filter(|&at| matches!(statements[at].effect, Effect::Let(..)));
        let saved: Map<&str, &str> = saved.iter().map(|(name, value)| (&**name, &**value)).collect();
        let names = distinct(body.lets.iter().map(|binding| &binding.name));
        for ((binding, name), position) in body.lets.iter().zip(names).zip(positions) {
            let value = saved.get(&*name).and_then(|value| self.value(&binding.ty, value)).unwrap_or_else(|| {
                // One budget covers them all, however many offers there are.
                let (dice, state) = (self.state.facts.dice.clone(), &mut *self.state);
                offer.enter(state, actor);
                if state.spend(body.steps) {
                    body.statements.run_one(position, state);
                }
                state.facts.dice = dice;
                let value = state.machine.registers[register::LOCALS + offer.lets.len() as u8];
                if state.machine.runaway.is_none() { state.keep(&binding.ty, value) } else { NONE }
            });
            offer.lets.push(value);
        }
    }
}
