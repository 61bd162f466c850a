//! An explanation accounts for every change that an event made.

use std::collections::{BTreeMap, BTreeSet};

use dramaturg_engine::{Budget, Control, Narration, Step, Story, Value};
use dramaturg_rehearsal::report::Detail;
use dramaturg_rehearsal::why::{Question, Source};

use crate::book;

const MEDDLERS: &str = include_str!("worlds/meddlers.drama");
const CAST: [&str; 4] = ["Ada", "Bram", "Cole", "Dot"];

/// The state as a host reads it, which owes nothing to how `why` finds changes.
fn state(story: &Story) -> BTreeMap<String, Value> {
    let own = ["Timid_Bold", "Fearful_Angry", "location"].map(str::to_owned);
    let parts: Vec<_> = own.into_iter().chain(CAST.map(|other| format!("Liking({other})"))).collect();
    let paths = CAST.iter().flat_map(|actor| parts.iter().map(move |part| format!("{actor}.{part}")));
    let rest = ["score", "cup.owner", "cup.carried", "cup.location", "Yard.door_open"].map(str::to_owned);
    paths.chain(rest).map(|path| (path.clone(), story.get(&path).unwrap())).collect()
}

fn reads_as(shown: &str, value: &Value) -> bool {
    match serde_json::to_value(value).unwrap() {
        serde_json::Value::Number(number) => (shown.parse::<f64>().unwrap() - number.as_f64().unwrap()).abs() < 6e-4,
        other => other.to_string().trim_matches('"') == shown,
    }
}

#[test]
fn the_account_of_an_event_leads_from_the_state_before_it_to_the_state_after() {
    let (book, mut sources) = (book(MEDDLERS), BTreeSet::new());
    for seed in 1..=6 {
        let mut story = Story::new(book.world(), seed);
        story.set_control("Ada", Control::Auto).unwrap();
        story.set_narration(Narration::Off);
        // Moods fade as a minute starts, so that is stepped over first.
        while story.advance(Budget::minutes(1).or_events(0)) == Step::Paused {
            let (page, before) = (story.page_count(), state(&story));
            story.advance(Budget::through(story.minute()).or_events(1));
            if story.page_count() == page {
                continue;
            }
            let account = book.why(&Question { seed, page: Some(page), ..Question::default() }).unwrap().consequences;
            sources.extend(account.iter().map(|each| format!("{:?}", each.source)));
            for (path, after) in state(&story) {
                let at_once = account.iter().filter(|each| !each.later).flat_map(|each| &each.changes);
                let changes: Vec<_> = at_once.filter(|change| change.path == path).collect();
                let adds_up = match (changes.first(), changes.last()) {
                    (Some(first), Some(last)) => {
                        reads_as(&first.before, &before[&path]) && reads_as(&last.after, &after)
                    }
                    _ => before[&path] == after,
                };
                assert!(adds_up, "seed {seed}, page {page}: {path} {:?} → {after:?}, but {changes:?}", before[&path]);
            }
        }
    }
    assert_eq!(Vec::from_iter(sources), ["After", "Before", "Do", "During", "Role", "Rules"]);
}

#[test]
fn views_knowledge_promises_alarms_and_plans_are_changes_too() {
    let book = book(
        r#"world "All" { protagonist Ada }
        trait Timid_Bold hidden
        relation Liking hidden
        stage Hall { }
        stage Yard { at 1, 0 }
        actor Ada { location Hall }
        actor Bram { location Yard }
        verb wave { }
        plotpoint bell at 1 {
          audience stage
          do {
            set Ada.perceived(Bram.Bold) = 0.5
            set Ada.confidence(Bram.Bold) = 0.25
            set Ada.perceived(Bram.Liking(Ada)) = 0.75
            reveal event to Bram
            promise Ada does wave to Bram
            alarm Ada in 5
            have Bram do wave
            end "rung"
          }
        }"#,
    );
    let text = book.why(&Question { page: Some(1), ..Question::default() }).unwrap().to_text(Detail::Brief);
    insta::assert_snapshot!(text.split("\n\n").find(|part| part.starts_with("What it changed")).unwrap());
}

#[test]
fn in_a_crowd_the_later_scripts_share_one_entry() {
    let cast: String = (0..320).map(|at| format!("actor A{at} {{ location Hall }}\n")).collect();
    let world = "world \"Crowd\" { protagonist A0; time_limit 0 }\nvar count: number = 0\nstage Hall { }\n";
    let book = book(&format!("{world}{cast}on once_upon_a_time {{ role all {{ adjust count by 1 }} }}"));
    let account = book.why(&Question { page: Some(0), ..Question::default() }).unwrap().consequences;
    let last = account.last().unwrap();
    assert_eq!((last.source, &*last.changes[0].after), (Source::Others, "320"));
}
