//! Following plans until they are performed or given up.

use std::collections::BTreeMap;

use dramaturg_engine::tooling::{FATE, NO_PLAN, Note, Probe, Raw, Stay};
use dramaturg_world::{Place, Property, Type};

use super::absence::hindrance;
use super::circumstances::routine_title;
use super::events::{name, predicate, word};
use super::{Delay, Outcome, PlanHistory};
use crate::prose::counted;

const MOST_DELAYS: usize = 8;

struct Followed {
    actor: Raw,
    verb: Raw,
    words: Vec<Raw>,
    made: u32,
    due: u32,
    sentence: String,
    delays: Vec<Delay>,
    outcome: Option<Outcome>,
    /// Whether it has left its actor's list to be performed.
    under_way: bool,
}

#[derive(Default)]
pub(super) struct Plans {
    /// By serial number.
    followed: BTreeMap<u32, Followed>,
    /// When the scripts last ran that could have cancelled a plan.
    last_scripts: u32,
}

impl Plans {
    /// Starts to follow a plan that has just been made, or is about to be performed.
    pub(super) fn follow(&mut self, serial: u32, probe: &Probe) {
        let found =
            probe.actors().find_map(|actor| Some((actor, probe.plans(actor).find(|plan| plan.serial == serial)?)));
        if let Some((actor, plan)) = found {
            self.add(serial, actor, (plan.verb, plan.words), plan.due, probe);
        }
    }

    /// Follows a scene's reply, which is performed without ever waiting in a list.
    pub(super) fn follow_reply(&mut self, serial: u32, actor: Raw, verb: Raw, probe: &Probe) {
        self.add(serial, actor, (verb, &[]), probe.now(), probe);
    }

    fn add(&mut self, serial: u32, actor: Raw, (verb, words): (Raw, &[Raw]), due: u32, probe: &Probe) {
        self.followed.entry(serial).or_insert_with(|| Followed {
            actor,
            verb,
            words: words.to_vec(),
            made: probe.now(),
            due,
            sentence: predicate(probe, verb, words),
            delays: Vec::new(),
            outcome: None,
            under_way: false,
        });
    }

    /// Follows no more than the `most` newest plans.
    pub(super) fn keep_newest(&mut self, most: usize) {
        while self.followed.len() > most {
            self.followed.pop_first();
        }
    }

    /// Every plan that is followed, oldest first.
    pub(super) fn histories(&self, probe: &Probe) -> Vec<PlanHistory> {
        self.followed.keys().filter_map(|&serial| self.history(serial, probe)).collect()
    }

    /// Starts to follow those of an actor's plans that were made after the one numbered `newest`.
    pub(super) fn follow_since(&mut self, newest: u32, actor: Raw, probe: &Probe) {
        for plan in probe.plans(actor).filter(|plan| plan.serial > newest) {
            self.add(plan.serial, actor, (plan.verb, plan.words), plan.due, probe);
        }
    }

    pub(super) fn are_all_settled(&self) -> bool {
        self.followed.values().all(|plan| plan.outcome.is_some())
    }

    pub(super) fn sentence(&self, serial: u32) -> Option<&str> {
        Some(&self.followed.get(&serial)?.sentence)
    }

    pub(super) fn note(&mut self, note: Note, probe: &Probe) {
        let serial = match note {
            Note::Happened { plan, .. } | Note::Attempts { plan, .. } | Note::Prevented { plan, .. } => plan,
            Note::Waits { plan, .. } | Note::Dropped { plan, .. } => plan,
            _ => NO_PLAN,
        };
        let minute = probe.now();
        if let Some(plan) = self.followed.get_mut(&serial) {
            match note {
                Note::Happened { page, .. } => {
                    plan.outcome = probe.page_number(page).map(|page| Outcome::Performed { page, minute })
                }
                Note::Prevented { blocker, .. } => {
                    plan.outcome = Some(Outcome::Prevented { by: name(probe, blocker), minute })
                }
                Note::Dropped { reason, .. } => {
                    plan.outcome = Some(Outcome::Dropped { reason: plan.describe(reason, probe), minute })
                }
                Note::Waits { reason: Stay::NotDue { .. }, .. } => {}
                Note::Waits { reason, .. } => plan.delay(plan.describe(reason, probe), minute),
                _ => plan.under_way = true,
            }
        }
        if matches!(note, Note::Happened { .. } | Note::Attempts { .. } | Note::Reacts { .. } | Note::Idles { .. }) {
            self.notice_cancellations(probe);
            self.last_scripts = minute;
        }
        if let Note::Happened { page, .. } = note {
            self.notice_rivals(page, probe);
        }
    }

