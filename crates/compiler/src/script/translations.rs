//! Checks a text's translations where the text stands, so that each can read whatever it could.

use dramaturg_syntax::{Node, parse_text};
use dramaturg_wording::split_grammar;
use dramaturg_world::{Piece, Translation};

use super::{Givens, Script, text::Quoting};
use crate::translation::Complaint;

impl Script<'_> {
    /// Lists the text, and gives the sound ones of its translations.
    pub(super) fn translations(&mut self, original: &Node) -> Vec<Piece> {
        let report = self.report;
        let found = report.texts.list(original, self.quoting == Quoting::Plain, report);
        let mut pieces = Vec::new();
        for each in found.iter().filter(|each| each.is_first || report.afford(each.text.len(), original)) {
            match self.translation(original, each.language, &each.text) {
                Ok(translation) => pieces.push(Piece::Translation(Box::new(translation))),
                Err(complaint) => report.texts.complain(each.language, each.entry, complaint),
            }
        }
        pieces
    }

    fn translation(&mut self, original: &Node, language: usize, text: &str) -> Result<Translation, Complaint> {
        let (text, grammar) = split_grammar(text).map_err(Complaint::about_forms)?;
        let parse = parse_text(text);
        if let Some(error) = parse.errors().first() {
            return Err(Complaint { message: error.message.clone(), help: error.help.clone().unwrap_or_default() });
        }
        // It must not change what happens, nor what its function's callers need to have.
        let (givens, needs, fills, deeds_count) = (self.givens, self.needs, self.fills.len(), self.deeds_count);
        let unsure = if self.in_function { Givens::PLAN.without(needs) } else { Givens::NONE };
        (self.givens, self.deeds_count) = (givens.without(Givens::INVENT | unsure), false);
        let report = self.report;
        let (template, complaints) = report.for_translation(original, || self.checked_text(&parse.root().expr()?));
        let asks = self.fills.len() > fills;
        self.fills.truncate(fills);
        (self.givens, self.needs, self.deeds_count) = (givens, needs, deeds_count);
        let refusal = |message: &str| Complaint { message: message.to_owned(), help: "leave that out".to_owned() };
        match (complaints.into_iter().next(), template) {
            (Some(complaint), _) => Err(complaint),
            _ if asks => Err(refusal("a translation cannot `choose` or `ask`")),
            (None, None) => Err(refusal("this calls a function that its original's function does not")),
            (None, Some(template)) => Ok(Translation { language: language as u32, template, grammar }),
        }
    }
}
