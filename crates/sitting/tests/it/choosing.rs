//! Replies, confirming, undo and waiting.

use dramaturg_engine::{Control, Story};
use dramaturg_sitting::{Error, Move, Opening, Prompt, Purpose, Sitting};

use crate::{Play, YARD, sit, texts, world, yard_with_bo_free};

const WAIT_LONG: &str = "Wait until something happens";

fn yard_with(more: &str) -> Sitting {
    sit(&world(&format!("{YARD}{more}")), 1)
}

#[test]
fn a_reply_of_several_picks_is_confirmed_and_undone_whole() {
    let mut sitting = yard_with("");
    let start = sitting.reading();
    assert_eq!(sitting.pick("Show … the …").pick("Bo").pick("Fig").sentence(), "Show Bo the fig");
    assert!(texts(sitting.story()).is_empty() && !sitting.reading().moved);
    sitting.pick("No, change it").pick("Pear").pick("Yes, do it");
    assert_eq!(sitting.reading().passages[0].text, "Show Bo the pear");
    assert_eq!(sitting.take_back().prompt(), &start.prompt);
    assert!(texts(sitting.story()).is_empty() && !sitting.can_undo());
}

#[test]
fn a_reply_that_is_stepped_out_of_is_no_choice() {
    let mut sitting = yard_with("");
    sitting.pick("Show … the …");
    sitting.back(sitting.serial()).unwrap();
    assert!(!sitting.can_undo() && sitting.next_write().is_none());
    assert!(matches!(sitting.back(sitting.serial()), Err(Error::Refused(_))));
}

#[test]
fn words_that_are_filled_in_after_her_own_are_shown_first() {
    let mut sitting = yard_with(
        r#"initiative trade when me == Nell { option sell(ask "What?" otherwise "sell", choose a in actors where a == Bo) }
        verb sell(wares: text, buyer: actor) { choice "Sell {wares} to {buyer}"; text "Sold." }"#,
    );
    sitting.pick("Sell … to …");
    sitting.answer(sitting.serial(), "oats").unwrap();
    assert_eq!(sitting.sentence(), "Sell oats to Bo");
    assert!(texts(sitting.story()).is_empty());
    assert_eq!(texts(sitting.pick("Yes, do it").story()), ["Sold."]);
}

#[test]
fn an_authors_ellipsis_is_no_blank() {
    let sitting = yard_with(
        r#"initiative talk when me == Nell { option hedge(choose a in here.actors where a != me) }
        verb hedge(who: actor) { choice "Say “Well… maybe” to {who}" }"#,
    );
    assert!(sitting.prompt().entries().iter().any(|entry| entry.label.0 == ["Say “Well… maybe” to ", ""]));
}

#[test]
fn a_long_wait_is_one_choice_that_ends_at_a_passage() {
    let mut sitting = yard_with(r#"plotpoint bell at 360 { audience everybody; text "The bell." }"#);
    assert_eq!(sitting.pick("Wait").reading().lull.unwrap(), "1 minute goes by.");
    let reading = sitting.pick(WAIT_LONG).reading();
    assert_eq!(Vec::from_iter(reading.passages.iter().map(|passage| passage.minute)), [360]);
    assert!(reading.minute <= 361);
    assert_eq!(sitting.take_back().story().minute(), 1);
}

#[test]
fn a_long_wait_ends_when_there_is_something_new_to_do_or_to_see() {
    for change in ["set late = true", "move Bo to Lane"] {
        let world = yard_with_bo_free(&format!(
            "var late: bool\nplotpoint dusk at 50 {{ do {{ {change} }} }}\n\
            initiative dozing when me == Nell and late {{ option doze }}\nverb doze {{ }}"
        ));
        assert!((50..=51).contains(&sit(&world, 1).pick(WAIT_LONG).story().minute()), "{change}");
    }
}

#[test]
fn a_long_wait_for_nothing_ends_after_a_week() {
    let mut sitting = yard_with("plotpoint someday at 50000 { }");
    assert_eq!(sitting.pick(WAIT_LONG).reading().lull.unwrap(), "7 days go by.");
}

#[test]
fn a_story_that_never_asks_rests() {
    let endless = world(
        r#"world "Drip" { protagonist Ilse }
        stage Cave { }
        actor Ilse { location Cave }
        plotpoint drip every 1 { audience everybody; text "Drip." }"#,
    );
    let mut sitting = sit(&endless, 1);
    assert!(matches!(sitting.prompt(), Prompt::Menu { purpose: Purpose::Rest, .. }));
    let reading = sitting.pick("Go on").reading();
    assert_eq!((reading.fresh, reading.passages.len()), (100, 100));
}

#[test]
fn any_actor_can_be_played_and_sees_no_other_players_menu() {
    let world = world(&YARD.replace("when me == Nell", "when me != Bo"));
    let mut sitting = Sitting::new(Story::new(&world, 1), "Abe").unwrap();
    assert_eq!(sitting.settle().pick("Show … the …").labels(), ["Nell", "Bo"]);
    assert!(Sitting::new(Story::new(&world, 1), "Nobody").is_err());
}

#[test]
fn a_watcher_hears_of_each_pick_and_keeps_nothing() {
    let world = world(&format!(r#"{YARD}plotpoint bell at 3 {{ audience everybody; text "The bell." }}"#));
    let mut sitting = Sitting::watching(Story::new(&world, 1), "Nell").unwrap();
    sitting.settle().pick("Show … the …").pick("Bo").pick("Fig").pick("No, change it");
    assert_eq!(sitting.take_moves().len(), 2);
    for _ in 0..2 {
        sitting.back(sitting.serial()).unwrap();
    }
    assert_eq!(sitting.take_moves(), [Move::Back, Move::Back]);
    let moves = sitting.pick(WAIT_LONG).take_moves();
    assert!(matches!(moves[..], [Move::Pick { automatic: false, .. }, Move::Pick { automatic: true, .. }, ..]));
    assert!(sitting.next_write().is_none());

    let (mut story, serial) = (Story::new(&world, 1), sitting.serial());
    story.set_control("Nell", Control::Auto).unwrap();
    sitting.show(story, Opening::Rest);
    assert_eq!((sitting.choose(serial, 0), sitting.labels()), (Err(Error::Stale), vec!["Go on".to_owned()]));
}
