//! Names for the functions that stand for repeated formulas: from the author's note if there is a short one, else
//! from where the formula is used, else from what it reads.

use crate::names::{Namespace, identifier, snake_case};
use crate::sappho::{Kind, Type};
use crate::source::{Expr, Form, Item, Piece};

const LONGEST: usize = 36;
const WORTH_A_PLAIN_NAME: isize = 140;

/// What a whole expression is for, as a name. Empty if that says nothing.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Purpose(String);

/// Every expression of an item that a call could replace or stand in, with its purpose. `within` is the name of the
/// role or the option's verb around it.
pub(super) fn formulas<'a>(item: &'a mut Item, within: &str, found: &mut Vec<(&'a mut Expr, Purpose)>) {
    let own = match &item.pieces[..] {
        [Piece::Words(_), Piece::Words(role), ..] => role.clone(),
        [Piece::Words(_), Piece::Value(Expr { form: Form::Act(verb), .. }), ..] => verb.clone(),
        _ => within.to_owned(),
    };
    let purpose = match item.heading() {
        "inclination " => format!("urge_to_{own}"),
        "option " => format!("can_{own}"),
        "abort when " => "should_abort".to_owned(),
        role if role.ends_with("role ") => format!("is_{own}"),
        _ => String::new(),
    };
    for piece in &mut item.pieces {
        if let Piece::Value(expr) = piece {
            found.push((expr, Purpose(purpose.clone())));
        }
    }
    item.block.iter_mut().flatten().for_each(|inner| formulas(inner, &own, found));
}

/// A name for the formula, if it has a telling one. A note that becomes the name is taken off the body. A name that
/// only lists what the formula reads tells less than the formula, so it takes a large `saving`.
pub(super) fn name_formula(body: &mut Expr, purposes: &[Option<&Purpose>], saving: isize) -> Option<String> {
    let as_name = |note: &String| identifier(&note.to_lowercase(), "");
    let is_whole = |note: &String| !note.ends_with([':', ',']) && !note.contains("...");
    if let Some(note) = body.notes.iter().position(|n| is_whole(n) && (4..=LONGEST).contains(&as_name(n).len())) {
        return Some(as_name(&body.notes.remove(note)));
    }
    match purposes[0].filter(|first| !first.0.is_empty() && purposes.iter().all(|other| *other == Some(first))) {
        Some(Purpose(purpose)) => Some(purpose.clone()),
        None => description(body).filter(|_| saving >= WORTH_A_PLAIN_NAME),
    }
}

fn description(body: &Expr) -> Option<String> {
    let mut topics: Vec<String> = Vec::new();
    topics_of(body, &mut topics);
    topics.retain(|topic| topic != "timing" || body.ty == Type::Boolean && !matches!(body.form, Form::Query(_)));
    let topics = if topics.len() > 1 && topics[0].len() + topics[1].len() < 24 {
        &topics[..2]
    } else {
        topics.get(..1).unwrap_or(&[])
    };
    let about = (!topics.is_empty()).then(|| topics.join("_and_"));
    let searches_events =
        |word| matches!(&body.form, Form::Query(q) if q.word == word && body.args[0].ty == Type::Group(Kind::Event));
    match body.ty {
        _ if searches_events("count") => Some(format!("times_{}", about.as_deref().unwrap_or("done"))),
        _ if searches_events("any") => Some(format!("{}_happened", about.as_deref().unwrap_or("act"))),
        Type::Boolean => about.map(|about| format!("{about}_holds")),
        Type::Word(kind) => about.map(|about| format!("{}_by_{about}", kind.keyword())),
        _ => about.map(|about| format!("by_{about}")),
    }
}

/// The traits, verbs and the like that it names, in order.
fn topics_of(expr: &Expr, topics: &mut Vec<String>) {
    let topic = match &expr.form {
        Form::Member(name) if name.starts_with(char::is_uppercase) || name == "importance" => Some(name.as_str()),
        Form::Word(name, _) if expr.ty == Type::Word(Kind::ActorTrait) => name.rsplit('_').next(),
        Form::Word(name, _) if expr.ty == Type::Word(Kind::Verb) => Some(name.trim_end_matches("_verb")),
        Form::Member(name) if name == "minute" && expr.args[0].is_name("event") => Some("timing"),
        _ => None,
    };
    topics.extend(topic.map(snake_case).filter(|topic| !topics.contains(topic)));
    expr.args.iter().for_each(|arg| topics_of(arg, topics));
}

/// A parameter for a blank that holds this word. Its name hides nothing that the body reads.
pub(super) fn name_parameter(word: &Expr, body: &Expr, earlier: &[Expr], top: &Namespace) -> Expr {
    let stems: &[&str] = match word.ty {
        Type::Word(Kind::Actor) => &["who", "someone", "another"],
        Type::Word(Kind::Verb) => &["act", "other_act"],
        Type::Word(Kind::Event) => &["past"],
        Type::Word(Kind::Prop) => &["what", "something"],
        Type::Word(Kind::Stage) => &["spot"],
        Type::Word(Kind::Quantifier) => &["grade"],
        Type::Word(_) => &["which"],
        Type::Number => &["n", "k"],
        _ => &["level", "bias", "value"],
    };
    let numbered = (2..).map(|number| format!("{}{number}", stems[0]));
    let is_free = |name: &String| {
        let local = Expr::local(name, word.ty);
        !top.has(name) && !body.mentions(&local) && !earlier.iter().any(|other| other.form == local.form)
    };
    let name = stems.iter().map(|stem| (*stem).to_owned()).chain(numbered).find(is_free).unwrap_or_default();
    Expr::local(&name, word.ty)
}
