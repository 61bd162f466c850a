//! The part of the save format that holds what is under way: an action, a decision, the place in the minute.

use serde::{Deserialize, Serialize};

use super::{Deed, Name, PageNumber, Plan, Value, is_default};

/// Options that wait for a decision.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::save) struct Offer {
    pub(in crate::save) site: Site,
    pub(in crate::save) event: Value,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(in crate::save) teller: Option<Name>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(in crate::save) cause: Option<PageNumber>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(in crate::save) lets: Vec<(Name, Value)>,
    /// Minutes since it was made.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(in crate::save) age: u32,
}

/// A role and the replies are those of the event's verb.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(in crate::save) enum Site {
    Role { verb: Name, role: Name },
    Replies(Name),
    Initiative(Name),
}

/// What is under way, whatever the rules.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::save) struct Flow {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(in crate::save) action: Option<Action>,
    /// The page that is being reacted to, and who is yet to, the next one last.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(in crate::save) reacting: Option<(PageNumber, Vec<Name>)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(in crate::save) tellings: Vec<Telling>,
    /// The pages that the host has recorded and nobody has reacted to, and the deeds that it has chosen.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(in crate::save) recorded: Vec<PageNumber>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(in crate::save) chosen: Vec<Plan>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(in crate::save) awaiting_reply: Option<PageNumber>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(in crate::save) decision: Option<(Name, Question)>,
    /// The state of the story's random stream before the decision's initiatives were looked at.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(in crate::save) dice_before: Option<u64>,
    /// The cause of what is brought about now.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(in crate::save) cause: Option<PageNumber>,
    /// Whether the host has yet to get the notice for the action, or else for the last page.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(in crate::save) unannounced: bool,
    pub(in crate::save) events_this_minute: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(in crate::save) minute_over: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(in crate::save) closing: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(in crate::save) over: bool,
    /// Why the story was stopped, if it ran away.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(in crate::save) failure: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::save) struct Telling {
    pub(in crate::save) event: Value,
    pub(in crate::save) hearer: Name,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(in crate::save) teller: Option<Name>,
    /// Of a plan made in reply.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(in crate::save) cause: Option<PageNumber>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::save) struct Action {
    pub(in crate::save) plan: Plan,
    pub(in crate::save) stage: Name,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(in crate::save) notified: Vec<Name>,
    pub(in crate::save) progress: Progress,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(in crate::save) enum Progress {
    /// So many of the notified have had their say.
    Pending(u32),
    Prevented {
        blocker: Name,
        reason: Value,
    },
    Cancelled,
    Committed,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(in crate::save) enum Question {
    Options { occasion: Occasion, offers: Vec<Offer>, picks: Vec<Pick> },
    Prevent { reason: Value, answer: Option<bool> },
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(in crate::save) enum Occasion {
    Reaction { hijacks: bool, urgent: bool },
    Initiative,
    OpenTurn,
    Reply,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(in crate::save) enum Pick {
    Wait,
    /// `aim` is `nothing`, `perform` or a `verb:NAME`, and `ordinal` how many of the offer's options
    /// with that aim come before it. `sentence` is what all her picks lead to.
    Option {
        offer: u32,
        aim: Value,
        ordinal: u32,
        sentence: Option<Deed>,
    },
    Word(Value),
    Fallback,
}

/// The rules, and their place in the minute.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(in crate::save) enum Schedule {
    Standard(Standard),
    Classic(Classic),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::save) struct Standard {
    pub(in crate::save) next: Step,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(in crate::save) agenda: Vec<Plan>,
    pub(in crate::save) last_activity: u32,
    /// The recurring plotpoints that have changed nothing since then.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(in crate::save) quiet_plotpoints: Vec<Name>,
    /// One that is under way, and whether it has changed anything yet.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(in crate::save) plotpoint: Option<(Name, bool)>,
    /// An actor, a stage, and the minute until which he keeps away from it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(in crate::save) shunned: Vec<(Name, Name, u32)>,
    /// The last actor whom the next step has seen to, if it goes through the cast and has begun.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(in crate::save) last_actor: Option<Name>,
    /// Each want that has been thought over in the present turn, after its actor.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(in crate::save) considered: Vec<(Name, Name)>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(in crate::save) travel_by_host: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(in crate::save) wishes: Vec<Wish>,
}

/// A departure that has been left to the host.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::save) struct Wish {
    pub(in crate::save) actor: Name,
    pub(in crate::save) from: Name,
    pub(in crate::save) to: Name,
    pub(in crate::save) goal: Name,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(in crate::save) cause: Option<PageNumber>,
    pub(in crate::save) minute: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(in crate::save) enum Step {
    Plotpoints,
    TimeAlarms,
    OpeningScene,
    FatesTurn,
    FatesPlans,
    Wants,
    Appointments,
    /// The first actor who has not had a turn, if there is one.
    Turn(Option<Name>),
    /// A player has answered so many menus of her open turn.
    Picked {
        actor: Name,
        menus: u8,
    },
    /// She has then started this verb, when there were so many pages.
    Acted {
        actor: Name,
        menus: u8,
        verb: Name,
        pages: u32,
    },
    Travel,
    Fulfilment,
    Meetings,
    Promises,
    PromiseNews,
    Scene,
    TheEnd,
    Curtain,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::save) struct Classic {
    #[serde(default, skip_serializing_if = "is_default")]
    pub(in crate::save) started: bool,
    /// Whose turn it is; how many of his plans he has passed over; whether any deed of his turn
    /// was physical, and whether the last was.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(in crate::save) pass: Option<(Name, u32, bool, bool)>,
    pub(in crate::save) idle: u64,
    pub(in crate::save) player_idle: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(in crate::save) subject_perceives: bool,
}
