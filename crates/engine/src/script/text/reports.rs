//! A `report` tells how things stood when its event happened.
//!
//! Whatever it reads that can change is worked out then, and kept with the event. What depends on `viewer` is not, as
//! the report is worded for what she knows when she hears it.

use dramaturg_wording::Phrase;
use dramaturg_world::{Expr, Given, Local, Op, Piece, Reads, Storyworld, Template, Type};

use super::lines::wording_hash;
use super::{Reader, TemplateCode};
use crate::raw::{INVENTED, NONE, Raw};
use crate::script::{Builder, Framed, Operand, State, analysis, register};

/// The most values that are kept for one report.
const MOST_KEPT: usize = 64;

/// Nodes of functions that may be looked into for one report. It also bounds how deep the result is.
const MOST_NODES: usize = 600;

pub(crate) struct ReportCode {
    /// What can change, which the template reads as its first locals.
    pub(crate) types: Vec<Type>,
    values: Vec<Framed<Operand>>,
    template: Framed<TemplateCode>,
    /// A hash of its words, by which a save knows that its values are for this report.
    pub(crate) key: u32,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Dependence {
    on_story: bool,
    on_viewer: bool,
}

impl Dependence {
    /// A function calls only earlier ones.
    pub(super) fn of_functions(world: &Storyworld) -> Vec<Self> {
        let mut known = Vec::new();
        world.functions.iter().for_each(|function| known.push(Self::of(&function.body, &known)));
        known
    }

    fn of(expr: &Expr, functions: &[Self]) -> Self {
        let story = |on_story| Self { on_story, on_viewer: false };
        let mut all = match expr {
            Expr::Given(Given::Viewer) => Self { on_story: false, on_viewer: true },
            Expr::Given(given) => story(matches!(given, Given::Now | Given::Settled | Given::Ended | Given::Ending)),
            Expr::Apply(Op::Detail(_), _) => story(false),
            Expr::Apply(op, _) => story(op.effects().reads == Reads::Story),
            Expr::Call(id, _) => functions[id.index()],
            _ => story(false),
        };
        expr.for_each_child(&mut |child| {
            let own = Self::of(child, functions);
            all = Self { on_story: all.on_story || own.on_story, on_viewer: all.on_viewer || own.on_viewer };
        });
        all
    }
}

/// Replaces the parts of a report that can change by locals.
struct Sifter<'a, 'b> {
    builder: &'a mut Builder<'b>,
    functions: &'a [Dependence],
    kept: Vec<(Local, Type, Expr)>,
    /// The locals that are bound around the part in hand.
    bound: Vec<Local>,
    nodes: usize,
}

impl Sifter<'_, '_> {
    fn template(&mut self, template: &mut Template) {
        template.0.iter_mut().for_each(|piece| self.piece(piece));
    }

    fn piece(&mut self, piece: &mut Piece) {
        match piece {
            Piece::Literal(_) | Piece::Agreement { .. } => {}
            Piece::Value(ty, value) => self.expr(value, ty),
            Piece::Pronoun(_, thing) => self.expr(thing, &Type::Thing),
            Piece::As(inner, _) => self.piece(inner),
            Piece::If(test, then, otherwise) => {
                self.expr(test, &Type::Bool);
                self.template(then);
                self.template(otherwise);
            }
            Piece::Select(ty, value, forms) => {
                self.expr(value, ty);
                forms.iter_mut().for_each(|(_, form)| self.template(form));
            }
            Piece::Speech(speaker, words) => {
                self.expr(speaker, &Type::Actor);
                self.template(words);
            }
            Piece::Emphasis { words, .. } => self.template(words),
            Piece::Translation(translation) => self.template(&mut translation.template),
            // What a round reads depends on its member, so a loop is kept whole, as a text.
            Piece::For(..) => {
                let mut whole = Expr::Text(Template(vec![piece.clone()]));
                if self.keep(&mut whole, &Type::Text) {
                    *piece = Piece::Value(Type::Text, whole);
                }
            }
        }
    }

    /// Gives whether the expression can change, and is the same for every reader.
    fn keep(&mut self, expr: &mut Expr, ty: &Type) -> bool {
        let Dependence { on_story, on_viewer } = Dependence::of(expr, self.functions);
        if !on_story
            || on_viewer
            || self.builder.draws(expr)
            || analysis::reads(expr, &|local| self.bound.contains(&local))
        {
            return false;
        }
        let known = self.kept.iter().find(|(_, other, each)| other == ty && each == expr).map(|(local, ..)| *local);
        let local = known.unwrap_or_else(|| self.builder.fresh_local());
        if known.is_some() || self.kept.len() < MOST_KEPT {
            let whole = std::mem::replace(expr, Expr::Local(local));
            self.kept.extend(known.is_none().then(|| (local, ty.clone(), whole)));
        }
        true
    }

