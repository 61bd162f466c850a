//! What the fuzz targets do with whatever they accept.

use dramaturg_compiler::Source;
use dramaturg_engine::{Budget, Control, Narration, Step, Story, Subscription, World, tooling};

/// Compiles sources. Whatever the compiler accepts must also be a sound compiled world.
pub fn compile(sources: &[Source]) -> Option<World> {
    let compiled = dramaturg_compiler::compile(sources, &|_| true);
    dramaturg_compiler::render(&compiled.diagnostics[..compiled.diagnostics.len().min(3)], sources, false);
    Some(World::from_bytes(&tooling::load(compiled.world?).to_bytes()).expect("the compiler's world is sound"))
}

pub fn play_world(world: &World) {
    let mut story = Story::new(world, 1);
    story.set_narration(Narration::Everything);
    play(story);
}

/// Plays on for a while, first by menus and then without, reads what a host can, and saves.
pub fn play(mut story: Story) {
    let (world, protagonist) = (story.world().clone(), story.world().protagonist().to_owned());
    let subscription = story.subscribe(&Subscription::all()).unwrap();
    for turn in 0..80 {
        match story.advance(Budget::minutes(3).or_events(3)) {
            Step::Decision(menu) => story.choose(turn % menu.entries.len()).unwrap(),
            Step::Ended(_) | Step::Failed(_) => break,
            _ if turn >= 50 => {
                story.unsubscribe(subscription);
                story.set_control(&protagonist, Control::Auto).unwrap();
            }
            _ => {}
        }
    }
    story.view(&protagonist).unwrap();
    tooling::closing(&story, "");
    (0..story.page_count().min(50)).for_each(|page| assert!(story.page(page).is_some()));
    let (_, losses) = Story::load(&world, &story.save()).expect("a story's own save opens");
    assert_eq!(losses, []);
}
