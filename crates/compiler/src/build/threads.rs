//! A thread's beats, and what closes it between them.

use dramaturg_syntax::{Kind, Node};
use dramaturg_world::{Beat, Constant, Expr, Pattern, Term, Thread, Type, VerbId, Verbs};

use crate::{
    codes::Code,
    declare::Meaning,
    script::{Givens, Script},
};

pub(super) fn build(script: &mut Script, verb: VerbId) -> Thread {
    let head = &script.names.verbs[verb.index()];
    script.standard_only(&head.node, "threads");
    let mut inner = Script::new(script.names, script.report, "a beat", Givens::HERE);
    let count = head.node.items().filter(|item| item.kind() == Kind::Beat).count();
    let cast = head.sockets.len().saturating_sub(count);
    let (mut beats, mut unless, mut is_sound) = (Vec::new(), Vec::new(), true);
    let mut seen = 0;
    for item in head.node.items().filter(|item| matches!(item.kind(), Kind::Beat | Kind::Unless)) {
        let is_beat = item.kind() == Kind::Beat;
        seen += usize::from(is_beat);
        inner.sockets = &head.sockets[..head.sockets.len().min(cast + seen)];
        let pattern = pattern(&mut inner, &item);
        is_sound &= pattern.is_some();
        let within = item.clause("within");
        if !is_beat && (seen == 0 || seen == count) {
            let help = "put it between the two beats that it can come between";
            script.report.tell(Code::Misplaced, &item, "an `unless` stands between two beats", help);
        } else if !is_beat {
            unless.extend(pattern);
        } else if let Some(within) = within.as_ref().filter(|_| seen == 1) {
            let help = "`within` counts from the beat before; for a time of day, write `where now < …`";
            script.report.tell(Code::BadItem, within, "the first beat has no beat before it", help);
        } else {
            let (within, unless) = (within.and_then(|span| script.minutes(&span, 0)), std::mem::take(&mut unless));
            beats.extend(pattern.map(|pattern| Beat { pattern, within, unless }));
        }
    }
    if count == 0 {
        let help = "write the events in order: `beat NAME: ACTOR does VERB(…)`";
        head.node.name().inspect(|name| script.report.tell(Code::BadItem, name, "this thread has no beat", help));
    }
    let is_bound =
        |at: usize| beats.iter().flat_map(|beat| beat.pattern.terms()).any(|term| *term == Term::Name(at as u8));
    for socket in (0..cast).filter(|&at| is_sound && count > 0 && !is_bound(at)).map(|at| &head.sockets[at]) {
        let message = format!("no beat says who or what `{}` is", socket.name);
        script.report.tell(
            Code::BadItem,
            &socket.token,
            message,
            "write it as the subject of a beat, or as one of its words",
        );
    }
    Thread { beats }
}

fn pattern(script: &mut Script, item: &Node) -> Option<Pattern> {
    let when = script.test(item, "where");
    let does = item.expr()?.unwrapped();
    if does.kind() != Kind::Does || does.has("not") {
        let help = "write `ACTOR does VERB(…)`, with `anyone` for an open subject";
        return script.report.refuse(Code::WrongType, &does, "a beat is something that is done", help);
    }
    let token = does.name()?;
    let verbs = script.names.find(&token, "verb or tag", script.report, |meaning| match meaning {
        Meaning::Value(Constant::Verb(verb)) => Some(Verbs::One(*verb)),
        Meaning::Tag(tag) => Some(Verbs::Tagged(*tag)),
        _ => None,
    })?;
    let words: Vec<(Option<Node>, Option<Type>)> = match verbs {
        Verbs::One(verb) => {
            let sockets = &script.names.verbs[verb.index()].sockets;
            let words = script.match_arguments(&does, &token, sockets)?;
            words.into_iter().zip(sockets.iter().map(|socket| socket.ty.clone())).collect()
        }
        Verbs::Tagged(_) => {
            let given: Vec<Node> = does.child(Kind::Args).iter().flat_map(Node::nodes).collect();
            if given.len() > 2 || given.iter().any(|argument| argument.name().is_some()) {
                let message = "a tag's words are the direct object and the indirect one, without names";
                return script.report.refuse(Code::WrongArguments, &does, message, "test other words with `where`");
            }
            (0..2).map(|at| (given.get(at).and_then(Node::expr), Some(Type::Actor))).collect()
        }
    };
    let subject = term(script, does.expr(), Some(Type::Actor));
    let words: Vec<_> = words.into_iter().map(|(word, ty)| term(script, word, ty)).collect();
    let (words, spot) = (words.into_iter().collect::<Option<_>>()?, script.report.spot(item));
    Some(Pattern { verbs, subject: subject?, words, when, spot })
}

fn term(script: &mut Script, word: Option<Node>, ty: Option<Type>) -> Option<Term> {
    let Some(word) = word.filter(|word| !script.is_anyone(word)) else { return Some(Term::Any) };
    let (ty, named) = (ty?, word.name().filter(|_| word.kind() == Kind::Name));
    let socket = named.and_then(|name| script.sockets.iter().find(|socket| socket.name == name.name()));
    if let Some(own) = socket.and_then(|socket| socket.ty.as_ref()).filter(|own| **own != ty) {
        let (own, wanted) = (script.names.describe(own), script.names.describe(&ty));
        let message = format!("`{word}` is {own}, but this word is {wanted}");
        return script.report.refuse(Code::WrongType, &word, message, "give it that type in the thread's heading");
    }
    Some(match script.check(&word, &ty)? {
        Expr::Word(name) => Term::Name(name),
        value => Term::Value(value),
    })
}
