//! Every diagnostic code, with its explanation and an example that draws it.

use dramaturg_syntax::Fault;

use crate::Severity;

/// What a diagnostic code means.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// The stable code.
    pub code: &'static str,
    /// Whether it is an error or a warning.
    pub severity: Severity,
    /// What it means and how to mend it.
    pub text: &'static str,
    /// Source that draws it when added to a world with an actor `Ann` and a stage `Hall`, or by
    /// itself if it is about the `world` declaration. Empty for a fault in a file's bytes.
    pub example: &'static str,
}

/// Explains a diagnostic code.
pub fn explain(code: &str) -> Option<Explanation> {
    explanations().find(|each| each.code == code)
}

/// The explanation of every code.
pub fn explanations() -> impl Iterator<Item = Explanation> {
    TABLE.iter().chain(FILE_FAULTS).copied()
}

macro_rules! codes {
    ($($severity:ident $variant:ident $code:literal $text:literal $example:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum Code {
            $($variant,)*
        }

        const TABLE: &[Explanation] =
            &[$(Explanation { code: $code, severity: Severity::$severity, text: $text, example: $example },)*];
    };
}

impl Code {
    pub(crate) fn name(self) -> &'static str {
        TABLE[self as usize].code
    }

    pub(crate) fn severity(self) -> Severity {
        TABLE[self as usize].severity
    }
}

impl From<Fault> for Code {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Unclosed => Self::Unclosed,
            Fault::OddCharacter => Self::OddCharacter,
            Fault::DecimalComma => Self::DecimalComma,
            Fault::BadEscape => Self::BadEscape,
            Fault::TooDeep => Self::TooDeep,
            _ => Self::Syntax,
        }
    }
}

const fn file_fault(code: &'static str, text: &'static str) -> Explanation {
    Explanation { code, severity: Severity::Error, text, example: "" }
}

/// What those who read a world's files report, before there is any source to compile.
const FILE_FAULTS: &[Explanation] = &[
    file_fault(
        "unreadable-file",
        "A file or folder of the world could not be opened. Check its name and its permissions.",
    ),
    file_fault("bad-encoding", "A file holds bytes that are not text. Save it as UTF-8."),
    file_fault(
        "foreign-file",
        "A file was given as source, but is something else: a picture, a web page or a save, for example.",
    ),
    file_fault(
        "bad-translation",
        "A catalogue in `locale` is not a sound `.po` file, or a translation has a placeholder that its original \
         could not have. Mend the entry, or mark it fuzzy to fall back on the original.",
    ),
    file_fault("bad-storytron", "A `.stw` file is damaged, or is not a Storytron world."),
    file_fault(
        "bad-compiled-world",
        "A compiled world is damaged, or was built by a newer Dramaturg. Build it again from its source.",
    ),
];

