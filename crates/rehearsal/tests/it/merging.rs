//! Saving reports, and adding them up.

use dramaturg_rehearsal::report::Detail;
use dramaturg_rehearsal::{MINUTES, Player, Rehearsal, Report};
use serde_json::Value;

use crate::{BRAWL, FLAWED, VILLAGE, book, book_named, stories, timeless};

/// Written by the first release. It must always open.
const VERSION_1: &str = include_str!("reports/version-1.json");

fn saved(report: &Report) -> Report {
    Report::from_json(&serde_json::to_string(report).unwrap()).unwrap()
}

#[test]
fn the_number_of_threads_changes_nothing() {
    for world in [FLAWED, VILLAGE] {
        let book = book(world);
        let on = |jobs| timeless(&book, Rehearsal { jobs, player: Player::Random, ..stories(3, 60) });
        assert!([2, 7, 100].into_iter().all(|jobs| on(jobs) == on(1)));
    }
}

#[test]
fn saved_parts_make_the_whole_in_any_order() {
    for (world, minutes) in [(FLAWED, MINUTES), (VILLAGE, MINUTES), (BRAWL, 200)] {
        let book = book(world);
        let part =
            |seed, runs| saved(&timeless(&book, Rehearsal { player: Player::Random, minutes, ..stories(seed, runs) }));
        for (first, second) in [(1, 1), (2, 17), (20, 19), (38, 1)] {
            let parts = [part(1, first), part(1 + first, second), part(1 + first + second, 40 - first - second)];
            for order in [[0, 1, 2], [2, 0, 1], [1, 2, 0]] {
                let merged = order.map(|at| parts[at].clone()).into_iter().reduce(|all, part| all.merge(part).unwrap());
                assert_eq!(merged.unwrap(), part(1, 40));
            }
        }
    }
}

#[test]
fn a_world_is_the_same_wherever_it_is_kept() {
    let (here, there) = (book_named("a/w.drama", FLAWED), book_named("b/w.drama", &FLAWED.replace('\n', "\r\n")));
    let merged = timeless(&there, stories(50, 5)).merge(timeless(&here, stories(1, 5))).unwrap();
    assert_eq!((merged.runs, merged.seeds.len(), merged.world.name.as_str()), (10, 2, "a/w.drama"));
}

#[test]
fn reports_that_do_not_belong_together_are_refused() {
    let refusal = |world: &str, rehearsal| {
        timeless(&book(FLAWED), stories(1, 5)).merge(timeless(&book(world), rehearsal)).unwrap_err().to_string()
    };
    insta::assert_snapshot!(
        [
            refusal(FLAWED, stories(5, 5)),
            refusal(VILLAGE, stories(6, 5)),
            refusal(&FLAWED.replace("0.9", "0.8"), stories(6, 5)),
            refusal(FLAWED, Rehearsal { player: Player::Random, ..stories(6, 5) }),
            refusal(FLAWED, Rehearsal { minutes: 9, ..stories(6, 5) }),
        ]
        .join("\n")
    );
}

#[test]
fn the_first_version_opens_and_a_later_one_is_refused() {
    let report = Report::from_json(VERSION_1).unwrap();
    assert_eq!((report.runs, report.endings["drunk"]), (10, report.loops[0].stories.times));
    let mut sequel = report.clone();
    (sequel.seeds[0].first, sequel.seeds[0].last) = (101, 110);
    assert_eq!(report.clone().merge(sequel).unwrap().runs, 20);
    assert_eq!(book(FLAWED).map(Some(&report)).unwrap().runs, Some(10));
    assert!(book(&format!("\n{FLAWED}")).map(Some(&report)).is_err());
    let mixed = report.merge(timeless(&book(FLAWED), stories(100, 1))).unwrap_err();
    assert!(mixed.to_string().contains("different releases"), "{mixed}");
    let later = Report::from_json(&VERSION_1.replacen("\"version\":1", "\"version\":2", 1));
    assert_eq!(later.unwrap_err().to_string(), "the report has version 2, and needs a newer Dramaturg");
}

/// The JSON pointer of every number, list and table in a value.
fn parts(value: &Value, at: String, found: &mut Vec<String>) {
    match value {
        Value::Array(members) => {
            members.iter().take(2).enumerate().for_each(|(key, member)| parts(member, format!("{at}/{key}"), found))
        }
        Value::Object(fields) => fields.iter().for_each(|(key, field)| parts(field, format!("{at}/{key}"), found)),
        Value::Number(_) => {}
        _ => return,
    }
    found.push(at);
}

#[test]
fn a_damaged_report_is_refused_or_shown_without_harm() {
    let mut whole: Value = serde_json::from_str(VERSION_1).unwrap();
    whole["findings"] = Value::Array(Vec::new());
    let (mut pointers, mut accepted) = (Vec::new(), 0);
    parts(&whole, String::new(), &mut pointers);
    let other = timeless(&book(FLAWED), stories(100, 2));
    for pointer in pointers.iter().filter(|pointer| !pointer.contains("/line")) {
        let mut damaged = whole.clone();
        let part = damaged.pointer_mut(pointer).unwrap();
        *part = match part {
            Value::Array(_) => Value::Array(Vec::new()),
            Value::Object(_) => Value::Object(Default::default()),
            _ => u64::MAX.into(),
        };
        if let Ok(report) = Report::from_json(&damaged.to_string()) {
            assert!(report.to_text(Detail::Full).contains("Endings") && report.to_html().contains("Endings"));
            accepted += usize::from(Report { world: other.world.clone(), ..report }.merge(other.clone()).is_ok());
        }
    }
    assert!(accepted > 50, "{accepted}");
    assert!(
        (0..VERSION_1.len() - 2)
            .step_by(997)
            .all(|length| Report::from_json(&VERSION_1[..VERSION_1.floor_char_boundary(length)]).is_err())
    );
}
