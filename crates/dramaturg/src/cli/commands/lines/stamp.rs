//! Writes the ids that lines already have into their source.

use std::path::Path;

use anyhow::{Result, ensure};
use dramaturg_project::{Origin, Project};

use crate::{destination, world};

/// Gives how many were stamped.
pub(super) fn stamp(project: &Project) -> Result<usize> {
    ensure!(
        matches!(project.origin(), Origin::File | Origin::Folder),
        "only `.drama` files of your own can be stamped"
    );
    let (script, mut count) = (project.script().map_err(world::report)?, 0);
    for source in project.sources() {
        let own = script.lines.iter().filter(|line| line.file == source.name);
        let mut stamps: Vec<_> = own.filter_map(|line| Some((line.stamp_at?, &line.id))).collect();
        stamps.sort_unstable();
        let (mut text, mut copied) = (String::new(), 0);
        for &(at, id) in &stamps {
            let touches_word = source.text[at..].starts_with(|c: char| c.is_alphanumeric() || "_.-".contains(c));
            text.extend([&source.text[copied..at], " #", id, if touches_word { " " } else { "" }]);
            copied = at;
        }
        if !stamps.is_empty() {
            destination::replace_whole(Path::new(&source.name), (text + &source.text[copied..]).as_bytes())?;
        }
        count += stamps.len();
    }
    Ok(count)
}
