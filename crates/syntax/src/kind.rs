//! The kinds of token and node.

macro_rules! kinds {
    ($($name:ident $doc:literal,)*) => {
        /// What a token or node is. Tokens come first, and expressions stand together.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Kind {
            $(#[doc = $doc] $name,)*
        }

        const ALL: &[Kind] = &[$(Kind::$name),*];
        const FORMS: &[&str] = &[$($doc),*];
    };
}

kinds! {
    Space "Spaces of any sort.",
    Newline "LF, CRLF or CR.",
    Comment "`// …`",
    Word "A name.",
    Keyword "A word that the parser took as part of the language.",
    Number "`12`, `0.5`, `1e-4`, `20:30`",
    OpenQuote r#"The `"` or `"""` that starts a text."#,
    CloseQuote r#"The `"` or `"""` that ends a text."#,
    Prose "Literal characters in a text, escapes included.",
    Forms "`{sneer/sneers}`",
    FormKey "The `one=` or `|other=` of a placeholder that picks a form.",
    Stamp "The `#id` after a text.",
    OpenHole "The `{` of a placeholder.",
    CloseHole "The `}` of a placeholder.",
    OpenBrace "`{`",
    CloseBrace "`}`",
    OpenParen "`(`",
    CloseParen "`)`",
    OpenBracket "`[`",
    CloseBracket "`]`",
    Comma "`,`",
    Semicolon "`;`",
    Colon "`:`",
    Dot "`.`",
    Assign "`=`",
    Operator "`+ - * / % == != < <= > >=`",
    Unknown "Characters that mean nothing.",
    End "What the parser sees past the end of the file; never in a tree.",
    File "A whole file.",
    Error "What the parser skipped.",
    Block "`{ items }`",
    Clause "A keyword, or `=`, and the expression after it: `when CONDITION`, `by SCORE`.",
    Was "`was OLD, OLDER`",
    Type "`actor`, `[actor]`",
    Params "`(name: TYPE, …)`",
    Param "One socket, parameter or member of a scene's cast.",
    Args "`(VALUE, name: VALUE)`",
    Arg "One argument.",
    Key "The `(colour)` of a keyed trait.",
    World r#"`world "Title" { }`"#,
    Use "`use NAME`",
    Trait "`trait T`, `prop trait T`, `stage trait T: TYPE hidden = VALUE`",
    Mood "`mood M`",
    Relation "`relation R`, `relation R: TYPE hidden = VALUE`",
    Var "`var v: TYPE = VALUE`",
    Words "`words W { a, b }`",
    WordsMember "One member of a `words` type.",
    ActorKind "`kind K { }`",
    Actor "`actor A { }`",
    Stage "`stage S { }`",
    Prop "`prop P { }`",
    Verb "`verb V(socket: TYPE, …) { }`",
    Plotpoint "`plotpoint P at N { }`, `plotpoint P every N { }`",
    Scene "`scene S with ACTOR, ACTOR when CONDITION { }`",
    Ending r#"`ending "name" { }`"#,
    On "`on NAME { }`",
    Initiative "`initiative NAME { }`",
    Want "`want NAME when CONDITION { }`",
    Routine "`routine NAME from 20:00 to 21:00 in STAGE when CONDITION`",
    Thread "`thread NAME(name: TYPE, …) { }`",
    Act "`act NAME until CONDITION { }`",
    Function "`fn f(x: TYPE) = VALUE`, `fn f(x: TYPE) { }`",
    Options "`options NAME { }`",
    Test r#"`test "name" { }`"#,
    Setting "`WORD VALUE`, as in `location Hall`",
    Override "`override VERB { }`",
    TextLine r#"`text "…" when CONDITION`, `say "…"`"#,
    Choice r#"`choice "…"`"#,
    Report r#"`report "…"`"#,
    Abort "`abort when CONDITION`",
    Worth "`worth VALUE when CONDITION`",
    Inclination r#"`inclination VALUE when CONDITION because "…"`"#,
    Before "`before { }`",
    During "`during { }`",
    After "`after { }`",
    Do "`do { }`",
    Role "`role NAME when CONDITION { }`",
    Extend "`extend ROLE { }`",
    Include "`include NAME`",
    Without "`without VERB`",
    Option "`option VERB(…) when CONDITION { }`",
    Reply r#"`reply "…" when CONDITION { }`"#,
    Until "`until CONDITION`",
    Cause "`cause EVENT`",
    Beat "`beat NAME: ACTOR does VERB(…) where CONDITION within N`",
    Unless "`unless ACTOR does VERB(…) where CONDITION`",
    Favour r#"`favour NAME by VALUE when CONDITION because "…"`"#,
    Let "`let x = VALUE`",
    Set "`set PLACE = VALUE`",
    Adjust "`adjust PLACE by VALUE`",
    Feel "`feel MOOD VALUE`",
    If "`if CONDITION { } else { }`",
    For "`for x in LIST where CONDITION { }`",
    Move "`move ACTOR to STAGE`",
    Reveal "`reveal X to ACTOR from ACTOR`",
    Alarm "`alarm ACTOR in N`, `alarm ACTOR meets X`",
    Prevent r#"`prevent "reason"`"#,
    Proceed "`proceed`",
    EndStory r#"`end "name"`"#,
    Promise "`promise SENTENCE to ACTOR within N`",
    Release "`release SENTENCE`",
    Have "`have ACTOR do VERB(…)`",
    Cancel "`cancel ACTOR`",
    Skip "`skip to 08:00`",
    Spawn r#"`spawn x: KIND named "…" pronouns she on STAGE { }`, `spawn x: PROP carried_by ACTOR { }`"#,
    Run "`PROCEDURE(…)`",
    Pick r#"`choose VERB(…)`, `choose "label"`"#,
    Play "`play N`, `play until CONDITION`, `play to the end`",
    Claim "`expect CONDITION`, `always CONDITION`, `odds CONDITION between LOW and HIGH`",
    Name "A name as an expression.",
    Literal "A number, `true`, `false` or `none`.",
    Text r#"`"…"`"#,
    List "`[a, b]`",
    Paren "`(VALUE)`",
    Unary "`-x`, `not x`, `exists x`",
    Binary "Two expressions and an operator.",
    Is "`x is NAME`",
    IfThen "`if … then … else …`",
    Query "`any x in LIST where …`, and `choose`",
    Member "`x.name`, `x.name(…)`",
    Call "`name(…)`",
    Does "`ACTOR does VERB(…)`",
    Invent "`invent SENTENCE`",
    Ask r#"`ask "prompt" otherwise "…"`"#,
    Tags "The `tags a, b` after a line.",
    Hole "`{VALUE}` or `{VALUE as FORM}` in a text.",
    HoleSelect "`{VALUE: KEY=…|KEY=…}` in a text.",
    Form "One `KEY=…` of those.",
    HoleSay "`{say ACTOR}` in a text.",
    HoleFor "`{for x in LIST where CONDITION}` in a text.",
    HoleIf "`{if CONDITION}` in a text.",
    HoleElse "`{else}` or `{else if CONDITION}` in a text.",
    HoleEnd "`{end}` in a text.",
}

impl Kind {
    /// How an item of this kind is written.
    pub(crate) fn form(self) -> &'static str {
        FORMS[self as usize]
    }

    /// Whether this is a space, a line break or a comment.
    pub fn is_trivia(self) -> bool {
        self <= Kind::Comment
    }

    /// Whether a node of this kind is an expression.
    pub fn is_expr(self) -> bool {
        (Kind::Name..=Kind::Ask).contains(&self)
    }

    /// Whether a node of this kind is a statement.
    pub fn is_statement(self) -> bool {
        (Kind::Let..=Kind::Run).contains(&self)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Drama {}

impl rowan::Language for Drama {
    type Kind = Kind;

    fn kind_from_raw(raw: rowan::SyntaxKind) -> Kind {
        ALL[usize::from(raw.0)]
    }

    fn kind_to_raw(kind: Kind) -> rowan::SyntaxKind {
        rowan::SyntaxKind(kind as u16)
    }
}
