//! Scores all the words of a `choose` at once, when they are few and the score is plain arithmetic.
//!
//! Picking the quantifier nearest to a value is the commonest case. The float operations are those
//! of the ordinary translation, in the same order, with a word in each lane of a vector.

use dramaturg_world::{Arithmetic, Expr, Local, Op, bnumber};

use super::{Builder, Operand, analysis};
use crate::raw::{Raw, float};
use crate::script::State;

/// Room for the quantifiers.
const LANES: usize = 12;

/// Past this a sum could overflow to `none`, which lanes do not look for.
const LARGEST_TERM: f32 = 1e30;

type Lanes = [f32; LANES];

pub(super) struct LaneScore {
    words: Box<[Raw]>,
    /// Each word's value. The spare lanes repeat the first.
    values: Lanes,
    steps: Vec<Step>,
}

enum Step {
    Abs,
    Negate,
    Clamp,
    Combine(Operation, Operand),
}

/// Of the lanes, and a term that is the same for every word.
#[derive(Clone, Copy)]
enum Operation {
    Subtract,
    SubtractFrom,
    BoundedSubtract,
    BoundedSubtractFrom,
}

/// Words and their scores, none of which is `none`.
pub(crate) struct Scores<'a> {
    words: &'a [Raw],
    lanes: Lanes,
}

impl Scores<'_> {
    /// The first word with the highest score.
    #[inline(always)]
    pub(crate) fn best(&self) -> Raw {
        let higher = |a: f32, b: f32| if b > a { b } else { a };
        let highest = self.lanes.into_iter().reduce(higher).unwrap_or_default();
        self.words[self.lanes.iter().position(|&score| score == highest).unwrap_or(0)]
    }

    pub(crate) fn each(&self) -> impl Iterator<Item = (Raw, f64)> {
        self.words.iter().copied().zip(self.lanes.map(f64::from))
    }
}

impl LaneScore {
    pub(super) fn len(&self) -> usize {
        self.words.len()
    }

    /// `None` if a term is `none` or huge. Nothing has been drawn, so the words can then be scored one by one.
    #[inline(always)]
    pub(super) fn scores(&self, state: &mut State) -> Option<Scores<'_>> {
        let mut lanes = self.values;
        for step in &self.steps {
            match step {
                Step::Abs => apply(&mut lanes, f32::abs),
                Step::Negate => apply(&mut lanes, |x| -x),
                Step::Clamp => apply(&mut lanes, bnumber::clamp),
                Step::Combine(operation, term) => {
                    let term = Some(float(term.get(state))).filter(|term| term.abs() < LARGEST_TERM)?;
                    match operation {
                        Operation::Subtract => apply(&mut lanes, |x| x - term),
                        Operation::SubtractFrom => apply(&mut lanes, |x| term - x),
                        Operation::BoundedSubtract => apply(&mut lanes, |x| bnumber::subtract(x, term)),
                        Operation::BoundedSubtractFrom => apply(&mut lanes, |x| bnumber::subtract(term, x)),
                    }
                }
            }
        }
        Some(Scores { words: &self.words, lanes })
    }
}

#[inline(always)]
fn apply(lanes: &mut Lanes, operation: impl Fn(f32) -> f32) {
    lanes.iter_mut().for_each(|lane| *lane = operation(*lane));
}

impl Builder<'_> {
    /// `None` unless the score is a chain of operations that starts from the word's value.
    pub(super) fn lane_score(&mut self, words: &[Raw], word: Local, score: &Expr) -> Option<LaneScore> {
        if !(1..=LANES).contains(&words.len()) || analysis::uses(score, word) != 1 || self.draws(score) {
            return None;
        }
        // The ordinary translation has paid for these nodes.
        let (nodes, mut steps) = (self.nodes, Vec::new());
        let is_chain = self.lane_steps(word, score, &mut steps).is_some();
        self.nodes = nodes;
        let values = std::array::from_fn(|at| bnumber::from_grade(*words.get(at).unwrap_or(&words[0]) as u32));
        is_chain.then(|| LaneScore { words: words.into(), values, steps })
    }

    fn lane_steps(&mut self, word: Local, expr: &Expr, steps: &mut Vec<Step>) -> Option<()> {
        let varies = |expr: &Expr| analysis::reads(expr, &|local| local == word);
        let (inner, step) = match expr {
            Expr::Let(local, parts) if !varies(&parts[0]) && analysis::uses(&parts[1], *local) == 1 => {
                let mut body = parts[1].clone();
                self.substitute(&mut body, &mut vec![(*local, parts[0].clone())]);
                return self.lane_steps(word, &body, steps);
            }
            Expr::Otherwise(parts) => (&parts[0], None),
            Expr::Apply(op, of) => match (op, &of[..]) {
                (Op::QuantifierValue, [Expr::Local(local)]) => return (*local == word).then_some(()),
                (Op::AsNumber, [inner]) if !self.layout.policy.numbers_are_wide => (inner, None),
                (Op::AsBNumber, [inner]) => (inner, Some(Step::Clamp)),
                (Op::Abs, [inner]) => (inner, Some(Step::Abs)),
                (Op::Negate, [inner]) => (inner, Some(Step::Negate)),
                (Op::Plain(Arithmetic::Subtract) | Op::Bounded(Arithmetic::Subtract), [left, right]) => {
                    let (inner, term, operation) = match (op, varies(left)) {
                        (Op::Plain(_), true) => (left, right, Operation::Subtract),
                        (Op::Plain(_), false) => (right, left, Operation::SubtractFrom),
                        (_, true) => (left, right, Operation::BoundedSubtract),
                        (_, false) => (right, left, Operation::BoundedSubtractFrom),
                    };
                    (inner, Some(Step::Combine(operation, self.expr(term))))
                }
                _ => return None,
            },
            _ => return None,
        };
        self.lane_steps(word, inner, steps)?;
        steps.extend(step);
        Some(())
    }
}
