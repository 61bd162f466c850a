//! The words of the language: which can stand at a place, and what each is for.

use dramaturg_syntax::{Kind, Node, Token, item_words};

const BEFORE_VALUE: &[&str] =
    &["if", "not", "exists", "any", "all", "count", "each", "sum", "best", "first", "last", "choose", "invent", "ask"];
const OPERATORS: &[&str] = &["and", "or", "otherwise", "in", "is", "does", "matches", "keeps", "breaks"];

/// The token before this one, past any spaces.
fn token_before(token: &Token) -> Option<Token> {
    std::iter::successors(token.previous(), Token::previous).find(|token| token.kind() != Kind::Space)
}

/// What the grammar allows in place of an unknown word, besides names.
pub(crate) fn in_place_of(word: &Token) -> Vec<&'static str> {
    let Some(parent) = word.parent() else { return Vec::new() };
    let ends_item = |token: &Token| matches!(token.kind(), Kind::Newline | Kind::OpenBrace | Kind::Semicolon);
    let holder = parent.ancestors().skip(1).find(|above| above.kind() != Kind::Block).map(|holder| holder.kind());
    match (parent.kind(), token_before(word).filter(|token| !ends_item(token)).and_then(|token| token.parent())) {
        (Kind::Error, None) => holder.map(item_words).unwrap_or_default(),
        (Kind::Error, Some(before)) => after(&before),
        (Kind::Name, _) if holder != Some(Kind::Setting) => BEFORE_VALUE.to_vec(),
        (Kind::Option, _) => vec!["nothing", "perform"],
        _ => Vec::new(),
    }
}

/// The words that can go on from the end of `node`.
fn after(node: &Node) -> Vec<&'static str> {
    let around = node.ancestors().take_while(|above| above.kind() != Kind::Block);
    let unused = |above: Node| clauses(above.kind()).iter().filter(move |word| above.clause(word).is_none());
    let ends_value = node.ancestors().find(|above| above.kind() != Kind::Args).is_some_and(|it| it.kind().is_expr());
    around.flat_map(unused).chain(OPERATORS.iter().filter(|_| ends_value)).copied().collect()
}

fn clauses(kind: Kind) -> &'static [&'static str] {
    use Kind::*;
    match kind {
        TextLine | Role | Option | Reply | Abort | Before | During | After => &["when"],
        Inclination | Worth => &["when", "because"],
        Initiative => &["every", "when"],
        Scene => &["with", "every", "when"],
        Plotpoint => &["at", "every"],
        Trait | Relation => &["hidden", "was"],
        Query => &["where", "by"],
        For => &["in", "where"],
        IfThen => &["then", "else"],
        Adjust => &["by"],
        Move => &["to"],
        Reveal => &["to", "from"],
        Promise => &["to", "within"],
        Alarm => &["in", "meets"],
        Have => &["do"],
        _ => &[],
    }
}

/// What a word that starts an item is for, as Markdown.
pub(crate) fn meaning(word: &str) -> Option<&'static str> {
    MEANINGS.iter().find(|(known, _)| *known == word).map(|(_, meaning)| *meaning)
}

