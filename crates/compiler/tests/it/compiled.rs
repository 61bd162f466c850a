//! Numbers in a world, and in each version of its compiled form.

use dramaturg_world::{Constant, Storyworld, compiled};

use crate::{source, world};

fn first_numbers(world: &Storyworld) -> Vec<f64> {
    let number = |initial: &Constant| if let Constant::Number(value) = *initial { Some(value) } else { None };
    world.variables.iter().filter_map(|each| number(&each.initial)).collect()
}

#[test]
fn a_number_has_64_bits_but_under_the_classic_rules() {
    let numbers = "var a: number = 20240229; var b: number = -0.1; stage Yard { at 0.1, 0 }";
    let standard = world(numbers);
    assert_eq!((first_numbers(&standard), standard.stages[2].x), (vec![20240229.0, -0.1], 0.1));
    assert_eq!(compiled::read(&compiled::write(&standard)), Ok(standard));

    let classic = format!("world \"C\" {{ protagonist Ann; rules classic }}; actor Ann {{ }}; verb v {{ }}; {numbers}");
    let classic = dramaturg_compiler::compile(&[source(&classic)], &|_| false).world.unwrap();
    assert_eq!(first_numbers(&classic), [20240228.0, f64::from(-0.1_f32)]);
}

/// The first release built these from `var a: number = 0.1` and `stage Hall { at 2.7, 0 }`.
#[test]
fn version_1_widens_a_standard_number_by_its_decimal_and_a_classic_one_exactly() {
    let standard = compiled::read(include_bytes!("fixtures/v1/standard.world")).unwrap();
    assert_eq!((first_numbers(&standard), standard.stages[1].x), (vec![0.1], 2.7));
    let classic = compiled::read(include_bytes!("fixtures/v1/classic.world")).unwrap();
    assert_eq!((first_numbers(&classic), classic.stages[1].x), (vec![0.1_f32.into()], 2.7_f32.into()));
}

/// It fails to open if a field is added without a default.
#[test]
fn version_2_still_opens() {
    let sample = compiled::read(include_bytes!("fixtures/v2/sample.world")).unwrap();
    assert!(sample.relations.iter().any(|each| each.name.id == "Grudge" && each.secret));
    let reply = sample.verbs.last().unwrap();
    assert_eq!(reply.name.id, "gangway/Step aboard");

    // Saves hold a reply's checksums, so the same source must go on giving the same ones.
    let now = world(
        "verb hail(whom: actor) { }; stage Deck { }
         scene gangway with Ann, mate: Ann {
           reply \"Board\" {\r\n do {\r\n move me to Deck // up the plank\r\n have mate do hail( me )\r\n } }
         }",
    );
    assert!(reply.reply_body.is_some_and(|body| body.behaviour.is_some()));
    assert_eq!(now.verbs.last().unwrap().reply_body, reply.reply_body);
}

#[test]
fn a_have_may_hold_a_lie_wherever_there_is_a_me_to_invent_it() {
    let verbs = "verb nap { }; verb tell(news: event) { }; fn fib() { have me do tell(invent Ann does nap) }";
    let sound = world(&format!(
        "{verbs}; on the_end {{ after {{ fib() }}; role liar {{ have Ann do tell(invent me does nap) }} }}"
    ));
    assert_eq!(compiled::read(&compiled::write(&sound)), Ok(sound));
    for script in ["do { have Ann do tell(invent Ann does nap) }", "role r { let lie = invent Ann does nap }"] {
        let found = crate::with_base(&format!("{verbs}; on the_end {{ {script} }}")).diagnostics;
        assert_eq!(Vec::from_iter(found.iter().map(|each| each.code)), ["not-available"], "{script}");
    }
}
