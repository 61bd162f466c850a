//! What evaluating an operation involves, besides giving its result.

use crate::{Collection, Detail, Expr, Op, Storyworld};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effects {
    pub draws: Draws,
    pub reads: Reads,
    /// Whether it takes a few steps and makes nothing, so that evaluating it in vain does no harm.
    pub is_quick: bool,
}

/// Whether an operation takes a number from the story's random stream.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Draws {
    Never,
    Always,
    /// It evaluates some verb's `worth` lines. [`Randomness`] knows whether any of them does.
    IfWorthDoes,
}

/// What a result depends on. Each takes in those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reads {
    /// Only its operands, and so the parts of an event or a sentence that never change.
    Operands,
    /// What the world declares.
    World,
    /// What may change as a story runs.
    Story,
}

impl Op {
    pub fn effects(&self) -> Effects {
        let quick = |reads| Effects { draws: Draws::Never, reads, is_quick: true };
        let slow = |reads| Effects { is_quick: false, ..quick(reads) };
        match self {
            Self::Plain(_)
            | Self::Bounded(_)
            | Self::Negate
            | Self::Abs
            | Self::Min
            | Self::Max
            | Self::Blend(_)
            | Self::Bound
            | Self::Unbound
            | Self::Unsigned
            | Self::AsNumber
            | Self::AsBNumber
            | Self::QuantifierValue
            | Self::Compare(..)
            | Self::OfEvent(_) => quick(Reads::Operands),
            Self::Detail(Detail::Happened | Detail::Inventor) => quick(Reads::Operands),
            Self::Weight => quick(Reads::World),
            // A lie gets its minute and stage only when it is first told.
            Self::Read(_) | Self::Detail(_) => quick(Reads::Story),

            Self::Remainder
            | Self::Power
            | Self::Floor
            | Self::QuantifierGrade
            | Self::Quantify
            | Self::Not
            | Self::Equal(_)
            | Self::In(_)
            | Self::List(_)
            | Self::Join
            | Self::PropAsThing
            | Self::PropsAsThings
            | Self::ThingAsActor
            | Self::ThingAsProp
            | Self::IsActor
            | Self::OfSentence(_)
            | Self::Negated
            | Self::SentenceOf
            | Self::Matches
            | Self::Keeps
            | Self::Breaks
            | Self::Pattern => slow(Reads::Operands),
            Self::IsKind(_)
            | Self::HasTag(_)
            | Self::Name(_)
            | Self::About(_)
            | Self::Accordance
            | Self::Hidden
            | Self::Exit
            | Self::Prepare
            | Self::Takes
            | Self::Importance => slow(Reads::World),
            Self::Collection(
                Collection::Cast
                | Collection::Stages
                | Collection::Verbs
                | Collection::Traits(_)
                | Collection::Words(_),
            ) => slow(Reads::World),
            Self::Collection(_)
            | Self::Esteem
            | Self::Distance
            | Self::Played
            | Self::KnowsEvent
            | Self::Source
            | Self::Wants(_)
            | Self::Served(_)
            | Self::Clock
            | Self::Protagonist
            | Self::Appointment
            | Self::Advances(_)
            | Self::Invent => slow(Reads::Story),

            Self::Random | Self::Chance => Effects { draws: Draws::Always, ..slow(Reads::Story) },
            Self::Worth => Effects { draws: Draws::IfWorthDoes, ..slow(Reads::Story) },
        }
    }
}

/// Which expressions of one world may draw a random number.
pub struct Randomness {
    functions: Vec<bool>,
    worth: bool,
}

impl Randomness {
    pub fn of(world: &Storyworld) -> Self {
        let unless_worth_does = Self::supposing(world, false);
        let lines = world.verbs.iter().flat_map(|verb| &verb.worth);
        let mut parts = lines.flat_map(|line| line.when.iter().chain([&line.amount]));
        if parts.any(|part| unless_worth_does.may_draw(part)) {
            Self::supposing(world, true)
        } else {
            unless_worth_does
        }
    }

    /// A function calls only earlier ones, so one pass in order settles them all.
    fn supposing(world: &Storyworld, worth: bool) -> Self {
        let mut known = Self { functions: Vec::new(), worth };
        world.functions.iter().for_each(|function| known.functions.push(known.may_draw(&function.body)));
        known
    }

    pub fn may_draw(&self, expr: &Expr) -> bool {
        let mut found = match expr {
            Expr::Apply(op, _) => match op.effects().draws {
                Draws::Never => false,
                Draws::Always => true,
                Draws::IfWorthDoes => self.worth,
            },
            Expr::Call(id, _) => self.functions[id.index()],
            _ => false,
        };
        expr.for_each_child(&mut |child| found = found || self.may_draw(child));
        found
    }
}
