//! Which words an `All…` loop is sure to list. It leaves out the stand-in at index 0, inactive actors, props out of
//! play and closed stages, so "all that are X" is plain X only where X can be none of these.

use indexmap::IndexSet;

use super::Situation;
use crate::limits;
use crate::refusal::Result;
use crate::sappho::{Kind, Needs, Op, Sentence, Token, Type};
use crate::stw::{INTERROGATIVE, Role, Storyworld};

/// The verbs whose subject is Fate, and whose sockets the schedule fills.
const ALARMS: [&str; 4] = ["ClockAlarm", "MeetingAlarm", "PropAlarm", "StageAlarm"];

/// Real worlds settle in a few rounds. One that has not by then is assumed to put a stand-in anywhere.
const MOST_ROUNDS: usize = 40;

pub(super) struct Listing {
    /// Whether any script names the quantifier "how much?".
    pub asks_how_much: bool,
    /// The words that are or may become unavailable; `None` stands for any of that kind.
    unavailable: IndexSet<(Kind, Option<usize>)>,
    /// The sockets, by verb and index, that may hold a stand-in.
    stand_ins: IndexSet<(usize, usize)>,
    /// The same sockets by index and kind, for an event whose verb is not known.
    stand_in_slots: IndexSet<(usize, Kind)>,
    settled: bool,
}

impl Listing {
    pub(super) fn new(world: &Storyworld, needs: &[Needs]) -> Result<Self> {
        let mut listing = Self {
            asks_how_much: false,
            unavailable: IndexSet::new(),
            stand_ins: IndexSet::new(),
            stand_in_slots: IndexSet::new(),
            settled: true,
        };
        listing.find_unavailable(world);
        for (verb, label) in world.labels.of(Kind::Verb).iter().enumerate() {
            let filled = match label.as_str() {
                _ if verb == 0 || ALARMS.contains(&label.as_str()) => {
                    world.verbs[verb].sockets.keys().copied().collect()
                }
                "penultimate verb" => vec![0],
                "depart for" => vec![3],
                _ => vec![],
            };
            filled.into_iter().for_each(|index| listing.add(world, verb, index));
        }
        let markers = Needs::PERMITS_FATE | Needs::FATES_ROLE;
        let is_open = |role: &Role| role.condition.as_ref().is_some_and(|test| Needs::of(test, needs).any(markers));
        let open_to_fate = world.roles.iter().filter(|(_, role)| is_open(role)).map(|(index, _)| *index).collect();
        for _ in 0..MOST_ROUNDS {
            let known = listing.stand_ins.len();
            listing.spread(world, &open_to_fate)?;
            if listing.stand_ins.len() == known {
                return Ok(listing);
            }
        }
        Ok(Self { settled: false, ..listing })
    }

    fn find_unavailable(&mut self, world: &Storyworld) {
        let flags: [(Kind, Vec<bool>); 3] = [
            (Kind::Actor, world.actors.iter().map(|actor| actor.inactive).collect()),
            (Kind::Prop, world.props.iter().map(|prop| prop.out_of_play).collect()),
            (Kind::Stage, world.stages.iter().map(|stage| stage.closed).collect()),
        ];
        for (kind, flags) in flags {
            self.unavailable.extend((0..flags.len()).filter(|index| flags[*index]).map(|index| (kind, Some(index))));
        }
        world.each_script(&mut |script| {
            script.visit(&mut |token| {
                self.asks_how_much |= token.op == Op::Word(INTERROGATIVE) && token.ty == Type::Word(Kind::Quantifier);
            });
            if let ("SetActive" | "SetInPlay" | "SetDoorOpen", [target, value]) = (script.label(), &script.args[..])
                && let Type::Word(kind) = target.ty
                && value.label() != "true"
            {
                self.unavailable.insert((kind, if let Op::Word(index) = target.op { Some(index) } else { None }));
            }
        });
    }

