//! Playing, loading and saving, on the bundled worlds, towns and crowds.

#![expect(clippy::disallowed_methods, reason = "a benchmark reads its worlds from files")]

use std::fmt::Write;
use std::path::Path;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use dramaturg_compiler::Source;
use dramaturg_engine::{Budget, Control, Narration, Step, Story, World, tooling};

const WORLDS: [&str; 5] = ["starter", "the-will", "inquest", "dream-duel", "north-gate"];

fn sources_in(folder: &Path) -> Vec<Source> {
    let mut paths: Vec<_> = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let read = |path: &Path| match path.extension() {
        Some(extension) if extension == "drama" => {
            vec![Source { name: path.display().to_string(), text: std::fs::read_to_string(path).unwrap() }]
        }
        _ if path.is_dir() => sources_in(path),
        _ => Vec::new(),
    };
    paths.iter().flat_map(|path| read(path)).collect()
}

fn bundled(name: &str) -> Vec<Source> {
    sources_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../worlds").join(name))
}

fn load(sources: &[Source]) -> World {
    tooling::load(dramaturg_compiler::compile(sources, &|_| true).world.unwrap())
}

/// Five neighbours to a stage.
fn crowd(size: usize) -> World {
    let mut text = include_str!("crowd.drama").to_owned();
    (0..size / 5).for_each(|stage| writeln!(text, "stage S{stage} {{ }}").unwrap());
    (0..size).for_each(|actor| writeln!(text, "actor A{actor} : Neighbour {{ location S{} }}", actor / 5).unwrap());
    load(&[Source { name: "crowd.drama".to_owned(), text }])
}

/// Eight to a stage, who talk by the society libraries.
fn town(size: usize) -> World {
    let (mut text, stages) =
        ("use social, gossip, deals\nworld \"Town\" { protagonist A0; turns open }\n".to_owned(), size / 8);
    (0..stages).for_each(|stage| writeln!(text, "stage S{stage} {{ at {}, {} }}", stage % 36, stage / 36).unwrap());
    for actor in 0..size {
        let [chatty, honest] = [7, 11].map(|steps| (actor % steps) as f32 / steps as f32 - 0.4);
        writeln!(text, "actor A{actor} {{ location S{}; Chatty {chatty:.2}; Honest {honest:.2} }}", actor % stages)
            .unwrap();
    }
    load(&[Source { name: "town.drama".to_owned(), text }])
}

fn unattended(world: &World, narration: Narration) -> Story {
    let mut story = Story::new(world, 1);
    story.set_control(world.protagonist(), Control::Random).unwrap();
    story.set_narration(narration);
    story
}

/// Gives the number of events.
fn play(story: &mut Story, seed: u64, minutes: u32) -> u64 {
    story.restart(seed);
    while let Step::Witnessed(_) = story.advance(Budget::through(minutes)) {}
    story.page_count().into()
}

fn bundled_worlds(criterion: &mut Criterion) {
    for name in WORLDS {
        let (sources, mut group) = (bundled(name), criterion.benchmark_group(name));
        let world = load(&sources);
        group.bench_function("compile", |bench| bench.iter(|| load(&sources)));
        let mut finished = unattended(&world, Narration::Players);
        play(&mut finished, 1, u32::MAX);
        group.bench_function("save and load", |bench| bench.iter(|| Story::load(&world, &finished.save()).unwrap()));
        for (title, narration) in [("ten stories", Narration::Off), ("ten stories with text", Narration::Players)] {
            let mut story = unattended(&world, narration);
            let mut ten = || (1..=10).map(|seed| play(&mut story, seed, u32::MAX)).sum::<u64>();
            group.throughput(Throughput::Elements(ten())).bench_function(title, |bench| bench.iter(&mut ten));
        }
    }
}

fn casts(criterion: &mut Criterion) {
    let casts = [
        ("town", town(100), 120),
        ("town", town(10_000), 10),
        ("crowd", crowd(100), 500),
        ("crowd", crowd(10_000), 10),
    ];
    for (name, world, minutes) in casts {
        let (mut story, mut group) = (unattended(&world, Narration::Off), criterion.benchmark_group(name));
        group.throughput(Throughput::Elements(play(&mut story, 1, minutes)));
        let title = format!("{} actors", world.actors().count());
        group.bench_function(title, |bench| bench.iter(|| play(&mut story, 1, minutes)));
    }
}

criterion_group!(name = benches; config = Criterion::default().sample_size(10); targets = bundled_worlds, casts);
criterion_main!(benches);
