//! Answering a player's menus with a whole sentence, as a world's tests do.

use crate::cycle::{Asking, Browser, Choices, Decision, Pick, Question};
use crate::facts::Sentence;
use crate::program::Filling;
use crate::raw::{NONE, Raw, pattern_of, some};
use crate::story::Story;

/// Menus that one search may open.
const MOST_MENUS: u32 = 100_000;

/// Makes the first picks, in the order of the menus, that lead to a deed which matches `pattern`.
/// Gives false, and leaves the menu as it was, if there are none.
pub fn choose_sentence(story: &mut Story, pattern: Raw) -> bool {
    let Some(Decision { actor, question: Question::Options(choices) }) = &mut story.flow.decision else { return false };
    if !(Browser { program: &story.world.program, state: &mut story.state, actor: *actor }).catch_up(choices) {
        return false;
    }
    let Some(pattern) = story.state.facts.heap.sentence(pattern).map(Sentence::to_owned) else { return false };
    let (program, mut tried) = (&story.world.program, Choices { path: Vec::new(), shown: None, ..choices.clone() });
    let found = story.state.aside(|state| {
        let browser = Browser { program, state, actor: *actor };
        PickFinder { browser, pattern: pattern.borrow(), menus: 0 }.extend(&mut tried)
    });
    if found {
        *choices = tried;
    }
    found
}

struct PickFinder<'a> {
    browser: Browser<'a>,
    pattern: Sentence<'a>,
    menus: u32,
}

impl PickFinder<'_> {
    /// Adds picks to the path until it is complete. Gives false if it cannot be.
    fn extend(&mut self, choices: &mut Choices) -> bool {
        let (dice, depth) = (self.browser.state.facts.dice.clone(), choices.path.len());
        let mut followed = choices.clone();
        let asking = self.browser.follow(&mut followed);
        self.browser.state.facts.dice = dice;
        self.menus += 1;
        let picks = match asking {
            _ if followed.path.len() < depth || self.menus > MOST_MENUS => return false,
            Asking::Done(taken) => {
                let plan = taken.and_then(|taken| taken.plan);
                return plan.is_some_and(|plan| self.browser.state.facts.fits(plan.sentence(), self.pattern));
            }
            _ if depth > 0 && self.has_strayed() => return false,
            Asking::Entry { picks, .. } => picks,
            Asking::Text { step } => vec![self.text_for(choices, step).map_or(Pick::Fallback, Pick::Word)],
        };
        picks.into_iter().any(|pick| {
            choices.path.truncate(depth);
            choices.path.push(pick);
            self.extend(choices)
        })
    }

    /// Whether the sentence so far already differs from the pattern.
    fn has_strayed(&self) -> bool {
        let differs = |(&word, &wanted): (&Raw, &Raw)| {
            word != NONE && wanted != NONE && word != wanted && pattern_of(wanted).is_none()
        };
        let draft = self.browser.state.draft();
        draft.is_some_and(|draft| {
            draft.verb != self.pattern.verb || draft.words.iter().zip(self.pattern.words).any(differs)
        })
    }

    /// The pattern's word for the socket that an `ask` fills.
    fn text_for(&self, choices: &Choices, step: usize) -> Option<Raw> {
        let &Pick::Option { offer, index } = choices.path.first()? else { return None };
        let fill = &self.browser.program.options_at(choices.offers[offer].site).options[index].fills[step];
        let socket = fill.socket.filter(|_| matches!(fill.how, Filling::Ask { .. }))?;
        some(*self.pattern.words.get(usize::from(socket))?)
    }
}
