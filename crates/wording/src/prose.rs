//! Text as it is being written: its spans, its blanks, and the gaps that are closed up in it.

use crate::{Emphasis, Span, letters};

/// What stands for a word that is yet to be chosen.
pub const BLANK: &str = "…";

/// What a wording is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// It stands alone, so a placeholder at its start takes a capital.
    Passage,
    /// Likewise, and a translation gains a capital whatever it starts with.
    Label,
    /// It will be put inside a passage.
    Inset,
    /// No placeholder takes a capital.
    Fragment,
    /// What scripts compare and hosts read: never translated or tidied, and with its asterisks.
    Value,
}

/// A phrase in words.
#[derive(Debug, Default)]
pub struct Wording {
    pub text: String,
    /// Whether it went past its limit.
    pub is_cut_short: bool,
    /// Whether it has a gap, whether or not that was closed up.
    pub(crate) has_gap: bool,
    /// Where each voice starts in `text`.
    voices: Vec<(usize, Voice)>,
    /// Where each blank does.
    blanks: Vec<usize>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Voice {
    pub(crate) speaker: Option<String>,
    pub(crate) emphasis: Option<Emphasis>,
}

#[derive(Default)]
pub(crate) struct Prose {
    pub(crate) wording: Wording,
    pub(crate) voice: Voice,
    pub(crate) limit: usize,
    /// Whether a condition or an empty placeholder has come since the last word.
    pub(crate) after_gap: bool,
    /// Whether other words will come before it.
    pub(crate) is_inset: bool,
}

impl Wording {
    /// Whether it has no speaker, emphasis or gap, so that its text is all there is to it.
    pub fn is_plain(&self) -> bool {
        !self.has_gap && self.voices.iter().all(|(_, voice)| *voice == Voice::default())
    }

    /// They add up to the text.
    pub fn spans(&self) -> Vec<Span> {
        let ends = self.voices.iter().skip(1).map(|(start, _)| *start).chain([self.text.len()]);
        let span = |((start, voice), end): (&(usize, Voice), usize)| {
            Span::new(self.text[*start..end].to_owned(), voice.speaker.clone(), voice.emphasis)
        };
        self.voices.iter().zip(ends).map(span).collect()
    }

    /// The text between its blanks.
    pub fn pieces(&self) -> Vec<String> {
        let starts = [0].into_iter().chain(self.blanks.iter().map(|at| at + BLANK.len()));
        let ends = self.blanks.iter().copied().chain([self.text.len()]);
        starts.zip(ends).map(|(start, end)| self.text[start..end].to_owned()).collect()
    }
}

impl Prose {
    pub(crate) fn text(&self) -> &str {
        &self.wording.text
    }

    pub(crate) fn push(&mut self, words: &str) {
        let words = if self.after_gap { self.close_gap(words) } else { words };
        let Wording { text, is_cut_short, voices, .. } = &mut self.wording;
        *is_cut_short |= text.len() + words.len() > self.limit;
        if words.is_empty() || *is_cut_short {
            return;
        }
        if voices.last().is_none_or(|(_, voice)| *voice != self.voice) {
            voices.push((text.len(), self.voice.clone()));
        }
        text.push_str(words);
    }

    pub(crate) fn push_blank(&mut self) {
        self.push(BLANK);
        if !self.wording.is_cut_short {
            self.wording.blanks.push(self.text().len() - BLANK.len());
        }
    }

    /// What is to be added of the words that follow a gap. Spaces do not double, and a line that held only gaps goes.
    fn close_gap<'w>(&mut self, words: &'w str) -> &'w str {
        if self.is_inset && self.text().is_empty() {
            self.after_gap = words.is_empty();
            return words;
        }
        let unspaced = words.trim_start_matches(' ');
        let mut rest = if letters::awaits_word(self.text()) { unspaced } else { words };
        if self.text().is_empty() || self.text().ends_with("\n\n") {
            rest = rest.trim_start_matches('\n');
        } else if self.text().ends_with('\n') && rest.starts_with('\n') {
            self.after_gap = false;
            return &rest[1..];
        } else if letters::clings(words) || unspaced.starts_with('\n') {
            self.trim_end(&[' ']);
        }
        self.after_gap = rest.is_empty();
        rest
    }

    pub(crate) fn trim_end(&mut self, letters: &[char]) {
        self.truncate(self.text().trim_end_matches(letters).len());
    }

    pub(crate) fn truncate(&mut self, length: usize) {
        let Wording { text, voices, blanks, .. } = &mut self.wording;
        text.truncate(length);
        while voices.pop_if(|(start, _)| *start >= length).is_some() {}
        while blanks.pop_if(|start| *start >= length).is_some() {}
    }
}
