//! The libraries `social`, `gossip` and `deals` keep to their house rules. Their behaviour is tested
//! in the language, by the worlds in `libraries/tests`.

use dramaturg_compiler::render;
use dramaturg_world::{Aim, Nature, Verb};

use crate::{source, with_base, world};

const LIBRARIES: [&str; 4] = ["social", "gossip", "deals", "mud"];

#[test]
fn any_of_the_libraries_can_be_used_together_without_a_warning() {
    let subsets = (1..1 << LIBRARIES.len()).map(|subset| {
        let used = LIBRARIES.iter().enumerate().filter(|(bit, _)| subset >> bit & 1 == 1);
        used.map(|(_, name)| *name).collect::<Vec<_>>()
    });
    for used in subsets.chain([LIBRARIES.into_iter().rev().collect()]) {
        let text = format!("use {}", used.join(", "));
        let compiled = with_base(&text);
        assert!(compiled.diagnostics.is_empty(), "{text}\n{}", render(&compiled.diagnostics, &[source(&text)], false));
        assert!(compiled.world.unwrap().tests.is_empty(), "{text} brings tests with it");
    }
}

fn shortcomings(verb: &Verb) -> Vec<&'static str> {
    let forces_a_reply = verb
        .roles
        .iter()
        .any(|role| !role.options.is_empty() && !role.options.iter().any(|option| option.aim == Aim::Nothing));
    [
        (verb.choice.is_none(), "no choice"),
        (verb.report.is_none(), "no report"),
        (verb.text.iter().filter(|line| line.template.is_some()).count() < 3, "fewer than three texts"),
        (verb.cooldown == 0, "no cooldown"),
        (verb.expires.is_none(), "no expires"),
        (verb.roles.is_empty(), "no role to extend"),
        (forces_a_reply, "a role with no way to do nothing"),
    ]
    .into_iter()
    .filter_map(|(is_so, fault)| is_so.then_some(fault))
    .collect()
}

#[test]
fn every_verb_is_complete_whichever_library_is_used() {
    for used in ["social", "gossip", "deals", "social, gossip, deals"] {
        let world = world(&format!("use {used}"));
        let verbs: Vec<_> = world.verbs.iter().filter(|verb| verb.nature == Nature::Ordinary).collect();
        assert!(verbs.len() > 10);
        for verb in verbs {
            assert_eq!(shortcomings(verb), [""; 0], "`{}`, with {used}", verb.name.id);
        }
    }
}
