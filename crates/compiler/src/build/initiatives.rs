//! Initiatives, and wants, which are initiatives with an end in view.

use dramaturg_syntax::{Kind, Node};
use dramaturg_world::{Initiative, Type, Want, limits};

use super::setting::Setting;
use crate::{
    codes::Code,
    declare::name_of,
    index::SymbolKind,
    script::{Givens, Script},
};

/// The most deeds in a scheme, unless the want says.
const STEPS: u32 = 5;

pub(super) fn build(script: &mut Script, node: &Node) -> Initiative {
    let is_want = node.kind() == Kind::Want;
    script.standard_only(node, if is_want { "wants" } else { "initiatives" });
    node.name().filter(|_| !is_want).inspect(|name| script.report.define(name, SymbolKind::Role));
    let every = node.clause("every").and_then(|every| script.minutes(&every, 1)).unwrap_or(1);
    let place = if is_want { "a want" } else { "an initiative" };
    let mut inner = Script::new(script.names, script.report, place, Givens::ME | Givens::HERE);
    let (name, when) = (name_of(node, script.report), inner.when(node));
    let (mut statements, mut options) = (Vec::new(), Vec::new());
    inner.reaction(node, &mut statements, &mut options);
    crate::lints::repeated_items(node, script.report);
    let cause = last(node, Kind::Cause).and_then(|cause| inner.check(&cause, &Type::Event));
    let want = is_want.then(|| want(script, &mut inner, node)).flatten().map(Box::new);
    Initiative { name, every, when, statements, options, cause, want }
}

/// The expression of the last item of a kind.
fn last(node: &Node, kind: Kind) -> Option<Node> {
    node.items().filter(|item| item.kind() == kind).last()?.expr()
}

fn want(script: &mut Script, inner: &mut Script, node: &Node) -> Option<Want> {
    let (mut inclinations, mut consequences, mut steps) = (Vec::new(), Vec::new(), STEPS);
    for item in node.items() {
        match item.kind() {
            Kind::Inclination => inclinations.extend(inner.inclination(&item)),
            Kind::Do => consequences.push(inner.grouped_block(&item)),
            _ => {}
        }
    }
    for setting in Setting::among(script, node) {
        if setting.word.text() != "steps" {
            script.misplaced(&setting.node, "a want");
        } else if let Some([count]) = setting.take(script, "NUMBER") {
            steps = script.whole(count, 1, limits::SCHEME_STEPS.into()).map_or(steps, |count| count as u32);
        }
    }
    let until = last(node, Kind::Until).and_then(|until| inner.condition(&until));
    inner.givens = inner.givens | Givens::VIEWER;
    let report = last(node, Kind::Report).and_then(|text| inner.template(&text));
    let has = |kind| node.items().any(|item| item.kind() == kind);
    let (name, is_whole) = (node.name()?, node.descendants().all(|part| part.kind() != Kind::Error));
    if !has(Kind::Until) && is_whole {
        let help = "say what is wanted: `until CONDITION`";
        script.report.tell(Code::BadItem, &name, format!("the want `{}` has no `until`", name.text()), help);
    } else if !has(Kind::Inclination) && !node.items().all(|item| !matches!(item.kind(), Kind::Option | Kind::Include))
    {
        let message = format!("`{}` has no `inclination`, so no actor will lift a finger for it", name.text());
        script.report.tell(Code::NoEffect, &name, message, "say how much it matters: `inclination 0.5`");
    }
    Some(Want { until: until?, inclinations, steps, report, consequences })
}
