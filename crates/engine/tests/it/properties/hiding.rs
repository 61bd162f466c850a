//! A world may declare any name that a library has, and neither is changed by the other's.

use std::collections::BTreeSet;

use dramaturg_compiler::{Source, analyse, library_file};
use dramaturg_engine::{Budget, Control, Page, Step, Story, Value, World};

use super::{dice::Dice, load};

const USES: &str = "use social, gossip, deals, mud\n";
const TOWN: &str = r#"
world "Town" { protagonist Ann; turns open }
stage Hall { exit east Yard }
stage Yard { at 1, 0; exit west Hall }
actor Ann { location Hall }
actor Bob { location Hall; Volatile 0.7; Chatty 0.6 }
actor Cy { location Hall; Chatty 0.8 }
prop mug { owner Bob; carried }
var tally: number
"#;

/// Each sort of declaration, for the name `$`. Each adds 1 to `tally`, if the name means what it should.
const SORTS: [&str; 19] = [
    "fn $(n: number): number = n; on once_upon_a_time { do { adjust tally by $(1) } }",
    "fn $() { adjust tally by 1 }; on once_upon_a_time { do { $() } }",
    "var $: number = 1; on once_upon_a_time { do { adjust tally by $ } }",
    "verb $ { }; on $ { do { adjust tally by 1 } }; on once_upon_a_time { do { have Cy do $ } }",
    "scene $ with Ann { reply \"Yes\" { do { adjust tally by 1 } } }",
    "plotpoint at_% at 1 { tags $ }; on $ { do { adjust tally by 1 } }",
    "kind $ { active false }; actor a_% : $ { }; on once_upon_a_time { do { if a_% is $ { adjust tally by 1 } } }",
    "words $ { w_% }; on once_upon_a_time { do { adjust tally by count w in $ } }",
    "words w_% { $ }; on once_upon_a_time { do { if $ in w_% { adjust tally by 1 } } }",
    "trait $: number = 1; on once_upon_a_time { do { adjust tally by Ann.$ } }",
    "prop trait $: number = 1; fn f_%(t: thing) = t.$; on once_upon_a_time { do { adjust tally by f_%(mug) } }",
    "mood $; on once_upon_a_time { do { set Ann.$ = 0.5; adjust tally by 2 * number(Ann.$) } }",
    "relation $: number = 1; on once_upon_a_time { do { adjust tally by Ann.$(Bob) } }",
    "verb v_% { cooldown 999; do { adjust tally by 1 } }; initiative $ when me == Ann { option v_% { inclination 1 } }",
    "role $ when me == Ann { adjust tally by 1 }; plotpoint p_% at 1 { include $ }",
    "options $ { option v_% }; verb v_% { do { adjust tally by 1 } }; plotpoint p_% at 9 { fate role r { include $ } }",
    "actor $ { active false }; on once_upon_a_time { do { if not $.active { adjust tally by 1 } } }",
    "prop $ { in_play false }; on once_upon_a_time { do { if not $.in_play { adjust tally by 1 } } }",
    "verb v_%($: [number]) { tags conversational; do { adjust tally by f_%() + sum n in event.$ by 0 } }
     fn f_%() = sum n in $ by n; on once_upon_a_time { do { have Bob do v_%([1]) } }",
];

/// Every name that the libraries declare, of whatever sort, but their tags, which worlds share.
fn library_names() -> Vec<String> {
    let (_, index) = analyse(&[Source { name: "town".into(), text: format!("{USES}{TOWN}") }], &|_| true, None);
    let is_in_library = |file: usize| file >= 2 && library_file(&index.files[file]).is_some();
    let declared =
        index.symbols.iter().filter(|each| each.definition.as_ref().is_some_and(|at| is_in_library(at.file)));
    let names = declared.flat_map(|each| {
        each.name.split('_').filter(|_| each.name.starts_with(char::is_uppercase)).chain([&*each.name])
    });
    let is_taken = |name: &&str| {
        SORTS
            .iter()
            .chain([&TOWN])
            .any(|text| text.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == *name))
    };
    names.filter(|name| !is_taken(name)).map(str::to_owned).collect::<BTreeSet<_>>().into_iter().collect()
}

fn compiles(source: String) -> bool {
    dramaturg_compiler::compile(&[Source { name: "town".into(), text: source }], &|_| true).world.is_some()
}

