//! Brings a stored story up to date with the records that were added after it.

use std::hash::Hash;

use super::stored::{Drama, Player, Quality, Story};
use crate::collections::Map;

/// Each addition has the whole of what is small, and of the rest only what is new or has changed.
pub(super) fn apply(story: &mut Story, additions: Vec<Story>) {
    if additions.is_empty() {
        return;
    }
    for addition in additions {
        let Story {
            // The world is the same throughout.
            world: _,
            seed: _,
            verbs: _,
            initiatives: _,
            words: _,
            hints: _,
            numbering: _,
            // These are replaced.
            dice,
            players_dice,
            minute,
            ended,
            ending,
            time_alarms,
            meeting_alarms,
            promises,
            played,
            narration,
            unread,
            flow,
            schedule,
            // These are added to.
            shared,
            variables,
            actors,
            props,
            stages,
            qualities,
            spawned,
            audiences,
            first_page,
            pages,
            hearings,
            attempts,
            drama,
            players,
            transcript,
            transcript_lines,
            as_stood,
        } = addition;
        (story.dice, story.players_dice, story.minute, story.ended, story.ending) =
            (dice, players_dice, minute, ended, ending);
        (story.time_alarms, story.meeting_alarms, story.promises, story.played) =
            (time_alarms, meeting_alarms, promises, played);
        (story.narration, story.unread, story.flow, story.schedule) = (narration, unread, flow, schedule);
        add_drama(&mut story.drama, drama);
        story.pages.truncate(first_page as usize);
        story.pages.extend(pages);
        story.shared.extend(shared);
        story.variables.extend(variables);
        story.actors.extend(actors);
        story.props.extend(props);
        story.stages.extend(stages);
        story.qualities.extend(qualities);
        story.spawned.extend(spawned);
        story.audiences.extend(audiences);
        story.hearings.extend(hearings);
        story.attempts.extend(attempts);
        story.players.extend(players);
        story.transcript.extend(transcript);
        story.transcript_lines.extend(transcript_lines);
        story.as_stood.extend(as_stood);
    }
    merge(&mut story.variables, |each| each.0.clone(), replace);
    merge(&mut story.actors, |each| each.name.clone(), replace);
    merge(&mut story.props, |each| each.name.clone(), replace);
    merge(&mut story.stages, |each| each.name.clone(), replace);
    merge(&mut story.hearings, |each| (each.actor.clone(), each.event.clone()), replace);
    merge(&mut story.qualities, |each| (each.sort.clone(), each.name.clone()), add_cells);
    merge(&mut story.players, |each| each.actor.clone(), read_on);
}

/// Folds each entry into the first that has its key.
fn merge<T, K: Hash + Eq>(entries: &mut Vec<T>, key: impl Fn(&T) -> K, fold: impl Fn(&mut T, T)) {
    let mut merged: Map<K, T> = Map::default();
    for entry in entries.drain(..) {
        match merged.entry(key(&entry)) {
            indexmap::map::Entry::Occupied(mut earlier) => fold(earlier.get_mut(), entry),
            indexmap::map::Entry::Vacant(place) => drop(place.insert_entry(entry)),
        }
    }
    entries.extend(merged.into_values());
}

fn add_drama(earlier: &mut Drama, later: Drama) {
    let Drama { protagonist, skips_to, appointments, pursuits, threads, served, moves, sightings } = later;
    (earlier.protagonist, earlier.skips_to, earlier.appointments) = (protagonist, skips_to, appointments);
    (earlier.pursuits, earlier.threads) = (pursuits, threads);
    earlier.served.extend(served);
    earlier.moves.extend(moves);
    earlier.sightings.extend(sightings);
}

fn replace<T>(earlier: &mut T, later: T) {
    *earlier = later;
}

/// Cells are read in order, so the later one stands.
fn add_cells(earlier: &mut Quality, later: Quality) {
    earlier.rows.extend(later.rows);
    earlier.truth.extend(later.truth);
    earlier.perceived.extend(later.perceived);
    earlier.confidence.extend(later.confidence);
    earlier.nested.extend(later.nested);
}

fn read_on(earlier: &mut Player, later: Player) {
    (earlier.control, earlier.replies) = (later.control, later.replies);
    earlier.storybook.extend(later.storybook);
    earlier.lines_seen.extend(later.lines_seen);
}
