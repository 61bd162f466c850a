//! What a rehearsal counts and finds.

use std::ops::ControlFlow;

use dramaturg_rehearsal::report::{Detail, FindingKind, Spread};
use dramaturg_rehearsal::{Error, Player, Rehearsal, Report};

use crate::{BRAWL, FLAWED, HOSTILE, VILLAGE, book, book_named, stories, timeless};

fn spread<'a>(report: &'a Report, name: &str) -> &'a Spread {
    report.spreads.iter().find(|spread| spread.name == name).unwrap()
}

#[test]
fn the_brief_report() {
    insta::assert_snapshot!(timeless(&book(FLAWED), stories(1, 30)).to_text(Detail::Brief));
}

#[test]
fn the_full_report_of_a_society() {
    let report = timeless(&book(VILLAGE), Rehearsal { player: Player::Random, ..stories(1, 30) });
    insta::assert_snapshot!(report.to_text(Detail::Full));
}

#[test]
fn every_planted_flaw_is_found() {
    use FindingKind::*;
    let report = timeless(&book(FLAWED), stories(1, 30));
    let found: Vec<_> = report.findings.iter().map(|finding| (finding.kind, finding.subject.as_str())).collect();
    let planted = [
        (Stall, "sulk"),
        (Stall, "the opening"),
        (Loop, "toast → toast"),
        (None, "w.drama:18"),
        (None, "w.drama:33"),
        (StuckPlan, "summon"),
        (UnreachedEnding, "encore"),
        (UnusedVerb, "summon"),
        (UnusedVerb, "pour"),
        (UnusedVerb, "sing"),
        (UnusedRole, "toast/teetotal"),
        (UnusedOption, "host/pour"),
        (UnusedOption, "host/sing"),
        (NoReaction, "sulk"),
        (Extreme, "Liking"),
    ];
    assert!(planted.iter().all(|flaw| found.contains(flaw)) && found.len() == planted.len(), "{found:#?}");
}

#[test]
fn a_runaway_is_a_finding_and_the_other_stories_go_on() {
    let world = r#"world "Echo" { protagonist Ada }
        actor Ada { }
        var echo: text = "ha"
        fn double() { set echo = "{echo}{echo}" }
        on once_upon_a_time { do { if chance(0.5) { for q in quantifiers { double(); double() } }; end "quiet" } }"#;
    let report = timeless(&book(world), stories(1, 40));
    assert_eq!(report.endings.keys().collect::<Vec<_>>(), ["quiet", "runaway"]);
    let finding = &report.findings[0];
    assert_eq!((finding.kind, finding.moment.seed), (FindingKind::Runaway, report.ending_seeds["runaway"]));
    assert!(finding.message.contains("a text grew past"), "{}", finding.message);
}

#[test]
fn a_story_that_is_cut_off_going_round_by_different_ways_is_in_a_rut() {
    let loops_and_ruts = |world: &str| -> Vec<_> {
        let report = timeless(&book(world), Rehearsal { minutes: 200, ..stories(1, 10) });
        let found = report.findings.into_iter().filter(|it| matches!(it.kind, FindingKind::Loop | FindingKind::Rut));
        found.map(|it| (it.kind, it.message)).collect()
    };
    let rut = (FindingKind::Rut, "10 stories (100%) kept coming back to `square_up` until cut off".to_owned());
    assert!(loops_and_ruts(BRAWL).contains(&rut), "{:?}", loops_and_ruts(BRAWL));

    let is_rut = |(kind, _): &(FindingKind, String)| *kind == FindingKind::Rut;
    let one_way = BRAWL.replace("jab { inclination random() }", "jab { inclination 0.9 }").replace("random()", "0");
    assert_eq!(loops_and_ruts(&one_way).iter().map(|(kind, _)| *kind).collect::<Vec<_>>(), [FindingKind::Loop]);
    let with_a_bell = format!("{BRAWL}\non hourly_plotpoint {{ do {{ if now >= 180 {{ end \"the bell\" }} }} }}");
    assert!(!loops_and_ruts(&with_a_bell).iter().any(is_rut));
}

