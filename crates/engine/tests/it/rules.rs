//! Small worlds in `tests/rules`, each of which says in comments what has to come of it.
//!
//! `//> ` gives the next event, `//" ` the protagonist's next passage, and `//= ` a path and its last
//! value. Events are always compared, and passages if there are any. Every world is played with and
//! without the optimiser, by `--player auto`, through minute 30.

use dramaturg_engine::{Budget, Control, Page, Step, Story, Value, World, tooling};

use crate::properties::compile;

fn told(page: &Page) -> String {
    let words = if page.words.is_empty() { String::new() } else { format!(" ({})", page.words.join(", ")) };
    format!("{} {}: {}{words}", page.minute, page.subject, page.verb)
}

fn shown(value: &Value) -> String {
    match value {
        Value::Number(number) => format!("{number:.3}").trim_end_matches('0').trim_end_matches('.').to_owned(),
        Value::Text(text) => text.clone(),
        Value::Bool(truth) => truth.to_string(),
        Value::List(members) => members.iter().map(shown).collect::<Vec<_>>().join(", "),
        other => format!("{other:?}").to_lowercase(),
    }
}

fn play(source: &str, world: &World) {
    let expected = |mark: &'static str| source.lines().filter_map(move |line| line.strip_prefix(mark));
    let mut story = Story::new(world, 1);
    story.set_control(world.protagonist(), Control::Auto).unwrap();
    let mut passages = Vec::new();
    loop {
        match story.advance(Budget::through(30)) {
            Step::Witnessed(passage) => passages.push(passage.text),
            Step::Paused | Step::Ended(_) => break,
            other => panic!("{other:?}"),
        }
    }
    let events: Vec<String> = (1..story.page_count()).map(|page| told(&story.page(page).unwrap())).collect();
    assert_eq!(events, expected("//> ").collect::<Vec<_>>());
    if expected("//\" ").count() > 0 {
        assert_eq!(passages, expected("//\" ").collect::<Vec<_>>());
    }
    for (path, value) in expected("//= ").map(|line| line.split_once(' ').unwrap()) {
        assert_eq!(shown(&story.get(path).unwrap()), value, "{path}");
    }
}

macro_rules! rules {
    ($($name:ident),* $(,)?) => {$(
        #[test]
        fn $name() {
            let source = include_str!(concat!("../rules/", stringify!($name), ".drama"));
            play(source, &tooling::load_unoptimised(compile(source)));
            play(source, &tooling::load(compile(source)));
        }
    )*};
}

rules![
    attention,
    circles,
    classic_moods,
    five_steps,
    full_stage,
    graded_choices,
    hearsay,
    moods_and_views,
    neighbours_by_exits,
    options,
    overrides,
    pick_a_character,
    prevention,
    queries,
    reaction_order,
    routine_holds_people,
    scenes,
    scheme_meets_a_hidden_prop,
    scheme_of_two_parts,
    scheme_on_hearsay,
    scheme_through_an_answer,
    secret_breach,
    secret_traits,
    spying,
    text,
    threads_of_threads,
    waiting_plans,
    wide_numbers,
];