    fn add(&mut self, world: &Storyworld, verb: usize, index: usize) {
        if let Some(socket) = world.verbs[verb].sockets.get(&index) {
            self.stand_ins.insert((verb, index));
            self.stand_in_slots.insert((index, socket.kind));
        }
    }

    /// Follows the stand-ins through every option once.
    fn spread(&mut self, world: &Storyworld, open_to_fate: &IndexSet<usize>) -> Result<()> {
        let mut visited = 0;
        for (verb, role) in
            world.verbs.iter().enumerate().flat_map(|(i, verb)| verb.roles.iter().map(move |link| (i, link.1)))
        {
            let (fate_may_react, role) = (open_to_fate.contains(&role), &world.roles[&role]);
            for option in role.options.iter().map(|index| &world.options[index]) {
                visited += 2 + 2 * option.sockets.len();
                limits::EXPANSION.check(visited, option.acceptable.at)?;
                let planned = Some(option.verb);
                let situation = Situation { verb: Some(verb), planned, fate_may_react, ..Situation::default() };
                let open =
                    option.sockets.iter().filter(|socket| self.may_list_stand_in(world, &socket.acceptable, situation));
                let open: Vec<usize> = open.map(|socket| socket.index).chain(fate_may_react.then_some(0)).collect();
                open.into_iter().for_each(|index| self.add(world, option.verb, index));
            }
        }
        Ok(())
    }

    fn may_list_stand_in(&self, world: &Storyworld, group: &Token, situation: Situation) -> bool {
        match group.op {
            Op::All => false,
            Op::Group => group.args.iter().any(|word| self.may_be_stand_in(word, situation)),
            Op::Custom(index) => world.operators[index].body.op != Op::All,
            _ => true,
        }
    }

    fn may_be_stand_in(&self, word: &Token, situation: Situation) -> bool {
        let in_socket =
            |verb: Option<usize>, index| !self.settled || verb.is_none_or(|v| self.stand_ins.contains(&(v, index)));
        match (&word.op, word.ty) {
            (Op::Word(index), _) => *index == 0,
            (Op::Socket(Sentence::This, index), _) => in_socket(situation.verb, *index),
            (Op::Socket(Sentence::Chosen, index), _) => in_socket(situation.planned, *index),
            (Op::Socket(Sentence::Past, index), Type::Word(kind)) => {
                !self.settled || self.stand_in_slots.contains(&(*index, kind))
            }
            _ => match word.label() {
                "Protagonist" => false,
                "ReactingActor" => situation.fate_may_react,
                "ThisSubject" => in_socket(situation.verb, 0),
                "ThisVerb" => situation.verb.is_none_or(|verb| verb == 0),
                _ => true,
            },
        }
    }

    /// The member that says whether a word of this kind is available, if one ever is not.
    pub(super) fn flag(&self, kind: Kind) -> Option<&'static str> {
        let flag = match kind {
            Kind::Actor => "active",
            Kind::Prop => "in_play",
            _ => "door_open",
        };
        self.unavailable.iter().any(|(each, _)| *each == kind).then_some(flag)
    }

    pub(super) fn always_lists(&self, kind: Kind, index: usize) -> bool {
        let left_out = (kind.skips_first() && index == 0) || (kind, index) == (Kind::Quantifier, INTERROGATIVE);
        !left_out && !self.unavailable.contains(&(kind, None)) && !self.unavailable.contains(&(kind, Some(index)))
    }

    /// Whether a loop over its kind is sure to list whatever word this gives.
    pub(super) fn is_listed(&self, word: &Token, situation: Situation) -> bool {
        match (&word.op, word.ty) {
            (Op::Word(index), Type::Word(kind)) => self.always_lists(kind, *index),
            _ if word.label() == "Protagonist" => self.always_lists(Kind::Actor, 1),
            (_, Type::Word(Kind::Quantifier)) => !self.asks_how_much,
            (_, Type::Word(kind)) if kind.skips_first() => {
                self.flag(kind).is_none() && !self.may_be_stand_in(word, situation)
            }
            _ => true,
        }
    }
}
