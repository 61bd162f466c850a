//! What source becomes.

use dramaturg_compiler::{compile, libraries};
use dramaturg_world::*;

use crate::{source, world};

fn verb<'a>(world: &'a Storyworld, id: &str) -> &'a Verb {
    world.verbs.iter().find(|verb| verb.name.id == id).unwrap()
}

/// The body of the last function, without the words that every node has.
fn body(text: &str) -> String {
    let shown = format!("{:?}", world(text).functions.last().unwrap().body);
    shown.replace("Apply", "").replace("Constant", "")
}

fn role_names(verb: &Verb) -> Vec<&str> {
    verb.roles.iter().map(|role| role.name.id.as_str()).collect()
}

#[test]
fn the_built_in_declarations_are_where_their_ids_say() {
    let world = world("");
    assert_eq!(world.actors[ActorId::FATE.index()].name.id, "Fate");
    assert_eq!(world.stages[StageId::NOWHERE.index()].name.id, "Nowhere");
    assert_eq!(world.traits[TraitId::COOL_VOLATILE.index()].name.id, "Cool_Volatile");
    assert_eq!(world.traits[TraitId::TIRED_ENERGETIC.index()].name.id, "Tired_Energetic");
    assert_eq!(world.relations[RelationId::UNWELCOMING_HOMEY.index()].name.id, "Unwelcoming_Homey");
    assert_eq!(world.word_types[WordTypeId::DIRECTION.index()].members.len(), 12);
    for verb in &world.verbs {
        assert_eq!(format!("{:?}", verb.nature).to_lowercase(), format!("system({})", verb.name.id.replace('_', "")));
    }
    assert_eq!(verb(&world, "time_alarm").audience, Audience::FateAlone);
    assert_eq!(verb(&world, "promise_kept").audience, Audience::Only(vec![0]));
}

#[test]
fn a_literal_takes_the_type_that_its_place_wants() {
    assert_eq!(body("fn f() = 0.6 + 1"), "(Plain(Add), [(Number(0.6)), (Number(1.0))])");
    assert_eq!(body("fn f(): bnumber = 0.6 + -1"), "(Bounded(Add), [(BNumber(0.6)), (BNumber(-0.9999))])");
    for flexible in ["abs(-0.5)", "(if true then 0.5 else 0.1)", "blend(0, 1, 0)", "(0.5 otherwise 0.1)", "min(1, 0)"] {
        let lowered = body(&format!("fn f() = {flexible} * random() < 0.5"));
        assert!(
            lowered.starts_with("(Compare(Less, BNumber), [(Bounded(Multiply)") && !lowered.contains("(Number"),
            "{lowered}"
        );
    }
}

#[test]
fn a_low_pole_negates_wherever_it_is_written() {
    let world = world(
        "actor Bob { Fearful 0.5; weight Cool 0.25; Stranger Ann 0.75; perceives Ann.Quiet 0.5 confidence 0.25 }
         fn f() { adjust Bob.perceived(Ann.Quiet) by 0.5; set Bob.confidence(Ann.Quiet) = 0.5 }",
    );
    let bob = &world.actors[2];
    assert_eq!(bob.traits, [TraitValue { id: TraitId::FEARFUL_ANGRY, key: 0, value: Constant::BNumber(-0.5) }]);
    assert_eq!(bob.weights, [(TraitId::COOL_VOLATILE, -0.25)]);
    assert_eq!(bob.relations[0].2, Constant::BNumber(-0.75));
    assert_eq!(
        (&bob.perceptions[0].value, bob.perceptions[0].confidence),
        (&Some(Constant::BNumber(-0.5)), Some(0.25))
    );
    let values = world.procedures[0].body.iter().map(|statement| match &statement.effect {
        Effect::Adjust(_, _, value) | Effect::Set(_, _, value) => value.clone(),
        other => panic!("{other:?}"),
    });
    assert!(values.eq([-0.5, 0.5].map(|value| Expr::Constant(Constant::BNumber(value)))));
}

#[test]
fn an_actor_starts_from_its_kinds() {
    let world = world(
        "actor Old_Bess : Cook { Angry 0.5 }
         kind Cook : Servant { male false; Angry 0.1 }
         kind Servant { location Hall; male; was Maid }",
    );
    let bess = &world.actors[2];
    assert_eq!((bess.location, bess.pronouns, bess.name.display.as_str()), (StageId(1), Pronouns::She, "Old Bess"));
    assert_eq!(bess.traits.last().unwrap().value, Constant::BNumber(0.5));
    assert!(bess.name.was.is_empty());
}

#[test]
fn on_blocks_apply_in_order_through_added_tags() {
    let world = world(
        "on rude { role c when true != false { }; takes 3; tags loud }
         verb jeer(at: actor) { role a when me == at { let x = 0.5; option jeer(me); option nothing }; absent at }
         on loud { first role d when false { }; first role e when false { }; takes 4 }
         on jeer { tags rude; extend a { option jeer(at) { inclination bnumber(x) }; without jeer } }",
    );
    let jeer = verb(&world, "jeer");
    assert_eq!(role_names(jeer), ["d", "e", "a", "c"]);
    assert_eq!((jeer.takes, jeer.tags.len(), jeer.present.len()), (4, 2, 0));
    let options: Vec<_> =
        jeer.roles[2].options.iter().map(|option| (option.aim == Aim::Nothing, option.spot.line)).collect();
    assert_eq!(options, [(true, 2), (false, 4)]);
}