#[rustfmt::skip]
const MEANINGS: &[(&str, &str)] = &[
    ("world", "`world \"Title\" { protagonist NAME }` heads the storyworld."),
    ("use", "`use NAME` brings in a bundled library."),
    ("trait", "`trait Low_High` gives each actor a value. If it is `hidden`, others have to guess it."),
    ("mood", "`mood Low_High` gives each actor a feeling that fades."),
    ("relation", "`relation NAME` gives each actor a value toward each other actor."),
    ("var", "`var NAME: TYPE` gives the story one value."),
    ("words", "`words NAME { a, b }` makes a type with those members."),
    ("kind", "`kind NAME { … }` holds what several actors have in common."),
    ("actor", "`actor NAME { … }` is a character."),
    ("stage", "`stage NAME { … }` is a place."),
    ("prop", "`prop NAME { … }` is an object."),
    ("verb", "`verb NAME(socket: TYPE) { … }` is something that can be done."),
    ("plotpoint", "`plotpoint NAME at MINUTE { … }` is performed by Fate, on time."),
    ("scene", "`scene NAME with A, B when … { … }` plays once its cast is together."),
    ("ending", "`ending \"name\" { text \"…\" }` is read when the story ends under that name."),
    ("on", "`on NAME { … }` adds to a verb, or to every verb with a tag."),
    ("initiative", "`initiative NAME { … }` holds options for an actor with nothing to do."),
    ("fn", "`fn NAME(…) = VALUE` names a formula, and `fn NAME(…) { … }` some statements."),
    ("options", "`options NAME { … }` holds options that several roles can `include`."),
    ("test", "`test \"title\" { … }` is run by `dramaturg test`."),
    ("text", "`text \"…\"` is how the event reads. Give several for variety."),
    ("choice", "`choice \"…\"` is the verb's entry in the player's menu."),
    ("report", "`report \"…\"` is how the event reads when it is told of."),
    ("expression", "`expression \"…\"` names the face that goes with the verb."),
    ("tags", "`tags a, b` puts the verb in classes, for `on` and `is`."),
    ("prepare", "`prepare N` is the minutes from the plan until it is due."),
    ("takes", "`takes N` is the minutes for which the subject is busy."),
    ("occupies", "`occupies SOCKET` keeps that actor busy too."),
    ("expires", "`expires N` drops a plan that has waited so many minutes."),
    ("cooldown", "`cooldown N` is the minutes before an actor will choose the same sentence again."),
    ("importance", "`importance X` is how momentous the event is, from -1 to 1."),
    ("hijackable", "Only one actor gets to answer the event."),
    ("present", "`present SOCKET` must be on the subject's stage. By default that is the direct object."),
    ("absent", "`absent SOCKET` must not be on the subject's stage."),
    ("alone", "The plan waits until there is no bystander."),
    ("witnessed", "The plan waits until there is a bystander."),
    ("audience", "`audience …` says who sees the event. By default that is everyone on the stage."),
    ("notify", "`notify STAGE` sends the verb's notices there too."),
    ("abort", "`abort when …` drops the plan just before it would happen."),
    ("worth", "`worth X when …` is what the deed is worth to `me` in a deal."),
    ("before", "`before { … }` is run by each notified actor, who may `prevent` the action."),
    ("during", "`during { … }` is run by each notified actor, once the action is certain."),
    ("after", "`after { … }` is run by each notified actor, once it has happened."),
    ("do", "`do { … }` holds the consequences."),
    ("role", "`role NAME when … { … }` is how a witness reacts. Each takes the first role that fits."),
    ("extend", "`extend ROLE { … }` adds statements and options to a role."),
    ("include", "`include NAME` puts a shared role, or shared options, here."),
    ("without", "`without VERB` removes the role's options for that verb."),
    ("option", "`option VERB(…) when … { inclination … }` is something that `me` may plan."),
    ("inclination", "`inclination X because \"…\"` is how much `me` wants to, from -1 to 1. The lines add up."),
    ("reply", "`reply \"…\" { … }` is an answer for the first of the scene's cast."),
    ("let", "`let NAME = VALUE` names a value until the end of the block."),
    ("set", "`set PLACE = VALUE` changes a trait, a mood, a relation, a state or a variable."),
    ("adjust", "`adjust PLACE by AMOUNT` adds to a value. A bnumber stays between -1 and 1."),
    ("feel", "`feel MOOD AMOUNT` adjusts a mood of `me`."),
    ("move", "`move ACTOR to STAGE` puts an actor there at once, with no journey."),
    ("reveal", "`reveal X to ACTOR` makes an event, an actor, a prop or a stage known."),
    ("alarm", "`alarm ACTOR in MINUTES` and `alarm ACTOR meets X` have Fate perform an alarm then."),
    ("prevent", "`prevent \"reason\"` stops the action, in a `before` block."),
    ("proceed", "Runs the `do` that this override stands in for."),
    ("end", "`end \"name\"` ends the story when this minute is through."),
    ("promise", "`promise SENTENCE to ACTOR within N` binds the sentence's subject."),
    ("release", "`release SENTENCE` ends such promises."),
    ("have", "`have ACTOR do VERB(…)` puts that plan first."),
    ("cancel", "`cancel ACTOR` drops the actor's plans."),
];