    /// `cancel` gives no note, but the plan is gone.
    pub(super) fn notice_cancellations(&mut self, probe: &Probe) {
        for (&serial, plan) in self.followed.iter_mut().filter(|(_, plan)| plan.outcome.is_none() && !plan.under_way) {
            if probe.plans(plan.actor).all(|each| each.serial != serial) {
                plan.outcome =
                    Some(Outcome::Dropped { reason: "a script cancelled it".to_owned(), minute: self.last_scripts });
            }
        }
    }

    /// Nor is there a note for a plan that the actor's turn did not get as far as.
    fn notice_rivals(&mut self, page: Raw, probe: &Probe) {
        let Some(subject) = probe.event(page).map(|event| event.subject).filter(|&subject| subject != FATE) else {
            return;
        };
        let minute = probe.now();
        for plan in self
            .followed
            .values_mut()
            .filter(|plan| plan.outcome.is_none() && plan.actor == subject && plan.due <= minute)
        {
            if plan.made < minute && plan.delays.last().is_none_or(|delay| delay.to < minute) {
                plan.delay(format!("{} did something else first", name(probe, subject)), minute);
            }
        }
    }

    pub(super) fn history(&self, serial: u32, probe: &Probe) -> Option<PlanHistory> {
        let (plan, minute) = (self.followed.get(&serial)?, probe.now());
        let waiting = || {
            let reason = match plan.delays.last() {
                _ if plan.under_way => "a player was being asked whether to prevent it".to_owned(),
                _ if plan.due > minute => "it was not yet due".to_owned(),
                Some(delay) if delay.to + 1 >= minute => delay.reason.clone(),
                _ => hindrance(probe, plan.actor, minute)
                    .unwrap_or_else(|| format!("{}'s turn had not come", name(probe, plan.actor))),
            };
            Outcome::Waiting { reason, minute }
        };
        Some(PlanHistory {
            actor: name(probe, plan.actor),
            sentence: plan.sentence.clone(),
            made: plan.made,
            due: plan.due,
            delays: plan.delays.clone(),
            outcome: plan.outcome.clone().unwrap_or_else(waiting),
        })
    }
}

impl Followed {
    fn delay(&mut self, reason: String, minute: u32) {
        match self.delays.last_mut() {
            Some(last) if last.reason == reason => last.to = minute,
            _ => {
                self.delays.truncate(MOST_DELAYS - 1);
                self.delays.push(Delay { from: minute, to: minute, reason });
            }
        }
    }

    fn describe(&self, stay: Stay, probe: &Probe) -> String {
        let (verb, who) = (&probe.world().verbs[self.verb as usize], name(probe, self.actor));
        let in_socket = |socket: u8| word(probe, &verb.sockets[socket as usize].ty, self.words[socket as usize]);
        let stage_of =
            |actor| probe.plain(&Type::Stage, probe.read(&Place::Property(Property::ActorLocation), &[actor]));
        match stay {
            Stay::NotDue { due } => format!("it was not due until minute {due}"),
            Stay::Missing { socket } if verb.sockets[socket as usize].ty == Type::Actor => {
                let sought = stage_of(self.words[socket as usize]);
                format!(
                    "{} had to be present, but was at {sought} while {who} was at {}",
                    in_socket(socket),
                    stage_of(self.actor)
                )
            }
            Stay::Missing { socket } => format!("{} had to be present, and was not", in_socket(socket)),
            Stay::InTheWay { socket } => format!("{} had to be absent, and was there", in_socket(socket)),
            Stay::NotAlone { actor } => format!("it is done `alone`, and {} was there", name(probe, actor)),
            Stay::NoWitness => "it has to be `witnessed`, and nobody else was there".to_owned(),
            Stay::OnTheRoad => format!("{who} was in Nowhere"),
            Stay::Pinned => format!("{who} has `dont_move_me`"),
            Stay::DoorClosed => "the door was closed".to_owned(),
            Stay::Full => "the stage was full".to_owned(),
            Stay::TurnUsed => format!("{who} did something else first"),
            Stay::NoRoute => format!("{who} was there already, or there was no way there"),
            Stay::Expired => {
                format!("it `expires` {} after it is due", counted(verb.expires.unwrap_or(0).into(), "minute"))
            }
            Stay::Inactive { actor } => format!("{} was no longer active", name(probe, actor)),
            Stay::Aborted(spot) => format!("its `abort when` held ({})", probe.world().locate(spot)),
            Stay::Routine => match probe.routine(self.actor).map(|at| &probe.world().routines[at]) {
                Some(routine) => format!("{who} had to keep {}", routine_title(probe.world(), routine)),
                None => format!("{who} had to keep a routine"),
            },
            Stay::Attending { page } => {
                format!("page {} held {who}'s attention", probe.page_number(page).unwrap_or_default())
            }
            Stay::Replaced => "the player picked something else".to_owned(),
        }
    }
}
