//! Writes random well-typed worlds that use the whole language.
//!
//! All of them draw their names from one pool and share an id, so any two are also a drastic
//! edit of each other.

mod declarations;
mod expressions;
mod forms;
mod verbs;

use crate::properties::dice::Dice;

/// A type as the language spells it, but a list is its members' type and an `s`.
type Ty = &'static str;

const ACTORS: [&str; 5] = ["Ann", "Bob", "Cy", "Dee", "Zoë"];
const PROPS: [&str; 3] = ["ring", "key", "coin"];
const STAGES: [&str; 3] = ["Hall", "Yard", "Attic"];

/// The types that variables, sockets and parameters have, the common ones several times.
const TYPES: &[Ty] = &[
    "actor",
    "actor",
    "actor",
    "actor",
    "bnumber",
    "number",
    "bool",
    "text",
    "prop",
    "stage",
    "thing",
    "verb",
    "trait",
    "mood",
    "prop_trait",
    "stage_trait",
    "event",
    "event",
    "sentence",
    "sentence",
    "colour",
    "quantifier",
    "direction",
    "actors",
    "props",
    "things",
    "events",
    "sentences",
    "numbers",
    "texts",
];

#[derive(Clone)]
struct Signature {
    name: String,
    parameters: Vec<(String, Ty)>,
    /// `None` for a verb or a procedure.
    result: Option<Ty>,
}

pub(crate) struct Generator {
    dice: Dice,
    classic: bool,
    /// Whether `before` blocks do nothing but prevent, and the world is thus as it was after one has.
    pure_objections: bool,
    actors: Vec<&'static str>,
    props: Vec<&'static str>,
    stages: Vec<&'static str>,
    variables: Vec<(String, Ty)>,
    verbs: Vec<Signature>,
    routines: Vec<Signature>,
    /// What can be read where the script being written stands.
    scope: Vec<(String, Ty)>,
    names_made: usize,
    /// `worth` must not be used by what it calls.
    may_weigh: bool,
}

impl Generator {
    /// Every fifth seed gives a world under the classic rules.
    pub(crate) fn new(seed: u64) -> Self {
        let mut dice = Dice::new(seed);
        let mut some_of = |names: &[&'static str]| {
            let mut names = names.to_vec();
            dice.shuffle(&mut names);
            names.truncate(names.len() - dice.below(2));
            names
        };
        Self {
            actors: some_of(&ACTORS),
            props: some_of(&PROPS),
            stages: some_of(&STAGES),
            dice,
            classic: seed % 5 == 4,
            pure_objections: false,
            variables: Vec::new(),
            verbs: Vec::new(),
            routines: Vec::new(),
            scope: Vec::new(),
            names_made: 0,
            may_weigh: false,
        }
    }

    pub(crate) fn with_pure_objections(self) -> Self {
        Self { pure_objections: true, ..self }
    }

    pub(crate) fn source(mut self) -> String {
        let mut parts = self.declarations();
        parts.extend(self.routines());
        parts.extend(self.verbs());
        self.dice.shuffle(&mut parts);
        // Under the classic rules, the first verb opens the story.
        parts.sort_by_key(|part| !part.starts_with("verb opening"));
        parts.join("\n")
    }

    fn fresh(&mut self, stem: &str) -> String {
        self.names_made += 1;
        format!("{stem}{}", self.names_made)
    }

    /// Writes something with more names in scope.
    fn with<T>(&mut self, names: &[(&str, Ty)], write: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.scope.len();
        self.scope.extend(names.iter().map(|&(name, ty)| (name.to_owned(), ty)));
        let written = write(self);
        self.scope.truncate(outer);
        written
    }

    fn has(&self, name: &str) -> bool {
        self.scope.iter().any(|(each, _)| each == name)
    }

    /// Each of the forms that the dice pick, filled in, on lines of their own.
    fn some(&mut self, forms: &[(usize, &str)]) -> String {
        let mut lines = String::new();
        for &(percent, form) in forms {
            if self.dice.percent(percent) {
                lines += &(self.fill(form, 2) + "\n");
            }
        }
        lines
    }

    fn repeat(&mut self, least: usize, most: usize, mut write: impl FnMut(&mut Self) -> String) -> String {
        (0..least + self.dice.below(most - least + 1)).map(|_| write(self) + "\n").collect()
    }
}

fn spelt(ty: Ty) -> String {
    ty.strip_suffix('s').map_or(ty.to_owned(), |member| format!("[{member}]"))
}

fn heading(parameters: &[(String, Ty)]) -> String {
    let parameters: Vec<_> = parameters.iter().map(|(name, ty)| format!("{name}: {}", spelt(ty))).collect();
    if parameters.is_empty() { String::new() } else { format!("({})", parameters.join(", ")) }
}
