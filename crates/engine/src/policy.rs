//! The few points on which the shared evaluator, Reaction Cycle and saves follow the schedule.

use dramaturg_world::{Nature, SystemVerb, Verb, bnumber};

/// What a schedule decides for the parts of the engine that all schedules share.
#[derive(Clone, Copy)]
pub(crate) struct Policy {
    /// Whether `choose` moves on to its next word when a later socket cannot be filled.
    pub(crate) goes_back_on_words: bool,
    /// Whether Fate and inactive actors may fill a socket.
    pub(crate) anyone_fills_sockets: bool,
    /// Whether a plan of Fate's hijacks an event.
    pub(crate) fate_hijacks: bool,
    pub(crate) fate_has_personality: bool,
    /// Whether `history` and `memories` leave out what is under the hood.
    pub(crate) hood_hides_history: bool,
    /// Whether every perception is a stored number, rather than following from the truth.
    pub(crate) stores_all_perceptions: bool,
    /// Whether a `number` has 64 bits, rather than 32.
    pub(crate) numbers_are_wide: bool,
    /// Whether moods shrink with the clock. If not, the schedule sees to them.
    pub(crate) moods_relax: bool,
    /// A mood after it is stirred by an amount, given the actor's `Cool_Volatile`.
    pub(crate) stir: fn(mood: f32, amount: f32, volatility: f32) -> f32,
    /// Whether props follow their carriers, and actors notice their surroundings, at every move.
    /// If not, the schedule sees to both.
    pub(crate) keeps_stages_current: bool,
    /// Whether a player reads of an event in her turn to react, rather than before its consequences.
    pub(crate) narrates_on_reaction: bool,
    /// Whether a menu previews a verb without a `choice` through its `text`.
    pub(crate) previews_through_text: bool,
    /// Whether gaps in a text are closed up, and `the {gift}` has one "the" when the gift's name starts with its own.
    pub(crate) tidies_text: bool,
    /// Whether the step that ends a minute never starts an event, a decision or a telling.
    pub(crate) minutes_end_quietly: bool,
    /// Whether a verb is the one that ends a journey.
    pub(crate) is_arrival: fn(&Verb) -> bool,
    /// Whether anyone may plan any verb, and leave words out.
    pub(crate) plans_are_loose: bool,
}

impl Policy {
    pub(crate) const STANDARD: Self = Self {
        goes_back_on_words: true,
        anyone_fills_sockets: false,
        fate_hijacks: false,
        fate_has_personality: false,
        hood_hides_history: true,
        stores_all_perceptions: false,
        numbers_are_wide: true,
        moods_relax: true,
        stir,
        keeps_stages_current: true,
        narrates_on_reaction: false,
        previews_through_text: false,
        tidies_text: true,
        minutes_end_quietly: false,
        is_arrival: |verb| verb.nature == Nature::System(SystemVerb::ArriveAt),
        plans_are_loose: false,
    };
}

/// A hothead overreacts, and the perfectly cool are not moved at all.
fn stir(mood: f32, amount: f32, volatility: f32) -> f32 {
    if volatility <= -bnumber::MAX {
        return mood;
    }
    bnumber::bound(bnumber::unbound(mood) + bnumber::unbound(amount) * (1.0 + volatility) / (1.0 - volatility))
}
