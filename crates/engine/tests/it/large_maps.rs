//! Travel and hearing on a map that is too large to be searched whole.

use dramaturg_engine::{Budget, Control, Narration, Page, Step, Story};

use crate::properties::load;

/// The pages of a story on a street of 400 stages, a minute apart.
fn street(more: &str, minutes: u32) -> Vec<Page> {
    let stage = |at: u32| {
        let (west, east) = (at.max(1) - 1, (at + 1).min(399));
        let exits = [("west", west), ("east", east)].into_iter().filter(|&(_, to)| to != at);
        format!(
            "stage S{at} {{ at {at}, 0{} }}\n",
            String::from_iter(exits.map(|(way, to)| format!("; exit {way} S{to}")))
        )
    };
    let head = r#"world "Street" { protagonist Ann }; actor Ann { location S0; dont_move_me }"#;
    let mut story = Story::new(&load(&format!("{head}\n{}{more}", String::from_iter((0..400).map(stage)))), 1);
    story.set_control("Ann", Control::Engine).unwrap();
    story.set_narration(Narration::Off);
    while !matches!(story.advance(Budget::through(minutes)), Step::Paused | Step::Ended(_) | Step::Failed(_)) {}
    (0..story.page_count()).map(|page| story.page(page).unwrap()).collect()
}

fn arrivals(pages: &[Page]) -> Vec<i32> {
    let arrivals = pages.iter().filter(|page| page.verb == "arrive at");
    arrivals.map(|page| page.stage[1..].parse().unwrap()).collect()
}

#[test]
fn a_far_goal_is_reached_stage_by_stage() {
    let pages = street("actor Bo { location S100 }\non once_upon_a_time { do { set Bo.target_stage = S300 } }", 900);
    assert_eq!(arrivals(&pages)[..200], Vec::from_iter(101..=300));
}

#[test]
fn a_bored_actor_goes_next_door() {
    let pages = street("actor Bo { location S200 }", 600);
    assert!((5..=20).contains(&arrivals(&pages).len()), "{:?}", arrivals(&pages));
}

#[test]
fn a_shout_carries_as_far_as_it_says() {
    let hearers = String::from_iter((1..5).map(|at| format!("actor H{at} {{ location S{at}; dont_move_me }}\n")));
    let pages = street(
        &format!("{hearers}verb shout {{ audience within 2 }}\non once_upon_a_time {{ do {{ have Ann do shout }} }}"),
        5,
    );
    let shout = pages.iter().find(|page| page.verb == "shout").unwrap();
    assert_eq!(shout.witnesses, ["Ann", "H1", "H2"]);
}