codes! {
    Error Syntax "syntax"
        "Something is missing from a line, or stands where it cannot. Each item ends at a line break or `;`, and a \
         `{` goes on the line of its heading."
        "var coins number";
    Error Unclosed "unclosed"
        "A bracket, a brace or a quotation mark has no partner. A text in `\"…\"` must end on its line; use \
         `\"\"\"` for several lines."
        r#"actor Tom { about "A carter. }"#;
    Error OddCharacter "odd-character"
        "A character is not part of the language. Word processors turn straight quotes and hyphens into curly \
         quotes and dashes; the message names the character and what to type."
        "actor Tom { about “A carter.” }";
    Error DecimalComma "decimal-comma"
        "A number is written with a comma. Write a point: `0.5`."
        "actor Tom { Angry 0,5 }";
    Error BadEscape "bad-escape"
        "In a text, a backslash can only come before `\"`, `\\`, `n`, `{` or `}`. Write `\\\\` for a backslash, \
         and `/` in paths."
        r#"actor Tom { picture "art\tom.svg" }"#;
    Error UnbalancedText "unbalanced-text"
        "In a text, each `{if …}`, `{say …}` and `{for …}` needs an `{end}`. An `{if …}` may have one `{else}` before it."
        r#"on the_end { text "It was {if now > 60}late." }"#;
    Error BadForm "bad-form"
        "In `{x: KEY=…|…}`, each key must be one that x could fit. For an actor, a prop or a stage that is `you`, \
         `he`, `she`, `it`, `they` or `plural`. For a number it is a value, or `zero`, `one`, `two`, `few` or `many`. \
         `other` fits anything."
        r#"on the_end { text "{now} {now: single=minute|other=minutes}" }"#;
    Error BadLanguage "bad-language"
        "A language goes by its tag, such as `fr` or `pt-BR`."
        r#"world "Inn" { protagonist Ann; language "French" }; actor Ann { }"#;
    Error NoWorld "no-world"
        "Every storyworld has one `world` declaration, with its title and its protagonist."
        "// A world with nothing in it.";
    Error NoProtagonist "no-protagonist"
        "The `world` declaration must name the actor whom the player plays."
        r#"world "Empty" { }"#;
    Error UnknownLibrary "unknown-library"
        "`use` brings in one of the libraries that ship with Dramaturg. A world's own files need no `use`: every \
         `.drama` file in its folder is part of it."
        "use gosip";
    Error UnknownName "unknown-name"
        "Nothing in sight has this name. Capital letters matter. A socket is seen only in its own verb, and a \
         `let` only after its line, until the end of its block."
        "actor Tom { location Hal }";
    Error UnknownMember "unknown-member"
        "The actor, prop, stage or event has no trait or item of this name. Traits are declared once, at the top \
         level, with `trait`, `prop trait`, `stage trait` or `relation`."
        "actor Tom { Brave 0.5 }";
    Error DuplicateName "duplicate-name"
        "Two declarations have one name. Actors, props, stages, verbs, tags, kinds, variables, functions and words \
         share their names with each other and with what every world has. A world may take a library's name, which it \
         then hides."
        "prop Hall { }";
    Error AmbiguousName "ambiguous-name"
        "The name could mean two things: a pole of two traits, or sockets of different types in two verbs."
        "trait Cold_Warm\ntrait Warm_Hot\nactor Tom { Warm 0.5 }";
    Error WrongType "wrong-type"
        "A value is not of the sort that its place wants."
        "actor Tom { location Ann }";
    Error MixedNumbers "mixed-numbers"
        "A bnumber stays between −1 and 1 and has arithmetic of its own, so it does not mix with a number. \
         `number(b)` and `bnumber(n)` keep the value. `bound(n)` and `unbound(b)` map one whole scale onto the \
         other."
        "fn gloom() = now + Ann.Sad";
    Error OutOfRange "out-of-range"
        "A number does not fit its place. A bnumber lies between −1 and 1, and minutes are whole numbers."
        "actor Tom { Angry 2 }";
    Error WrongArguments "wrong-arguments"
        "A verb or a function is given too many or too few values, or one under a name that it does not have. An \
         option must fill every socket."
        "verb greet(friend: actor) { }\ninitiative wave { option greet }";
    Error BadItem "bad-item"
        "An item does not have the form that its word calls for. The message shows the form."
        "stage Yard { exit Hall }";
    Error Misplaced "misplaced"
        "Something stands in the wrong block. Statements go in a role, a notice or a `do`; options go in a role or \
         an initiative; `prevent` works only in `before`, and `proceed` only in an override."
        "on the_end { do { prevent } }";
    Error NotAvailable "not-available"
        "A name such as `me`, `subject`, `viewer`, `teller` or `plan` does not exist in this script. In `do`, \
         `text` and `abort when` nobody is reacting, so the one who acts is `subject`. A function that uses such a \
         name can be called only where it exists."
        "on the_end { do { set me.Happy = 0.5 } }";
    Error ReadOnly "read-only"
        "This cannot be changed while the story is played. Actors change stage by travel or by `move`, and are \
         occupied by a verb's `takes`."
        "on the_end { do { set Ann.location = Hall } }";
    Error NotConstant "not-constant"
        "A declaration takes plain values: a number, a text without placeholders, a name, or a list of these. It \
         takes no arithmetic or calls. A variable or a trait can be worked out and `set` in `on once_upon_a_time`; a \
         verb's `takes` and the like are fixed."
        "var start: number = now";
    Error MisplacedNone "misplaced-none"
        "Anything done with `none` gives `none`, so a comparison with it could never hold. Test with `exists x`, \
         and replace it with `x otherwise y`."
        "var rival: actor\nfn at_peace() = rival == none";
    Error FatePersonality "fate-personality"
        "Fate has no traits, moods, relations or perceptions."
        "fn temper() = Fate.Angry";
    Error FateVerb "fate-verb"
        "Plotpoints, scenes, alarms and the other system verbs happen by themselves, so no option can plan them. \
         `depart_for` is the exception."
        "plotpoint storm at 5 { }\ninitiative meddle { option storm }";
    Error Circular "circular"
        "A function calls itself, a kind is a kind of itself, or shared options include themselves, directly or \
         through others."
        "fn forever(): number = forever() + 1";
    Error BadPath "bad-path"
        "Pictures and style sheets must lie inside the world's folder, so that a world can be shared and can read \
         nothing else."
        r#"actor Tom { picture "../tom.svg" }"#;
    Error NotClassic "not-classic"
        "Under `rules classic` there are no plotpoints, scenes, initiatives, wants, routines, threads, acts, \
         promises, `ending` texts, `secret` values or open turns, and the first verb opens the story."
        "world \"Old\" { protagonist Ann; rules classic; turns open }\nactor Ann { }\nverb begin { }";
    Error TooDeep "too-deep"
        "Something nests further than is allowed: blocks and expressions, calls, kinds, includes, or beliefs about \
         beliefs."
        "fn guess() = Ann.perceived(Ann.perceived(Ann.perceived(Ann.Chatty)))";
    Error TooLarge "too-large"
        "The world is past one of the limits on its size. The message says which."
        "verb chorus(a: text, b: text, c: text, d: text, e: text, f: text,\n  \
         g: text, h: text, i: text, j: text, k: text, l: text,\n  \
         m: text, n: text, o: text, p: text, q: text) { }";
    Warning UnreachableVerb "unreachable-verb"
        "No chain of options leads to this verb from the opening, a plotpoint, a scene or an initiative. If \
         a game records it or hands an actor the plan, give it the tag `from_game`."
        "verb sulk { }";
    Warning UnusedTrait "unused-trait"
        "No script reads or changes this trait, mood or relation, so it has no part in what anyone does."
        "trait Timid_Bold";
    Warning MissingPicture "missing-picture"
        "There is no file at this path. Paths start from the world's folder."
        r#"actor Tom { picture "art/tom.svg" }"#;
    Warning HiddenRole "hidden-role"
        "An actor takes the first role whose condition holds, so a role without a `when` hides all those after it."
        "on the_end {\n  role anyone { }\n  role heroine when me == Ann { }\n}";
    Warning RepeatedItem "repeated-item"
        "A block gives the same item twice, and the later one wins; or two of its roles have one name."
        "actor Tom { Angry 0.2; Angry 0.6 }";
    Warning NoEffect "no-effect"
        "This is allowed, but cannot do what it seems to: a `before` on something that nobody can prevent, an \
         `ending` whose name no `end` gives, a `chance` above 1, an `ask` outside an option, or \
         conditions that rule each other out."
        "ending \"happy\" { text \"All was well.\" }";
    Warning HopelessWant "hopeless-want"
        "Nothing that a want's options can lead to changes anything that its `until` reads, so no scheme will ever \
         be found. Give it a means whose verb, or a reply to it, does."
        "var rich: bool\nverb dream { }\nwant riches { until rich; inclination 0.5; option dream }";
    Warning MissingTranslation "missing-translation"
        "A catalogue in `locale` has no translation for some texts, or only a fuzzy one, so they read as their \
         originals. A world that is written in a language which the engine lacks needs a catalogue for the engine's \
         own words. `dramaturg translate` writes one, or brings it up to date."
        r#"world "Karczma" { protagonist Ann; language "pl" }; actor Ann { }"#;
    Warning NeverIncluded "never-included"
        "A shared role or set of options is checked for each place that includes it, and nothing includes this one."
        "role bystander { feel Sad 0.1 }";
}
