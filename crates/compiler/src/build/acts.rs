//! Acts. Each `favour` becomes an inclination of the verbs that it bears on.

use dramaturg_syntax::{Kind, Node};
use dramaturg_world::{Act, Constant, Expr, Nature, Op, SystemVerb, Verb, VerbId, Verbs};

use super::additions::added_inclination;
use crate::{
    codes::Code,
    declare::Meaning,
    script::{Givens, Script},
};

pub(super) fn build(script: &Script, node: &Node) -> Act {
    script.standard_only(node, "acts");
    let mut inner = Script::new(script.names, script.report, "an act's heading", Givens::NONE);
    Act { until: node.clause("until").and_then(|until| inner.condition(&until)) }
}

pub(super) fn add_favours(script: &Script, verbs: &mut [Verb]) {
    let heads = (0..).map(VerbId).zip(&script.names.verbs);
    let acts: Vec<_> = heads.filter(|(_, head)| head.node.kind() == Kind::Act).collect();
    let played = |act: VerbId| Expr::Apply(Op::Played, vec![Expr::Constant(Constant::Verb(act))]);
    for (at, (act, head)) in acts.iter().enumerate() {
        let next = acts.get(at + 1);
        if let Some(name) = next.filter(|_| head.node.clause("until").is_none()).and_then(|(_, next)| next.node.name())
        {
            let message = format!("`{}` never begins, as `{}` never ends", name.text(), head.name.id);
            script.report.tell(Code::NoEffect, &name, message, "give the act before it an `until`");
        }
        let is_over = next.map(|&(next, _)| Expr::Apply(Op::Not, vec![played(next)]));
        let lasts: Vec<Expr> = [played(*act)].into_iter().chain(is_over).collect();
        for item in head.node.items().filter(|item| item.kind() == Kind::Favour) {
            favour(script, &item, lasts.clone(), verbs);
        }
    }
}

/// `tests` hold while the act lasts.
fn favour(script: &Script, item: &Node, mut tests: Vec<Expr>, verbs: &mut [Verb]) -> Option<()> {
    let named = script.names.find(&item.name()?, "thread, verb or tag", script.report, |meaning| match meaning {
        Meaning::Value(Constant::Verb(verb)) => Some(Verbs::One(*verb)),
        Meaning::Tag(tag) => Some(Verbs::Tagged(*tag)),
        _ => None,
    });
    let (mut line, named) = added_inclination(script, item, None).zip(named)?;
    let mut favoured = vec![named];
    if let Verbs::One(id) = named
        && let Nature::Thread(thread) = &verbs[id.index()].nature
    {
        favoured = thread.beats.iter().skip(1).map(|beat| beat.pattern.verbs).collect();
        tests.push(Expr::Apply(Op::Advances(id), Vec::new()));
    }
    tests.extend(line.when.take());
    line.when = if tests.len() == 1 { tests.pop() } else { Some(Expr::And(tests)) };
    let mut is_idle = true;
    for (id, verb) in (0..).map(VerbId).zip(verbs) {
        let is_planned = matches!(verb.nature, Nature::Ordinary | Nature::System(SystemVerb::DepartFor));
        if is_planned && favoured.iter().any(|each| each.include(id, verb)) {
            script.report.afford(item.range().len(), item).then_some(())?;
            verb.inclinations.push(line.clone());
            is_idle = false;
        }
    }
    if is_idle {
        let help = "name a verb that actors plan, its tag, or a thread that has one as a later beat";
        script.report.tell(Code::NoEffect, &item.name()?, "nothing here is for an actor to choose", help);
    }
    Some(())
}
