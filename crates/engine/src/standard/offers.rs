//! What an actor under the host's control could do now, as whole sentences, and doing one of them.
//!
//! Listing and choosing run scripts, so the host does both on a copy. Each option has luck of its own,
//! which goes by the minute of the offer, so that it comes out the same when she picks it.

use dramaturg_world::{Nature, SystemVerb, Type, Verb, limits::SOCKETS};

use super::Standard;
use super::ways::Lister;
use crate::collections::Set;
use crate::cycle::{self, Drafter, Observer, Run, initiatives};
use crate::data::{Control, Error, Offer, Phase};
use crate::dice::Dice;
use crate::facts::Plan;
use crate::limits;
use crate::program::{FillCode, Filling, OptionCode, Target};
use crate::raw::{NONE, PROP_THING, Raw, some, wide};
use crate::script::{Selection, State};
use crate::watch::{Site, Stay};

/// The most sentences that one option is offered as, those with the most desirable words first.
const SENTENCES: usize = 12;
/// The same for one with several words to choose, whose sentences would swamp a menu.
const COMBINATIONS: usize = 4;

/// For each socket, the word that it must have, or `none`.
type Pins = [Raw; SOCKETS];

/// An actor, a prop or a stage that offers are wanted toward. A prop is given as a thing.
#[derive(Clone, Copy)]
pub(crate) struct Toward {
    pub(crate) is_stage: bool,
    pub(crate) value: Raw,
}

impl Toward {
    /// The first socket of a verb that could hold it, and the word that it would be there.
    fn place_in(self, verb: &Verb) -> Option<(usize, Raw)> {
        let is_prop = self.value & PROP_THING != 0;
        verb.sockets.iter().enumerate().find_map(|(at, socket)| match socket.ty {
            Type::Stage if self.is_stage => Some((at, self.value)),
            _ if self.is_stage => None,
            Type::Thing => Some((at, self.value)),
            Type::Actor if !is_prop => Some((at, self.value)),
            Type::Prop if is_prop => Some((at, self.value & !PROP_THING)),
            _ => None,
        })
    }

    /// The words that a deed needs in order to be toward it. `None` if it cannot be.
    fn pins(self, state: &State, verb: &Verb, source: &cycle::Offer) -> Option<Pins> {
        let (history, mut pins) = (&state.facts.history, [NONE; SOCKETS]);
        let is_answered = |actor: Raw| !self.is_stage && actor == self.value;
        let prompt = history.event(source.event);
        if verb.nature == Nature::Reply {
            return history.words_of(prompt?).iter().any(|&member| is_answered(member)).then_some(pins);
        }
        match self.place_in(verb) {
            Some((at, word)) => pins[at] = word,
            None => is_answered(some(source.teller).unwrap_or(prompt?.subject)).then_some(())?,
        }
        Some(pins)
    }
}

/// A search through one option's sentences.
struct Listing<'a> {
    cause: Raw,
    pins: Pins,
    room: usize,
    /// Gives whether it takes the sentence.
    take: &'a mut dyn FnMut(&mut Run<Standard, ()>, Plan) -> bool,
}

impl Lister for Listing<'_> {
    const REPEATS_LUCK: bool = true;

    fn score(&self, state: &mut State, fill: &FillCode, selection: &Selection, words: &mut Vec<(Raw, f64)>) {
        words.iter_mut().for_each(|(word, _)| *word = state.keep(&fill.ty, *word));
        if let Some(pin) = fill.socket.and_then(|at| some(self.pins[at as usize])) {
            words.retain(|&(word, _)| word == pin);
        }
        if words.len() > 1 {
            // A word that scores `none` is still hers to pick.
            words.iter_mut().for_each(|(word, score)| *score = wide(selection.score_of(state, *word)).max(f64::MIN));
        }
    }

    fn has_room(&self) -> bool {
        self.room > 0
    }

    fn take(&mut self, run: &mut Run<Standard, ()>, option: &OptionCode) -> Option<()> {
        run.state.finish_draft(option, false).ok()?;
        let (plan, registers) = (run.state.taken(option, self.cause).plan?, run.state.machine.registers);
        self.room -= usize::from((self.take)(run, plan));
        run.state.machine.registers = registers;
        Some(())
    }
}