#[test]
fn replays_carry_all_that_makes_the_story() {
    let rehearsal = Rehearsal { player: Player::Random, minutes: 300, ..stories(5, 20) };
    let report = timeless(&book_named("Ada's inn.drama", FLAWED), rehearsal);
    for finding in &report.findings {
        let (words, seed) = (shlex::split(&finding.replay).unwrap(), finding.moment.seed.to_string());
        assert_eq!(words[2..9], ["Ada's inn.drama", "--seed", &seed, "--player", "random", "--minutes", "300"]);
    }
    assert!(report.findings.len() > 10);
}

#[test]
fn spreads_count_every_owner_whether_the_cast_is_small_or_a_crowd() {
    for cast in [3_u64, 300] {
        let extras: String = (2..cast).map(|number| format!("actor A{number} {{ }}\n")).collect();
        let world = format!(
            "world \"Town\" {{ protagonist Ada }}\nrelation Liking = 0.1\ntrait Coins: number = 5\n\
             actor Ada {{ Liking Bram 0.5 }}\nactor Bram {{ }}\n{extras}\
             on once_upon_a_time {{ do {{ set Bram.Liking(Ada) = -0.25; set Ada.Liking(Ada) = 0.9; set Ada.Coins = 1234; set Ada.Angry = 0.5; end }} }}"
        );
        let (report, pairs) = (timeless(&book(&world), stories(1, 2)), cast * (cast - 1));
        let bins = |name| Vec::from_iter(spread(&report, name).end.0.clone());
        assert_eq!(bins("Liking"), [(-25, 2), (10, 2 * (pairs - 2)), (50, 2)]);
        assert_eq!(bins("Coins"), [(500, 2 * (cast - 1)), (123_000, 2)]);
        assert_eq!(bins("Fearful_Angry"), [(0, 2 * (cast - 1)), (50, 2)]);
        assert_eq!((spread(&report, "Liking").changed.times, spread(&report, "Liking").start.total()), (2, 2 * pairs));
    }
}

#[test]
fn a_report_stays_small_whatever_a_world_calls_its_endings() {
    let world = r#"world "Lottery" { protagonist Ada }
        actor Ada { }
        on once_upon_a_time { do { end "{number(random()) * 100000}" } }"#;
    let book = book(world);
    let whole = timeless(&book, Rehearsal { jobs: 3, ..stories(1, 3000) });
    assert_eq!((whole.runs, whole.endings.len()), (3000, 1000));
    assert_eq!(timeless(&book, stories(1, 1200)).merge(timeless(&book, stories(1201, 1800))).unwrap(), whole);
}

