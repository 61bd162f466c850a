//! When Fate performs a verb: plotpoints, and scenes with their casts and replies.

use dramaturg_syntax::{Kind, Node, Piece, pieces};
use dramaturg_world::{Aim, CastMember, Expr, Fill, Name, Nature, ReplyBody, Scene, Type, Verb, VerbId, VerbOption};

use super::verbs::Draft;
use crate::{
    codes::Code,
    script::{Givens, Planned, Script},
};

pub(super) fn nature(script: &mut Script, verb: VerbId) -> Nature {
    let head = &script.names.verbs[verb.index()];
    let node = &head.node;
    let every = node.clause("every").and_then(|every| script.minutes(&every, 1));
    match node.kind() {
        Kind::Plotpoint => {
            script.standard_only(node, "plotpoints");
            let at = node.clause("at").and_then(|at| script.minutes(&at, 0));
            every.map_or(Nature::At(at.unwrap_or(0)), Nature::Every)
        }
        Kind::Scene => {
            script.standard_only(node, "scenes");
            let mut inner = Script::new(script.names, script.report, "a scene's heading", Givens::HERE);
            let members =
                node.child(Kind::Params).into_iter().flat_map(|cast| cast.nodes()).filter(|each| each.name().is_some());
            let mut cast = Vec::new();
            for (position, member) in members.take(head.sockets.len()).enumerate() {
                cast.extend(cast_member(&mut inner, &member, position as u8));
                inner.sockets = &head.sockets[..=position];
                inner.locals.clear();
            }
            Nature::Scene(Scene { cast, every, when: inner.when(node) })
        }
        Kind::Thread => Nature::Thread(super::threads::build(script, verb)),
        Kind::Act => Nature::Act(super::acts::build(script, node)),
        _ => head.nature.clone(),
    }
}

fn cast_member(script: &mut Script, member: &Node, position: u8) -> Option<CastMember> {
    let token = member.name()?;
    let found = match member.expr().map(|value| value.unwrapped()) {
        Some(value) if value.has("choose") => {
            if let Some(question) = value.clause("ask") {
                let message = "Fate casts a scene, so nobody is asked this";
                script.report.tell(Code::BadItem, &question, message, "remove the `ask`");
            }
            let mut choose = script.choose(&value, &Type::Actor, &token.name())?;
            choose.socket = Some(position);
            (choose.binding.ty.clone(), CastMember::Chosen(Box::new(choose)))
        }
        Some(value) => (Type::Actor, CastMember::Named(script.check(&value, &Type::Actor)?)),
        None => script.name(&token, Some(&Type::Actor)).map(|named| (named.ty, CastMember::Named(named.expr)))?,
    };
    if found.0 != Type::Actor {
        let message =
            format!("`{}` is {}, but a scene's cast are actors", token.text(), script.names.describe(&found.0));
        return script.report.refuse(
            Code::WrongType,
            &token,
            message,
            "name an actor, or test for it in the scene's `when`",
        );
    }
    Some(found.1)
}

/// A reply's label, with its placeholders as the source spells them.
pub(super) fn label(text: &Node) -> String {
    let spelt = |piece| match piece {
        Piece::Prose(words) => words,
        Piece::Forms(first, _) => first,
        Piece::Hole(hole) => hole.to_string(),
        _ => String::new(),
    };
    pieces(text).into_iter().map(spelt).collect()
}

fn body(reply: &Node) -> ReplyBody {
    let (mut wording, mut behaviour) = (Vec::new(), Vec::from_iter(reply.clause("when")));
    for item in reply.items() {
        match item.head().as_ref().map_or("", |word| word.text()) {
            "reply" | "was" => {}
            "text" | "say" | "choice" | "report" | "name" | "about" => wording.push(item),
            _ => behaviour.push(item),
        }
    }
    ReplyBody { wording: checksum(&wording), behaviour: checksum(&behaviour) }
}

/// Saves hold these, so the same source must always give the same one, however it is laid out.
fn checksum(nodes: &[Node]) -> Option<u32> {
    let mut hasher = crc32fast::Hasher::new();
    for token in nodes.iter().flat_map(Node::all_tokens) {
        if !matches!(token.kind(), Kind::Comment | Kind::Semicolon | Kind::Comma | Kind::Stamp) {
            token.name().split_whitespace().for_each(|word| hasher.update(word.as_bytes()));
        }
    }
    (!nodes.is_empty()).then(|| hasher.finalize())
}

impl Draft<'_> {
    /// Adds a reply as an option of this verb, and as a verb of its own in `replies`.
    pub(super) fn reply(&mut self, node: &Node, replies: &mut Vec<Verb>) {
        let (names, report) = (self.script.names, self.script.report);
        let Some(text) = node.expr() else { return };
        let (display, spot) = (label(&text), report.spot(node));
        let alike = self.labels.entry(display.clone()).or_default();
        *alike += 1;
        let id = dramaturg_world::replies::id(&self.verb.name.id, &display, *alike);
        if !report.afford(id.len(), node) {
            return;
        }
        let mut script = self.script("a reply", Givens::ME);
        let when = script.when(node);
        (script.givens, script.planned) = (script.givens | Givens::PLAN, Some(Planned { verb: self.id, filled: None }));
        let lines = node.items().filter(|item| item.kind() == Kind::Inclination);
        let inclinations = lines.filter_map(|line| script.inclination(&line)).collect();

        let mut draft =
            Box::new(Draft::new(&self.script, self.id, Name { id, display, spot, ..Name::default() }, Nature::Reply));
        draft.verb.choice = self.script("a reply's label", Givens::ME | Givens::VIEWER).template(&text);
        draft.note_wording(Kind::Choice, node);
        draft.verb.reply_body = Some(body(node));
        draft.add(node, replies);
        let aim = Aim::Verb(VerbId((names.verbs.len() + replies.len()) as u32));
        if names.verbs.len() + replies.len() == dramaturg_world::limits::CAST {
            report.tell(Code::TooLarge, node, "the world has too many verbs and replies", "leave some out");
        }
        replies.push(draft.finish());
        let fill = |socket| Fill::Word { socket, value: Expr::Word(socket), spot };
        let fills = (0..self.verb.sockets.len() as u8).map(fill).collect();
        self.verb.replies.push(VerbOption { aim, when, fills, inclinations, spot });
    }
}