impl Run<'_, Standard, ()> {
    /// Her replies, newest first, and then her initiatives.
    pub(crate) fn offers(&mut self, actor: Raw, toward: Option<Toward>) -> Result<Vec<Offer>, Error> {
        let (program, minute) = (self.program, self.state.facts.now);
        let (mut offers, mut deeds, mut labels) = (Vec::new(), Set::default(), Set::default());
        for source in self.sources(actor, minute)? {
            let pins_for = |state: &State, verb: Raw| {
                toward.map_or(Some([NONE; SOCKETS]), |toward| toward.pins(state, program.layout.verb(verb), &source))
            };
            let mut take = |run: &mut Run<Standard, ()>, mut plan: Plan| {
                let (deed, verb) = (plan.sentence().to_owned(), program.layout.verb(plan.verb));
                let fits = pins_for(run.state, plan.verb).is_some_and(|pins| fits(&pins, &plan));
                if !fits || run.stage_for_chosen(&mut plan).is_err() || !deeds.insert(deed.clone()) {
                    return false;
                }
                let (state, deed) = (&mut *run.state, deed.borrow());
                let label = state.label(deed);
                let label = state.caption(&label);
                let is_new = labels.insert((label.clone(), program.layout.shape(deed.verb).object_in(deed.words)));
                offers.extend(is_new.then(|| Offer {
                    label,
                    about: state.about(verb),
                    deed: state.deed_of(deed),
                    is_reply: !matches!(source.site, Site::Initiative { .. }),
                    cause: some(source.cause).map(|page| state.facts.history.number_of(page)),
                    minute,
                }));
                is_new
            };
            self.list_sentences(actor, minute, &source, pins_for, &mut take);
        }
        Ok(offers)
    }

    /// Lines up the deed of an offer, if she would still be offered it.
    pub(crate) fn choose_offer(&mut self, offer: &Offer) -> Result<(), Error> {
        self.check_room_for_a_deed()?;
        let (facts, now) = (&self.state.facts, self.state.facts.now);
        let actor = facts.find(&Type::Actor, offer.deed.subject.as_deref().unwrap_or_default())?;
        let (wanted, dice) = (facts.find(&Type::Verb, &offer.deed.verb)?, facts.dice.clone());
        let withdrawn = |why: &str| Error::OfferWithdrawn(format!("that is no longer on offer: {why}"));
        let is_fresh = now.checked_sub(offer.minute).is_some_and(|age| age <= limits::OFFER_MINUTES);
        is_fresh.then_some(()).ok_or_else(|| withdrawn("it was offered too long ago"))?;
        let verb = self.program.layout.verb(wanted);
        let mut pins = [NONE; SOCKETS];
        for ((pin, socket), word) in pins.iter_mut().zip(&verb.sockets).zip(&offer.deed.words) {
            // A lie has no page to be named by. It is told by its words, in the end.
            *pin = self.state.raw_from(&socket.ty, word).unwrap_or(NONE);
        }
        let as_offered = Plan::new(actor, wanted, &pins[..verb.sockets.len()], now, NONE);
        for source in self.sources(actor, offer.minute)? {
            let is_reply = !matches!(source.site, Site::Initiative { .. });
            let cause = some(source.cause).map(|page| self.state.facts.history.number_of(page));
            if is_reply != offer.is_reply || (is_reply && cause != offer.cause) {
                continue;
            }
            let mut found = None;
            let mut take = |run: &mut Run<Standard, ()>, plan: Plan| {
                found = found.or((run.state.deed_of(plan.sentence()) == offer.deed).then_some(plan));
                found.is_some()
            };
            self.list_sentences(actor, offer.minute, &source, |_, verb| (verb == wanted).then_some(pins), &mut take);
            let Some(plan) = found else { continue };
            self.stage_for_chosen(&mut { plan }).map_err(|stay| withdrawn(&self.hindrance(&plan, stay)))?;
            let replies = &mut self.flow.players.entry(actor).or_default().replies;
            replies.retain(|reply| (reply.site, reply.event) != (source.site, source.event));
            self.flow.chosen.push_back(Plan { due: now, serial: self.state.facts.plans.next_serial(), ..plan });
            self.state.facts.dice = dice;
            return Ok(());
        }
        let is_whole = as_offered.sentence().is_complete() && verb.nature != Nature::Reply;
        Err(match is_whole.then(|| self.stage_for_chosen(&mut { as_offered }).err()).flatten() {
            Some(stay) => withdrawn(&self.hindrance(&as_offered, stay)),
            None if offer.is_reply => withdrawn("it has been answered, or the time for that has passed"),
            None => withdrawn("its option's conditions do not hold"),
        })
    }

    fn sources(&mut self, actor: Raw, minute: u32) -> Result<Vec<cycle::Offer>, Error> {
        if self.flow.control(actor) != Control::Host {
            return Err(self.refusal(actor, "is not under the host's control; call `set_control` first"));
        } else if self.flow.over || self.flow.closing || !self.state.facts.cast.actor(actor).is_able() {
            return Ok(Vec::new());
        }
        let replies = self.flow.players.get(&actor).into_iter().flat_map(|player| &player.replies);
        let mut sources: Vec<_> = replies.filter(|reply| reply.still_waits(self.state, actor)).cloned().collect();
        self.state.facts.dice = luck(self.state, actor, minute, 0);
        sources.extend(initiatives::offers_as_of(minute, self.program, self.state, actor, &mut ()));
        Ok(sources)
    }

    fn list_sentences(
        &mut self,
        actor: Raw,
        minute: u32,
        source: &cycle::Offer,
        pins_for: impl Fn(&State, Raw) -> Option<Pins>,
        take: &mut dyn FnMut(&mut Run<Standard, ()>, Plan) -> bool,
    ) {
        for option in &self.program.options_at(source.site).options {
            let pins = match option.target {
                Target::Verb(verb) => pins_for(self.state, verb),
                Target::Perform(_) => Some([NONE; SOCKETS]),
                Target::Nothing => None,
            };
            let Some(pins) = pins.filter(|_| self.state.spend(option.steps)) else { continue };
            source.enter(self.state, actor);
            self.state.facts.dice = luck(self.state, actor, minute, option.number + 1);
            if self.state.is_open(option).is_ok() {
                self.state.start_draft(option);
                let is_open = |fill: &&FillCode| {
                    matches!(fill.how, Filling::Choose { .. }) && fill.socket.is_none_or(|at| pins[at as usize] == NONE)
                };
                let room = if option.fills.iter().filter(is_open).count() > 1 { COMBINATIONS } else { SENTENCES };
                self.fill_all(option, 0, &mut Listing { cause: source.cause, pins, room, take });
            }
        }
    }

    fn hindrance(&self, plan: &Plan, stay: Stay) -> String {
        let (facts, sockets) = (&self.state.facts, &self.program.layout.verb(plan.verb).sockets);
        let word = |at: u8| facts.identifier(&sockets[at as usize].ty, plan.words[at as usize]);
        let actor = |actor| facts.identifier(&Type::Actor, actor);
        match stay {
            Stay::Missing { socket } => format!("`{}` is not there", word(socket)),
            Stay::InTheWay { socket } => format!("`{}` is there", word(socket)),
            Stay::NotAlone { actor: other } => format!("`{}` is there", actor(other)),
            Stay::Inactive { actor: other } => format!("`{}` is inactive or unconscious", actor(other)),
            Stay::NoWitness => "nobody is there to see it".to_owned(),
            Stay::OnTheRoad => format!("`{}` is on the road", actor(plan.subject)),
            Stay::Pinned => format!("`{}` is pinned by `dont_move_me`", actor(plan.subject)),
            Stay::DoorClosed => "the door is closed".to_owned(),
            _ => "there is no way there".to_owned(),
        }
    }
}

