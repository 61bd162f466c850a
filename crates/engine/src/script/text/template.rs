//! Translates a text with placeholders, and evaluates it to a line with its arguments.

use std::sync::Arc;

use dramaturg_wording::{Line, Part, Pattern, Phrase};
use dramaturg_world::{Expr, Piece, Template, Type};

use super::Reader;
use crate::limits;
use crate::script::{Builder, Operand, State};

/// The arguments that a translation's placeholder is compared with, in search of the same one.
const COMPARED: usize = 200;

/// Dearer than an argument is, so that the step budget also bounds the memory that one text takes.
const ARGUMENT_STEPS: usize = 30;

pub(crate) struct TemplateCode {
    line: Arc<Line>,
    arguments: Vec<Argument>,
}

struct Argument {
    code: ArgumentCode,
    /// The sockets that it reads, one bit for each.
    sockets: u16,
    steps: usize,
}

enum ArgumentCode {
    Value(Type, Operand),
    Test(Operand),
    /// A quantifier beside a trait: "very honest".
    Graded {
        grade: Operand,
        of: Operand,
    },
    /// A `{for}`: its list, the register of its name, and the arguments of each round.
    Rounds(Operand, u8, Vec<Argument>),
}

/// What an argument is worked out from.
#[derive(Clone, PartialEq)]
enum Source<'a> {
    Value(Type, &'a Expr),
    Test(&'a Expr),
    Graded(&'a Expr, &'a Expr),
}

/// The arguments of one text or one `{for}`, as they are found.
struct Gathered<'a, 'b> {
    arguments: Vec<Argument>,
    /// Those that a translation can share, each with whether the present one has.
    shared: Vec<(Source<'a>, usize, bool)>,
    is_translation: bool,
    translate: fn(&mut Builder<'b>, &Expr) -> Operand,
}

impl TemplateCode {
    pub(crate) fn phrase(&self, state: &mut State, reader: Reader) -> Phrase {
        let mut values = vec![None; self.arguments.len()];
        state.spend(ARGUMENT_STEPS * values.len());
        fill(&self.line.original, &self.arguments, &mut values, state, reader);
        if !self.line.translations.is_empty() && values.contains(&None) {
            state.for_translations(|state| {
                for (_, pattern, _) in &self.line.translations {
                    fill(pattern, &self.arguments, &mut values, state, reader);
                }
            });
        }
        Phrase::line(&self.line, values.into_iter().map(Option::unwrap_or_default).collect())
    }
}

/// Evaluates, in order, the arguments that a pattern comes to and that are not known yet.
fn fill(pattern: &Pattern, arguments: &[Argument], values: &mut [Option<Phrase>], state: &mut State, reader: Reader) {
    for part in &pattern.0 {
        if let &Part::Value(at, ..)
        | &Part::If(at, ..)
        | &Part::Select(at, _)
        | &Part::Speech(at, _)
        | &Part::For(at, _) = part
            && values[at].is_none()
        {
            values[at] = Some(arguments[at].evaluate(part, state, reader));
        }
        match part {
            Part::Literal(words) => _ = state.spend(1 + words.len() / 8),
            Part::Agreement { plural, singular } => _ = state.spend(1 + (plural.len() + singular.len()) / 8),
            Part::If(at, then, otherwise) => {
                if let Some(Phrase::Bool(holds)) = values[*at] {
                    fill(if holds { then } else { otherwise }, arguments, values, state, reader);
                }
            }
            // Which form fits is for each language to say.
            Part::Select(_, forms) => forms.iter().for_each(|(_, form)| fill(form, arguments, values, state, reader)),
            Part::Speech(_, words) | Part::Emphasis { words, .. } => fill(words, arguments, values, state, reader),
            Part::Value(..) | Part::For(..) => {}
        }
    }
}

impl Argument {
    fn evaluate(&self, part: &Part, state: &mut State, reader: Reader) -> Phrase {
        match (&self.code, part) {
            _ if !state.spend(self.steps) => Phrase::Nothing,
            _ if self.sockets & reader.unchosen != 0 => Phrase::Blank,
            (ArgumentCode::Value(Type::Text, text), _) => state.printed_text(text).unwrap_or_else(|| reader.gap()),
            (ArgumentCode::Value(ty, value), _) => {
                let value = value.get(state);
                state.phrase(reader, ty, value)
            }
            (ArgumentCode::Test(test), _) => Phrase::Bool(test.holds(state)),
            (ArgumentCode::Graded { grade, of }, _) => {
                let (grade, of) = (grade.get(state), of.get(state));
                state.graded(reader, grade, of)
            }
            (ArgumentCode::Rounds(list, register, arguments), Part::For(_, body)) => {
                let list = list.get(state);
                let members = state.list(list).unwrap_or_default().to_vec();
                let round = |member| {
                    let mut values = vec![None; arguments.len()];
                    state.machine.registers[*register] = member;
                    state
                        .spend(ARGUMENT_STEPS * (4 + values.len()))
                        .then(|| fill(body, arguments, &mut values, state, reader))?;
                    Some(values.into_iter().map(Option::unwrap_or_default).collect())
                };
                Phrase::Rounds(members.into_iter().map_while(round).collect())
            }
            (ArgumentCode::Rounds(..), _) => Phrase::Nothing,
        }
    }
}

impl State {
    /// Evaluates what only translations read. They have steps of their own, and can never stop the story.
    fn for_translations(&mut self, scripts: impl FnOnce(&mut Self)) {
        if self.machine.runaway.is_some() {
            return;
        }
        let Some((minute, taken)) = self.machine.narrator.translating.take() else { return self.quietly(scripts) };
        let outer = (self.machine.steps, self.machine.reserve);
        let taken = if minute == self.facts.now { taken } else { 0 };
        let allowed = (limits::TRANSLATION_STEPS - taken).max(0);
        self.allow_steps(allowed);
        self.quietly(scripts);
        let left = if self.machine.runaway.take().is_some() { 0 } else { self.steps_left() };
        self.machine.narrator.translating = Some((self.facts.now, taken + allowed - left));
        (self.machine.steps, self.machine.reserve) = outer;
    }
}

impl<'b> Builder<'b> {
    /// Translates a text that is not inside an expression.
    pub(crate) fn template(&mut self, template: &Template) -> TemplateCode {
        self.template_with(template, Self::root)
    }

    pub(crate) fn template_with(
        &mut self,
        template: &Template,
        translate: fn(&mut Self, &Expr) -> Operand,
    ) -> TemplateCode {
        let mut gathered = Gathered { arguments: Vec::new(), shared: Vec::new(), is_translation: false, translate };
        let original = self.parts(&template.0, &mut gathered);
        let (nodes, mut translations) = (self.nodes, Vec::new());
        for piece in &template.0 {
            let Piece::Translation(translation) = piece else { continue };
            gathered.is_translation = true;
            gathered.shared.iter_mut().for_each(|(.., is_taken)| *is_taken = false);
            let pattern = self.parts(&translation.template.0, &mut gathered);
            translations.push((translation.language as usize, pattern, translation.grammar.clone()));
        }
        self.nodes = nodes;
        TemplateCode { line: Arc::new(Line { original, translations }), arguments: gathered.arguments }
    }

    fn parts<'a>(&mut self, pieces: &'a [Piece], gathered: &mut Gathered<'a, 'b>) -> Pattern {
        let (mut parts, mut rest) = (Vec::new(), pieces);
        while let [piece, after @ ..] = rest {
            rest = after;
            parts.extend(match (piece, after) {
                (Piece::Value(ty, grade), [Piece::Literal(space), Piece::Value(Type::Trait(_), of), after @ ..])
                    if *ty == Type::QUANTIFIER && space == " " =>
                {
                    rest = after;
                    Some(Part::Value(self.argument(Source::Graded(grade, of), gathered), None, Vec::new()))
                }
                _ => self.part(piece, gathered),
            });
        }
        Pattern(parts)
    }

    fn part<'a>(&mut self, piece: &'a Piece, gathered: &mut Gathered<'a, 'b>) -> Option<Part> {
        let mut value = |ty: &Type, expr| self.argument(Source::Value(ty.clone(), expr), gathered);
        Some(match piece {
            Piece::Literal(words) => Part::Literal(words.clone()),
            Piece::Agreement { plural, singular } => {
                Part::Agreement { plural: plural.clone(), singular: singular.clone() }
            }
            Piece::Value(ty, expr) => Part::Value(value(ty, expr), None, Vec::new()),
            Piece::Pronoun(pronoun, thing) => Part::Value(value(&Type::Thing, thing), Some(*pronoun), Vec::new()),
            Piece::As(inner, form) => {
                let mut part = self.part(inner, gathered)?;
                if let Part::Value(.., forms) = &mut part {
                    forms.push(form.clone());
                }
                part
            }
            Piece::Select(ty, expr, forms) => {
                let at = value(ty, expr);
                Part::Select(at, forms.iter().map(|(key, form)| (key.clone(), self.inner(form, gathered))).collect())
            }
            Piece::Speech(speaker, words) => Part::Speech(value(&Type::Actor, speaker), self.inner(words, gathered)),
            Piece::Emphasis { strong, words } => Part::Emphasis { strong: *strong, words: self.inner(words, gathered) },
            Piece::If(test, then, otherwise) => {
                let at = self.argument(Source::Test(test), gathered);
                Part::If(at, self.inner(then, gathered), self.inner(otherwise, gathered))
            }
            Piece::For(local, from, body) => self.scoped(|builder| {
                let before = builder.nodes;
                let list = (gathered.translate)(builder, from);
                let (register, steps) = (builder.bind(*local), builder.nodes - before);
                let mut inner = Gathered { arguments: Vec::new(), shared: Vec::new(), ..*gathered };
                let body = builder.parts(&body.0, &mut inner);
                let code = ArgumentCode::Rounds(list, register, inner.arguments);
                gathered.arguments.push(Argument { code, sockets: sockets_read(from), steps });
                Part::For(gathered.arguments.len() - 1, body)
            }),
            Piece::Translation(_) => return None,
        })
    }

    fn inner<'a>(&mut self, template: &'a Template, gathered: &mut Gathered<'a, 'b>) -> Pattern {
        self.scoped(|builder| builder.parts(&template.0, gathered))
    }

    /// A translation takes the original's arguments in order, so that even a random one is the same in both.
    fn argument<'a>(&mut self, source: Source<'a>, gathered: &mut Gathered<'a, 'b>) -> usize {
        let alike = gathered.shared.iter_mut().filter(|(each, ..)| gathered.is_translation && *each == source);
        if let Some((_, at, is_taken)) = alike.min_by_key(|(.., is_taken)| *is_taken) {
            *is_taken = true;
            return *at;
        }
        let (before, translate) = (self.nodes, gathered.translate);
        let (code, read) = match source {
            Source::Value(ref ty, value) => (ArgumentCode::Value(ty.clone(), translate(self, value)), value),
            Source::Test(test) => (ArgumentCode::Test(translate(self, test)), test),
            Source::Graded(grade, of) => {
                (ArgumentCode::Graded { grade: translate(self, grade), of: translate(self, of) }, grade)
            }
        };
        if gathered.shared.len() < COMPARED {
            gathered.shared.push((source, gathered.arguments.len(), true));
        }
        gathered.arguments.push(Argument { code, sockets: sockets_read(read), steps: self.nodes - before });
        gathered.arguments.len() - 1
    }
}

fn sockets_read(expr: &Expr) -> u16 {
    let mut sockets = if let Expr::Word(at) = expr { 1 << at } else { 0 };
    expr.for_each_child(&mut |child| sockets |= sockets_read(child));
    sockets
}
