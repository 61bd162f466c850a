//! An evening in a village, with no window. First: `dramaturg build examples/village.drama --out assets/village.world`.

use std::time::Duration;

use bevy_app::{ScheduleRunnerPlugin, prelude::*};
use bevy_asset::{AssetLoadFailedEvent, prelude::*};
use bevy_dramaturg::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{TimePlugin, prelude::*};

/// A walk that the game animates.
#[derive(Component)]
struct Walk {
    to: String,
    timer: Timer,
}

fn main() -> AppExit {
    let runner = ScheduleRunnerPlugin::run_loop(Duration::from_millis(16));
    App::new()
        .add_plugins((TaskPoolPlugin::default(), TimePlugin, runner, AssetPlugin::default(), DramaturgPlugin))
        .insert_resource(StoryPace { minute: Duration::from_millis(100), ..StoryPace::default() })
        .add_systems(Startup, start)
        .add_systems(Update, (set_up.run_if(on_message::<StoryStarted>), talk, print_lines, give_up).chain())
        .add_systems(Update, (set_out, walk))
        .run()
}

fn start(mut commands: Commands, assets: Res<AssetServer>) {
    commands.start_story(assets.load("village.world"), 7);
    commands.spawn(Newcomer::new("Villager").named("Zoe").pronouns(Pronouns::She));
}

fn set_up(mut commands: Commands, mut story: ResMut<LiveStory>, cast: Res<Cast>) -> Result {
    story.set_travel(Travel::Host)?;
    commands.record_deed(Deed::new("Hans", "strike", ["Greta".into()]));
    commands.ask_offers(cast.entity("Pia").ok_or("the world has no Pia")?, cast.entity("Hans"));
    Ok(())
}

/// A game would show a menu. This player takes what is first on it.
fn talk(mut commands: Commands, mut menus: MessageReader<StoryOffers>) {
    for offer in menus.read().filter_map(|menu| menu.offers.first()) {
        println!("> {}", offer.label);
        commands.act_on(offer.clone());
    }
}

fn print_lines(mut lines: MessageReader<StoryLine>) {
    for line in lines.read() {
        println!("{}", line.passage.text);
    }
}

fn set_out(mut commands: Commands, mut journeys: MessageReader<StoryJourney>) {
    for StoryJourney { actor, journey, .. } in journeys.read() {
        commands.depart(*actor, &journey.to);
        let timer = Timer::from_seconds(0.5, TimerMode::Once);
        commands.entity(*actor).insert(Walk { to: journey.to.clone(), timer });
    }
}

fn walk(mut commands: Commands, time: Res<Time>, mut walkers: Query<(Entity, &Actor, &mut Walk)>) {
    let mut left = walkers.count();
    for (entity, actor, mut walk) in &mut walkers {
        if walk.timer.tick(time.delta()).is_finished() {
            println!("({} reaches the {})", actor.id(), walk.to);
            commands.arrive(entity, &walk.to);
            commands.entity(entity).remove::<Walk>();
            left -= 1;
            if left == 0 {
                commands.write_message(AppExit::Success);
            }
        }
    }
}

fn give_up(
    mut loads: MessageReader<AssetLoadFailedEvent<StoryWorld>>,
    mut errors: MessageReader<StoryError>,
    mut exit: MessageWriter<AppExit>,
) {
    for why in loads.read().map(|load| load.error.to_string()).chain(errors.read().map(ToString::to_string)) {
        eprintln!("{why}");
        exit.write(AppExit::error());
    }
}
