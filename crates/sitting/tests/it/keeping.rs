//! Autosaves, named saves and tidying.

use dramaturg_engine::World;
use dramaturg_sitting::{Error, SaveKind, Sitting, Summary, Write};

use crate::{Play, YARD, shelf::Shelf, sit, texts, world};

fn pace(shelf: &mut Shelf, sitting: &mut Sitting, times: usize) {
    for _ in 0..times {
        shelf.serve(sitting.pick("Pace"));
    }
}

/// How many passages each save holds, from the fewest.
fn lengths(shelf: &Shelf, world: &World) -> Vec<usize> {
    let mut lengths = Vec::from_iter(shelf.stories(world).iter().map(|story| texts(story).len()));
    lengths.sort_unstable();
    lengths
}

/// Opens a window at where she left off.
fn resume(shelf: &mut Shelf, world: &World) -> Sitting {
    let mut sitting = sit(world, 0);
    let key = sitting.listing(&shelf.slots()).resume.unwrap();
    shelf.load(&mut sitting, &key, false).unwrap();
    shelf.serve(sitting.settle());
    sitting
}

#[test]
fn a_story_has_one_autosave_however_often_it_is_resumed() {
    let (world, mut shelf) = (world(YARD), Shelf::default());
    pace(&mut shelf, &mut sit(&world, 1), 2);
    for _ in 0..3 {
        let mut sitting = resume(&mut shelf, &world);
        pace(&mut shelf, &mut sitting, 2);
    }
    assert_eq!(lengths(&shelf, &world), [8]);
    assert_eq!(sit(&world, 0).listing(&shelf.slots()).saves[0].detail, "8 choices, seed 1");
}

#[test]
fn two_windows_that_go_on_from_one_autosave_get_one_each() {
    let (world, mut shelf) = (world(YARD), Shelf::default());
    let mut first = sit(&world, 1);
    pace(&mut shelf, &mut first, 3);
    let mut second = resume(&mut shelf, &world);
    pace(&mut shelf, &mut second, 5);
    pace(&mut shelf, &mut first, 1);
    assert_eq!(lengths(&shelf, &world), [4, 8]);
}

#[test]
fn false_starts_make_room_only_among_themselves() {
    let (world, mut shelf) = (world(YARD), Shelf::default());
    pace(&mut shelf, &mut sit(&world, 0), 10);
    shelf.serve(sit(&world, 0).pick("Pace").pick("Pace").pick("Retire"));
    let mut undoer = sit(&world, 0);
    pace(&mut shelf, &mut undoer, 14);
    pace(&mut shelf, undoer.take_back().take_back().take_back(), 1);
    for seed in 1..30 {
        pace(&mut shelf, &mut sit(&world, seed), 1);
    }
    assert_eq!(lengths(&shelf, &world), [vec![1; 20], vec![3, 10, 12, 14]].concat());
    assert!(shelf.stories(&world).iter().all(|story| story.seed() == 0 || story.seed() >= 10));
}

#[test]
fn short_undone_paths_are_tidied_and_a_long_one_never() {
    let (world, mut shelf) = (world(YARD), Shelf::default());
    let mut sitting = sit(&world, 1);
    pace(&mut shelf, &mut sitting, 25);
    for _ in 0..10 {
        shelf.serve(sitting.take_back());
    }
    assert_eq!(texts(resume(&mut shelf, &world).story()).len(), 15);
    for _ in 0..30 {
        pace(&mut shelf, &mut sitting, 1);
        shelf.serve(sitting.take_back());
    }
    pace(&mut shelf, &mut sitting, 2);
    assert_eq!(lengths(&shelf, &world), [vec![16; 20], vec![17, 25]].concat());
    assert_eq!(texts(resume(&mut shelf, &world).story()).len(), 17);
}

#[test]
fn a_save_that_she_looks_at_is_where_she_left_off_and_the_story_before_is_kept() {
    let (world, mut shelf) = (world(YARD), Shelf::default());
    let mut sitting = sit(&world, 1);
    let early = sitting.pick("Pace").export();
    pace(&mut shelf, &mut sitting, 4);
    for _ in 0..3 {
        sitting.load(early.as_bytes(), None, false).unwrap();
        shelf.serve(sitting.settle());
    }
    assert_eq!(lengths(&shelf, &world), [1, 5]);
    assert_eq!(texts(resume(&mut shelf, &world).story()).len(), 1);
}

#[test]
fn a_save_that_lost_something_to_an_edit_stays_as_it_was() {
    let (whole, mut shelf) = (world(YARD), Shelf::default());
    pace(&mut shelf, &mut sit(&whole, 1), 4);
    let before = shelf.saves.first_key_value().unwrap().1.clone();
    let mut sitting = resume(&mut shelf, &world(&YARD.replace("actor Bo {", "// {")));
    assert!(sitting.reading().notes[0].contains("Bo"));
    pace(&mut shelf, &mut sitting, 2);
    assert_eq!((shelf.saves.len(), &shelf.saves[&before.0.key]), (2, &before));
}

#[test]
fn an_autosave_that_no_sitting_wrote_is_left_alone() {
    let (world, mut shelf) = (world(YARD), Shelf::default());
    let data = sit(&world, 1).pick("Pace").export();
    shelf.write(Write { slot: None, name: None, append: false, data, summary: Summary::default() });
    let mut sitting = resume(&mut shelf, &world);
    pace(&mut shelf, &mut sitting, 1);
    assert_eq!(lengths(&shelf, &world), [1, 2]);
    // Nobody counted the choices before it, so it is not taken for a false start.
    assert!(shelf.slots().iter().any(|slot| slot.summary.kind == SaveKind::Story));
}

#[test]
fn saving_over_a_name_asks() {
    let (sitting, mut shelf) = (sit(&world(YARD), 1), Shelf::default());
    shelf.write(sitting.save("Au café", &[], false).unwrap());
    let again = |anyway| sitting.save(" au  CAFE\u{301}", &shelf.slots(), anyway);
    assert!(matches!(again(false), Err(Error::NeedsConsent(_))));
    assert_eq!(again(true).unwrap().slot, Some(shelf.slots()[0].id()));
}

#[test]
fn leaving_play_that_could_not_be_saved_asks() {
    let (world, mut shelf) = (world(YARD), Shelf::default());
    let mut sitting = sit(&world, 1);
    shelf.is_full = true;
    pace(&mut shelf, &mut sitting, 2);
    assert!(matches!(sitting.restart(2, false), Err(Error::NeedsConsent(_))));
    shelf.is_full = false;
    pace(&mut shelf, &mut sitting, 1);
    assert_eq!((sitting.restart(2, false), lengths(&shelf, &world)), (Ok(()), vec![3]));
}