#[test]
fn text_in_an_on_replaces_a_library_verbs_and_adds_to_the_worlds_own() {
    let world = world(
        "use giving; verb hum { text \"a\" }
         on hum { text \"b\" }; on give { text \"c\" }; on give { text \"d\" }",
    );
    assert_eq!((verb(&world, "hum").text.len(), verb(&world, "give").text.len()), (2, 2));
}

#[test]
fn choices_inside_a_sentence_become_steps_of_their_own() {
    let world = world(
        "verb pat(pet: thing) { }
         verb urge(whom: actor, deed: sentence) { }
         initiative i { option urge(deed: plan.whom does pat(choose p in props), whom: choose a in actors) }",
    );
    let steps = world.initiatives[0].options[0].fills.iter().map(|fill| match fill {
        Fill::Choose(choose) => (choose.prompt.as_str(), choose.socket),
        Fill::Word { socket, .. } => ("", Some(*socket)),
        Fill::Ask { .. } => panic!(),
    });
    assert!(steps.eq([("whom", Some(0)), ("pet", None), ("", Some(1))]));
}

#[test]
fn a_default_reads_earlier_arguments_without_evaluating_them_again() {
    let lowered = body("fn g(a: bnumber, b: bnumber = a) = b\nfn f() = g(random())");
    assert!(lowered.starts_with("Let(") && lowered.matches("Random").count() == 1, "{lowered}");
}

#[test]
fn a_world_may_take_a_built_in_name_without_spoiling_a_library() {
    let world = world(
        "use pick_a_character
         var actors: number; var plan: text; verb cast { }; verb object { }; verb promise_kept { }
         trait name: number; fn random() = 4
         fn f(e: event) = e.verb == object and object in cast and Anybody().name + actors == random()",
    );
    let anybody = world.functions.iter().find(|function| function.name.id == "Anybody").unwrap();
    assert!(format!("{:?}", anybody.body).contains("Random"));
    assert_eq!(verb(&world, "promise_kept").nature, Nature::Ordinary);
}

#[test]
fn replies_are_verbs_with_ids_of_their_own() {
    let world =
        world("scene s with Ann { reply \"Yes\" { reply \"No\" }; reply \"Yes\"; reply \"Yes#2\"; reply \"Yes/No\" }");
    let ids = |verb: &Verb| -> Vec<_> {
        let id =
            |option: &VerbOption| if let Aim::Verb(id) = option.aim { &world.verbs[id.index()].name.id } else { "" };
        verb.replies.iter().map(id).collect()
    };
    assert_eq!(ids(verb(&world, "s")), ["s/Yes", "s/Yes#2", r"s/Yes\#2", r"s/Yes\/No"]);
    assert_eq!(ids(verb(&world, "s/Yes")), ["s/Yes/No"]);
}

#[test]
fn the_classic_rules_have_no_system_verbs_and_let_fate_have_items() {
    let text = "world \"Old\" { rules classic; protagonist Ann }
        actor Ann { perceives Chatty { Fate 0.5 } }; actor Fate { name \"Luck\"; Chatty 0.5 }
        verb begin { do { set Fate.Happy = bnumber(how_much) } }";
    let world = compile(&[source(text)], &|_| true).world.unwrap();
    assert_eq!((world.verbs.len(), world.actors.len(), world.idle_limit), (1, 2, 10));
    assert_eq!(world.actors[0].name.display, "Luck");
    assert_eq!(world.actors[1].perceptions[0].of, Entity::Actor(ActorId::FATE));
}

#[test]
fn each_library_compiles_by_itself() {
    for name in libraries() {
        assert!(world(&format!("use {name}")).files.contains(&format!("<{name}>")));
    }
    assert_eq!(world("use pick_a_character").functions.len(), 28);
}

#[test]
fn about_is_read_from_actors_props_stages_and_things() {
    assert!(body("fn f() = Hall.about").starts_with("(About(Stage)"));
    let either = body("fn f(sight: thing) = sight.about");
    assert!(either.contains("About(Actor)") && either.contains("About(Prop)"), "{either}");
}

#[test]
fn a_list_of_props_stands_for_a_list_of_things() {
    for text in ["fn f(): [thing] = props", "fn f() = actors + props", "fn f(x: thing) = x in props"] {
        assert!(body(text).contains("(PropsAsThings, [(Collection(Props)"), "{text}");
    }
}

#[test]
fn a_test_over_many_stories_keeps_its_setup() {
    let world = world("var n: number; test \"t\" over 2 stories { do { set n = 1 }; always n > 0; do { set n = 2 } }");
    let TestBody::Claims { setup, claims, .. } = &world.tests[0].body else { panic!() };
    assert_eq!((setup.len(), claims.len()), (2, 1));
}

#[test]
fn a_system_verbs_socket_gives_way_to_the_worlds_own() {
    let world = world("verb walk(to: stage) { }; fn goal(e: event) = e.to; fn sleeper(e: event) = e.who");
    assert_eq!(world.functions.iter().map(|each| &each.result).collect::<Vec<_>>(), [&Type::Stage, &Type::Actor]);
}

#[test]
fn worth_may_draw_a_random_number_only_in_a_world_whose_worth_lines_do() {
    let draws = |line: &str| {
        let world =
            world(&format!("fn luck() = random(); verb v {{ worth {line} }}; fn f(s: sentence) = Ann.worth(s)"));
        dramaturg_world::Randomness::of(&world).may_draw(&world.functions.last().unwrap().body)
    };
    assert_eq!(["0.5", "luck()", "0.5 when chance(0.5)"].map(draws), [false, true, true]);
}
