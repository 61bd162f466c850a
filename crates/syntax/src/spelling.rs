//! Which word was probably meant.

/// Our words, each with what writers call it before they know it.
const OTHER_WORDS: &[(&str, &[&str])] = &[
    ("actor", &["character", "person", "npc"]),
    ("stage", &["room", "place", "location"]),
    ("prop", &["item", "object", "thing"]),
    ("verb", &["action"]),
    ("use", &["import", "include", "require"]),
    ("fn", &["function", "def"]),
    ("var", &["variable", "let"]),
    ("words", &["enum"]),
    ("world", &["story"]),
    ("relation", &["relationship"]),
    ("about", &["description", "background", "bio"]),
    ("picture", &["image", "portrait"]),
    ("owner", &["owned_by"]),
    ("protagonist", &["player", "hero"]),
    ("me", &["i", "self", "myself", "this"]),
    ("once_upon_a_time", &["start", "begin", "beginning"]),
    ("the_end", &["end"]),
    ("true", &["yes"]),
    ("false", &["no"]),
    ("number", &["int", "integer", "float"]),
    ("text", &["string", "str"]),
    ("bool", &["boolean", "flag"]),
    ("they", &["he", "she"]),
    ("them", &["him", "her"]),
    ("their", &["his", "its"]),
    ("themself", &["himself", "herself", "themselves"]),
    ("north", &["n"]),
    ("east", &["e"]),
    ("south", &["s"]),
    ("west", &["w"]),
    ("inside", &["in"]),
    ("outside", &["out"]),
];

/// The candidate that `word` is most likely a slip for, if any is close. The first wins a tie.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let length = word.chars().count();
    if length > 80 {
        return None;
    }
    let (slips, lower) = (((length + 1) / 3).clamp(1, 3), word.to_lowercase());
    let ours: Vec<_> = OTHER_WORDS.iter().filter(|(_, others)| others.contains(&&*lower)).map(|row| row.0).collect();
    // Another word for the same thing comes after wrong capitals, and before any wrong letter.
    let remoteness = |candidate: &'a str| {
        if ours.contains(&candidate) {
            return Some((1, candidate));
        }
        let near = candidate.chars().take(90).count().abs_diff(length) <= slips && candidate != word;
        let distance = near.then(|| strsim::osa_distance(&lower, &candidate.to_lowercase()))?;
        (distance <= slips && distance < length).then_some((2 * distance, candidate))
    };
    candidates.into_iter().filter_map(remoteness).min_by_key(|found| found.0).map(|found| found.1)
}
