//! No compiled world that is accepted can hurt the engine.

use dramaturg_engine::{Error, World, tooling};
use dramaturg_world::{
    ActorId, Arithmetic, Constant, Effect, Expr, FunctionId, Given, KindId, Local, Nature, Op, Place, Statement,
    Storyworld, Type, VariableId, compiled,
};

use super::STANDARD;
use crate::properties::dice::Dice;
use crate::properties::host::Host;
use crate::properties::{compile, load};

#[track_caller]
fn refusal(bytes: &[u8]) -> String {
    match World::from_bytes(bytes) {
        Err(Error::Unreadable(message)) => message,
        other => panic!("{other:?}"),
    }
}

#[test]
fn each_kind_of_damage_is_named() {
    let bytes = load(STANDARD).to_bytes();
    assert!(World::is_compiled(&bytes[..16]) && !World::is_compiled(STANDARD.as_bytes()));
    assert!(refusal(STANDARD.as_bytes()).starts_with("this is not a compiled world"));
    assert!(refusal(String::from_utf8_lossy(&bytes).as_bytes()).contains("copied as text"));
    assert!(refusal(&Vec::from_iter(bytes.iter().copied().filter(|&byte| byte != b'\r'))).contains("copied as text"));
    assert!(refusal(&[&bytes[..16], &[3], &bytes[17..]].concat()).contains("is in format 3"));
    assert!(refusal(&[bytes.clone(), vec![0; 32 << 20]].concat()).contains("larger than 32 MB"));
    for length in (10..bytes.len()).step_by(97) {
        assert!(refusal(&bytes[..length]).contains("cut short"));
    }
}

/// Makes the opening do nothing but set `tolls`, a number, to this.
fn opening(world: &mut Storyworld, value: Expr) {
    let effect = Effect::Set(Place::Variable(VariableId(0)), Vec::new(), value);
    world.verbs[0].consequences = vec![vec![Statement { effect, spot: Default::default() }]];
}

fn nested(levels: usize) -> Expr {
    (0..levels).fold(Expr::Given(Given::Now), |inner, _| Expr::Apply(Op::Negate, vec![inner]))
}

#[test]
fn what_the_compiler_never_writes_is_refused() {
    type Tamper = fn(&mut Storyworld);
    let cases: [(Tamper, &str); 17] = [
        (|world| world.protagonist = ActorId(99), "no protagonist"),
        (|world| world.traits.truncate(3), "lacks what every world has"),
        (|world| world.verbs[1].nature = Nature::Ordinary, "a system verb is amiss"),
        (|world| world.kinds[0].parent = Some(KindId(0)), "in the kind `Keeper`, its line of parents"),
        (|world| world.actors[2].name.id = "Ilse".to_owned(), "declared twice"),
        (|world| world.actors[1].background.picture = Some("../secret".to_owned()), "out of the world's folder"),
        (|world| world.initiatives[0].every = 0, "minutes is out of range"),
        (|world| world.initiatives[0].options[0].fills.truncate(1), "leaves a socket open"),
        (|world| world.variables[0].ty = (0..17).fold(Type::Bool, |ty, _| ty.list()), "lists nest too deeply"),
        (|world| opening(world, Expr::Given(Given::Me)), "in the verb `once_upon_a_time`, a value has the wrong type"),
        (|world| opening(world, Expr::Constant(Constant::Number(f64::NAN))), "not finite"),
        (|world| opening(world, Expr::Apply(Op::Plain(Arithmetic::Add), Vec::new())), "too few or too many operands"),
        (|world| opening(world, Expr::Word(0)), "not declared"),
        (|world| opening(world, Expr::Call(FunctionId(0), Vec::new())), "not declared"),
        (|world| opening(world, Expr::Let(Local(u32::MAX - 1), Box::new([nested(0), nested(0)]))), "misnumbered"),
        (|world| opening(world, nested(260)), "a script nests too deeply"),
        (|world| opening(world, nested(600)), "it nests too deeply"),
    ];
    let sound = compile(STANDARD);
    for (tamper, why) in cases {
        let mut world = sound.clone();
        tamper(&mut world);
        let message = refusal(&compiled::write(&world));
        assert!(message.contains(why), "{message}");
    }
}

#[test]
fn a_world_with_any_byte_changed_is_refused_or_plays() {
    // Version 1 is not packed, so a changed byte is one changed value.
    let (sound, mut dice, mut accepted) =
        (include_bytes!("../../fixtures/v1/standard.world").to_vec(), Dice::new(1), 0);
    for _ in 0..300 {
        let (mut bytes, at) = (sound.clone(), 24 + dice.below(sound.len() - 24));
        bytes[at] = bytes[at].wrapping_add(dice.pick(&[1, 2, 255]));
        let checksum = crc32fast::hash(&bytes[24..]);
        bytes[20..24].copy_from_slice(&checksum.to_le_bytes());
        if let Ok(world) = World::from_bytes(&bytes) {
            let mut story = Host::plain(1).start(&world, 1);
            Host::plain(1).play(&mut story, 30, |_, _| {});
            accepted +=
                usize::from(*tooling::storyworld(&world) != *tooling::storyworld(&World::from_bytes(&sound).unwrap()));
        }
    }
    assert!((30..270).contains(&accepted), "{accepted}");
}
