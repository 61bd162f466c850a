//! Saves: opened in a world under each set of rules, and played on.
//!
//! Most mutations move values about inside the JSON and put the checksum right, or little would
//! get as far as the checks on what a save means.
#![no_main]

use std::sync::LazyLock;

use dramaturg_engine::{Story, World};
use serde_json::Value;

static WORLDS: LazyLock<[World; 2]> = LazyLock::new(|| {
    let standard = &include_bytes!("../../crates/engine/tests/fixtures/v1/standard.world")[..];
    let classic = &include_bytes!("../../crates/engine/tests/fixtures/v1/classic.world")[..];
    [standard, classic].map(|bytes| World::from_bytes(bytes).unwrap())
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for (story, _) in WORLDS.iter().filter_map(|world| Story::load(world, bytes).ok()) {
        dramaturg_fuzz::play(story);
    }
});

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    match mutated(&data[..size], seed).filter(|save| !seed.is_multiple_of(8) && save.len() <= most) {
        Some(save) => {
            data[..save.len()].copy_from_slice(save.as_bytes());
            save.len()
        }
        None => libfuzzer_sys::fuzzer_mutate(data, size, most),
    }
});

/// The JSON pointer of everything inside a value.
fn pointers(value: &Value, at: String, all: &mut Vec<String>) {
    match value {
        Value::Array(items) => {
            items.iter().enumerate().for_each(|(key, each)| pointers(each, format!("{at}/{key}"), all))
        }
        Value::Object(items) => items.iter().for_each(|(key, each)| pointers(each, format!("{at}/{key}"), all)),
        _ => {}
    }
    all.push(at);
}

fn mutated(save: &[u8], seed: u32) -> Option<String> {
    let mut envelope = serde_json::from_slice::<Value>(save).ok()?;
    let (version, mut story) = (envelope.get("dramaturg_save")?.as_u64()?, envelope.get_mut("story")?.take());
    let mut draws = (0u32..).map(|draw| crc32fast::hash(format!("{draw} {}", seed.wrapping_mul(draw | 1)).as_bytes()));
    let mut below = |limit: usize| (draws.next().unwrap_or(0).wrapping_mul(0x9e37_79b9) >> 8) as usize % limit.max(1);
    let (mut all, mut inside) = (Vec::new(), Vec::new());
    pointers(&story, String::new(), &mut all);
    // A part first, so that the short ones get their share.
    let parts: Vec<&String> = story.as_object()?.keys().collect();
    let part = match below(3) {
        0 => ["flow", "schedule"][below(2)],
        _ => parts.get(below(parts.len()))?,
    };
    pointers(story.get(part)?, format!("/{part}"), &mut inside);
    let target = &inside[below(inside.len())];
    let kind = std::mem::discriminant(story.pointer(target)?);
    let mut others = (0..50).filter_map(|_| story.pointer(&all[below(all.len())]));
    let other = others.find(|other| std::mem::discriminant(*other) == kind).cloned().unwrap_or_default();
    match (story.pointer_mut(target)?, below(5)) {
        (value, 0) if !value.is_array() => {
            *value = [Value::Null, "none".into(), "Fate".into(), 0.into()][below(4)].clone()
        }
        (Value::Bool(flag), _) => *flag = !*flag,
        (Value::Number(number), 1) => *number = [1, 255, 10_000_000, 2_000_000_000, u32::MAX][below(5)].into(),
        (Value::Number(number), 2) => *number = number.as_u64()?.wrapping_add_signed([-1, 1][below(2)]).into(),
        (Value::Array(items), 0 | 1) if !items.is_empty() => drop(items.remove(below(items.len()))),
        (Value::Array(items), 2 | 3) if !items.is_empty() => {
            items.insert(below(items.len()), items[below(items.len())].clone());
        }
        (value, _) => *value = other,
    }
    let story: String = story.to_string().chars().filter(|letter| matches!(letter, ' '..='~')).collect();
    let checksum = crc32fast::hash(story.as_bytes());
    Some(format!("{{\"dramaturg_save\":{version},\"checksum\":{checksum},\"story\":{story}}}"))
}
