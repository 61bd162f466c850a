//! Menus, and a human's answers to them.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use dramaturg as engine;

use crate::arguments::text;
use crate::owned::{Arena, Texts};
use crate::status::{Outcome, Status, guard, unheard_of};
use crate::story::{Story, lock};

/// What a menu asks for.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum MenuKind {
    /// How to react to what has just happened.
    Reply,
    /// What to do with her turn. The last entry is "Wait".
    Turn,
    /// The next word of her sentence.
    Word,
    /// Words of her own, through dramaturg_story_answer(). The one entry is the author's suggestion.
    Text,
    /// Whether to stop someone's action. The first entry does, and the second does not.
    Prevent,
}

/// One question for a human. Whatever she picks can be completed.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Menu {
    pub kind: MenuKind,
    /// The actor who is asked.
    pub actor: *const c_char,
    pub prompt: *const c_char,
    /// Her sentence so far. It is empty on the first menu.
    pub sentence: *const c_char,
    pub entries: *const *const Entry,
    /// At least 1.
    pub entry_count: usize,
    /// Whether dramaturg_story_back() would undo a pick.
    pub can_go_back: bool,
    /// The text of `sentence` between the words still to come, so one piece more than there are of those.
    pub sentence_pieces: Texts,
}

/// One thing that can be picked.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Entry {
    pub label: *const c_char,
    /// The author's help for the verb. It may be empty.
    pub about: *const c_char,
    /// Her sentence as it will be with this entry.
    pub sentence: *const c_char,
    /// The identifier of the sentence's verb, or NULL.
    pub verb: *const c_char,
    /// The identifier of the word, or NULL if it is not an actor, a prop or another declared thing.
    pub word: *const c_char,
    /// Whether picking it makes the decision.
    pub completes: bool,
    /// The text of `label` between the words still to come.
    pub label_pieces: Texts,
    /// The text of `sentence` between the words still to come.
    pub sentence_pieces: Texts,
    /// Whether it is the "Wait" that ends a turn's menu.
    pub waits: bool,
}

pub(crate) fn menu(arena: &Arena, menu: &engine::Menu) -> Outcome<Menu> {
    Ok(Menu {
        kind: match menu.kind {
            engine::MenuKind::Reply => MenuKind::Reply,
            engine::MenuKind::Turn => MenuKind::Turn,
            engine::MenuKind::Word => MenuKind::Word,
            engine::MenuKind::Text => MenuKind::Text,
            engine::MenuKind::Prevent => MenuKind::Prevent,
            other => return Err(unheard_of(&other)),
        },
        actor: arena.text(&menu.actor),
        prompt: arena.text(&menu.prompt),
        sentence: arena.text(&menu.sentence),
        entries: arena.each(&menu.entries, entry),
        entry_count: menu.entries.len(),
        can_go_back: menu.can_go_back,
        sentence_pieces: arena.texts(&menu.sentence_pieces),
    })
}

fn entry(arena: &Arena, entry: &engine::Entry) -> Entry {
    Entry {
        label: arena.text(&entry.label),
        about: arena.text(&entry.about),
        sentence: arena.text(&entry.sentence),
        verb: arena.optional_text(entry.verb.as_deref()),
        word: arena.optional_text(entry.word.as_deref()),
        completes: entry.completes,
        label_pieces: arena.texts(&entry.label_pieces),
        sentence_pieces: arena.texts(&entry.sentence_pieces),
        waits: entry.waits,
    }
}

/// Picks an entry of the last menu, counting from 0. Advance again for the next menu, or for what follows.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dramaturg_story_choose(story: *mut Story, index: usize) -> Status {
    guard(|| Ok(unsafe { lock(story) }?.choose(index)?))
}

/// Answers a text menu in the player's own words, of at most 1,000 bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dramaturg_story_answer(story: *mut Story, words: *const c_char) -> Status {
    guard(|| Ok(unsafe { lock(story) }?.answer(unsafe { text("words", words) }?)?))
}

/// Takes back the last pick of a decision that has not yet been carried out. `undone`, which may be
/// NULL, is set to whether there was one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dramaturg_story_back(story: *mut Story, undone: Option<&mut MaybeUninit<bool>>) -> Status {
    guard(|| {
        let was_one = unsafe { lock(story) }?.back();
        if let Some(undone) = undone {
            undone.write(was_one);
        }
        Ok(())
    })
}
