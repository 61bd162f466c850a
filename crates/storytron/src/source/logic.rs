//! Conditions, built as a person would write them. No simplification changes a value, a `none` or a random draw.

use super::{Expr, Form};
use crate::sappho::Type;

/// Each comparison, with its negation and its mirror image.
const COMPARISONS: [(&str, &str, Option<&str>); 8] = [
    ("==", "!=", Some("==")),
    ("!=", "==", Some("!=")),
    (">", "<=", Some("<")),
    ("<", ">=", Some(">")),
    (">=", "<", Some("<=")),
    ("<=", ">", Some(">=")),
    ("in", "not in", None),
    ("not in", "in", None),
];

fn comparison(operator: &str) -> Option<(&'static str, &'static str, Option<&'static str>)> {
    COMPARISONS.into_iter().find(|row| row.0 == operator)
}

impl Expr {
    pub(crate) fn boolean(value: bool) -> Self {
        Self::name(if value { "true" } else { "false" }, Type::Boolean)
    }

    pub(crate) fn truth(&self) -> Option<bool> {
        [true, false].into_iter().find(|value| self.is_name(if *value { "true" } else { "false" }))
    }

    /// A comparison, with whichever side it is about on the left.
    pub(crate) fn compare(self, operator: &'static str, other: Self) -> Self {
        let left = if other.is_untyped() { self.typed() } else { self };
        let mirrored =
            comparison(operator).filter(|_| !left.draws && !other.draws && other.salience() > left.salience());
        match mirrored {
            Some((_, _, Some(mirror))) => Self::new(Form::Infix(mirror), Type::Boolean, vec![other, left]),
            _ => Self::new(Form::Infix(operator), Type::Boolean, vec![left, other]),
        }
    }

    pub(crate) fn equals(self, other: Self) -> Self {
        self.compare("==", other)
    }

    pub(crate) fn differs(self, other: Self) -> Self {
        self.compare("!=", other)
    }

    fn salience(&self) -> u8 {
        match &self.form {
            Form::Number(_) | Form::Word(..) => 0,
            Form::Name(name) if name == "protagonist" || name == "viewer" => 1,
            Form::Name(name) if name == "me" => 3,
            Form::Local(_) => 4,
            Form::Member(_) | Form::Socket(_) if self.args.len() == 1 && self.args[0].is_event_local() => 5,
            _ => 2,
        }
    }

    fn is_event_local(&self) -> bool {
        self.ty == Type::EVENT && matches!(self.form, Form::Local(_))
    }

    pub(crate) fn exists(self) -> Self {
        Self { fallible: false, ..Self::new(Form::Prefix("exists "), Type::Boolean, vec![self]) }
    }

    pub(crate) fn negated(mut self) -> Self {
        if let Some(value) = self.truth() {
            return Self::boolean(!value).noted(self.notes);
        }
        match self.form {
            Form::Prefix("not ") => self.args.remove(0).noted(self.notes),
            Form::Infix(operator) if let Some((_, opposite, _)) = comparison(operator) => {
                Self { form: Form::Infix(opposite), ..self }
            }
            Form::Infix(operator) if self.args.iter().all(Self::negates_plainly) && dual(operator).is_some() => {
                let form = Form::Infix(dual(operator).unwrap_or(operator));
                Self { form, args: self.args.into_iter().map(Self::negated).collect(), ..self }
            }
            _ => Self::new(Form::Prefix("not "), Type::Boolean, vec![self]),
        }
    }

    fn negates_plainly(&self) -> bool {
        match self.form {
            Form::Infix(operator) if dual(operator).is_some() => self.args.iter().all(Self::negates_plainly),
            Form::Infix(operator) => comparison(operator).is_some(),
            _ => self.truth().is_some(),
        }
    }

    pub(crate) fn all(conditions: impl IntoIterator<Item = Self>) -> Self {
        Self::chain("and", true, conditions)
    }

    pub(crate) fn any(conditions: impl IntoIterator<Item = Self>) -> Self {
        Self::chain("or", false, conditions)
    }

    fn chain(operator: &'static str, neutral: bool, conditions: impl IntoIterator<Item = Self>) -> Self {
        let (mut operands, mut notes) = (Vec::<Self>::new(), Vec::new());
        for mut condition in conditions {
            if condition.form == Form::Infix(operator) {
                let first = condition.args.remove(0).noted(condition.notes);
                operands.extend([first].into_iter().chain(condition.args));
            } else if condition.truth() == Some(neutral) {
                notes.extend(condition.notes);
            } else if condition.truth().is_some() && operands.is_empty() {
                return condition.noted(notes);
            } else {
                operands.push(condition);
            }
        }
        match operands.len() {
            0 => Self::boolean(neutral),
            1 => operands.remove(0),
            _ => Self::new(Form::Infix(operator), Type::Boolean, operands),
        }
        .noted(notes)
    }

    /// The conditions that must all hold for this one to hold.
    pub(crate) fn conjuncts(&self) -> &[Self] {
        if self.form == Form::Infix("and") { &self.args } else { std::slice::from_ref(self) }
    }

    /// The only words that `leaf` can be when this holds, if the condition says so. With them comes whether it says
    /// nothing else.
    pub(crate) fn confines(&self, leaf: &Self) -> Option<(Vec<&Self>, bool)> {
        match (&self.form, &self.args[..]) {
            (Form::Infix("=="), [left, right]) if left.same(leaf) && right.word().is_some() => {
                Some((vec![right], true))
            }
            (Form::Infix("in"), [left, list])
                if left.same(leaf) && list.args.iter().all(|word| word.word().is_some()) =>
            {
                Some((list.args.iter().collect(), true))
            }
            (Form::Infix("and"), parts) => parts.iter().find_map(|part| Some((part.confines(leaf)?.0, false))),
            (Form::Infix("or"), parts) => parts.iter().try_fold((vec![], true), |(mut words, exact), part| {
                let (more, also_exact) = part.confines(leaf)?;
                words.extend(more);
                Some((words, exact && also_exact))
            }),
            _ => None,
        }
    }
}

/// The operator that joins negated operands to the opposite effect.
fn dual(operator: &str) -> Option<&'static str> {
    match operator {
        "and" => Some("or"),
        "or" => Some("and"),
        "otherwise" => Some("otherwise"),
        _ => None,
    }
}
