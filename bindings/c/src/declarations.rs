//! What a world declares, for a game's editor and its checks.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use dramaturg as engine;

use crate::arguments::given;
use crate::owned::{Arena, Texts, give};
use crate::status::Status;
use crate::world::World;

/// What a world and its libraries declare, by identifier and in order.
#[repr(C)]
pub struct Declarations {
    pub verbs: *const *const VerbInfo,
    pub verb_count: usize,
    /// The tags of verbs.
    pub tags: Texts,
    /// Traits, moods and relations.
    pub traits: *const *const TraitInfo,
    pub trait_count: usize,
    pub variables: *const *const Field,
    pub variable_count: usize,
    /// The kinds of actor.
    pub kinds: Texts,
}

/// A verb.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct VerbInfo {
    pub id: *const c_char,
    /// The author's help. It may be empty.
    pub about: *const c_char,
    /// One for each word of its deeds.
    pub sockets: *const *const Field,
    pub socket_count: usize,
    pub tags: Texts,
    /// Whether it can be recorded. Travel, scenes, threads and Fate's own verbs cannot.
    pub is_ordinary: bool,
}

/// A trait, a mood or a relation.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct TraitInfo {
    pub id: *const c_char,
    /// "trait", "prop_trait", "stage_trait", "mood" or "relation".
    pub sort: *const c_char,
    /// Its type, as the language spells it.
    pub value_type: *const c_char,
    /// The type of what its path takes in parentheses, or NULL.
    pub key_type: *const c_char,
    /// Whether actors can be wrong about it.
    pub hidden: bool,
}

/// A variable or a socket.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Field {
    pub id: *const c_char,
    /// Its type, as the language spells it.
    pub value_type: *const c_char,
}

fn verb_info(arena: &Arena, it: &engine::VerbInfo) -> VerbInfo {
    VerbInfo {
        id: arena.text(&it.id),
        about: arena.text(&it.about),
        sockets: arena.each(&it.sockets, field),
        socket_count: it.sockets.len(),
        tags: arena.texts(&it.tags),
        is_ordinary: it.is_ordinary,
    }
}

fn trait_info(arena: &Arena, it: &engine::TraitInfo) -> TraitInfo {
    TraitInfo {
        id: arena.text(&it.id),
        sort: arena.text(&it.sort),
        value_type: arena.text(&it.value_type),
        key_type: arena.optional_text(it.key_type.as_deref()),
        hidden: it.hidden,
    }
}

fn field(arena: &Arena, it: &engine::Field) -> Field {
    Field { id: arena.text(&it.id), value_type: arena.text(&it.value_type) }
}

/// Gives the world's verbs, tags, traits, variables and kinds, with their types.
#[unsafe(no_mangle)]
pub extern "C" fn dramaturg_world_declarations(
    world: Option<&World>,
    out: Option<&mut MaybeUninit<*mut Declarations>>,
) -> Status {
    give(out, |arena| {
        let it = given("world", world)?.0.declarations();
        Ok(Declarations {
            verbs: arena.each(&it.verbs, verb_info),
            verb_count: it.verbs.len(),
            tags: arena.texts(&it.tags),
            traits: arena.each(&it.traits, trait_info),
            trait_count: it.traits.len(),
            variables: arena.each(&it.variables, field),
            variable_count: it.variables.len(),
            kinds: arena.texts(&it.kinds),
        })
    })
}
