//! What is said of a verb whose author has written nothing. Each speaks of the current event.

use dramaturg_world::{Nature, SystemVerb, Type};

use super::Prose;
use crate::raw::{FATE, NONE, Raw};
use crate::script::{State, register};

/// The form of an English verb that goes with "he" or "she".
fn third_person(verb: &str) -> String {
    let is_consonant_y = |stem: &&str| !stem.ends_with(['a', 'e', 'i', 'o', 'u']);
    match verb {
        "have" => "has".to_owned(),
        "be" => "is".to_owned(),
        _ if verb.ends_with(['s', 'x', 'z', 'o']) || verb.ends_with("ch") || verb.ends_with("sh") => {
            format!("{verb}es")
        }
        _ => verb.strip_suffix('y').filter(is_consonant_y).map_or(format!("{verb}s"), |stem| format!("{stem}ies")),
    }
}

impl Prose {
    /// Writes the default text. Gives false if the verb has none.
    pub(crate) fn default_text(&mut self, state: &mut State) -> bool {
        let (subject, verb) = (state.machine.registers[register::SUBJECT], state.machine.registers[register::VERB]);
        let [first, second, third] = [0, 1, 2].map(|at| state.machine.registers[register::WORDS + at]);
        match state.facts.layout.verb(verb).nature {
            Nature::System(SystemVerb::DepartFor) => {
                self.subject_and_verb(state, subject, "set out for ");
                self.value(state, &Type::Stage, first);
            }
            Nature::System(SystemVerb::ArriveAt) => {
                self.subject_and_verb(state, subject, "arrive at ");
                self.value(state, &Type::Stage, first);
            }
            Nature::System(SystemVerb::Prevent) => return self.prevention(state, subject, [first, second, third]),
            Nature::Ordinary if subject != FATE => self.clause_from_words(state),
            _ => return false,
        }
        self.literal(state, ".");
        true
    }

    fn prevention(&mut self, state: &mut State, blocker: Raw, [whom, attempt, reason]: [Raw; 3]) -> bool {
        self.subject_and_verb(state, blocker, "stop ");
        self.value(state, &Type::Actor, whom);
        if attempt == state.facts.layout.system(SystemVerb::DepartFor) {
            self.literal(state, " from leaving");
        }
        let reason = state.facts.heap.text(reason).unwrap_or_default().to_owned();
        if !reason.is_empty() {
            self.literal(state, &format!(": {reason}"));
        }
        if !reason.trim_end_matches(['"', '”', '’']).ends_with(['.', '!', '?', '…']) {
            self.literal(state, ".");
        }
        true
    }

    fn subject_and_verb(&mut self, state: &mut State, subject: Raw, phrase: &str) {
        self.value(state, &Type::Actor, subject);
        let (verb, rest) = phrase.split_at(phrase.find(' ').unwrap_or(phrase.len()));
        let verb = if self.plural { verb.to_owned() } else { third_person(verb) };
        self.literal(state, &format!(" {verb}{rest}"));
    }

    /// "Tom greets you".
    pub(super) fn clause_from_words(&mut self, state: &mut State) {
        let name = state.facts.display_name(&Type::Verb, state.machine.registers[register::VERB]).to_owned();
        self.subject_and_verb(state, state.machine.registers[register::SUBJECT], &name);
        self.words(state);
    }

    /// "Greet Tom".
    pub(super) fn command_from_words(&mut self, state: &mut State) {
        let name = state.facts.display_name(&Type::Verb, state.machine.registers[register::VERB]).to_owned();
        self.word(state, &name);
        self.words(state);
    }

    fn words(&mut self, state: &mut State) {
        let layout = state.facts.layout.clone();
        let verb = layout.verb(state.machine.registers[register::VERB]);
        let mut rest = (register::WORDS..).zip(verb.spoken_sockets()).peekable();
        let mut after_gap = false;
        while let Some((at, socket)) = rest.next() {
            let word = state.machine.registers[at];
            if word == NONE && after_gap {
                continue;
            }
            after_gap = word == NONE;
            self.literal(state, " ");
            match rest
                .next_if(|(_, next)| socket.ty == Type::QUANTIFIER && matches!(next.ty, Type::Trait(_)) && !after_gap)
            {
                Some((of, _)) => self.graded(state, word, state.machine.registers[of]),
                None => self.value(state, &socket.ty, word),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::third_person;

    #[test]
    fn verbs_agree_with_a_third_person() {
        let forms = ["greet", "kiss", "go", "cry", "pray", "have"].map(third_person);
        assert_eq!(forms, ["greets", "kisses", "goes", "cries", "prays", "has"]);
    }
}