#[test]
fn it_can_be_cancelled_in_the_middle_of_a_story() {
    let endless = FLAWED
        .replace("rounds == 20", "false")
        .replace("inclination random() }\n    option summon", "inclination 1 }\n    option summon");
    let rehearsal = Rehearsal { minutes: u32::MAX, ..stories(1, 1000) };
    let mut calls = Vec::new();
    let outcome = book(&endless).rehearse_watched(&rehearsal, &mut |done, all| {
        calls.push((done, all));
        if calls.len() < 2 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert_eq!((outcome, calls), (Err(Error::Cancelled), vec![(0, 1000); 2]));
}

#[test]
fn seeds_go_up_to_the_last_and_no_further() {
    assert_eq!(timeless(&book(FLAWED), stories(u64::MAX - 1, 2)).runs, 2);
    for (seed, runs) in [(u64::MAX, 2), (1, 0)] {
        assert!(matches!(book(FLAWED).rehearse(&stories(seed, runs)), Err(Error::Invalid(_))));
    }
}

#[test]
fn a_worlds_text_stays_text() {
    let report = timeless(&book_named("<w>.drama", HOSTILE), stories(1, 2));
    let page = report.to_html();
    assert!(["<script", "<img", "<i>end", "<w>"].iter().all(|tag| !page.contains(tag)));
    assert!(page.contains("&lt;i&gt;end"));
    assert!(report.to_text(Detail::Full).lines().all(|line| !line.starts_with("forged")));
}

#[test]
fn the_page_needs_nothing_else_and_has_every_finding() {
    let report = timeless(&book(FLAWED), stories(1, 30));
    let page = report.to_html();
    assert!(["src=", "url(", "@import", "<link", "<script"].iter().all(|fetch| !page.contains(fetch)));
    assert!(page.contains("<svg") && report.findings.iter().all(|finding| page.contains(&finding.replay)));
}

fn messages(world: &str, minutes: u32, kind: FindingKind) -> Vec<String> {
    let report = timeless(&book(world), Rehearsal { minutes, ..stories(1, 2) });
    report.findings.into_iter().filter(|finding| finding.kind == kind).map(|finding| finding.message).collect()
}

#[test]
fn a_verb_is_planned_by_have_or_exists_to_be_named() {
    let world = r#"world "Uses" { protagonist Ada; time_limit 3 }
        stage Yard { }
        actor Ada { location Yard }
        on once_upon_a_time {
          do { if now > 1 { have Ada do bow } }
          role liar when me == Ada { option fib(invent Ada does fly) }
        }
        verb fib(news: event) { do { let sought = news matches Ada does swim } }
        verb bow { do { have Ada do rise } }
        verb rise { }
        verb fly { }
        verb swim { }"#;
    assert_eq!(
        messages(world, 9, FindingKind::UnusedVerb),
        [
            "`bow` never happened: the `have` in `once_upon_a_time` was not reached, or its plan was not carried out",
            "`rise` never happened: it is planned by a `have` in `bow`, which never happened",
            "`swim` never happened: no option or `have` names it",
        ]
    );
}

#[test]
fn walking_to_and_fro_is_found_and_strolling_is_not() {
    let world = |script: &str| {
        format!(
            "world \"Walk\" {{ protagonist Ada; idle_limit 9000 }}
            stage Hall {{ }}
            stage Yard {{ at 1, 0 }}
            actor Ada {{ location Hall }}
            actor Bram {{ location Hall; Volatile 0.99 }}
            {script}"
        )
    };
    let errands =
        "plotpoint errand every 3 { do { set Bram.target_stage = if Bram.location == Hall then Yard else Hall } }";
    assert_eq!(
        messages(&world(errands), 300, FindingKind::Pacing),
        ["an actor kept walking `Hall → Yard → Hall` in 2 stories (100%); in the first it was Bram"]
    );
    assert_eq!(messages(&world(""), 3000, FindingKind::Pacing), [""; 0]);
}

#[test]
fn stories_that_were_cut_off_unasked_are_a_finding() {
    let world = "world \"Long\" { protagonist Nell }\nactor Nell { }\nplotpoint ruin at 20000 { }";
    assert!(messages(world, dramaturg_rehearsal::MINUTES, FindingKind::CutOff)[0].contains("give `--minutes`"));
    assert_eq!(messages(world, 50, FindingKind::CutOff), [""; 0]);
    assert_eq!(
        messages(world, 50, FindingKind::UnusedVerb),
        ["`ruin` never happened: stories were cut off after minute 50"]
    );
}

#[test]
fn the_line_that_scans_the_cast_costs_most_and_more_in_a_larger_cast() {
    let costs = |scan: &str, actors: usize, jobs| {
        let cast: String = (0..actors).map(|at| format!("actor A{at} {{ location Hall }}\n")).collect();
        let world = format!(
            "world \"Scan\" {{ protagonist A0; time_limit 9 }}
            stage Hall {{ }}
            var n: number = 0
            plotpoint tick every 1 {{ do {{ adjust n by 1 }} }}
            {scan}
            verb nod(whom: actor) {{ }}
            {cast}"
        );
        let rehearsal = Rehearsal { jobs, ..stories(1, 2) };
        book(&world).costs(&rehearsal, &mut |_, _| ControlFlow::Continue(())).unwrap()
    };
    for scan in [
        "on tick { do { set n = count a in actors where a.Angry > random() } }",
        "on tick { fate role pick { option nod(choose a in actors where a.Angry > a.Sad + 0.5) } }",
    ] {
        let (few, many) = (costs(scan, 20, 1), costs(scan, 200, 1));
        assert_eq!((many.lines[0].line.line, many.lines[0].times), (5, 18), "{many:?}");
        assert!(many.lines[0].steps > 5 * few.lines[0].steps, "{few:?} {many:?}");
        assert_eq!(costs(scan, 20, 2), few);
    }
}
