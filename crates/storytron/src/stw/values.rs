//! The kinds of value that the format writes as text.

use super::Labels;
use crate::limits::Limit;
use crate::refusal::Result;
use crate::sappho::Kind;
use crate::xml::Element;

/// A piece of text, with the element to blame if it is not what it should be.
#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    text: &'a str,
    place: &'a Element,
}

impl<'a> Value<'a> {
    pub(super) fn new(text: &'a str, place: &'a Element) -> Self {
        Self { text, place }
    }

    pub(super) fn content(place: &'a Element) -> Self {
        Self { text: &place.text, place }
    }

    pub(super) fn child(parent: &'a Element, name: &str) -> Result<Self> {
        parent.required(name).map(Self::content)
    }

    pub(super) fn attribute(place: &'a Element, name: &str) -> Result<Self> {
        Ok(Self { text: place.required_attribute(name)?, place })
    }

    pub(super) fn bool(self) -> Result<bool> {
        if self.text.is_empty() {
            return Err(self.place.fault("this is empty, where `true` or `false` is needed"));
        }
        Ok(self.text.trim().eq_ignore_ascii_case("true"))
    }

    pub(super) fn int(self) -> Result<i32> {
        self.text.trim().parse().map_err(|_| self.place.fault(format!("`{}` is not a whole number", self.text)))
    }

    pub(super) fn number(self) -> Result<f32> {
        self.text.trim().parse().ok().filter(|number: &f32| number.is_finite()).ok_or_else(|| {
            self.place.fault(format!("`{}` is not a number", self.text)).help("write numbers like `-0.25` or `1.0E-4`")
        })
    }

    pub(super) fn bnumber(self) -> Result<f32> {
        let number = self.number()?;
        if number.abs() >= 1.0 {
            return Err(self.place.fault(format!("`{}` does not lie strictly between -1 and 1", self.text)));
        }
        Ok(number)
    }

    /// A position in a list of this length.
    pub(super) fn index(self, length: usize, what: &str) -> Result<usize> {
        let index = usize::try_from(self.int()?).ok().filter(|index| *index < length);
        index.ok_or_else(|| self.place.fault(format!("there is no {what} number {}", self.text)))
    }

    /// The word with this label. Of two, a reference takes the last.
    pub(super) fn word(self, labels: &Labels, kind: Kind) -> Result<usize> {
        labels.of(kind).iter().rposition(|label| label == self.text).ok_or_else(|| {
            self.place.fault(format!("there is no {} labelled `{}`", kind.keyword().replace('_', " "), self.text))
        })
    }

    /// The same for a script's constant, which takes the first of two, unless they are verbs.
    pub(super) fn constant(self, labels: &Labels, kind: Kind) -> Result<usize> {
        let first = labels.of(kind).iter().position(|label| label == self.text).filter(|_| kind != Kind::Verb);
        first.map_or_else(|| self.word(labels, kind), Ok)
    }

    pub(super) fn one_of<T: Copy>(self, choices: &[(&str, T)]) -> Result<T> {
        choices.iter().find(|(name, _)| *name == self.text).map(|(_, choice)| *choice).ok_or_else(|| {
            let names: Vec<&str> = choices.iter().map(|(name, _)| *name).collect();
            self.place.fault(format!("`{}` is not one of {}", self.text, names.join(", ")))
        })
    }
}

/// Reads a value that the file may leave out.
pub(super) fn optional<'a, T>(
    value: Result<Value<'a>>,
    default: T,
    read: impl Fn(Value<'a>) -> Result<T>,
) -> Result<T> {
    value.map_or(Ok(default), read)
}

pub(super) fn label(element: &Element, limit: Limit) -> Result<String> {
    let label = element.required_attribute("Label")?;
    limit.check(label.chars().count(), element.at)?;
    Ok(label.to_owned())
}
