//! A text whose placeholders are positions in a list of arguments, and how to read one whose placeholders are plain names.

use dramaturg_world::Pronoun;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pattern(pub Vec<Part>);

/// Each `usize` is the position of an argument.
#[derive(Clone, Debug, PartialEq)]
pub enum Part {
    Literal(String),
    /// With what follows each `as`.
    Value(usize, Option<Pronoun>, Vec<String>),
    Agreement {
        plural: String,
        singular: String,
    },
    If(usize, Pattern, Pattern),
    Select(usize, Vec<(String, Pattern)>),
    /// The argument is the speaker.
    Speech(usize, Pattern),
    Emphasis {
        strong: bool,
        words: Pattern,
    },
    /// The pattern reads the arguments of each round.
    For(usize, Pattern),
}

/// Choices inside choices.
const DEEPEST: usize = 8;

/// Whether this can be the key of a form in `{x: KEY=…}`: words joined by dots, or a number.
pub fn is_selector(key: &str) -> bool {
    let is_word = |word: &str| !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || c == '_');
    key.strip_prefix('-').unwrap_or(key).split('.').all(is_word)
}

impl Pattern {
    /// Reads a text whose placeholders are among `names`. The error says what is wrong with it.
    pub fn parse(text: &str, names: &[&str]) -> Result<Self, String> {
        Reader { rest: text, names }.pattern(0)
    }

    /// Whether it has letters of its own, and so is in some language.
    pub fn has_words(&self) -> bool {
        self.0.iter().any(|part| match part {
            Part::Literal(words) => words.contains(char::is_alphabetic),
            Part::Value(..) => false,
            Part::Agreement { .. } => true,
            Part::If(_, then, otherwise) => then.has_words() || otherwise.has_words(),
            Part::Select(_, forms) => forms.iter().any(|(_, form)| form.has_words()),
            Part::Speech(_, words) | Part::Emphasis { words, .. } | Part::For(_, words) => words.has_words(),
        })
    }
}

struct Reader<'a> {
    rest: &'a str,
    names: &'a [&'a str],
}

impl<'a> Reader<'a> {
    /// Inside a choice, it stops before `|` or `}`.
    fn pattern(&mut self, depth: usize) -> Result<Pattern, String> {
        let (mut parts, mut words) = (Vec::new(), String::new());
        loop {
            let mut letters = self.rest.chars();
            let next = letters.next().filter(|letter| depth == 0 || !matches!(letter, '|' | '}'));
            if matches!(next, None | Some('{')) && !words.is_empty() {
                parts.push(Part::Literal(std::mem::take(&mut words)));
            }
            let Some(next) = next else { return Ok(Pattern(parts)) };
            words.extend(if next == '\\' { letters.next() } else { Some(next).filter(|&next| next != '{') });
            self.rest = letters.as_str();
            if next == '{' {
                parts.push(self.placeholder(depth)?);
            }
        }
    }

    /// What comes before the first of these signs, and that sign.
    fn until(&mut self, signs: &[char]) -> Result<(&'a str, &'a str), String> {
        let at = self.rest.find(signs).ok_or("a placeholder is never closed")?;
        let found = (self.rest[..at].trim(), &self.rest[at..=at]);
        self.rest = &self.rest[at + 1..];
        Ok(found)
    }

    fn position(&self, name: &str) -> Result<usize, String> {
        let position = self.names.iter().position(|each| *each == name);
        position.ok_or_else(|| format!("there is no `{name}` in this text"))
    }

    fn placeholder(&mut self, depth: usize) -> Result<Part, String> {
        let (head, sign) = self.until(&[':', '}'])?;
        if sign == ":" {
            return self.choice(self.position(head)?, depth);
        } else if let Some((plural, singular)) = head.split_once('/') {
            return Ok(Part::Agreement { plural: plural.to_owned(), singular: singular.to_owned() });
        }
        let mut words = head.split(" as ").map(str::trim);
        let value = words.next().unwrap_or_default();
        let (name, pronoun) = match value.split_once('.').map(|(name, word)| (name, Pronoun::of(word))) {
            Some((name, pronoun @ Some(_))) => (name, pronoun),
            _ => (value, None),
        };
        Ok(Part::Value(self.position(name)?, pronoun, words.map(str::to_owned).collect()))
    }

    fn choice(&mut self, position: usize, depth: usize) -> Result<Part, String> {
        let mut forms = Vec::new();
        loop {
            let (key, sign) = self.until(&['=', '|', '}'])?;
            if sign != "=" || !is_selector(key) || depth == DEEPEST {
                return Err(format!("`{key}` is not a form such as `one=coin`"));
            }
            forms.push((key.to_owned(), self.pattern(depth + 1)?));
            if self.until(&['|', '}'])?.1 == "}" {
                return Ok(Part::Select(position, forms));
            }
        }
    }
}
