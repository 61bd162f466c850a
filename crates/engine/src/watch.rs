//! What an observer is told as a story is worked out.

mod schemes;

pub use schemes::{ExpectedStep, FalseBelief, Outcome, Reasoning, StepFailure, WantChange};

use dramaturg_world::{Spot, Storyworld, VerbId, VerbOption};

use crate::raw::Raw;

/// The serial number of an action that nobody planned.
pub const NO_PLAN: u32 = u32::MAX;

/// Where options stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Site {
    Role { verb: VerbId, index: usize },
    Replies { verb: VerbId },
    Initiative { index: usize },
}

/// An option, by its site and its position there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OptionRef {
    pub site: Site,
    pub index: usize,
}

impl Site {
    pub fn options(self, world: &Storyworld) -> &[VerbOption] {
        match self {
            Self::Role { verb, index } => &world.verbs[verb.index()].roles[index].options,
            Self::Replies { verb } => &world.verbs[verb.index()].replies,
            Self::Initiative { index } => &world.initiatives[index].options,
        }
    }
}

impl OptionRef {
    pub fn get(self, world: &Storyworld) -> &VerbOption {
        &self.site.options(world)[self.index]
    }
}

/// `site` and `option` index `tooling::sites` and `tooling::options`. `plan` is a
/// serial number, or [`NO_PLAN`] for what Fate does on schedule and for `prevent`. A plan from `have`,
/// from the host, or (under the classic rules) from an alarm gets a number with no note.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Note {
    /// An action starts, and has changed nothing yet.
    Starts,
    /// The `when` of the block at this position held for an actor. Its statements come next.
    Notified {
        notice: Notice,
        actor: Raw,
        verb: Raw,
        block: usize,
    },
    /// An event has its page. Its `do` blocks come next.
    Happened {
        page: Raw,
        plan: u32,
    },
    /// An actor starts to look for a role. Fate does so only for a verb with a role for her.
    Reacts {
        event: Raw,
        actor: Raw,
    },
    /// An actor starts to look at the initiatives.
    Idles {
        actor: Raw,
    },
    /// The condition of a role or initiative gave `TRUE`, 0 or `NONE`.
    Tested {
        site: usize,
        actor: Raw,
        verdict: Raw,
    },
    /// The statements that followed `Notified`, `Happened` or the `Tested` of a role have run.
    Ran,
    /// No action, reaction or decision is under way, and the schedule goes on.
    Settled,
    /// One way of casting a scene failed. The probe has those who were cast so far as the words.
    Hindered {
        scene: Raw,
        hitch: Hitch,
    },
    /// The attempt to cast a scene is over.
    Cast {
        scene: Raw,
        ready: bool,
    },
    /// A role's options are skipped, as someone else has made a plan.
    Hijacked {
        site: usize,
        actor: Raw,
    },
    /// The options of a site that was set aside for a player or a scene come up. `event` is
    /// `NONE` for an initiative.
    Resumes {
        site: usize,
        actor: Raw,
        event: Raw,
    },
    /// An option comes up. `Weighed`, `Offered` or `Withdrawn` follows.
    Considers {
        option: usize,
    },
    /// An acceptable word for one of the option's `fills` scored a float, or `NONE`.
    Scored {
        option: usize,
        step: usize,
        word: Raw,
        score: Raw,
    },
    /// A word was put in, and the steps after it did or did not work out.
    Tried {
        option: usize,
        step: usize,
        word: Raw,
        failure: Option<Withdrawal>,
    },
    /// An `inclination` line of the option, or of the planned verb's `on` blocks, gave a float or
    /// `NONE`. Without an amount, its `when` did not hold.
    Term {
        option: usize,
        from_verb: bool,
        line: usize,
        amount: Option<Raw>,
    },
    /// The probe still has the option's sentence.
    Weighed {
        option: usize,
        inclination: f32,
    },
    /// The option was on a player's menu. Under the classic rules a random player may yet find it
    /// a dead end, and `Withdrawn` then comes as well.
    Offered {
        option: usize,
    },
    Withdrawn {
        option: usize,
        reason: Withdrawal,
    },
    /// The weighing or the menus are over. There is no plan for `option nothing`, and `verb` and
    /// `cause`, which are the plan's, are then `NONE`.
    Decided {
        actor: Raw,
        option: Option<usize>,
        plan: Option<u32>,
        verb: Raw,
        cause: Raw,
    },
    /// The rules planned a departure or an arrival.
    Travels {
        actor: Raw,
        plan: u32,
        motive: Motive,
    },
    /// In its actor's turn, a plan was passed over.
    Waits {
        actor: Raw,
        plan: u32,
        reason: Stay,
    },
    Dropped {
        actor: Raw,
        plan: u32,
        verb: Raw,
        reason: Stay,
    },
    /// An action's `before` or `during` blocks are about to run. It may come more than once.
    Attempts {
        actor: Raw,
        plan: u32,
    },
    /// An actor's `before` block has reached `prevent`. A player may yet decline.
    Objects {
        plan: u32,
        blocker: Raw,
    },
    Prevented {
        plan: u32,
        verb: Raw,
        blocker: Raw,
    },
    /// A want has come to apply to an actor, has been met, or has ceased to apply without that.
    /// `want` is its position among the world's wants.
    Wants {
        actor: Raw,
        want: Raw,
        change: WantChange,
    },
    /// An actor starts on a deed of her scheme, or sets out for it. The plan is due at once.
    Pursues {
        actor: Raw,
        want: Raw,
        plan: u32,
    },
    /// She gives up a step, whose deed is this sentence, and will not try it again for a while.
    StepFails {
        actor: Raw,
        want: Raw,
        deed: Raw,
        reason: StepFailure,
    },
    /// In this turn an actor does nothing but answer a page, which holds his attention.
    Attends {
        actor: Raw,
        page: Raw,
    },
    /// A statement did nothing, or a condition was not met, because of `none`. It comes before
    /// the next actor starts to react or to idle.
    MetNone {
        spot: Spot,
    },
    /// A replay is about to make one of the host's calls.
    Calls(HostCall),
    /// It has made it, or the call has failed.
    Called(HostCall),
}