impl<O: Observer> Run<'_, Standard, O> {
    /// Reactions that were under way when she chose it may have changed things.
    pub(super) fn perform_chosen(&mut self, mut plan: Plan) {
        match self.stage_for_chosen(&mut plan) {
            Ok(stage) if !self.flow.closing && !self.aborts(&plan, stage) => self.perform(&plan, stage),
            _ => self.announce(Phase::Cancelled, &plan, self.state.facts.cast.location(plan.subject), NONE),
        }
    }

    /// The stage on which a deed would be done now, however busy its subject is, or why it cannot be.
    fn stage_for_chosen(&mut self, plan: &mut Plan) -> Result<Raw, Stay> {
        let (facts, verb) = (&self.state.facts, self.program.layout.verb(plan.verb));
        let stage = facts.cast.location(plan.subject);
        if !facts.cast.actor(plan.subject).is_able() {
            return Err(Stay::Inactive { actor: plan.subject });
        } else if verb.nature == Nature::Reply {
            return Ok(stage);
        } else if let Some((_, actor)) =
            verb.sockets.iter().zip(plan.words).find(|(socket, word)| !facts.may_fill(&socket.ty, *word))
        {
            return Err(Stay::Inactive { actor });
        } else if verb.nature == Nature::System(SystemVerb::DepartFor) {
            self.way_out(plan)?;
        }
        self.conditions(plan, stage).map(|()| stage)
    }
}

fn fits(pins: &Pins, plan: &Plan) -> bool {
    pins.iter().zip(plan.words).all(|(&pin, word)| pin == NONE || pin == word)
}

fn luck(state: &State, actor: Raw, minute: u32, option: usize) -> Dice {
    Dice::for_occasion(!state.facts.seed ^ actor << 32 ^ option as u64, minute.into())
}
