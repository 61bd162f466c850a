//! The drawn faces that stand in for portraits, and the identifiers that ask for each.

use serde::Serialize;

/// What a drawn face shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Face {
    Angry,
    Afraid,
    Sad,
    Scornful,
    Tired,
    Surprised,
    Playful,
    Happy,
}

/// How the words of an identifier begin. The first face that fits is taken.
const STEMS: [(Face, &str); 8] = [
    (Face::Angry, "angr anger furi rage outrage irritat indignant threat fight demand reproach hostil stern scowl"),
    (Face::Afraid, "fear afraid terrif scared nervous worr anxi alarm shock panic ouch"),
    (Face::Sad, "sad unhappy grief griev sorr apolog resign pout weep cry despair miser asham disappoint hurt"),
    (Face::Scornful, "disgust contempt scorn sneer suspic sarcas haught insolent dissent aloof doubt squint"),
    (Face::Tired, "tired sleep bored weary exhaust drows"),
    (Face::Surprised, "surpris astonish amaz curious confus idea inquir eyebrow"),
    (Face::Playful, "arous lov kiss flirt wink hither mischiev playful conspir sly"),
    (Face::Happy, "happ joy glad mirth exult friend pleasant thank relie hope proud smil energ assent cheer laugh"),
];

impl Face {
    /// The face for a mood's pole or a verb's `expression`, as the source spells it. No translation changes those.
    pub(crate) fn of(identifier: &str) -> Option<Self> {
        let lower = identifier.to_ascii_lowercase();
        let bytes = identifier.as_bytes();
        let starts_word = |at: usize| {
            at == 0
                || !bytes[at - 1].is_ascii_alphabetic()
                || bytes[at].is_ascii_uppercase() && bytes[at - 1].is_ascii_lowercase()
        };
        let has = |stem: &str| lower.match_indices(stem).any(|(at, _)| starts_word(at));
        STEMS.iter().find(|(_, stems)| stems.split(' ').any(has)).map(|&(face, _)| face)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stem_counts_only_at_the_start_of_a_word() {
        let faces = ["Fearful", "comeHither", "very_SAD", "unhappy", "courage", "", "гнев"].map(Face::of);
        assert_eq!(
            faces,
            [Some(Face::Afraid), Some(Face::Playful), Some(Face::Sad), Some(Face::Sad), None, None, None]
        );
    }
}
