//! A plan that can be done gets done.

use dramaturg_engine::{Budget, Control, Step, Story, Value};

use super::dice::Dice;
use super::load;

fn played(source: &str, control: Control, minutes: u32) -> Story {
    let mut story = Story::new(&load(source), 1);
    story.set_control("Ann", control).unwrap();
    while !matches!(story.advance(Budget::through(minutes)), Step::Paused | Step::Ended(_)) {}
    story
}

fn count(story: &Story, verb: &str) -> usize {
    (0..story.page_count()).filter(|&page| story.page(page).unwrap().verb == verb).count()
}

#[test]
fn every_errand_that_can_be_run_is_run_and_nobody_paces() {
    for seed in 0..60 {
        let mut dice = Dice::new(seed);
        let (stages, has_exits) = (2 + dice.below(4), dice.percent(50));
        let mut source = String::from("world \"Errands\" { protagonist Ann }\nactor Ann { location S0 }\n");
        source += "verb hail(other: actor) { }\nverb whisper(other: actor) { alone }\n";
        source += "verb wed(one: actor, another: actor) { present one, another }\n";
        for stage in 0..stages {
            let exits = format!("; exit east S{}; exit west S{}", (stage + 1) % stages, (stage + stages - 1) % stages);
            source += &format!("stage S{stage} {{ at {}, 0{} }}\n", dice.below(4), if has_exits { &exits } else { "" });
            for name in ["A", "B"] {
                source += &format!("actor {name}{stage} {{ location S{stage}; dont_move_me }}\n");
            }
        }
        let (mut errands, mut hails) = (Vec::new(), 0);
        for _ in 0..2 + dice.below(5) {
            let stage = dice.below(stages);
            // Nobody is ever alone, and no two stages' people ever meet.
            errands.push(match dice.below(4) {
                0 => format!("whisper(A{stage})"),
                1 => format!("wed(A{stage}, A{})", (stage + 1) % stages),
                _ => {
                    hails += 1;
                    format!("hail(A{stage})")
                }
            });
        }
        source += &format!("on once_upon_a_time {{ do {{ have Ann do {} }} }}\n", errands.join("; have Ann do "));
        let (early, late) = (played(&source, Control::Auto, 200), played(&source, Control::Auto, 300));
        assert_eq!(count(&early, "hail"), hails, "{source}");
        assert_eq!(count(&late, "depart for"), count(&early, "depart for"), "{source}");
    }
}

#[test]
fn every_urgent_question_is_answered() {
    for seed in 0..40 {
        let mut dice = Dice::new(seed);
        let (turns, askers) = (dice.pick(&["", "; turns open"]), 1 + dice.below(3));
        let mut cast: Vec<String> =
            (0..askers).map(|at| format!("actor B{at} {{ location Hall; dont_move_me }}")).collect();
        cast.push("actor Ann { location Hall; dont_move_me }".to_owned());
        dice.shuffle(&mut cast);
        let source = format!(
            "world \"Asked\" {{ protagonist Ann{turns} }}\nstage Hall {{ }}\n{}
            initiative idle when me == Ann and now == 0 {{ option read {{ inclination 0.1 }} }}
            verb read {{ takes {} }}
            plotpoint nerve at {} {{ do {{ for a in actors where a != Ann {{ have a do propose(Ann) }} }} }}
            verb propose(other: actor) {{ urgent role asked when me == other {{ option decline(subject) }} }}
            verb decline(other: actor) {{ expires {}; prepare {} }}",
            cast.join("\n"),
            dice.below(20),
            1 + dice.below(4),
            1 + dice.below(3),
            dice.below(3),
        );
        let story = played(&source, dice.pick(&[Control::Auto, Control::Engine]), 12);
        assert_eq!(count(&story, "decline"), askers, "{source}");
    }
}

#[test]
fn a_calendar_keeps_a_story_going_only_while_it_changes_things() {
    for (calendar, minute, days) in [
        ("on daily_plotpoint { do { if days < 3 { adjust days by 1 } } }", 5760, 3.0),
        ("plotpoint moon every 3000 { do { set days = min(days + 1, 2) } }", 9000, 2.0),
        ("on hourly_plotpoint { fate role clerk when days < 30 { adjust days by 1 } }", 3240, 30.0),
        ("on hourly_plotpoint { text \"A bell.\"; do { set days = 0 } }", 1440, 0.0),
    ] {
        let source = format!("world \"Farm\" {{ protagonist Ann }}\nactor Ann {{ }}\nvar days: number\n{calendar}");
        let mut story = played(&source, Control::Auto, 20_000);
        let Step::Ended(ending) = story.advance(Budget::minutes(1)) else { panic!("{calendar} goes on") };
        assert_eq!(
            (&*ending.reason, ending.minute, story.get("days").unwrap()),
            ("stalled", minute, Value::Number(days))
        );
    }
}
