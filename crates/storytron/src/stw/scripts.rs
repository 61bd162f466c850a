//! `<token>` elements to checked scripts, and the custom operators.

use super::dictionary::Version;
use super::values::{Value, label};
use super::{CustomOperator, Labels};
use crate::limits;
use crate::refusal::Result;
use crate::sappho::{Kind, Op, Operator, Operators, Sentence, Token, Type};
use crate::xml::Element;

/// What a token's meaning depends on, besides the world.
#[derive(Clone, Copy, Default)]
pub(super) struct Within<'a> {
    /// Those of the enclosing custom operator.
    pub parameters: &'a [(String, Type)],
    /// The socket whose text this is.
    pub socket: Option<(usize, Kind)>,
}

pub(super) struct Scripts<'a> {
    pub labels: &'a Labels,
    pub version: Version,
    operators: Operators,
    tokens: usize,
}

impl<'a> Scripts<'a> {
    pub(super) fn new(labels: &'a Labels, operators: Operators, version: Version) -> Self {
        Self { labels, version, operators, tokens: 0 }
    }

    /// Declares every custom operator first, since a body may call a later one.
    pub(super) fn custom_operators(&mut self, root: &Element) -> Result<Vec<CustomOperator>> {
        let mut declared = Vec::new();
        for element in root.list("customOperatorSet").iter().filter(|child| child.name == "customOperator") {
            let parameter = |parameter| Ok((label(parameter, limits::LABEL)?, declared_type(parameter)?));
            let parameters = element.all("parameter").map(parameter).collect::<Result<Vec<_>>>()?;
            limits::PARAMETERS.check(parameters.len(), element.at)?;
            let (label, result) = (label(element, limits::LABEL)?, declared_type(element)?);
            let types: Vec<Type> = parameters.iter().map(|(_, ty)| *ty).collect();
            self.operators.add(&label, Op::Custom(declared.len()), &types, result);
            declared.push((element, label, parameters, result));
            limits::CUSTOM_OPERATORS.check(declared.len(), element.at)?;
        }
        let define = |(element, label, parameters, result): (&Element, String, Vec<_>, Type)| {
            let within = Within { parameters: &parameters, socket: None };
            let body = self.rooted(element.required("body")?, "Returned value", result, within)?;
            Ok(CustomOperator { label, about: element.text_of("description"), parameters, body })
        };
        declared.into_iter().map(define).collect()
    }

    /// A consequence or an emotional reaction.
    pub(super) fn procedure(&mut self, script: &Element) -> Result<Token> {
        let mut token = self.token(script.required("token")?, Type::Procedure, Within::default())?;
        token.notes.splice(0..0, script.attribute("Notes").map(str::to_owned));
        Ok(token)
    }

    /// A script whose root only hands its argument to the engine. Gives that argument.
    pub(super) fn rooted(&mut self, script: &Element, root: &str, ty: Type, within: Within) -> Result<Token> {
        let element = script.required("token")?;
        if element.attribute("Label") != Some(root) {
            return Err(element.fault(format!("this script must start with `{root}`")));
        }
        let mut token = self.arguments(element, &[ty], within)?.remove(0);
        token.notes.splice(0..0, script.attribute("Notes").map(str::to_owned).into_iter().chain(notes(element)));
        Ok(token)
    }

    /// A fixed operator with these arguments, for what the file leaves to a default.
    pub(super) fn implied(&self, label: &str, args: Vec<Token>, at: usize) -> Token {
        let (op, ty) = Operators::fixed(label).unwrap_or((Op::Blank, Type::Text));
        Token::new(op, ty, args, at)
    }

    /// `ThisSubject`, `ThisDirObject` or `This…Actor`.
    pub(super) fn actor_in(&self, socket: usize, at: usize) -> Token {
        match socket {
            0 => self.implied("ThisSubject", vec![], at),
            _ => Token::new(Op::Socket(Sentence::This, socket), Type::ACTOR, vec![], at),
        }
    }

    fn token(&mut self, element: &Element, wanted: Type, within: Within) -> Result<Token> {
        self.tokens += 1;
        limits::TOKENS.check(self.tokens, element.at)?;
        let mut token = match self.upgraded_pronoun(element, within) {
            Some(token) => token,
            None => {
                let Operator { op, parameters, result } = self.operator(element, within)?;
                Token::new(op, result, self.arguments(element, &parameters, within)?, element.at)
            }
        };
        if token.ty != wanted {
            let (name, got, wanted) = (name(element), token.ty.label(), wanted.label());
            return Err(element.fault(format!("`{name}` is of type {got}, but its place needs {wanted}")));
        }
        token.notes.extend(notes(element));
        Ok(token)
    }

    fn arguments(&mut self, element: &Element, wanted: &[Type], within: Within) -> Result<Vec<Token>> {
        let (count, name) = (element.all("token").count(), name(element));
        if count != wanted.len() {
            let plural = if wanted.len() == 1 { "" } else { "s" };
            return Err(element.fault(format!("`{name}` takes {} argument{plural}, but has {count}", wanted.len())));
        }
        element.all("token").zip(wanted).map(|(argument, ty)| self.token(argument, *ty, within)).collect()
    }

    fn operator(&self, element: &Element, within: Within) -> Result<Operator> {
        if element.attribute("Parameter") == Some("true") {
            let index = Value::attribute(element, "Arg")?.index(within.parameters.len(), "parameter")?;
            return Ok(Operator { op: Op::Parameter(index), parameters: vec![], result: within.parameters[index].1 });
        }
        let label = element.required_attribute("Label")?;
        let unknown = || element.fault(format!("there is no operator called `{label}`"));
        let mut operator = self.operators.get(label).ok_or_else(unknown)?.clone();
        if operator.op == Op::Constant {
            let text = element.attribute("Arg").unwrap_or("");
            operator.op = match operator.result {
                Type::Text => Op::Text(text.to_owned()),
                Type::Word(Kind::Verb) if text == "OK" && self.version == Version::WithOk => Op::Blank,
                Type::Word(kind) => Op::Word(Value::new(text, element).constant(self.labels, kind)?),
                _ => Op::Number(Value::new(text, element).number()?),
            };
        }
        Ok(operator)
    }

    /// Before 0.939, a pronoun in a socket's text had no argument, and spoke of the word in that socket.
    fn upgraded_pronoun(&self, element: &Element, within: Within) -> Option<Token> {
        let (index, kind) = within.socket.filter(|_| self.version <= Version::BarePronouns)?;
        let label = element.attribute("Label").filter(|_| element.child("token").is_none())?;
        ["NominativePronoun", "GenitivePronoun", "AccusativePronoun"].contains(&label).then(|| match kind {
            Kind::Actor => self.implied(label, vec![self.actor_in(index, element.at)], element.at),
            _ => self.implied("TheName", vec![], element.at),
        })
    }
}

fn name(token: &Element) -> &str {
    token.attribute("Label").unwrap_or("parameter")
}

fn notes(token: &Element) -> impl Iterator<Item = String> {
    token.all("Description").map(|note| note.text.clone())
}

fn declared_type(element: &Element) -> Result<Type> {
    let label = element.required_attribute("Type")?;
    Type::parse(label).ok_or_else(|| element.fault(format!("`{label}` is not a type")))
}