fn played(world: &World, minute: u32) -> Story {
    let mut story = Story::new(world, 1);
    story.set_control("Ann", Control::Auto).unwrap();
    while !matches!(story.advance(Budget::through(minute)), Step::Paused | Step::Ended(_) | Step::Failed(_)) {}
    story
}

/// Each event, with the world's own verbs under the names that `renamed` gives them.
fn deeds(story: &Story, renamed: &[(String, String)]) -> Vec<String> {
    let told = |page: Page| {
        let verb = renamed.iter().find(|(old, _)| *old == page.verb).map_or(&page.verb, |(_, new)| new);
        format!("{} {} {verb} {:?}", page.minute, page.subject, page.witnesses)
    };
    (0..).map_while(|page| story.page(page)).map(told).collect()
}

#[test]
fn a_world_tells_the_same_story_whatever_its_own_names_are() {
    let (mut names, mut dice) = (library_names(), Dice::new(7));
    let tags = super::compile(&format!("{USES}{TOWN}")).tags;
    for _ in 0..4 {
        dice.shuffle(&mut names);
        let (mut taken, mut fresh, mut names) = (String::new(), String::new(), names.iter());
        let mut renamed = Vec::new();
        for (at, sort) in SORTS.iter().enumerate() {
            let written = |name: &str| sort.replace('$', name).replace('%', &at.to_string()) + "\n";
            // What the language itself has taken is no library's doing.
            let is_free = |name: &&String| {
                !(sort.contains("tags $") && tags.contains(name)) && compiles(format!("{TOWN}{}", written(name)))
            };
            let name = names.find(is_free).unwrap();
            renamed.push((format!("fresh{at}"), name.replace('_', " ")));
            taken += &written(name);
            fresh += &written(&format!("fresh{at}"));
        }
        let world = load(&format!("{USES}{TOWN}{taken}"));
        let (story, control) = (played(&world, 40), played(&load(&format!("{USES}{TOWN}{fresh}")), 40));
        assert!(control.page_count() > 30);
        assert_eq!(deeds(&story, &[]), deeds(&control, &renamed), "{taken}");
        assert_eq!(story.get("tally"), control.get("tally"), "{taken}");

        let (again, losses) = Story::load(&World::from_bytes(&world.to_bytes()).unwrap(), &story.save()).unwrap();
        assert_eq!((again.save(), losses), (story.save(), Vec::new()), "{taken}");
        // To the world, taking up the libraries is the same as their gaining all these names.
        let before = played(&load(&format!("{TOWN}{taken}")), 40);
        assert_eq!(before.get("tally"), Ok(Value::from(SORTS.len() as f64)));
        let (after, losses) = Story::load(&world, &before.save()).unwrap();
        assert_eq!(losses, [], "{taken}");
        assert!(
            (0..before.page_count()).all(|at| after.page(at).unwrap().verb == before.page(at).unwrap().verb),
            "{taken}"
        );
    }
}

#[test]
fn hosts_and_saves_tell_a_hidden_name_from_the_worlds_own() {
    let plain = load(&format!("{USES}{TOWN}"));
    let own =
        "var tale_lifetime: number = 3; trait Sly_Honest = 0.5; trait Doubt_Trust; relation Affection: number = 9";
    let hiding = load(&format!("{USES}{TOWN}{own}"));
    let mut story = Story::new(&plain, 1);
    story.set("tale_lifetime", 77.0).unwrap();
    story.set("Ann.Affection(Bob)", 0.25).unwrap();
    story.set("Ann.Trust(Bob)", 0.75).unwrap();
    let (story, losses) = Story::load(&hiding, &story.save()).unwrap();
    assert_eq!(losses, []);
    let expected = [
        ("tale_lifetime", 3.0),
        ("tale_lifetime@library", 77.0),
        ("Ann.Affection(Bob)", 9.0),
        ("Ann.Affection@library(Bob)", 0.25),
        ("Ann.Honest", 0.5),
        ("Ann.Honest@library", 0.0),
        ("Ann.Trust", 0.0),
        ("Ann.Trust(Bob)", 0.75),
    ];
    for (path, value) in expected {
        assert_eq!(story.get(path), Ok(Value::from(value)), "{path}");
    }
    let (story, _) = Story::load(&plain, &story.save()).unwrap();
    assert_eq!(story.get("tale_lifetime"), Ok(Value::from(77.0)));
}
