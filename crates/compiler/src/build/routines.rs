//! Routines, and the journey that they offer to a player.

use dramaturg_syntax::Node;
use dramaturg_world::{
    Aim, Condition, Constant, DAY, Expr, Fill, Given, Initiative, Name, Nature, Op, Place, Property, Routine, StageId,
    Storyworld, SystemVerb, Type, VerbId, VerbOption,
};

use crate::{
    codes::Code,
    declare::name_of,
    index::SymbolKind,
    script::{Givens, Script},
};

pub(super) fn build(script: &mut Script, node: &Node) -> Option<Routine> {
    script.standard_only(node, "routines");
    node.name().inspect(|name| script.report.define(name, SymbolKind::Role));
    let [from, to] = ["from", "to"].map(|word| script.minutes(&node.clause(word)?, 0).map(|minute| minute % DAY));
    let when = Script::new(script.names, script.report, "a routine", Givens::ME | Givens::HERE).when(node);
    let place = node.clause("in")?;
    let Constant::Stage(stage) = script.constant(&place, &Type::Stage)? else { return None };
    if stage == StageId::NOWHERE {
        return script.report.refuse(Code::BadItem, &place, "nobody can stay in Nowhere", "name a stage");
    }
    // One that ends when it starts lasts all day.
    let lasts = (to? + DAY - from? - 1) % DAY + 1;
    Some(Routine { name: name_of(node, script.report), from: from?, lasts, stage, when })
}

/// A player is never moved, so this initiative puts the way to her appointment on her menu.
pub(super) fn journey(world: &Storyworld) -> Option<Initiative> {
    let spot = world.routines.first()?.name.spot;
    let depart_for = world.verbs.iter().position(|verb| verb.nature == Nature::System(SystemVerb::DepartFor))?;
    let of_me = |op| Expr::Apply(op, vec![Expr::Given(Given::Me)]);
    let not = |test| Expr::Apply(Op::Not, vec![test]);
    let test = Expr::And(vec![
        of_me(Op::Read(Place::Property(Property::ByHand))),
        not(of_me(Op::Read(Place::Property(Property::DontMoveMe)))),
        Expr::Exists(Box::new(of_me(Op::Appointment))),
        not(Expr::Apply(Op::Equal(Type::Stage), vec![of_me(Op::Appointment), Expr::Given(Given::Here)])),
    ]);
    let fills = vec![Fill::Word { socket: 0, value: of_me(Op::Appointment), spot }];
    let aim = Aim::Verb(VerbId(depart_for as u32));
    Some(Initiative {
        name: Name { id: "routine (built in)".into(), display: "routine".into(), spot, ..Name::default() },
        every: 1,
        when: Some(Condition { test, spot }),
        statements: Vec::new(),
        options: vec![VerbOption { aim, when: None, fills, inclinations: Vec::new(), spot }],
        cause: None,
        want: None,
    })
}