/// What a recorded call does, as far as an observer needs to know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HostCall {
    Set,
    GivePlan,
    /// A deed, a departure or an arrival.
    Record,
    Act,
    Spawn,
    /// The positions of pages, and of whatever is on the heap, change with it.
    Forget,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Notice {
    Before,
    During,
    After,
}

/// Why a scene could not play. `part` is a position in its cast.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hitch {
    /// It has played, and is not due again.
    Played,
    /// An actor whom it names could not join. He may be `NONE`.
    Absent {
        part: usize,
        actor: Raw,
    },
    NoCandidate {
        part: usize,
    },
    Condition,
}

/// Why an option was withdrawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Withdrawal {
    /// Its `when` was false.
    Condition,
    /// Its `when`, a word, every score of a `choose` or an inclination was `none`.
    None(Spot),
    /// A `choose` found no acceptable word.
    NoWord(Spot),
    /// A word was Fate or an inactive actor.
    OutOfTheStory(Spot),
    Cooldown,
    /// The sentence of a `perform` was not complete, was negated, or was not the actor's own.
    NotPerformable,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Motive {
    Spying,
    Target,
    /// A plan is waiting for someone who is elsewhere.
    Seeking,
    Boredom,
    Routine,
    /// The arrival that ends a journey.
    Journey,
}

/// Why a plan waits, or was dropped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stay {
    NotDue {
        due: u32,
    },
    /// The word in this socket has to be present.
    Missing {
        socket: u8,
    },
    /// The word in this socket has to be absent.
    InTheWay {
        socket: u8,
    },
    NotAlone {
        actor: Raw,
    },
    NoWitness,
    /// The actor is in Nowhere.
    OnTheRoad,
    /// The actor has `dont_move_me`.
    Pinned,
    DoorClosed,
    Full,
    /// The actor has done something physical in this turn already.
    TurnUsed,
    NoRoute,
    Expired,
    Inactive {
        actor: Raw,
    },
    Aborted(Spot),
    /// A player picked something else.
    Replaced,
    /// A routine keeps the actor here.
    Routine,
    /// The actor is attending to this page.
    Attending {
        page: Raw,
    },
}