    fn expr(&mut self, expr: &mut Expr, ty: &Type) {
        // A text is looked into, so that each language can still make its own of it.
        let is_made =
            *ty == Type::Text && !matches!(expr, Expr::Apply(Op::Read(_), _) | Expr::Query(_) | Expr::Given(_));
        if !Dependence::of(expr, self.functions).on_story || !is_made && self.keep(expr, ty) {
            return;
        }
        match expr {
            Expr::Text(template) => self.template(template),
            Expr::If(parts) => {
                parts.iter_mut().zip([&Type::Bool, ty, ty]).for_each(|(part, ty)| self.expr(part, ty));
            }
            Expr::Otherwise(parts) => parts.iter_mut().for_each(|part| self.expr(part, ty)),
            Expr::And(parts) | Expr::Or(parts) | Expr::Apply(Op::Not, parts) => {
                parts.iter_mut().for_each(|part| self.expr(part, &Type::Bool));
            }
            Expr::Apply(Op::Equal(of) | Op::Compare(_, of) | Op::Name(of) | Op::About(of), parts) => {
                parts.iter_mut().for_each(|part| self.expr(part, of));
            }
            Expr::Apply(Op::In(of), parts) => {
                parts.iter_mut().zip([of.clone(), of.clone().list()]).for_each(|(part, ty)| self.expr(part, &ty));
            }
            Expr::Apply(Op::Read(dramaturg_world::Place::Knows(of)), parts) => {
                parts.iter_mut().zip([&Type::Actor, of]).for_each(|(part, ty)| self.expr(part, ty));
            }
            Expr::Let(local, parts) => {
                self.bound.push(*local);
                self.expr(&mut parts[1], ty);
                self.bound.pop();
            }
            Expr::Call(id, arguments) => {
                let function = &self.builder.layout.world.functions[id.index()];
                let sizes = function.parameters.iter().zip(&*arguments);
                let sizes =
                    sizes.map(|(each, value)| analysis::uses(&function.body, each.local) * analysis::size(value));
                self.nodes += analysis::size(&function.body) + sizes.sum::<usize>();
                if self.nodes <= MOST_NODES && !arguments.iter().any(|each| self.builder.draws(each)) {
                    let parameters = function.parameters.iter().map(|each| each.local);
                    let mut substitutes = parameters.zip(std::mem::take(arguments)).collect();
                    *expr = function.body.clone();
                    self.builder.substitute(expr, &mut substitutes);
                    self.expr(expr, ty);
                }
            }
            _ => {}
        }
    }
}

impl Builder<'_> {
    pub(super) fn report(&mut self, report: &Template, functions: &[Dependence]) -> ReportCode {
        let mut sifted = report.clone();
        let mut sifter = Sifter { builder: self, functions, kept: Vec::new(), bound: Vec::new(), nodes: 0 };
        sifter.template(&mut sifted);
        let mut kept = sifter.kept;
        let locals: Vec<Local> = kept.iter().map(|(local, ..)| *local).collect();
        let mut template =
            self.framed(&locals, |builder| builder.template(if kept.is_empty() { report } else { &sifted }));
        if !template.fits_registers() {
            kept.clear();
            template = self.framed(&[], |builder| builder.template(report));
        }
        let values = kept.iter().map(|(.., value)| self.framed(&[], |builder| builder.root(value))).collect();
        ReportCode {
            types: kept.into_iter().map(|(_, ty, _)| ty).collect(),
            values,
            template,
            key: wording_hash(report) as u32,
        }
    }
}

impl ReportCode {
    /// The values as they stand, from this one on. The event must be the current one.
    fn present(&self, state: &mut State, first: usize) -> impl Iterator<Item = Raw> {
        self.values.iter().zip(&self.types).skip(first).map(|(value, ty)| {
            let value = value.run(state, &[], Operand::get).unwrap_or(NONE);
            state.keep(ty, value)
        })
    }

    /// A text that the story itself keeps goes by the present, or it would depend on whether anyone was reading.
    pub(super) fn phrase(&self, state: &mut State, reader: Reader, event: Raw) -> Phrase {
        let kept = state.facts.history.as_stood.get(&event).filter(|_| state.machine.narrator.is_reading);
        let mut values = kept.map_or(Vec::new(), |kept| kept.to_vec());
        values.extend(self.present(state, values.len()));
        let values: Vec<Operand> = values.into_iter().map(Operand::Constant).collect();
        self.template.run(state, &values, |template, state| template.phrase(state, reader)).unwrap_or_default()
    }
}

impl State {
    /// Keeps what the reports of a new page will need, and those of the lies that are first told in it.
    pub(crate) fn note_how_things_stand(&mut self, page: Raw) {
        let (mut waiting, texts) = (vec![page], self.texts());
        while let Some(event) = waiting.pop().filter(|_| self.spend(10)) {
            let history = &self.facts.history;
            let Some(&record) = history.event(event).filter(|_| history.as_stood.get(&event).is_none()) else {
                continue;
            };
            let words = self.facts.spoken_words(history.sentence_of(&record));
            waiting.extend(words.filter(|&(ty, word)| *ty == Type::Event && word & INVENTED != 0).map(|(_, lie)| lie));
            let has_report = self.facts.layout.verb(record.verb).report.is_some();
            let report = has_report.then(|| texts.of(record.verb).report.as_ref()).flatten();
            let Some(report) = report.filter(|report| !report.types.is_empty()) else { continue };
            let values = self.as_text(NONE, 0, |state| {
                state.enter_event(event);
                state.machine.registers[register::ME] = record.subject;
                report.present(state, 0).collect()
            });
            self.note_narration(8 * report.types.len());
            self.facts.history.as_stood.insert(event, values);
        }
    }
}
